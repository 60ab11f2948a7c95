"""A summary as JSON, or as a table for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ..lexicon.exports import DELIMITERS, open_table, own_names, write_tsv
from ..tagging.rows import safe_json
from .counts import EXAMPLES
from .rows import CHANGES, COUNTS, SummaryRow
from .splits import Part

_MOST_TERMS = 50  # in a cell
Parts = Iterable[tuple[Part, int, list[SummaryRow]]]  # each with its number of reviews


def write_summary(
    path: Path,
    format_name: str,
    about: dict[str, Any],
    fields: Sequence[str],
    monthly: bool,
    parts: Parts,
    for_excel: bool,
) -> None:
    if format_name == "json":
        described: list[dict[str, Any]] = [
            {
                "by": dict(zip(fields, part, strict=False)),
                **({"month": part[-1] or None} if monthly else {}),
                "reviews": total,
                "rows": rows,
            }
            for part, total, rows in parts
        ]
        whole = {**about, "reviews": sum(part["reviews"] for part in described), "parts": described}
        path.write_bytes(safe_json(msgspec.json.format(msgspec.json.encode(whole), indent=1)) + b"\n")
        return
    plain = ("label", "term", *COUNTS, *(CHANGES if monthly else ()))
    examples = [f"example_{number + 1}" for number in range(EXAMPLES)]
    columns = [*["month"] * monthly, *plain, "positive_words", "negative_words", "terms", *examples]
    columns = own_names([*columns, "all_reviews", *about], fields)
    with open_table(path, for_excel and format_name == "csv") as file:
        write_tsv(file, [*fields, *columns], _cells(parts, plain, about), DELIMITERS[format_name])


def _cells(parts: Parts, plain: Sequence[str], about: dict[str, Any]) -> Iterator[list[object]]:
    for part, total, rows in parts:
        for row in rows:
            yield [
                *part,
                *map(row.__getitem__, plain),
                *(_counted(row[name]) for name in ("positive_words", "negative_words", "terms")),
                *(row["examples"] + [""] * EXAMPLES)[:EXAMPLES],
                total,
                *about.values(),
            ]


def _counted(counts: dict[str, int]) -> str:
    shown = [f"{text} ({count})" for text, count in list(counts.items())[:_MOST_TERMS]]
    return ", ".join(shown + ["..."] * (len(counts) > _MOST_TERMS))
