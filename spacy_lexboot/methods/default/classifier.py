"""Score every candidate of a unit, with a classifier that learns from the graph's nodes."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from ... import tuning
from ...text.dictionary import ADJECTIVE, NOUN
from ...text.grammar import grammar_of
from .candidates import Candidates
from .features import GRADED, is_descriptive

_ROUNDS = 3  # of self-training
_RULED_OUT = 20.0  # log odds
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
    odds[:, :-1] -= _penalties(candidates)
    scores = softmax(odds, axis=1)[:, :-1]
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
    examples, counts = candidates.features[nodes], candidates.counts[nodes]
    is_open = (found[:, -1] > 0.5) & (counts <= tuning.SELF_TRAINING_COUNT)
    model, targets = LogisticRegression(tol=1e-3, max_iter=1000), found.copy()
    for _ in range(1 + _ROUNDS * (candidates.unit == NOUN)):
        # A node is an example of each class that it may have, so that a small change moves little.
        shares = targets**tuning.TARGET_SHARPNESS / (targets**tuning.TARGET_SHARPNESS).sum(
            axis=1, keepdims=True
        )
        chosen, classes = (shares > _FLOOR).nonzero()
        weights = (
            shares[chosen, classes]
            / shares.sum(axis=0)[classes] ** tuning.CLASS_BALANCE
            * np.log(2 + counts[chosen])
        )
        model.fit(examples[chosen], classes, weights * len(nodes) / weights.sum())
        probabilities[:, model.classes_] = model.predict_proba(candidates.features)
        # A rare noun's neighbours are partly chance, so the graph misses many that the classifier finds.
        targets[is_open] = (probabilities[nodes[is_open]] + found[is_open]) / 2
    return probabilities


def _penalties(candidates: Candidates) -> NDArray:
    """Log odds against each candidate under each label, for what its vector cannot show."""
    index, rows, counts = candidates.index, candidates.rows, candidates.counts
    rarity = 1 / (1 + counts / (tuning.RARE_SHARE * index.word_counts.sum()))
    if candidates.unit != ADJECTIVE:  # a rare phrase is often a name or an idiom, whatever its head
        return tuning.RARE_PENALTY * (rarity * (index.terms.words[rows, 1] > 0))[:, None]
    # An adjective that is not graded ("very X") is seldom an opinion, and as a participle mostly a verb.
    describes = is_descriptive(index, rows)
    ungraded = rarity * (index.features.traits[rows, GRADED] < 0) + ~describes
    ungraded *= np.where([index.terms.texts[row].endswith(("ed", "ing")) for row in rows], 2, 1)
    # A gradable one mostly is, unless it is so common that its vector can be trusted.
    fewest, most = tuning.RARE_ADJECTIVE_COUNTS
    ungraded -= describes * counts / (counts + fewest) * most / (counts + most)
    penalties = tuning.RARE_PENALTY * np.outer(ungraded, [label.is_general for label in candidates.labels])
    # A base pipeline's adverbs are read as adjectives, and "very" stands just where opinions do.
    function_words = grammar_of(index.language).words
    penalties[[index.terms.texts[row] in function_words for row in rows]] = _RULED_OUT
    return penalties
