"""Open a file or standard input, gzipped or not, as bytes or as text."""

from pathlib import Path

import charset_normalizer

from spacy_lexboot.errors import LexbootError


def read_text(path: Path, limit: int) -> str:
    """Up to `limit` characters of a file."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise LexbootError(f"Cannot read {path}: {error.strerror}.") from error
    return str(charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best())[:limit]
