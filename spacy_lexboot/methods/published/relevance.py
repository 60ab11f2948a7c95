"""AutoSlog-TS (Riloff 1996): rank patterns by how much they favour the relevant texts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError, require_at_least
from .pattern_index import PatternIndex
from .ranking import Guidance, Ranking, in_one_pass

_SIDES = ("low", "high")  # the rows of `PatternIndex.by_rating`


@dataclass(frozen=True)
class Relevance:
    """Scores patterns by Eq. 14 and 15 in Ahmadi (2012), and a term by the sum of its patterns' scores.

    In the paper a person gives each pattern its role. Here it goes to the label whose seeds it extracts most.

    Attributes:
        relevant: "low" or "high": the relevant texts are the reviews under or over the mean rating.
        min_rate: Discard a pattern whose relevance rate is no higher.
        min_members: Discard a pattern that extracts fewer of the label's seeds.
        terms: The most terms to learn for each label.
    """

    relevant: str = "low"
    min_rate: float = 0.5
    min_members: int = 1
    terms: int = 500
    needs_ratings: ClassVar[bool] = True

    def __post_init__(self) -> None:
        require_at_least(0, min_rate=self.min_rate, min_members=self.min_members)
        require_at_least(1, terms=self.terms)
        if self.relevant not in _SIDES:
            raise LexbootError(f"The setting relevant is {self.relevant!r}: give low or high.")

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        scores, extracts = self.pattern_scores(index), index.counts > 0
        seeds = [index.counts[guidance.seeds] for guidance in labels.values()]
        claims = np.array([own.sum(axis=0) for own in seeds])
        rankings = {}
        for (label, guidance), own, wins in zip(
            labels.items(), seeds, claims == claims.max(axis=0), strict=True
        ):
            used = wins & ((own > 0).sum(axis=0) >= self.min_members) & guidance.allowed(index)
            rankings[label] = in_one_pass(extracts @ (scores * used), scores * used, guidance, self.terms)
        return rankings

    def pattern_scores(self, index: PatternIndex) -> NDArray:
        """Return the relevance rate times log2 of the frequency for each pattern of `index`."""
        frequencies = np.maximum(index.by_rating.sum(axis=0), 1)
        rates = index.by_rating[_SIDES.index(self.relevant)] / frequencies
        return np.where(rates > self.min_rate, rates * np.log2(frequencies), 0)
