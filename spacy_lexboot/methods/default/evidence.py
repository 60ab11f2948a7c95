"""Keep, for each term, the few patterns that say most about it, so that a model can explain itself."""

import numpy as np
from numpy.typing import NDArray

from ...contexts.index import Index
from ...contexts.weights import Evidence, MentionModel
from ...terms.keys import KeyTable

_FOR, _AGAINST = 5, 2
_SLIGHT = 0.1  # log odds that are not worth showing


def collect_evidence(index: Index, model: MentionModel, rows: NDArray, labels: NDArray) -> Evidence:
    """For the terms in these rows of the index, each under the label of that number."""
    cells = index.counts[rows]
    numbers = KeyTable(model.patterns).find(index.patterns.keys)
    weights = np.vstack([model.weights, np.zeros_like(model.biases[:1])]).astype(np.float32)[numbers]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), np.diff(cells.indptr))
    said = weights.take(cells.indices * weights.shape[1] + labels.astype(np.int32).take(owners))
    chosen = []
    for telling, count in ((said > _SLIGHT, _FOR), (said < -_SLIGHT, _AGAINST)):
        places = telling.nonzero()[0]
        # The logarithm keeps "the _", which is common and says little, from leading every list.
        strengths = np.abs(said[places]) * np.log1p(cells.data[places], dtype=np.float32)
        chosen.append(np.append(places, -1)[_strongest(strengths, owners[places], len(rows), count)])
    places = np.hstack(chosen)
    found = places >= 0
    patterns, counts = np.full(places.shape, -1, np.int32), np.zeros(places.shape, np.int32)
    patterns[found], counts[found] = numbers[cells.indices[places[found]]], cells.data[places[found]]
    return Evidence(index.terms.keys[rows], patterns, counts)


def _strongest(strengths: NDArray, owners: NDArray, height: int, count: int) -> NDArray:
    """The places of each owner's `count` greatest strengths, or -1. The owners are sorted."""
    best = np.full((height, count), -1)
    starts = np.diff(owners, prepend=-1).nonzero()[0]
    # Positive floats sort as their bits do, so one maximum gives both the strength and its place.
    packed = strengths.view(np.int32).astype(np.int64) << 32 | np.arange(len(owners))
    for column in range(count):
        tops = np.maximum.reduceat(packed, starts)
        left = tops > 0
        places = tops[left] & 0xFFFFFFFF
        best[owners[starts[left]], column] = places
        packed[places] = 0
    return best
