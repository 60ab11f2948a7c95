"""Open a file or standard input, gzipped or not, as bytes or as lines of text."""

import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

lazy from bs4.dammit import UnicodeDammit

from .. import limits
from ..errors import LexbootError

_HEAD_BYTES = 1024
_MOST_NAME_WORDS = 4  # so that a sentence such as "It cannot open my data.csv" is no path
_FILE_NAME = re.compile(
    r"[^\n]*\.(csv|tsv|tab|json|jsonl|ndjson|xlsx?|parquet|spacy|txt|text|gz|zip)|[.~]{0,2}/\S+|[a-z]:\\.*",
    re.IGNORECASE,
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


class Source(io.RawIOBase):
    """A binary `stream` whose first bytes can be read from `head` without consuming them, even in a pipe.

    Messages call it `name`.
    """

    def __init__(self, stream: Any, name: str) -> None:
        self.name = name
        self.head: bytes = stream.read(_HEAD_BYTES)
        self._unread = io.BytesIO(self.head)
        self._stream = stream

    def readable(self) -> bool:
        """Return True, as `io.BufferedReader` requires."""
        return True

    def readinto(self, buffer: Any) -> int:
        """Read into `buffer`, starting with the bytes of `head`, and return how many were read."""
        return self._unread.readinto(buffer) or self._stream.readinto(buffer)


def source_name(path: Path) -> str:
    """Return what messages call `path`: the path itself, or "standard input" for "-"."""
    return "standard input" if str(path) == "-" else str(path)


def format_suffix(path: Path) -> str:
    """Return the suffix of `path` that names its format: ".csv" for "Reviews.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """Open `path`, or standard input for "-", and decompress gzip. Any read failure is a LexbootError."""
    name = source_name(path)
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
            source = Source(stream, name)
            if source.head.startswith(b"\x1f\x8b"):
                source = Source(stack.enter_context(gzip.open(io.BufferedReader(source))), name)
            yield source
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeDecodeError) as error:
        raise LexbootError(f"{name} is damaged or cut short ({error}). Copy or save it again.") from error
    except FileNotFoundError as error:
        raise LexbootError(f"{name} does not exist. Check the path.") from error
    except OSError as error:
        raise LexbootError(f"Cannot read {name}: {error.strerror or error}.") from error


def decoded_lines(source: Source) -> Iterator[str]:
    """Detect the encoding of `source` and yield its lines, with every line ending as "\\n".

    A line past the row limit comes in several pieces. A binary file raises a LexbootError.
    """
    encoding = json.detect_encoding(source.head)
    if _is_binary(source.head, encoding):
        raise LexbootError(
            f"{source.name} is not a text file. Save it as JSON Lines, CSV, TSV, xlsx, Parquet or plain text."
        )
    narrow = encoding.startswith("utf-8")
    errors = "surrogateescape" if narrow else "surrogatepass"
    with io.TextIOWrapper(io.BufferedReader(source, 1 << 16), encoding, errors) as text:
        for line in iter(partial(text.readline, limits.MAX_ROW_CHARACTERS + 1), ""):
            if line.isascii():
                yield line
            else:
                yield decode(line.encode("utf-8", errors)) if narrow else without_surrogates(line)


def _is_binary(head: bytes, encoding: str) -> bool:
    start = head.decode(encoding, "replace")
    if encoding.endswith(("-be", "-le")) and 2 * sum(map(str.isascii, start)) < len(start):
        return True  # without a byte-order mark, zero bytes were the only evidence of UTF-16
    # Compressed data has a control character in about every tenth byte.
    return len(_CONTROL.findall(start)) > 8 + len(start) // 32 or start.startswith("%PDF-")


def decode(data: bytes) -> str:
    """Decode `data` as UTF-8 or Windows-1252. Line by line, this handles late accents and joined files."""
    return UnicodeDammit(data, ["utf-8", "windows-1252", "iso-8859-1"]).unicode_markup or ""


def without_surrogates(text: str) -> str:
    """Replace each surrogate in `text`, which UTF-8 cannot store, with U+FFFD. Offsets do not change."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def whole_lines(lines: Iterable[str], name: str) -> Iterator[str]:
    """Pass `lines` through, refusing one that is past the row limit. Messages call the file `name`."""
    for number, line in enumerate(lines, 1):
        if len(line) > limits.MAX_ROW_CHARACTERS:
            raise limits.row_too_long(f"{name}, line {number}")
        yield line


def read_text(path: Path, limit: int) -> str:
    """Return the text of the file at `path`, up to `limit` characters."""
    text = io.StringIO()
    with open_source(path) as source:
        for line in decoded_lines(source):
            text.write(line)
            if text.tell() >= limit:
                break
    return text.getvalue()[:limit]


def is_path(value: Any) -> bool:
    """Return whether `value` is a path. A string is one if it exists, is "-", or looks like a file name."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    is_named = (
        len(value) < 500
        and len(value.split()) <= _MOST_NAME_WORDS
        and _FILE_NAME.fullmatch(value) is not None
    )
    return is_named or value == "-" or os.path.exists(value)  # noqa: PTH110 (Path.exists can raise)
