"""The default method's patterns: the words just around a mention, and its nearest content words."""

import numpy as np
from numpy.typing import NDArray

from .classes import UNIT_OF_CLASS

# A pattern's key holds its slot and two word numbers. Number 0 is the end of a sentence.
TEMPLATES = ("{0} _", "{1} {0} _", "_ {0}", "_ {0} {1}", "{0} _ {1}", "{0} ... _", "_ ... {0}")
LEFT, LEFT_TWO, RIGHT, RIGHT_TWO, AROUND, LEFT_CONTENT, RIGHT_CONTENT = range(len(TEMPLATES))
_BITS = 20
UNKNOWN = (1 << _BITS) - 1
_SLOTS = np.arange(len(TEMPLATES))[:, None] << 2 * _BITS
_IS_CONTENT = UNIT_OF_CLASS >= 0


def pattern_keys(words: NDArray, classes: NDArray, starts: NDArray, ends: NDArray) -> NDArray:
    """A row for each slot and a column for each mention. `words` are int64 numbers of context words."""
    stops = _IS_CONTENT.take(classes) | (words == 0)
    content, passed = words[stops], stops.cumsum()
    before, beyond = starts - 1, ends - 1
    left, right = words[before], words[ends]
    firsts = np.array([left, left, right, right, left, content[passed[before] - 1], content[passed[beyond]]])
    firsts[LEFT_TWO] += words[before - 1] << _BITS
    firsts[RIGHT_TWO] += words[ends + 1] << _BITS
    firsts[AROUND] += right << _BITS
    return (firsts + _SLOTS).view(np.uint64)


def pattern_parts(keys: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Each pattern's slot, first word and second word."""
    numbers = keys.astype(np.int64)
    return numbers >> 2 * _BITS, numbers & UNKNOWN, (numbers >> _BITS) & UNKNOWN


def pattern_texts(keys: NDArray, words: list[str]) -> list[str]:
    parts = zip(*(part.tolist() for part in pattern_parts(keys)), strict=True)
    return [TEMPLATES[slot].format(words[first], words[second]) for slot, first, second in parts]
