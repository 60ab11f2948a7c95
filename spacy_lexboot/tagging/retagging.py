"""Correct a base pipeline's tags by a lexicon, as a tagger that was trained on news misreads many reviews."""

from collections import Counter

import numpy as np

from ..lexicon.lexicon import Lexicon
from ..text.classes import DESCRIPTIVE
from ..text.dictionary import NOUN, VERB
from ..text.grammar import Grammar
from ..text.keys import KeyTable
from ..text.words import Words

_USUAL_SHARE = 0.7  # of a word's mentions, with which one reading overrules a tag


class Retagger:
    """Gives a lexicon's trusted words their usual class. Call it with a word array, which it changes.

    Args:
        lexicon: The lexicon, whose entries count each word's readings.
        grammar: The function words of its language.
    """

    def __init__(self, lexicon: Lexicon, grammar: Grammar) -> None:
        entries = [entry for entry in lexicon.entries if " " not in entry.term]
        keys = lexicon.spelling.keys(entry.term for entry in entries).tolist()
        totals: Counter[int] = Counter()
        for key, entry in zip(keys, entries, strict=True):
            totals[key] += entry.frequency
        trusted = Counter(key for key, e in zip(keys, entries, strict=True) if e.score >= lexicon.threshold)

        def table(unit: str) -> KeyTable:
            usual = [
                key
                for key, entry in zip(keys, entries, strict=True)
                if entry.unit == unit
                and entry.score >= lexicon.threshold
                and (entry.frequency >= _USUAL_SHARE * totals[key] or (entry.is_given and trusted[key] == 1))
            ]
            return KeyTable(np.array(usual, np.uint64))

        self._nouns, self._adjectives = table("noun"), table("adjective")
        self._determiners = KeyTable(lexicon.spelling.keys(sorted(grammar.determiners)))

    def __call__(self, words: Words) -> None:
        classes, places = words.classes, np.arange(len(words.classes) - 1)
        keys = np.pad(words.keys(places, places + 1), (0, 1))
        is_determined = np.roll(self._determiners.find(keys) >= 0, 1)
        heads_phrase = is_determined & (np.roll(classes, -1) != NOUN)  # "el personal", "lo bueno"
        is_noun = (self._nouns.find(keys) >= 0) & heads_phrase & (classes == DESCRIPTIVE)
        classes[(self._adjectives.find(keys) >= 0) & np.isin(classes, (NOUN, VERB)) & ~heads_phrase] = (
            DESCRIPTIVE
        )
        classes[is_noun] = NOUN
