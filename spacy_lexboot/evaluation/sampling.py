"""An evaluation set to label: the candidate terms of some random reviews (Ahmadi 2012, section 4.2)."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from ..methods.published.annotated import AnnotatedMentions, annotate
from ..methods.published.mentions import short_enough
from ..methods.published.multiword import Suffixes
from ..methods.published.units import Adjectives, HeadNouns, NounPhrases
from ..text.corpus import Corpus

COLUMNS = ("term", "label", "frequency", "example")
_EXAMPLE_WORDS = 8  # on each side

Item = TypeVar("Item")


def draw(items: Iterable[Item], size: int, random_seed: int) -> list[Item]:
    """A uniform sample, in one pass and in memory for `size` items."""
    numbers = random.Random(random_seed)
    return heapq.nsmallest(size, items, key=lambda _: numbers.random())


def candidate_rows(corpus: Corpus) -> list[tuple[str, str, int, str]]:
    """All that a noun or adjective label could learn, by any multi-word strategy, with an empty label."""
    text = annotate(corpus).with_names({})
    units = [unit(text, ()) for unit in (NounPhrases(Suffixes()), HeadNouns(), Adjectives())]
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for mentions in text.workers.map(_with_examples, list(zip(*units, strict=True))):
        counts.update(term for term, _ in mentions)
        examples = dict(reversed(mentions)) | examples
    return [(term, "", counts[term], examples[term]) for term in sorted(counts)]


def _with_examples(units: tuple[AnnotatedMentions, ...]) -> list[tuple[str, str]]:
    words = units[0].words
    bounds = np.hstack([[spans.starts, spans.ends] for spans in map(short_enough, units)])
    starts, ends = np.unique(bounds, axis=1)
    firsts = np.maximum(starts - _EXAMPLE_WORDS, words.sentences.searchsorted(words.sentences[starts]))
    lasts = np.minimum(
        ends + _EXAMPLE_WORDS, words.sentences.searchsorted(words.sentences[ends - 1], "right")
    )

    def read(start: int, end: int) -> str:
        return " ".join(words.strings.texts[word] for word in words.ids[start:end].tolist())

    return list(zip(map(read, starts, ends), map(read, firsts, lasts), strict=True))
