"""The rows of an export that are not data: further headers, and totals."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from .formats.rows import Row, cell_text, column_key

_MOST_HEADERS = 2
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?\b[\W\d]*(reviews|responses|rows)?\W*|sum:?", re.IGNORECASE)
_AVERAGE = re.compile(r"(average|avg|mean|count)( rating| score)?\W*", re.IGNORECASE)
_ANY_LABEL = re.compile("total|sum|average|avg|mean|count", re.IGNORECASE)
_UNIT = re.compile(r"-?|[(\[].{1,12}[)\]]")  # such as "(1-5)"
_FIGURE = re.compile(r"[\W\d]*|=.*")


def further_headers(head: Sequence[Row]) -> int:
    """Count the rows at the start of `head` that go on describing the columns, as survey tools write."""
    count = 0
    for number, (_, fields) in enumerate(head[:_MOST_HEADERS], 1):
        cells = [cell_text(value).strip() for value in fields.values()]
        echoes = sum(column_key(cell) == column_key(name) for name, cell in zip(fields, cells, strict=True))
        if (
            echoes > 1  # "Start Date" under "StartDate"
            or any(cell.startswith('{"ImportId"') for cell in cells)  # Qualtrics
            or "Open-Ended Response" in cells  # SurveyMonkey
            or ("Response" in cells and not cells[0])
            or (len(cells) > 1 and any(cells) and all(map(_UNIT.fullmatch, cells)))
        ):
            count = number
    return count


def is_totals(fields: Mapping[str, Any], text_names: Collection[str]) -> bool:
    """Return whether a row's `fields` are a word such as "Total" and figures.

    In one of the columns `text_names`, that word may be a whole review, so "Average" does not count there.
    """
    if not _ANY_LABEL.search(" ".join([value for value in fields.values() if type(value) is str])):
        return False  # most rows, without the cost of the rest
    cells = {name: text for name, value in fields.items() if (text := cell_text(value).strip())}
    words = [name for name, text in cells.items() if not _FIGURE.fullmatch(text)]
    if len(words) != 1 or len(fields) == 1:
        return False
    word = cells[words[0]]
    is_label = words[0] not in text_names and words[0] == next(iter(cells))
    return bool(_TOTAL.fullmatch(word) or (is_label and _AVERAGE.fullmatch(word)))
