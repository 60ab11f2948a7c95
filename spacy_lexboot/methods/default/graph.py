"""The nearest-neighbour graph of a unit's common terms, and the random walks on it."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from ... import tuning
from .memo import remembered

_STEPS = 30  # of each iteration, by which it has all but converged


class TermGraph:
    """Links each node to those with the nearest vectors.

    Args:
        vectors: A row of length 1 for each node, shape (nodes, dimensions).

    Attributes:
        steps: The probability of a step from each node to each other, shape (nodes, nodes).
        shares: The share of its time that an endless walk spends at each node.
    """

    def __init__(self, vectors: NDArray) -> None:
        self.vectors, links = vectors, _nearest(vectors, min(tuning.NEIGHBOURS, isqrt(len(vectors))))
        # Without this, a hub that is everyone's neighbour would join unlike clusters.
        scale = sparse.diags_array(links.sum(axis=1) ** -0.5)
        links = scale @ links @ scale
        degrees = links.sum(axis=1)
        self.steps = (sparse.diags_array(1 / degrees) @ links).tocsr()
        self.shares = degrees / degrees.sum()

    def __len__(self) -> int:
        return len(self.vectors)

    def smooth(self, values: NDArray, damping: float) -> NDArray:
        """Each node's mean of `values` over the walks from it, which go on with the probability `damping`."""
        smoothed = values = values.astype(np.float32)
        for _ in range(_STEPS):
            smoothed = (1 - damping) * values + damping * (self.steps @ smoothed)
        return smoothed

    def pagerank(self, starts: NDArray) -> NDArray:
        """Personalised PageRank from the nodes `starts`, as a multiple of what chance gives each node."""
        restart = np.zeros(len(self))
        restart[starts] = 1 / (self.shares[starts] * len(starts))
        return self.smooth(restart, tuning.DAMPING)

    def harmonic(self, core: NDArray, background: NDArray) -> NDArray:
        """The probability that a walk from each node meets the core before the background.

        This is the harmonic function of Zhu, Ghahramani and Lafferty (2003). Both arguments are masks.
        """
        probabilities, free = core.astype(np.float32), ~(core | background)
        for _ in range(_STEPS):
            probabilities = core + free * (self.steps @ probabilities)
        return self.steps @ probabilities

    def conductances(self, order: NDArray) -> NDArray:
        """For each prefix of an `order` of the nodes, how often a step leaves it, relative to chance."""
        ranks, links = np.argsort(order), self.steps.tocoo()
        later = np.maximum(ranks[links.row], ranks[links.col])
        staying = np.bincount(later, links.data * self.shares[links.row], len(self)).cumsum()
        volumes = self.shares[order].cumsum()
        return np.where(volumes < 0.999, (1 - staying / volumes) / np.maximum(1 - volumes, 1e-3), 1)


@remembered
def _nearest(vectors: NDArray, neighbours: int) -> sparse.csr_array:
    """Link each of `vectors` both ways with its nearest, by their squared cosines."""
    if len(vectors) < 2:
        return sparse.eye_array(len(vectors), dtype=np.float32, format="csr")
    search = NearestNeighbors(n_neighbors=neighbours, algorithm="brute")
    links = sparse.csr_array(search.fit(vectors).kneighbors_graph(mode="distance"), dtype=np.float32)
    links.data = np.maximum(1 - links.data**2 / 2, 1e-3) ** 2
    return links + links.T
