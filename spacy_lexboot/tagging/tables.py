"""A lexicon's terms, arranged for looking up spans."""

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import ENTRY_UNITS, EXPRESSION, Lexicon
from ..text import english
from ..text.classes import DESCRIPTIVE
from ..text.dictionary import ADJECTIVE, NOUN, VERB
from ..text.keys import KeyTable, unit_keys
from ..text.phrases import PhraseTable
from ..text.spelling import plain_words

_CLASS_OF_UNIT = (NOUN, DESCRIPTIVE, VERB)


class TermTables:
    """A lexicon's entries as arrays, with hash tables for its terms, multiword expressions and rejects.

    The arrays have a row for each entry, and a last one for an absent term, so that -1 is a valid index.

    Args:
        lexicon: The lexicon.
        threshold: The lowest score of a trusted entry.
        glue: Treat each trusted phrase as a multiword expression, which the chunker never splits.
    """

    def __init__(self, lexicon: Lexicon, threshold: float, glue: bool) -> None:
        entries, spelling = lexicon.entries, lexicon.spelling
        label_numbers = {label: number for number, label in enumerate(lexicon.labels)}
        self.terms = np.array([*(entry.term for entry in entries), ""], object)
        self.labels = np.array([*(label_numbers[entry.label] for entry in entries), 0])
        self.scores = np.array([*(entry.score for entry in entries), -np.inf])
        self.frequencies = np.array([*(entry.frequency for entry in entries), 0])
        words = [plain_words(entry.term) for entry in entries]
        keys = spelling.phrase_keys(words)
        units = np.array([ENTRY_UNITS.index(entry.unit) for entry in entries], np.int64)
        given = np.array([entry.is_given for entry in entries], bool)
        # A known term that the corpus lacked has no contexts to be judged by, so it is always tagged.
        self.certain = np.array(
            [*(entry.origin == "known" and not entry.frequency for entry in entries), False]
        )
        # Where two labels hold a term, the user's word wins, and then the higher score.
        self._order = np.append(np.lexsort((-self.scores[:-1], ~given)), -1)
        self._entries = KeyTable(unit_keys(keys, units)[self._order[:-1]])

        # Such a term as IT or A- is a common word but for the way it is written.
        self.symbols = {
            row: "".join(entry.term.split())
            for row, entry in enumerate(entries)
            if entry.origin == "known" and _is_symbol(entry.term, words[row])
        }
        name_entries: dict[int, int] = {}
        names: list[tuple[list[str], int]] = []
        self.descriptive: list[str] = []  # opinion words, which are no part of a noun phrase
        for row in self._order[:-1][self.scores[self._order[:-1]] >= threshold].tolist():
            entry, parts, unit = entries[row], words[row], int(units[row])
            if not parts or entry.unit == EXPRESSION:
                continue
            if glue and (
                len(parts) > 1 or self.certain[row] or not self._is_plain(lexicon, parts[0], unit, given[row])
            ):
                name_entries[len(names)] = row
                names.append((parts, _CLASS_OF_UNIT[unit]))
            if glue and any(" " in form or "-" in form for form in entry.variants):
                names += [
                    (split, _CLASS_OF_UNIT[unit])
                    for form in entry.variants
                    if len(split := plain_words(form)) > 1
                ]
            if unit == ADJECTIVE and entry.label in lexicon.opinion_labels:
                self.descriptive.append(" ".join(parts))
        if lexicon.mentions:
            names += [(name.split(" "), word_class) for name, word_class in lexicon.mentions.names.items()]
        self.names = PhraseTable(spelling, [parts for parts, _ in names])
        self.name_entries = np.array([name_entries.get(row, -1) for row in range(len(names))], np.int64)
        self.name_classes = np.array([word_class for _, word_class in names], np.uint8)

        rejects = [(term, label) for label, seeds in lexicon.labels.items() for term in seeds.reject]
        self.rejected = None  # keyed by a term's key plus its label's number
        if rejects:
            keys = spelling.keys(term for term, _ in rejects)
            self.rejected = KeyTable(
                unit_keys(keys, np.array([label_numbers[label] for _, label in rejects]))
            )

    def find(self, keys: NDArray) -> NDArray:
        """Return the entry for each of `keys`, which come from `unit_keys`, or -1."""
        return self._order[self._entries.find(keys)]

    @staticmethod
    def _is_plain(lexicon: Lexicon, word: str, unit: int, given: bool) -> bool:
        """Return whether the chunker will find this word by its class. If not, it is matched as a phrase."""
        if lexicon.word_classes is None:
            return lexicon.needs_tags
        return not given or (
            lexicon.word_classes.allows(word, unit)
            and word not in english.MEASURES
            and word[:-1] not in english.MEASURES
        )


def _is_symbol(term: str, words: list[str]) -> bool:
    is_common = all(word.isalpha() and (word in english.FUNCTION_WORDS or len(word) == 1) for word in words)
    return is_common and (term != term.lower() or term.endswith("-"))
