"""A summary's rows: the figures for each line in each part, and how they changed."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError
from .details import commonest_terms, commonest_wordings, example_sentences, ranks_within
from .figures import COUNTS, ESTIMATES, Figures
from .findings import Findings
from .groups import OVERALL
from .parts import Parts
from .trends import Shift, find_shifts

ESTIMATE_COLUMNS = tuple(name + end for name in ESTIMATES for end in ("", "_low", "_high"))
_COMPARED = ("mentions", "share", "positive", "negative")
DIFFERENCE_COLUMNS = ("previous_month", *(f"{name}_change" for name in _COMPARED), "new")
_DECIMALS = 6

SummaryRow = dict[str, Any]


@dataclass(frozen=True)
class Listing:
    """Which rows of a summary to give, and in what order.

    Attributes:
        themes: Whether the lines are themes, which are then listed together whatever their labels.
        labels: The labels to give, or none for all.
        sort: The column to sort by. By default, harm for themes and mentions for terms.
        top: The most rows to give of a label, in each part.
        differences: Also give the plain differences from the month before.
    """

    themes: bool = False
    labels: Collection[str] = ()
    sort: str | None = None
    top: int | None = None
    differences: bool = False

    def __post_init__(self) -> None:
        if self.sort not in (None, *COUNTS, *ESTIMATES):
            raise LexbootError(
                f"`sort=...` is {self.sort!r}. Give one of {', '.join((*COUNTS, *ESTIMATES))}."
            )


class Summary:
    """The figures of some findings, by part.

    Args:
        findings: What the reviews say.
        listing: Which rows to give.
        parts: The reviews' parts. By default, by all their segments and their periods.
    """

    def __init__(self, findings: Findings, listing: Listing, parts: Parts | None = None) -> None:
        reviews, names = findings.reviews, findings.lines.names
        self.findings, self.listing = findings, listing
        self.parts = parts or Parts.of(len(reviews), list(reviews.segments.values()), reviews.periods)
        self.figures = Figures(findings.lines, reviews.ratings, self.parts.codes, self.parts.timelines)
        if reviews.chosen_by_rating:
            self.figures.withhold_costs()
        self._wanted = np.array([not listing.labels or label in listing.labels for label, _ in names], bool)
        if listing.themes:  # whose terms may have several labels
            has_label = [label in listing.labels for label, _ in findings.lines.remarks.terms]
            self._wanted |= np.isin(np.arange(len(names)), findings.lines.term_lines[has_label])

    def whole(self) -> Summary:
        """Return the summary of the same findings that has one part."""
        return Summary(
            self.findings,
            replace(self.listing, differences=False),
            Parts.of(len(self.findings.reviews), [], None),
        )

    @cached_property
    def shifts(self) -> list[Shift]:
        """The changes that pass the test, the surest first."""
        return find_shifts(self.figures, self.parts.timelines, self._wanted)

    def cells(self, top: int | None) -> NDArray:
        """Return the cells to list, by part, by label and then in order, with at most `top` of a label."""
        figures, lines, listing = self.figures, self.findings.lines, self.listing
        alphabet = np.argsort(sorted(range(len(lines)), key=lines.names.__getitem__))
        cells = figures.order(listing.sort or ("harm" if listing.themes else "mentions"), alphabet)
        cells = cells[self._wanted[figures.lines[cells]]]
        if listing.themes:  # the overall opinion is set apart, after them
            kinds = np.array([name.casefold() == OVERALL for _, name in lines.names], np.int64)
        else:
            kinds = np.unique([label for label, _ in lines.names], return_inverse=True)[1]
        groups = figures.parts[cells] * (len(kinds) + 2) + kinds[figures.lines[cells]]
        order = groups.argsort(kind="stable")
        return cells[order[ranks_within(groups[order]) < (top or len(cells))]]

    def rows(self, cells: NDArray, examples: bool = True) -> list[SummaryRow]:
        """Return a row for each of `cells`, with sentences if `examples`."""
        figures, lines = self.figures, self.findings.lines
        columns: dict[str, Any] = {
            "label": [lines.names[line][0] for line in figures.lines[cells].tolist()],
            "term": [lines.names[line][1] for line in figures.lines[cells].tolist()],
            **{name: _values(figures.column(name)[cells]) for name in COUNTS},
        }
        ends = (end for name in ESTIMATES for end in figures.estimates[name])
        columns |= {name: _values(end[cells]) for name, end in zip(ESTIMATE_COLUMNS, ends, strict=True)}
        if self.findings.reviews.periods:
            columns["change"] = self._changes(cells)
        if self.listing.differences:
            columns |= self._differences(cells)
        details: dict[str, Any] = {
            "positive_words": commonest_wordings(lines, figures, cells, 1),
            "negative_words": commonest_wordings(lines, figures, cells, -1),
            "terms": commonest_terms(lines, figures, cells),
        }
        if examples:
            details["examples"] = example_sentences(self.findings, figures, cells)
        columns |= {name: list(map(found.__getitem__, cells.tolist())) for name, found in details.items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def _changes(self, cells: NDArray) -> list[str]:
        names: dict[tuple[int, int], list[str]] = {}
        for shift in self.shifts:
            names.setdefault((shift.part, shift.line), []).append(shift.name)
        places = zip(self.figures.parts[cells].tolist(), self.figures.lines[cells].tolist(), strict=True)
        return [", ".join(sorted(names.get(place, ()))) for place in places]

    def _differences(self, cells: NDArray) -> dict[str, list[Any]]:
        figures, parts = self.figures, self.figures.parts[cells]
        starts = np.full(len(self.parts.names), -1)
        for timeline in self.parts.timelines:
            starts[timeline] = timeline.start
        earlier = figures.find(parts - 1, figures.lines[cells])
        # A timeline's cells come in the order of time, so a line's first one is where it is new.
        is_new = ranks_within(starts[figures.parts] * len(self.findings.lines) + figures.lines) == 0
        columns = [
            [self.parts.names[part - 1][-1] for part in parts.tolist()],
            *(_values(own[cells] - np.append(own, 0)[earlier]) for own in map(figures.column, _COMPARED)),
            is_new[cells].tolist(),
        ]
        follows = ((starts[parts] >= 0) & (starts[parts] < parts)).tolist()
        return {
            name: [value if known else None for value, known in zip(column, follows, strict=True)]
            for name, column in zip(DIFFERENCE_COLUMNS, columns, strict=True)
        }


def _values(numbers: NDArray) -> list[Any]:
    return [None if number != number else number for number in numbers.round(_DECIMALS).tolist()]
