"""How each short phrase leans in a corpus's ratings, as AutoSlog-TS ranks patterns by relevant texts."""

import numpy as np
from numpy.typing import NDArray

from ..lexicon.mention_model import Leanings
from ..text.arrays import distinct
from ..text.keys import KeyTable
from ..text.passages import Passage
from ..text.words import Words

LONGEST = 3  # words

_FEWEST = 4  # rated reviews that have a phrase
_EVIDENCE = 6  # reviews of average rating that are added to each phrase's own
_SLIGHT = 0.1  # in standard deviations: a leaning that is not worth keeping


def phrase_keys(words: Words) -> NDArray:
    """Return the keys of the phrases that end at each of `words`, by length. Shape (LONGEST, words)."""
    ends = np.arange(1, len(words.ids) + 1)
    return np.stack([words.keys(np.maximum(ends - size, 0), ends) for size in range(1, LONGEST + 1)])


def standard_ratings(passage: Passage) -> NDArray:
    """Return the `standard_ranks` of the reviews of `passage`, or NaN for one with no rating."""
    ratings, rated = np.full(len(passage.ratings), np.nan), np.isfinite(passage.ratings)
    scale, levels = np.unique(passage.ratings[rated], return_inverse=True)
    if len(scale) > 1:
        ratings[rated] = standard_ranks(np.bincount(levels, np.diff(passage.starts)[rated]))[levels]
    return ratings


def standard_ranks(words: NDArray) -> NDArray:
    """Return a value for each step of a rating scale, from the number of `words` that have each.

    Ranks suit any scale. Each review counts by its words, as unhappy ones are longer.
    """
    shares = words / words.sum()
    ranks = shares.cumsum() - shares / 2 - 0.5
    return ranks / np.sqrt(shares @ ranks**2)


def count_leanings(words: Words, owners: NDArray, ratings: NDArray, valences: NDArray) -> Leanings | None:
    """Find the mean rating of the reviews that have each phrase, or None if there are no ratings.

    Args:
        words: A sample of the corpus.
        owners: Each word's review, or -1.
        ratings: Each review's standardised rating, or NaN.
        valences: Each word's valence in general English, which shows if a low rating is the better one.
    """
    values = np.append(ratings, np.nan)[owners]
    rated = np.isfinite(values).nonzero()[0]
    if not len(rated):
        return None
    agreement = values[rated] * valences[rated]
    direction = -1 if agreement.sum() < -2 * np.linalg.norm(agreement) else 1
    keys = phrase_keys(words)[:, rated].ravel()
    common, uses = np.unique(keys, return_counts=True)
    common = common[uses >= _FEWEST]
    rows = KeyTable(common).find(keys)
    witnessed = (rows * len(ratings) + np.tile(owners[rated], LONGEST))[rows >= 0]
    phrases, reviews = divmod(distinct(witnessed), len(ratings))  # each counts once
    counts = np.bincount(phrases)
    means = direction * np.bincount(phrases, ratings[reviews]) / (counts + _EVIDENCE)
    kept = (counts >= _FEWEST) & (np.abs(means) >= _SLIGHT)
    return Leanings(common[kept], means[kept].astype(np.float16))
