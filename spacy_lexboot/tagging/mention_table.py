"""Tagged reviews as a table, with a row for each mention after its review's own columns."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any

lazy import pandas as pd
lazy from pandas import DataFrame

from ..errors import logger
from ..io.cells import own_names
from ..io.formats.records import is_frame
from ..io.reviews import Review
from ..io.spool import Spool
from ..io.table_writer import RowGroup, Table, write_groups
from ..text.sentences import Sentences
from .rows import TaggedRow, opinions_by_span, own_fields

COLUMNS = "review_number label term mention polarity opinions sentence start end score source".split()
_CELL_CHARACTERS = 32_767  # Excel's limit, which it counts in UTF-16

Batch = list[tuple[TaggedRow, list[list[Any]]]]  # each review's own fields, and its mentions' cells


def mention_rows(reviews: Sequence[Review], added: list[TaggedRow]) -> Batch:
    """Convert a tagged batch to table cells, for `write_mentions` or `mention_frame`. It runs in a worker.

    Args:
        reviews: The batch's reviews.
        added: What `RowTagger` returned for each.
    """
    return [
        (_fields(review), list(_mentions(review.text, row)))
        for review, row in zip(reviews, added, strict=True)
    ]


def write_mentions(batches: Iterable[Batch], file: IO[bytes], format_name: str, for_excel: bool) -> None:
    """Write a table with a row for each mention.

    Args:
        batches: The results of `mention_rows`, in order.
        file: A binary file, which stays open.
        format_name: One of TABLE_FORMATS. Except in Parquet, a review's cells are cut to Excel's limit.
        for_excel: Start CSV with a byte order mark.
    """
    names: dict[str, None] = {}
    with Spool() as spool:  # the last review may bring a new column
        for batch in batches:
            spool.add(batch)
            for fields, _ in batch:
                names |= dict.fromkeys(fields)
        groups = _groups(chain.from_iterable(spool), list(names), fit=format_name != "parquet")
        write_groups(file, [*names, *own_names(COLUMNS, names)], groups, format_name, for_excel, "Mentions")


def mention_frame(batches: Iterable[Batch], reviews: Any) -> DataFrame:
    """Return a DataFrame with a row for each mention.

    Args:
        batches: The results of `mention_rows`, in order.
        reviews: The input as the user gave it. If it is a DataFrame, its columns keep their types.
    """
    tagged = list(chain.from_iterable(batches))
    if not is_frame(reviews):
        reviews = pd.DataFrame([fields for fields, _ in tagged])
    elif any(name is not None and name not in reviews.columns for name in reviews.index.names):
        reviews = reviews.reset_index()
    rows = [[number, *cells] for number, (_, mentions) in enumerate(tagged, 1) for cells in mentions]
    ours = Table(own_names(COLUMNS, map(str, reviews.columns)), rows).frame()
    return pd.concat([reviews.iloc[[row[0] - 1 for row in rows]].reset_index(drop=True), ours], axis=1)


def _fields(review: Review) -> TaggedRow:
    fields = own_fields(review)
    return {name: value for name, value in fields.items() if name != "spans" or not isinstance(value, list)}


def _groups(
    reviews: Iterable[tuple[TaggedRow, list[list[Any]]]], names: list[str], fit: bool
) -> Iterator[RowGroup]:
    cut = 0
    for number, (fields, mentions) in enumerate(reviews, 1):
        if mentions:
            values = map(fields.get, names)
            cells = [json.dumps(v, ensure_ascii=False) if isinstance(v, list | dict) else v for v in values]
            fitted = [_fitted(cell) if fit and isinstance(cell, str) else cell for cell in cells]
            cut += fitted != cells
            yield [*fitted, number], mentions
    if cut:
        message = "Cells past a spreadsheet's %s characters end in an ellipsis, in %s of the reviews."
        logger.warning(message, f"{_CELL_CHARACTERS:,}", f"{cut:,}")


def _mentions(text: str, row: TaggedRow) -> Iterator[list[Any]]:
    sentences, said = Sentences(text), opinions_by_span(row)
    for number, span in enumerate(row["spans"]):
        polarity = words = ""
        if opinions := said.get(number):
            leanings = {polarity for polarity, _ in opinions} - {"neutral"}
            polarity = "mixed" if len(leanings) > 1 else min(leanings, default="neutral")
            words = ", ".join(words for _, words in opinions)
        start, end = span["start"], span["end"]
        texts = span["label"], span["term"], span["text"], polarity, words, sentences.around(start, end)
        yield [*texts, start, end, span["score"], span["source"]]


def _fitted(text: str) -> str:
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * _CELL_CHARACTERS:
        return text
    return encoded[: 2 * _CELL_CHARACTERS - 4].decode("utf-16-le", "ignore") + "…"
