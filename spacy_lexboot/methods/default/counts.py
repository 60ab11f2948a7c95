"""Count how often each term meets each pattern."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...text import english
from ...text.classes import WordClasses
from ...text.counts import count_cells
from ...text.dictionary import mark_of
from ...text.keys import KeyTable, unit_keys
from ...text.mentions import Mentions
from ...text.passages import CorpusText, Passage, Vocabulary
from ...text.patterns import UNKNOWN, pattern_keys, pattern_parts
from ...text.reader import Reader
from ...text.spelling import Spelling
from ...text.tally import Tally
from ...text.terms import TermTable, count_terms, tally_spellings
from ...text.words import Words
from .vectors import Space

LONGEST_TERM = 7  # words
_MOST_TERMS = 300_000
_MOST_WORDS = 20_000
_MOST_PATTERNS = 60_000


@dataclass
class PatternTable:
    words: list[str]  # the context words that the keys number
    keys: NDArray

    def __post_init__(self) -> None:
        self.table = KeyTable(self.keys)

    def numbers(self, vocabulary: Vocabulary) -> NDArray:
        """Each word's number as a context word."""
        known = {word: number for number, word in enumerate(self.words)}
        return np.array([known.get(mark_of(word), UNKNOWN) for word in vocabulary.words], np.int64)


@dataclass
class CorpusCounts:
    """What is known of a corpus once its terms and patterns are counted."""

    language: str
    documents: int
    words: list[str]
    word_counts: NDArray
    stem_keys: NDArray  # each word's key
    specificity: NDArray  # the log of each word's share here over its share in general text
    properness: NDArray  # the share of its use in general text that has a capital
    word_vectors: NDArray | None  # a base pipeline's, reduced
    word_classes: WordClasses | None  # None where a base pipeline's tags served
    names: dict[str, int]
    terms: TermTable
    word_rows: NDArray  # the commonest term that is each word, or -1
    patterns: PatternTable
    counts: sparse.csr_array  # term by pattern
    space: Space
    conjuncts: sparse.csr_array  # how often each two terms are neighbours in a list

    @property
    def spelling(self) -> Spelling:
        return self.terms.spelling


def countable(mentions: Mentions) -> Mentions:
    """The suffixes of each phrase (Ahmadi 2012, 4.4.3), and its single words and names."""
    fits = mentions.ends - mentions.starts <= LONGEST_TERM
    return mentions.select((fits & (mentions.last | (mentions.heads == mentions.starts))).nonzero()[0])


def collect_terms(text: CorpusText, reader: Reader, fewest: int) -> TermTable:
    """The corpus's candidate terms that have at least `fewest` mentions."""
    tallies = text.workers.map(_tally, text.passages, reader, step="Counting terms")
    return count_terms(tallies, text.vocabulary, reader.spelling, fewest=fewest, most=_MOST_TERMS)


def _tally(passage: Passage, reader: Reader) -> Tally:
    return tally_spellings(countable(reader.mentions(passage)), LONGEST_TERM)


def patterns_of(words: Words, numbers: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """The `pattern_keys` of some spans. `numbers` is what `PatternTable.numbers` gave for the vocabulary."""
    return pattern_keys(numbers.take(words.ids), words.classes, starts, ends)


def choose_patterns(vocabulary: Vocabulary, sample: Mentions) -> PatternTable:
    """The commonest patterns of a `sample` of mentions."""
    repeated = vocabulary.words[: min(_MOST_WORDS, 1 + int((vocabulary.counts > 1).sum()))]
    words = list(dict.fromkeys(map(mark_of, repeated)))
    mentions = countable(sample)
    numbers = PatternTable(words, np.zeros(0, np.uint64)).numbers(vocabulary)
    keys, counts = np.unique(
        patterns_of(mentions.words, numbers, mentions.starts, mentions.ends), return_counts=True
    )
    _, first, second = pattern_parts(keys)
    usable = ((first != UNKNOWN) & (second != UNKNOWN) & (counts > 1)).nonzero()[0]
    return PatternTable(
        words, np.sort(keys[usable[np.argsort(-counts[usable], kind="stable")[:_MOST_PATTERNS]]])
    )


def count_patterns(
    text: CorpusText, reader: Reader, terms: TermTable, patterns: PatternTable
) -> sparse.csr_array:
    """The term-by-pattern matrix of the whole corpus."""
    shared = reader, terms.table, len(terms), patterns, patterns.numbers(text.vocabulary)
    total = sparse.csr_array((len(terms), len(patterns.keys)), dtype=np.int32)
    for counts in text.workers.map(_count, text.passages, *shared, step="Counting patterns"):
        total = total + counts
    return total


def _count(
    passage: Passage, reader: Reader, terms: KeyTable, size: int, patterns: PatternTable, numbers: NDArray
) -> sparse.csr_array:
    mentions = countable(reader.mentions(passage))
    rows = terms.find(mentions.keys())
    known = rows >= 0
    found = patterns_of(mentions.words, numbers, mentions.starts[known], mentions.ends[known])
    return count_cells(rows[known], patterns.table.find(found), (size, len(patterns.keys)))


def count_conjuncts(mentions: Mentions, vocabulary: Vocabulary, terms: TermTable) -> sparse.csr_array:
    """How often each two terms are neighbours in a list, as in "A, B and C". Shape (terms, terms)."""
    is_link = np.array([word in english.LIST_LINKS for word in vocabulary.words])[mentions.words.ids]
    # A phrase stands as its head, and so does the one before it.
    phrases = mentions.select((mentions.first & mentions.last).nonzero()[0])
    keys = unit_keys(mentions.words.keys(phrases.heads, phrases.ends), phrases.units)
    rows, gaps = terms.table.find(keys), phrases.starts[1:] - phrases.ends[:-1]
    joined = (gaps > 0) & (gaps <= 2) & is_link[phrases.ends[:-1]] & is_link[phrases.starts[1:] - 1]
    joined &= (rows[:-1] >= 0) & (rows[:-1] != rows[1:]) & (phrases.units[:-1] == phrases.units[1:])
    counts = count_cells(rows[:-1][joined], rows[1:][joined], (len(terms), len(terms)))
    return counts + counts.T
