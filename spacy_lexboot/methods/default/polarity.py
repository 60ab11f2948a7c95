"""Whether each opinion word praises or blames, from seeds, ratings, conjunctions and like words."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...contexts.index import Index
from ...contexts.vectors import unit_length
from ...corpus.spelling import plain_words
from ...lexicon.lexicon import Lexicon
from ...lexicon.polarity import POLARITIES, given_signs
from ...terms.classes import ADJECTIVE
from ...terms.english import BLAME, PRAISE
from ...terms.keys import KeyTable, unit_keys

# A word's leaning is a weighted mean of its evidence. These are the weights.
_RATINGS = 4.0  # once the word has many rated mentions
_HALF_TRUST = 60.0  # the mentions that earn half of that
_LIKENESS = 2.0
_AFFIX = 2.0
_JOINS = 1.0
_BUT = 3.0

_NEUTRAL = -0.05  # the mean rating beside a word of no polarity
_PLAIN = 0.3  # how far from that a plainly polar word's lies
_RIDGE = 1.0
_GAIN = 2.0
_ROUNDS = 8
_DENYING = re.compile(r"(un|dis|non|over|under|mis)...+|...+less")

_SURE = 3.0  # standard errors by which a pair's ratings must contradict its adjective
_MILD = 0.3


def with_polarities(lexicon: Lexicon, index: Index, rows: list[int]) -> Lexicon:
    """`rows` are the entries' rows in the index."""
    own = [number for number, entry in enumerate(lexicon.entries) if entry.label in lexicon.opinion_labels]
    if not own:
        return lexicon
    term_rows = np.array(rows)[own]
    given = {rows[number]: sign for number, sign in given_signs(lexicon).items()}
    anchors = _plain_signs(index)
    anchors[list(given)] = list(given.values())
    opinions = np.zeros(len(anchors), bool)
    opinions[term_rows] = [lexicon.entries[number].score >= lexicon.threshold for number in own]
    nodes = np.union1d(term_rows, anchors.nonzero()[0])
    ratings = np.pad(index.sentiment.ratings, ((0, len(anchors) - len(index.sentiment.ratings)), (0, 0)))
    direction = _direction(ratings, anchors)
    ratings = ratings * [1, direction, 1, direction]
    signs = np.zeros(len(anchors), np.int64)
    signs[nodes] = np.where(
        _leanings(index, nodes, anchors[nodes], ratings[nodes], opinions[nodes]) < 0, -1, 1
    )
    signs[list(given)] = list(given.values())
    entries = list(lexicon.entries)
    for number, sign in zip(own, signs[term_rows].tolist(), strict=True):
        entries[number] = entries[number]._replace(polarity=POLARITIES[sign])
    exceptions = _exceptions(index, signs * (opinions & (anchors == 0)), ratings, direction)
    return replace(lexicon, entries=entries, target_polarities=exceptions)


def _plain_signs(index: Index) -> NDArray:
    """Signs for the plainest words of English, which orient a lexicon whose seeds have no polarity."""
    words = sorted(PRAISE | BLAME)
    keys = index.spelling.keys([plain_words(word) for word in words])
    signs = np.zeros(len(index.terms.keys) + 1)
    signs[KeyTable(index.terms.keys).find(unit_keys(keys, ADJECTIVE))] = [
        1 if word in PRAISE else -1 for word in words
    ]
    return signs[:-1]


def _direction(ratings: NDArray, anchors: NDArray) -> int:
    """-1 where the known words clearly show that a low rating is the better one, as with school grades."""
    return -1 if anchors @ ratings[:, 1] < -2 * np.sqrt(np.abs(anchors) @ ratings[:, 0]) else 1


def _leanings(index: Index, nodes: NDArray, anchors: NDArray, ratings: NDArray, opinions: NDArray) -> NDArray:
    """From -1 to 1 for each node. Each round passes leanings to joined words and to like ones."""
    said, said_sum, denied, denied_sum = ratings.T
    seen = said + denied
    rated = (said_sum - denied_sum - _NEUTRAL * (said - denied)) / np.maximum(seen, 1)
    trust = _RATINGS * seen / (seen + _HALF_TRUST)
    affixed = _AFFIX * np.array([bool(_DENYING.fullmatch(index.terms.texts[row])) for row in nodes.tolist()])
    direct = trust * np.tanh(rated / _PLAIN) - affixed
    joins = _joins(index, nodes)
    weights = trust + affixed + abs(joins).sum(axis=1) + _LIKENESS
    vectors = unit_length(index.features.values[nodes])
    examples = np.where(anchors != 0, 1, opinions * (1 - _LIKENESS / weights)).astype(np.float32)
    weighted = vectors.T * examples
    solver = np.linalg.inv(weighted @ vectors + _RIDGE * np.eye(len(weighted), dtype=np.float32))
    leanings = np.where(anchors != 0, anchors, direct / weights)
    for _ in range(_ROUNDS):
        # Centred, so that the commoner polarity does not swallow the other.
        like = vectors @ (solver @ (weighted @ leanings.astype(np.float32)))
        leanings = np.tanh(_GAIN * (direct + joins @ leanings + _LIKENESS * like) / weights)
        leanings = np.where(anchors != 0, anchors, leanings)
    return leanings


def _joins(index: Index, nodes: NDArray) -> sparse.csr_array:
    """Above 0 for two words that the corpus joins as alike, and below for two that it opposes."""
    left, right, alike, opposed = index.sentiment.joined.T
    size = len(index.terms.keys)
    counts = sparse.csr_array(((alike - _BUT * opposed) * (left != right), (left, right)), (size, size))
    joins = (counts + counts.T)[nodes][:, nodes]
    joins.data = np.sign(joins.data) * np.log1p(np.abs(joins.data))
    # A common word's many partners must not drown its ratings.
    return sparse.diags_array(_JOINS / (abs(joins).sum(axis=1) + 1) ** 0.5) @ joins


def _exceptions(index: Index, signs: NDArray, ratings: NDArray, direction: int) -> dict[str, dict[str, str]]:
    """The nouns with which a mild word's ratings are clearly on its other side: "cold beer"."""
    adjectives, nouns, counts = index.sentiment.described.T
    usual = ratings[:, 1] / (ratings[:, 0] + 1)
    means = direction * index.sentiment.described_ratings
    # The pair must also stand out from what its noun, and its two words together, would lead one to expect.
    bars = np.full(len(means), _NEUTRAL), usual[nouns], usual[adjectives] + usual[nouns]
    against = (signs[adjectives] * (np.stack(bars) - means)).min(axis=0)
    mild = signs[adjectives] * usual[adjectives] < np.where(signs[adjectives] > 0, _MILD, 2 * _MILD)
    found = (mild & (against * np.sqrt(counts) > _SURE)).nonzero()[0]
    exceptions: dict[str, dict[str, str]] = {}
    texts = index.terms.texts
    for adjective, noun in zip(adjectives[found].tolist(), nouns[found].tolist(), strict=True):
        if f"{texts[adjective]} {texts[noun]}" not in index.names:  # a name says nothing of its noun
            exceptions.setdefault(texts[adjective], {})[texts[noun]] = POLARITIES[-signs[adjective]]
    return exceptions
