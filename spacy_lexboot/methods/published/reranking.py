"""Rerank a lexicon by Dunning's (1993) likelihood ratio (Ahmadi 2012, sections 2.1.1.2.2 and 6.1)."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import rel_entr

from .contexts.frames import Context
from .contexts.neighbours import NeighbouringPhrases
from .pattern_index import PatternIndex
from .ranking import Ranking, best_first

_NEIGHBOURS = NeighbouringPhrases()


@dataclass(frozen=True)
class LikelihoodRatio:
    """Puts first the terms whose co-occurrence with the seeds is the most surprising.

    Terms that occur with them no more than by chance come last, in the order that they had.

    Attributes:
        context: What counts as co-occurrence. Its patterns must name terms.
        whole_lexicon: Count co-occurrence with the learned terms too, as Roark and Charniak (1998) do.
    """

    context: Context = _NEIGHBOURS
    whole_lexicon: bool = False

    def __call__(self, index: PatternIndex, seeds: NDArray, ranking: Ranking) -> Ranking:
        terms = np.array(ranking.terms, np.int64)
        anchored = index.anchored_by(np.concatenate([seeds, terms]) if self.whole_lexicon else seeds)
        together, occurrences = index.counts @ anchored, index.counts.sum(axis=1)
        scores = log_likelihood(together[terms], occurrences[terms], together.sum(), occurrences.sum())
        order = list(best_first(np.arange(len(terms)), scores))
        return replace(ranking, terms=terms[order].tolist(), rounds=[ranking.rounds[n] for n in order])


def log_likelihood(both: NDArray, first: NDArray, second: float, total: float) -> NDArray:
    """Return -2 log λ for 2-by-2 contingency tables, or 0 where the events meet no more than by chance.

    Args:
        both: How often the two events occur together, shape (tables,).
        first: How often the first occurs, shape (tables,).
        second: How often the second occurs.
        total: The number of trials.
    """
    observed = np.array([[both, first - both], [second - both, total - first - second + both]], float)
    expected = observed.sum(axis=0) * observed.sum(axis=1, keepdims=True) / max(total, 1)
    return np.where(both > expected[0, 0], 2 * rel_entr(observed, expected).sum(axis=(0, 1)), 0)
