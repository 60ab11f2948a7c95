"""The default method's patterns: the words just around a mention, and its nearest content words."""

import numpy as np
from numpy.typing import NDArray

from .arrays import window
from .classes import UNIT_OF_CLASS

# A pattern's key holds its slot and two word numbers. Number 0 is the end of a sentence.
TEMPLATES = ("{0} _", "{1} {0} _", "_ {0}", "_ {0} {1}", "{0} _ {1}", "{0} ... _", "_ ... {0}")
LEFT, LEFT_TWO, RIGHT, RIGHT_TWO, AROUND, LEFT_CONTENT, RIGHT_CONTENT = range(len(TEMPLATES))
_BITS = 20
UNKNOWN = (1 << _BITS) - 1
_SLOTS = np.arange(len(TEMPLATES))[:, None] << 2 * _BITS
_IS_CONTENT = UNIT_OF_CLASS >= 0


def pattern_keys(numbers: NDArray, classes: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """Return the keys of the patterns around some spans, as uint64 of shape (slots, spans).

    There is a slot for each of TEMPLATES.

    Args:
        numbers: Each word's number as a context word, as int64 of shape (words,).
        classes: Each word's class.
        starts: The spans' starts.
        ends: Their ends.
    """
    stops = _IS_CONTENT.take(classes) | (numbers == 0)
    content, passed = numbers[stops], stops.cumsum()
    second_left, left, right, second_right = window(numbers, starts, ends, 2, 2)
    before, after = content[passed[starts - 1] - 1], content[passed[ends - 1]]
    firsts = np.array([left, left, right, right, left, before, after])
    firsts[LEFT_TWO] += second_left << _BITS
    firsts[RIGHT_TWO] += second_right << _BITS
    firsts[AROUND] += right << _BITS
    return (firsts + _SLOTS).view(np.uint64)


def pattern_parts(keys: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Unpack pattern `keys` into their slots, and the numbers of their first and second words."""
    numbers = keys.astype(np.int64)
    return numbers >> 2 * _BITS, numbers & UNKNOWN, (numbers >> _BITS) & UNKNOWN


def pattern_texts(keys: NDArray, words: list[str]) -> list[str]:
    """Write pattern `keys` as text, such as "side of _". `words` are the context words that they number."""
    parts = zip(*(part.tolist() for part in pattern_parts(keys)), strict=True)
    return [TEMPLATES[slot].format(words[first], words[second]) for slot, first, second in parts]
