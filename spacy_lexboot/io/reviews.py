"""Reviews from files, folders, DocBins, standard input and Python values, as one stream."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

lazy from spacy.vocab import Vocab

from ..errors import LexbootError, logger
from .account import Account
from .columns import column_error, date_column, rating_columns, text_columns
from .decoding import check_encoding, is_path, source_name
from .formats.records import Records, is_frame, is_missing, record_rows, table_source
from .formats.rows import Layout, cell_text, column_key, json_value
from .printing import counted, first_few
from .review_rows import NO_RATINGS, SAMPLE_ROWS, Review, checked, read_rating, row_reviews
from .tables import file_tables, folder_tables
lazy from .docbins import docbin_paths, read_docbin

TextField = str | Sequence[str] | None
ORIGIN = "lexboot_origin"  # the key of a review's `source` and `parts` in a Doc's user data

_REVIEW_IDS = ("reviewid", "responseid", "commentid", "feedbackid", "respondentid", "reviewurl", "id", "uuid")
_OWN_WORDS = 60  # characters; two people seldom write the same text of this length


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
    reviews: Any,
    text_field: TextField = None,
    rating_field: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> Iterator[Review]:
    """Stream reviews, and then log what was read. A path that is missing is refused before any is read.

    Args:
        reviews: Anything that `review_source` takes. The path "-" is standard input.
        text_field: The field or fields that hold the text, where that is not obvious.
        rating_field: The field that holds the rating, where it is not obvious, or "none".
        encoding: The encoding of text files, in place of the one that is detected.
        quiet: Do not log what was read, as it has been told before.
    """
    source = review_source(reviews)
    check_encoding(encoding)
    chosen = [name for name in ([text_field] if isinstance(text_field, str) else text_field or ()) if name]
    reader = _Reader(chosen, rating_field, encoding)
    if isinstance(source, Records):
        return reader.told(reader.in_memory(source), "memory", quiet)
    for path in source:
        if str(path) != "-" and not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            raise LexbootError(f"{path} does not exist. Check the path.")
    found = chain.from_iterable(map(reader.at, source))
    return reader.told(found, first_few(map(source_name, source), 3), quiet)


class _Reader:
    """One reading of some reviews."""

    def __init__(self, chosen: list[str], rating_field: str | None, encoding: str | None) -> None:
        self._chosen, self._rating_field, self._account = chosen, rating_field, Account()
        self._tables = 0
        first = chosen[0] if chosen else None

        def is_text(name: str) -> bool:
            return any(text_columns([name], wanted) for wanted in (first, *chosen[1:]))

        def is_rating(name: str) -> bool:
            return rating_field != NO_RATINGS and bool(rating_columns([name], rating_field))

        self._layout = Layout(
            is_header=lambda names: bool(text_columns(names, first)),
            no_header=lambda place, names: column_error(place, "text", names, first),
            text_column=first or "text",
            short_rows=False,
            is_text=is_text,
            is_needed=lambda name: is_text(name) or is_rating(name),
            encoding=encoding,
            account=self._account,
        )

    def told(self, reviews: Iterator[Review], name: str, quiet: bool) -> Iterator[Review]:
        account, is_whole = self._account, False
        with suppress(GeneratorExit):  # the caller has read enough
            for review in reviews:
                account.rows += 1
                yield review
            is_whole = True
        if not quiet:
            account.tell(name, is_whole)

    def in_memory(self, records: Records) -> Iterator[Review]:
        if not is_frame(records.rows):
            rest = iter(records.rows)
            first = list(islice(rest, 1))
            records = Records(records.name, chain(first, rest))
            if not (first and isinstance(first[0], Mapping)):
                for number, item in enumerate(records.rows):
                    yield as_review(item, f"{records}[{number}]", self._rating_field != NO_RATINGS)
                return
        rows = record_rows(records, self._layout)
        yield from row_reviews(rows, self._chosen, self._rating_field, self._account)

    def at(self, path: Path) -> Iterator[Review]:
        before = self._account.rows
        is_folder = str(path) != "-" and path.is_dir()
        if (is_folder or path.suffix.lower() == ".spacy") and (docbins := docbin_paths(path)):
            yield from self._in_docbins(docbins)
            self._tables += is_folder
        else:
            for rows in (folder_tables if is_folder else file_tables)(path, self._layout):
                yield from row_reviews(rows, self._chosen, self._rating_field, self._account, self._tables)
                self._tables += 1
        if self._account.rows == before:
            raise LexbootError(f"{source_name(path)} is empty: it holds no reviews.")

    def _in_docbins(self, files: list[Path]) -> Iterator[Review]:
        first = self._tables
        for file in files:
            for number, doc in enumerate(read_docbin(file).get_docs(Vocab()), 1):
                review = as_review(doc, f"{file}, document {number}", self._rating_field != NO_RATINGS)
                self._tables = first + review.source
                yield review._replace(doc=None, source=self._tables)


def without_repeats(reviews: Iterable[Review]) -> Iterator[Review]:
    """Drop the `reviews` that repeat an earlier one, as where exports overlap, and log how many there were.

    Two people may both write "Good", so equal rows need more to show that they are one review. That is an
    id; a date or a long text, if they are in different files; or else both of those.
    """
    earlier: Counter[int] = Counter()
    dropped = 0
    for _, rest in groupby(reviews, key=lambda review: review.source):
        head = list(islice(rest, SAMPLE_ROWS))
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


def as_review(item: Any, place: str, rated: bool = True) -> Review:
    """Convert `item`, a string, a Doc or an empty cell, to a review.

    Args:
        item: What to convert.
        place: What messages call it.
        rated: Whether to read a Doc's rating.
    """
    if isinstance(item, Review):
        return item
    if _is_doc(item):
        text, stored = item.text, item.user_data
        fields = json_value(stored["fields"]) if isinstance(stored.get("fields"), dict) else {}
        source, parts = stored.get(ORIGIN, (0, ()))
        if not parts and text not in fields.values():
            fields.setdefault("text", text)
        rating = read_rating(stored.get("rating"), place, False, Account()) if rated else None
        return checked(Review(text, rating, fields, item, source, tuple(map(tuple, parts))), place)
    if not isinstance(item, str) and not is_missing(item):
        raise LexbootError(f"{place} is a {type(item).__name__}. Give strings or Docs.")
    text = json_value(item) if isinstance(item, str) else ""
    return checked(Review(text, None, {"text": text}), place)
