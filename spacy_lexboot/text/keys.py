"""Rolling hashes of phrases, and a hash table for arrays of them.

A key is a polynomial hash of the words' stems joined end to end, so any span's key costs O(1), and does not
depend on how a tokenizer cut the phrase.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_BASE = 0x9E3779B97F4A7C15  # odd, so that it has an inverse
_MODULUS = 1 << 64
_INVERSE = pow(_BASE, -1, _MODULUS)

Code = tuple[int, int, int]  # a hash, the base to the power of the text's length, and that power's inverse


@lru_cache(maxsize=1024)
def _powers(length: int) -> tuple[int, int]:
    return pow(_BASE, length, _MODULUS), pow(_INVERSE, length, _MODULUS)


@lru_cache(maxsize=1 << 14)
def code_of(text: str) -> Code:
    """Return the hash of `text`, with the powers that `SpanKeys` needs to join it to its neighbours'."""
    key = 0
    for character in reversed(text):
        key = (key + ord(character) + 1) * _BASE % _MODULUS
    return key, *_powers(len(text))


def unit_keys(keys: NDArray, units: NDArray | int) -> NDArray:
    """Add `units` to `keys`, so that the noun "wait" and the verb "wait" get different keys."""
    return (keys.view(np.int64) + units).view(np.uint64)


class SpanKeys:
    """Prefix sums over a text's word hashes. Call it with arrays of starts and ends to get the spans' keys.

    Args:
        hashes: Each word's hash, as uint64 of shape (words,).
        powers: The base to the power of each word's length.
        inverses: The modular inverses of `powers`.
    """

    def __init__(self, hashes: NDArray, powers: NDArray, inverses: NDArray) -> None:
        self._sums = np.zeros(len(hashes) + 1, np.uint64)
        np.add.accumulate(np.multiply.accumulate(powers) * inverses * hashes, out=self._sums[1:])
        self._shifts = np.multiply.accumulate(inverses) * powers

    def __call__(self, starts: NDArray, ends: NDArray) -> NDArray:
        return (self._sums.take(ends) - self._sums.take(starts)) * self._shifts.take(starts)


def span_keys(codes: NDArray, ids: NDArray) -> SpanKeys:
    """Build the `SpanKeys` of a text from its word `ids` and their `codes`, of shape (3, vocabulary)."""
    return SpanKeys(*(part.take(ids) for part in codes))


class KeyTable:
    """A vectorised hash table from uint64 `keys` to their positions in that array."""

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
        """Return the first position of each of `keys`, or -1 for one that is absent."""
        if keys.size <= self._FEW:
            rows = self._order[self._sorted.searchsorted(keys)]
            rows[self._keys[rows] != keys] = -1
            return rows
        rows = self._slots.take(self._slots_of(keys)).astype(np.int64)
        clashes = (rows == self._CLASH).nonzero()
        rows[clashes] = self._order[self._sorted.searchsorted(keys[clashes])]
        rows |= -(self._keys.take(rows) != keys).view(np.int8)  # -1 has every bit set
        return rows
