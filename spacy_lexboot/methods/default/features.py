"""Describe each candidate term for the classifier."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...contexts.index import Index
from ...contexts.neighbours import LEFT, RIGHT_CONTENT, RIGHT_TWO, pattern_parts
from ...contexts.vectors import unit_length
from ...terms import english
from ...terms.classes import NOUN
from .knobs import K


def candidates(index: Index, unit: int, opinion_rows: NDArray) -> NDArray:
    """The terms of a unit that stand alone often enough, without phrases that hold an opinion word."""
    terms = index.terms
    alone = (terms.wholes >= K["whole"] * terms.endings) & (
        terms.wholes >= min(2, terms.counts.min(initial=2))
    )
    single = terms.heads == np.arange(len(terms.heads))
    usable = (terms.units == unit) & np.where(single, terms.endings >= 0.05 * terms.counts, alone)
    if unit == NOUN:
        is_opinion = np.zeros(len(index.words), bool)
        is_opinion[terms.words[opinion_rows[single[opinion_rows]], 0]] = True
        is_opinion[0] = False
        usable &= single | ~is_opinion[terms.words].any(axis=1)
    return usable.nonzero()[0]


def term_vectors(index: Index, rows: NDArray) -> NDArray:
    """Three blocks: the term's own vector, its head's, and the mean of its words'."""
    terms = index.terms
    trust = (terms.counts / (terms.counts + K["damp"])).astype(np.float32)
    own = np.concatenate([index.vectors * trust[:, None], np.zeros_like(index.vectors[:1])])
    word_rows = np.where(terms.words[rows] > 0, index.word_rows[terms.words[rows]], -1)
    single = terms.heads[rows] == rows
    word_rows[single] = -1
    word_rows[single, 0] = rows[single]
    owners, places = (word_rows >= 0).nonzero()
    shares = 1 / np.bincount(owners, minlength=len(rows))[owners].astype(np.float32)
    mean = sparse.csr_array((shares, (owners, word_rows[owners, places])), (len(rows), len(own))) @ own
    return np.hstack([K["own"] * own[rows], K["head"] * own[terms.heads[rows]], K["mean"] * mean])


def judged(index: Index, rows: NDArray, opinion_rows: NDArray) -> NDArray:
    """How often a term and its head stand beside an opinion word, and before "is" or "was"."""
    opinions = {index.terms.texts[row] for row in opinion_rows}
    is_opinion = np.array([word in opinions for word in index.patterns.words])
    is_copula = np.array([word in english.COPULAS for word in index.patterns.words])
    slots, first, _ = pattern_parts(index.patterns.keys)
    kinds = [
        (slots == LEFT) & is_opinion[first],
        (slots == RIGHT_CONTENT) & is_opinion[first],
        (slots == RIGHT_TWO - 1) & is_copula[first],
    ]
    hits = index.counts @ np.stack(kinds, axis=1).astype(np.float32)
    counts = index.terms.counts[:, None]
    usual = (hits[rows].sum(axis=0) + 1) / (counts[rows].sum() + 1)
    ratios = np.log((hits + 10 * usual) / (counts + 10) / usual)
    return K["judged"] * np.hstack([ratios[rows], ratios[index.terms.heads[rows]]]).astype(np.float32)
