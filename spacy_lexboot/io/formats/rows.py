"""What the formats share: rows, the names of columns, and finding the header of a grid of cells."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...errors import LexbootError
from ..account import Account
from ..decoding import encoding_of, without_surrogates
from ..printing import counted

HEAD_ROWS = 50  # how far down a header is looked for
CODE_FENCE = "```"  # comes along with text that is pasted from Markdown


class ColumnError(LexbootError):
    """A table does not have the columns that were expected."""


class Row(NamedTuple):
    """One row of an input table: where it came from, and its values by column."""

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
    # The names for the values of a row that Python gives as a tuple.
    tuple_columns: Sequence[str] = ()
    # Whether the column with this name holds a review's text, and whether the caller needs its values.
    is_text: Callable[[str], bool] = lambda name: False
    is_needed: Callable[[str], bool] = lambda name: False
    encoding: str | None = None
    account: Account = field(default_factory=Account)


def column_key(name: str) -> str:
    """Normalise a column's `name`, so that "Review Text", "review_text" and "reviewText " are equal."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def listed(names: Iterable[str]) -> str:
    """Quote and join `names` for a message, cutting them short where they are many or long."""
    shown = [repr(name if len(name) <= 40 else name[:40] + "...") for name in names if name]
    return ", ".join(shown[:60]) + (", ..." if len(shown) > 60 else "") or "(none)"


def cell_text(value: Any) -> str:
    """Return a single `value` as the text that a CSV file would hold."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def json_value(value: Any) -> Any:
    """Convert `value` to the types that JSON has, with dates as ISO text."""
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
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return json_value(value.tolist())
    return value.decode(encoding_of(value), "replace") if isinstance(value, bytes) else str(value)


def flat(fields: Mapping[str, Any], depth: int = 3) -> dict[str, Any]:
    """Bring nested `fields` to the top, from up to `depth` levels down, under names such as "review.text"."""
    found: dict[str, Any] = {}
    for name, value in fields.items():
        if depth and isinstance(value, dict) and value and not next(iter(value)).isdigit():
            found |= {f"{name}.{inner}": item for inner, item in flat(value, depth - 1).items()}
        else:
            found[name] = value
    return found


def header_names(cells: Sequence[Any]) -> list[str]:
    """Return `cells` as text, with their white space normalised."""
    return [" ".join(cell_text(cell).split()) for cell in cells]


def filled(cells: Sequence[Any]) -> int:
    """Count the `cells` that are not blank."""
    return sum(map(bool, header_names(cells)))


def find_header(head: Sequence[Sequence[Any]], layout: Layout) -> int | None:
    """Find the row that names the expected columns and has at most a title above it.

    Args:
        head: The cells of the table's first rows.
        layout: Recognises the expected columns.

    Returns:
        The row's index, or None if there is no such row.
    """
    narrow_header = None
    widths_above: list[int] = []
    for index, cells in enumerate(head):
        if not (width := filled(cells)):
            continue
        widest = max(widths_above, default=0)
        # A title is narrower than the table, or else a few pairs such as "Exported" and a date.
        pairs_above = widest <= 2 and len(widths_above) <= 3 and not layout.default_columns
        if widest < width:
            under_title = narrow_header is None or not _has_number(cells)
        else:
            under_title = narrow_header is None and pairs_above and not _has_number(cells)
        if under_title and layout.is_header(header_names(cells)):
            if width > 2:
                return index
            # One or two cells may themselves be a title, such as "Reviews, March".
            if width == 2 or not (filled(cells[:1]) and _starts_table(head[index + 1 :])):
                narrow_header = index
        widths_above.append(width)
    return narrow_header


def _has_number(cells: Sequence[Any]) -> bool:
    return any(name.isdigit() for name in header_names(cells))


def is_tight(cells: Sequence[Any]) -> bool:
    """Return whether none of `cells` starts with a space, as those of prose split at its commas would."""
    return not any(cell_text(cell).startswith(" ") for cell in cells)


def _starts_table(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether these rows look like a table of several columns, whatever their names."""
    table = [cells for cells in rows if filled(cells)]
    if len(table) < 2 or filled(table[0]) < 2 or not is_tight(table[0]) or _has_number(table[0]):
        return False
    return all(1 < len(cells) <= len(table[0]) for cells in table)


def missing_header(head: Sequence[tuple[str, Sequence[Any]]], layout: Layout) -> LexbootError:
    """Make the error of `layout` for the row of `head`, (place, cells) pairs, that is most like a header."""
    place, cells = max(head, key=lambda row: min(filled(row[1]), 3))
    return layout.no_header(place, header_names(cells))


def grid_rows(header: Sequence[Any], grid: Iterable[tuple[str, list[Any]]], layout: Layout) -> Iterator[Row]:
    """Turn lists of cells into rows, skipping empty ones and repeats of the header, as in joined files.

    Args:
        header: The header's cells. A blank one is named "column N".
        grid: The place and the cells of each row under it.
        layout: Says whether a row may stop before the expected columns.

    Raises:
        LexbootError: A row has too many cells, or too few.
    """
    given = header_names(header)
    names: dict[str, None] = {}
    for number, name in enumerate(given, 1):
        name = name or f"column {number}"
        # A repeated name gains a space, which keeps both columns and lets the caller see the clash.
        spellings = (name, f"{name} ", f"{name} {number} ")
        name = next(spelling for spelling in spellings if spelling not in names)
        names[name] = None
    unnamed = [name for name, original in zip(names, given, strict=True) if not original]
    width = len(names)
    for place, cells in grid:
        is_empty_text = width == 1 and cells == [""]
        if not (is_empty_text or any(cell_text(cell).strip() for cell in cells)):
            continue
        if width > 1 and cells in (header, [CODE_FENCE]):
            continue
        if filled(cells[width:]) or (
            len(cells) < width and not layout.short_rows and not layout.is_header(given[: len(cells)])
        ):
            raise ColumnError(
                f"{place}: the header has {counted(width, 'column')}, but this row has {len(cells)}. "
                "Put double quotes round any text that holds the separator or a line break."
            )
        fields = dict(zip(names, cells + [""] * (width - len(cells)), strict=False))
        for name in unnamed:
            if fields[name] == "":
                del fields[name]
        yield Row(place, fields)
