"""Grow all the labels of one unit together, against a background class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from ...contexts.vectors import unit_length
from .knobs import K


class Grown(NamedTuple):
    scores: NDArray  # a row for each term and a column for each label
    rounds: NDArray  # in which each term last joined a label


_G = {}


def neighbour_graph(features):
    key = (features.shape, float(abs(features).sum()), K["k"])
    if key in _G:
        return _G[key]
    directions = unit_length(features - features.mean(axis=0))
    size = len(directions)
    count = max(1, min(K["k"], size - 1, int(K.get("kroot", 9) * size**0.5)))
    nearest = []
    for start in range(0, size, 500):
        distances = directions[start : start + 500] @ -directions.T
        np.fill_diagonal(distances[:, start:], 2)
        nearest.append(distances.argpartition(count - 1, axis=1)[:, :count].copy())
    links = sparse.csr_array(
        (np.ones(size * count, np.float32), np.concatenate(nearest).ravel(), np.arange(size + 1) * count),
        (size, size),
    )
    links = links + links.T
    scale = sparse.diags_array(links.sum(axis=1) ** -0.5)
    links = scale @ links @ scale
    degrees = links.sum(axis=1)
    _G[key] = sparse.diags_array(1 / degrees) @ links, degrees / degrees.sum()
    return _G[key]


def walk(graph, starts, stay):
    steps, shares = graph
    starts = (starts / np.maximum(shares @ starts, 1e-12)).astype(np.float32)
    level = starts
    for _ in range(40):
        level = (1 - stay) * starts + stay * (steps @ level)
    return level


def marks(size, groups):
    marked = np.zeros((size, len(groups)), np.float32)
    for column, rows in enumerate(groups):
        marked[rows, column] = 1
    return marked


def grow(features, counts, is_node, members, rejected, prefix, heads, company) -> Grown:
    """`members` and `rejected` hold each label's rows of `features`."""
    c = {name: K[prefix + name] for name in ("core", "lo", "rounds", "anchor")}
    size, background = len(features), len(members)
    order = np.argsort(-counts, kind="stable")
    nodes = np.unique(np.concatenate([order[is_node[order]][: K["nodes"]], *members, *rejected]))
    given, refused = marks(size, members)[nodes], marks(size, rejected)[nodes]
    graph = neighbour_graph(features[nodes])
    steps = graph[0]
    seeds = given.copy()
    for label in range(background):
        own = given[:, label].nonzero()[0]
        if 4 <= len(own) <= 40:
            levels = walk(graph, marks(len(nodes), list(own[:, None])), K["al"])[own]
            support = (levels.sum(axis=1) - levels.diagonal()) / (len(own) - 1)
            odd = support < np.minimum(K["odd"], K.get("oddm", 0.4) * np.median(support))
            seeds[own[odd], label] = 0
    vetoed = refused > 0
    if refused.any():
        near, far = (walk(graph, m, K["val"]) * (graph[1] @ m) ** K["vp"] for m in (given, refused))
        vetoed |= (K["veto"] * far > near) & (given == 0)
    starts = seeds
    rounds = np.zeros(len(nodes), np.int64)
    for number in range(1, c["rounds"] + 1):
        level = walk(graph, starts, K["al"]) * ~vetoed
        core = seeds.copy()
        for label in range(background):
            excess = np.maximum(level[:, label] - 1, 0) * (level.argmax(axis=1) == label) * ~given.any(axis=1)
            best = np.argsort(-excess, kind="stable")
            core[best[: np.searchsorted(excess[best].cumsum(), c["core"] * excess.sum()) + 1], label] = (
                excess.any()
            )
        top = level.max(axis=1)
        lowest = top <= np.quantile(top, c["lo"])
        fixed = (core.any(axis=1) | lowest | refused.any(axis=1))[:, None]
        reach = core
        for _ in range(40):
            reach = np.where(fixed, core, steps @ reach)
        reach = np.where(seeds.any(axis=1)[:, None], seeds, (steps @ reach) * (refused == 0))
        joined = reach > 0.5
        rounds = np.where(joined.any(axis=1), np.where(rounds > 0, rounds, number), 0)
        starts = (1 - c["anchor"]) * joined / joined.sum(axis=0) + c["anchor"] * seeds / seeds.sum(axis=0)
    classes = np.where(
        joined.any(axis=1), reach.argmax(axis=1), np.where(reach.sum(axis=1) < K["neg"], background, -1)
    )
    known = (classes >= 0).nonzero()[0]
    all_rounds = np.full(size, c["rounds"] + 1)
    all_rounds[nodes[rounds > 0]] = rounds[rounds > 0]
    if len(np.unique(classes[known])) <= background:
        return Grown(np.zeros((size, background)), all_rounds)
    weights = np.bincount(classes[known])[classes[known]] ** -K["bal"] * np.log(2 + counts[nodes[known]])
    weights *= np.where((seeds + refused).any(axis=1)[known], K["givenw"], 1)
    model = LogisticRegression(C=K["C"], tol=1e-3, max_iter=1000)
    model.fit(features[nodes[known]], classes[known], weights / weights.mean())
    scores = model.predict_proba(features)[:, :background]
    if company and K["cw"]:
        features = np.hstack([features, K["cw"] * company(scores)])
        model.fit(features[nodes[known]], classes[known], weights / weights.mean())
        scores = model.predict_proba(features)[:, :background]
    mix = K[prefix + "mix"] * (counts / (counts + K["mixf"]))[nodes, None]
    odds = logit(scores.astype(np.float64).clip(1e-6, 1 - 1e-6))
    shift = np.zeros_like(odds)
    shift[nodes] = mix * (K["gain"] * (logit(reach.clip(0.02, 0.98)) - K[prefix + "off"]) - odds[nodes])
    is_phrase = (heads >= 0) & ~np.isin(np.arange(size), nodes)
    shift[is_phrase] = shift[heads[is_phrase]] * K["inherit"]
    scores = expit(odds + shift)
    scores *= (counts / (counts + K["rare"]))[:, None] ** K.get("rp", 0.3)
    for label, rows in enumerate(rejected):
        scores[rows, label] = 0
    return Grown(scores, all_rounds)
