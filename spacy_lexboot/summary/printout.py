"""A summary as text for the terminal."""

from collections.abc import Iterator
from itertools import batched, groupby

import numpy as np
from numpy.typing import NDArray

from ..io.printing import counted
from ..io.table_writer import Table
from .rows import Summary, SummaryRow

_SHOWN = 10  # rows of a label
_SIDE_BY_SIDE = 6  # parts
_LONGEST_EXAMPLE = 70


def describe_summary(summary: Summary) -> Iterator[str | Table]:
    """Yield lines and tables: the first rows of `summary`, its parts side by side, and its changes."""
    whole = summary.whole()
    if not len(cells := whole.cells(summary.listing.top or _SHOWN)):
        yield "No terms found."
        return
    yield _first_rows(whole.rows(cells), summary.listing.themes)
    if more := len(whole.cells(None)) - len(cells):
        yield f"and {counted(more, 'more theme' if summary.listing.themes else 'more term')}"
    if any(summary.parts.names):
        yield from ("", "The shares of reviews that complain / that praise:")
        yield from _side_by_side(summary, whole.figures.lines[cells])
    if summary.findings.reviews.periods:
        yield ""
        yield from describe_shifts(summary)


def describe_shifts(summary: Summary) -> Iterator[str]:
    """Yield a line for each of the surest changes in `summary`, or one that says that there are none."""
    period, names, most = summary.findings.reviews.period, summary.parts.names, summary.listing.top or _SHOWN
    yield "Changes:" if summary.shifts else f"No change from {period} to {period} is larger than chance."
    for shift in summary.shifts[:most]:
        subject = ", ".join(
            [*filter(None, names[shift.part][:-1]), summary.findings.lines.names[shift.line][1]]
        )
        when = f"{'in' if shift.until == shift.part else 'since'} {names[shift.part][-1]}"
        yield f"  {subject}: {shift.name} {when}, from {shift.before:.1%} of reviews to {shift.after:.1%}"
    if len(summary.shifts) > most:
        yield f"  and {len(summary.shifts) - most:,} more"


def _first_rows(rows: list[SummaryRow], themes: bool) -> Table:
    columns = {"label": lambda row: row["label"], "term": lambda row: row["term"]}
    columns = {"theme": columns["term"]} if themes else columns
    columns |= {
        "reviews": lambda row: f"{row['reviews']:,}",
        "complain": lambda row: f"{row['complaint_share']:.1%}",
        "praise": lambda row: f"{row['praise_share']:.1%}",
    }
    if any(row["harm"] is not None for row in rows):
        columns |= {
            "stars lost": lambda row: _with_interval(row, "stars_lost", 1),
            "harm": lambda row: _with_interval(row, "harm", 3),
        }
    columns["complaints"] = lambda row: ", ".join(list(row["negative_words"])[:3])
    if not themes:
        columns["example"] = _shortest_example
    return Table(list(columns), [[show(row) for show in columns.values()] for row in rows])


def _with_interval(row: SummaryRow, name: str, decimals: int) -> str:
    return (
        ""
        if row[name] is None
        else f"{row[name]:z.{decimals}f} +-{row[f'{name}_high'] - row[name]:.{decimals}f}"
    )


def _shortest_example(row: SummaryRow) -> str:
    example = " ".join(min(row["examples"], key=len, default="").split())
    return example if len(example) <= _LONGEST_EXAMPLE else example[:_LONGEST_EXAMPLE] + "..."


def _side_by_side(summary: Summary, lines: NDArray) -> Iterator[str | Table]:
    """A column for each value of the last field, under a title for the values of those before it."""
    figures, names, reviews = summary.figures, summary.parts.names, summary.findings.reviews
    fields = [*reviews.segments, "date"]
    shares = [np.append(figures.column(name), 0) for name in ("complaint_share", "praise_share")]

    def column(part: int) -> list[str]:
        cells = figures.find(np.full(len(lines), part), lines)
        pairs = zip(*(own[cells].tolist() for own in shares), strict=True)
        return [counted(figures.totals.item(part), "review"), *(f"{a:.1%} / {b:.1%}" for a, b in pairs)]

    def title(part: int) -> list[str]:
        return [value or f"(no {name})" for name, value in zip(fields, names[part], strict=False)]

    terms = ["", *(summary.findings.lines.names[line][1] for line in lines.tolist())]
    for _, alike in groupby(range(len(names)), lambda part: names[part][:-1]):
        for parts in batched(alike, _SIDE_BY_SIDE, strict=False):
            header = [", ".join(title(parts[0])[:-1]), *(title(part)[-1] for part in parts)]
            yield from ("", Table(header, list(zip(terms, *map(column, parts), strict=True))))
