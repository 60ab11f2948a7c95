"""Which patterns propose a round's candidates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import require_at_least
from .ranking import DECIMALS, best_first
from .scoreboard import Scoreboard


class Pool(NamedTuple):
    """The patterns that one label uses in one round, and the candidates that they propose."""

    patterns: NDArray
    scores: NDArray  # of the patterns, when they were chosen
    candidates: NDArray  # the terms that they extract and the label may learn, in rising order


PoolRule = Callable[[Scoreboard, int], Pool]  # takes the round, from 1


@dataclass(frozen=True)
class TopPatterns:
    """The best `size` patterns, and `growth` more each round (Thelen and Riloff 2002).

    `skip_redundant` leaves out a pattern whose candidates better ones all propose (Ahmadi 2012, 3.2.3).
    """

    size: int = 20
    growth: int = 1
    skip_redundant: bool = False

    def __post_init__(self) -> None:
        require_at_least(1, size=self.size)
        require_at_least(0, growth=self.growth)

    def __call__(self, board: Scoreboard, round_: int) -> Pool:
        usable = board.usable_patterns()
        proposed = np.zeros_like(board.free)
        chosen: list[int] = []
        for pattern in best_first(usable, board.scores[usable]):
            terms = board.free_terms(pattern)
            if self.skip_redundant and proposed[terms].all():
                continue
            proposed[terms] = True
            chosen.append(pattern)
            if len(chosen) == self.size + self.growth * (round_ - 1):
                break
        return Pool(np.array(chosen, np.int64), board.scores[chosen], np.flatnonzero(proposed))


@dataclass(frozen=True)
class MutualBootstrapping:
    """The inner loop of Riloff and Jones (1999), run for `size` patterns.

    All that the best pattern extracts joins a temporary lexicon, by which the next is chosen.
    """

    size: int = 10

    def __post_init__(self) -> None:
        require_at_least(1, size=self.size)

    def __call__(self, board: Scoreboard, round_: int) -> Pool:
        trial = board.fork()
        chosen: list[int] = []
        scores = []
        while len(chosen) < self.size and len(usable := trial.usable_patterns()):
            pattern = usable[trial.scores[usable].round(DECIMALS).argmax()]
            chosen.append(pattern)
            scores.append(trial.scores[pattern])
            trial.admit(trial.free_terms(pattern), 1.0)
        return Pool(np.array(chosen, np.int64), np.array(scores), np.flatnonzero(board.free & ~trial.free))
