"""Bootstrapping from the terms that occur with a label's members (Ahmadi 2012, sections 2.1.1 and 2.1.2)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...errors import require_at_least
from .pattern_index import PatternIndex
from .ranking import Guidance, Ranking, best_new_terms

# Takes an index whose patterns name terms, the members' ids, and how often each term occurs with a member.
# Returns a score for every term.
Association = Callable[[PatternIndex, NDArray, NDArray], NDArray]


@dataclass(frozen=True)
class WindowShare:
    """A term's occurrences in the members' windows, over its frequency (Riloff and Shepherd 1997; Eq. 2)."""

    def __call__(self, index: PatternIndex, members: NDArray, together: NDArray) -> NDArray:
        return together / index.terms.counts


@dataclass(frozen=True)
class ContextShare:
    """A term's occurrences with members, over those with any term (Roark and Charniak 1998; Eq. 7)."""

    def __call__(self, index: PatternIndex, members: NDArray, together: NDArray) -> NDArray:
        return together / np.maximum(index.counts.sum(axis=1), 1)


@dataclass(frozen=True)
class Affinity:
    """The share of a term's neighbours that are also the members' (Widdows and Dorow 2002; Eq. 8)."""

    def __call__(self, index: PatternIndex, members: NDArray, together: NDArray) -> NDArray:
        edges = index.counts > 0
        shared = edges @ np.minimum(edges[members].sum(axis=0), 1)
        return shared / np.maximum(edges.sum(axis=1), 1)


@dataclass(frozen=True)
class CoOccurrence:
    """Each round, the best of the terms that occur with a label's members join it. Labels do not compete.

    Attributes:
        score: Scores the terms.
        min_frequency: The fewest occurrences in the corpus of a term that is learned.
        rounds: The most rounds to run.
        terms_per_round: The most terms that a label gains in a round.
    """

    score: Association
    min_frequency: int = 1
    rounds: int = 100
    terms_per_round: int = 5

    def __post_init__(self) -> None:
        require_at_least(
            1, min_frequency=self.min_frequency, rounds=self.rounds, terms_per_round=self.terms_per_round
        )

    @property
    def advice(self) -> str:
        """A setting to try if nothing is learned."""
        return "min_frequency=1" if self.min_frequency > 1 else ""

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        return {label: self._grow(index, guidance) for label, guidance in labels.items()}

    def _grow(self, index: PatternIndex, guidance: Guidance) -> Ranking:
        allowed, frequent = guidance.allowed(index), index.terms.counts >= self.min_frequency
        members, rounds = guidance.seeds, []
        for round_ in range(1, self.rounds + 1):
            together = index.counts @ (index.anchored_by(members) & allowed)
            scores = self.score(index, members, together) * (frequent & (together > 0))
            if not (terms := best_new_terms(scores, replace(guidance, seeds=members), self.terms_per_round)):
                break
            members = np.append(members, terms)
            rounds += [round_] * len(terms)
        pattern_scores = index.counts.sum(axis=0) * (index.anchored_by(members) & allowed)
        return Ranking(members[len(guidance.seeds) :].tolist(), rounds, pattern_scores)
