"""Keep, for each term, the few patterns that say most about it, so that a model can explain itself."""

import numpy as np
from numpy.typing import NDArray

from ...lexicon.mention_model import Evidence, MentionModel
from ...text.keys import KeyTable
from .index import Index

_FOR, _AGAINST = 5, 2
_SLIGHT = 0.1  # log odds that are not worth showing
_RARE = 200  # nor is a pattern in fewer than one in this many of a term's mentions


def collect_evidence(index: Index, model: MentionModel, rows: NDArray, labels: NDArray) -> Evidence:
    """For the terms in these rows of the index. `labels` has the likeliest label of every term there."""
    matrix, height = index.counts, len(labels)
    too_few = np.full(height, np.iinfo(np.int32).max, np.int32)
    too_few[rows] = index.terms.counts[rows] // _RARE
    cells = (matrix.data > too_few.repeat(np.diff(matrix.indptr))).nonzero()[0]
    owners = np.arange(height, dtype=np.int32).repeat(np.diff(cells.searchsorted(matrix.indptr)))
    patterns = KeyTable(model.patterns).find(index.patterns.keys).astype(np.int32).take(matrix.indices[cells])
    counts = matrix.data[cells]
    weights = np.vstack([model.weights, np.zeros_like(model.biases[:1])]).astype(np.float32)
    said = weights.take(patterns * weights.shape[1] + labels.astype(np.int32).take(owners))
    chosen = []
    for telling, count in ((said > _SLIGHT, _FOR), (said < -_SLIGHT, _AGAINST)):
        places = telling.nonzero()[0]
        # The logarithm keeps "the _", which is common and says little, from leading every list.
        strengths = np.abs(said[places]) * np.log1p(counts[places], dtype=np.float32)
        chosen.append(np.append(places, -1)[_strongest(strengths, owners[places], height, count)[rows]])
    places = np.hstack(chosen)
    patterns, counts = np.append(patterns, np.int32(-1)), np.append(counts, np.int32(0))
    return Evidence(index.terms.keys[rows], patterns[places], counts[places])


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
