"""Write a table as CSV, TSV, xlsx or Parquet, or give it as a DataFrame."""

import csv
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from io import TextIOWrapper
from itertools import islice
from typing import IO, Any, NamedTuple

lazy from pandas import DataFrame
lazy from xlsxwriter import Workbook

from ..errors import LexbootError
from .cells import table_text
from .spool import Spool

TABLE_FORMATS = ("csv", "tsv", "xlsx", "parquet")
# Excel's limits. It keeps 15 digits of a number.
SHEET_ROWS = 1_048_576
_LARGEST_NUMBER = 10**15
_PARQUET_BATCH_ROWS = 20_000

# The cells with which several rows start, and the rest of each of those rows.
RowGroup = tuple[Sequence[Any], Iterable[Sequence[Any]]]


class Table(NamedTuple):
    """Named columns, and rows of text, numbers and None."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def frame(self) -> DataFrame:
        """The table as a pandas DataFrame."""
        return DataFrame(list(self.rows), columns=list(self.columns))


def write_table(file: IO[bytes], table: Table, format_name: str = "tsv", for_excel: bool = False) -> None:
    """Write a table of our own, whose floats need no more than six digits in CSV or TSV.

    Args:
        file: A binary file, which stays open.
        table: The table.
        format_name: One of TABLE_FORMATS.
        for_excel: Start CSV with a byte order mark.
    """
    rows = table.rows
    if format_name in ("csv", "tsv"):
        rows = [[f"{cell:.6g}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    write_groups(file, table.columns, [((), rows)], format_name, for_excel)


def write_groups(
    file: IO[bytes],
    columns: Sequence[str],
    groups: Iterable[RowGroup],
    format_name: str,
    for_excel: bool = False,
    sheet: str = "Table",
) -> None:
    """Write a table of any length in constant memory. Text stays text when a spreadsheet opens it.

    Args:
        file: A binary file, which stays open.
        columns: The header.
        groups: The rows. Those that start alike come as a group, so that a long review is quoted only once.
        format_name: One of TABLE_FORMATS.
        for_excel: Start CSV with a byte order mark, without which Excel does not read it as UTF-8.
        sheet: The name of an xlsx file's first sheet.
    """
    if format_name in ("csv", "tsv"):
        encoding = "utf-8-sig" if for_excel and format_name == "csv" else "utf-8"
        _write_delimited(file, columns, groups, "," if format_name == "csv" else "\t", encoding)
        return
    rows = ([*shared, *rest] for shared, rests in groups for rest in rests)
    if format_name == "xlsx":
        _write_workbook(file, columns, rows, sheet)
    else:
        _write_parquet(file, columns, rows)


class _Echo:
    """A file that makes a csv writer return each line."""

    write = str


def _write_delimited(
    file: IO[bytes], columns: Sequence[str], groups: Iterable[RowGroup], delimiter: str, encoding: str
) -> None:
    writer = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n")

    def line(cells: Iterable[Any]) -> str:
        return writer.writerow([table_text(cell) if isinstance(cell, str) else cell for cell in cells])

    out = TextIOWrapper(file, encoding, newline="")
    try:
        out.write(line(columns))
        for shared, rests in groups:
            start = line(shared)[:-1] + delimiter if shared else ""
            out.write("".join([start + line(rest) for rest in rests]))
    finally:
        out.detach()


def _write_workbook(
    file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[Any]], name: str
) -> None:
    """Text is stored as text, so it needs no guard. Rows that a sheet has no room for go on the next."""

    def new_sheet() -> Any:
        number = len(book.worksheets()) + 1
        sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
        sheet.freeze_panes(1, 0)
        _write_cells(sheet, 0, columns)
        return sheet

    with (
        tempfile.TemporaryDirectory() as scratch,
        Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        sheet, at = new_sheet(), 1
        for row in rows:
            if at == SHEET_ROWS:
                sheet, at = new_sheet(), 1
            _write_cells(sheet, at, row)
            at += 1


def _write_cells(sheet: Any, row: int, cells: Sequence[Any]) -> None:
    for column, cell in enumerate(cells):
        if cell is None or cell == "":
            continue
        if isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < _LARGEST_NUMBER):
            sheet.write_number(row, column, cell)
        elif (text := str(cell)).startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take such a string for its own markup.
            sheet.write_rich_string(row, column, "<", "r", text[2:])
        else:
            sheet.write_string(row, column, text)


def import_pyarrow(job: str) -> Any:
    """Import and return pyarrow, or raise a LexbootError that says that `job` needs it."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise LexbootError(f"{job} needs the parquet extra: pip install 'spacy-lexboot[parquet]'") from error
    return pyarrow


def _write_parquet(file: IO[bytes], columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Rows wait in a file until each column's type is known. A column of mixed types becomes text."""
    pyarrow = import_pyarrow("Writing Parquet")
    numeric: dict[tuple[type, ...], Any] = {
        (bool,): pyarrow.bool_(),
        (int,): pyarrow.int64(),
        (float,): pyarrow.float64(),
    }
    numeric[float, int] = pyarrow.float64()
    found: list[set[type]] = [set() for _ in columns]
    with Spool() as spool:
        while batch := list(zip(*islice(rows, _PARQUET_BATCH_ROWS), strict=True)):
            spool.add(batch)
            for kinds, cells in zip(found, batch, strict=True):
                # A larger whole number would not survive as a float, or perhaps even in 64 bits.
                kinds.update(
                    str if type(c) is int and abs(c) > 2**53 else type(c) for c in cells if c is not None
                )
        types = [numeric.get(tuple(sorted(kinds, key=str)), pyarrow.string()) for kinds in found]
        schema = pyarrow.schema(zip(columns, types, strict=True))
        with pyarrow.parquet.ParquetWriter(file, schema) as writer:
            for batch in spool:
                arrays = [
                    [None if cell is None else str(cell) for cell in cells] if kind == "string" else cells
                    for kind, cells in zip(types, batch, strict=True)
                ]
                writer.write_table(pyarrow.table(list(map(list, arrays)), schema=schema))
