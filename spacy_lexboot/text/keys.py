"""Number the terms, so that the spellings of one term share a key and any span's key costs O(1).

A key is a polynomial hash of the words' stems joined end to end. So it does not depend on how a
tokenizer cut the term, and "wi-fi", "wi fi" and "wifi" are one. Function words are padded
with spaces, which keeps "me at" apart from "meat".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from .english import FUNCTION_WORDS, PARTICLES
from .spelling import plain_words

_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse
_MODULUS = 1 << 64
_INVERSE = pow(_BASE, -1, _MODULUS)
_PADDED = FUNCTION_WORDS - PARTICLES
_SIBILANT_E = re.compile(r"(?<=ch|sh|ss|zz)e$|(?<=[xo])e$")

Code = tuple[int, int, int]  # a hash, the base to the power of the text's length, and that power's inverse


@lru_cache(maxsize=1024)
def _powers(length: int) -> tuple[int, int]:
    return pow(_BASE, length, _MODULUS), pow(_INVERSE, length, _MODULUS)


@dataclass(frozen=True)
class Spelling:
    """Which words count as the same word."""

    english: bool = True  # merge regular English plurals, and open and closed compounds
    lemmas: dict[str, str] = field(default_factory=dict)  # exceptions, or another language's lemmas

    def stem(self, word: str) -> str:
        """What a plain word shares with its plural. It is never shown, so it need not be a word."""
        if not self.english:
            return self.lemmas.get(word, word)
        if word in _PADDED:
            return word
        word = word.replace("'", "") or word
        if word in self.lemmas:
            word = self.lemmas[word]
        elif len(word) > 3 and word[-1] == "s" and word[-2] != "s":
            word = word[:-1]
        if len(word) > 3 and word[-1] == "e":
            return word[:-2] + "y" if word[-2] == "i" else _SIBILANT_E.sub("", word)
        return word

    def text(self, words: Iterable[str]) -> str:
        """What is hashed for these plain words."""
        return "".join(
            self.stem(word)
            if self.english and word not in _PADDED and word[:1].isalpha()
            else f" {self.stem(word)} "
            for word in words
        )

    def code(self, words: Iterable[str]) -> Code:
        text, key = self.text(words), 0
        for character in reversed(text):
            key = (key + ord(character) + 1) * _BASE % _MODULUS
        return key, *_powers(len(text))

    def key(self, term: str) -> int:
        """The key of a term as a person would write it."""
        return self.code(plain_words(term))[0]

    def keys(self, terms: Sequence[Sequence[str]]) -> NDArray:
        """The keys of many terms, each given as its plain words."""
        ids: dict[str, int] = defaultdict(count().__next__)
        words = np.fromiter(map(ids.__getitem__, chain.from_iterable(terms)), np.int64)
        bounds = np.cumsum([0, *map(len, terms)])
        codes = np.pad(self.codes(list(ids))[:, words], ((0, 0), (0, 1)), constant_values=1)
        return SpanKeys(*codes)(bounds[:-1], bounds[1:])

    def codes(self, words: Sequence[str]) -> NDArray:
        """A row for each part of `Code`, and a column for each plain word."""
        return np.array([self.code([word]) for word in words], np.uint64).reshape(-1, 3).T.copy()


def unit_keys(keys: NDArray, units: NDArray | int) -> NDArray:
    """Keys that tell a term's readings apart: the noun "wait" from the verb."""
    return (keys.view(np.int64) + units).view(np.uint64)


class SpanKeys:
    """The key of any span of a sequence of words, from the words' codes."""

    def __init__(self, hashes: NDArray, powers: NDArray, inverses: NDArray) -> None:
        self._sums = np.zeros(len(hashes) + 1, np.uint64)
        np.add.accumulate(np.multiply.accumulate(powers) * inverses * hashes, out=self._sums[1:])
        self._shifts = np.multiply.accumulate(inverses) * powers

    def __call__(self, starts: NDArray, ends: NDArray) -> NDArray:
        return (self._sums[ends] - self._sums[starts]) * self._shifts[starts]


class KeyTable:
    """Finds keys' positions in an array, in time that hardly grows with the array."""

    _CLASH = -2
    _FEW = 256  # a binary search alone is quicker for this many keys

    def __init__(self, keys: NDArray) -> None:
        self._keys = np.append(keys, np.uint64(0))
        self._sorted, first = np.unique(keys, return_index=True)
        self._order = np.append(first, -1)
        bits = max(8, (8 * len(keys)).bit_length())
        self._shift = np.uint64(64 - bits)
        slots = self._slots_of(self._sorted)
        self._slots = np.full(1 << bits, -1, np.int32)
        self._slots[slots] = first
        self._slots[slots[self._slots[slots] != first]] = self._CLASH

    def _slots_of(self, keys: NDArray) -> NDArray:
        return ((keys * np.uint64(0xD6E8FEB86659FD93)) >> self._shift).view(np.int64)

    def find(self, keys: NDArray) -> NDArray:
        """Each key's first position, or -1."""
        if keys.size <= self._FEW:
            rows = self._order[self._sorted.searchsorted(keys)]
        else:
            rows = self._slots[self._slots_of(keys)].astype(np.int64)
            clashes = (rows == self._CLASH).nonzero()
            rows[clashes] = self._order[self._sorted.searchsorted(keys[clashes])]
        rows[self._keys[rows] != keys] = -1
        return rows
