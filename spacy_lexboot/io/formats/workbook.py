"""Excel workbooks (xlsx)."""

import datetime
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import IO, Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL

from ...errors import LexbootError
from ..decoding import without_surrogates
from .rows import HEAD_ROWS, Layout, Row, filled, find_header, grid_rows, json_value, missing_header

_ZERO_PADDED = re.compile("00+")
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")
_BATCH_ROWS = 200


def workbook_rows(file: IO[bytes], name: str, layout: Layout) -> Iterator[Row]:
    """Yield the rows of every visible sheet that has the expected columns.

    Args:
        file: The workbook, which must be seekable.
        name: What messages call it.
        layout: The columns that the caller expects.
    """
    first_other = None
    found = False
    for sheet in _guarded(_sheets(file, data_only=True), name):
        grid = _guarded(_cells(sheet, file, name), name)
        head = list(islice(grid, HEAD_ROWS))
        index = find_header([cells for _, cells in head], layout)
        if index is not None:
            found = True
            yield from _sheet_rows(head[index][1], chain(head[index + 1 :], grid), layout)
        elif first_other is None and any(filled(cells) for _, cells in head):
            first_other = head, grid
    if first_other and not found:
        head, grid = first_other
        if not layout.default_columns:
            raise missing_header(head, layout)
        yield from _sheet_rows(layout.default_columns, chain(head, grid), layout)


def _sheet_rows(
    header: Sequence[Any], grid: Iterable[tuple[str, list[Any]]], layout: Layout
) -> Iterator[Row]:
    """A sheet has no ragged rows: cells to the right of the header are columns without a name."""
    for length, rows in groupby((row for row in grid if filled(row[1])), key=lambda row: len(row[1])):
        names = [*header, *[""] * (length - len(header))]
        yield from grid_rows(names, rows, replace(layout, short_rows=True))


def _guarded(items: Iterator[Any], name: str) -> Iterator[Any]:
    """Run openpyxl, which warns of styles that it skips and has no error type of its own."""
    while True:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                batch = list(islice(items, _BATCH_ROWS))
        except Exception as error:
            raise LexbootError(
                f"{name} is not an xlsx workbook, or is damaged ({error}). "
                "Unpack it if it is a zip archive, or else save it again as xlsx or CSV."
            ) from error
        if not batch:
            return
        yield from batch


def _sheets(file: IO[bytes], data_only: bool) -> Iterator[Any]:
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size, which would drop rows
            yield sheet


def _cells(sheet: Any, file: IO[bytes], name: str) -> Iterator[tuple[str, list[Any]]]:
    formulas = _formula_rows(file, sheet.title)
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_value(cell) for cell in row]
        # Scripts store a text such as "=) so good" as a formula, which then has no value.
        if any(cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n" for cell in row):
            written = next(values for at, values in formulas if at == number)
            for column, (cell, formula) in enumerate(zip(row, written, strict=False)):
                if cell.value is None and cell.data_type == "n" and isinstance(formula, str):
                    cells[column] = formula
        yield f"{name}, sheet {sheet.title!r}, row {number}", cells


def _formula_rows(file: IO[bytes], title: str) -> Iterator[tuple[int, tuple[Any, ...]]]:
    for sheet in _sheets(file, data_only=False):
        if sheet.title == title:
            yield from enumerate(sheet.iter_rows(values_only=True), 1)


def _value(cell: Any) -> Any:
    """A cell's value as the sheet shows it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        text = _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
        return without_surrogates(text.replace("\r\n", "\n"))
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and "h" not in cell.number_format.lower():
        return json_value(value.date() if value.time() == datetime.time() else value)
    return json_value(value)
