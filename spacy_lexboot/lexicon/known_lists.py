"""Read a user's own terms from files and from Python values."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import LexbootError
from ..io.columns import matching_columns
from ..io.formats.records import Records, table_source
from ..io.formats.rows import ColumnError, cell_text, listed
from ..io.term_lists import TermRow, read_terms
from .known import checked_terms


def read_known_terms(
    path: Path | str | Records, label: str | None = None, term_field: str | None = None
) -> dict[str, list[str]]:
    """Read the terms of a list or a table, and group them by label.

    Args:
        path: A list with a term on each line, or a table with the column `term` and perhaps `label`.
        label: The label of all its terms. Without it, each row needs its own.
        term_field: The column that holds the terms, if not `term`.
    """
    terms: dict[str, list[str]] = {}
    label_columns: list[str] = []
    for place, term, fields in read_terms(path, term_field=term_field) if term_field else _list_rows(path):
        own = label
        if not own:
            label_columns = label_columns or matching_columns(list(fields), "label")
            own = cell_text(fields.get(label_columns[0])).strip() if label_columns else ""
        if not own:
            raise LexbootError(
                f"{place}: {listed([term])} has no label. Give the list's label, as in DISH={path}, "
                "or use a table with the columns 'term' and 'label'."
            )
        terms.setdefault(own, []).append(term)
    return terms


def collect_known_terms(known: Any, term_field: str | None = None) -> dict[str, list[str]]:
    """Read all the terms that a `known` argument gives, and group them by label.

    Args:
        known: A mapping of labels to terms, a DataFrame, a path or "LABEL=FILE"; or a list of those.
        term_field: The column of a table that holds the terms, if not `term`.
    """
    terms: dict[str, list[str]] = {}
    for label, source in _sources(known):
        found = source if isinstance(source, Mapping) else read_known_terms(source, label, term_field)
        for name, more in found.items():
            terms.setdefault(name, []).extend(checked_terms(name, more))
    return terms


def known_paths(known: Any) -> list[Path]:
    """Return the files that a `known` argument names. See `collect_known_terms` for its forms."""
    return [source for _, source in _sources(known) if isinstance(source, Path)]


def _sources(known: Any) -> Iterator[tuple[str, Any]]:
    for given in known if isinstance(known, list | tuple) else [] if known is None else [known]:
        if isinstance(given, str) and "=" in given and not Path(given).exists():
            label, _, path = given.partition("=")
            yield label.strip(), Path(path).expanduser()  # a shell does not expand "~" after "="
        else:
            yield "", given if isinstance(given, Mapping) else table_source(given, "known")


def _list_rows(path: Path | str | Records) -> Iterator[TermRow]:
    """Read a term list. Only a lone column may lack the header `term`, as any of several might hold terms."""
    fix = "A table needs a column 'term', or another that you name to `lexboot.add` with `term_field=...`."
    try:
        for number, row in enumerate(read_terms(path)):
            if not number and list(row.fields)[:1] == ["column 2"]:
                raise ColumnError(f"{row.place}: there are several columns, and they are not named.")
            yield row
    except ColumnError as error:
        raise LexbootError(f"{error} {fix}") from error
