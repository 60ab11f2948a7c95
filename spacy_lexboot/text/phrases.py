"""Find listed phrases in a word array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .arrays import ranges
from .keys import KeyTable
from .spelling import Spelling
from .words import Words


class PhraseTable:
    """A phrase matcher that accepts any spelling of a phrase, and ignores word classes.

    Args:
        spelling: The spelling with which the words to be searched are hashed.
        phrases: Each phrase's plain words. Of two with one key, the first is found.
    """

    def __init__(self, spelling: Spelling, phrases: Sequence[Sequence[str]]) -> None:
        self.keys = spelling.phrase_keys(phrases)
        self._table = KeyTable(self.keys)
        # Maps a word's key to the length of the longest phrase that it starts, which bounds the search.
        self.longest: dict[int, int] = {}
        openers = spelling.phrase_keys([words[:1] for words in phrases]).tolist()
        for opener, words in zip(openers, phrases, strict=True):
            self.longest[opener] = max(self.longest.get(opener, 0), len(words))
        self._openers = KeyTable(np.array(list(self.longest), np.uint64))
        self._lengths = np.array([*self.longest.values(), 0], np.int64)

    def __len__(self) -> int:
        return len(self.keys)

    def firsts(self) -> NDArray:
        """Return the row that `find` gives for each phrase: its own, unless an earlier one has its key."""
        return self._table.find(self.keys)

    def reach(self, word_keys: NDArray) -> NDArray:
        """Return the length in words of the longest phrase that starts with each of `word_keys`, or 0."""
        return self._lengths[self._openers.find(word_keys)]

    def find(self, words: Words, reach: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        """Find all matches, including those that overlap.

        Args:
            words: The text to search.
            reach: How many words to try from each word on, shape (words,).

        Returns:
            The matches' starts, ends and rows in the table, ordered by start and then by end.
        """
        openers = (reach > 0).nonzero()[0]
        numbers, steps = ranges(reach[openers])
        starts = openers[numbers]
        ends = np.minimum(starts + steps + 1, len(reach))
        rows = self._table.find(words.keys(starts, ends))
        found = (rows >= 0).nonzero()[0]
        return starts[found], ends[found], rows[found]
