"""The bootstrapping loop that the published methods share (Ahmadi 2012, section 3.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...errors import require_at_least
from .conflicts import ConflictRule
from .discounts import Discount
from .pattern_index import PatternIndex
from .pools import PoolRule
from .ranking import DECIMALS, Guidance, Ranking, best_first
from .scoreboard import PatternScore, Scoreboard
from .term_scores import TermScore


@dataclass(frozen=True)
class Bootstrapping:
    """Each round, a label's best patterns propose candidates, and the best of those join it for good.

    Attributes:
        pattern_score: Scores patterns by the terms that they extract.
        pool: Chooses the patterns that propose each round's candidates.
        term_score: Scores the candidates.
        conflict: Rescores candidates that several labels claim. Without it, each label is learned alone.
        discount: Lowers the trust in terms from later rounds. Without it, all have trust 1.
        rounds: The most rounds to run. The loop stops early if no label gains a term.
        terms_per_round: The most terms that a label gains in a round.
    """

    pattern_score: PatternScore
    pool: PoolRule
    term_score: TermScore
    conflict: ConflictRule | None = None
    discount: Discount | None = None
    rounds: int = 100
    terms_per_round: int = 5

    def __post_init__(self) -> None:
        require_at_least(1, rounds=self.rounds, terms_per_round=self.terms_per_round)

    @property
    def advice(self) -> str:
        """A setting to try if nothing is learned."""
        return "pattern_score.min_members=2" if getattr(self.pattern_score, "min_members", 0) > 2 else ""

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        groups = [list(labels)] if self.conflict else [[label] for label in labels]
        rankings: dict[str, Ranking] = {}
        for group in groups:
            rankings.update(zip(group, self._compete(index, [labels[label] for label in group]), strict=True))
        return rankings

    def _compete(self, index: PatternIndex, labels: Sequence[Guidance]) -> list[Ranking]:
        boards = [Scoreboard(index, guidance, self.pattern_score) for guidance in labels]
        _tell_rivals(boards, [guidance.seeds for guidance in labels], 1.0)
        rankings = [Ranking([], [], board.scores) for board in boards]
        for round_ in range(1, self.rounds + 1):
            winners = self._choose(boards, round_)
            if not any(map(len, winners)):
                break
            trust = self.discount(round_, self.rounds) if self.discount else 1.0
            for board, ranking, terms in zip(boards, rankings, winners, strict=True):
                board.admit(terms, trust)
                ranking.terms.extend(terms.tolist())
                ranking.rounds.extend([round_] * len(terms))
            _tell_rivals(boards, winners, trust)
        return rankings

    def _choose(self, boards: Sequence[Scoreboard], round_: int) -> list[NDArray]:
        """Each label's best candidates, from those that it wins. A tied one goes to the earlier label."""
        pools = [self.pool(board, round_) for board in boards]
        candidates = np.unique(np.concatenate([pool.candidates for pool in pools]))
        scores = np.zeros((len(boards), len(candidates)))
        claimed = np.zeros_like(scores, bool)
        for row, (board, pool) in enumerate(zip(boards, pools, strict=True)):
            if len(pool.candidates):
                columns = candidates.searchsorted(pool.candidates)
                scores[row, columns], claimed[row, columns] = self.term_score(board, pool), True
        scores = np.where(claimed, self.conflict(scores) if self.conflict else scores, -np.inf)
        owners = scores.round(DECIMALS).argmax(axis=0)
        ranked = (best_first(candidates[owners == row], own[owners == row]) for row, own in enumerate(scores))
        return [np.fromiter(islice(terms, self.terms_per_round), np.int64) for terms in ranked]


def _tell_rivals(boards: Sequence[Scoreboard], terms: Sequence[NDArray], trust: float) -> None:
    """Count each label's new terms against the other labels. A board skips its own, as they are taken."""
    admitted = np.unique(np.concatenate(terms))
    for board in boards:
        board.exclude(admitted, trust)
