"""Which patterns extract which terms, as a sparse matrix (Ahmadi 2012, section 4.3)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...text.counts import count_cells
from ...text.keys import KeyTable
from ...text.tally import Tally, group, merge
from ...text.terms import TermTable, row_keys
from .annotated import AnnotatedMentions, AnnotatedText
from .contexts.frames import Context, Frame
from .mentions import short_enough


@dataclass(frozen=True, eq=False)
class PatternTexts:
    """Patterns stored as ids and written out on demand, since only a few of the millions are ever read."""

    templates: Sequence[str]
    strings: Sequence[str]
    rows: NDArray  # the template, then its slots, padded with zeros

    def __getitem__(self, pattern: int) -> str:
        template, *slots = self.rows[pattern].tolist()
        return self.templates[template].format(*(self.strings[slot] for slot in slots))

    def find(self, texts: Collection[str]) -> NDArray:
        """Return the ids of the patterns with these `texts`, ignoring case and extra white space."""
        if not texts:
            return np.zeros(0, np.int64)
        wanted = {" ".join(text.lower().split()) for text in texts}
        joined = " ".join(wanted)
        used = np.array([string.lower() in joined for string in self.strings])
        possible = np.flatnonzero(used[self.rows[:, 1:]].all(axis=1)).tolist()
        return np.array([pattern for pattern in possible if self[pattern].lower() in wanted], np.int64)


@dataclass(frozen=True, eq=False)
class PatternIndex:
    """The term-by-pattern matrix, with its terms and patterns.

    Patterns with more distinct terms come first, and then those with more occurrences. So the shared
    patterns, which extract two terms or more, are a prefix. Only they can lead from one term to another, and
    the methods cover them alone unless they say otherwise.
    """

    terms: TermTable
    patterns: PatternTexts
    counts: csr_array  # terms by patterns
    document_frequencies: NDArray  # of each term
    documents: int

    @cached_property
    def shared_terms(self) -> NDArray:
        """How many distinct terms each shared pattern extracts."""
        sizes = np.bincount(self.counts.indices).astype(np.int32)
        return sizes[sizes > 1]

    @cached_property
    def _by_term(self) -> csr_array:
        return self.counts[:, : len(self.shared_terms)] > 0

    @cached_property
    def _by_pattern(self) -> csr_array:
        return self._by_term.T.tocsr()

    def terms_of(self, pattern: int) -> NDArray:
        """Return the ids of the terms that a shared `pattern` extracts."""
        start, end = self._by_pattern.indptr[pattern : pattern + 2]
        return self._by_pattern.indices[start:end]

    def patterns_of(self, terms: NDArray) -> tuple[NDArray, NDArray]:
        """Return the patterns that extract any of `terms`, and how many of those each extracts."""
        return np.unique(self._by_term[terms].indices, return_counts=True)

    def sum_by_term(self, patterns: NDArray, weights: NDArray) -> NDArray:
        """Sum for every term the `weights` of those `patterns` that extract it, shape (terms,)."""
        return self._by_pattern[patterns].T @ weights

    def count_patterns(self, without: NDArray) -> NDArray:
        """Count every term's distinct patterns, shared or not, leaving out the patterns in `without`."""
        return np.diff(self.counts.indptr) - np.diff(self.counts[:, without].indptr)


def index_patterns(
    text: AnnotatedText, mentions: list[Any], terms: TermTable, context: Context
) -> PatternIndex:
    """Extract the patterns around mentions, and count them by term.

    Args:
        text: The corpus.
        mentions: What a `Unit` found in it.
        terms: The terms to index. Mentions of any others are skipped.
        context: The kind of pattern.
    """
    known = text.workers.keep(_of_known_terms, mentions, terms.table)
    frequencies = np.sum(list(text.workers.map(_document_frequencies, known, len(terms))), axis=0)
    templates: list[str] = []
    tables: list[NDArray] = []
    links = []
    for frame in context.frames():
        _, counts, pairs = merge(text.workers.map(_count_pairs, known, frame, len(templates)))
        templates += frame.templates
        _, first, patterns, sizes = np.unique(
            row_keys(pairs[:, 1:]), return_index=True, return_inverse=True, return_counts=True
        )
        kept = sizes >= context.min_terms
        ids = (kept.cumsum() - 1 + sum(map(len, tables))).astype(np.int32)
        links.append(np.stack([pairs[:, 0], ids[patterns], counts])[:, kept[patterns]])
        tables.append(pairs[first[kept], 1:])

    width = max(table.shape[1] for table in tables)
    rows = np.vstack([np.pad(table, ((0, 0), (0, width - table.shape[1]))) for table in tables])
    term_ids, patterns, counts = np.hstack(links)
    order = np.lexsort((-np.bincount(patterns, counts), -np.bincount(patterns)))
    places = order.argsort().astype(np.int32)
    matrix = count_cells(term_ids, places[patterns], (len(terms), len(rows)), counts)
    texts = PatternTexts(templates, text.strings.texts, rows[order])
    return PatternIndex(terms, texts, matrix, frequencies, text.documents)


def _of_known_terms(spans: AnnotatedMentions, table: KeyTable) -> tuple[AnnotatedMentions, NDArray]:
    spans = short_enough(spans)
    terms = table.find(spans.keys())
    return spans.select(terms >= 0), terms[terms >= 0]


def _document_frequencies(known: tuple[AnnotatedMentions, NDArray], size: int) -> NDArray:
    spans, terms = known
    starts = spans.words.documents
    return np.diff(
        count_cells(terms, starts.searchsorted(spans.starts, "right"), (size, len(starts) + 1)).indptr
    )


def _count_pairs(known: tuple[AnnotatedMentions, NDArray], frame: Frame, first_template: int) -> Tally:
    """Counts of rows that hold a term, a template and its slots."""
    spans, terms = known
    width = 2 + max(template.count("{}") for template in frame.templates)
    blocks = []
    for template, (mentions, slots) in enumerate(frame.fill(spans), first_template):
        block = np.zeros((len(mentions), width), np.int32)
        for column, values in enumerate([terms[mentions], template, *slots]):
            block[:, column] = values
        blocks.append(block)
    pairs = np.vstack(blocks)
    keys, counts, examples = group(row_keys(pairs), np.ones(len(pairs), np.int32))
    return Tally(keys, counts, pairs[examples])
