"""The word array that learning and tagging read, and the step from tokens to words.

White space, markup and the hyphens inside words are not words: they become the gaps between words.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from .spelling import HYPHEN, LINE_BREAK, SPACE

# Kinds of token
WORD, PUNCTUATION, DASH, BLANK, BREAK = range(5)
# What comes before a word
SPACED, HYPHENATED, NEW_LINE = range(3)
# How a word is written
LOWER, TITLE, UPPER = range(3)

# Two edge words stand before, between and after documents, so that no window reaches another document.
EDGE = ""
EDGES = 2


@dataclass(eq=False)
class Words:
    """The words and punctuation of some documents, end to end, with edge words around each document.

    Attributes:
        ids: Each word's number in the vocabulary at hand, whose word 0 is the edge word.
        forms: A number for the way in which each word is written.
        gaps: What comes before each word: SPACED, HYPHENATED or NEW_LINE.
        classes: Each word's class (see `text.classes`).
        keys: Takes the starts and ends of spans, and gives their `Spelling` keys.
    """

    ids: NDArray
    forms: NDArray
    gaps: NDArray
    classes: NDArray
    keys: Callable[[NDArray, NDArray], NDArray]


@dataclass(eq=False)
class TokenWords(Words):
    """Words that can be traced back to their tokens, for tagging. Their `ids` number context words.

    Attributes:
        reach: The length in words of the longest listed phrase that could start at each word.
        positions: Each word's token, counted through the batch.
        offsets: Each document's first token, and then the batch's end.
        shown: Takes a word's place, and gives its text as a lexicon shows it.
        docs: The Docs, for their parse, or none if the batch was read without making them.
    """

    reach: NDArray
    positions: NDArray
    offsets: list[int]
    shown: Callable[[int], str]
    docs: Sequence[Doc] = field(default=(), kw_only=True)


def with_edges(values: NDArray, lengths: NDArray, edge: int) -> NDArray:
    """Put the edge words into a column of tokens.

    Args:
        values: A value for each token of some documents.
        lengths: The number of tokens in each document.
        edge: The value of an edge word.
    """
    return np.insert(values, np.concatenate([[0], lengths.cumsum()]).repeat(EDGES), edge)


def document_starts(lengths: NDArray) -> NDArray:
    """Return where documents of these `lengths` start once edge words are added, and then the array's end."""
    return np.concatenate([[0], (lengths + EDGES).cumsum()]) + EDGES


def case_of(token: str) -> int:
    """Whether `token` starts with no capital (LOWER), has only capitals (UPPER), or neither (TITLE)."""
    return LOWER if not token[:1].isupper() else UPPER if token.isupper() else TITLE


def kind_of(form: str) -> int:
    """Classify a token's `shown` `form` as WORD, PUNCTUATION, DASH, BLANK or BREAK."""
    if form[:1].isalnum():
        return WORD
    return {HYPHEN: DASH, SPACE: BLANK, LINE_BREAK: BREAK}.get(form, PUNCTUATION)


def find_words(kinds: NDArray, spaces: NDArray) -> tuple[NDArray, NDArray]:
    """Find the tokens that are words or punctuation, and turn the others into gaps.

    Args:
        kinds: The `kind_of` each token, edge words included, shape (tokens,).
        spaces: Whether a space follows each.

    Returns:
        The positions of the tokens to keep, and the gap before each: SPACED, HYPHENATED or NEW_LINE.
    """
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


def word_owners(starts: NDArray) -> NDArray:
    """Return each word's document, or -1 for an edge word, from the `starts` that `document_starts` gives."""
    owners = np.arange(-1, len(starts) - 1, dtype=np.int32).repeat(np.diff(starts, prepend=0))
    owners[starts[:, None] - np.arange(1, EDGES + 1)] = -1
    return owners
