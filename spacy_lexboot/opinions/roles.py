"""What a lexicon says about the words of a batch: their roles, and which could be an opinion's target."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Entry, Lexicon
from ..lexicon.spans import FoundSpans
from ..text.arrays import ranges
from ..text.dictionary import ADJECTIVE, NOUN
from .inputs import ENDS_TARGET, IN_TARGET, OPINION, SURE, TRUSTED, UNDER_THRESHOLD
from .pairing import IN_LEXICON, OTHER_NOUN, OTHER_VERB, Targets
from .runs import Runs
from .signs import PLAIN_SIGNS, SIGNS
from .valence import valence_of

_FAINT, _SURE = 0.15, 0.9  # the scores at which the lowest and the highest level of trust start


class Roles(NamedTuple):
    """A batch as the lexicon sees it.

    Attributes:
        roles: Each word's role (see `inputs`).
        hidden: The places of the words whose polarity the user has set against what English suggests.
        is_opinion: Whether each span has an opinion label.
        targets: The possible targets.
        target_spans: The span of each of those, or -1.
        target_entries: Its entry, or its head's, or -1.
    """

    roles: NDArray
    hidden: NDArray
    is_opinion: NDArray
    targets: Targets
    target_spans: NDArray
    target_entries: NDArray


class RoleFinder:
    """Finds the `Roles` of a batch of spans that were found with `lexicon`.

    Attributes:
        signs: Each entry's sign, and last 0 for a term that is absent.
        is_decided: Whether the user set each entry's polarity against what English suggests.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        entries, opinion_labels = lexicon.entries, lexicon.opinion_labels
        self._is_opinion_label = {label: label in opinion_labels for label in lexicon.labels}
        self.signs, self.is_decided = np.zeros(len(entries) + 1, np.int64), np.zeros(len(entries) + 1, bool)
        self._roles = np.zeros(len(entries) + 1, np.int32)
        for row, entry in enumerate(entries):
            if entry.label in opinion_labels:
                self.signs[row] = sign = _sign(entry)
                level = SURE if entry.score >= _SURE else TRUSTED if entry.score >= 0.5 else UNDER_THRESHOLD
                self._roles[row] = (OPINION + 3 * level + sign % 3) * (entry.score >= _FAINT)
        for seeds in map(lexicon.labels.__getitem__, opinion_labels):
            against = [word for word in seeds.positive if valence_of(word) < 0]
            against += [word for word in seeds.negative if valence_of(word) > 0]
            self.is_decided[[row for term in (*against, *seeds.polarities) for row in lexicon.rows(term)]] = (
                True
            )

    def __call__(self, found: FoundSpans) -> Roles:
        mentions, entries = found.mentions, found.mention_entries
        is_opinion = np.fromiter(
            map(self._is_opinion_label.__getitem__, found.labels), bool, len(found.labels)
        )
        roles = np.zeros(len(found.words.ids), np.int32)
        at = self._roles[entries].nonzero()[0]
        roles[mentions.ends[at] - 1] = self._roles[entries[at]]
        own = np.where(self._roles[found.entries] > 0, self._roles[found.entries], OPINION + 3 * TRUSTED)
        spans, steps = ranges(found.word_ends - found.word_starts)
        places = found.word_starts[spans] + steps
        roles[places] = np.where(is_opinion, own, IN_TARGET)[spans]
        roles[found.word_ends[~is_opinion] - 1] = ENDS_TARGET

        # The network counts the other noun phrases and verbs that lie between an opinion and a span.
        taken = np.zeros(len(roles), bool)
        taken[places] = True
        is_free = mentions.first & mentions.last & (Runs(mentions.starts, mentions.ends).totals(taken) == 0)
        others, topics = (is_free & (mentions.units != ADJECTIVE)).nonzero()[0], (~is_opinion).nonzero()[0]
        columns = (
            (found.word_starts[topics], mentions.starts[others]),
            (found.word_ends[topics], mentions.ends[others]),
            (
                np.full(len(topics), IN_LEXICON),
                np.where(mentions.units[others] == NOUN, OTHER_NOUN, OTHER_VERB),
            ),
            (topics, np.full(len(others), -1)),
            (found.entries[topics], entries[others]),
        )
        order = np.concatenate(columns[0]).argsort(kind="stable")
        starts, ends, kinds, target_spans, target_entries = (np.concatenate(each)[order] for each in columns)
        hidden = places[self.is_decided[found.entries][spans]]
        return Roles(roles, hidden, is_opinion, Targets(starts, ends, kinds), target_spans, target_entries)


def _sign(entry: Entry) -> int:
    return SIGNS[entry.polarity] if entry.polarity else PLAIN_SIGNS.get(entry.term, 0)
