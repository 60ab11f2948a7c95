"""What each pattern and each run of letters says about a mention's label."""

import zlib
from dataclasses import dataclass

from numpy.typing import NDArray

GRAM_BUCKETS = 1 << 17


@dataclass(frozen=True, eq=False, repr=False)
class MentionModel:
    """The arrays' last axis is the lexicon's labels, in order."""

    names: dict[str, int]  # fixed names, as plain words joined by spaces, and their word classes
    words: list[str]  # the context words that the patterns number
    patterns: NDArray  # keys
    weights: NDArray  # what each pattern adds to a label's log odds
    biases: NDArray  # each unit's log odds before any pattern
    grams: NDArray  # for each bucket of letter runs: its weight, and then that times each label's share


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """For each term, the few of its patterns that say most for its label, and then most against."""

    terms: NDArray  # `unit_keys`
    patterns: NDArray  # rows of the MentionModel, or -1
    counts: NDArray  # the term's mentions in each


def grams_of(word: str) -> list[int]:
    """The buckets of a word's runs of four and five letters, counting its two ends."""
    padded = f"<{word}>".encode(errors="replace")
    runs = (padded[start : start + size] for size in (4, 5) for start in range(len(padded) - size + 1))
    return [zlib.crc32(run) % GRAM_BUCKETS for run in runs]
