"""A summary as a table, as JSON, and as text for the terminal."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

import msgspec

from ..errors import LexbootError
from ..io.cells import own_names, safe_json
from ..io.outputs import OutputPath, is_printed, output_format
from ..io.printing import Printout
from ..io.table_writer import TABLE_FORMATS, Table
from .counts import EXAMPLES, SummaryCounts
from .rows import CHANGE_COLUMNS, COUNT_COLUMNS, SummaryRow, summary_parts
from .splits import Part

_SHOWN = 10  # rows of a label in the terminal
_LONGEST_EXAMPLE = 80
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


@dataclass
class Summary:
    """Counts, and how to show them.

    Attributes:
        counts: What the reviews say.
        about: The model's fingerprint and threshold.
        fields: The fields by which the reviews are split.
        monthly: Whether they are split by month too.
        labels: The labels to show, or none for all.
        top: The most rows to show of a label.
    """

    counts: SummaryCounts
    about: dict[str, Any]
    fields: Sequence[str]
    monthly: bool
    labels: Collection[str]
    top: int | None

    def table(self) -> Table:
        """Return a table with a row for each term in each part."""
        plain = ("label", "term", *COUNT_COLUMNS, *(CHANGE_COLUMNS if self.monthly else ()))
        lists = ("positive_words", "negative_words", "terms")
        examples = [f"example_{number + 1}" for number in range(EXAMPLES)]
        columns = [*["month"] * self.monthly, *plain, *lists, *examples, "all_reviews", *self.about]
        cells = [
            [
                *part,
                *map(row.__getitem__, plain),
                *(_counted(row[name]) for name in lists),
                *(row["examples"] + [""] * EXAMPLES)[:EXAMPLES],
                total,
                *self.about.values(),
            ]
            for part, total, rows in self._parts()
            for row in _best(rows, self.top)
        ]
        return Table([*self.fields, *own_names(columns, self.fields)], cells)

    def json(self) -> bytes:
        """Return the same rows as JSON, nested in their parts."""
        parts = [
            {
                "by": dict(zip(self.fields, part, strict=False)),
                **({"month": part[-1] or None} if self.monthly else {}),
                "reviews": total,
                "rows": _best(rows, self.top),
            }
            for part, total, rows in self._parts()
        ]
        whole = {**self.about, "reviews": self.counts.reviews.total(), "parts": parts}
        return safe_json(msgspec.json.format(msgspec.json.encode(whole), indent=1)) + b"\n"

    def printout(self) -> Printout:
        """Return a short table for each part, for the terminal."""
        model, threshold = self.about.values()
        parts: list[str | Table] = [
            f"Model {model}, threshold {threshold:g}, {self.counts.reviews.total():,} reviews"
        ]
        for part, total, rows in self._parts():
            parts += ["", *_show([*self.fields, "month"], part, total, rows, self.top or _SHOWN)]
        return Printout.of(parts)

    def _parts(self) -> Iterator[tuple[Part, int, list[SummaryRow]]]:
        for part, rows in summary_parts(self.counts, self.monthly):
            wanted = [row for row in rows if not self.labels or row["label"] in self.labels]
            yield part, self.counts.reviews[part], wanted


def _counted(counts: dict[str, int]) -> str:
    shown = [f"{text} ({count})" for text, count in list(counts.items())[:_MOST_TERMS]]
    return ", ".join(shown + ["..."] * (len(counts) > _MOST_TERMS))


def _best(rows: list[dict[str, Any]], top: int | None) -> list[dict[str, Any]]:
    return [row for _, own in groupby(rows, lambda row: row["label"]) for row in islice(own, top)]


def _show(
    fields: Sequence[str], part: Sequence[str], total: int, rows: list[dict[str, Any]], top: int
) -> Iterator[str | Table]:
    previous = rows[0].get("previous_month") if rows else None
    if part:
        title = ", ".join(value or f"(no {name})" for name, value in zip(fields, part, strict=False))
        yield f"{title}: {total:,} reviews" + (f", compared with {previous}" if previous else "")
    if not rows:
        yield "No terms found."
        return
    change = ["change"] if previous else []
    table = [["label", "term", "mentions", "share", *change, "positive", "negative", "opinions", "example"]]
    for row in _best(rows, top):
        words = row["positive_words"] | row["negative_words"]
        example = " ".join(min(row["examples"], key=len, default="").split())
        table.append(
            [
                *(row[name] for name in ("label", "term", "mentions")),
                f"{row['share']:.1%}",
                *("new" if row["new"] else _points(row) for _ in change),
                *(row[name] for name in ("positive", "negative")),
                ", ".join(sorted(words, key=lambda word: -words[word])[:3]),
                example if len(example) <= _LONGEST_EXAMPLE else example[:_LONGEST_EXAMPLE] + "...",
            ]
        )
    yield Table(table[0], table[1:])
    if previous:
        moved = sorted((row for row in rows if not row["new"]), key=lambda row: -abs(row["share_change"]))
        new = sorted((row for row in rows if row["new"]), key=lambda row: -row["mentions"])
        yield from _list(
            "Changed most", (f"{r['term']} {_points(r)}" for r in moved if r["share_change"]), top
        )
        yield from _list("New", (f"{row['term']} ({row['mentions']})" for row in new), top)


def _points(row: dict[str, Any]) -> str:
    return f"{100 * row['share_change']:+.1f}"


def _list(title: str, items: Iterable[str], top: int) -> Iterator[str]:
    if shown := list(islice(items, top)):
        yield f"{title}: {', '.join(shown)}"
