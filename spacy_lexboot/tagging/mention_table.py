"""Tagged reviews as a spreadsheet, with a row for each mention after its review's own columns."""

import csv
import json
import logging
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from typing import IO, Any

from ..io.reviews import Review
from ..lexicon.exports import own_names, table_text
from ..opinions.wording import Wording
from ..text.sentences import Sentences
from .rows import Row, own_fields

logger = logging.getLogger("spacy_lexboot")

COLUMNS = "review_number label term mention polarity opinions sentence start end score source".split()
# Excel's limits. It counts a cell's characters in UTF-16, and keeps 15 digits of a number.
SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_LARGEST_NUMBER = 10**15

Mentioned = tuple[int, list[Any], list[list[Any]]]  # a review's number, its cells, and each mention's cells


def mention_rows(reviews: Sequence[Review], added: list[Row], wording: Wording) -> bytes:
    """A batch, packed for `write_delimited` or `write_workbook`."""
    return pickle.dumps(
        [
            (_fields(review), list(_mentions(review.text, row, wording)))
            for review, row in zip(reviews, added, strict=True)
        ]
    )


def _fields(review: Review) -> Row:
    fields = own_fields(review)
    return {name: value for name, value in fields.items() if name != "spans" or not isinstance(value, list)}


def _mentions(text: str, row: Row, wording: Wording) -> Iterator[list[Any]]:
    sentences, said = Sentences(text), wording(text, row)
    for number, span in enumerate(row["spans"]):
        polarity = words = ""
        if opinions := said.get(number):
            leanings = {polarity for polarity, _ in opinions} - {"neutral"}
            polarity = "mixed" if len(leanings) > 1 else min(leanings, default="neutral")
            words = ", ".join(words for _, words in opinions)
        start, end = span["start"], span["end"]
        texts = span["label"], span["term"], span["text"], polarity, words, sentences.around(start, end)
        yield [*texts, start, end, span["score"], span["source"]]


@contextmanager
def _table(batches: Iterable[bytes]) -> Iterator[tuple[list[str], Iterator[Mentioned]]]:
    """The header and the rows. Batches wait in a file, as the last review may bring a new column."""
    names: dict[str, None] = {}
    with tempfile.TemporaryFile() as spool:
        count = 0
        for batch in batches:
            spool.write(batch)
            count += 1
            for fields, _ in pickle.loads(batch):
                names |= dict.fromkeys(fields)
        spool.seek(0)
        reviews = (review for _ in range(count) for review in pickle.load(spool))
        yield [*names, *own_names(COLUMNS, names)], _rows(reviews, list(names))


def _rows(reviews: Iterable[tuple[Row, list[list[Any]]]], names: list[str]) -> Iterator[Mentioned]:
    cut = 0
    for number, (fields, mentions) in enumerate(reviews, 1):
        if mentions:
            cells = [_flat(fields.get(name)) for name in names]
            fitted = [_fitted(cell) if isinstance(cell, str) else cell for cell in cells]
            cut += fitted != cells
            yield number, fitted, mentions
    if cut:
        message = "Cells past a spreadsheet's %s characters end in an ellipsis, in %s of the reviews."
        logger.warning(message, f"{_CELL_CHARACTERS:,}", f"{cut:,}")


def _flat(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else value


def _fitted(text: str) -> str:
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * _CELL_CHARACTERS:
        return text
    return encoded[: 2 * _CELL_CHARACTERS - 4].decode("utf-16-le", "ignore") + "…"


class _Echo:
    """A file that makes a csv writer return each line."""

    write = str


def write_delimited(batches: Iterable[bytes], file: IO[bytes], delimiter: str, for_excel: bool) -> None:
    line = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n").writerow

    def safe(cells: Iterable[Any]) -> list[Any]:
        return [table_text(cell) if isinstance(cell, str) else cell for cell in cells]

    encoding = "utf-8-sig" if for_excel else "utf-8"
    with _table(batches) as (header, rows), TextIOWrapper(file, encoding, newline="") as out:
        out.write(line(safe(header)))
        for number, cells, mentions in rows:
            review = line([*safe(cells), number])[:-1] + delimiter  # quoted once for all its mentions
            out.write("".join([review + line(safe(mention)) for mention in mentions]))


def write_workbook(batches: Iterable[bytes], file: IO[bytes]) -> None:
    """Text is stored as text, so it needs no guard. Rows that a sheet has no room for go on the next."""
    from xlsxwriter import Workbook

    with (
        _table(batches) as (header, rows),
        tempfile.TemporaryDirectory() as scratch,
        Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        write, at = _new_sheet(book, header), 1
        for number, cells, mentions in rows:
            for mention in mentions:
                if at == SHEET_ROWS:
                    write, at = _new_sheet(book, header), 1
                write(at, [*cells, number, *mention])
                at += 1


def _new_sheet(book: Any, header: list[str]) -> Callable[[int, Sequence[Any]], None]:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet("Mentions" if number == 1 else f"Mentions {number}")
    sheet.freeze_panes(1, 0)

    def write(row: int, cells: Sequence[Any]) -> None:
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < _LARGEST_NUMBER):
                sheet.write_number(row, column, cell)
            elif (text := str(cell)).startswith("<r>") and text.endswith("</r>"):
                # XlsxWriter would take such a string for its own markup.
                sheet.write_rich_string(row, column, "<", "r", text[2:])
            elif text:
                sheet.write_string(row, column, text)

    write(0, header)
    return write
