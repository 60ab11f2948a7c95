"""Small operations on arrays of spans and of vectors."""

import numpy as np
from numpy.typing import NDArray


def ranges(counts: NDArray) -> tuple[NDArray, NDArray]:
    """For counts [2, 3]: the owners [0, 0, 1, 1, 1] and the steps [0, 1, 0, 1, 2]."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def inner_words(starts: NDArray, ends: NDArray) -> NDArray:
    """The places of all words of these spans but their first."""
    counts = ends - starts - 1
    places = (ends - counts.cumsum()).repeat(counts)
    return places + np.arange(len(places))


def longest_first(starts: NDArray, ends: NDArray) -> NDArray:
    """Indexes of spans that do not overlap. The longer wins, then the earlier.

    The spans are ordered by start and then by end.
    """
    if len(starts) < 2 or not (starts[1:] < ends[:-1]).any():
        return np.arange(len(starts))
    # Most overlaps are a span inside another, which no third span touches.
    reach = np.maximum.accumulate(ends)
    opens = np.empty(len(starts) + 1, bool)
    opens[0], opens[1:-1], opens[-1] = True, starts[1:] >= reach[:-1], True
    bounds = opens.nonzero()[0]
    heads, tails = bounds[:-1], bounds[1:]
    widest = starts.searchsorted(starts[heads], "right") - 1
    covers = ends[widest] == reach[tails - 1]
    if covers.all():
        return widest
    kept = widest[covers].tolist()
    for head, tail in zip(heads[~covers].tolist(), tails[~covers].tolist(), strict=True):
        taken: set[int] = set()
        cluster = zip(starts[head:tail].tolist(), ends[head:tail].tolist(), strict=True)
        for index, (start, end) in sorted(enumerate(cluster, head), key=lambda s: s[1][0] - s[1][1]):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                kept.append(index)
    return np.sort(kept)


def unit_length(vectors: NDArray) -> NDArray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]


def window(values: NDArray, starts: NDArray, ends: NDArray, left: int, right: int) -> list[NDArray]:
    """The words round some spans, as a column for each place in the window, from left to right.

    Args:
        values: A value for each word of the text.
        starts: The spans' starts.
        ends: Their ends.
        left: The number of words to take before each span.
        right: The number to take after it.
    """
    before = [values[starts - step] for step in range(left, 0, -1)]
    return before + [values[ends + step if step else ends] for step in range(right)]
