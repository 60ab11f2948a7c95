"""A lexicon as bytes: a line that gives the format's version, and then packed data."""

import hashlib
import re
from dataclasses import fields
from typing import Any

from ..errors import LexbootError
from ..io.packing import pack, unpack
from ..text.classes import WordClasses
from ..text.spelling import Spelling
from .lexicon import Entry, Lexicon, Pattern
from .mention_model import Evidence, MentionModel
from .seeds import LabelSeeds

FORMAT_VERSION = 1
_HEADER = re.compile(rb"lexboot lexicon (\d{1,9})\n")
_PARTS: dict[str, Any] = {
    "spelling": Spelling,
    "word_classes": WordClasses,
    "mentions": MentionModel,
    "evidence": Evidence,
}


def _fields(instance: Any) -> dict[str, Any]:
    return {field.name: getattr(instance, field.name) for field in fields(instance)}


def lexicon_to_bytes(lexicon: Lexicon) -> bytes:
    data = _fields(lexicon)
    data["labels"] = {
        label: {**_fields(seeds), "polarities": dict(seeds.polarities)}
        for label, seeds in lexicon.labels.items()
    }
    data |= {name: _fields(data[name]) for name in _PARTS if data[name] is not None}
    return b"lexboot lexicon %d\n" % FORMAT_VERSION + pack(data)


def lexicon_from_bytes(stored: bytes) -> Lexicon:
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
    for label, seeds in data["labels"].items():
        seeds |= {name: tuple(value) for name, value in seeds.items() if isinstance(value, list)}
        data["labels"][label] = LabelSeeds(**seeds)
    variants = Entry._fields.index("variants")
    for row in data["entries"]:
        row[variants] = tuple(row[variants])
    data["entries"] = [Entry(*row) for row in data["entries"]]
    data["patterns"] = [Pattern(*row) for row in data["patterns"]]
    data["opinion_labels"] = tuple(data["opinion_labels"])
    data |= {name: part(**data[name]) for name, part in _PARTS.items() if data.get(name) is not None}
    return Lexicon(**data)


def fingerprint(lexicon: Lexicon) -> str:
    """Names a lexicon by its content."""
    return hashlib.sha256(lexicon_to_bytes(lexicon)).hexdigest()[:12]
