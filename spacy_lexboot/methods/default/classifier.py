"""Score every candidate of a unit, with a classifier that learns from the graph's nodes."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from ... import tuning
from ...text.grammar import grammar_of
from .candidates import Candidates

_FLOOR = 0.02  # a probability from the graph that is as good as 0


def score_candidates(candidates: Candidates, found: NDArray, walk_weight: float) -> NDArray:
    """Each candidate's probability of each label, shape (candidates, labels).

    Args:
        candidates: One unit's candidates and labels.
        found: What `grow` found for the nodes.
        walk_weight: See `DefaultMethod`.
    """
    terms, rows, nodes, counts = candidates.index.terms, candidates.rows, candidates.nodes, candidates.counts
    odds = np.log(_classify(candidates, found).clip(1e-6))
    # The commoner a node, the more it follows the graph. A phrase moves as its head does.
    trust = walk_weight * counts[nodes] / (counts[nodes] + tuning.GRAPH_EVIDENCE)
    shifts = np.zeros((len(terms) + 1, odds.shape[1]))
    shifts[rows[nodes]] = trust[:, None] * (tuning.GRAPH_SHARPNESS * np.log(found + _FLOOR) - odds[nodes])
    odds += shifts[np.where(np.isin(rows, rows[nodes]), rows, terms.heads[rows])]
    scores = softmax(odds, axis=1)[:, :-1]
    # A base pipeline's adverbs are read as adjectives, and "very" stands just where opinions do.
    function_words = grammar_of(candidates.index.language).words
    scores[[terms.texts[row] in function_words for row in rows]] = 0
    # A word seen once or twice may be a slip, and so may a phrase that seldom stands alone.
    seen = np.where(terms.heads[rows] == rows, counts, terms.wholes[rows])
    return scores * (seen / (seen + tuning.SCORE_EVIDENCE))[:, None]


def node_classes(found: NDArray) -> NDArray:
    """Each node's label in what `grow` has `found`, or the number of labels if it has none."""
    return np.where(found[:, -1] < 0.5, found[:, :-1].argmax(axis=1), found.shape[1] - 1)


def _classify(candidates: Candidates, found: NDArray) -> NDArray:
    """Each candidate's probability of each label, and last of none, by logistic regression."""
    nodes, probabilities = candidates.nodes, np.zeros((len(candidates.rows), found.shape[1]))
    if len(np.unique(node_classes(found))) == 1:  # with nothing to tell it from, a label holds only its nodes
        probabilities[:, -1] = 1
        probabilities[nodes] = found
        return probabilities
    # A node is an example of each class that it may have, so that a small change moves little.
    shares = found**tuning.TARGET_SHARPNESS / (found**tuning.TARGET_SHARPNESS).sum(axis=1, keepdims=True)
    chosen, classes = (shares > _FLOOR).nonzero()
    weights = shares[chosen, classes] * np.log(2 + candidates.counts[nodes[chosen]])
    weights /= shares.sum(axis=0)[classes] ** tuning.CLASS_BALANCE
    model = LogisticRegression(tol=1e-3, max_iter=1000)
    model.fit(candidates.features[nodes[chosen]], classes, weights * len(nodes) / weights.sum())
    probabilities[:, model.classes_] = model.predict_proba(candidates.features)
    return probabilities
