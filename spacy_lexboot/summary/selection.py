"""The reviews that a summary covers, read once: their ratings, periods and segments, and their texts."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, compress, islice

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError, logger
from ..io.columns import date_column
from ..io.dates import Days, days_of
from ..io.reviews import Review, without_repeats
from ..io.spool import Spool
from ..tagging.rows import in_batches
from .fields import Categories, field_value, having_fields, segment_fields
from .filters import Condition, is_on_rating, meeting
from .periods import check_period, in_periods

_HEAD_ROWS = 1000  # from which the fields that were not named are chosen


@dataclass(frozen=True)
class Selection:
    """Which reviews to summarise, and how to split them.

    Attributes:
        by: The fields whose values are segments.
        date_field: The field of the date, by which they fall into periods.
        period: One of PERIODS, or None for the one that suits the reviews.
        day_first: Whether dates have the day before the month, or None to infer that.
        conditions: What each review must meet.
        finds_fields: Choose the date and the segments from the reviews' fields, where none are named.
    """

    by: Sequence[str] = ()
    date_field: str | None = None
    period: str | None = None
    day_first: bool | None = None
    conditions: Sequence[Condition] = ()
    finds_fields: bool = False

    def __post_init__(self) -> None:
        check_period(self.period)


@dataclass
class ReviewSet:
    """Selected reviews, numbered from 0 in the order of the input.

    Attributes:
        batches: Their texts, in lists. These wait on disk.
        ratings: Each one's rating or NaN, shape (reviews,).
        segments: Their groups by each field.
        dates: The first and last day of each one's date, or None. It is empty if no date was read.
        period: The kind of their periods, or "" if they have none.
        periods: Their groups by date.
        characters: The length of all their texts.
        conditions: What they all meet.
        chosen_by_rating: Whether a condition is on the rating, which hides what a complaint costs.
    """

    batches: Spool
    ratings: NDArray
    segments: dict[str, Categories]
    dates: list[Days | None]
    period: str
    periods: Categories | None
    characters: int
    conditions: Sequence[Condition]
    chosen_by_rating: bool

    def __len__(self) -> int:
        return len(self.ratings)

    def texts(self, numbers: NDArray) -> Iterator[str]:
        """Yield the texts of the reviews with these sorted, distinct `numbers`."""
        return compress(chain.from_iterable(self.batches), np.isin(np.arange(len(self)), numbers).tolist())

    def sample(self, characters: int) -> tuple[list[str], NDArray]:
        """Return texts from across the set, with at most about so many `characters`, and their ratings."""
        step = 1 + self.characters // characters
        return list(islice(chain.from_iterable(self.batches), 0, None, step)), self.ratings[::step]


@contextmanager
def select_reviews(reviews: Iterator[Review], selection: Selection) -> Iterator[ReviewSet]:
    """Read those of `reviews` that `selection` takes, less any repeats. The set lasts for a `with` block."""
    by, date_field = list(selection.by), selection.date_field
    named = [*by, *filter(None, [date_field]), *(condition.field for condition in selection.conditions)]
    reviews = without_repeats(having_fields(reviews, named))
    for condition in selection.conditions:
        reviews = meeting(reviews, condition, selection.day_first)
    head = list(islice(reviews, _HEAD_ROWS))
    if selection.conditions and not head:
        raise LexbootError(f"No review has {' and '.join(map(str, selection.conditions))}.")
    if selection.finds_fields or selection.period:
        date_field = date_field or date_column([review.fields for review in head])
    if selection.period and not date_field:
        raise LexbootError("No field of these reviews is clearly their date. Name it with `date_field=...`.")
    if selection.finds_fields:
        by = by or segment_fields(head)

    by_rating = any(is_on_rating(condition, head) for condition in selection.conditions)
    values: dict[str, list[str]] = {name: [] for name in (*by, *filter(None, [date_field]))}
    ratings, characters = [np.zeros(0)], 0
    with Spool() as batches:
        for batch in in_batches(chain(head, reviews)):
            batches.add(texts := [review.text for review in batch])
            characters += sum(map(len, texts))
            ratings.append(np.array([review.rating for review in batch], float))
            for name, column in values.items():
                column += [sys.intern(field_value(review, name)) for review in batch]
        segments = {name: Categories.of(values[name]) for name in by}
        dated = _dated(values[date_field], date_field, selection) if date_field else ([], "", None)
        del values, head
        yield ReviewSet(
            batches, np.concatenate(ratings), segments, *dated, characters, selection.conditions, by_rating
        )


def _dated(
    written: list[str], field: str, selection: Selection
) -> tuple[list[Days | None], str, Categories | None]:
    try:
        dates = [days for _, days in days_of(enumerate(written), selection.day_first)]
        return dates, *in_periods(dates, selection.period)
    except LexbootError as error:
        if selection.date_field or selection.period:
            raise
        logger.warning("There are no trends, as the field %r cannot be used. %s", field, error)
        return [], "", None
