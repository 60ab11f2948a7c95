"""A corpus with word classes, sentences and, where it has them, tags and a parse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError
from ...text.classes import CLASS_OF_TAG, CLOSED, DESCRIPTIVE, WordClasses, learn_word_classes
from ...text.corpus import Corpus
from ...text.dictionary import ADJECTIVE, LONGEST_WORD, mark_of
from ...text.english import DETERMINERS, NUMBERS
from ...text.mentions import bind
from ...text.passages import Passage, read_text
from ...text.shards import Shard
from ...text.spelling import plain_words, shown
from ...text.words import EDGES, NEW_LINE, find_words, kind_of
from ...workers import Workers

LONGEST_TERM = 8  # words
_MULTIPLIERS = np.array([pow(0xD6E8FEB86659FD93, n + 1, 1 << 64) for n in range(32)], np.uint64)


def row_keys(rows: NDArray) -> NDArray:
    """A 64-bit hash of each row of ids. Zeros at a row's end do not change it."""
    return rows.astype(np.uint64) @ _MULTIPLIERS[: rows.shape[1]]


@dataclass(frozen=True, eq=False)
class Strings:
    """The corpus's plain words, then its tags and relations. Id 0 is the empty edge word."""

    texts: list[str]
    first_label: int

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.texts[: self.first_label])}

    @cached_property
    def has_alphanumeric(self) -> NDArray:
        return np.array([any(map(str.isalnum, text)) for text in self.texts])

    def words(self, words: Iterable[str]) -> list[int]:
        """Their ids, with -1 for a word that the corpus lacks."""
        return [self._word_ids.get(word, -1) for word in words]

    def labels(self, labels: Iterable[str]) -> list[int]:
        """Their ids, counted from `first_label`, with -1 for one that the corpus lacks."""
        known = self.texts[self.first_label :]
        return [known.index(label) if label in known else -1 for label in labels]

    def rows(self, terms: Iterable[str]) -> NDArray:
        """A row of word ids for each term, padded with zeros. One that cannot occur starts with -1."""
        ids = [self.words(plain_words(term)) for term in terms]
        rows = np.zeros((len(ids), LONGEST_TERM), np.int32)
        for row, words in zip(rows, ids, strict=True):
            possible = words if 0 < len(words) <= LONGEST_TERM and -1 not in words else [-1]
            row[: len(possible)] = possible
        return rows


@dataclass(frozen=True, eq=False)
class Words:
    """One shard, word by word. Position 0 is an edge word, and so stands for "none" in a parse."""

    strings: Strings
    ids: NDArray
    classes: NDArray
    gaps: NDArray
    joined: NDArray  # whether the word continues a hyphenated word or a name
    sentences: NDArray  # a number that a sentence's words share
    documents: NDArray  # where each starts
    # Zeros without a parse. Tags and relations count from `strings.first_label`.
    tags: NDArray
    relations: NDArray
    heads: NDArray

    def span_rows(self, starts: NDArray, ends: NDArray) -> NDArray:
        """The word ids of each span, padded with zeros."""
        places = starts[:, None] + np.arange(LONGEST_TERM)
        return self.ids[np.where(places < ends[:, None], places, 0)]

    def find(self, rows: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        """Where the terms of `Strings.rows` occur: starts, ends and rows, by start and then by end."""
        found = [np.zeros((3, 0), np.int64)]
        lengths = (rows != 0).sum(axis=1)
        for length in np.unique(lengths):
            wanted = np.flatnonzero(lengths == length)
            keys, first = np.unique(row_keys(rows[wanted]), return_index=True)
            starts = np.flatnonzero(np.isin(self.ids[: max(len(self.ids) - length, 0)], rows[wanted, 0]))
            seen = row_keys(self.span_rows(starts, starts + length))
            hit = np.isin(seen, keys)
            matched = wanted[first[keys.searchsorted(seen[hit])]]
            found.append(np.stack([starts[hit], starts[hit] + length, matched]))
        table = np.hstack(found)
        starts, ends, matched = table[:, table[0].argsort(kind="stable")]
        return starts, ends, matched

    def has_relation(self, *names: str) -> NDArray:
        return np.isin(self.relations, self.strings.labels(names))

    def is_word(self, words: Iterable[str]) -> NDArray:
        return np.isin(self.ids, self.strings.words(words))

    def first_child(self, wanted: NDArray) -> NDArray:
        """For each word, the position of its first child that the mask marks, or 0."""
        children = np.flatnonzero(wanted & (self.heads > 0))
        heads, first = np.unique(self.heads[children], return_index=True)
        found = np.zeros(len(self.ids), np.int32)
        found[heads] = children[first]
        return found


@dataclass(frozen=True, eq=False)
class AnnotatedText:
    strings: Strings
    shards: list[Any]  # of `Words`, kept by `workers`
    workers: Workers
    documents: int
    tagged: bool
    parsed: bool
    word_classes: WordClasses | None  # for English; with them, a lexicon tags in a pipeline without tags

    def count_classes(self, terms: Sequence[str]) -> NDArray:
        """For each term, how often it occurs with its last word in each class."""
        rows, inverse = np.unique(self.strings.rows(terms), axis=0, return_inverse=True)
        return np.sum(list(self.workers.map(_count_classes, self.shards, rows)), axis=0)[inverse.ravel()]

    def with_names(self, names: Mapping[str, int]) -> "AnnotatedText":
        """Treat each hyphenated word as one word, and each name as one word of the given class."""
        rows, classes = self.strings.rows(names), np.array(list(names.values()), np.uint8)
        phrases = rows[:, 1] > 0
        return replace(self, shards=self.workers.keep(_join, self.shards, rows[phrases], classes[phrases]))


def annotate(corpus: Corpus) -> AnnotatedText:
    """Uses the corpus's own tags, or learned word classes where it has none. Duplicates stay."""
    tagged = "POS" in corpus.columns
    if not tagged and corpus.lang != "en":
        raise LexbootError(
            f"Text in the language {corpus.lang!r} needs parts of speech. "
            "Give a pipeline that tags it with --base, or DocBins that have its tags."
        )
    text, workers = read_text(corpus, drop_duplicates=False, tags=tagged), corpus.workers
    vocabulary = text.vocabulary
    labels = sorted({"", *(label for found in workers.map(_labels, corpus.shards) for label in found)})
    strings = Strings([*vocabulary.words, *labels], len(vocabulary.words))
    classes = learn_word_classes(vocabulary, text.sample()) if corpus.lang == "en" else None
    # Determiners and quantities are no part of a noun phrase (Ahmadi 2012, section 4.4.2).
    quantifiers = DETERMINERS | NUMBERS if corpus.lang == "en" else frozenset()
    table = _WordTable(
        vocabulary.word_of,
        np.array([word in quantifiers or not _can_be_term(word) for word in vocabulary.words]),
        np.array([mark_of(word) == "." for word in vocabulary.words]),
        np.array([classes.row(word) for word in vocabulary.words] if classes and not tagged else []),
    )
    pairs = list(zip(corpus.shards, text.passages, strict=True))
    shards = workers.keep(_annotate, pairs, strings, table, None if tagged else classes)
    return AnnotatedText(
        strings, shards, workers, text.documents, tagged, tagged and "DEP" in corpus.columns, classes
    )


@dataclass(frozen=True)
class _WordTable:
    word_of: NDArray  # for each form
    closed: NDArray  # for each word, as are the next two
    ends_sentence: NDArray
    class_rows: NDArray


def _can_be_term(word: str) -> bool:
    """A base's tokenizer leaves scraps such as "place-", which a lexicon would take for another word."""
    return word[:1].isalpha() and len(word) <= LONGEST_WORD and plain_words(word) == [word]


def _labels(shard: Shard) -> list[str]:
    return [label for name in ("POS", "TAG", "DEP") for label in shard.labels.get(name, [])]


def _annotate(
    pair: tuple[Shard, Passage], strings: Strings, table: _WordTable, word_classes: WordClasses | None
) -> Words:
    shard, passage = pair
    ids = table.word_of[passage.forms]
    classes = word_classes.classify(table.class_rows[ids]) if word_classes else CLASS_OF_TAG[passage.tags]
    classes[classes == DESCRIPTIVE] = ADJECTIVE
    classes[table.closed[ids]] = CLOSED

    tags = relations = heads = np.broadcast_to(np.int32(0), len(ids))
    parsed = "DEP" in shard.columns and "POS" in shard.columns
    if parsed:
        tokens = _token_of_each_word(shard)
        tags, relations = (
            np.array(strings.labels(shard.labels[name]), np.int16)[shard.columns[name][tokens]]
            for name in ("TAG" if "TAG" in shard.columns else "POS", "DEP")
        )
        word_at = np.zeros(len(shard.tokens) + 1, np.int32)
        word_at[tokens] = np.arange(len(tokens))
        steps = np.where(tokens >= 0, shard.columns["HEAD"][tokens], 0)
        heads = np.where(steps != 0, word_at[tokens + steps], 0)
        relations[tokens < 0] = 0
    if parsed and "SENT_START" in shard.columns:
        opens = np.diff(shard.columns["SENT_START"].cumsum()[tokens], prepend=0) != 0
    else:
        stops = table.ends_sentence[ids]
        opens = (np.roll(stops, 1) & ~stops) | (passage.gaps == NEW_LINE)
    sentences = (opens | (ids == 0) | np.roll(ids == 0, 1)).cumsum(dtype=np.int32)
    joined = np.zeros(len(ids), bool)
    return Words(
        strings, ids, classes, passage.gaps, joined, sentences, passage.starts, tags, relations, heads
    )


def _token_of_each_word(shard: Shard) -> NDArray:
    """For each word of the shard's passage, the position of its token, or -1 for an edge word."""
    edges = np.repeat(np.concatenate([[0], shard.lengths.cumsum()]), EDGES)
    kinds = np.array([kind_of(shown(string)) for string in shard.strings], np.uint8)[shard.tokens]
    positions, _ = find_words(np.insert(kinds, edges, kind_of("")), np.insert(shard.spaces, edges, True))
    return np.insert(np.arange(len(kinds)), edges, -1)[positions]


def _count_classes(words: Words, rows: NDArray) -> NDArray:
    _, ends, terms = words.find(rows)
    counts = np.zeros((len(rows), CLOSED + 1), np.int64)
    np.add.at(counts, (terms, words.classes[ends - 1]), 1)
    return counts


def _join(words: Words, names: NDArray, name_classes: NDArray) -> Words:
    starts, ends, rows = words.find(names)
    blocks, classes = bind(words.classes, words.gaps, starts, ends, name_classes[rows])
    joined = np.ones(len(words.ids), bool)
    joined[blocks] = False
    return replace(words, joined=joined, classes=np.append(classes, np.uint8(CLOSED))[(~joined).cumsum() - 1])
