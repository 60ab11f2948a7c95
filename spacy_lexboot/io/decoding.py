"""Open a file or standard input, compressed or not, as bytes or as lines of text."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path, PurePath
from typing import Any
from zipfile import BadZipFile

lazy import chardet

from .. import limits
from ..errors import LexbootError, logger
from .account import Account
from .printing import counted

_HEAD_BYTES = 1024
_SAMPLE_BYTES = 1 << 20
_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZh91AY": bz2, b"\xfd7zXZ": lzma, b"(\xb5/\xfd": zstd}
_DAMAGE = (EOFError, UnicodeError, BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, zstd.ZstdError)
# What spreadsheets save. Among all that chardet knows, rare ones win by chance on a short file.
_CODE_PAGES = [
    *(f"cp{number}" for number in (874, 932, 949, *range(1250, 1257))),
    *("big5hkscs", "euc_jis_2004", "gb18030", "koi8-r", "mac-roman"),
]
_MOST_NAME_WORDS = 4  # so that a sentence such as "It cannot open my data.csv" is no path
_FILE_NAME = re.compile(
    r"[^\n]*\.(csv|tsv|tab|json|jsonl|ndjson|xlsx?|parquet|spacy|txt|text|gz|zip)|[.~]{0,2}/\S+|[a-z]:\\.*",
    re.IGNORECASE,
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


class Source(io.RawIOBase):
    """A binary `stream` whose first bytes can be read from `head` without consuming them, even in a pipe.

    Messages call it `name`. `path` is its file, if it is that file's bytes as they are.
    """

    def __init__(self, stream: Any, name: str, path: Path | None = None) -> None:
        self.name, self.path = name, path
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


def format_suffix(path: PurePath) -> str:
    """Return the suffix of `path` that names its format: ".csv" for "Reviews.CSV.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_source(path: Path, name: str = "", opener: Any = None) -> Iterator[Source]:
    """Open a file and decompress it. Any read failure is a LexbootError.

    Args:
        path: The file, or "-" for standard input.
        name: What messages call it, if not its path.
        opener: Opens it as bytes, if it is in an archive.
    """
    name = name or source_name(path)
    with _failures(name), ExitStack() as stack:
        if opener or str(path) == "-":
            source = Source(stack.enter_context(opener()) if opener else sys.stdin.buffer, name)
        else:
            source = Source(stack.enter_context(path.open("rb")), name, path if path.is_file() else None)
        for start, module in _COMPRESSIONS.items():
            if source.head.startswith(start):
                source = Source(stack.enter_context(module.open(io.BufferedReader(source))), name)
        yield source


@contextmanager
def _failures(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise LexbootError(f"{name} is damaged or cut short ({error}). Copy or save it again.") from error
    except FileNotFoundError as error:
        raise LexbootError(f"{name} does not exist. Check the path.") from error
    except OSError as error:
        raise LexbootError(f"Cannot read {name}: {error.strerror or error}.") from error


def decoded_lines(
    source: Source, encoding: str | None = None, account: Account | None = None
) -> Iterator[str]:
    """Yield the lines of a text file, with their own line ends. One past the row limit comes in pieces.

    Args:
        source: The file. A binary one raises a LexbootError.
        encoding: Its encoding, if the user named it. A byte order mark overrules it.
        account: Is told the encoding.
    """
    account = account or Account()
    marked = json.detect_encoding(source.head)
    encoding = marked if marked != "utf-8" else encoding and codecs.lookup(encoding).name
    if _is_binary(source.head, encoding or "utf-8"):
        raise LexbootError(
            f"{source.name} is not a text file. Save it as JSON Lines, CSV, TSV, xlsx, Parquet or plain text."
        )
    is_wide = encoding is not None and encoding.startswith(("utf-16", "utf-32"))
    # Latin-1 keeps the bytes as they are, until a line needs the encoding to be settled.
    buffer = io.BufferedReader(source, 1 << 16)
    text = io.TextIOWrapper(buffer, encoding if is_wide else "latin-1", "surrogatepass", newline="")
    with _failures(source.name), text:
        lines = iter(partial(text.readline, limits.MAX_ROW_CHARACTERS + 1), "")
        ahead: list[str] = []
        if not encoding:
            for line in lines:
                if not line.isascii():
                    ahead = [line, *text.readlines(_SAMPLE_BYTES)]
                    break
                yield line
            encoding = encoding_of("".join(line for line in ahead if not line.isascii()).encode("latin-1"))
        account.note("encoding", encoding.removesuffix("-sig"))
        decode, replaced = codecs.getincrementaldecoder(encoding)("surrogateescape").decode, 0
        for line in chain(ahead, lines):
            if not is_wide:
                line = decode(line.encode("latin-1"), len(line) <= limits.MAX_ROW_CHARACTERS)
            if not line.isascii():
                line, count = _SURROGATE.subn("\ufffd", line.removeprefix("\ufeff"))  # joined files have more
                replaced += count
            yield line
    if replaced:
        logger.warning(
            f"{source.name}: {counted(replaced, 'byte')} could not be read as {encoding}, and became U+FFFD. "
            "If the file has another encoding, name it with `encoding=...`."
        )


def encoding_of(sample: bytes) -> str:
    """Settle the encoding of a file, from a `sample` of its lines that are not ASCII."""
    text = sample.decode("utf-8", "surrogateescape")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    # chardet rules UTF-8 out for a single stray byte. No other encoding is mostly valid as UTF-8.
    if 2 * len(_SURROGATE.findall(text)) <= beyond_ascii:
        return "utf-8"
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_CODE_PAGES, compat_names=False)
    return found["encoding"] or "cp1252"


def check_encoding(encoding: str | None) -> None:
    """Refuse an `encoding` that Python does not know."""
    try:
        b"a".decode(encoding or "utf-8", "ignore")
    except LookupError, UnicodeError:
        raise LexbootError(f"Unknown encoding {encoding!r}. Give a name such as utf-8 or cp1250.") from None


def _is_binary(head: bytes, encoding: str) -> bool:
    start = head.decode(encoding, "replace")
    if encoding.endswith(("-be", "-le")) and 2 * sum(map(str.isascii, start)) < len(start):
        return True  # without a byte-order mark, zero bytes were the only evidence of UTF-16
    # Compressed data has a control character in about every tenth byte.
    return len(_CONTROL.findall(start)) > 8 + len(start) // 32 or start.startswith("%PDF-")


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
    with open_source(path) as source:
        return joined_lines(decoded_lines(source), limit)


def joined_lines(lines: Iterable[str], limit: int) -> str:
    """Join `lines` up to `limit` characters, with every line end as "\\n"."""
    text = io.StringIO(newline=None)
    for line in lines:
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
