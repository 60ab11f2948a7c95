"""Excel workbooks (xlsx)."""

import datetime
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import IO, Any, NamedTuple

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from ...errors import LexbootError
from ..decoding import without_surrogates
from .rows import (
    HEAD_ROWS,
    Layout,
    Row,
    filled,
    find_header,
    grid_rows,
    header_names,
    json_value,
    listed,
    missing_header,
)

_ZERO_PADDED = re.compile("00+")
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")
_BATCH_ROWS = 200
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")
# A function, a reference or a constant. Scripts also store a text such as "=) so good" as a formula.
_FORMULA = re.compile(
    r"""=\s*[+(-]*([A-Za-z_][\w.]*\(|\$?[A-Z]{1,3}\$?\d|('[^']+'|\w+)!\$?[A-Z]|"|[\d.+*/-]+$)"""
)
_AGGREGATE = re.compile(r"\b(SUM|AVERAGE|COUNT|SUBTOTAL)\w*\(", re.IGNORECASE)


class _Uncomputed(str):
    """A formula that no spreadsheet has given a value."""


class _Merged(NamedTuple):
    """A cell that is merged with one above it, with that one's value."""

    value: Any


def workbook_tables(file: IO[bytes], name: str, layout: Layout) -> Iterator[Iterator[Row]]:
    """Yield the rows of each visible sheet that has the expected columns.

    Args:
        file: The workbook, which must be seekable.
        name: What messages call it.
        layout: The columns that the caller expects. Its account is told of the other sheets.
    """
    others = []
    found = False
    for sheet in _guarded(_sheets(file, data_only=True), name):
        grid = _guarded(_cells(sheet, file, name), name)
        head = list(islice(grid, HEAD_ROWS))
        if not any(filled(cells) for _, cells in head):
            continue
        if sheet.sheet_state != "visible":
            layout.account.skip("hidden sheet", repr(sheet.title))
        elif (index := find_header([cells for _, cells in head], layout)) is not None:
            found = True
            yield _sheet_rows(head[index][1], chain(head[index + 1 :], grid), layout)
        else:
            others.append((sheet.title, head, grid))
    if others and not found:
        _, head, grid = others.pop(0)
        if not layout.default_columns:
            raise missing_header(head, layout)
        yield _sheet_rows(layout.default_columns, chain(head, grid), layout)
    for title, _, _ in others:
        layout.account.skip("sheet", f"{title!r} with other columns")


def _sheet_rows(
    header: Sequence[Any], grid: Iterable[tuple[str, list[Any]]], layout: Layout
) -> Iterator[Row]:
    """A sheet has no ragged rows: cells to the right of the header are columns without a name."""
    titles = header_names(header)

    def shown(place: str, column: int, cell: Any) -> Any:
        title = titles[column] if column < len(titles) else ""
        if isinstance(cell, _Merged):  # a review that spans several rows is still one review
            return "" if layout.is_text(title) else shown(place, column, cell.value)
        if not isinstance(cell, _Uncomputed):
            return cell
        if layout.is_needed(title) and not _AGGREGATE.search(cell):
            raise LexbootError(
                f"{place}: the formula {listed([cell])} has no value yet. Open the file in a spreadsheet "
                "program, and save it."
            )
        layout.account.skip("formula", "with no value")
        return ""

    grid = (
        (place, [shown(place, *cell) for cell in enumerate(cells)])
        for place, cells in grid
        if filled([cell for cell in cells if not isinstance(cell, _Merged)])
    )
    for length, rows in groupby(grid, key=lambda row: len(row[1])):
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
                f"{name} is not an xlsx workbook, or is damaged ({error}). Save it again as xlsx or CSV."
            ) from error
        if not batch:
            return
        yield from batch


def _sheets(file: IO[bytes], data_only: bool) -> Iterator[Any]:
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size, which would drop rows
        yield sheet


def _cells(sheet: Any, file: IO[bytes], name: str) -> Iterator[tuple[str, list[Any]]]:
    formulas, merges = _formula_rows(file, sheet.title), _merges(sheet)
    above: dict[int, tuple[int, Any]] = {}  # for each column, the last row and the value of its merged cell
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_value(cell) for cell in row]
        if any(cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n" for cell in row):
            written = next(values for at, values in formulas if at == number)
            for column, (cell, formula) in enumerate(zip(row, written, strict=False)):
                if cell.value is None and cell.data_type == "n" and isinstance(formula, str):
                    cells[column] = _Uncomputed(formula) if _FORMULA.match(formula) else formula
        for column, (last, value) in above.items():
            if number <= last:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = _Merged(value)
        above |= {at: (last, cells[at]) for at, last in merges.get(number, ()) if filled(cells[at : at + 1])}
        yield f"{name}, sheet {sheet.title!r}, row {number}", cells


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of each merged cell, by its first row. openpyxl skips them when it streams."""
    merges: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        tail = b""
        while block := xml.read(1 << 20):
            for cells in _MERGED.findall(tail + block):
                left, top, _, bottom = range_boundaries(cells.decode())
                merges.setdefault(top, []).append((left - 1, bottom))
            tail = block[-100:]
    return merges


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
