"""Counts by key, made shard by shard and merged."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Tally(NamedTuple):
    keys: NDArray  # sorted
    sums: NDArray  # a row for each key
    examples: NDArray  # a row for each key, of what is the same for all that share the key


def group(keys: NDArray, values: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """The distinct keys, the sums of their values, and a position of each."""
    if not len(keys):
        return keys, values, np.zeros(0, np.int64)
    order = keys.argsort()
    keys = keys[order]
    heads = np.concatenate([[0], (keys[1:] != keys[:-1]).nonzero()[0] + 1])
    return keys[heads], np.add.reduceat(values.take(order, axis=0), heads, dtype=values.dtype), order[heads]


def merge(tallies: Iterable[Tally]) -> Tally:
    """Merges whenever the pending tallies outgrow the total, so that memory follows the result's size."""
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
