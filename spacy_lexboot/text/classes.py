"""Coarse part-of-speech tagging without a pretrained model.

The tagger is naive Bayes over a word and its two neighbours, fitted to the corpus by expectation maximisation
(EM). Its tags are called word classes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from . import english
from .dictionary import (
    ADJECTIVE,
    ADVERB,
    FIRST_OPEN_SHAPE,
    NOUN,
    OPEN_CLASSES,
    SHAPES,
    VERB,
    class_weights,
    ending_of,
    shape_of,
)
from .passages import TAGS, Passage, Vocabulary
from .words import HYPHENATED

# Two classes beyond the open ones. A DESCRIPTIVE adjective grades or limits a thing ("large", "usual"), where
# a plain ADJECTIVE says what kind of thing it is ("red", "Thai", "fried") and so is part of its name.
DESCRIPTIVE, CLOSED = 4, 5
UNITS = ("noun", "adjective", "verb")
UNIT_OF_CLASS = np.array([NOUN, ADJECTIVE, VERB, -1, ADJECTIVE, -1], np.int8)
_CLASS_OF_TAG = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": DESCRIPTIVE, "VERB": VERB, "ADV": ADVERB}
CLASS_OF_TAG = np.array([_CLASS_OF_TAG.get(tag, CLOSED) for tag in TAGS], np.uint8)
# For finding mentions, adverbs count as adjectives: a German tagger calls any predicative adjective one.
MENTION_CLASS_OF_TAG = np.where(CLASS_OF_TAG == ADVERB, DESCRIPTIVE, CLASS_OF_TAG).astype(np.uint8)

_ROUNDS = 6
_FEWEST = 5  # uses that show what kind of participle a word is
_SMOOTHING = 3.0  # pseudo-counts given to the prior from a word's shape
_RARE_READING = np.log(0.02)
_NEVER = -30.0
# Word roles for the rules in `classify`, which correct what two neighbours cannot decide.
_ARTICLE, _NUMBER, _MEASURE, _TRAILING = range(1, 5)
_ROLES = {
    word: role
    for role, words in enumerate((english.ARTICLES, english.NUMBERS, english.MEASURES, english.TRAILING), 1)
    for word in words
}


@dataclass(frozen=True, eq=False, repr=False)
class WordClasses:
    """A fitted part-of-speech tagger.

    The arrays have a row for each word shape (see `dictionary.shape_of`), which serves for unseen words, and
    then a row for each known word.

    Attributes:
        words: The known words, in plain form.
        scores: Log weights of the open classes, shape (3, rows, OPEN_CLASSES). The first axis says which word
            they apply to: the word itself, the one after it, or the one before it.
        classes: The tag to give when each open class wins, shape (rows, OPEN_CLASSES). ADJECTIVE may become
            DESCRIPTIVE, and any class may become CLOSED.
    """

    words: list[str]
    scores: NDArray
    classes: NDArray

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words, SHAPES)}

    @cached_property
    def _roles(self) -> NDArray:
        shapes = np.where(np.arange(SHAPES) == shape_of("0"), _NUMBER, 0)
        words = [_NUMBER if word[:1].isdigit() else _ROLES.get(word, 0) for word in self.words]
        return np.array([*shapes, *words], np.uint8)

    def row(self, word: str) -> int:
        """Return the row of a plain `word`, or that of its shape if the word is unknown."""
        return self._rows.get(word) or shape_of(word)

    def context_scores(self, before: NDArray, after: NDArray) -> NDArray:
        """Return log weights, shape (n, OPEN_CLASSES), for words between the rows `before` and `after`."""
        return self.scores[1].take(before, axis=0) + self.scores[2].take(after, axis=0)

    def classify(self, rows: NDArray) -> NDArray:
        """Tag a text, given as its words' `rows`. It must have edge words at both ends."""
        scores = self.scores[0].take(rows, axis=0)
        scores[1:-1] += self.context_scores(rows[:-2], rows[2:])
        classes = self.classes.take(rows * OPEN_CLASSES + scores.argmax(axis=1))
        roles = self._roles.take(rows)
        # Two neighbours cannot tell "the county fair." from "prices fair."; the article before them does.
        if len(at := ((classes[2:-1] == DESCRIPTIVE) & (classes[1:-2] == NOUN)).nonzero()[0] + 2):
            ends_phrase = (
                (roles[at - 2] == _ARTICLE) & (classes[at + 1] > ADJECTIVE) & (classes[at + 1] != DESCRIPTIVE)
            )
            at = at[ends_phrase & (self.scores[0, rows[at], NOUN] > _RARE_READING)]
            classes[at] = self.classes[rows[at], NOUN]
        if len(at := (roles >= _MEASURE).nonzero()[0]):
            counted = (roles[at - 1] == _NUMBER) | (roles[at - 2] == _MEASURE)  # or "mg / kg"
            measuring = counted & (classes[at + 1] <= ADJECTIVE)
            classes[at[np.where(roles[at] == _MEASURE, measuring, classes[at - 1] == NOUN)]] = CLOSED
        return classes

    def describing(self, adjectives: list[str]) -> WordClasses:
        """Return a copy that tags these `adjectives` as DESCRIPTIVE."""
        classes = self.classes.copy()
        rows = [self._rows[word] for word in adjectives if word in self._rows]
        classes[rows, ADJECTIVE] = DESCRIPTIVE
        return WordClasses(self.words, self.scores, classes)

    def allows(self, word: str, word_class: int) -> bool:
        """Return whether an ordinary context can give `word` the open class `word_class`."""
        row = self.row(word)
        scores = self.scores[0, row]
        return self.classes[row, word_class] != CLOSED and scores[word_class] > scores.max() - 1.5


def learn_word_classes(vocabulary: Vocabulary, sample: Passage) -> WordClasses:
    """Fit the part-of-speech tagger by EM, starting from WordNet's word lists and the words' endings.

    Args:
        vocabulary: The corpus's vocabulary.
        sample: The text to fit to, from `CorpusText.sample`.
    """
    ids = vocabulary.word_of[sample.forms]
    size = len(vocabulary.words)
    shapes = np.array([shape_of(word) for word in vocabulary.words])
    guesses = np.array([class_weights(shape) for shape in range(SHAPES)], np.float32)
    guesses /= np.maximum(guesses.sum(axis=1, keepdims=True), 1e-9)
    at = (shapes[ids] >= FIRST_OPEN_SHAPE).nonzero()[0]
    word, before, after = ids[at], ids[at - 1], ids[at + 1]

    # The first round trusts only the words that have one class.
    own = np.concatenate([guesses, guesses[shapes]])
    beliefs = np.where(guesses > 0.85, guesses, 0.05 * guesses)[shapes[word]]
    for _ in range(_ROUNDS):
        overall = (beliefs.sum(axis=0) + 1) / (beliefs.sum() + OPEN_CLASSES)
        groups = np.where(shapes < FIRST_OPEN_SHAPE, shapes, _open_groups(own[SHAPES:], shapes))
        shape_groups = np.where(np.arange(SHAPES) < FIRST_OPEN_SHAPE, np.arange(SHAPES), 0)
        shape_groups[FIRST_OPEN_SHAPE:] = _open_groups(guesses, np.arange(SHAPES))[FIRST_OPEN_SHAPE:]
        row_groups = np.concatenate([shape_groups, groups])
        left, right = (
            _neighbour_odds(_tally(side, beliefs, size), row_groups, overall) for side in (before, after)
        )
        beliefs = own[SHAPES:].take(word, axis=0)
        beliefs *= left[SHAPES:].take(before, axis=0) * right[SHAPES:].take(after, axis=0)
        beliefs /= beliefs @ np.ones((OPEN_CLASSES, 1), np.float32)
        # Before a noun, a noun looks just like an adjective, so that place says little about a word.
        telling = 1 - 0.7 * own[SHAPES:, NOUN].take(after)
        counts = _tally(word, beliefs * telling[:, None], size) + _SMOOTHING * guesses[shapes]
        own[SHAPES:] = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)

    if "like" in vocabulary.words:  # EM has no class for prepositions, and so takes too many for the verb
        own[SHAPES + vocabulary.words.index("like")] = [0, 0, 0.1, 0.9]

    with np.errstate(divide="ignore"):
        scores = np.maximum(np.log(np.stack([own, left, right])), _NEVER)
    row_shapes = np.concatenate([np.arange(SHAPES), shapes])
    classes = np.tile(np.arange(OPEN_CLASSES, dtype=np.uint8), (len(own), 1))
    descriptive = _descriptive(vocabulary.words, shapes, word, before, beliefs[:, ADJECTIVE])
    classes[descriptive, ADJECTIVE] = DESCRIPTIVE
    classes[row_shapes < FIRST_OPEN_SHAPE] = CLOSED
    for listed, word_class in ((english.LIMITING, ADVERB), (english.DESCRIBING, DESCRIPTIVE)):
        rows = [row for row, word in enumerate(vocabulary.words, SHAPES) if word in listed]
        classes[rows, NOUN] = classes[rows, ADJECTIVE] = word_class
    suffixes, finite = _odd_participles(vocabulary.words, sample, ids, own[SHAPES:, NOUN] > 0.5)
    classes[finite[classes[finite, ADJECTIVE] == ADJECTIVE], ADJECTIVE] = VERB
    classes[suffixes] = CLOSED
    # A word seen once falls back on its shape: it is weak evidence, and may be personal data.
    kept = 1 + int((vocabulary.counts > 1).sum())
    return WordClasses(
        vocabulary.words[:kept], scores[:, : SHAPES + kept].astype(np.float32), classes[: SHAPES + kept]
    )


def _odd_participles(words: list[str], sample: Passage, ids: NDArray, is_noun: NDArray) -> list[NDArray]:
    """The rows of two kinds of participle that are no part of the noun phrase after them.

    One is a suffix, which before a noun mostly follows a hyphen ("X-induced"). The other is a verb that often
    takes an object ("prescribed a"), so that a noun after it is its object too.
    """
    at = np.array([word.endswith("ed") for word in words])[ids].nonzero()[0]
    opens_object = np.array([word in english.ARTICLES or word in english.OBJECTS for word in words])
    before_noun, is_hyphenated = is_noun[ids[at + 1]], sample.gaps[at] == HYPHENATED
    uses, attributive, hyphenated, transitive = (
        np.bincount(ids[at], which, len(words))
        for which in (None, before_noun, before_noun & is_hyphenated, opens_object[ids[at + 1]])
    )
    is_suffix = (hyphenated >= _FEWEST) & (hyphenated > attributive / 2)
    is_finite = (transitive >= _FEWEST) & (transitive > 2 * tuning.SELDOM * uses)
    return [SHAPES + mask.nonzero()[0] for mask in (is_suffix, is_finite)]


def _tally(ids: NDArray, beliefs: NDArray, size: int) -> NDArray:
    return np.stack([np.bincount(ids, column, size) for column in beliefs.T], axis=1)


def _open_groups(own: NDArray, shapes: NDArray) -> NDArray:
    """Group open-class words, for back-off, by their likeliest class and by whether they end in -s."""
    plural = np.array([ending_of(shape) == "s" for shape in range(SHAPES)])
    return FIRST_OPEN_SHAPE + 2 * own.argmax(axis=1) + plural[shapes]


def _neighbour_odds(counts: NDArray, row_groups: NDArray, overall: NDArray) -> NDArray:
    """P(class | neighbour) / P(class), backed off to the neighbour's group."""
    counts = np.concatenate([np.zeros((SHAPES, OPEN_CLASSES)), counts])
    grouped = _tally(row_groups, counts, row_groups.max() + 1) + overall
    grouped /= grouped.sum(axis=1, keepdims=True)
    counts += 10 * _SMOOTHING * grouped[row_groups]
    return (counts / counts.sum(axis=1, keepdims=True) / overall).astype(np.float32)


def _descriptive(
    words: list[str], shapes: NDArray, word: NDArray, before: NDArray, weight: NDArray
) -> NDArray:
    """For each row, whether as an adjective it often follows "very" or "was"."""
    grader, copula = (np.array([w in group for w in words]) for group in (english.GRADERS, english.COPULAS))
    # "Was fried" and "was looking" are verbs more often than opinions.
    passive = np.array([ending_of(shape) in ("ed", "ing") for shape in range(SHAPES)])[shapes]
    grading = grader[before] + copula[before] * np.where(passive[word], 0.15, 0.8)
    graded = np.bincount(word, weight * grading, len(words))
    seen = np.bincount(word, weight, len(words))
    guesses = np.array(
        [{"ed": 0.05, "ing": 0.1, "comparative": 1.0}.get(ending_of(s), 0.2) for s in range(SHAPES)]
    )
    shares = (graded + _SMOOTHING * guesses[shapes]) / (seen + _SMOOTHING)
    return np.concatenate([guesses, np.where(guesses[shapes] == 1, 1, shares)]) > tuning.GRADED_SHARE
