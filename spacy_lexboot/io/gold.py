"""Read labelled terms and labelled spans."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import LexbootError
from ..limits import check_review_length
from .formats.records import Records
from .formats.rows import column_key
from .tables import read_rows
from .term_lists import read_terms

Marked = tuple[int, int, str]  # start and end in characters, and label
_SPAN = '{"start": 4, "end": 9, "label": "DISH"}'


def read_gold_terms(source: Path | str | Records) -> dict[str, str]:
    """Map each term to its label, from `source`, a table with the columns `term` and `label`."""
    gold: dict[str, str] = {}
    for place, term, fields in read_terms(source, ["label"]):
        if gold.setdefault(term, label := fields["label"]) != label:
            raise LexbootError(f"{place}: {term!r} is labelled both {gold[term]} and {label}. Keep one.")
    return gold


def read_gold_spans(path: Path | Records) -> Iterator[tuple[str, set[Marked]]]:
    """Yield each text and its labelled spans from `path`, whose rows are like those of `lexboot tag`."""
    place = None
    for place, row in read_rows(path, columns=["text"]):
        text, spans = row["text"], row.get("spans")
        check_review_length(text, place)
        if not isinstance(spans, list):
            raise LexbootError(f'{place}: the row has no list of spans. Add "spans": [{_SPAN}].')
        yield text, {_marked(span, text, place) for span in spans if not _is_elsewhere(span)}
    if place is None:
        raise LexbootError(f"{path} is empty: it holds no labelled texts.")


def _is_elsewhere(span: Any) -> bool:
    """Where several columns were tagged, a span may lie in another than the text."""
    return isinstance(span, dict) and column_key(str(span.get("field", "text"))) != "text"


def _marked(span: Any, text: str, place: str) -> Marked:
    match span:
        case {"start": int(start), "end": int(end), "label": str(label)}:
            if not 0 <= start < end <= len(text):
                raise LexbootError(
                    f"{place}: the span from {start} to {end} lies outside the text's {len(text)} characters."
                )
            return start, end, label
    raise LexbootError(f"{place}: a span is malformed. Write each as in {_SPAN}.")
