"""Cut a sequence of words into mentions. Learning and tagging share this."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .classes import CLOSED, UNIT_OF_CLASS
from .dictionary import ADJECTIVE, NOUN
from .keys import KeyTable, SpanKeys
from .words import HYPHENATED, NEW_LINE

LONGEST_PHRASE = 6  # words, unless it is a known name


class Mentions(NamedTuple):
    """Every part of every phrase, ordered by start and then by end."""

    starts: NDArray
    ends: NDArray
    heads: NDArray  # where its last block starts
    units: NDArray
    first: NDArray  # whether it starts where its phrase does
    last: NDArray  # whether it ends where its phrase does

    def select(self, which: NDArray) -> "Mentions":
        return Mentions(*(column[which] for column in self))


def ranges(counts: NDArray) -> tuple[NDArray, NDArray]:
    """For counts [2, 3]: the owners [0, 0, 1, 1, 1] and the steps [0, 1, 0, 1, 2]."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


def inner_words(starts: NDArray, ends: NDArray) -> NDArray:
    """The places of all words of these spans but their first."""
    counts = ends - starts - 1
    places = (ends - counts.cumsum()).repeat(counts)
    return places + np.arange(len(places))


def longest_first(starts: NDArray, ends: NDArray) -> NDArray:
    """Indexes of spans that do not overlap. The longer wins, then the earlier.

    The spans are ordered by start and then by end.
    """
    if len(starts) < 2 or not (starts[1:] < ends[:-1]).any():
        return np.arange(len(starts))
    # Most overlaps are a span inside another, which no third span touches.
    reach = np.maximum.accumulate(ends)
    opens = np.empty(len(starts) + 1, bool)
    opens[0], opens[1:-1], opens[-1] = True, starts[1:] >= reach[:-1], True
    bounds = opens.nonzero()[0]
    heads, tails = bounds[:-1], bounds[1:]
    widest = starts.searchsorted(starts[heads], "right") - 1
    covers = ends[widest] == reach[tails - 1]
    if covers.all():
        return widest
    kept = widest[covers].tolist()
    for head, tail in zip(heads[~covers].tolist(), tails[~covers].tolist(), strict=True):
        taken: set[int] = set()
        cluster = zip(starts[head:tail].tolist(), ends[head:tail].tolist(), strict=True)
        for index, (start, end) in sorted(enumerate(cluster, head), key=lambda s: s[1][0] - s[1][1]):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                kept.append(index)
    return np.sort(kept)


def find_terms(keys: SpanKeys, longest: NDArray, table: KeyTable) -> tuple[NDArray, NDArray, NDArray]:
    """Starts, ends and table rows of all matches. `longest` is how far to look from each word."""
    starts, steps = ranges(longest)
    ends = np.minimum(starts + steps + 1, len(longest))
    rows = table.find(keys(starts, ends))
    found = (rows >= 0).nonzero()[0]
    return starts[found], ends[found], rows[found]


def bind(
    classes: NDArray, gaps: NDArray, starts: NDArray, ends: NDArray, name_classes: NDArray
) -> tuple[NDArray, NDArray]:
    """Make one block of each name and each hyphenated word. Returns the blocks' starts and classes."""
    bound = np.zeros(len(classes), bool)
    classes = classes.copy()
    hyphens = (gaps == HYPHENATED).nonzero()[0]
    if len(hyphens):  # beside a function word, a hyphen is mostly typed for a dash
        bound[hyphens] = np.maximum(classes[hyphens], classes[hyphens - 1]) < CLOSED
    if len(starts):
        chosen = longest_first(starts, ends)
        starts, ends = starts[chosen], ends[chosen]
        bound[inner_words(starts, ends)] = True
        classes[ends - 1] = name_classes[chosen]
    blocks = (~bound).nonzero()[0]
    return blocks, classes[blocks[1:] - 1]


def chunk(blocks: NDArray, classes: NDArray, gaps: NDArray) -> Mentions:
    """A noun phrase is a run of nouns and classifying adjectives that ends in a noun (Ahmadi 2012, 4.4.1).

    Any other adjective or verb is a mention of its own.
    """
    places = np.arange(len(classes))
    nominal = classes <= ADJECTIVE
    continues = nominal.copy()
    continues[1:] &= nominal[:-1] & (gaps[blocks[1:-1]] != NEW_LINE)
    phrase_starts = np.maximum.accumulate(np.where(continues, 0, places))
    # Each word ends one mention, and a noun also ends one for each earlier block of its phrase.
    units = UNIT_OF_CLASS[classes]
    counts = np.where(classes == NOUN, np.minimum(places - phrase_starts + 1, LONGEST_PHRASE), units >= 0)
    lasts, steps = ranges(counts)
    firsts = lasts - steps
    order = firsts.argsort(kind="stable")
    firsts, lasts = firsts[order], lasts[order]
    # A phrase ends at its last noun.
    nouns = (classes == NOUN).nonzero()[0]
    inner = np.zeros(len(classes), bool)
    inner[nouns[:-1]] = phrase_starts[nouns[:-1]] == phrase_starts[nouns[1:]]
    units = units[lasts]
    return Mentions(
        blocks[firsts],
        blocks[lasts + 1],
        blocks[lasts],
        units,
        ~continues[firsts] | (units != NOUN),
        ~inner[lasts],
    )
