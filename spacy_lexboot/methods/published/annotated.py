"""A corpus with word classes, sentences and, where it has them, tags and a parse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError
from ...text.classes import CLASS_OF_TAG, CLOSED, DESCRIPTIVE, WordClasses, learn_word_classes
from ...text.corpus import Corpus
from ...text.dictionary import ADJECTIVE, LONGEST_WORD, mark_of
from ...text.english import DETERMINERS, NUMBERS
from ...text.keys import span_keys
from ...text.mentions import Blocks, Mentions, bind
from ...text.passages import Passage, Vocabulary, read_passages
from ...text.phrases import PhraseTable
from ...text.shards import Shard
from ...text.spelling import LITERAL, plain_words, shown
from ...text.words import NEW_LINE, Words, kind_of, with_edges
from ...workers import Workers


@dataclass(frozen=True, eq=False)
class Strings:
    """The corpus's plain words, then its tags and relations. Id 0 is the empty edge word."""

    texts: list[str]
    first_label: int
    codes: NDArray  # of the words, for `span_keys`

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.texts[: self.first_label])}

    @cached_property
    def has_alphanumeric(self) -> NDArray:
        """A mask of the strings that contain a letter or a digit."""
        return np.array([any(map(str.isalnum, text)) for text in self.texts])

    def words(self, words: Iterable[str]) -> list[int]:
        """Return the ids of `words`, with -1 for one that the corpus lacks."""
        return [self._word_ids.get(word, -1) for word in words]

    def labels(self, labels: Iterable[str]) -> list[int]:
        """Return the ids of `labels`, counted from `first_label`, with -1 for one that the corpus lacks."""
        known = self.texts[self.first_label :]
        return [known.index(label) if label in known else -1 for label in labels]


@dataclass(eq=False)
class AnnotatedWords(Words):
    """One shard's words, with their sentences and parse. Place 0 is an edge word, and stands for "none"."""

    strings: Strings
    joined: NDArray  # whether the word continues a hyphenated word or a name
    sentences: NDArray  # a number that a sentence's words share
    documents: NDArray  # where each starts
    ratings: NDArray  # of each document, or NaN
    # Zeros without a parse. Tags and relations count from `strings.first_label`.
    tags: NDArray
    relations: NDArray
    heads: NDArray

    def find(self, phrases: PhraseTable) -> tuple[NDArray, NDArray, NDArray]:
        """Match `phrases`, and return the matches' starts, ends and rows in that table."""
        return phrases.find(self, phrases.reach(self.strings.codes[0]).take(self.ids))

    def blocks(self) -> Blocks:
        """Return the chunker's blocks, in which each multiword expression or hyphenated word is one."""
        bounds = np.flatnonzero(~self.joined)
        return Blocks(bounds, self.classes[bounds[:-1]])

    def has_relation(self, *names: str) -> NDArray:
        """Return a mask of the words whose dependency relation is one of `names`."""
        return np.isin(self.relations, self.strings.labels(names))

    def is_word(self, words: Iterable[str]) -> NDArray:
        """Return a mask of the positions that hold one of these plain `words`."""
        return np.isin(self.ids, self.strings.words(words))

    def first_child(self, wanted: NDArray) -> NDArray:
        """Return the position of each word's first child that the mask `wanted` marks, or 0."""
        children = np.flatnonzero(wanted & (self.heads > 0))
        heads, first = np.unique(self.heads[children], return_index=True)
        found = np.zeros(len(self.ids), np.int32)
        found[heads] = children[first]
        return found


@dataclass(frozen=True, eq=False)
class AnnotatedText:
    """A whole corpus as the published methods read it, and whether it came with tags and a parse."""

    vocabulary: Vocabulary
    strings: Strings
    shards: list[Any]  # of `AnnotatedWords`, kept by `workers`
    workers: Workers
    documents: int
    tagged: bool
    parsed: bool
    word_classes: WordClasses | None  # for English; with them, a lexicon tags in a pipeline without tags

    def count_classes(self, terms: Sequence[str]) -> NDArray:
        """Count how often each of `terms` occurs with its last word in each class, shape (terms, classes)."""
        phrases = literal_phrases(terms)
        return np.sum(list(self.workers.map(_count_classes, self.shards, phrases)), axis=0)[phrases.firsts()]

    def with_names(self, names: Mapping[str, int]) -> AnnotatedText:
        """Return a copy that treats hyphenated words and `names` as single words.

        Args:
            names: Multiword expressions, and the word class that each has as a whole.
        """
        names = {name: word_class for name, word_class in names.items() if len(plain_words(name)) > 1}
        classes = np.array(list(names.values()), np.uint8)
        return replace(self, shards=self.workers.keep(_join, self.shards, literal_phrases(names), classes))


AnnotatedMentions = Mentions[AnnotatedWords]


def literal_phrases(terms: Iterable[str]) -> PhraseTable:
    """Make a phrase table of `terms` in which, as in the papers, a plural is a term of its own."""
    return PhraseTable(LITERAL, list(map(plain_words, terms)))


def annotate(corpus: Corpus) -> AnnotatedText:
    """Annotate `corpus` with its own tags and parse, or else learned word classes. Duplicates are kept."""
    tagged = "POS" in corpus.columns
    if not tagged and corpus.lang != "en":
        raise LexbootError(
            f"Text in the language {corpus.lang!r} needs parts of speech. "
            "Give a pipeline that tags it as `base=...`, or DocBins that have its tags."
        )
    text, workers = read_passages(corpus, drop_duplicates=False, tags=tagged), corpus.workers
    vocabulary = text.vocabulary
    labels = sorted({"", *(label for found in workers.map(_labels, corpus.shards) for label in found)})
    strings = Strings([*vocabulary.words, *labels], len(vocabulary.words), LITERAL.codes(vocabulary.words))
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
        vocabulary,
        strings,
        shards,
        workers,
        text.documents,
        tagged,
        tagged and "DEP" in corpus.columns,
        classes,
    )


class _WordTable(NamedTuple):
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
) -> AnnotatedWords:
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
    joined, keys = np.zeros(len(ids), bool), partial(_keys, strings.codes, ids)
    columns = ids, passage.forms, passage.gaps, classes, keys
    documents = passage.starts, passage.ratings
    return AnnotatedWords(*columns, strings, joined, sentences, *documents, tags, relations, heads)


def _keys(codes: NDArray, ids: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """Hash anew on each call: the whole corpus's words stay in memory, and hashes would treble their size."""
    return span_keys(codes, ids)(starts, ends)


def _token_of_each_word(shard: Shard) -> NDArray:
    """For each word of the shard's passage, the position of its token, or -1 for an edge word."""
    positions, _ = shard.find_words(np.array([kind_of(shown(string)) for string in shard.strings], np.uint8))
    return with_edges(np.arange(len(shard.tokens)), shard.lengths, -1)[positions]


def _count_classes(words: AnnotatedWords, phrases: PhraseTable) -> NDArray:
    _, ends, terms = words.find(phrases)
    counts = np.zeros((len(phrases), CLOSED + 1), np.int64)
    np.add.at(counts, (terms, words.classes[ends - 1]), 1)
    return counts


def _join(words: AnnotatedWords, names: PhraseTable, name_classes: NDArray) -> AnnotatedWords:
    starts, ends, rows = words.find(names)
    bounds, classes = bind(words, starts, ends, name_classes[rows])
    joined = np.ones(len(words.ids), bool)
    joined[bounds] = False
    return replace(words, joined=joined, classes=np.append(classes, np.uint8(CLOSED))[(~joined).cumsum() - 1])
