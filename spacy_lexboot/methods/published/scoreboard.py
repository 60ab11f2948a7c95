"""One label's view of the lexicons, kept up to date as terms are admitted."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .pattern_index import PatternIndex
from .ranking import Guidance


class PatternCounts(NamedTuple):
    """The distinct terms that some patterns extract."""

    members: NDArray  # those in the label's lexicon
    positive: NDArray  # the same, each weighted by its trust (Ahmadi 2012, Eq. 26)
    negative: NDArray  # the trust of those that rival labels hold or the user rejected
    terms: NDArray  # all of them


PatternScore = Callable[[PatternCounts], NDArray]  # a score of 0 discards the pattern


class Scoreboard:
    """Counts and scores for the index's shared patterns. Only those that a new term touches are rescored.

    Args:
        index: The term-by-pattern index.
        guidance: The label's seeds, rejected terms and rejected patterns.
        score: Scores patterns from their counts.
    """

    def __init__(self, index: PatternIndex, guidance: Guidance, score: PatternScore) -> None:
        self.index, self._score = index, score
        size = len(index.shared_terms)
        self.members = np.zeros(size, np.int32)
        self.scores = np.zeros(size)
        self.free = np.ones(len(index.terms), bool)  # terms that the label may still learn
        self.allowed = guidance.allowed(index)[:size]
        self.patterns_of_term = index.count_patterns(without=guidance.rejected_patterns)
        self._positive, self._negative = np.zeros(size), np.zeros(size)
        self._free_terms = index.shared_terms.copy()
        self._weights, self._sums = np.zeros(size), np.zeros(len(index.terms))
        self.admit(guidance.seeds, 1.0)
        self.exclude(guidance.rejected, 1.0)

    def admit(self, terms: NDArray, trust: float) -> None:
        """Add `terms` to the label's lexicon, each with the weight `trust`."""
        touched, hits = self._take(terms)
        self.members[touched] += hits
        self._positive[touched] += trust * hits
        self._rescore(touched)

    def exclude(self, terms: NDArray, trust: float) -> None:
        """Count `terms` as negative examples, each with the weight `trust`, unless they are already taken."""
        touched, hits = self._take(terms)
        self._negative[touched] += trust * hits
        self._rescore(touched)

    def usable_patterns(self) -> NDArray:
        """Return the patterns that score above 0 and still extract a term that the label may learn."""
        return np.flatnonzero((self.scores > 0) & (self._free_terms > 0))

    def free_terms(self, pattern: int) -> NDArray:
        """Return the terms of `pattern` that the label may still learn."""
        terms = self.index.terms_of(pattern)
        return terms[self.free[terms]]

    def running_sums(self, weights: NDArray) -> NDArray:
        """Sum each term's pattern `weights`. Only those that changed since the last call are added anew."""
        changed = np.flatnonzero(weights != self._weights)
        self._sums += self.index.sum_by_term(changed, weights[changed] - self._weights[changed])
        self._weights = weights
        return self._sums

    def fork(self) -> Scoreboard:
        """Return a copy in which terms can be admitted on trial."""
        other = copy(self)
        vars(other).update({name: a.copy() for name, a in vars(self).items() if isinstance(a, np.ndarray)})
        return other

    def _take(self, terms: NDArray) -> tuple[NDArray, NDArray]:
        terms = terms[self.free[terms]]
        self.free[terms] = False
        touched, hits = self.index.patterns_of(terms)
        self._free_terms[touched] -= hits
        return touched, hits

    def _rescore(self, patterns: NDArray) -> None:
        patterns = patterns[self.allowed[patterns] & (self.members[patterns] > 0)]
        columns = self.members, self._positive, self._negative, self.index.shared_terms
        self.scores[patterns] = self._score(PatternCounts(*(column[patterns] for column in columns)))
