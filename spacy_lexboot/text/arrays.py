"""Small operations on arrays of spans and of vectors."""

import numpy as np
from numpy.typing import NDArray


def ranges(counts: NDArray) -> tuple[NDArray, NDArray]:
    """Concatenate `range(count)` for each of `counts`.

    Returns:
        The range that each element belongs to, and its value. For [2, 3] these are [0, 0, 1, 1, 1] and [0, 1,
        0, 1, 2].
    """
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def distinct(values: NDArray) -> NDArray:
    """Return the distinct `values`, sorted. A bare `np.unique` hashes them, which takes 20 times as long."""
    return np.unique(values, return_counts=True)[0]


def inner_words(starts: NDArray, ends: NDArray) -> NDArray:
    """Return the positions of all words but the first in each span from `starts` to `ends`."""
    counts = ends - starts - 1
    places = (ends - counts.cumsum()).repeat(counts)
    return places + np.arange(len(places))


def longest_first(starts: NDArray, ends: NDArray) -> NDArray:
    """Resolve overlaps between spans in favour of the longer span, and then the earlier.

    Args:
        starts: The spans' starts. The spans must be ordered by start and then by end.
        ends: Their exclusive ends.

    Returns:
        The indexes of the spans to keep, in order.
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
    """Scale each row of `vectors` to length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]


def window(values: NDArray, starts: NDArray, ends: NDArray, left: int, right: int) -> list[NDArray]:
    """Return the context of some spans: an array of shape (spans,) for each position, from left to right.

    Args:
        values: A value for each word of the text.
        starts: The spans' starts.
        ends: Their ends.
        left: The number of words to take before each span.
        right: The number to take after it.
    """
    before = [values[starts - step] for step in range(left, 0, -1)]
    return before + [values[ends + step if step else ends] for step in range(right)]
