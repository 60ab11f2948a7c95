"""What the formats share: rows, the names of columns, and finding the header of a grid of cells."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy_lexboot.corpus.decoding import decode, without_surrogates
from spacy_lexboot.errors import LexbootError

HEAD_ROWS = 50  # how far down a header is looked for


class Row(NamedTuple):
    place: str  # such as "reviews.csv, line 7", for messages
    fields: dict[str, Any]


@dataclass(frozen=True)
class Layout:
    """What a caller expects of a table."""

    is_header: Callable[[Sequence[str]], bool]
    # Says which columns were expected, given the place and the names found there instead.
    no_header: Callable[[str, Sequence[str]], LexbootError]
    # The field for a line of plain text or a bare JSON string.
    text_column: str = "text"
    # The names for a table without a header, where the caller allows one.
    default_columns: Sequence[str] = ()
    # Whether a row may stop before the expected columns, which are then empty.
    short_rows: bool = True


def column_key(name: str) -> str:
    """The same for "Review Text", "review_text" and "reviewText "."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def listed(names: Iterable[str]) -> str:
    """Names or values for a message, cut short where they are many or long."""
    shown = [repr(name if len(name) <= 40 else name[:40] + "...") for name in names if name]
    return ", ".join(shown[:60]) + (", ..." if len(shown) > 60 else "") or "(none)"


def cell_text(value: Any) -> str:
    """A single value as a CSV file would hold it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def json_value(value: Any) -> Any:
    """A value in the types that JSON has, with dates as ISO text."""
    if isinstance(value, str):
        return without_surrogates(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {without_surrogates(str(key)): json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return decode(value) if isinstance(value, bytes) else str(value)


def header_names(cells: Sequence[Any]) -> list[str]:
    return [" ".join(cell_text(cell).split()) for cell in cells]


def filled(cells: Sequence[Any]) -> int:
    return sum(map(bool, header_names(cells)))


def find_header(head: Sequence[Sequence[Any]], layout: Layout) -> int | None:
    """The index of the row that names the expected columns and has at most a title above it."""
    lone_name = None
    widest_above = 0
    for index, cells in enumerate(head):
        width = filled(cells)
        # A title is narrower than the table, or else a name and a value, such as "Exported" and a date.
        under_title = widest_above < width or (widest_above <= 2 and not layout.default_columns)
        if width and under_title and layout.is_header(header_names(cells)):
            if width > 1:
                return index
            # This may itself be a title, such as "Reviews", if a wider header follows.
            lone_name = index if lone_name is None else lone_name
        widest_above = max(widest_above, width)
    return lone_name


def missing_header(head: Sequence[tuple[str, Sequence[Any]]], layout: Layout) -> LexbootError:
    """The caller's error, about the row that looks most like a header."""
    place, cells = max(head, key=lambda row: min(filled(row[1]), 3))
    return layout.no_header(place, header_names(cells))


def grid_rows(header: Sequence[Any], grid: Iterable[tuple[str, list[Any]]], layout: Layout) -> Iterator[Row]:
    """Name the cells of each row that is neither empty nor the header again, as in joined files."""
    given = header_names(header)
    names: dict[str, None] = {}
    for number, name in enumerate(given, 1):
        name = name or f"column {number}"
        while name in names:
            name += " "  # keeps both columns, and lets the caller see that they have one name
        names[name] = None
    unnamed = [name for name, original in zip(names, given, strict=True) if not original]
    width = len(names)
    for place, cells in grid:
        is_empty_text = width == 1 and cells == [""]
        if not (is_empty_text or any(cell_text(cell).strip() for cell in cells)):
            continue
        if width > 1 and cells == header:
            continue
        if filled(cells[width:]) or (
            len(cells) < width and not layout.short_rows and not layout.is_header(given[: len(cells)])
        ):
            raise LexbootError(
                f"{place}: the header has {width} columns, but this row has {len(cells)}. "
                "Put double quotes round any text that holds the separator or a line break."
            )
        fields = dict(zip(names, cells + [""] * (width - len(cells)), strict=False))
        for name in unnamed:
            if fields[name] == "":
                del fields[name]
        yield Row(place, fields)
