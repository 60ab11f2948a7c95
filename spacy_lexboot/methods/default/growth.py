"""Grow all the labels of one unit together, against a background class."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from ...contexts.vectors import unit_length
from .knobs import K


class Grown(NamedTuple):
    scores: NDArray  # a row for each term and a column for each label
    rounds: NDArray  # in which each term last joined a label


def grow(features: NDArray, counts: NDArray, members: list[NDArray], rejected: list[NDArray]) -> Grown:
    """`members` and `rejected` hold each label's rows of `features`."""
    random = np.random.default_rng(0)
    size, background = len(features), len(members)
    directions = unit_length(features - features.mean(axis=0))
    scores = directions @ unit_length(np.stack([directions[rows].mean(axis=0) for rows in members])).T
    rounds = np.zeros(size, np.int64)
    wanted = float(K["first"])
    for number in range(1, K["rounds"] + 1):
        classes = np.full(size, -1)
        worst = np.argsort(scores.max(axis=1), kind="stable")[: int(size * K["bg"])]
        classes[random.permutation(worst)[:3000]] = background
        for label in range(background):
            own = ((scores.argmax(axis=1) == label) & ((scores[:, label] > 0.5) | (number == 1))).nonzero()[0]
            classes[own[np.argsort(-scores[own, label], kind="stable")[: int(wanted)]]] = label
        for label, rows in enumerate(rejected):
            classes[rows[np.isin(classes[rows], (-1, label))]] = background
        for label, rows in enumerate(members):
            classes[rows] = label
        known = (classes >= 0).nonzero()[0]
        if len(np.unique(classes[known])) <= background:
            scores = np.zeros((size, background))
            break
        model = LogisticRegression(C=K["C"], class_weight="balanced", tol=1e-3, max_iter=1000)
        scores = model.fit(features[known], classes[known]).predict_proba(features)[:, :background]
        for label, rows in enumerate(rejected):
            scores[rows, label] = 0
        rounds = np.where(scores.max(axis=1) < 0.5, 0, np.where(rounds > 0, rounds, number))
        wanted *= K["growth"]
    return Grown(scores, np.where(rounds > 0, rounds, K["rounds"]))
