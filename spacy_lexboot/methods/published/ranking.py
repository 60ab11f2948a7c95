"""What a ranker is given and what it returns, and the one rule for ties."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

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

    def allowed(self, index: PatternIndex) -> NDArray:
        """Return a mask of the patterns of `index` that are not rejected, shared or not."""
        return ~np.isin(np.arange(index.counts.shape[1]), self.rejected_patterns)


@dataclass(frozen=True, eq=False)
class Ranking:
    """One label's result."""

    terms: list[int]  # in the order admitted, without the seeds
    rounds: list[int]  # in which each was admitted
    pattern_scores: NDArray  # of the index's first patterns; the rest score 0


# A ranker may have `advice`, a setting to try if it learns nothing, such as "min_frequency=1".
# With a true `needs_ratings`, it is given an index that has `by_rating`.
Ranker = Callable[[PatternIndex, Mapping[str, Guidance]], dict[str, Ranking]]


def best_new_terms(scores: NDArray, guidance: Guidance, most: int) -> list[int]:
    """Return the best terms that score above 0 and are neither seeds nor rejected.

    Args:
        scores: Every term's score, shape (terms,).
        guidance: The label's seeds and rejected terms.
        most: How many to return at most.
    """
    found = np.setdiff1d(np.flatnonzero(scores > 0), np.concatenate([guidance.seeds, guidance.rejected]))
    return list(islice(best_first(found, np.log(scores[found])), most))


def in_one_pass(scores: NDArray, pattern_scores: NDArray, guidance: Guidance, most: int) -> Ranking:
    """Return the `best_new_terms` as the ranking of a single round, with these `pattern_scores`."""
    terms = best_new_terms(scores, guidance, most)
    return Ranking(terms, [1] * len(terms), pattern_scores)


def best_first(ids: NDArray, scores: NDArray) -> Iterator[int]:
    """Yield `ids` by descending `scores`. Ties go to the lower id, which an index gives the commoner item.

    Callers want the first few of very many, so it sorts only as far as it is read.
    """
    scores, batch = scores.round(DECIMALS), 256
    while len(ids):
        top = scores >= np.partition(scores, -min(batch, len(ids)))[-min(batch, len(ids))]
        yield from ids[top][np.lexsort((ids[top], -scores[top]))].tolist()
        ids, scores, batch = ids[~top], scores[~top], batch * 4
