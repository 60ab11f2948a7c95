"""Count how often each term meets each pattern."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...text.classes import WordClasses
from ...text.dictionary import mark_of
from ...text.keys import KeyTable, Spelling, unit_keys
from ...text.passages import Passage, Text, Vocabulary
from ...text.patterns import UNKNOWN, pattern_keys, pattern_parts
from ...text.reader import Reader
from ...text.terms import Terms, countable
from .vectors import Space

_MOST_WORDS = 20_000
_MOST_PATTERNS = 60_000


@dataclass
class Patterns:
    words: list[str]  # the context words that the keys number
    keys: NDArray

    def __post_init__(self) -> None:
        self.table = KeyTable(self.keys)

    def numbers(self, vocabulary: Vocabulary) -> NDArray:
        """Each word's number as a context word."""
        known = {word: number for number, word in enumerate(self.words)}
        return np.array([known.get(mark_of(word), UNKNOWN) for word in vocabulary.words], np.int64)


@dataclass
class Counted:
    """What is known of a corpus once its terms and patterns are counted."""

    documents: int
    words: list[str]
    word_counts: NDArray
    stem_keys: NDArray  # each word's key
    specificity: NDArray  # the log of each word's share here over its share in general text
    properness: NDArray  # the share of its use in general text that has a capital
    word_vectors: NDArray | None  # a base pipeline's, reduced
    spelling: Spelling
    word_classes: WordClasses | None  # None where a base pipeline's tags served
    names: dict[str, int]
    terms: Terms
    word_rows: NDArray  # the commonest term that is each word, or -1
    patterns: Patterns
    counts: sparse.csr_array  # term by pattern
    space: Space


def choose_patterns(reader: Reader, sample: Passage) -> Patterns:
    """The sample's commonest patterns."""
    vocabulary = reader.vocabulary
    repeated = vocabulary.words[: min(_MOST_WORDS, 1 + int((vocabulary.counts > 1).sum()))]
    words = list(dict.fromkeys(map(mark_of, repeated)))
    ids, _, classes, mentions = reader.mentions(sample)
    mentions = countable(mentions)
    numbers = Patterns(words, np.zeros(0, np.uint64)).numbers(vocabulary).take(ids)
    keys, counts = np.unique(
        pattern_keys(numbers, classes, mentions.starts, mentions.ends), return_counts=True
    )
    _, first, second = pattern_parts(keys)
    usable = ((first != UNKNOWN) & (second != UNKNOWN) & (counts > 1)).nonzero()[0]
    return Patterns(words, np.sort(keys[usable[np.argsort(-counts[usable], kind="stable")[:_MOST_PATTERNS]]]))


def count_patterns(text: Text, reader: Reader, term_keys: NDArray, patterns: Patterns) -> sparse.csr_array:
    shared = reader, KeyTable(term_keys), len(term_keys), patterns, patterns.numbers(text.vocabulary)
    total = sparse.csr_array((len(term_keys), len(patterns.keys)), dtype=np.int32)
    for counts in text.workers.map(_count, text.passages, *shared, step="Counting patterns"):
        total = total + counts
    return total


def _count(
    passage: Passage, reader: Reader, terms: KeyTable, size: int, patterns: Patterns, numbers: NDArray
) -> sparse.csr_array:
    ids, keys, classes, mentions = reader.mentions(passage)
    starts, ends, _, units, _, _ = countable(mentions)
    rows = terms.find(unit_keys(keys(starts, ends), units))
    known = rows >= 0
    found = pattern_keys(numbers.take(ids), classes, starts[known], ends[known])
    return count_cells(rows[known], patterns.table.find(found), size, len(patterns.keys))


def count_cells(rows: NDArray, columns: NDArray, height: int, width: int) -> sparse.csr_array:
    """`columns` has a row for each slot, with -1 for a pattern that is not counted."""
    cells, counts = np.unique(((rows << 32) + columns)[columns >= 0], return_counts=True)
    bounds = cells.searchsorted(np.arange(height + 1) << 32).astype(np.int32)
    return sparse.csr_array((counts.astype(np.int32), cells.astype(np.int32), bounds), shape=(height, width))
