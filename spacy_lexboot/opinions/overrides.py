"""The rules that follow the network: negation, the user's polarities, and those that depend on a target."""

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..text.keys import KeyTable, unit_keys
from ..text.spelling import Spelling
from .inputs import WordFacts
from .negation import Cue, find_negators
from .signs import SIGNS
from .verdicts import NO_OPINION, Verdicts

_CLITIC = Spelling().code(["n't"])[0]


def with_negation(verdicts: Verdicts, facts: WordFacts, entry_signs: NDArray) -> Verdicts:
    """Say which spans are negated, and take each opinion's negator into its wording.

    Args:
        verdicts: The network's verdicts.
        facts: The facts of the batch's words.
        entry_signs: The sign of each entry of the lexicon, and last 0.
    """
    found, is_opinion, cues = verdicts.found, verdicts.signs != NO_OPINION, facts.cues
    starts, governing = found.word_starts, find_negators(cues, found.words.classes, found.word_starts)
    # In "not the best pizza", the negator belongs to the opinion.
    claimed = np.maximum.accumulate(np.where(is_opinion & (cues[starts] != Cue.NEGATOR), starts, -1))
    of_noun = claimed < governing

    def last(cue: Cue, ends: NDArray) -> NDArray:
        places = np.append(-1, (cues == cue).nonzero()[0])
        return places[places.searchsorted(ends) - 1]

    # A word may have been turned by a negator further off: "none of the tacos were good".
    negator, usual = last(Cue.NEGATOR, found.word_ends), entry_signs[found.entries]
    agreement = verdicts.signs * np.where(usual, usual, np.sign(facts.valences[starts]))
    is_turned = (agreement < 0) & (negator > last(Cue.STOP, starts))
    is_near = (governing >= 0) | (negator >= verdicts.wording_starts)
    negated = np.where(is_opinion, (negator >= starts) | np.where(agreement, is_turned, is_near), of_noun)
    widened = np.where(is_opinion & negated & (governing >= 0), governing, starts)
    # A wording starts at "was", and not at its "n't".
    widened = np.minimum(widened, verdicts.wording_starts)
    widened -= is_opinion & (found.words.keys(widened, widened + 1) == _CLITIC)
    return verdicts._replace(negated=negated, wording_starts=widened)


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
        self._is_accepted = np.array([*(entry.origin == "accepted" for entry in lexicon.entries), False])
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
        # It sees no opinion in a noun that the user has made one, such as "refund".
        is_plain |= (signs == 0) & self._is_accepted[found.entries]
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
