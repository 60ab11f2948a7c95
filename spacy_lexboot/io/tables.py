"""Read rows from a file in any supported format, which is detected from its content before its name."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import IO

from .. import limits
from ..errors import LexbootError
from .decoding import (
    Source,
    decoded_lines,
    format_suffix,
    joined_lines,
    open_source,
    source_name,
    whole_lines,
)
from .folders import files_in, members_of, partition_fields
from .formats.delimited import delimited_rows
from .formats.json_rows import JSON_LINES_SUFFIXES, json_rows
from .formats.parquet import parquet_rows
from .formats.records import Records, record_rows
from .formats.rows import HEAD_ROWS, ColumnError, Layout, Row, cell_text, column_key, json_value, listed
lazy from .formats.workbook import workbook_tables

type Tables = Iterator[Iterator[Row]]

_JSON_SUFFIXES = (".json", *JSON_LINES_SUFFIXES)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*("[^\n]*"\s*[,\]]|\]\s*$)')
_WHOLE_FILE_SUFFIXES = (".txt", ".text", ".md", ".html", ".htm")
_MARKUP_SUFFIXES = (".xml", ".yml", ".yaml", ".toml", ".sql")
# A review may start with a tag such as <p>, but not with one of these.
_MARKUP_START = re.compile(
    r"\s*(<\?xml|<!|<(html|head|meta|style|body|table|rss|feed)\b|<(?!p>|br>|div>)\w+>\s*(<\w+[^>]*>\s*<|$)"
    r"|\{\\rtf|mime-version:)",
    re.IGNORECASE,
)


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
        return ColumnError(
            f"{place}: no column {listed(missing)}. The columns are {listed(names)}. "
            f"The file needs {listed(columns)}."
        )

    layout = Layout(
        is_header=lambda names: required <= set(map(column_key, names)),
        no_header=no_header,
        text_column=next(iter(expected.values()), "text"),
        default_columns=tuple(expected.values()) if headerless else (),
        tuple_columns=tuple(expected.values()),
        is_needed=lambda name: column_key(name) in expected,
    )
    key_of = lru_cache(1024)(column_key)
    if isinstance(path, Records):
        rows = record_rows(path, layout)
    else:
        rows = chain.from_iterable(file_tables(Path(path), layout))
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
        layout.account.rows += 1
        yield Row(place, fields)
    if layout.account.has_skipped:
        layout.account.tell(source_name(Path(str(path))))


def file_tables(path: Path, layout: Layout) -> Tables:
    """Yield each table in the file at `path`, such as a workbook's sheets, finding its header by `layout`.

    A table must be read before the next is asked for.
    """
    with open_source(path) as source:
        yield from _tables(source, path, layout)


def folder_tables(folder: Path, layout: Layout) -> Tables:
    """Yield the tables of every file in `folder`, as `file_tables` does. A text file is one row."""
    for file in files_in(folder, layout.account):
        with open_source(file) as source:
            yield from _member_tables(source, file.relative_to(folder), layout)


def _member_tables(source: Source, path: PurePath, layout: Layout, in_archive: bool = False) -> Tables:
    """The tables of one file among several, whose `path` starts from their folder."""
    if format_suffix(path) in _WHOLE_FILE_SUFFIXES:
        limit = limits.MAX_REVIEW_CHARACTERS
        text = joined_lines(decoded_lines(source, layout.encoding, layout.account), limit + 2).removesuffix(
            "\n"
        )
        if len(text) > limit:
            fix = "In a folder each text file is one review. If each line is one, name the file itself."
            raise limits.past_limit(source.name, "the review is over {} characters", limit, fix)
        yield iter([Row(source.name, {"file": json_value(path.as_posix()), layout.text_column: text})])
        return
    more = json_value(partition_fields(path))
    for rows in _tables(source, path, layout, in_archive):
        yield (Row(place, more | fields) for place, fields in rows) if more else rows


def _tables(source: Source, path: PurePath, layout: Layout, in_archive: bool = False) -> Tables:
    if source.head.startswith(b"PAR1"):
        with _seekable(source) as file:
            yield parquet_rows(file, source.name)
    elif not source.head.startswith(b"PK\x03\x04"):
        suffix = format_suffix(PurePath(re.sub(r"\.(bz2|xz|zst)$", "", path.name)))
        yield _text_rows(source, suffix, layout)
    else:
        with _seekable(source) as file, zipfile.ZipFile(file) as archive:
            if in_archive or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                yield from workbook_tables(file, source.name, layout)
            else:
                yield from _archive_tables(archive, source.name, layout)


def _archive_tables(archive: zipfile.ZipFile, name: str, layout: Layout) -> Tables:
    """An archive of one file is read as that file, and any other as a folder."""
    members = members_of(archive, layout.account)
    read = _tables if len(members) == 1 else _member_tables

    def opened(member: str) -> IO[bytes]:
        try:
            return archive.open(member)
        except RuntimeError as error:  # a password, or a rare method of compression
            raise LexbootError(f"Cannot unpack {name} ({error}). Unpack it first.") from error

    for member in members:
        with open_source(Path(member), f"{name}/{member}", partial(opened, member)) as source:
            yield from read(source, PurePath(member), layout, in_archive=True)


def _text_rows(source: Source, suffix: str, layout: Layout) -> Iterator[Row]:
    lines = decoded_lines(source, layout.encoding, layout.account)
    head: list[str] = []
    for line in islice(lines, HEAD_ROWS):
        head.append(line)
        if len(line.strip()) > 1:
            break
    start = "".join(line[:1000] for line in head)
    if len(head) < HEAD_ROWS and not any(map(str.strip, head)):
        raise LexbootError(f"{source.name} is empty. Check the path, or save the file again.")
    if suffix in _MARKUP_SUFFIXES or _MARKUP_START.match(start):
        raise LexbootError(
            f"{source.name} holds markup, such as XML or a web page, which is not read as a table. "
            "Save it as CSV, xlsx or JSON Lines."
        )
    if suffix in _JSON_SUFFIXES or _JSON_START.match(start):
        yield from json_rows(chain(head, lines), source.name, suffix, layout)
    else:
        yield from delimited_rows(whole_lines(chain(head, lines), source.name), source.name, suffix, layout)


@contextmanager
def _seekable(source: Source) -> Iterator[IO[bytes]]:
    """Zip files and Parquet keep their index at the end, so a pipe or a gzipped file is first copied out."""
    with source.path.open("rb") if source.path else tempfile.TemporaryFile() as file:
        if not source.path:
            shutil.copyfileobj(source, file)
        yield file
