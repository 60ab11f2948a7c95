"""Find where each label ends, by random walks on the graph of like terms."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_STEPS = 40
_STAY = 0.97  # the chance that a walk goes on, rather than starting again
_STAY_NEAR = 0.85
_ANCHOR = 0.2  # the seeds' share of the starts, after the first round
_MOST_ROUNDS = 15
_FAINT = 0.3  # of the level in a label's core, under which a term is background
_CORE_AGAIN = 0.8  # the core's share from the second round on
_CORE_OF_LARGE = 0.93  # for a large closed cluster; a small one would leak
_CLOSED = 0.86  # the share of steps from a closed cluster that stay in it
_UNDER_CHANCE = 0.95  # only a term that walks visit less than this can be background
_MOST_CHECKED = 40
_LEAKY = 0.34  # the share of steps that leave a set of terms, over which it is no cluster
_SMALLER = 0.105  # how much leakier a cluster may be for each e-fold that it is smaller
_SMALL = 0.1  # of all terms
_CORE_OF_CLUSTER, _PAST_CLUSTER = 0.7, 2  # in multiples of its size


class Extent(NamedTuple):
    """How far a label may spread."""

    core: float  # the share of the walk's excess over chance that is surely the label's
    background: float  # the share of terms, least visited first, that is surely not
    repeats: bool  # whether to walk again even from an open cluster
    narrow: bool = False  # whether to stop at a small cluster inside a larger one, as for drinks among dishes
    veto: float = 1  # a reject's pull on its neighbours, against a seed's


class Graph:
    def __init__(self, neighbours: NDArray) -> None:
        size, count = neighbours.shape
        bounds = np.arange(size + 1) * count
        links = sparse.csr_array(
            (np.ones(size * count, np.float32), neighbours.ravel(), bounds), (size, size)
        )
        links = links + links.T
        # Without this, a hub that is everyone's neighbour would join unlike clusters.
        scale = sparse.diags_array(np.maximum(links.sum(axis=1), 1) ** -0.5)
        links = scale @ links @ scale
        degrees = np.maximum(links.sum(axis=1), 1e-6)
        self.steps = (sparse.diags_array(1 / degrees) @ links).tocsr()
        self.shares = degrees / degrees.sum()

    def walk(self, starts: NDArray, stay: float = _STAY) -> NDArray:
        """Personalised PageRank from each column's starts, as a multiple of what chance gives a term."""
        level = starts = (starts / np.maximum(self.shares @ starts, 1e-12)).astype(np.float32)
        for _ in range(_STEPS):
            level = (1 - stay) * starts + stay * (self.steps @ level)
        return level

    def reach(self, cores: NDArray, fixed: NDArray) -> NDArray:
        """The chance that a walk from each term meets a label's core before any other fixed term.

        This is the harmonic function of Zhu, Ghahramani and Lafferty (2003).
        """
        chances, free = cores, ~fixed[:, None]
        for _ in range(_STEPS):
            chances = cores + free * (self.steps @ chances)
        return self.steps @ chances

    def first_cluster(self, ranks: NDArray) -> int | None:
        """How many of the first terms make a small cluster, if any do (Andersen, Chung and Lang 2006)."""
        links, size = self.steps.tocoo(), len(ranks)
        inner = np.bincount(
            np.maximum(ranks[links.row], ranks[links.col]), links.data * self.shares[links.row], size
        )
        leaks = 1 - inner.cumsum() / np.bincount(ranks, self.shares).cumsum()
        costs = np.where(leaks < _LEAKY, leaks + _SMALLER * np.log1p(np.arange(size)), np.inf)
        best = int(costs.argmin()) + 1
        return best if best < _SMALL * size else None


def agreeing(graph: Graph, given: NDArray) -> NDArray:
    """The given terms, without any that the others' walks hardly reach: it would start a wrong cluster."""
    kept = given.copy()
    for label, column in enumerate(given.T):
        own = column.nonzero()[0]
        if 4 <= len(own) <= _MOST_CHECKED:
            levels = graph.walk(np.arange(len(column))[:, None] == own)[own]
            support = (levels.sum(axis=1) - levels.diagonal()) / (len(own) - 1)
            kept[own[support < min(1, 0.4 * np.median(support))], label] = 0
    return kept


def spread(
    graph: Graph, seeds: NDArray, refused: NDArray, likely: NDArray, extents: list[Extent]
) -> tuple[NDArray, NDArray]:
    """Each term's chance of each label, and the round in which it joined one, or 0.

    `seeds` and `refused` have a row for each term and a column for each label. `likely` marks the terms
    that are never taken for background beforehand, if some label repeats.
    """
    repeats = np.array([extent.repeats for extent in extents])
    is_seed = seeds.any(axis=1)
    vetoed = refused > 0
    if vetoed.any():  # a term nearer to a label's rejects than to its seeds is none of its core
        near, far = (
            graph.walk(marks, _STAY_NEAR) * (graph.shares @ marks) ** 0.5 for marks in (seeds, refused)
        )
        vetoed |= (np.array([extent.veto for extent in extents]) * far > near) & (seeds == 0)
    starts, first, rounds = seeds, seeds, np.zeros(len(seeds), np.int64)
    shares = np.array([extent.core for extent in extents])
    inner, near_enough = _bounds(graph, seeds, extents)
    for number in range(1, _MOST_ROUNDS + 1):
        level = graph.walk(starts) * (near_enough & ~vetoed)
        top, nearest = level.max(axis=1), level.argmax(axis=1)
        cores = seeds.copy()
        for label, share in enumerate(shares):
            excess = np.maximum(top - 1, 0) * (nearest == label) * ~is_seed
            best = np.argsort(-excess, kind="stable")
            cores[best[excess[best].cumsum() - excess[best] < share * excess.sum()], label] = 1
        cores *= inner
        # Walking again from all its terms must not lose a label the few that are near just one seed.
        first = cores * ~repeats if number == 1 else first
        cores = np.where(first.any(axis=1, keepdims=True), first, cores)
        far_off = top <= min(_UNDER_CHANCE, np.quantile(top, min(extent.background for extent in extents)))
        # A small label inside a larger cluster needs background from within that cluster too.
        heights = ((cores - seeds) * level).sum(axis=0) / np.maximum((cores - seeds).sum(axis=0), 1)
        far_off = far_off & ~likely if repeats.any() else far_off | (level < _FAINT * heights).all(axis=1)
        reach = graph.reach(cores, cores.any(axis=1) | far_off | refused.any(axis=1)) * (refused == 0)
        reach[is_seed] = seeds[is_seed]
        joined = reach > 0.5
        changed = (joined.any(axis=1) != (rounds > 0)).sum()
        rounds = np.where(joined.any(axis=1), np.where(rounds > 0, rounds, number), 0)
        # A closed cluster is walked again from all its terms, so that it ends alike from any seeds.
        # An open one would drift.
        inside = graph.shares @ (joined * (graph.steps @ joined)) / np.maximum(graph.shares @ joined, 1e-12)
        again = ((inside > _CLOSED) & near_enough.all(axis=0)) | repeats
        if (number > 1 and changed <= 0.002 * joined.sum()) or not again.any():
            break
        grown = (1 - _ANCHOR) * _even(joined) + _ANCHOR * _even(seeds)
        least = np.where((joined.mean(axis=0) > _SMALL) & ~repeats, _CORE_OF_LARGE, _CORE_AGAIN)
        starts, shares = np.where(again, grown, starts), np.where(again, shares.clip(least), shares)
    return reach, rounds


def _bounds(graph: Graph, seeds: NDArray, extents: list[Extent]) -> tuple[NDArray, NDArray]:
    """For each term and label, whether it may be in the core, and whether the label's walks count there."""
    inner, outer = np.ones(seeds.shape, bool), np.ones(seeds.shape, bool)
    for label in np.flatnonzero([extent.narrow for extent in extents]):
        ranks = np.argsort(np.argsort(-graph.walk(seeds[:, [label]])[:, 0], kind="stable"))
        if size := graph.first_cluster(ranks):
            inner[:, label] = (ranks < _CORE_OF_CLUSTER * size) | (seeds[:, label] > 0)
            outer[:, label] = ranks < _PAST_CLUSTER * size
    return inner, outer


def _even(marks: NDArray) -> NDArray:
    return marks / np.maximum(marks.sum(axis=0), 1)
