"""From tokens to words: white space, markup and the hyphens inside words become gaps between words."""

import numpy as np
from numpy.typing import NDArray

from .spelling import HYPHEN, LINE_BREAK, SPACE

# Kinds of token
WORD, PUNCTUATION, DASH, BLANK, BREAK = range(5)
# What comes before a word
SPACED, HYPHENATED, NEW_LINE = range(3)

# Two edge words stand before, between and after documents, so that no window reaches another document.
EDGE = ""
EDGES = 2


def kind_of(form: str) -> int:
    """The kind of a token, from its `shown` form."""
    if form[:1].isalnum():
        return WORD
    return {HYPHEN: DASH, SPACE: BLANK, LINE_BREAK: BREAK}.get(form, PUNCTUATION)


def find_words(kinds: NDArray, spaces: NDArray) -> tuple[NDArray, NDArray]:
    """The positions of the tokens that are words or punctuation, and the gap before each."""
    marks = (kinds >= DASH).nonzero()[0]
    gaps = np.zeros(len(kinds), np.uint8)
    if not len(marks):
        return np.arange(len(kinds)), gaps
    kind, before, after = kinds[marks], marks - 1, marks + 1
    joins = (kind == DASH) & ((kinds[before] | kinds[after] | spaces[before] | spaces[marks]) == 0)
    gaps[after[joins]] = HYPHENATED
    kept = kinds <= DASH
    kept[marks[joins]] = False
    positions = kept.nonzero()[0]
    gaps = gaps[positions]
    gaps[positions.searchsorted(marks[kind == BREAK])] = NEW_LINE
    return positions, gaps
