"""Find a lexicon's spans in Docs, and score each in its context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..text.keys import SpanKeys
from ..text.mentions import bind, chunk, find_terms, longest_first
from ..text.words import HYPHENATED
from .reader import WordReader, Words
from .scoring import SOURCES, Judge
from .tables import TermTables
from .tokens import Tokens

__all__ = ["SOURCES", "Finder", "Found"]


class Found(NamedTuple):
    """The spans of a batch. Doc number i has those from bounds[i] to bounds[i + 1]."""

    bounds: list[int]
    starts: list[int]  # tokens within the Doc
    ends: list[int]
    labels: list[str]
    terms: list[str]
    scores: list[float]
    sources: list[str]
    # For what is built on the spans: the batch's words, and each span's Doc, words and entry or -1.
    words: Words
    owners: NDArray
    word_starts: NDArray
    word_ends: NDArray
    entries: NDArray


class Finder:
    """Safe to share between threads."""

    def __init__(
        self, lexicon: Lexicon, threshold: float | None = None, sources: Sequence[str] = SOURCES
    ) -> None:
        if not sources or not set(sources) <= set(SOURCES):
            raise LexbootError(f"sources is {sources!r}: give a list of one or more of {', '.join(SOURCES)}.")
        threshold = lexicon.threshold if threshold is None else threshold
        self._needs_tags = lexicon.needs_tags
        self._labels = np.array(list(lexicon.labels), object)
        self._sources = np.array(SOURCES, object)
        self._tables = TermTables(lexicon, threshold, glue=set(sources) != {"pattern"})
        self._read = WordReader(lexicon, self._tables.longest, self._tables.descriptive)
        self._judge = Judge(self._tables, lexicon.mentions, threshold, sources)

    def __call__(self, docs: Sequence[Doc]) -> Found:
        return self.find(Tokens.of_docs(docs, self._needs_tags))

    def find(self, tokens: Tokens) -> Found:
        words, tables = self._read(tokens), self._tables
        keys = SpanKeys(*words.codes)
        starts, ends, rows = find_terms(keys, words.longest, tables.names)
        blocks = bind(words.classes, words.gaps, starts, ends, tables.name_classes[rows])
        judged = self._judge(words, keys, chunk(*blocks, words.gaps))
        chosen = longest_first(judged.starts, judged.ends)
        starts, ends, labels, scores, sources, entries = (column[chosen] for column in judged)

        token_starts, token_ends = words.positions[starts], words.positions[ends - 1] + 1
        offsets = np.array(words.offsets)
        owners = offsets.searchsorted(token_starts, side="right") - 1
        shifts = offsets[owners]
        first, last = (token_starts - shifts).tolist(), (token_ends - shifts).tolist()
        terms = tables.terms[entries].tolist()
        for span in sources.nonzero()[0].tolist():
            terms[span] = _written(words, starts.item(span), ends.item(span))
        return Found(
            token_starts.searchsorted(offsets).tolist(),
            first,
            last,
            self._labels[labels].tolist(),
            terms,
            scores.round(4).tolist(),
            self._sources[sources].tolist(),
            words,
            owners,
            starts,
            ends,
            entries,
        )


def _written(words: Words, start: int, end: int) -> str:
    """A term that the lexicon lacks, written as it would stand there."""
    term = words.form(start)
    for place in range(start + 1, end):
        form = words.form(place)
        if words.gaps.item(place) == HYPHENATED:
            term += "-"
        elif form != "'s":
            term += " "
        term += form
    return term
