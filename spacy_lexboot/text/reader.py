"""Read a passage of a corpus with what has been learned about its words."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .classes import MENTION_CLASS_OF_TAG, WordClasses
from .keys import KeyTable, SpanKeys, Spelling
from .mentions import Mentions, bind, chunk, find_terms
from .passages import Passage, Vocabulary


@dataclass
class Reader:
    vocabulary: Vocabulary
    spelling: Spelling
    word_classes: WordClasses | None  # None: the passages have tags
    names: dict[str, int] = field(default_factory=dict)  # plain words, joined by spaces, and their class

    def __post_init__(self) -> None:
        words = self.vocabulary.words
        self.codes = self.spelling.codes(words)
        self.stems = KeyTable(self.codes[0]).find(self.codes[0])  # the commonest word with each one's stem
        if self.word_classes is not None:
            self.rows = np.fromiter(map(self.word_classes.row, words), np.int32)

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.vocabulary.words)}

    def set_names(self, names: dict[str, int]) -> None:
        self.names = names
        parts = [name.split(" ") for name in names]
        self._name_table = KeyTable(np.array([self.spelling.code(words)[0] for words in parts], np.uint64))
        self._name_classes = np.array(list(names.values()), np.uint8)
        stems = self.stems
        longest = np.zeros(len(stems), np.int64)
        for words in parts:
            stem = stems[self.word_ids[words[0]]]
            longest[stem] = max(longest[stem], len(words))
        self._longest = longest[stems]

    def words(self, passage: Passage) -> tuple[NDArray, SpanKeys, NDArray]:
        """The passage's word ids, the keys of its spans, and its words' classes."""
        ids = self.vocabulary.word_of.take(passage.forms)
        if self.word_classes is not None:
            classes = self.word_classes.classify(self.rows.take(ids))
        else:
            classes = MENTION_CLASS_OF_TAG[passage.tags]
        return ids, SpanKeys(*(part.take(ids) for part in self.codes)), classes

    def mentions(self, passage: Passage) -> tuple[NDArray, SpanKeys, NDArray, Mentions]:
        """As `words`, with the mentions too."""
        ids, keys, classes = self.words(passage)
        starts, ends, rows = find_terms(keys, self._longest.take(ids), self._name_table)
        blocks = bind(classes, passage.gaps, starts, ends, self._name_classes[rows])
        return ids, keys, classes, chunk(*blocks, passage.gaps)
