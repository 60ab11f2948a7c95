"""Rescore the candidates that several labels claim.

A rule maps scores to scores, with a row for each label and a column for each candidate. A label
that does not claim a candidate gives it 0. The loop then gives each candidate to its best label.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

ConflictRule = Callable[[NDArray], NDArray]


def _rivals(scores: NDArray, combine: np.ufunc) -> NDArray:
    """For each label, the other labels' scores combined."""
    nothing = np.zeros_like(scores[:1])
    before = combine.accumulate(np.vstack([nothing, scores[:-1]]))
    after = combine.accumulate(np.vstack([nothing, scores[:0:-1]]))[::-1]
    return combine(before, after)


@dataclass(frozen=True)
class HighestScore:
    """Basilisk's simple conflict resolution, which leaves the scores alone."""

    def __call__(self, scores: NDArray) -> NDArray:
        return scores


@dataclass(frozen=True)
class Diff:
    """Subtract the best rival label's score (Thelen and Riloff 2002; Eq. 22 in Ahmadi 2012)."""

    def __call__(self, scores: NDArray) -> NDArray:
        return scores - _rivals(scores, np.maximum)


@dataclass(frozen=True)
class ExclusiveProbability:
    """The probability of belonging to this label and no other (Ahmadi 2012, Eq. 24).

    It reads scores as -log(1 - P), and returns log odds, which keep apart probabilities near 0 or 1.
    """

    def __call__(self, scores: NDArray) -> NDArray:
        rivals = _rivals(scores, np.add)
        with np.errstate(divide="ignore"):
            log_right = np.log(-np.expm1(-scores)) - rivals
            log_wrong = np.logaddexp(np.log(-np.expm1(-rivals)), -scores - rivals)
        return log_right - log_wrong
