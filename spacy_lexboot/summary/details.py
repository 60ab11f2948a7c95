"""The words behind a cell's figures: its terms, its commonest opinions, and sentences that show them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..text.sentences import Sentences
from .figures import Figures, Lines
from .findings import Findings

EXAMPLES = 3
_WORDINGS = 5
_CANDIDATES = 5  # for the examples, as short reviews repeat each other


def ranks_within(groups: NDArray) -> NDArray:
    """Number the items of each of `groups` from 0, in the order in which they come."""
    order = groups.argsort(kind="stable")
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    return ranks


def commonest_terms(lines: Lines, figures: Figures, wanted: NDArray) -> dict[int, dict[str, int]]:
    """Count the terms of each `wanted` cell of `figures`, commonest first. `lines` gives their spans."""
    remarks = lines.remarks
    cells = figures.cells(remarks.span_reviews, lines.span_lines)
    return _commonest(
        cells, remarks.span_terms, [term for _, term in remarks.terms], wanted, len(remarks.terms)
    )


def commonest_wordings(
    lines: Lines, figures: Figures, wanted: NDArray, sign: int
) -> dict[int, dict[str, int]]:
    """Count the commonest opinions of one `sign` in each `wanted` cell of `figures`, from their `lines`."""
    remarks, said = lines.remarks, lines.remarks.judgements
    own = lines.judgements[said.signs[lines.judgements] == sign]
    cells = figures.cells(remarks.span_reviews[said.spans[own]], lines.span_lines[said.spans[own]])
    return _commonest(cells, said.wordings[own], remarks.wordings, wanted, _WORDINGS)


def _commonest(
    cells: NDArray, items: NDArray, texts: list[str], wanted: NDArray, most: int
) -> dict[int, dict[str, int]]:
    kept, width = np.isin(cells, wanted), max(len(texts), 1)
    keys, counts = np.unique(cells[kept] * width + items[kept], return_counts=True)
    order = np.argsort(-counts, kind="stable")
    order = order[ranks_within(keys[order] // width) < most]
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for cell, item, count in zip(
        *(a.tolist() for a in (*divmod(keys[order], width), counts[order])), strict=True
    ):
        found[cell][texts[item]] = found[cell].get(texts[item], 0) + count
    return found


def example_sentences(findings: Findings, figures: Figures, wanted: NDArray) -> dict[int, list[str]]:
    """Find a few sentences of `findings` for each `wanted` cell of `figures`.

    Praise and complaints take turns, and a bare mention comes last.
    """
    lines, remarks, said = findings.lines, findings.lines.remarks, findings.lines.remarks.judgements
    kinds = np.full(len(remarks.span_terms), 3, np.int8)
    kinds[said.spans] = np.select([said.signs == 1, said.signs == -1], [0, 1], 2)
    cells = figures.cells(remarks.span_reviews, lines.span_lines)
    spans = np.isin(cells, wanted).nonzero()[0]
    ranks = ranks_within(4 * cells[spans] + kinds[spans])
    spans, ranks = spans[ranks < _CANDIDATES], ranks[ranks < _CANDIDATES]
    spans = spans[np.lexsort((kinds[spans], ranks, kinds[spans].clip(1)))]
    spans = spans[ranks_within(cells[spans]) < _CANDIDATES]

    sentences: dict[int, str] = {}
    for text, own in _located(findings, np.sort(spans)):
        around = Sentences(text).around
        sentences.update((span, around(start, end)) for span, start, end in own)
    found: dict[int, list[str]] = defaultdict(list)
    for cell, span in zip(cells[spans].tolist(), spans.tolist(), strict=True):
        if len(found[cell]) < EXAMPLES and sentences[span] not in found[cell]:
            found[cell].append(sentences[span])
    return found


def _located(findings: Findings, spans: NDArray) -> Iterator[tuple[str, list[tuple[int, int, int]]]]:
    """The text of each review that has any of these sorted spans, with each one's number, start and end."""
    remarks = findings.lines.remarks
    rows = zip(spans.tolist(), *remarks.places_of(spans)[:, :2].T.tolist(), strict=True)
    reviews, counts = np.unique(remarks.span_reviews[spans], return_counts=True)
    for text, count in zip(findings.reviews.texts(reviews), counts.tolist(), strict=True):
        yield text, list(islice(rows, count))
