"""An evaluation set to label: the candidate terms of some random reviews (Ahmadi 2012, section 4.2)."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ..io.table_writer import Table
from ..methods.default.counts import countable
from ..methods.default.index import fit_reader, prepare
from ..methods.default.method import DefaultMethod
from ..methods.published.annotated import annotate
from ..methods.published.mentions import short_enough
from ..methods.published.multiword import Suffixes
from ..methods.published.units import Adjectives, HeadNouns, NounPhrases
from ..text.corpus import Corpus
from ..text.dictionary import VERB
from ..text.mentions import Mentions
from ..text.passages import read_passages
from ..text.reader import Reader

_EXAMPLE_WORDS = 8  # on each side


def draw[Item](items: Iterable[Item], size: int, random_seed: int) -> list[Item]:
    """Draw a uniform random sample in one pass, holding only the sample in memory.

    Args:
        items: The stream to sample.
        size: The most items to draw.
        random_seed: The same seed gives the same sample.
    """
    numbers = random.Random(random_seed)
    return heapq.nsmallest(size, items, key=lambda _: numbers.random())


def candidate_table(corpus: Corpus, drawn: Corpus) -> Table:
    """List every noun or adjective term that any method could learn from some reviews, for labelling.

    Args:
        corpus: All the reviews, from which the default method learns its word classes and names.
        drawn: The reviews whose terms to list.
    """
    settings = DefaultMethod().index_settings(corpus)
    whole = prepare(corpus, settings.tags)
    learned, _, _ = fit_reader(corpus, whole, settings)
    # With duplicates kept, as `annotate` keeps them, both give a word the same place.
    text = read_passages(drawn, drop_duplicates=False, tags=settings.tags)
    reader = Reader(text.vocabulary, learned.spelling, learned.word_classes)
    reader.set_names(learned.names)
    annotated = annotate(drawn).with_names({})
    units = [unit(annotated, ()) for unit in (NounPhrases(Suffixes()), HeadNouns(), Adjectives())]
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for passage, *published in zip(text.passages, *units, strict=True):
        default = countable(reader.mentions(passage))
        mentions = _with_examples([*map(short_enough, published), default.select(default.units != VERB)])
        counts.update(term for term, _ in mentions)
        examples = dict(reversed(mentions)) | examples
    rows = [(term, "", counts[term], examples[term]) for term in sorted(counts)]
    return Table(("term", "label", "frequency", "example"), rows)


def _with_examples(units: Sequence[Mentions]) -> list[tuple[str, str]]:
    words = units[0].words
    bounds = np.hstack([[spans.starts, spans.ends] for spans in units])
    starts, ends = np.unique(bounds, axis=1)
    firsts = np.maximum(starts - _EXAMPLE_WORDS, words.sentences.searchsorted(words.sentences[starts]))
    lasts = np.minimum(
        ends + _EXAMPLE_WORDS, words.sentences.searchsorted(words.sentences[ends - 1], "right")
    )

    def read(start: int, end: int) -> str:
        return " ".join(words.strings.texts[word] for word in words.ids[start:end].tolist())

    return list(zip(map(read, starts, ends, strict=True), map(read, firsts, lasts, strict=True), strict=True))
