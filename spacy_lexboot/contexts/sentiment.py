"""What a corpus says of its terms' polarity, whatever the seeds: ratings, and words joined by and or but."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus.text import Passage, Text
from ..terms.chunks import find_terms, longest_first, ranges
from ..terms.classes import ADJECTIVE, NOUN, UNIT_OF_CLASS
from ..terms.cues import among, cue_of, negated, with_classes
from ..terms.inventory import Terms
from ..terms.keys import KeyTable, unit_keys
from ..terms.reader import Reader
from ..terms.tally import group

_FEWEST_PAIRS = 5  # rated mentions of an adjective with a noun
_SKIPPED = among("rnd")  # between the words of a pair
_COPULAS = among("cm")


@dataclass
class Sentiment:
    """Numbers are terms' rows. A rating counts by its rank, scaled to a mean of 0 and a variance of 1."""

    ratings: NDArray  # for each term: its rated mentions and their ratings' sum, then both where negated
    joined: NDArray  # rows of two adjectives, and how often they are joined as alike and as opposed
    described: NDArray  # rows of an adjective, a noun that it describes, and their rated mentions
    described_ratings: NDArray  # the mean for each of those


class _Tables(NamedTuple):
    cues: NDArray  # by word
    word_rows: NDArray  # by unit and word, with a last row of -1
    longest: NDArray  # by word: the most words of a compound adjective or verb that starts with it
    compounds: KeyTable
    compound_rows: NDArray
    units: NDArray  # by term
    scale: NDArray  # the distinct ratings
    values: NDArray  # what each counts for, and then 0 for no rating


def count_sentiment(text: Text, reader: Reader, terms: Terms, word_rows: NDArray) -> Sentiment:
    """`word_rows` has the term that each word is in each unit, or -1."""
    compounds = ((terms.units != NOUN) & (terms.words[:, 1] > 0)).nonzero()[0]
    longest = np.zeros(len(reader.stems), np.int64)
    np.maximum.at(longest, reader.stems[terms.words[compounds, 0]], (terms.words[compounds] > 0).sum(axis=1))
    tables = _Tables(
        np.fromiter(map(cue_of, text.vocabulary.words), np.uint8),
        np.pad(word_rows, ((0, 1), (0, 0)), constant_values=-1),
        longest[reader.stems],
        KeyTable(unit_keys(terms.keys[compounds], -terms.units[compounds])),
        compounds,
        terms.units,
        *_ranks(text),
    )
    ratings, joined, described = np.zeros((len(terms.keys), 4)), [], []
    for more, joins, pairs in text.workers.map(_count, text.passages, reader, tables):
        ratings += more
        joined.append(joins)
        described.append(pairs)
    size = max(len(terms.keys), 1)
    join_keys, join_counts, _ = group(*map(np.concatenate, zip(*joined, strict=True)))
    pair_keys, sums, _ = group(*map(np.concatenate, zip(*described, strict=True)))
    pair_keys, sums = pair_keys[sums[:, 0] >= _FEWEST_PAIRS], sums[sums[:, 0] >= _FEWEST_PAIRS]
    return Sentiment(
        ratings.astype(np.float32),
        np.column_stack([*divmod(join_keys, size), join_counts]).astype(np.int32),
        np.column_stack([*divmod(pair_keys, size), sums[:, 0]]).astype(np.int32),
        (sums[:, 1] / sums[:, 0]).astype(np.float32),
    )


def _ranks(text: Text) -> tuple[NDArray, NDArray]:
    """Ranks suit any scale. Each review counts by its words, as unhappy ones are longer."""
    ratings, sizes = map(np.concatenate, zip(*text.workers.map(_ratings, text.passages), strict=True))
    rated = np.isfinite(ratings)
    scale, words, _ = group(ratings[rated], sizes[rated])
    if len(scale) < 2:
        return scale[:0], np.zeros(1)
    shares = words / words.sum()
    ranks = shares.cumsum() - shares / 2 - 0.5
    return scale, np.append(ranks / np.sqrt(shares @ ranks**2), 0)


def _ratings(passage: Passage) -> tuple[NDArray, NDArray]:
    return passage.ratings, np.diff(passage.starts)


def _count(
    passage: Passage, reader: Reader, tables: _Tables
) -> tuple[NDArray, tuple[NDArray, NDArray], tuple[NDArray, NDArray]]:
    ids, keys, classes = reader.words(passage)
    rows = tables.word_rows[UNIT_OF_CLASS.take(classes), ids]
    cues = with_classes(tables.cues.take(ids), classes)
    # A compound stands as its last word, and its other words as adverbs.
    starts, ends, found = find_terms(keys, tables.longest.take(ids), tables.compounds)
    chosen = longest_first(starts, ends)
    starts, ends, found = starts[chosen], ends[chosen], tables.compound_rows[found[chosen]]
    owners, steps = ranges(ends - starts - 1)
    rows[starts[owners] + steps], cues[starts[owners] + steps] = -1, ord("r")
    rows[ends - 1], cues[ends - 1] = found, np.where(tables.units[found] == ADJECTIVE, ord("J"), ord("v"))

    places = (rows >= 0).nonzero()[0]
    denied = np.zeros(len(rows), bool)
    denied[places] = negated(cues, places)
    levels = np.where(np.isfinite(passage.ratings), tables.scale.searchsorted(passage.ratings), -1)
    documents = np.diff(places.searchsorted(passage.starts))
    rated = ((levels >= 0) & (len(tables.scale) > 0)).repeat(documents)
    values = np.full(len(rows), np.nan)
    values[places[rated]] = tables.values[levels].repeat(documents)[rated]
    places, size = places[rated], len(tables.units)
    cells = 2 * rows[places] + denied[places]
    sums = [np.bincount(cells, weights, 2 * size) for weights in (None, values[places])]

    kept = (~_SKIPPED.take(cues)).nonzero()[0]
    return (
        np.stack(sums, axis=1).reshape(size, 4),
        _joined(cues[kept], rows[kept], denied[kept], size),
        _described(cues[kept], rows[kept], np.where(denied[kept], np.nan, values[kept]), size),
    )


def _joined(cues: NDArray, rows: NDArray, denied: NDArray, size: int) -> tuple[NDArray, NDArray]:
    """Adjectives joined by "and" agree, and by "but" differ (Hatzivassiloglou and McKeown 1997)."""
    adjectives = ((cues == ord("J")) & (rows >= 0)).nonzero()[0]
    left, right = adjectives[:-1], adjectives[1:]
    link = cues[right - 1]
    beside = (right - left == 2) | ((right - left == 3) & (cues[left + 1] == ord(",")))
    # "Not hot and fresh" denies both words, or only the first.
    wanted = beside & among(",&b")[link] & ~(denied[left] & (link != ord("b")))
    left, right, link = left[wanted], right[wanted], link[wanted]
    opposed = (link == ord("b")) ^ denied[left] ^ denied[right]
    return rows[left] * size + rows[right], np.stack([~opposed, opposed], axis=1).astype(np.int32)


def _described(cues: NDArray, rows: NDArray, values: NDArray, size: int) -> tuple[NDArray, NDArray]:
    """The pairs in "cold apple pie" and "pie was cold", with their counts and their ratings' sums."""
    adjectives = ((cues == ord("J")) & np.isfinite(values)).nonzero()[0]
    others = (cues != ord("N")).nonzero()[0]
    heads = others[others.searchsorted(adjectives, side="right")] - 1
    nouns = np.where(heads > adjectives, heads, adjectives - 2)
    wanted = (heads > adjectives) | _COPULAS[cues[adjectives - 1]]
    wanted &= (cues[nouns] == ord("N")) & (rows[nouns] >= 0)
    adjectives, nouns = adjectives[wanted], nouns[wanted]
    sums = np.stack([np.ones(len(nouns)), values[adjectives]], axis=1)
    return group(rows[adjectives] * size + rows[nouns], sums)[:2]
