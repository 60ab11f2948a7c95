"""Whether each opinion word praises or blames, by seeds, general use, ratings and like words."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..lexicon.lexicon import POLARITIES, Lexicon
from ..text.arrays import unit_length
from ..text.classes import UNITS
from ..text.dictionary import ADJECTIVE
from ..text.keys import unit_keys
from ..text.spelling import plain
from ..text.terms import TermTable
from .evidence import PLAIN_RATING, Sentiment
from .general import SURE, opposed_stems, prior_of, uninflected
from .language import language_of
from .plain_words import plain_signs
from .scalars import LENGTH, scalars_of
from .signs import PLAIN_SIGNS, SIGNS
from .targets import target_polarities

# A word's leaning is a weighted mean of its evidence. These are the weights.
_RATINGS = 4.0  # once the word has many rated mentions
_HALF_TRUST = 20.0  # the mentions that earn half of that
_JOINS = 4.0
_BUT = 3.0  # times an "and", which is far commoner
_LIKENESS = 2.0
_PRIOR = 4.0  # at the strength SURE
_PREFIXED = 3  # the "but"s that a word and its prefixed opposite count as

_RIDGE = 4.0
_GAIN = 2.0
_ROUNDS = 8

_SCALAR = 0.5  # the strength of a scalar adjective's prior
_OVERRULING = 3.0  # standard errors by which ratings must contradict a prior


class _Evidence(NamedTuple):
    """What is known of each lemma, in rows."""

    vectors: NDArray
    joins: sparse.csr_array
    priors: NDArray
    ratings: NDArray  # as `Sentiment` has them
    is_opinion: NDArray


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
    size, own_rows, lang = len(terms), np.array(rows)[own], language_of(lexicon)
    opinions = np.zeros(size, bool)
    opinions[own_rows] = [lexicon.entries[number].score >= lexicon.threshold for number in own]
    given = _given_signs(lexicon, terms, lang)
    nodes = np.union1d(own_rows, list(given)).astype(np.int64)
    words = [plain(terms.texts[row]) for row in nodes.tolist()]
    # The evidence is pooled by lemma, so that a word's inflections share its polarity.
    lemmas = list(map(uninflected, words)) if lang == "en" else words
    families = np.unique(lemmas, return_inverse=True)[1]
    pool = sparse.csr_array((np.ones(len(nodes)), (families, np.arange(len(nodes)))))
    shares = pool * np.sqrt(terms.counts[nodes] + 1)
    mean = sparse.diags_array(1 / shares.sum(axis=1)) @ shares

    is_given, given_signs = (
        np.isin(nodes, list(given)),
        np.array([given.get(row, 0) for row in nodes.tolist()]),
    )
    known, seeded = pool @ is_given > 0, np.sign(mean @ given_signs)
    priors = mean @ _priors(words, terms, lang)
    ratings = pool @ np.pad(sentiment.ratings, ((0, size - len(sentiment.ratings)), (0, 0)))[nodes]
    direction = _direction(ratings, seeded)
    ratings[:, 1::2] *= direction
    priors[_contradicted(priors, ratings)] = 0
    fixed = known | (np.abs(priors) >= SURE)
    anchors = np.where(known, seeded, np.sign(priors))
    joins = _joins(pool @ _join_counts(sentiment, size, nodes, words, lang) @ pool.T)
    evidence = _Evidence(
        mean @ unit_length(vectors[nodes]), joins, priors, ratings, pool @ opinions[nodes] > 0
    )
    found = np.where(fixed, anchors, np.where(_leanings(evidence, anchors, fixed) < 0, -1, 1))
    signs = np.zeros(size, np.int64)
    signs[nodes] = np.where(is_given, given_signs, found[families])

    entries = list(lexicon.entries)
    for number, sign in zip(own, signs[own_rows].tolist(), strict=True):
        entries[number] = entries[number]._replace(polarity=POLARITIES[sign])
    opinions[nodes[known[families]]] = False  # no target changes what the user has said
    pairs = zip(rows, lexicon.entries, strict=True)
    heads = terms.heads[[row for row, entry in pairs if entry.score >= lexicon.threshold]]
    exceptions = target_polarities(sentiment, terms, signs * opinions, heads[heads >= 0], direction, lang)
    return replace(lexicon, entries=entries, target_polarities=exceptions)


def _given_signs(lexicon: Lexicon, table: TermTable, lang: str) -> dict[int, int]:
    """By row. A decision overrules the seeds, and they overrule the language's plain words."""
    given = [
        (word, ADJECTIVE, sign) for word, sign in (PLAIN_SIGNS if lang == "en" else plain_signs(lang)).items()
    ]
    for seeds in map(lexicon.labels.__getitem__, lexicon.opinion_labels):
        said = dict.fromkeys(seeds.positive, "positive") | dict.fromkeys(seeds.negative, "negative")
        for term, polarity in (*said.items(), *seeds.polarities.items()):
            given += [(term, unit, SIGNS[polarity]) for unit in range(len(UNITS))]
    if not given:
        return {}
    terms, units, signs = zip(*given, strict=True)
    keys = unit_keys(table.spelling.keys(terms), np.array(units))
    rows = table.table.find(keys).tolist()
    return {row: sign for row, sign in zip(rows, signs, strict=True) if row >= 0}


def _direction(ratings: NDArray, signs: NDArray) -> int:
    """-1 where the known words clearly show that a low rating is the better one, as with school grades."""
    return -1 if signs @ ratings[:, 1] < -2 * np.sqrt(np.abs(signs) @ ratings[:, 0]) else 1


def _priors(words: list[str], terms: TermTable, lang: str) -> NDArray:
    """Each word's polarity in general use, from -1 to 1."""
    spelling = terms.spelling
    # More of most things is better, but a length is mostly remarked on when it is wrong.
    scalars = {
        spelling.stem(word): _SCALAR * (-1 if dimension == LENGTH else pole)
        for word, (dimension, pole) in scalars_of(lang).items()
    }
    return np.array([scalars.get(spelling.stem(word)) or prior_of(word, lang, spelling) for word in words])


def _contradicted(priors: NDArray, ratings: NDArray) -> NDArray:
    """A mask of the priors that the ratings clearly contradict."""
    said, said_sum, denied, denied_sum = ratings.T
    seen = np.maximum(said + denied, 1)
    against = -np.sign(priors) * (said_sum - denied_sum) / seen
    # Mild praise, such as "decent", lies below the average rating too, so blame must lie further.
    least = np.where(priors > 0, 2 * PLAIN_RATING, 0)
    return against >= np.maximum(least, _OVERRULING / np.sqrt(seen))


def _leanings(evidence: _Evidence, signs: NDArray, fixed: NDArray) -> NDArray:
    """From -1 to 1 for each lemma. Each round passes leanings on to joined words and to like ones."""
    said, said_sum, denied, denied_sum = evidence.ratings.T
    seen = said + denied
    trust = _RATINGS * seen / (seen + _HALF_TRUST)
    general = _PRIOR * (evidence.priors / SURE).clip(-1, 1)
    direct = trust * np.tanh((said_sum - denied_sum) / np.maximum(seen, 1) / PLAIN_RATING) + general
    weights = trust + np.abs(general) + abs(evidence.joins).sum(axis=1) + _LIKENESS
    # Likeness is a ridge regression on the words' vectors, in which a word counts as its own evidence does.
    vectors = unit_length(evidence.vectors).astype(np.float32)
    counted = np.where(fixed, 1, evidence.is_opinion * (1 - _LIKENESS / weights))
    weighted = vectors.T * counted.astype(np.float32)
    solver = np.linalg.inv(weighted @ vectors + _RIDGE * np.eye(len(weighted), dtype=np.float32))
    leanings = np.where(fixed, signs, direct / weights)
    for _ in range(_ROUNDS):
        like = vectors @ (solver @ (weighted @ leanings.astype(np.float32)))
        total = direct + evidence.joins @ leanings + _LIKENESS * like
        leanings = np.where(fixed, signs, np.tanh(_GAIN * total / weights))
    return leanings


def _join_counts(
    sentiment: Sentiment, size: int, nodes: NDArray, words: list[str], lang: str
) -> sparse.csr_array:
    """How much more often each two nodes are joined as alike than as opposed. Shape (nodes, nodes)."""
    left, right, alike, opposed = sentiment.joined.T
    counts = sparse.csr_array((alike - _BUT * opposed, (left, right)), (size, size))[nodes][:, nodes]
    places = {word: place for place, word in enumerate(words)}
    pairs = [(n, places[s]) for n, word in enumerate(words) for s in opposed_stems(word, lang) if s in places]
    cells = np.array(pairs, np.int64).reshape(-1, 2).T
    counts = counts - sparse.csr_array((np.full(len(pairs), _PREFIXED * _BUT), tuple(cells)), counts.shape)
    return counts + counts.T


def _joins(counts: sparse.csr_array) -> sparse.csr_array:
    """Above 0 for two words that the corpus joins as alike, and below for two that it opposes."""
    joins = (counts - sparse.diags_array(counts.diagonal())).tocsr()
    joins.data = np.sign(joins.data) * np.log1p(np.abs(joins.data))
    # A common word's many partners must not drown its ratings.
    return sparse.diags_array(_JOINS / np.sqrt(abs(joins).sum(axis=1) + 1)) @ joins
