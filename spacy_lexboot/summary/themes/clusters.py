"""Cluster topics into themes, by average linkage."""

import numpy as np
from numpy.typing import NDArray

from ... import tuning


def cluster_topics(similarity: NDArray, weights: NDArray, anchors: NDArray) -> list[list[int]]:
    """Merge the most alike clusters for as long as they are alike enough.

    Two clusters that each matter must be more alike than two slight ones, so that a large theme does not
    hide another.

    Args:
        similarity: Of each two topics, shape (topics, topics).
        weights: How much is said of each topic.
        anchors: Topics with one anchor start as one cluster, and those with two never join. None is -1.

    Returns:
        Each cluster's topics, the heaviest first.
    """
    clusters = {place: [place] for place in range(len(weights))}
    sums, sizes, anchors = similarity.astype(float), np.ones(len(weights)), anchors.copy()
    shares, is_live = weights / max(weights.sum(), 1), np.ones(len(weights), bool)
    while len(clusters) > 1:
        bar = tuning.THEME_SIMILARITY + tuning.THEME_WEIGHT_PENALTY * np.sqrt(
            np.minimum.outer(shares, shares)
        )
        margins = sums / np.outer(sizes, sizes) - bar
        are_anchored = np.outer(anchors >= 0, anchors >= 0)
        margins[are_anchored] = np.where(anchors[:, None] == anchors, np.inf, -np.inf)[are_anchored]
        margins[~np.triu(np.outer(is_live, is_live), 1)] = -np.inf
        kept, merged = divmod(int(margins.argmax()), len(margins))
        if margins[kept, merged] < 0:
            break
        clusters[kept] += clusters.pop(merged)
        for totals in (sums, sums.T, sizes, shares):
            totals[kept] += totals[merged]
        anchors[kept], is_live[merged] = max(anchors[kept], anchors[merged]), False
    return [sorted(own, key=lambda place: -weights[place]) for own in clusters.values()]
