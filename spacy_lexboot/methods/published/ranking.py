"""What a ranker is given and what it returns, and the one rule for ties."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .pattern_index import PatternIndex

# Scores that agree to this many decimals are tied, so that floating-point error never decides an order.
DECIMALS = 9


def _no_ids() -> NDArray:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Guidance:
    """What the user says about one label, as distinct ids in an index."""

    seeds: NDArray
    rejected: NDArray = field(default_factory=_no_ids)
    rejected_patterns: NDArray = field(default_factory=_no_ids)


@dataclass(frozen=True, eq=False)
class Ranking:
    """One label's result."""

    terms: list[int]  # in the order admitted, without the seeds
    rounds: list[int]  # in which each was admitted
    pattern_scores: NDArray  # of the index's first patterns; the rest score 0


Ranker = Callable[[PatternIndex, Mapping[str, Guidance]], dict[str, Ranking]]


def best_first(ids: NDArray, scores: NDArray) -> Iterator[int]:
    """Yield `ids` by descending `scores`. Ties go to the lower id, which an index gives the commoner item.

    Callers want the first few of very many, so it sorts only as far as it is read.
    """
    scores, batch = scores.round(DECIMALS), 256
    while len(ids):
        top = scores >= np.partition(scores, -min(batch, len(ids)))[-min(batch, len(ids))]
        yield from ids[top][np.lexsort((ids[top], -scores[top]))].tolist()
        ids, scores, batch = ids[~top], scores[~top], batch * 4
