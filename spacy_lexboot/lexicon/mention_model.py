"""The weights with which patterns and character n-grams predict a mention's label."""

import zlib
from dataclasses import dataclass

from numpy.typing import NDArray

GRAM_BUCKETS = 1 << 17


@dataclass(frozen=True, eq=False, repr=False)
class MentionModel:
    """A classifier of mentions in context. Labels are in the lexicon's order.

    Attributes:
        names: The multiword expressions, as plain words joined by spaces, and their word classes.
        words: The context words that the pattern keys number.
        patterns: The pattern keys (see `text.patterns`), shape (patterns,).
        weights: What each pattern adds to a label's log odds, shape (patterns, labels).
        biases: The log odds before any pattern is seen, shape (units, labels).
        grams: For each hash bucket of character n-grams, its weight and then that weight times each label's
            share. Shape (GRAM_BUCKETS, 1 + labels).
    """

    names: dict[str, int]
    words: list[str]
    patterns: NDArray
    weights: NDArray
    biases: NDArray
    grams: NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """For each term, the few patterns that count most for its label, and then those most against it."""

    terms: NDArray  # the terms' `unit_keys`, shape (terms,)
    patterns: NDArray  # rows of the MentionModel, or -1; shape (terms, patterns kept)
    counts: NDArray  # the term's mentions in each of those patterns


def grams_of(word: str) -> list[int]:
    """Return the hash buckets of the character 4- and 5-grams of `word`, in UTF-8 and with boundary marks."""
    padded = f"<{word}>".encode(errors="replace")
    runs = (padded[start : start + size] for size in (4, 5) for start in range(len(padded) - size + 1))
    return [zlib.crc32(run) % GRAM_BUCKETS for run in runs]


@dataclass(frozen=True, eq=False, repr=False)
class Leanings:
    """The phrases that occur in better or worse rated reviews than chance would give.

    Attributes:
        keys: Each phrase's `Spelling` key.
        values: The mean rating of its reviews, in standard deviations from the average.
    """

    keys: NDArray
    values: NDArray
