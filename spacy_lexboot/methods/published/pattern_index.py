"""Which patterns extract which terms, as a sparse matrix (Ahmadi 2012, section 4.3)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ...errors import LexbootError
from ...text.counts import count_cells
from ...text.keys import KeyTable
from ...text.spelling import Spelling
from ...text.tally import Tally, group, merge
from ...text.terms import TermTable, row_keys
from .annotated import AnnotatedMentions, AnnotatedText, AnnotatedWords
from .contexts.frames import Context, Frame
from .mentions import short_enough, unit_terms


@dataclass(frozen=True, eq=False)
class PatternTexts:
    """Patterns stored as ids and written out on demand, since only a few of the millions are ever read."""

    templates: Sequence[str]
    strings: Sequence[str]
    rows: NDArray  # the template, then its slots, padded with zeros

    def __getitem__(self, pattern: int) -> str:
        template, *slots = self.rows[pattern].tolist()
        return self.templates[template].format(*(self.strings[slot] for slot in slots))

    def partners(self) -> list[str]:
        """Return what each pattern holds in its first slot, such as the "rice" of "_ listed with rice"."""
        return [self.strings[slot] for slot in self.rows[:, 1].tolist()]

    def relations(self) -> NDArray:
        """Number the patterns so that those that differ only in their outermost word share a number."""
        outermost = np.array([1 if text.startswith("{}") else text.count("{}") for text in self.templates])
        rows = self.rows.copy()
        rows[np.arange(len(rows)), outermost[rows[:, 0]]] = 0
        return np.unique(row_keys(rows), return_inverse=True)[1]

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

    Patterns with more distinct terms come first, then those with more occurrences, then those of the earlier
    template, and then those with commoner words. So the shared patterns, which extract two terms or more,
    are a prefix. Only they can lead from one term to another, and the methods cover them alone unless they
    say otherwise.
    """

    terms: TermTable
    patterns: PatternTexts
    counts: csr_array  # terms by patterns
    document_frequencies: NDArray  # of each term
    documents: int
    by_rating: NDArray  # occurrences under and over the mean rating, shape (2, patterns), or no rows

    @cached_property
    def _anchors(self) -> NDArray:
        ids = {text: term for term, text in enumerate(self.terms.texts)}
        return np.array([ids.get(partner, -1) for partner in self.patterns.partners()], np.int64)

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

    def anchored_by(self, terms: NDArray) -> NDArray:
        """Return a mask of the patterns, shared or not, whose partner is one of `terms`."""
        return np.isin(self._anchors, terms)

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
    text: AnnotatedText, mentions: list[Any], terms: TermTable, context: Context, rated: bool = False
) -> PatternIndex:
    """Extract the patterns around mentions, and count them by term.

    Args:
        text: The corpus.
        mentions: What a `Unit` found in it.
        terms: The terms to index. Mentions of any others are skipped.
        context: The kind of pattern.
        rated: Also count each pattern in the reviews with low and with high ratings.
    """
    known = text.workers.keep(_of_known_terms, mentions, terms.table)
    frequencies = np.sum(list(text.workers.map(_document_frequencies, known, len(terms))), axis=0)
    middle = _mean_rating(text) if rated else None
    strings = text.strings.texts
    templates: list[str] = []
    tables: list[NDArray] = []
    links = []
    for frame in context.frames():
        located = known
        if frame.partners:  # any term can be a partner, even one outside a closed set
            partners = unit_terms(text, mentions)
            slots = len(strings) + _commonest_alike(partners.texts, frame.partners)
            located = text.workers.keep(_with_partners, mentions, terms.table, partners.table, slots)
            strings = [*strings, *partners.texts]
        _, counts, pairs = merge(text.workers.map(_count_pairs, located, frame, len(templates), middle))
        templates += frame.templates
        _, first, patterns, sizes = np.unique(
            row_keys(pairs[:, 1:]), return_index=True, return_inverse=True, return_counts=True
        )
        kept = sizes >= context.min_terms
        ids = (kept.cumsum() - 1 + sum(map(len, tables))).astype(np.int32)
        links.append(np.vstack([pairs[:, 0], ids[patterns], counts.T])[:, kept[patterns]])
        tables.append(pairs[first[kept], 1:])

    width = max(table.shape[1] for table in tables)
    rows = np.vstack([np.pad(table, ((0, 0), (0, width - table.shape[1]))) for table in tables])
    term_ids, patterns, counts, *sides = np.hstack(links)
    order = np.lexsort((*rows.T[::-1], -np.bincount(patterns, counts), -np.bincount(patterns)))
    places = order.argsort().astype(np.int32)
    matrix = count_cells(term_ids, places[patterns], (len(terms), len(rows)), counts)
    by_rating = np.array([np.bincount(patterns, side)[order] for side in sides])
    texts = PatternTexts(templates, strings, rows[order])
    return PatternIndex(terms, texts, matrix, frequencies, text.documents, by_rating)


class _Located(NamedTuple):
    """One shard's mentions, and where each lies in the index."""

    spans: AnnotatedMentions
    terms: NDArray  # -1 for a mention that is only a partner
    slots: NDArray | None = None  # the id of each one's string, as a partner


def _mean_rating(text: AnnotatedText) -> float:
    ratings = np.concatenate(list(text.workers.map(_ratings, text.shards)))
    if len(np.unique(ratings)) < 2:
        raise LexbootError(
            "This method compares reviews with low and high ratings, and these have no ratings that differ. "
            "Give reviews that do, and name the field with `rating_field=...` if it is not obvious."
        )
    return float(ratings.mean(dtype=float))


def _ratings(words: AnnotatedWords) -> NDArray:
    return words.ratings[np.isfinite(words.ratings)]


def _commonest_alike(terms: Sequence[str], spelling: Spelling) -> NDArray:
    _, first, groups = np.unique(spelling.keys(terms), return_index=True, return_inverse=True)
    return first[groups]


def _with_partners(spans: AnnotatedMentions, table: KeyTable, partners: KeyTable, slots: NDArray) -> _Located:
    spans = short_enough(spans)
    keys = spans.keys()
    return _Located(spans, table.find(keys), slots[partners.find(keys)])


def _of_known_terms(spans: AnnotatedMentions, table: KeyTable) -> _Located:
    spans = short_enough(spans)
    terms = table.find(spans.keys())
    return _Located(spans.select(terms >= 0), terms[terms >= 0])


def _documents_of(spans: AnnotatedMentions) -> NDArray:
    return spans.words.documents.searchsorted(spans.starts, "right") - 1


def _document_frequencies(known: _Located, size: int) -> NDArray:
    shape = size, len(known.spans.words.documents)
    return np.diff(count_cells(known.terms, _documents_of(known.spans), shape).indptr)


def _count_pairs(located: _Located, frame: Frame, first_template: int, middle: float | None) -> Tally:
    """Count rows that hold a term, a template and its slots: in all, and under and over a `middle` rating."""
    spans, terms, partners = located
    weights = np.ones((len(terms), 1), np.int32)
    if middle is not None:
        ratings = spans.words.ratings[_documents_of(spans)]
        weights = np.column_stack([weights, ratings < middle, ratings > middle])
    width = 2 + max(template.count("{}") for template in frame.templates)
    blocks, owners = [], []
    for template, (mentions, slots) in enumerate(frame.fill(spans), first_template):
        if partners is not None:
            wanted = terms[mentions] >= 0
            mentions, slots = mentions[wanted], [partners[slots[0][wanted]]]
        block = np.zeros((len(mentions), width), np.int32)
        for column, values in enumerate([terms[mentions], template, *slots]):
            block[:, column] = values
        blocks.append(block)
        owners.append(mentions)
    pairs = np.vstack(blocks)
    keys, counts, examples = group(row_keys(pairs), weights[np.concatenate(owners)])
    return Tally(keys, counts, pairs[examples])
