"""Reviews from files, folders, DocBins, standard input and Python values, as one stream."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

lazy from spacy.vocab import Vocab

from .. import limits
from ..errors import LexbootError, logger
from .columns import column_error, date_column, parse_rating, rating_column, rating_columns, text_columns
from .decoding import format_suffix, is_path, read_text, source_name
from .formats.records import Records, is_frame, is_missing, record_rows, table_source
from .formats.rows import Layout, Row, cell_text, column_key, json_value, listed
from .printing import counted
from .tables import stream_rows
lazy from .docbins import docbin_paths, read_docbin

TextField = str | Sequence[str] | None
NO_RATINGS = "none"  # as the rating field, leaves ratings unread

_WHOLE_FILE_SUFFIXES = (".txt", ".text", ".md", ".html", ".htm")
_SYSTEM_FILE = re.compile(r"\.|~\$|(thumbs\.db|desktop\.ini|__macosx|_success)$", re.IGNORECASE)
# JSON rows may leave a rating out, so a named rating field is given this many rows to appear.
_ROWS_TO_FIND_RATING = 10_000
_HEAD_ROWS = 100  # whose values help to settle the columns
_REVIEW_IDS = ("reviewid", "responseid", "commentid", "feedbackid", "respondentid", "reviewurl", "id", "uuid")
_OWN_WORDS = 60  # characters; two people seldom write the same text of this length


class Review(NamedTuple):
    """One review, with its rating if it has one."""

    text: str
    rating: float | None
    fields: dict[str, Any]  # the whole input row
    doc: Any = None  # the Doc, if the review came as one
    source: int = 0  # the number of its file


def review_source(reviews: Any, name: str = "reviews") -> list[Path] | Records:
    """Normalise a `reviews` argument to a list of paths, or to `Records` for reviews in memory.

    Args:
        reviews: A path or a list of paths; a DataFrame; or strings, dicts or Docs, alone or in any iterable.
        name: The argument that gave them, for messages.
    """
    if isinstance(reviews, str | os.PathLike | Mapping) or _is_doc(reviews):
        reviews = [reviews]
    if isinstance(reviews, list | tuple) and reviews and all(map(is_path, reviews)):
        return list(map(Path, reviews))
    return table_source(reviews, name)  # type: ignore[return-value]


def read_reviews(
    reviews: Any, text_field: TextField = None, rating_field: str | None = None, encoding: str | None = None
) -> Iterator[Review]:
    """Stream reviews. A path that is missing is refused before any is read.

    Args:
        reviews: Anything that `review_source` takes. The path "-" is standard input.
        text_field: The field that holds the text, where it is not obvious.
        rating_field: The field that holds the rating, where it is not obvious, or "none".
    """
    source = review_source(reviews)
    if text_field is not None and not isinstance(text_field, str):
        text_field = text_field[-1]
    if isinstance(source, Records):
        return _memory_reviews(source, text_field, rating_field)
    for path in source:
        if str(path) != "-" and not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            raise LexbootError(f"{path} does not exist. Check the path.")
    return (
        review._replace(source=number) if number and path.suffix != ".spacy" else review
        for number, path in enumerate(source)
        for review in _nonempty(path, text_field, rating_field)
    )


def without_repeats(reviews: Iterable[Review]) -> Iterator[Review]:
    """Drop the `reviews` that repeat an earlier one, as where exports overlap, and log how many there were.

    Two people may both write "Good", so equal rows need more to show that they are one review. That is an
    id; a date or a long text, if they are in different files; or else both of those.
    """
    earlier: Counter[int] = Counter()
    dropped = 0
    for _, rest in groupby(reviews, key=lambda review: review.source):
        head = list(islice(rest, _HEAD_ROWS))
        id_name, date_name = _id_column(head), date_column([review.fields for review in head])
        here: Counter[int] = Counter()
        for review in chain(head, rest):
            fields = review.fields
            own_id = cell_text(fields.get(id_name)) if id_name else ""
            is_dated, is_long = bool(date_name and fields.get(date_name)), len(review.text) >= _OWN_WORDS
            if own_id or is_dated or is_long:
                # Likes and replies change between exports. A short id may be only a row's number.
                is_enough = own_id and (is_long or len(own_id) > 5)
                cells = ((name, cell_text(value)) for name, value in fields.items())
                key = hash((own_id, review.text) if is_enough else frozenset(cells))
                here[key] += 1
                if here[key] <= earlier[key] or (here[key] > 1 and (own_id or (is_dated and is_long))):
                    dropped += 1
                    continue
            yield review
        for key, count in here.items():
            earlier[key] = max(earlier[key], count)
    if dropped:
        logger.warning(f"Left out {counted(dropped, 'row')} that repeated an earlier review.")


def _id_column(head: Sequence[Review]) -> str | None:
    """The column that identifies a review. An id that has several texts is a shop's or a product's."""
    for name in head[0].fields:
        if column_key(name) in _REVIEW_IDS:
            pairs = {(key, review.text) for review in head if (key := cell_text(review.fields.get(name)))}
            if len(dict(pairs)) >= 0.95 * len(pairs):
                return name
    return None


def _is_doc(value: Any) -> bool:
    return hasattr(value, "user_data") and hasattr(value, "vocab")


def _memory_reviews(records: Records, text_field: str | None, rating_field: str | None) -> Iterator[Review]:
    if not is_frame(records.rows):
        rest = iter(records.rows)
        first = list(islice(rest, 1))
        records = Records(records.name, chain(first, rest))
        if not (first and isinstance(first[0], Mapping)):
            for number, item in enumerate(records.rows):
                yield as_review(item, f"{records}[{number}]")
            return
    yield from _row_reviews(record_rows(records, _layout(text_field)), records.name, text_field, rating_field)


def as_review(item: Any, place: str) -> Review:
    """Convert `item`, a string, a Doc or an empty cell, to a review. Messages call it `place`."""
    if isinstance(item, Review):
        return item
    if _is_doc(item):
        text, stored = item.text, item.user_data.get("fields")
        fields = json_value(stored) if isinstance(stored, dict) else {}
        if text not in fields.values():
            fields.setdefault("text", text)
        rating = _rating(item.user_data.get("rating"), place, was_named=False)
        return _review(text, rating, fields, place)._replace(doc=item)
    if not isinstance(item, str) and not is_missing(item):
        raise LexbootError(f"{place} is a {type(item).__name__}. Give strings or Docs.")
    text = json_value(item) if isinstance(item, str) else ""
    return _review(text, None, {"text": text}, place)


def _layout(text_field: str | None) -> Layout:
    return Layout(
        is_header=lambda names: bool(text_columns(names, text_field)),
        no_header=lambda place, names: column_error(place, "text", names, text_field),
        text_column=text_field or "text",
        short_rows=False,
    )


def _nonempty(path: Path, text_field: str | None, rating_field: str | None) -> Iterator[Review]:
    reviews = _path_reviews(path, text_field, rating_field)
    first = next(reviews, None)
    if first is None:
        raise LexbootError(f"{source_name(path)} is empty: it holds no reviews.")
    yield first
    yield from reviews


def _path_reviews(path: Path, text_field: str | None, rating_field: str | None) -> Iterator[Review]:
    is_folder = str(path) != "-" and path.is_dir()
    if (is_folder or path.suffix.lower() == ".spacy") and (docbins := _docbin_paths(path)):
        for file in docbins:
            yield from _docbin_reviews(file)
    elif is_folder:
        for file in _files_in(path):
            if format_suffix(file) in _WHOLE_FILE_SUFFIXES:
                yield _whole_file_review(file, path)
            else:
                yield from _path_reviews(file, text_field, rating_field)
    else:
        yield from _row_reviews(
            stream_rows(path, _layout(text_field)), source_name(path), text_field, rating_field
        )


def _files_in(folder: Path) -> Iterator[Path]:
    """The files in and below a folder, with "2.txt" before "10.txt", and without hidden ones."""

    def order(path: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name), path.name

    try:
        entries = sorted(folder.iterdir(), key=order)
    except OSError as error:
        raise LexbootError(f"Cannot read {folder}: {error.strerror}.") from error
    for entry in entries:
        if _SYSTEM_FILE.match(entry.name):
            continue
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in [above.resolve() for above in entry.parents]:  # a link may lead back up
            yield from _files_in(entry)


def _whole_file_review(file: Path, folder: Path) -> Review:
    limit = limits.MAX_REVIEW_CHARACTERS
    text = read_text(file, limit + 2).removesuffix("\n")
    if len(text) > limit:
        fix = (
            "In a folder each text file is one review. If it has a review on each line, name the file itself."
        )
        raise limits.past_limit(str(file), "the review is over {} characters", limit, fix)
    return _review(
        text, None, {"file": json_value(file.relative_to(folder).as_posix()), "text": text}, str(file)
    )


def _docbin_paths(path: Path) -> list[Path]:
    return docbin_paths(path)


def _docbin_reviews(file: Path) -> Iterator[Review]:
    for number, doc in enumerate(read_docbin(file).get_docs(Vocab()), 1):
        yield as_review(doc, f"{file}, document {number}")._replace(doc=None)


def _row_reviews(
    rows: Iterable[Row], name: str, text_field: str | None, rating_field: str | None
) -> Iterator[Review]:
    find_text, find_rating = lru_cache(256)(text_columns), lru_cache(256)(rating_columns)
    wants_rating = rating_field not in ("", NO_RATINGS)
    text_name: str | None = None
    rating_name: str | None = None
    seen: dict[str, None] = {}

    rows = iter(rows)
    head = list(islice(rows, _HEAD_ROWS))
    if rating_field is None and not any(find_rating(tuple(row.fields), None) for row in head):
        rating_name = rating_column([row.fields for row in head])

    for number, (place, fields) in enumerate(chain(head, rows), 1):
        if text_name is None or text_name not in fields:
            # The first row settles the column; a later one may only spell it otherwise.
            chosen = text_name or text_field
            found = find_text(tuple(fields), chosen)
            if len(found) != 1:
                raise column_error(place, "text", list(fields), chosen, found)
            text_name = found[0]
        if wants_rating and rating_name not in fields:
            found = find_rating(tuple(fields), rating_name or rating_field)
            if len(found) > 1:
                raise column_error(place, "rating", list(fields), rating_field, found)
            rating_name = found[0] if found else rating_name
            if rating_field and rating_name is None:
                seen.update(dict.fromkeys(fields))
                if number == _ROWS_TO_FIND_RATING:
                    break

        text = fields[text_name]
        if not isinstance(text, str):
            if isinstance(text, list | dict):
                raise LexbootError(
                    f"{place}: the field {text_name!r} holds a list or an object, not text. "
                    f"Save one object for each review, or name another of {listed(fields)} "
                    "with `text_field=...`."
                )
            text = cell_text(text)
        rating = _rating(fields.get(rating_name), place, bool(rating_field)) if rating_name else None
        yield _review(text, rating, fields, place)
    if seen and rating_name is None:
        raise column_error(name, "rating", list(seen), rating_field)


def _rating(value: Any, place: str, was_named: bool) -> float | None:
    try:
        return parse_rating(value, strict=was_named)
    except ValueError:
        raise LexbootError(
            f"{place}: the rating {listed([str(value)])} is not a number. "
            f'Correct it, empty it, or give `rating_field="{NO_RATINGS}"`.'
        ) from None


def _review(text: str, rating: float | None, fields: dict[str, Any], place: str) -> Review:
    limits.check_review_length(text, place)
    # Without a text a rating teaches nothing, and that of a row of totals would stretch the scale.
    return Review(text.replace("\0", " "), rating if text else None, fields)
