"""Turn the rows of one table into reviews."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from .. import limits
from ..errors import LexbootError
from .account import Account
from .columns import (
    TOP_RATING,
    column_error,
    date_column,
    matching_columns,
    rating_column,
    rating_columns,
    text_columns,
    texts_to_read,
    unread_texts,
)
from .extras import further_headers, is_totals
from .formats.rows import Row, cell_text, flat, listed
from .ratings import parse_rating

NO_RATINGS = "none"  # as the rating field, leaves ratings unread
SAMPLE_ROWS = 100  # whose values help to settle the columns
# A phrase may run over a line break, but neither a phrase nor a clause runs over a full stop.
BETWEEN_FIELDS = "\n.\n"

# JSON rows may leave a rating out, so a named rating field is given this many rows to appear.
_ROWS_TO_FIND_RATING = 10_000
_LONGEST_TOTAL = 30  # characters in the text of a row of totals


class Review(NamedTuple):
    """One review, with its rating if it has one."""

    text: str
    rating: float | None
    fields: dict[str, Any]  # the whole input row
    doc: Any = None  # the Doc, if the review came as one
    source: int = 0  # the number of its file or sheet
    parts: tuple[tuple[str, int], ...] = ()  # of several text columns: each name, and its start in `text`


def row_reviews(
    rows: Iterable[Row], chosen: Sequence[str], rating_field: str | None, account: Account, source: int = 0
) -> Iterator[Review]:
    """Settle a table's columns from its first rows, and yield its reviews.

    Args:
        rows: The table.
        chosen: The text columns that the user named, if any.
        rating_field: The rating column that the user named, if any, or NO_RATINGS.
        account: Is told the columns, and the rows that are not reviews.
        source: The table's number.
    """
    rows = iter(rows)
    head = list(islice(rows, SAMPLE_ROWS))
    for _ in range(further_headers(head)):
        account.skip("row", "of further headings")
        del head[0]
    if not head:
        return
    sample = [flat(fields) for _, fields in head]
    sample = [fields for fields in sample if not is_totals(fields, ())] or sample
    names = texts_to_read(head[0].place, sample, chosen)
    ratings = _Ratings(head[0].place, sample, rating_field, account)
    account.note("text", *map(repr, names))
    account.note("rating", *ratings.said())
    account.note("date", *map(repr, filter(None, [date_column(sample)])))
    if not chosen and (unread := unread_texts(sample, names)):
        account.note("other text for `text_field=...`", *map(repr, unread))

    for place, fields in chain(head, rows):
        if len(names) > 1:
            text, parts = _joined(place, fields, names)
        else:
            text, parts = fields.get(names[0]), ()  # type: ignore[assignment]
            if type(text) is not str:
                text = _text(place, fields, names[0], alone=not chosen)
        if len(text) < _LONGEST_TOTAL and is_totals(fields, names):
            account.skip("row", "of totals")
        else:
            yield checked(Review(text, ratings.of(place, fields), fields, None, source, parts), place)
    ratings.check_found()


def checked(review: Review, place: str) -> Review:
    """Return `review` ready for use, or refuse it as too long. Messages call it `place`."""
    text = review.text
    limits.check_review_length(text, place)
    if text and "\0" not in text:
        return review
    # Without a text, a rating teaches nothing.
    return review._replace(text=text.replace("\0", " "), rating=review.rating if text else None)


def _value(fields: Mapping[str, Any], name: str) -> Any:
    """The value of the column `name`, which in JSON may be nested, left out or spelt otherwise."""
    if name in fields:
        return fields[name]
    if "." in name:
        fields = flat(fields)
    return fields.get(_spelt(tuple(fields), name))


@lru_cache(256)
def _spelt(names: tuple[str, ...], name: str) -> str:
    return next(iter(matching_columns(names, name)), name)


def _text(place: str, fields: Mapping[str, Any], name: str, alone: bool = False) -> str:
    value = _value(fields, name)
    if isinstance(value, list | dict):
        raise LexbootError(
            f"{place}: the field {name!r} holds a list or an object, not text. Save one object for each "
            f"review, or name another of {listed(flat(fields))} with `text_field=...`."
        )
    # Exports leave out an empty text. But where another field stands in its place, a review would be lost.
    if alone and value is None and set(text_columns(list(fields))) - {name}:
        raise column_error(place, "text", list(fields), name)
    return cell_text(value)


def _joined(place: str, fields: Mapping[str, Any], names: Sequence[str]) -> tuple[str, tuple[Any, ...]]:
    whole, parts = "", []
    for name in names:
        if (text := _text(place, fields, name)).strip():
            whole += BETWEEN_FIELDS if whole else ""
            parts.append((name, len(whole)))
            whole += text
    return whole, tuple(parts)


class _Ratings:
    """Finds a table's rating column, and reads its cells."""

    def __init__(
        self, place: str, sample: Sequence[Mapping[str, Any]], named: str | None, account: Account
    ) -> None:
        self._start, self._account = place, account
        self._is_wanted = named not in ("", NO_RATINGS)
        self._named = named if self._is_wanted else None
        self._seen: dict[str, None] = {}
        self._rows = 0
        self._name = self._find(place, chain.from_iterable(sample))
        self._is_guessed = not (self._name or self._named)
        self._name = rating_column(sample) if self._is_guessed else self._name

    def said(self) -> list[str]:
        return [f"{self._name!r}{'' if self._is_wanted else ' (not used)'}"] if self._name else []

    def _find(self, place: str, names: Iterable[str]) -> str | None:
        self._seen |= dict.fromkeys(names)
        found = rating_columns(list(self._seen), self._named)
        if len(found) > 1 and self._is_wanted:
            raise column_error(place, "rating", list(self._seen), self._named, found)
        return found[0] if found else None

    def of(self, place: str, fields: Mapping[str, Any]) -> float | None:
        if not self._is_wanted:
            return None
        if self._name is None:
            if not fields.keys() <= self._seen.keys():
                self._name, self._is_guessed = self._find(place, [*fields, *flat(fields)]), False
                self._account.note("rating", *self.said())
            self._rows += 1
            if self._rows == _ROWS_TO_FIND_RATING:
                self.check_found()
            if self._name is None:
                return None
        rating = read_rating(_value(fields, self._name), place, bool(self._named), self._account)
        if self._is_guessed and rating is not None and not 0 <= rating <= TOP_RATING:
            raise LexbootError(
                f"{place}: the column {self._name!r} looked like a rating, but here it is {rating:g}. Name "
                f'the rating with `rating_field=...`, or give `rating_field="{NO_RATINGS}"`.'
            )
        return rating

    def check_found(self) -> None:
        if self._named and self._name is None:
            raise column_error(self._start, "rating", list(self._seen), self._named)


def read_rating(value: Any, place: str, was_named: bool, account: Account) -> float | None:
    """Return the number in a rating's cell, or None if it has none.

    Args:
        value: The cell.
        place: Its file and row, for messages.
        was_named: Whether the user named its column. If so, a word such as "good" is refused.
        account: Counts such words otherwise.
    """
    try:
        return parse_rating(value)
    except ValueError:
        if not was_named and (isinstance(value, list | dict) or not any(map(str.isdigit, str(value)))):
            account.skip("rating", "with no number")
            return None
        raise LexbootError(
            f"{place}: the rating {listed([str(value)])} is not a number. "
            f'Correct it, empty it, or give `rating_field="{NO_RATINGS}"`.'
        ) from None
