"""A lexicon as bytes: a line that gives the format's version, and then packed data."""

import hashlib
import re
from dataclasses import fields, replace
from typing import Any

import msgspec

from ..errors import LexbootError
from ..io.packing import pack, restore, unpack
from .lexicon import EXPRESSION, Entry, Lexicon, Pattern

FORMAT_VERSION = 2
_HEADER = re.compile(rb"lexboot lexicon (\d{1,9})\n")


def lexicon_to_bytes(lexicon: Lexicon) -> bytes:
    """Serialise `lexicon`. One that format 1 can hold keeps that format, and so keeps its fingerprint."""
    data = {field.name: getattr(lexicon, field.name) for field in fields(lexicon)}
    is_new = any(seeds.breadth for seeds in lexicon.labels.values()) or "extents" in lexicon.meta
    if is_new or lexicon.leanings or any(entry.unit == EXPRESSION for entry in lexicon.entries):
        return b"lexboot lexicon %d\n" % FORMAT_VERSION + pack(data)
    del data["leanings"]
    data["labels"] = msgspec.to_builtins(lexicon.labels)
    for seeds in data["labels"].values():
        seeds.pop("breadth", None)
    return b"lexboot lexicon 1\n" + pack(data)


def lexicon_from_bytes(stored: bytes) -> Lexicon:
    """Load a lexicon from the `stored` result of `lexicon_to_bytes`.

    Raises:
        LexbootError: The data is damaged, or has a newer format.
    """
    header = _HEADER.match(stored)
    if header and int(header[1]) > FORMAT_VERSION:
        raise LexbootError(
            f"The lexicon has format version {int(header[1])}, and this spacy-lexboot reads versions up to "
            f"{FORMAT_VERSION}. Upgrade spacy-lexboot."
        )
    try:
        if not header:
            raise ValueError("it has no header")
        return _build(unpack(stored[header.end() :]))
    except (ValueError, TypeError, LookupError, EOFError) as error:
        raise LexbootError(
            f"The saved lexicon is damaged: {error}. Restore it from a copy, or learn it again."
        ) from None


def _build(data: dict[str, Any]) -> Lexicon:
    # The rows' types are not checked, as a user's own method may have stored a weight as a frequency.
    variants = Entry._fields.index("variants")
    for row in data["entries"]:
        row[variants] = tuple(row[variants])
    entries, patterns = [Entry(*row) for row in data["entries"]], [Pattern(*row) for row in data["patterns"]]
    return replace(
        restore(data | {"entries": [], "patterns": []}, Lexicon), entries=entries, patterns=patterns
    )


def fingerprint(lexicon: Lexicon) -> str:
    """Return a hash of the content of `lexicon`, as 12 hexadecimal digits."""
    return hashlib.sha256(lexicon_to_bytes(lexicon)).hexdigest()[:12]
