"""How strong the evidence is that a candidate belongs to a label."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError
from .pools import Pool
from .scoreboard import Scoreboard

TermScore = Callable[[Scoreboard, Pool], NDArray]  # a positive score for each of the pool's candidates


@dataclass(frozen=True)
class NoisyOr:
    """The probability P that one of a term's patterns is right (Ahmadi 2012, Eq. 20), as -log(1 - P).

    P itself rounds to 1 for every frequent term. The best pattern's probability would be 1 too,
    and tie all its terms, so none counts as more than `max_probability`.
    """

    max_probability: float = 0.999999

    def __post_init__(self) -> None:
        if not 0 < self.max_probability < 1:
            raise LexbootError(f"max_probability is {self.max_probability}: give a number between 0 and 1.")

    def __call__(self, board: Scoreboard, pool: Pool) -> NDArray:
        patterns = board.usable_patterns()
        scores = board.scores[patterns]
        return board.index.sum_by_term(patterns, self.evidence(scores / scores.max()))[pool.candidates]

    def evidence(self, probabilities: NDArray) -> NDArray:
        """Return what a pattern with each of these `probabilities` adds to a term's score: -log(1 - p)."""
        return -np.log1p(-np.minimum(probabilities, self.max_probability))


@dataclass(frozen=True)
class AvgLog:
    """The mean of log2(F + 1) over all a term's patterns (Thelen and Riloff 2002; Eq. 18 in Ahmadi 2012)."""

    def __call__(self, board: Scoreboard, pool: Pool) -> NDArray:
        logs = np.log2(np.arange(board.members.max() + 1) + 1)
        sums = board.running_sums(logs[board.members * board.allowed])
        return sums[pool.candidates] / board.patterns_of_term[pool.candidates]


@dataclass(frozen=True)
class PatternVotes:
    """One vote from each pattern of the pool, its score breaking ties (Eq. 17 in Ahmadi 2012)."""

    def __call__(self, board: Scoreboard, pool: Pool) -> NDArray:
        return board.index.sum_by_term(pool.patterns, 1 + 0.01 * pool.scores)[pool.candidates]
