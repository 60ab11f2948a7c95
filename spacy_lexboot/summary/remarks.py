"""All that a set of reviews says, as arrays: each mention of a term, and each opinion on one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..io.spool import Spool
from ..opinions.verdicts import NO_OPINION
from ..tagging.rows import RowTagger
from ..tagging.span_table import SpanTable
from ..text.shards import Shard
from ..workers import Workers

Term = tuple[str, str]  # a label and a term


class Scanner(Protocol):
    """Finds something more in each batch, while its tokens and spans are at hand."""

    def scan(self, shard: Shard, table: SpanTable) -> Any:
        """Look at a batch's `shard` and its `table` of spans. This runs in a worker."""

    def add(self, found: Any, first_review: int) -> None:
        """Take in what `scan` `found` in the batch that starts at `first_review`."""


class Judgements(NamedTuple):
    """A row for each opinion on a span, and for each opinion on itself. Each field has shape (judgements,).

    Attributes:
        spans: The span that is judged.
        opinions: The opinion's span.
        signs: The polarity, as -1, 0 or 1.
        wordings: The opinion's whole wording, as a place in `Remarks.wordings`.
    """

    spans: NDArray
    opinions: NDArray
    signs: NDArray
    wordings: NDArray


@dataclass
class Remarks:
    """The spans of a set of reviews, numbered in the order of the text.

    Attributes:
        terms: The distinct terms.
        wordings: The distinct wordings of opinions, in lower case.
        span_reviews: Each span's review, shape (spans,).
        span_terms: Its place in `terms`.
        span_signs: Its polarity as -1, 0 or 1 if it is an opinion, and else NO_OPINION.
        span_negated: Whether it is negated.
        judgements: What is said of the spans.
        places: For each batch of reviews, its spans' offsets: rows of the start and end of the span, and of
            its wording. These wait on disk, as only quotes need them.
    """

    terms: list[Term]
    wordings: list[str]
    span_reviews: NDArray
    span_terms: NDArray
    span_signs: NDArray
    span_negated: NDArray
    judgements: Judgements
    places: Spool

    @cached_property
    def is_untargeted(self) -> NDArray:
        """A mask of the spans that are opinions on no other span."""
        said = self.judgements
        untargeted = self.span_signs != NO_OPINION
        untargeted[said.opinions[said.spans != said.opinions]] = False
        return untargeted

    def places_of(self, spans: NDArray) -> NDArray:
        """Return the rows of `places` for some `spans`, which must be sorted. Shape (spans, 4)."""
        found, first = [np.zeros((0, 4), np.int32)], 0
        for places in self.places:
            found.append(places[spans[slice(*spans.searchsorted([first, first + len(places)]))] - first])
            first += len(places)
        return np.concatenate(found)

    def tones(self, reviews: int) -> NDArray:
        """Return the praise less the complaints in each review, of which there are so many `reviews`."""
        return np.bincount(self.span_reviews, self.span_signs * (self.span_signs != NO_OPINION), reviews)

    def with_implied(self, term_signs: NDArray) -> Remarks:
        """Return these remarks with some terms as opinions in themselves, as "crash" is a complaint.

        A mention that is negated, or that an opinion is about, stays as it is.

        Args:
            term_signs: The sign that each of `terms` implies, or 0. Shape (terms,).
        """
        if not term_signs.any():
            return self
        said, implied = self.judgements, term_signs.astype(np.int8)[self.span_terms] * ~self.span_negated
        implied[said.spans[(said.signs != 0) | (said.spans == said.opinions)]] = 0
        spans = implied.nonzero()[0].astype(np.int32)
        more = spans, spans, implied[spans], len(self.wordings) + self.span_terms[spans]
        return replace(
            self,
            wordings=[*self.wordings, *(term for _, term in self.terms)],
            span_signs=np.where(implied, implied, self.span_signs),
            judgements=Judgements(*map(np.concatenate, zip(said, more, strict=True))),
        )


class _BatchRemarks(NamedTuple):
    reviews: int
    terms: list[Term]
    wordings: list[str]
    spans: tuple[NDArray, ...]  # each one's review, term, sign and negation
    judgements: Judgements
    places: NDArray
    scan: Any


@contextmanager
def collect_remarks(
    batches: Iterable[list[str]],
    tagger: RowTagger,
    workers: Workers,
    scanner: Scanner | None = None,
    step: str = "Tagging",
) -> Iterator[Remarks]:
    """Tag reviews, and keep what they say for the length of a `with` block.

    Args:
        batches: The reviews' texts.
        tagger: Tags each batch.
        workers: Where it does that.
        scanner: Finds anything more that is wanted of each batch.
        step: The name under which to show progress.
    """
    terms: dict[Term, int] = defaultdict(count().__next__)
    wordings: dict[str, int] = defaultdict(count().__next__)
    kinds = np.int32, np.int32, np.int8, bool, np.int32, np.int32, np.int8, np.int32
    columns, reviews, spans = [[np.zeros(0, kind)] for kind in kinds], 0, 0
    with Spool() as places:
        for batch in workers.stream(_read_batch, batches, tagger, scanner, step=step):
            (owners, own_terms, *verdicts), said = batch.spans, batch.judgements
            own_terms = _numbers(batch.terms, terms)[own_terms]
            own_wordings = _numbers(batch.wordings, wordings)[said.wordings]
            more = (
                owners + reviews,
                own_terms,
                *verdicts,
                said.spans + spans,
                said.opinions + spans,
                said.signs,
            )
            for column, values, kind in zip(columns, (*more, own_wordings), kinds, strict=True):
                column.append(values.astype(kind))
            places.add(batch.places)
            if scanner:
                scanner.add(batch.scan, reviews)
            reviews, spans = reviews + batch.reviews, spans + len(owners)
        owners, own_terms, signs, negated, *judged = (np.concatenate(columns.pop(0)) for _ in kinds)
        yield Remarks(
            list(terms), list(wordings), owners, own_terms, signs, negated, Judgements(*judged), places
        )


def _numbers(items: Iterable[Any], numbering: dict[Any, int]) -> NDArray:
    return np.fromiter(map(numbering.__getitem__, items), np.int32)


def _read_batch(texts: list[str], tagger: RowTagger, scanner: Scanner | None) -> _BatchRemarks:
    shard = Shard.from_texts(texts) if scanner else None
    table = tagger.table(texts, shard)
    terms: dict[Term, int] = defaultdict(count().__next__)
    wordings: dict[str, int] = defaultdict(count().__next__)
    span_terms = _numbers(zip(table.labels, table.terms, strict=True), terms)

    own = (table.signs != NO_OPINION).nonzero()[0]
    bounds = (column[own].tolist() for column in (table.owners, table.wording_starts, table.wording_ends))
    span_wordings = np.zeros(len(span_terms), np.int32)
    span_wordings[own] = _numbers((texts[n][a:b] for n, a, b in zip(*bounds, strict=True)), wordings)
    judged, opinions, signs = np.concatenate([np.column_stack([own, own, table.signs[own]]), table.links]).T
    return _BatchRemarks(
        len(texts),
        list(terms),
        [" ".join(wording.lower().split()) for wording in wordings],
        (table.owners, span_terms, table.signs, table.negated),
        Judgements(judged, opinions, signs, span_wordings[opinions]),
        np.stack([table.starts, table.ends, table.wording_starts, table.wording_ends], 1, dtype=np.int32),
        scanner.scan(shard, table) if scanner and shard else None,
    )
