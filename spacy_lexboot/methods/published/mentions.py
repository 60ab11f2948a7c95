"""Where a unit's terms occur, and how often."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...text.spelling import plain
from ...text.tally import Tally, group, merge
from .annotated import LONGEST_TERM, AnnotatedText, Words, row_keys


@dataclass(frozen=True, eq=False)
class Spans:
    """The mentions in one shard. Each one's last word is its head."""

    words: Words
    starts: NDArray
    ends: NDArray

    def select(self, wanted: NDArray) -> "Spans":
        return Spans(self.words, self.starts[wanted], self.ends[wanted])

    def rows(self) -> NDArray:
        return self.words.span_rows(self.starts, self.ends)

    def short(self) -> "Spans":
        """Without those too long to be a term."""
        return self.select(self.ends - self.starts <= LONGEST_TERM)


# Takes the text and the opinion words. Returns a `Spans` for each shard, kept by the text's workers.
Unit = Callable[[AnnotatedText, Collection[str]], list[Any]]


@dataclass(frozen=True, eq=False)
class Terms:
    """Distinct terms: the commonest first, then in alphabetical order."""

    texts: list[str]  # plain words
    keys: NDArray  # `row_keys` of their words
    frequencies: NDArray
    document_frequencies: NDArray
    documents: int

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.texts)}

    def find(self, terms: Iterable[str]) -> NDArray:
        """The distinct ids of those that are here, however they are typed."""
        forms = map(plain, terms)
        return np.unique(np.array([self._ids[form] for form in forms if form in self._ids], np.int64))


def count_terms(text: AnnotatedText, mentions: list[Any], only: Collection[str] | None = None) -> Terms:
    """The terms of a unit's mentions, or those of them that are in `only`."""
    wanted = None if only is None else row_keys(text.strings.rows(only))
    keys, counts, rows = merge(text.workers.map(_count, mentions, wanted))
    texts = [" ".join(map(text.strings.texts.__getitem__, row)).rstrip() for row in rows.tolist()]
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__), np.int64)
    order = order[(-counts[order, 0]).argsort(kind="stable")]
    frequencies, documents = counts[order].T
    return Terms([texts[row] for row in order], keys[order], frequencies, documents, text.documents)


def _count(spans: Spans, wanted: NDArray | None) -> Tally:
    spans = spans.short()
    if wanted is not None:
        spans = spans.select(np.isin(row_keys(spans.rows()), wanted))
    rows = spans.rows()
    documents = spans.words.documents.searchsorted(spans.starts, side="right")
    counts = np.zeros((len(rows), 2), np.int64)
    counts[:, 0] = 1
    counts[np.unique(row_keys(np.column_stack([documents, rows])), return_index=True)[1], 1] = 1
    keys, sums, examples = group(row_keys(rows), counts)
    return Tally(keys, sums, rows[examples])
