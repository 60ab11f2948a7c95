"""Find a lexicon's spans in Docs, and score each in its context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..corpus.spelling import shown
from ..corpus.words import HYPHENATED
from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..terms.chunks import bind, chunk, find_terms, longest_first, ranges
from ..terms.keys import SpanKeys
from .features import WordReader, Words
from .judge import SOURCES, Judge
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
    # For what is built on the spans: the batch's words, each span's place in them, and its entry or -1.
    words: Words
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
        if len(new := sources.nonzero()[0]):
            for span, term in zip(new.tolist(), _written(words, starts[new], ends[new]), strict=True):
                terms[span] = term
        return Found(
            token_starts.searchsorted(offsets).tolist(),
            first,
            last,
            self._labels[labels].tolist(),
            terms,
            scores.round(4).tolist(),
            self._sources[sources].tolist(),
            words,
            starts,
            ends,
            entries,
        )


def _written(words: Words, starts: NDArray, ends: NDArray) -> list[str]:
    """Terms that the lexicon lacks, written as they would stand there."""
    spans, steps = ranges(ends - starts)
    places = starts[spans] + steps
    columns = spans, words.positions[places], words.gaps[places] == HYPHENATED
    terms = [""] * len(starts)
    for span, position, hyphenated in zip(*(column.tolist() for column in columns), strict=True):
        terms[span] += " -"[hyphenated] + shown(words.text(position))
    return [term[1:].replace(" 's", "'s") for term in terms]
