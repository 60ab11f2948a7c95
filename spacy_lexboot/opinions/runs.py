"""From each word's verdict to runs of words that are one opinion, and the core of each run."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from ..text.arrays import ranges
from ..text.classes import CLOSED
from ..text.dictionary import ADVERB
from .inputs import WordFacts
from .negation import Cue, find_negators
from .network import BEGINS, NOTHING

_AROUND_PEAK = 2  # the most words of a core on either side of its surest word


class Runs(NamedTuple):
    """Spans of words, in the order of the text."""

    starts: NDArray
    ends: NDArray

    def select(self, which: NDArray) -> Runs:
        """Return the runs that `which`, a mask or an array of indexes, picks."""
        return Runs(self.starts[which], self.ends[which])

    def places(self) -> NDArray:
        """Return the place of each of their words."""
        owners, steps = ranges(self.ends - self.starts)
        return self.starts[owners] + steps

    def reduce(self, operation: np.ufunc, values: NDArray) -> NDArray:
        """Reduce over each run the `values` of its words, which are in the order of `places`."""
        sizes = self.ends - self.starts
        return operation.reduceat(values, sizes.cumsum() - sizes)

    def totals(self, values: NDArray) -> NDArray:
        """Sum over each run an array of `values` that has a row for each word of the text."""
        return self.reduce(np.add, values[self.places()])


class WordVerdicts:
    """The network's verdict on each word.

    Args:
        logits: What `word_logits` gave.
        facts: The words' facts.
        owners: Each word's document, or -1 for an edge word.

    Attributes:
        chances: The probability that each word is part of an opinion.
    """

    def __init__(self, logits: NDArray, facts: WordFacts, owners: NDArray) -> None:
        self._odds = np.exp((logits[:, :NOTHING] - logits[:, NOTHING, None]).clip(-15, 15))
        self._begins, total = logits[:, BEGINS] > 0, self._odds @ np.ones(NOTHING, np.float32)
        self._odds /= total[:, None] + 1
        self.chances = total / (total + 1) * ((owners >= 0) & (facts.cues != Cue.STOP))

    def runs(self, is_opinion: NDArray, joined: NDArray, sentences: NDArray) -> Runs:
        """Group the words in the mask `is_opinion`. Those at the places `joined` never begin a run."""
        begins = self._begins | (sentences != np.roll(sentences, 1))
        begins[joined] = False
        continues = is_opinion & np.roll(is_opinion, 1) & ~begins
        return Runs(
            (is_opinion & ~continues).nonzero()[0], (is_opinion & ~np.roll(continues, -1)).nonzero()[0] + 1
        )

    def signs(self, runs: Runs) -> NDArray:
        """Return the likeliest sign of each of `runs`."""
        return (runs.totals(self._odds).argmax(axis=1) + 1) % 3 - 1

    def scores(self, cores: Runs) -> NDArray:
        """Score `cores` as new opinions: 0.5 or more if their words' mean chance is enough for their sign."""
        chances = cores.totals(self.chances) / (cores.ends - cores.starts)
        lowest = np.where(self.signs(cores) < 0, tuning.NEW_COMPLAINT, tuning.NEW_PRAISE)
        return np.where(chances < lowest, chances / lowest, 1 + (chances - lowest) / (1 - lowest)) / 2

    def peaks(self, runs: Runs, blocked: NDArray | None = None) -> NDArray:
        """Return the place of the surest word of each of `runs`, if possible outside the mask `blocked`."""
        places = runs.places()
        sureness = self.chances[places] if blocked is None else self.chances[places] * ~blocked[places]
        # The chance goes in the high bits, so that one maximum gives its place too.
        packed = (1000 * sureness).astype(np.int64) << 32 | places
        return runs.reduce(np.maximum, packed) & 0xFFFFFFFF


def find_cores(runs: Runs, peaks: NDArray, facts: WordFacts, classes: NDArray, blocked: NDArray) -> Runs:
    """Find the few words that name each opinion: "stopped working" in "just stopped working at night".

    Args:
        runs: The opinions' whole wordings.
        peaks: The place of each one's surest word.
        facts: The text's facts.
        classes: Its words' classes.
        blocked: A mask of the words that no core may hold.
    """
    starts, ends = peaks.copy(), peaks + 1
    for _ in range(2 * _AROUND_PEAK):
        is_short = ends - starts <= _AROUND_PEAK * 2
        starts -= is_short & (starts > runs.starts) & ~blocked[starts - 1]
        ends += is_short & (ends < runs.ends) & ~blocked[ends]
    for _ in range(2 * _AROUND_PEAK):
        is_adverb = (classes[starts] == ADVERB) & (facts.cues[starts] != Cue.NEGATOR)
        starts += (ends - starts > 1) & (is_adverb | (facts.is_filler[starts] > 0))
        is_cut = (ends < runs.ends) & (classes[ends - 1] == CLOSED)
        ends -= (ends - starts > 1) & (is_cut | (facts.is_filler[ends - 1] > 0))
    # "No problems" negates an opinion word, but "never arrived" is an opinion only as a whole.
    negates = (facts.valences[ends - 1] != 0) & (find_negators(facts.cues, classes, ends - 1) >= starts)
    return Runs(np.where(negates, ends - 1, starts), ends)


def says_something(cores: Runs, runs: Runs, facts: WordFacts, classes: NDArray, blocked: NDArray) -> NDArray:
    """Whether each core has more than function words, or denies a thing as "no" does in "no wifi".

    The arguments are those of `find_cores`, and its result.
    """
    has_content = cores.totals((classes != CLOSED) | (facts.valences != 0) | (facts.is_symbol > 0)) > 0
    return has_content | (
        (facts.cues[cores.starts] == Cue.NEGATOR) & blocked[cores.ends] & (cores.ends < runs.ends)
    )
