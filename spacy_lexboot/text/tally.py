"""Counts by key, made shard by shard and merged."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Tally(NamedTuple):
    """Counts grouped by key, with an example of what each key stands for."""

    keys: NDArray  # sorted
    sums: NDArray  # a row for each key
    examples: NDArray  # a row for each key, taken from any one of its occurrences


def group(keys: NDArray, values: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Sum the rows of `values` that have equal `keys`.

    Returns:
        The sorted distinct keys, their sums, and the position of one occurrence of each.
    """
    if not len(keys):
        return keys, values, np.zeros(0, np.int64)
    order = keys.argsort()
    keys = keys[order]
    heads = np.concatenate([[0], (keys[1:] != keys[:-1]).nonzero()[0] + 1])
    return keys[heads], np.add.reduceat(values.take(order, axis=0), heads, dtype=values.dtype), order[heads]


def merge(tallies: Iterable[Tally]) -> Tally:
    """Add up one or more `tallies`.

    Pending tallies are merged whenever they outgrow the running total, so memory is proportional to the
    result.
    """
    parts: list[Tally] = []
    for tally in tallies:
        parts.append(tally)
        if sum(len(part.keys) for part in parts[1:]) > 2 * len(parts[0].keys):
            parts = [_merged(parts)]
    return _merged(parts)


def _merged(parts: list[Tally]) -> Tally:
    keys, sums, examples = (np.concatenate(column) for column in zip(*parts, strict=True))
    keys, sums, positions = group(keys, sums)
    return Tally(keys, sums, examples.take(positions, axis=0))
