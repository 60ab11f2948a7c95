"""A summary as tables and as JSON."""

from itertools import groupby, islice
from typing import Any

import msgspec

from ..errors import LexbootError
from ..io.cells import own_names, safe_json
from ..io.outputs import OutputPath, is_printed, output_format
from ..io.table_writer import TABLE_FORMATS, Table
from .details import EXAMPLES
from .figures import COUNTS
from .rows import DIFFERENCE_COLUMNS, ESTIMATE_COLUMNS, Summary

CHANGE_COLUMNS = (
    "label",
    "term",
    "change",
    "since",
    "period",
    "until",
    "share_before",
    "share_after",
    "p_value",
)
_MOST_TERMS = 50  # in a cell


def summary_format(named: str | None, output: OutputPath | None) -> str | None:
    """Return the format that the user `named` or that `output` implies, or None for a DataFrame."""
    if named is None and output is None:
        return None
    to_file = output is not None and not is_printed(output)
    name = output_format(named, output, ("table", *TABLE_FORMATS, "json"), None if to_file else "table")
    if name == "table" and to_file:
        raise LexbootError("The format table is for the terminal. For a file, choose csv, tsv or json.")
    return name


def summary_table(summary: Summary, about: dict[str, Any]) -> Table:
    """Tabulate `summary`, with a row for each line in each part, which ends with the values of `about`."""
    fields, cells = list(summary.findings.reviews.segments), summary.cells(summary.listing.top)
    period = [_period_column(summary)] if summary.findings.reviews.periods else []
    plain = ["label", "term", *COUNTS, *ESTIMATE_COLUMNS, *["change"] * len(period)]
    plain += DIFFERENCE_COLUMNS if summary.listing.differences else ()
    lists = ("positive_words", "negative_words", "terms")
    examples = [f"example_{number + 1}" for number in range(EXAMPLES)]
    totals = summary.figures.totals.tolist()
    rows = [
        [
            *summary.parts.names[part],
            *map(row.__getitem__, plain),
            *(_counted(row[name]) for name in lists),
            *(row["examples"] + [""] * EXAMPLES)[:EXAMPLES],
            totals[part],
            *about.values(),
        ]
        for part, row in zip(summary.figures.parts[cells].tolist(), summary.rows(cells), strict=True)
    ]
    return Table(
        [*fields, *own_names([*period, *plain, *lists, *examples, "all_reviews", *about], fields)], rows
    )


def change_table(summary: Summary) -> Table:
    """Tabulate the changes of `summary` that pass the test, the surest first."""
    fields, names = list(summary.findings.reviews.segments), summary.parts.names
    fields = fields[: len(names[0]) - 1] if names else []
    rows = [
        [
            *names[shift.part][:-1],
            *summary.findings.lines.names[shift.line],
            shift.name,
            *(names[part][-1] for part in (shift.since, shift.part, shift.until)),
            shift.before,
            shift.after,
            shift.p_value,
        ]
        for shift in summary.shifts
    ]
    return Table([*fields, *own_names(CHANGE_COLUMNS, fields)], rows)


def summary_json(summary: Summary, about: dict[str, Any]) -> bytes:
    """Encode the rows of `summary` as JSON, nested in their parts, beside the values of `about`."""
    reviews, cells = summary.findings.reviews, summary.cells(summary.listing.top)
    pairs = zip(summary.figures.parts[cells].tolist(), summary.rows(cells), strict=True)
    rows = {part: [row for _, row in own] for part, own in groupby(pairs, lambda pair: pair[0])}
    parts = [
        {
            "by": dict(zip(reviews.segments, name, strict=False)),
            **({_period_column(summary): name[-1] or None} if reviews.periods else {}),
            "reviews": summary.figures.totals.item(part),
            "rows": rows.get(part, []),
        }
        for part, name in enumerate(summary.parts.names)
    ]
    whole = {**about, "reviews": len(reviews), "parts": parts}
    if reviews.periods:
        changes = change_table(summary)
        whole["changes"] = [dict(zip(changes.columns, row, strict=True)) for row in changes.rows]
    return safe_json(msgspec.json.format(msgspec.json.encode(whole), indent=1)) + b"\n"


def _period_column(summary: Summary) -> str:
    return "month" if summary.listing.differences else "period"


def _counted(counts: dict[str, int]) -> str:
    shown = [f"{text} ({count})" for text, count in islice(counts.items(), _MOST_TERMS)]
    return ", ".join(shown + ["..."] * (len(counts) > _MOST_TERMS))
