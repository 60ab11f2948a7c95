"""How good a pattern is for a label."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...text.counts import rlogf
from .ranking import DECIMALS
from .scoreboard import PatternCounts


@dataclass(frozen=True)
class RlogF:
    """Riloff's (1996) F/N * log2(F): Eq. 19 in Ahmadi (2012) or, with `feedback`, Eq. 23.

    Attributes:
        feedback: Subtract from F the terms that rival labels hold or the user rejected.
        min_members: Discard a pattern that extracts fewer of the label's terms.
    """

    feedback: bool = False
    min_members: int = 1

    def __call__(self, counts: PatternCounts) -> NDArray:
        net = (counts.positive - counts.negative if self.feedback else counts.positive).round(DECIMALS)
        # At 1 or less the logarithm is not positive, and the pattern is discarded.
        return rlogf(np.where(counts.members >= self.min_members, net, 0.0), counts.terms)
