"""The polarities that overrule the network: those that the user decided, and those that depend on a target."""

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..text.keys import KeyTable, unit_keys
from .signs import SIGNS
from .verdicts import NO_OPINION, Verdicts


class Overrides:
    """Call it with `Verdicts` to get them with those polarities in place.

    Args:
        lexicon: The lexicon.
        signs: Each entry's sign, and last 0.
    """

    def __init__(self, lexicon: Lexicon, signs: NDArray) -> None:
        self._signs, self._is_decided = signs, np.zeros(len(signs), bool)
        decided = (term for label in lexicon.opinion_labels for term in lexicon.labels[label].polarities)
        self._is_decided[[row for term in decided for row in lexicon.rows(term)]] = True
        exceptions = [
            (row, head, SIGNS[polarity])
            for term, heads in lexicon.target_polarities.items()
            for row in lexicon.rows(term)
            for head, polarity in heads.items()
        ]
        rows = np.array([row for row, _, _ in exceptions], np.int64)
        self._pairs = KeyTable(unit_keys(lexicon.spelling.keys(head for _, head, _ in exceptions), rows))
        self._pair_signs = np.array([*(sign for _, _, sign in exceptions), 0])
        self._too = lexicon.spelling.key("too")

    def __call__(self, verdicts: Verdicts) -> Verdicts:
        found, signs, (targets, opinions, _) = verdicts.found, verdicts.signs.copy(), verdicts.links.T
        turns = np.where(verdicts.negated, -1, 1)
        # "Too" makes a complaint of any word.
        is_free = (signs != NO_OPINION) & (
            found.words.keys(found.word_starts - 1, found.word_starts) != self._too
        )
        # The network reads a decided word from its sign alone, so only its plain uses need to be made sure.
        is_plain = (signs != 0) & (verdicts.wording_starts == found.word_starts)
        own = self._signs[found.entries]
        signs = np.where(
            is_free & self._is_decided[found.entries] & (is_plain | (own == 0)), own * turns, signs
        )
        heads = found.words.keys(found.word_ends[targets] - 1, found.word_ends[targets])
        rows = self._pairs.find(unit_keys(heads, found.entries[opinions]))
        differs = (rows >= 0) & is_free[opinions]
        link_signs = np.where(differs, self._pair_signs[rows] * turns[opinions], signs[opinions])
        signs[opinions[differs]] = link_signs[differs]
        return verdicts._replace(signs=signs, links=np.stack([targets, opinions, link_signs], axis=1))
