"""Turn the passages of a corpus into words and mentions."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .classes import MENTION_CLASS_OF_TAG, WordClasses
from .keys import span_keys
from .mentions import Mentions, bind, chunk
from .passages import Passage, Vocabulary
from .phrases import PhraseTable
from .spelling import Spelling
from .words import Words


class Reader:
    """Applies what has been learned about a corpus's words to its passages.

    Args:
        vocabulary: The vocabulary that numbers the passages' words.
        spelling: Which spellings are the same term.
        word_classes: The model that gives each word its class, or None to read the passages' tags.
    """

    def __init__(self, vocabulary: Vocabulary, spelling: Spelling, word_classes: WordClasses | None) -> None:
        self.vocabulary, self.spelling, self.word_classes = vocabulary, spelling, word_classes
        self.codes = spelling.codes(vocabulary.words)
        if word_classes is not None:
            self._class_rows = np.fromiter(map(word_classes.row, vocabulary.words), np.int32)[
                vocabulary.word_of
            ]
        self.set_names({})

    def set_names(self, names: dict[str, int]) -> None:
        """Keep these multiword expressions whole from now on.

        Args:
            names: Each one's plain words, joined by spaces, and its word class.
        """
        self.names = names
        self._name_table = PhraseTable(self.spelling, [name.split(" ") for name in names])
        self._name_classes = np.array(list(names.values()), np.uint8)

    def words(self, passage: Passage) -> Words:
        """Convert `passage` to a word array, with a class for each word."""
        ids = self.vocabulary.word_of.take(passage.forms)
        classes = self.classified(passage).classes
        return Words(ids, passage.forms, passage.gaps, classes, span_keys(self.codes, ids))

    def classified(self, passage: Passage) -> Passage:
        """Return `passage` with its words' classes, which later passes over it then need not work out."""
        if passage.classes is not None:
            return passage
        if self.word_classes is None:
            return replace(passage, classes=MENTION_CLASS_OF_TAG[passage.tags])
        return replace(passage, classes=self.word_classes.classify(self._class_rows.take(passage.forms)))

    def find(self, words: Words, phrases: PhraseTable) -> tuple[NDArray, NDArray, NDArray]:
        """Match `phrases` in `words`, a word array of this corpus. Returns their starts, ends and rows."""
        return phrases.find(words, phrases.reach(self.codes[0]).take(words.ids))

    def mentions(self, passage: Passage) -> Mentions[Words]:
        """Chunk `passage` into mentions of candidate terms, including the parts of each noun phrase."""
        words = self.words(passage)
        starts, ends, rows = self.find(words, self._name_table)
        return chunk(words, bind(words, starts, ends, self._name_classes[rows]))
