"""Read a list of terms, or a table that says something about each term."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import LexbootError
from ..limits import check_term_length
from .cells import unguarded
from .formats.records import Records
from .tables import read_rows


class TermRow(NamedTuple):
    """A row's place for messages, its term, and its other cells."""

    place: str
    term: str
    fields: dict[str, Any]


def read_terms(
    source: Path | str | Records, columns: Sequence[str] = (), term_field: str | None = None
) -> Iterator[TermRow]:
    """Yield the rows that hold a term or any of `columns`, with white space normalised in those cells.

    Args:
        source: A table in any format. Without `columns` or `term_field` it may be a list with no header.
        columns: The columns that the table needs beside the term's. Each row must fill them all.
        term_field: The column that holds the terms, if not `term`.

    Raises:
        LexbootError: A cell is missing, too long or not text, or there are no terms.
    """
    names, found = [term_field or "term", *columns], False
    for place, fields in read_rows(source, names, headerless=not columns and not term_field):
        fields |= {name: clean_cell(fields[name], name, place) for name in names}
        if all(map(fields.get, names)):
            found = True
            yield TermRow(place, fields.pop(names[0]), fields)
        elif any(map(fields.get, names)):
            raise LexbootError(f"{place}: each row needs a {' and a '.join(names)}.")
    if not found:
        raise LexbootError(f"{source} is empty: it holds no terms. Write one on each line.")


def clean_cell(value: object, name: str, place: str) -> str:
    """Return a term or label without the formula guard and stray white space that a spreadsheet may add.

    Args:
        value: The cell, which must be a string within the length limit.
        name: Its column, for messages.
        place: Its file and row, for messages.
    """
    if not isinstance(value, str):
        raise LexbootError(f"{place}: {name!r} holds several values. Give each a row of its own.")
    text = " ".join(unguarded(value.strip()).split())
    check_term_length(text, place)
    return text
