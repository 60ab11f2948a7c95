"""Rows that are already in memory: a DataFrame, or a list of dicts, tuples or strings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ...errors import LexbootError
from .rows import Layout, Row, json_value


@dataclass(frozen=True)
class Records:
    """Rows in memory, with the name of the argument that gave them, for messages."""

    name: str
    rows: Any

    def __str__(self) -> str:
        return self.name


def is_frame(value: Any) -> bool:
    """Return whether `value` is a pandas DataFrame, without importing pandas."""
    return hasattr(value, "itertuples") and hasattr(value, "columns")


def is_missing(value: Any) -> bool:
    """Return whether `value` is None, NaN, or one of pandas's marks for an empty cell."""
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, float) and value != value)
    )


def table_source(value: Any, name: str) -> Path | Records:
    """Return `value` as a Path if it is a path, and otherwise as the `Records` of the argument `name`."""
    if isinstance(value, str | PathLike):
        return Path(value)
    if not isinstance(value, Records | Iterable):
        raise LexbootError(f"`{name}=...` is a {type(value).__name__}. Give a path, a DataFrame or a list.")
    return value if isinstance(value, Records) else Records(name, value)


def record_rows(records: Records, layout: Layout) -> Iterator[Row]:
    """Yield `records` as rows of JSON types. `layout` names the values of bare strings and tuples."""
    rows = records.rows
    if is_frame(rows):
        names = list(map(str, rows.columns))
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise LexbootError(f"{records}: two columns are named {repeated[0]!r}. Rename or remove one.")
        rows = (dict(zip(names, row, strict=True)) for row in rows.itertuples(index=False, name=None))
    for number, row in enumerate(rows):
        place = f"{records}[{number}]"
        if isinstance(row, str):
            row = {layout.text_column: row}
        elif isinstance(row, tuple | list) and len(row) <= len(layout.tuple_columns):
            row = dict(zip(layout.tuple_columns, row, strict=False))
        elif not isinstance(row, Mapping):
            raise LexbootError(f"{place} is a {type(row).__name__}. Give each row as a dict.")
        yield Row(
            place, {str(k): None if is_missing(value) else json_value(value) for k, value in row.items()}
        )
