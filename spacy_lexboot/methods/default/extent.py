"""How broad a label is, and which of the graph's nodes it holds."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ... import tuning
from ...text.arrays import unit_length
from .graph import TermGraph

_MOST_COMPARED = 200  # seeds; a sample of more shows their spread as well
_ROUNDS = 3  # after which a cluster's edge has stopped moving


class Extent(NamedTuple):
    """What the graph says about one label.

    Attributes:
        probabilities: Of each node's being in the label, shape (nodes,).
        edge: Why the label ends where it does, in words for the user.
        is_open: Whether it has no clear edge, as aspects have none.
    """

    probabilities: NDArray
    edge: str
    is_open: bool = False


class SeedSpread(NamedTuple):
    """How closely a label's seeds lie together.

    Attributes:
        similarity: Each node's mean similarity to the seeds, shape (nodes,).
        spread: The typical rank of one seed among another's neighbours: a geometric mean.
        seeds: How many seeds were compared.
        stray: The node of a seed that was left out for lying far from all the others, or None.
    """

    similarity: NDArray
    spread: float
    seeds: int
    stray: int | None

    @property
    def limit(self) -> float:
        """The spread past which seeds are of many kinds. A few seeds can lie far apart by chance."""
        return tuning.BROAD_SPREAD * sqrt(len(self.similarity) / self.seeds)


def measure_spread(graph: TermGraph, seeds: NDArray) -> SeedSpread:
    """Compare the nodes `seeds` with each other and with every node of `graph`."""
    seeds = seeds[:: 1 + len(seeds) // _MOST_COMPARED]
    similar = _similarities(graph, seeds)
    ordered = np.sort(similar, axis=0)
    ahead = [len(graph) - ordered[:, n].searchsorted(similar[seeds, n]) for n in range(len(seeds))]
    ranks = np.log(np.stack(ahead, axis=1))  # of each seed (row) among the neighbours of each (column)
    np.fill_diagonal(ranks, np.nan)
    spread = np.exp(np.nanmean(ranks)) if len(seeds) > 1 else tuning.NEIGHBOURS
    whole = SeedSpread(similar.mean(axis=1), spread, len(seeds), None)
    if len(seeds) < 4:
        return whole
    nearest = np.exp(np.nanmin(np.minimum(ranks, ranks.T), axis=1))
    others = np.arange(len(seeds)) != nearest.argmax()
    spread = np.exp(np.nanmean(ranks[others][:, others]))
    rest = SeedSpread(similar[:, others].mean(axis=1), spread, len(seeds) - 1, seeds[nearest.argmax()])
    far = min(max(rest.limit, tuning.STRAY_SPREAD * rest.spread), len(graph) / 3)
    return rest if nearest.max() > far else whole


def narrow_extent(graph: TermGraph, seeds: SeedSpread) -> Extent:
    """The nodes most like the seeds, down to the cleanest cut near the size that their spread suggests.

    The cut is a sweep for the least conductance (Andersen, Chung and Lang 2006).
    """
    order = np.argsort(-seeds.similarity, kind="stable")
    expected = min(tuning.SIZE_FACTOR * sqrt(seeds.spread), len(graph) / 4)
    sizes = np.arange(1, len(graph) + 1)
    cost = graph.conductances(order) + tuning.SIZE_PENALTY * np.log(sizes / expected) ** 2
    # Several cuts are often nearly as good, so their median is steadier than the best.
    weights = (np.exp(-cost / tuning.CUT_TEMPERATURE) / sizes).cumsum()
    size = int(weights.searchsorted(weights[-1] / 2)) + 1
    return Extent(nearest_nodes(seeds, size), "where the fewest links leave the terms most like its seeds")


def nearest_nodes(seeds: SeedSpread, size: int) -> NDArray:
    """A probability for each node, which is over a half for the `size` nodes most like the seeds."""
    ordered = np.sort(seeds.similarity)[::-1]
    last = ordered[size - 1 : size + 1].mean() if size < len(ordered) else ordered[-1] - 1
    return expit(2 * (seeds.similarity - last) / max(np.median(ordered[:size]) - last, 1e-6))


def broad_extent(graph: TermGraph, seeds: NDArray, core_share: float) -> Extent:
    """The nodes from which a walk meets the seeds' surroundings before it meets the background.

    Args:
        graph: The graph.
        seeds: The seeds' nodes.
        core_share: The share of the seeds' PageRank beyond chance that marks the label's sure core.
    """
    spared = np.zeros(len(graph), bool)
    probabilities = _around_core(graph, seeds, seeds, core_share, spared)
    members = probabilities > 0.5
    if graph.conductances(np.argsort(~members, kind="stable"))[members.sum() - 1] > tuning.CLOSED_CONDUCTANCE:
        shares = core_share + np.linspace(-1, 1, 5) * min(tuning.CORE_RANGE, (1 - core_share) / 2)
        probabilities = np.mean(
            [_around_core(graph, seeds, seeds, share, spared) for share in shares], axis=0
        )
        return Extent(
            probabilities, "where walks from its seeds thin out, as it has no clear edge", is_open=True
        )
    probabilities = _whole_cluster(graph, seeds, probabilities, max(core_share, tuning.CLOSED_CORE), spared)
    return Extent(probabilities, "at the edge of a cluster that few links leave")


def opinion_extent(graph: TermGraph, seeds: NDArray, gradable: NDArray) -> Extent:
    """Opinions of every kind: the seeds' whole cluster, and any other cluster of gradable adjectives.

    Args:
        graph: The graph.
        seeds: The seeds' nodes.
        gradable: A mask of the nodes that can follow "very".
    """
    first = _around_core(graph, seeds, seeds, tuning.CLOSED_CORE, gradable)
    cluster = _whole_cluster(graph, seeds, first, tuning.CLOSED_CORE, gradable)
    others = tuning.GRADABLE_WEIGHT * graph.smooth(gradable, tuning.SMOOTHING)
    return Extent(np.maximum(cluster, others), "where adjectives classify things and no longer judge them")


def _similarities(graph: TermGraph, seeds: NDArray) -> NDArray:
    """Each node's cosine to each seed, smoothed over the graph. Shape (nodes, seeds)."""
    vectors = graph.vectors
    marks = np.arange(len(graph))[:, None] == seeds
    # A seed stands for its neighbourhood too, so that its quirks count for less.
    around = graph.smooth(marks / graph.shares[seeds], tuning.SMOOTHING).T * graph.shares @ vectors
    return graph.smooth(vectors @ unit_length(vectors[seeds] + around.astype(np.float32)).T, tuning.SMOOTHING)


def _whole_cluster(
    graph: TermGraph, seeds: NDArray, found: NDArray, share: float, spared: NDArray
) -> NDArray:
    """Walk again from all the nodes found, so that a cluster ends alike from any seeds."""
    for _ in range(_ROUNDS):
        found = _around_core(graph, np.union1d(seeds, (found > 0.5).nonzero()[0]), seeds, share, spared)
    return found


def _around_core(graph: TermGraph, starts: NDArray, seeds: NDArray, share: float, spared: NDArray) -> NDArray:
    """The core is where walks from `starts` mostly go, and the background where they seldom do."""
    visits = graph.pagerank(starts)
    excess = np.maximum(visits - 1, 0)
    excess[seeds] = 0
    order = np.argsort(-excess, kind="stable")
    core = np.zeros(len(graph), bool)
    core[order] = excess[order].cumsum() - excess[order] < share * excess.sum()
    core[seeds] = True
    background = visits <= min(1, np.quantile(visits, tuning.BACKGROUND_SHARE))
    return graph.harmonic(core, background & ~spared & ~core)
