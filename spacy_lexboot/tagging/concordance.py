"""Find terms in reviews however they are spelt, whether or not the tagger would tag them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..text.keys import KeyTable, SpanKeys, Spelling
from ..text.mentions import find_terms, ranges
from ..text.shards import Shard
from ..text.spelling import plain_words
from ..text.words import EDGES
from .reader import WordReader
from .tokens import Tokens

_CONTEXT = 90  # characters on each side
SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n\s*|<br\s?/?>")


class Example(NamedTuple):
    before: str
    text: str
    after: str


def example_of(text: str, start: int, end: int) -> Example:
    """A mention in its sentence, of which a long one keeps only the nearest words."""
    before = SENTENCE_BREAK.split(text[max(0, start - _CONTEXT) : start])[-1]
    after = SENTENCE_BREAK.split(text[end : end + _CONTEXT], maxsplit=1)[0]
    if len(before) == _CONTEXT < start:
        before = "…" + before.partition(" ")[2]
    if len(after) == _CONTEXT < len(text) - end:
        after = after.rpartition(" ")[0] + "…"
    return Example(before.lstrip(), text[start:end], after.rstrip())


class Concordance:
    def __init__(self, spelling: Spelling, terms: Sequence[Sequence[str]]) -> None:
        """Each term is given as its spellings, the main one first."""
        words = [[plain_words(form) for form in forms] for forms in terms]
        keys = spelling.keys([forms[0] for forms in words])
        self._spelling, self._table = spelling, KeyTable(keys)
        # Terms may be spelt alike, as a noun and a verb are. The table finds the first of them.
        firsts = self._table.find(keys)
        self._alike, self._sizes = np.argsort(firsts, kind="stable"), np.bincount(firsts)
        self._longest: dict[str, int] = {}
        for parts in (parts for forms in words for parts in forms if parts):
            for stem, size in ((spelling.stem(parts[0]), len(parts)), (spelling.stem("".join(parts)), 1)):
                self._longest[stem] = max(self._longest.get(stem, 0), size)
        self._read: WordReader | None = None  # made where it is used, as it cannot be pickled

    def __call__(self, shard: Shard) -> NDArray:
        """A row for each term's first mention in each text: the term, the text, its start and its end."""
        if self._read is None:
            self._read = WordReader(Lexicon({}, [], spelling=self._spelling), self._longest, [])
        words = self._read(Tokens.of_shard(shard))
        starts, ends, terms = find_terms(SpanKeys(*words.codes), words.longest, self._table)
        first, last = words.positions[starts], words.positions[ends - 1]
        owners = np.searchsorted(words.offsets, first, side="right") - 1
        _, kept = np.unique(terms * len(shard.lengths) + owners, return_index=True)
        sizes, terms = self._sizes, terms[kept]
        copies, steps = ranges(sizes[terms])
        terms = self._alike[(sizes.cumsum() - sizes)[terms[copies]] + steps]
        kept = kept[copies]
        owners = owners[kept]
        lengths = np.fromiter(map(len, shard.strings), np.int64)[shard.tokens]
        characters = np.concatenate([[0], (lengths + shard.spaces).cumsum()])
        places = first[kept], last[kept], np.array(words.offsets)[owners]
        first, last, opening = (tokens - EDGES * (owners + 1) for tokens in places)
        spans = np.array([characters[first], characters[last] + lengths[last]]) - characters[opening]
        return np.column_stack([terms, owners, *spans])
