"""Rank terms in one pass, by how similar their contexts are to the seeds' (Vechtomova and Robertson 2011)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError, require_at_least
from .pattern_index import PatternIndex
from .ranking import Guidance, Ranking, in_one_pass


@dataclass(frozen=True)
class ContextVectors:
    """BM25 with each seed as a query and each term as a document (Eq. 11 in Ahmadi 2012).

    Attributes:
        k1: BM25's term frequency saturation.
        b: BM25's length normalisation, from 0 to 1.
        seed_threshold: The number of seeds that a pattern must occur with to be a feature.
        own_weight: The weight, from 0 to 1, of a term's own TF-IDF in a geometric mean with its similarity.
        terms: The most terms to learn for each label.
    """

    k1: float = 1.6
    b: float = 0.9
    seed_threshold: int = 1
    own_weight: float = 0.5
    terms: int = 500

    def __post_init__(self) -> None:
        require_at_least(1, seed_threshold=self.seed_threshold, terms=self.terms)
        require_at_least(0, k1=self.k1)
        if not (0 <= self.b <= 1 and 0 <= self.own_weight <= 1):
            raise LexbootError(f"b is {self.b} and own_weight {self.own_weight}: give each from 0 to 1.")

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        return {label: self._rank(index, guidance) for label, guidance in labels.items()}

    def _rank(self, index: PatternIndex, guidance: Guidance) -> Ranking:
        similarities, weights = self.similarities(index, guidance)
        scores = similarities ** (1 - self.own_weight) * _tf_idf(index) ** self.own_weight
        return in_one_pass(scores * (similarities > 0), weights, guidance, self.terms)

    def similarities(self, index: PatternIndex, guidance: Guidance) -> tuple[NDArray, NDArray]:
        """Compare every term of `index` with the seeds in one label's `guidance`.

        Returns:
            Each term's sum over the seeds of Eq. 11 times the seed's TF-IDF, shape (terms,), and each
            pattern's weight, shape (patterns,).
        """
        queries = index.counts[guidance.seeds]
        kept = ((queries > 0).sum(axis=0) >= self.seed_threshold) & guidance.allowed(index)
        weights = np.zeros(len(kept))
        if not kept.any():
            return np.zeros(len(index.terms)), weights
        vectors = index.counts[:, np.flatnonzero(kept)].tocoo()
        idf = np.log(len(index.terms) / np.bincount(vectors.col))
        # Eq. 11 is linear in the query, so the seeds' vectors can be summed first.
        weights[kept] = idf * (_tf_idf(index)[guidance.seeds] @ queries)[kept]
        lengths = index.counts.sum(axis=1)  # over all features, and not only the seeds'
        damping = self.k1 * (1 - self.b + self.b * lengths / lengths.mean())
        saturated = vectors.data * (self.k1 + 1) / (damping[vectors.row] + vectors.data)
        return np.bincount(vectors.row, saturated * weights[kept][vectors.col], len(index.terms)), weights


def _tf_idf(index: PatternIndex) -> NDArray:
    # TF is sublinear, or the corpus's commonest terms would lead every label, however unlike its seeds.
    # The 1 in IDF keeps a seed that is in every document from counting for nothing.
    return (1 + np.log(index.terms.counts)) * np.log((index.documents + 1) / index.document_frequencies)
