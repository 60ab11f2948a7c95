"""The targets with which an opinion word has another polarity than its usual one."""

from collections import defaultdict
from collections.abc import Iterator
from math import copysign, sqrt

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import POLARITIES
from ..text.dictionary import ADJECTIVE, NOUN
from ..text.spelling import plain
from ..text.terms import TermTable
from .evidence import FEWEST_PAIRS, PLAIN_RATING, Sentiment
from .scalars import HEIGHT, LENGTH, scalars_of, worth_by_valence, worths_of

# In standard deviations of the ratings.
_MARKED = 0.25  # how far a pair's mean must lie from what its two words predict
_SURE = 3.3  # and in standard errors: thousands of pairs are tested
_SLIGHT = 0.15  # a difference that shows nothing however sure it is, as small places are rated more kindly
_STATED = 0.08  # the least share of a pair's mentions that have a copula

# Evidence that more of a noun is good, in standard errors of the ratings.
_LISTED = 5.0  # a general noun of benefit or of cost
_VALENT = 2.5  # a noun that is good or bad in itself
_UNMARKED = 1.5  # any other noun, as more height and more size are mostly welcome


def target_polarities(
    sentiment: Sentiment, terms: TermTable, signs: NDArray, heads: NDArray, direction: int, lang: str
) -> dict[str, dict[str, str]]:
    """Find where polarity depends on the target. Returns {opinion: {target's head: polarity}}.

    Args:
        sentiment: What the corpus says about its terms' polarity.
        terms: The corpus's terms.
        signs: Each term's usual sign, or 0 where no target may change it. Shape (terms,).
        heads: The rows of the heads of the lexicon's terms.
        direction: 1 if a high rating is the better one, or else -1.
        lang: The corpus's language.
    """
    ratings = np.pad(sentiment.ratings, ((0, len(terms) - len(sentiment.ratings)), (0, 0)))
    usual = direction * ratings[:, 1] / (ratings[:, 0] + 1)
    means = direction * sentiment.described_ratings
    found = dict(_rated_pairs(sentiment.described, means, usual, signs, terms.texts))
    found |= dict(_measured_pairs(sentiment.described, means[:, 0], usual, signs, terms, heads, lang))
    polarities: dict[str, dict[str, str]] = {}
    for (adjective, noun), sign in found.items():
        if sign != signs[adjective]:
            polarities.setdefault(terms.texts[adjective], {})[noun] = POLARITIES[sign]
    return polarities


def _rated_pairs(
    described: NDArray, both_means: NDArray, usual: NDArray, signs: NDArray, texts: list[str]
) -> Iterator[tuple[tuple[int, str], int]]:
    """The nouns with which a mild word's ratings are clearly on its other side."""
    adjectives, nouns, counts, stated = described.T
    (means, stated_means), errors, sides = both_means.T, 1 / np.sqrt(counts), signs[adjectives]
    mild = (usual[adjectives] > -2 * PLAIN_RATING) & (usual[adjectives] < PLAIN_RATING)
    surprising = sides * (usual[adjectives] + usual[nouns] - means) > np.maximum(_SURE * errors, _MARKED)
    # A noun may belong to unhappy reviews whatever is said of it, so the pair must pass the noun's mean too.
    opposed = np.minimum(-sides * means, sides * (usual[nouns] - means)) > 2 * errors
    # A set phrase, such as "a hard drive", says nothing of what "the drive was hard" would mean.
    literal = (stated >= _STATED * counts) & (sides * stated_means < 0)
    found = (counts >= FEWEST_PAIRS) & mild & surprising & opposed & literal
    for adjective, noun in zip(adjectives[found].tolist(), nouns[found].tolist(), strict=True):
        yield (adjective, texts[noun]), -int(signs[adjective])


def _measured_pairs(
    described: NDArray,
    means: NDArray,
    usual: NDArray,
    signs: NDArray,
    terms: TermTable,
    heads: NDArray,
    lang: str,
) -> Iterator[tuple[tuple[int, str], int]]:
    """Each scalar adjective's sign with each noun for which it is known whether more is good.

    All the adjectives of a dimension are witnesses: "high prices" in unhappy reviews speaks for "low prices".
    """
    rows = terms.unit_rows(terms.spelling.keys(scalars_of(lang)))[:, ADJECTIVE].tolist()
    scalars = {row: scalar for row, scalar in zip(rows, scalars_of(lang).values(), strict=True) if row >= 0}
    sums: dict[tuple[int, int], float] = defaultdict(float)
    counts: dict[tuple[int, int], int] = defaultdict(int)
    wanted = np.isin(described[:, 0], list(scalars))
    for (adjective, noun, count, _), mean in zip(described[wanted].tolist(), means[wanted], strict=True):
        dimension, pole = scalars[adjective]
        sums[dimension, noun] += pole * count * (mean - usual[noun])
        counts[dimension, noun] += count

    listed = worths_of(lang)
    listed_rows = terms.unit_rows(terms.spelling.keys(listed))[:, NOUN].tolist()
    priors = {row: _LISTED * worth for row, worth in zip(listed_rows, listed.values(), strict=True)}
    absent = {noun: listed[noun] for noun, row in zip(listed, listed_rows, strict=True) if row < 0}
    nouns = np.unique(heads[terms.units[heads] == NOUN]).tolist()
    valent = {row: _VALENT * w for row in nouns if (w := worth_by_valence(plain(terms.texts[row]), lang))}
    priors.pop(-1, None)

    for adjective, (dimension, pole) in scalars.items():
        if not signs[adjective]:
            continue
        yield from (((adjective, noun), pole * worth) for noun, worth in absent.items())
        known = valent | priors if dimension == HEIGHT else priors  # a feeling has a degree, but no size
        for noun in sorted({*known, *(noun for own, noun in counts if own == dimension)}):
            count = counts.get((dimension, noun), 1)
            effect = sums.get((dimension, noun), 0) / count
            rated = copysign(max(abs(effect) - _SLIGHT, 0), effect) * sqrt(count)
            evidence = rated + known.get(noun, _UNMARKED * (dimension != LENGTH))
            if abs(evidence) >= _UNMARKED:
                yield (adjective, terms.texts[noun]), pole * (1 if evidence > 0 else -1)
