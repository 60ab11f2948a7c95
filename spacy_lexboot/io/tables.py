"""Read rows from a file in any supported format, which is detected from its content before its name."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import IO

from ..errors import LexbootError
from .decoding import Source, decoded_lines, format_suffix, open_source, whole_lines
from .formats.delimited import delimited_rows
from .formats.json_rows import JSON_LINES_SUFFIXES, json_rows
from .formats.parquet import parquet_rows
from .formats.records import Records, record_rows
from .formats.rows import HEAD_ROWS, Layout, Row, cell_text, column_key, listed
lazy from .formats.workbook import workbook_rows

_JSON_SUFFIXES = (".json", *JSON_LINES_SUFFIXES)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*("[^\n]*"\s*[,\]]|\]\s*$)')


def read_rows(
    path: Path | str | Records,
    columns: Sequence[str] = (),
    optional: Sequence[str] = (),
    headerless: bool = False,
) -> Iterator[Row]:
    """Stream the rows of JSON Lines, a JSON array, CSV, TSV, xlsx, Parquet or `Records`.

    The expected columns get the names given here, however the file spells them ("Term " for "term"). Their
    single values are text in every format, and "" when empty. Other fields are as in the file. A line of
    plain text or a bare JSON string is the first expected column.

    Args:
        path: The table. "-" is standard input.
        columns: The columns that every row must have.
        optional: Further expected columns, which the file may lack.
        headerless: Allow a table with no header, whose columns are then `columns` and `optional` in order.
    """
    expected = {column_key(name): name for name in (*columns, *optional)}
    required = set(map(column_key, columns))

    def no_header(place: str, names: Sequence[str]) -> LexbootError:
        present = set(map(column_key, names))
        missing = [name for name in columns if column_key(name) not in present]
        return LexbootError(
            f"{place}: no column {listed(missing)}. The columns are {listed(names)}. "
            f"The file needs {listed(columns)}."
        )

    layout = Layout(
        is_header=lambda names: required <= set(map(column_key, names)),
        no_header=no_header,
        text_column=next(iter(expected.values()), "text"),
        default_columns=tuple(expected.values()) if headerless else (),
        tuple_columns=tuple(expected.values()),
    )
    key_of = lru_cache(1024)(column_key)
    rows = record_rows(path, layout) if isinstance(path, Records) else stream_rows(Path(path), layout)
    for place, given in rows:
        fields = {}
        for name, value in given.items():
            if (known := expected.get(key_of(name))) is None:
                fields[name] = value
            elif known in fields:
                raise LexbootError(f"{place}: two columns are named {known!r}. Rename or remove one.")
            else:
                fields[known] = value if isinstance(value, list | dict) else cell_text(value)
        if not all(name in fields for name in columns):
            raise no_header(place, list(given))
        yield Row(place, fields)


def stream_rows(path: Path, layout: Layout) -> Iterator[Row]:
    """Stream the rows of the file at `path` under its own field names, finding its header by `layout`."""
    with open_source(path) as source:
        if source.head.startswith(b"PK\x03\x04"):
            with _seekable(path, source) as file:
                yield from workbook_rows(file, source.name, layout)
        elif source.head.startswith(b"PAR1"):
            with _seekable(path, source) as file:
                yield from parquet_rows(file, source.name)
        else:
            yield from _text_rows(source, format_suffix(path), layout)


def _text_rows(source: Source, suffix: str, layout: Layout) -> Iterator[Row]:
    lines = decoded_lines(source)
    head: list[str] = []
    for line in islice(lines, HEAD_ROWS):
        head.append(line)
        if len(line.strip()) > 1:
            break
    start = "".join(line[:1000] for line in head)
    if len(head) < HEAD_ROWS and not any(map(str.strip, head)):
        raise LexbootError(f"{source.name} is empty. Check the path, or save the file again.")
    if suffix in _JSON_SUFFIXES or _JSON_START.match(start):
        return json_rows(chain(head, lines), source.name, suffix, layout)
    return delimited_rows(whole_lines(chain(head, lines), source.name), source.name, suffix, layout)


@contextmanager
def _seekable(path: Path, source: Source) -> Iterator[IO[bytes]]:
    """xlsx and Parquet keep their index at the end, so a pipe or a gzipped file is first copied out."""
    if str(path) != "-" and path.is_file():
        with path.open("rb") as file:
            if file.read(len(source.head)) == source.head:
                yield file
                return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(source, copy)
        yield copy
