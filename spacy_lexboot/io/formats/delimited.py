"""CSV and TSV, and plain text, which can only be told from them by its content."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from ... import limits
from ...errors import LexbootError
from .rows import HEAD_ROWS, Layout, Row, filled, find_header, grid_rows, is_tight, missing_header

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\x1f"  # stands for the separator of a file that has none
_INCHES = re.compile(r'(?<!of)(?<!/) \d\d?(\.\d)?"\s*$')
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


class _Reading(NamedTuple):
    """The first rows of a file, as one separator splits them."""

    separator: str
    padded: bool  # whether a space follows each separator
    rows: list[tuple[str, list[str]]]
    header: int | None

    @property
    def names(self) -> list[str]:
        return self.rows[self.header or 0][1]

    def rows_as_wide(self) -> list[bool]:
        """For each row under the header (or the first row), whether it has as many cells."""
        return [len(cells) == len(self.names) for _, cells in self.rows[(self.header or 0) + 1 :] if cells]

    def fit(self) -> tuple[bool, int, int]:
        """Higher for a likelier separator."""
        return filled(self.names) > 1, sum(self.rows_as_wide()), filled(self.names)

    def has_columns(self) -> bool:
        """Whether the lines form several columns, under at most a short title."""
        rows = [cells for _, cells in self.rows if filled(cells)]
        title = next((index for index, cells in enumerate(rows[:4]) if filled(cells) > 1), None)
        if title is None or len(rows) - title < (2 if self.separator == "\t" else 3):
            return False
        return is_tight(rows[title]) and all(len(cells) == len(rows[title]) for cells in rows[title:])

    def is_table(self) -> bool:
        """Whether these lines are surely not prose, one of which might hold a word such as "review"."""
        if self.header is None:
            return self.has_columns()
        if len(self.names) == 1:
            return self.header == 0
        alike = self.rows_as_wide()
        if not is_tight(self.names):
            return self.header == 0 and len(alike) > 1 and all(alike)
        return 2 * sum(alike) >= len(alike) and (self.header == 0 or bool(alike))


def delimited_rows(lines: Iterator[str], name: str, suffix: str, layout: Layout) -> Iterator[Row]:
    """Detect a text file's separator and header, and yield its rows. Plain text has a row for each line.

    Args:
        lines: The file's decoded lines.
        name: What messages call the file.
        suffix: Its suffix. With .csv, .tsv or .tab it is never taken for plain text.
        layout: The columns that the caller expects.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
    head = _first_lines(lines)
    lines = chain(head, lines)
    readings = [_read_head(head, name, separator, layout) for separator in _separators(head)]
    if any(reading.header is None and reading.has_columns() for reading in readings):
        readings.pop()  # so that a title such as "Reviews" does not pass for the only column's name
    if suffix not in _TABLE_SUFFIXES:
        readings = [reading for reading in readings if reading.rows and reading.is_table()]
        if not readings:
            yield from _plain_rows(lines, name, layout)
            return
    readings = [reading for reading in readings if any(filled(cells) for _, cells in reading.rows)]
    if not readings:
        return

    if headed := [reading for reading in readings if reading.header is not None]:
        best = max(headed, key=_Reading.fit)
        padded = best.padded or (len(best.names) > 1 and all(cell.startswith(" ") for cell in best.names[1:]))
        grid = _split(lines, name, best.separator, padded)
        _, header = next(islice(grid, best.header, None))
        yield from grid_rows(header, grid, layout)
        return
    best = max(readings, key=lambda reading: (reading.is_table(), reading.separator != _ONE_COLUMN))
    if not layout.default_columns:
        raise missing_header(best.rows, layout)
    separator = best.separator if best.is_table() or suffix == ".csv" else "\t"
    yield from grid_rows(layout.default_columns, _split(lines, name, separator), layout)


def _first_lines(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if len(head) == HEAD_ROWS or size > limits.MAX_REVIEW_CHARACTERS:
            break
    return head


def _separators(head: Sequence[str]) -> list[str]:
    """The separators that the first lines suggest. Prose and titles mislead a guess from all at once."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    found = []
    for line in head:
        with suppress(csv.Error):
            found.append(sniffer.sniff(line[:500], _SEPARATORS).delimiter)
    return [*dict.fromkeys(separator for separator in found if separator in _SEPARATORS), _ONE_COLUMN]


def _read_head(head: Sequence[str], name: str, separator: str, layout: Layout) -> _Reading:
    padded = any(re.match(f'"[^"]+"{re.escape(separator)} "', line) for line in head)
    rows = []
    # The head may end inside quotes; a real fault is reported when the whole file is read.
    with suppress(LexbootError):
        for row in _split(head, name, separator, padded):
            rows.append(row)
    header = find_header([cells for _, cells in rows], layout)
    if separator == _ONE_COLUMN and header is not None and set(rows[header][1][0]) & set(_SEPARATORS):
        header = None
    return _Reading(separator, padded, rows, header)


def _split(
    lines: Iterable[str], name: str, separator: str, padded: bool = False
) -> Iterator[tuple[str, list[str]]]:
    """The cells of each row, with the place where it starts."""
    source = iter(lines)
    again: list[str] = []  # lines to read once more, last first
    taken: list[str] = []

    def take() -> str | None:
        line = again.pop() if again else next(source, None)
        if line is not None:
            taken.append(line)
        return line

    number = 1
    reader = None
    has_quoting = False
    while True:
        reader = reader or csv.reader(
            iter(take, None), delimiter=separator, strict=True, skipinitialspace=padded
        )
        place = f"{name}, line {number}"
        try:
            cells = next(reader, None)
            if cells and len(taken) > 1:
                _check_quote(taken, cells, separator, place, has_quoting)
            has_quoting = has_quoting or bool(cells and '"' in taken[0] and '"' not in "".join(cells))
        except csv.Error as error:
            cells = _unquoted(taken[0], separator, place, error)
            again.extend(reversed(taken[1:]))
            del taken[1:]
            reader = None
        if cells is None:
            return
        yield place, cells
        number += len(taken)
        taken.clear()


def _check_quote(lines: list[str], cells: list[str], separator: str, place: str, has_quoting: bool) -> None:
    """Two stray quotes, as in `"Best pizza` and `only 12"`, make one cell of all the rows between them."""
    rows = [line for line in lines if not line.isspace()]
    if separator == _ONE_COLUMN:
        is_stray = not has_quoting and bool(_INCHES.search(lines[-1]))
    elif min(len(cells), len(rows)) == 1 or any(row.count(separator) != len(cells) - 1 for row in rows):
        return
    elif separator == "\t":
        raise csv.Error("stray quote")
    else:  # prose has commas too, so the lines must also start alike, as with an id or a date
        starts = {re.sub(r"\d+", "0", row.partition(separator)[0]) for row in rows}
        is_stray = len(starts) == 1 and "0" in min(starts) and len(rows) * len(cells) > 4
    if is_stray:
        raise LexbootError(
            f"{place}: a stray quote seems to join {len(rows):,} rows into one cell. Remove it or, if they "
            "are one review, save the file as xlsx or JSON Lines."
        )


def _unquoted(line: str, separator: str, place: str, error: csv.Error) -> list[str]:
    """Many programs write TSV with no quoting, so that a quote is just part of the text."""
    if separator in ("\t", _ONE_COLUMN):
        return line.rstrip("\r\n").split(separator)
    raise LexbootError(
        f"{place}: a quote in this row is not closed, or has text after it ({error}). "
        'Put quotes round the whole cell, and write a quote inside it as "".'
    ) from error


def _plain_rows(lines: Iterable[str], name: str, layout: Layout) -> Iterator[Row]:
    """A row for each line. Blank lines count, except at the end: position is a line's only id."""
    last = 0
    for number, line in enumerate(lines, 1):
        if line.strip("\x1a").strip():
            for blank in range(last + 1, number):
                yield Row(f"{name}, line {blank}", {layout.text_column: ""})
            yield Row(f"{name}, line {number}", {layout.text_column: line.rstrip("\r\n")})
            last = number
