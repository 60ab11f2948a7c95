"""Choose the sentences that a report quotes, and cut them out with their spans."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..opinions.verdicts import NO_OPINION
from ..summary.details import ranks_within
from ..summary.figures import Lines
from ..summary.findings import Findings
from ..text.arrays import ranges
from ..text.sentences import Sentences
from ..text.spelling import ungarbled

MOST_OPINIONS = 10_000  # that are quoted for the findings
MOST_EXAMPLES = 10_000  # that are quoted for the lexicon's terms
WHOLE_REVIEWS = 40
LONGEST_REVIEW = 3000  # characters that are shown of one
_CONTEXT = 120  # characters on each side of what a sentence is quoted for
_THEME_WEIGHT = 8  # how many times as many quotes a theme gets as a term or a period does
_COMPLAINT_WEIGHT = 2  # and a complaint as praise


def choose_opinions(findings: Findings, terms: Lines, splits: Sequence[NDArray]) -> NDArray:
    """Draw a fair sample of the opinions behind each figure, so that every figure gets some.

    Args:
        findings: The remarks, by theme.
        terms: The same remarks by term. Only the terms that the page lists are lines.
        splits: Each review's period, and its segment by each field, or -1 where the page does not show it.

    Returns:
        A row for each: its review, and the start and end of its target and its wording together.
    """
    remarks, said = findings.lines.remarks, findings.lines.remarks.judgements
    drawn = np.random.default_rng(0).permutation((said.signs != 0).nonzero()[0])
    spans, is_praise = said.spans[drawn], said.signs[drawn] > 0
    reviews, themes = remarks.span_reviews[spans].astype(np.int64), findings.lines.span_lines[spans]
    width = len(findings.lines)
    figures = [(themes, _THEME_WEIGHT), (terms.span_lines[spans], 1)]
    figures += [
        (np.where((themes < 0) | (own[reviews] < 0), -1, own[reviews] * width + themes), 1) for own in splits
    ]
    turns = np.full(len(drawn), np.inf)
    for cells, weight in figures:
        own = (cells >= 0).nonzero()[0]
        groups = 2 * cells[own].astype(np.int64) + is_praise[own]
        # A review is quoted once for a figure, as it is counted once.
        once = np.sort(np.unique(groups * len(findings.reviews) + reviews[own], return_index=True)[1])
        own, ranks = own[once], ranks_within(groups[once])
        turns[own] = np.minimum(turns[own], ranks / weight * np.where(is_praise[own], _COMPLAINT_WEIGHT, 1))
    chosen = drawn[turns.argsort(kind="stable")[: min(MOST_OPINIONS, np.isfinite(turns).sum())]]
    needed = np.union1d(said.spans[chosen], said.opinions[chosen])
    places = remarks.places_of(needed)
    both = np.hstack([places[needed.searchsorted(own[chosen])] for own in (said.spans, said.opinions)])
    return np.column_stack([remarks.span_reviews[said.spans[chosen]], both.min(axis=1), both.max(axis=1)])


def choose_reviews(findings: Findings) -> NDArray:
    """Draw a few whole reviews of `findings`, as rows like those of `choose_opinions`."""
    size = len(findings.reviews)
    has_spans = np.bincount(findings.lines.remarks.span_reviews, minlength=size) > 0
    reviews = np.sort((np.random.default_rng(0).random(size) - has_spans).argsort()[:WHOLE_REVIEWS])
    return np.column_stack([reviews, 0 * reviews, 0 * reviews + LONGEST_REVIEW])


class Quotes:
    """The passages around some anchors, as the page reads them.

    Args:
        findings: What the reviews say.
        anchors: Rows of a review, and a start and an end in its text.

    Attributes:
        passages: Each is its review, its pieces, and its links. A piece is a text, or a span as a list of its
            term, its sign or None, its text and, if they are more, the parts of its wording before and after
            it. A link is the piece of a target, that of its opinion, and the sign.
        numbers: Each anchor's passage.
        terms: The places in `Remarks.terms` of the terms that the pieces number.
    """

    def __init__(self, findings: Findings, anchors: NDArray) -> None:
        remarks, said = findings.lines.remarks, findings.lines.remarks.judgements
        self.passages: list[Any] = []
        self.numbers = [0] * len(anchors)
        self.terms: dict[int, int] = defaultdict(count().__next__)
        reviews = np.unique(anchors[:, 0])
        firsts, lasts = remarks.span_reviews.searchsorted(np.stack([reviews, reviews + 1]))
        owners, steps = ranges(lasts - firsts)
        spans = firsts[owners] + steps
        rows = np.column_stack(
            [spans, remarks.places_of(spans), remarks.span_terms[spans], remarks.span_signs[spans]]
        )
        is_wanted = (said.spans != said.opinions) & np.isin(remarks.span_reviews[said.spans], reviews)
        self._links = np.column_stack([own[is_wanted] for own in (said.spans, said.opinions, said.signs)])
        self._links = self._links[self._links[:, 0].argsort(kind="stable")]
        self._targets = self._links[:, 0].copy()

        order = anchors[:, 0].argsort(kind="stable")
        by_review = groupby(
            zip(order.tolist(), anchors[order].tolist(), strict=True), lambda pair: pair[1][0]
        )
        own_rows = np.split(rows, (lasts - firsts).cumsum()[:-1])
        for (review, own), text, spans in zip(
            by_review, findings.reviews.texts(reviews), own_rows, strict=False
        ):
            sentences, known = Sentences(text), {}
            for anchor, (_, start, end) in own:
                bounds = sentences.bounds(start, min(end, len(text)), _CONTEXT)
                if bounds not in known:
                    known[bounds] = len(self.passages)
                    self.passages.append([review, *self._cut(text, spans, *bounds)])
                self.numbers[anchor] = known[bounds]

    def _cut(self, text: str, spans: NDArray, start: int, end: int, *is_cut: bool) -> tuple[list, list]:
        inside = spans[(spans[:, 1] >= start) & (spans[:, 2] <= end)].tolist()
        pieces: list[Any] = ["…"] * is_cut[0]
        places = {}
        for (span, a, b, first, last, term, sign), following in zip(
            inside, [*(row[1] for row in inside[1:]), end], strict=False
        ):
            first, last = max(first, start), min(last, following)
            pieces += filter(None, [ungarbled(text[start:first])])
            places[span] = len(pieces)
            wording = [ungarbled(text[first:a]), ungarbled(text[b:last])] * (last - first > b - a)
            pieces.append(
                [self.terms[term], None if sign == NO_OPINION else sign, ungarbled(text[a:b]), *wording]
            )
            start = last
        pieces += filter(None, [ungarbled(text[start:end]) + "…" * is_cut[1]])
        links = (
            self._links[slice(*self._targets.searchsorted([inside[0][0], inside[-1][0] + 1]))].tolist()
            if inside
            else []
        )
        return pieces, [
            [places[target], places[opinion], sign] for target, opinion, sign in links if opinion in places
        ]
