"""Tagged reviews as a table, with a row for each mention after its review's own columns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, zip_longest
from typing import IO, Any, NamedTuple

lazy import pandas as pd
lazy from pandas import DataFrame

from ..errors import logger
from ..io.cells import own_names, table_text
from ..io.formats.records import is_frame
from ..io.printing import counted
from ..io.reviews import Review
from ..io.spool import Spool
from ..io.table_writer import RowGroup, Table, write_groups
from ..text.sentences import Sentences
from .rows import TaggedRow, in_field, opinions_by_span, own_fields

COLUMNS = "review_number label term mention polarity opinions sentence start end score source".split()
_CELL_CHARACTERS = 32_767  # Excel's limit, which it counts in UTF-16
# A review's cells stand on the row of each mention. Past this size they are whole only on the first, or the
# output would grow as the square of the review's length.
_REPEATED_CHARACTERS = 6_000
_OPENING_CHARACTERS = 100
_START, _END = COLUMNS.index("start") - 1, COLUMNS.index("end") - 1  # among a mention's cells


class ReviewCells(NamedTuple):
    """A review's own fields, and the cells of its mentions."""

    fields: TaggedRow
    mentions: list[list[Any]]
    parts: list[str]  # each mention's field, if several are read
    guarded: list[bool]  # whether each mention's text gains an apostrophe in CSV


Batch = list[ReviewCells]


def mention_rows(reviews: Sequence[Review], added: list[TaggedRow]) -> Batch:
    """Convert a tagged batch to table cells, for `write_mentions` or `mention_frame`. It runs in a worker.

    Args:
        reviews: The batch's reviews.
        added: What `RowTagger` returned for each.
    """
    return list(map(_cells, reviews, added, strict=True))


def write_mentions(batches: Iterable[Batch], file: IO[bytes], format_name: str, for_excel: bool) -> None:
    """Write a table with a row for each mention.

    Args:
        batches: The results of `mention_rows`, in order.
        file: A binary file, which stays open.
        format_name: One of TABLE_FORMATS. Except in Parquet, a review's cells are cut to Excel's limit.
        for_excel: Start CSV with a byte order mark.
    """
    names: dict[str, None] = {}
    has_parts = False
    with Spool() as spool:  # the last review may bring a new column
        for batch in batches:
            spool.add(batch)
            for review in batch:
                names |= dict.fromkeys(review.fields)
                has_parts |= bool(review.parts)
        groups = _groups(chain.from_iterable(spool), list(names), format_name, has_parts)
        write_groups(
            file, [*names, *_own_columns(names, has_parts)], groups, format_name, for_excel, "Mentions"
        )


def mention_frame(batches: Iterable[Batch], reviews: Any) -> DataFrame:
    """Return a DataFrame with a row for each mention.

    Args:
        batches: The results of `mention_rows`, in order.
        reviews: The input as the user gave it. If it is a DataFrame, its columns keep their types.
    """
    tagged = list(chain.from_iterable(batches))
    if not is_frame(reviews):
        reviews = pd.DataFrame([review.fields for review in tagged])
    elif any(name is not None and name not in reviews.columns for name in reviews.index.names):
        reviews = reviews.reset_index()
    # pandas copies a string for each row that takes it, but shares an object.
    long = [
        name
        for name, column in reviews.items()
        if isinstance(column.dtype, pd.StringDtype) and column.str.len().gt(_CELL_CHARACTERS).any()
    ]
    reviews = reviews.astype(dict.fromkeys(long, object))
    has_parts = any(review.parts for review in tagged)
    rows = [[number, *cells] for number, review in enumerate(tagged, 1) for cells in _rows(review, has_parts)]
    ours = Table(_own_columns(map(str, reviews.columns), has_parts), rows).frame()
    return pd.concat([reviews.iloc[[row[0] - 1 for row in rows]].reset_index(drop=True), ours], axis=1)


def _own_columns(taken: Iterable[str], has_parts: bool) -> list[str]:
    return own_names([*COLUMNS, "field"] if has_parts else COLUMNS, taken)


def _rows(review: ReviewCells, has_parts: bool) -> list[list[Any]]:
    if not has_parts:
        return review.mentions
    return [[*cells, part] for cells, part in zip_longest(review.mentions, review.parts, fillvalue="")]


def _groups(
    reviews: Iterable[ReviewCells], names: list[str], format_name: str, has_parts: bool
) -> Iterator[RowGroup]:
    cut = 0
    for number, review in enumerate(reviews, 1):
        if not (rows := _rows(review, has_parts)):
            continue
        if format_name in ("csv", "tsv"):
            for row in compress(rows, review.guarded):  # offsets count in the cell as it is written
                row[_START] += 1
                row[_END] += 1
        values = map(review.fields.get, names)
        cells = [json.dumps(v, ensure_ascii=False) if isinstance(v, list | dict) else v for v in values]
        if sum(len(cell) for cell in cells if isinstance(cell, str)) <= _REPEATED_CHARACTERS:
            yield [*cells, number], rows
            continue
        fitted = cells if format_name == "parquet" else [_fitted(cell, _CELL_CHARACTERS) for cell in cells]
        cut += fitted != cells
        yield [*fitted, number], rows[:1]
        yield [*(_fitted(cell, _OPENING_CHARACTERS) for cell in cells), number], rows[1:]
    if cut:
        message = "Cells past a spreadsheet's %s characters end in an ellipsis, in %s."
        logger.warning(message, f"{_CELL_CHARACTERS:,}", counted(cut, "review"))


def _cells(review: Review, row: TaggedRow) -> ReviewCells:
    sentences, said = Sentences(review.text), opinions_by_span(row)
    found = ReviewCells(own_fields(review), [], [], [])
    openings = {name: review.text[at : at + _OPENING_CHARACTERS] for name, at in review.parts or [("", 0)]}
    guarded = {name: len(table_text(text)) > len(text) for name, text in openings.items()}
    for number, span in enumerate(row["spans"]):
        polarity = words = ""
        if opinions := said.get(number):
            leanings = {polarity for polarity, _ in opinions} - {"neutral"}
            polarity = "mixed" if len(leanings) > 1 else min(leanings, default="neutral")
            words = ", ".join(words for _, words in opinions)
        sentence = sentences.around(span["start"], span["end"])
        if review.parts:
            span = in_field(review, span)
            found.parts.append(span["field"])
        texts = span["label"], span["term"], span["text"], polarity, words, sentence
        found.mentions.append([*texts, span["start"], span["end"], span["score"], span["source"]])
        found.guarded.append(guarded[span.get("field", "")])
    return found


def _fitted(cell: Any, most: int) -> Any:
    if not isinstance(cell, str) or len(encoded := cell.encode("utf-16-le")) <= 2 * most:
        return cell
    return encoded[: 2 * most - 4].decode("utf-16-le", "ignore") + "…"
