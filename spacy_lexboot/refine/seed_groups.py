"""A corpus's frequent and particular terms, in groups of like terms, from which to choose seeds."""

from functools import partial
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward
from threadpoolctl import threadpool_limits

from ..methods.default.cache import cached_index
from ..methods.default.index import Index, prepare
from ..methods.default.method import DefaultMethod
from ..text.arrays import unit_length
from ..text.classes import UNITS
from ..text.corpus import Corpus
from ..text.dictionary import ADJECTIVE, NOUN

_MOST_TERMS = {NOUN: 500, ADJECTIVE: 200}
_ADJECTIVE_SHARE = 0.25  # of the groups
_FEWEST, _USUAL = 3, 15  # terms in a group


class Theme(NamedTuple):
    unit: str
    terms: list[str]  # the best seeds first
    mentions: int


def find_themes(corpus: Corpus, groups: int) -> list[Theme]:
    """At most this many groups: nouns and then adjectives, the most telling first."""
    settings = DefaultMethod().index_settings(corpus)
    with threadpool_limits(1):
        index = cached_index(corpus, partial(prepare, corpus, settings.tags), settings)
    adjectives = round(_ADJECTIVE_SHARE * groups)
    return [*_themes(index, NOUN, groups - adjectives), *_themes(index, ADJECTIVE, adjectives)]


def _themes(index: Index, unit: int, groups: int) -> list[Theme]:
    terms, rows = index.terms, index.features.nodes[unit]
    words = terms.words[rows]
    # Each word's term in its usual unit only, since a seed can stand under one label.
    usual = (words[:, 1] > 0) | (terms.counts[rows] >= 0.5 * index.word_counts[words[:, 0]])
    # The log ratio to general text, weighted by frequency: a term's part in the divergence from that text.
    ratios = np.where(words > 0, index.specificity[words], -np.inf).max(axis=1)
    keyness = np.sqrt(terms.counts[rows]) * (ratios.clip(0, 4) if ratios.any() else 1) * usual
    most = min(_MOST_TERMS[unit], 5 * isqrt(len(rows)))
    best = np.argsort(-keyness, kind="stable")[: min(most, np.count_nonzero(keyness))]
    if len(best) < _FEWEST or not groups:
        return []
    rows, keyness = rows[best], keyness[best]
    vectors = unit_length(index.features.values[rows] - index.features.values[rows].mean(axis=0))
    numbers = fcluster(ward(vectors), min(groups, 1 + len(rows) // _USUAL), "maxclust")
    themes = []
    for number in np.argsort(-np.bincount(numbers, keyness), kind="stable"):
        if len(own := (numbers == number).nonzero()[0]) >= _FEWEST:
            ranked = rows[own[np.argsort(-keyness[own] * _typical(vectors[own]), kind="stable")]]
            themes.append(
                Theme(UNITS[unit], [terms.texts[row] for row in ranked], int(terms.counts[ranked].sum()))
            )
    return themes


def _typical(vectors: NDArray) -> NDArray:
    return (vectors @ vectors.mean(axis=0)).clip(0) ** 1.5
