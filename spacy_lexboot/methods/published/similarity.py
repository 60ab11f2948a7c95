"""Rank terms in one pass, by vectors of mutual information (Ahmadi 2012, section 2.1.4)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...errors import require_at_least
from .pattern_index import PatternIndex
from .ranking import Guidance, Ranking, in_one_pass


def mutual_information(counts: csr_array, relations: NDArray) -> csr_array:
    """Return the logarithm of Eq. 9 where it is positive, shape (terms, patterns).

    Args:
        counts: The term-by-pattern matrix.
        relations: Each pattern's relation. With one relation for all, the result is the PMI of Eq. 1.
    """
    cells = counts.tocoo()
    relation = relations[cells.col]

    def totals(groups: NDArray) -> NDArray:
        groups = np.unique(groups, return_inverse=True)[1]
        return np.bincount(groups, cells.data)[groups]

    term_in_relation = totals((cells.row.astype(np.int64) << 32) + relation)
    values = np.log2(cells.data * totals(relation) / (term_in_relation * totals(cells.col)))
    kept = values > 0
    return csr_array((values[kept], (cells.row[kept], cells.col[kept])), counts.shape)


@dataclass(frozen=True)
class _Similarity(ABC):
    min_frequency: int = 1  # in the corpus, of a term that is learned
    terms: int = 500  # the most to learn for each label

    def __post_init__(self) -> None:
        require_at_least(1, min_frequency=self.min_frequency, terms=self.terms)

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        vectors, rankings = self.vectors(index), {}
        for label, guidance in labels.items():
            seeds = (vectors[guidance.seeds] * guidance.allowed(index)).tocsr()
            seeds.eliminate_zeros()
            scores = self.similarities(vectors, seeds) * (index.terms.counts >= self.min_frequency)
            rankings[label] = in_one_pass(scores, seeds.sum(axis=0), guidance, self.terms)
        return rankings

    @abstractmethod
    def vectors(self, index: PatternIndex) -> csr_array:
        """Weight the counts of `index`, shape (terms, patterns)."""

    @abstractmethod
    def similarities(self, vectors: csr_array, seeds: csr_array) -> NDArray:
        """Score each of `vectors` against the vectors of a label's `seeds`, shape (terms,)."""


@dataclass(frozen=True)
class Lin(_Similarity):
    """Lin's (1998) similarity, Eq. 9 and 10, summed over the seeds."""

    def vectors(self, index: PatternIndex) -> csr_array:
        return mutual_information(index.counts, index.patterns.relations())

    def similarities(self, vectors: csr_array, seeds: csr_array) -> NDArray:
        shared = (vectors @ (seeds > 0).T + (vectors > 0) @ seeds.T).tocoo()
        totals = vectors.sum(axis=1)[shared.row] + seeds.sum(axis=1)[shared.col]
        return np.bincount(shared.row, shared.data / totals, vectors.shape[0])


@dataclass(frozen=True)
class Centroid(_Similarity):
    """The cosine between a term's PMI vector and the centroid of the seeds' (Pantel et al. 2009)."""

    def vectors(self, index: PatternIndex) -> csr_array:
        return mutual_information(index.counts, np.zeros(index.counts.shape[1], np.int64))

    def similarities(self, vectors: csr_array, seeds: csr_array) -> NDArray:
        centroid = seeds.sum(axis=0)
        lengths = np.sqrt(vectors.power(2).sum(axis=1)) * np.linalg.norm(centroid)
        return vectors @ centroid / np.where(lengths > 0, lengths, 1)
