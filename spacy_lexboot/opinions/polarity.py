"""Whether each opinion word praises or blames, from seeds, ratings, conjunctions and like words."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..lexicon.lexicon import POLARITIES, Lexicon
from ..text.arrays import unit_length
from ..text.classes import UNITS
from ..text.dictionary import ADJECTIVE
from ..text.keys import unit_keys
from ..text.terms import TermTable
from .evidence import Sentiment
from .signs import PLAIN_SIGNS, SIGNS

# A word's leaning is a weighted mean of its evidence. These are the weights.
_RATINGS = 4.0  # once the word has many rated mentions
_HALF_TRUST = 20.0  # the mentions that earn half of that
_JOINS = 4.0
_BUT = 3.0  # times an "and", which is far commoner
_LIKENESS = 2.0

_RIDGE = 4.0
_GAIN = 2.0
_ROUNDS = 8

# In standard deviations of the ratings.
_PLAIN = 0.3  # the mean rating beside a plainly positive word; blame lies twice as far from the average
_MARKED = 0.25  # how far a pair's mean must lie from what its two words predict
_SURE = 3.3  # and in standard errors: thousands of pairs are tested
_STATED = 0.08  # the least share of a pair's mentions that have a copula


def with_polarities(
    lexicon: Lexicon, rows: list[int], terms: TermTable, sentiment: Sentiment, vectors: NDArray
) -> Lexicon:
    """Return the lexicon with a polarity for each opinion word, and the targets that reverse it.

    Args:
        lexicon: The learned lexicon.
        rows: Its entries' rows in `terms`.
        terms: The corpus's terms.
        sentiment: What the corpus says about their polarity.
        vectors: A row for each term.
    """
    own = [number for number, entry in enumerate(lexicon.entries) if entry.label in lexicon.opinion_labels]
    if not own:
        return lexicon
    size, own_rows = len(terms), np.array(rows)[own]
    opinions = np.zeros(size, bool)
    opinions[own_rows] = [lexicon.entries[number].score >= lexicon.threshold for number in own]
    given = _given_signs(lexicon, terms)
    known = np.isin(np.arange(size), list(given))
    signs = np.zeros(size, np.int64)
    signs[list(given)] = list(given.values())

    ratings = np.pad(sentiment.ratings, ((0, size - len(sentiment.ratings)), (0, 0)))
    direction = _direction(ratings, signs)
    ratings[:, 1::2] *= direction
    nodes = np.union1d(own_rows, known.nonzero()[0])
    joins = _joins(sentiment, size, nodes)
    leanings = _leanings(vectors[nodes], joins, signs[nodes], known[nodes], ratings[nodes], opinions[nodes])
    signs[nodes] = np.where(known[nodes], signs[nodes], np.where(leanings < 0, -1, 1))

    entries = list(lexicon.entries)
    for number, sign in zip(own, signs[own_rows].tolist(), strict=True):
        entries[number] = entries[number]._replace(polarity=POLARITIES[sign])
    exceptions = _exceptions(sentiment, terms.texts, signs * (opinions & ~known), ratings, direction)
    return replace(lexicon, entries=entries, target_polarities=exceptions)


def _given_signs(lexicon: Lexicon, table: TermTable) -> dict[int, int]:
    """By row. A decision overrules the seeds, and they overrule plain English."""
    given = [(word, ADJECTIVE, sign) for word, sign in PLAIN_SIGNS.items()]
    for seeds in map(lexicon.labels.__getitem__, lexicon.opinion_labels):
        said = dict.fromkeys(seeds.positive, "positive") | dict.fromkeys(seeds.negative, "negative")
        for term, polarity in (*said.items(), *seeds.polarities.items()):
            given += [(term, unit, SIGNS[polarity]) for unit in range(len(UNITS))]
    terms, units, signs = zip(*given, strict=True)
    keys = unit_keys(table.spelling.keys(terms), np.array(units))
    rows = table.table.find(keys).tolist()
    return {row: sign for row, sign in zip(rows, signs, strict=True) if row >= 0}


def _direction(ratings: NDArray, signs: NDArray) -> int:
    """-1 where the known words clearly show that a low rating is the better one, as with school grades."""
    return -1 if signs @ ratings[:, 1] < -2 * np.sqrt(np.abs(signs) @ ratings[:, 0]) else 1


def _leanings(
    vectors: NDArray,
    joins: sparse.csr_array,
    signs: NDArray,
    known: NDArray,
    ratings: NDArray,
    opinions: NDArray,
) -> NDArray:
    """From -1 to 1 for each node. Each round passes leanings on to joined words and to like ones."""
    said, said_sum, denied, denied_sum = ratings.T
    seen = said + denied
    trust = _RATINGS * seen / (seen + _HALF_TRUST)
    direct = trust * np.tanh((said_sum - denied_sum) / np.maximum(seen, 1) / _PLAIN)
    weights = trust + abs(joins).sum(axis=1) + _LIKENESS
    # Likeness is a ridge regression on the words' vectors, in which a word counts as its own evidence does.
    vectors = unit_length(vectors)
    weighted = vectors.T * np.where(known, 1, opinions * (1 - _LIKENESS / weights)).astype(np.float32)
    solver = np.linalg.inv(weighted @ vectors + _RIDGE * np.eye(len(weighted), dtype=np.float32))
    leanings = np.where(known, signs, direct / weights)
    for _ in range(_ROUNDS):
        like = vectors @ (solver @ (weighted @ leanings.astype(np.float32)))
        evidence = direct + joins @ leanings + _LIKENESS * like
        leanings = np.where(known, signs, np.tanh(_GAIN * evidence / weights))
    return leanings


def _joins(sentiment: Sentiment, size: int, nodes: NDArray) -> sparse.csr_array:
    """Above 0 for two words that the corpus joins as alike, and below for two that it opposes."""
    left, right, alike, opposed = sentiment.joined.T
    counts = sparse.csr_array(((alike - _BUT * opposed) * (left != right), (left, right)), (size, size))
    joins = (counts + counts.T)[nodes][:, nodes]
    joins.data = np.sign(joins.data) * np.log1p(np.abs(joins.data))
    # A common word's many partners must not drown its ratings.
    return sparse.diags_array(_JOINS / np.sqrt(abs(joins).sum(axis=1) + 1)) @ joins


def _exceptions(
    sentiment: Sentiment, texts: list[str], signs: NDArray, ratings: NDArray, direction: int
) -> dict[str, dict[str, str]]:
    """The nouns with which a mild word's ratings are clearly on its other side."""
    adjectives, nouns, counts, stated = sentiment.described.T
    (means, stated_means), errors = direction * sentiment.described_ratings.T, 1 / np.sqrt(counts)
    usual, sides = ratings[:, 1] / (ratings[:, 0] + 1), signs[adjectives]
    mild = (usual[adjectives] > -2 * _PLAIN) & (usual[adjectives] < _PLAIN)
    surprising = sides * (usual[adjectives] + usual[nouns] - means) > np.maximum(_SURE * errors, _MARKED)
    # A noun may belong to unhappy reviews whatever is said of it, so the pair must pass the noun's mean too.
    opposed = np.minimum(-sides * means, sides * (usual[nouns] - means)) > 2 * errors
    # A set phrase, such as "a hard drive", says nothing of what "the drive was hard" would mean.
    literal = (stated >= _STATED * counts) & (sides * stated_means < 0)
    found = mild & surprising & opposed & literal
    exceptions: dict[str, dict[str, str]] = {}
    for adjective, noun in zip(adjectives[found].tolist(), nouns[found].tolist(), strict=True):
        exceptions.setdefault(texts[adjective], {})[texts[noun]] = POLARITIES[-signs[adjective]]
    return exceptions
