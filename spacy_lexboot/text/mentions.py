"""The chunker, which cuts a word array into mentions of candidate terms."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import inner_words, longest_first, ranges
from .classes import CLOSED, UNIT_OF_CLASS
from .dictionary import ADJECTIVE, NOUN
from .keys import unit_keys
from .words import HYPHENATED, NEW_LINE, Words

LONGEST_PHRASE = 6  # blocks


@dataclass(slots=True, eq=False)
class Mentions[AnyWords: Words]:
    """Spans of a word array, ordered by start and then by end. Each array has shape (mentions,).

    Attributes:
        words: The array that they lie in.
        starts: The place of each mention's first word.
        ends: The place after its last word.
        heads: The place where its last block starts.
        units: NOUN, ADJECTIVE or VERB.
        first: Whether it starts where its phrase does.
        last: Whether it ends where its phrase does.
    """

    words: AnyWords
    starts: NDArray
    ends: NDArray
    heads: NDArray
    units: NDArray
    first: NDArray
    last: NDArray

    def select(self, which: NDArray) -> Mentions[AnyWords]:
        """Return the mentions that `which`, a mask or an array of indexes, picks."""
        columns = self.starts, self.ends, self.heads, self.units, self.first, self.last
        return Mentions(self.words, *(column[which] for column in columns))

    def keys(self) -> NDArray:
        """Each mention's key in its unit."""
        return unit_keys(self.words.keys(self.starts, self.ends), self.units)


class Blocks(NamedTuple):
    """A word array in which each multiword expression and each hyphenated word counts as one word."""

    bounds: NDArray  # where each block starts, and then where the last edge word is
    classes: NDArray  # of each block


def bind(words: Words, starts: NDArray, ends: NDArray, expression_classes: NDArray) -> Blocks:
    """Make one block of each multiword expression and each hyphenated word.

    Args:
        words: The text.
        starts: Where expressions start in it. Of two that overlap, the longer is kept.
        ends: Where they end.
        expression_classes: The word class that each has as a whole.
    """
    bound = np.zeros(len(words.classes), bool)
    classes = words.classes.copy()
    hyphens = (words.gaps == HYPHENATED).nonzero()[0]
    if len(hyphens):  # beside a function word, a hyphen is mostly typed for a dash
        bound[hyphens] = np.maximum(classes[hyphens], classes[hyphens - 1]) < CLOSED
    if len(starts):
        chosen = longest_first(starts, ends)
        starts, ends = starts[chosen], ends[chosen]
        bound[inner_words(starts, ends)] = True
        classes[ends - 1] = expression_classes[chosen]
    bounds = (~bound).nonzero()[0]
    return Blocks(bounds, classes[bounds[1:] - 1])


def chunk[AnyWords: Words](
    words: AnyWords, blocks: Blocks, breaks: NDArray | None = None, parts: bool = True
) -> Mentions[AnyWords]:
    """Find the noun phrases, and the adjectives and verbs.

    A noun phrase is a run of nouns and classifying adjectives that ends in a noun (Ahmadi 2012, 4.4.1).
    Each adjective and verb is also a mention of its own.

    Args:
        words: The text.
        blocks: Its blocks, from `bind`.
        breaks: For each block, whether no phrase may run on into it. By default, only line breaks end one.
        parts: Give every part of a noun phrase that ends in a noun, up to LONGEST_PHRASE blocks. Otherwise
            give only whole phrases, of any length.
    """
    bounds, classes = blocks
    places = np.arange(len(classes))
    nominal = classes <= ADJECTIVE
    continues = nominal.copy()
    continues[1:] &= nominal[:-1] & (words.gaps[bounds[1:-1]] != NEW_LINE if breaks is None else ~breaks[1:])
    phrase_starts = np.maximum.accumulate(np.where(continues, 0, places))
    # A phrase ends at its last noun, and its other nouns are inner.
    is_noun = classes == NOUN
    nouns = is_noun.nonzero()[0]
    inner = np.zeros(len(classes), bool)
    inner[nouns[:-1]] = phrase_starts[nouns[:-1]] == phrase_starts[nouns[1:]]
    units = UNIT_OF_CLASS[classes]
    if parts:
        # Each word ends one mention, and a noun also ends one for each earlier block of its phrase.
        counts = np.where(is_noun, np.minimum(places - phrase_starts + 1, LONGEST_PHRASE), units >= 0)
        lasts, steps = ranges(counts)
        firsts = lasts - steps
    else:
        lasts = ((units >= 0) & ~inner).nonzero()[0]
        firsts = np.where(is_noun, phrase_starts, places)[lasts]
    order = firsts.argsort(kind="stable")
    firsts, lasts = firsts[order], lasts[order]
    units = units[lasts]
    first = ~continues[firsts] | (units != NOUN)
    return Mentions(words, bounds[firsts], bounds[lasts + 1], bounds[lasts], units, first, ~inner[lasts])
