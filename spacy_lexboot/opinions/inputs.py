"""The features that the network reads: of each word in general English, in the ratings and in the lexicon."""

import struct
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.mention_model import Leanings
from ..text import english
from ..text.classes import CLOSED
from ..text.dictionary import NOUN, SHAPES, mark_of, shape_of
from ..text.keys import KeyTable
from ..text.spelling import plain_word
from ..text.token_cache import TokenCache
from ..text.words import EDGE, NEW_LINE, Words
from .leanings import phrase_keys
from .negation import Cue, Cues
from .valence import unstretched, valence_of

# A word's role in the lexicon. An opinion's role is OPINION + 3 * its level of trust + its sign modulo 3.
NO_ROLE, IN_TARGET, ENDS_TARGET, OPINION = range(4)
UNDER_THRESHOLD, TRUSTED, SURE = range(3)

_VALENCES = np.array([-0.55, -0.35, -0.05, 0.05, 0.35, 0.55])  # the edges of the bins
_LEANINGS = np.array([-0.8, -0.5, -0.28, -0.1, 0.1, 0.25, 0.45])
_TONES = np.array([-0.2, -0.1, -0.03, 0.03, 0.1])  # a sentence's or a review's mean leaning
_VALENCE_BINS, _LEANING_BINS, _TONE_BINS = len(_VALENCES) + 1, len(_LEANINGS) + 2, len(_TONES) + 2
# How many values each feature but the word itself can have, in the order of `Features`.
_SIZES = (
    SHAPES,
    _VALENCE_BINS * _LEANING_BINS,
    _LEANING_BINS**2,
    _TONE_BINS**2,
    (CLOSED + 1) * 6,
    OPINION + 9,
)
_OFFSETS = np.cumsum([0, *_SIZES], dtype=np.int32)[:, None]
FIXED_ROWS = sum(_SIZES)  # the embeddings before those of the words
_FILLERS = (
    english.GRADERS | english.ADVERBS | english.ARTICLES | english.COPULAS | english.SUBJECTS | {",", "and"}
)
_FACTS = struct.Struct("7h")
_LONGEST_WORD = 40  # characters that are read


class WordFacts(NamedTuple):
    """What general English says about each word of a text. Each array has shape (words,)."""

    numbers: NDArray  # in the network's vocabulary, or 0
    shapes: NDArray
    valences: NDArray  # in hundredths
    cues: NDArray
    is_question_mark: NDArray
    is_symbol: NDArray  # whether it is an emoji, or holds a digit as "10/10" does
    is_filler: NDArray  # whether it adds nothing at the start of an opinion, as "very" and "a" do


class FactFinder:
    """Looks up the `WordFacts` of texts, and remembers those of each form.

    Args:
        vocabulary: The words that the network knows.
        cues: The lists of cue words.
    """

    def __init__(self, vocabulary: Sequence[str], cues: Cues) -> None:
        self._numbers = {word: number for number, word in enumerate(vocabulary, 1)}
        self._cues = cues
        self._cache = TokenCache(self._facts(EDGE), np.int16)

    def __call__(self, words: Words, shown: Callable[[int], str]) -> WordFacts:
        """Return the facts of `words`. `shown` takes a word's place, and gives its form."""
        records = self._cache(words.forms.astype(np.int64), lambda place: self._facts(shown(place)))
        return WordFacts(*records.T.astype(np.int32, order="C"))

    def _facts(self, form: str) -> bytes:
        word = general_form(form)
        word = next((each for each in unstretched(word) if each in self._numbers or valence_of(each)), word)
        is_symbol = word[:1].isdigit() or (bool(word) and unicodedata.category(word[0]) == "So")
        number, valence = self._numbers.get(word, 0), round(100 * valence_of(word))
        facts = number, shape_of(word), valence, self._cues.of(word), word == "?", is_symbol, word in _FILLERS
        return _FACTS.pack(*facts)


def general_form(form: str) -> str:
    """Return a `form` as the network's vocabulary spells it: plain, with one emoji or mark for a run."""
    word = plain_word(form[:_LONGEST_WORD].replace("\u02bc", "'"))
    if "?" in word and mark_of(word) == ".":
        return "?"
    is_run = len(word) > 1 and (mark_of(word) == "." or not (word[0].isascii() or word[0].isalnum()))
    return word[0] if is_run else word


def sentence_numbers(words: Words, facts: WordFacts) -> NDArray:
    """Number the sentences of `words`, given their `facts`. A line break ends one too."""
    return (np.roll(facts.cues == Cue.STOP, 1) | (words.gaps == NEW_LINE)).cumsum()


class FeatureMaker:
    """Turns texts into the rows of their words' embeddings, with a corpus's `leanings` if it has any."""

    def __init__(self, leanings: Leanings | None) -> None:
        self._table = leanings and KeyTable(leanings.keys)
        self._values = np.pad(leanings.values.astype(np.float32) if leanings else np.zeros(0), (0, 1))
        self._bins = 1 + _LEANINGS.searchsorted(self._values).astype(np.int32)

    def __call__(
        self, words: Words, facts: WordFacts, owners: NDArray, roles: NDArray, hidden: NDArray | None = None
    ) -> NDArray:
        """Return the rows, shape (features, words).

        Args:
            words: The text.
            facts: Its words' facts.
            owners: Each word's document, or -1 for an edge word.
            roles: Each word's role in the lexicon.
            hidden: The places of words of which only the role is shown, so that it decides their polarity.
        """
        sentences = sentence_numbers(words, facts)
        # A thing is only a thing here, though "shake" is also a verb and "treat" an opinion.
        is_other = (roles != IN_TARGET) & (roles != ENDS_TARGET)
        numbers, valences = facts.numbers * is_other, facts.valences * is_other
        leanings, tones = np.zeros((3, len(owners)), np.int32), np.zeros(len(owners), np.int32)
        if hidden is not None:
            numbers[hidden] = valences[hidden] = 0
        if self._table:
            rows = self._table.find(phrase_keys(words))
            if hidden is not None:
                rows[:, hidden] = -1
            leanings, values = self._bins[rows], self._values[rows].sum(axis=0)
            tones = _TONE_BINS * _tone(values, sentences) + _tone(values, owners + 1)
        is_question = (np.bincount(sentences, facts.is_question_mark) > 0)[sentences]
        features = (
            facts.shapes,
            _VALENCES.searchsorted(valences / 100) * _LEANING_BINS + leanings[0],
            leanings[1] * _LEANING_BINS + leanings[2],
            tones,
            6 * np.where(roles == ENDS_TARGET, NOUN, words.classes)
            + 2 * words.gaps * (np.roll(owners, 1) >= 0)
            + is_question,
            roles,
            numbers,
        )
        return np.stack(features, dtype=np.int32) + _OFFSETS


def _tone(values: NDArray, groups: NDArray) -> NDArray:
    """For each word, the bin of the mean of `values` over its group."""
    means = np.bincount(groups, values) / (np.bincount(groups) + 2)
    return 1 + _TONES.searchsorted(means / 2)[groups]
