"""All that the default method learns before it sees the seeds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..corpus.corpus import Corpus
from ..corpus.text import Passage, Text, read_text
from ..errors import LexbootError
from ..terms.classes import WordClasses, learn_word_classes
from ..terms.inventory import Terms, collect_terms
from ..terms.keys import KeyTable, Spelling, unit_keys
from ..terms.lemmas import english_spelling, spelling_from_lemmas
from ..terms.names import find_names
from ..terms.reader import Reader
from .counts import Patterns, choose_patterns, count_patterns
from .neighbours import pattern_keys
from .vectors import Space, learn_space

_MOST_EXAMPLES = 200_000


@dataclass
class Examples:
    """A sample of mentions."""

    rows: NDArray  # each one's term
    columns: NDArray  # each one's pattern in each slot, or -1


@dataclass
class Index:
    documents: int
    words: list[str]
    word_counts: NDArray
    spelling: Spelling
    word_classes: WordClasses | None
    names: dict[str, int]
    terms: Terms
    word_rows: NDArray  # the commonest term that is each word, or -1
    patterns: Patterns
    counts: sparse.csr_array  # term by pattern
    space: Space
    vectors: NDArray
    examples: Examples


def prepare(corpus: Corpus, tags: bool) -> Text:
    if tags and "POS" not in corpus.columns:
        raise LexbootError(
            f"Learning from this text (language '{corpus.lang}') needs parts of speech, and it has none. "
            "Give a trained pipeline of that language: --base PIPELINE, or add the components to it."
        )
    return read_text(corpus, tags=tags)


def build_index(corpus: Corpus, text: Text, tags: bool, dimensions: int) -> Index:
    vocabulary, sample = text.vocabulary, text.sample()
    spelling = english_spelling(vocabulary) if corpus.lang == "en" else spelling_from_lemmas(corpus)
    reader = Reader(vocabulary, spelling, None if tags else learn_word_classes(vocabulary, sample))
    reader.set_names(find_names(text, reader))
    size = vocabulary.counts.sum()
    terms = collect_terms(text, reader, fewest=1 if size < 20_000 else 2 if size < 2_000_000 else 3)
    patterns = choose_patterns(reader, sample)
    counts = count_patterns(text, reader, terms.keys, patterns)
    space = learn_space(counts, dimensions)
    table = KeyTable(terms.keys)
    unit_rows = np.stack([table.find(unit_keys(reader.codes[0], unit)) for unit in range(3)])
    word_rows = np.where(unit_rows < 0, len(terms.keys), unit_rows).min(axis=0)
    return Index(
        text.documents,
        vocabulary.words,
        vocabulary.counts,
        spelling,
        reader.word_classes,
        reader.names,
        terms,
        np.where(word_rows < len(terms.keys), word_rows, -1),
        patterns,
        counts,
        space,
        space.project(counts),
        _examples(reader, sample, table, patterns),
    )


def _examples(reader: Reader, sample: Passage, terms: KeyTable, patterns: Patterns) -> Examples:
    ids, keys, classes, mentions = reader.mentions(sample)
    starts, ends, _, units, first, last = mentions
    rows = terms.find(unit_keys(keys(starts, ends), units))
    usable = ((rows >= 0) & first & last).nonzero()[0]
    usable = usable[:: 1 + len(usable) // _MOST_EXAMPLES]
    found = pattern_keys(patterns.numbers(reader.vocabulary).take(ids), classes, starts[usable], ends[usable])
    return Examples(rows[usable], patterns.table.find(found).astype(np.int32))
