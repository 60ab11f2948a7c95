"""Keep the reviews that meet a user's conditions, such as "stars<=2" or "shop=Uno"."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..errors import LexbootError
from ..io.columns import date_column
from ..io.dates import days_of
from ..io.formats.rows import cell_text, listed
from ..io.ratings import parse_rating
from ..io.reviews import Review
from .fields import field_value, folded

Where = str | Iterable[str] | Mapping[str, Any] | None

_CONDITION = re.compile(r"([^<>=]+?)(<=|>=|!=|==|=|<|>)(?![<>=])(.*)", re.DOTALL)
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_HEAD_ROWS = 100  # whose values show whether a field holds dates


class Condition(NamedTuple):
    """A test of one field. With several `values`, "=" takes any of them and "!=" none of them."""

    field: str
    relation: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.field} {self.relation} {' or '.join(self.values) or '(empty)'}"


def parse_conditions(where: Where) -> list[Condition]:
    """Read `where`: strings such as "stars<=2", or a mapping of fields to the value or values to keep."""
    if isinstance(where, Mapping):
        lists = {name: own if isinstance(own, list | tuple | set) else [own] for name, own in where.items()}
        where = [f"{name}={cell_text(value)}" for name, values in lists.items() for value in values]
    conditions: dict[tuple[str, ...], Condition] = {}
    for text in [where] if isinstance(where, str) else where or ():
        if not (match := _CONDITION.fullmatch(text)):
            raise LexbootError(
                f"`where=...` has {listed([text])}. Write a field, one of = != < <= > >=, and a value."
            )
        field, relation, value = (" ".join(part.split()) for part in match.groups())
        relation = "=" if relation == "==" else relation
        key = field.casefold(), relation, value if relation in _ORDERS else ""
        earlier = conditions[key].values if key in conditions else ()
        conditions[key] = Condition(field, relation, (*earlier, value))
    return list(conditions.values())


def meeting(reviews: Iterator[Review], condition: Condition, day_first: bool | None) -> Iterator[Review]:
    """Keep the `reviews` that meet `condition`. `day_first` says how a field of dates is written."""
    rest = ((review, field_value(review, condition.field)) for review in reviews)
    head = list(islice(rest, _HEAD_ROWS))
    valued, values = chain(head, rest), condition.values
    if all(values) and date_column([{"date": value} for _, value in head]):
        try:
            periods = [days for _, days in days_of(enumerate(values), day_first) if days]
        except LexbootError:
            periods = []
        if not periods:
            raise LexbootError(f"In the condition {condition}, write the date as in 2026-03-24 or 2026-03.")
        passes = _date_test(condition.relation, periods)
        return (review for review, days in days_of(valued, day_first) if passes(days))
    if condition.relation not in _ORDERS:
        wanted = set(map(_comparable, values))
        return (r for r, value in valued if (_comparable(value) in wanted) == (condition.relation == "="))
    if (bound := _number(values[0], condition)) is None:
        raise LexbootError(f"The condition {condition} needs a number or a date.")
    numbers = ((review, _number(value, condition)) for review, value in valued)
    return (r for r, number in numbers if number is not None and _ORDERS[condition.relation](number, bound))


def is_on_rating(condition: Condition, reviews: Sequence[Review]) -> bool:
    """Return whether the field of `condition` holds the ratings of `reviews`."""
    try:
        return all(parse_rating(field_value(review, condition.field)) == review.rating for review in reviews)
    except ValueError:
        return False


def _date_test(relation: str, periods: list[Any]) -> Callable[[Any], bool]:
    """A bound may be a whole month or year, which "<=" takes in and "<" leaves out."""
    if relation in _ORDERS:
        end = relation in ("<=", ">")
        return lambda days: bool(days) and _ORDERS[relation](days[end], periods[0][end])
    return lambda days: (relation == "=") == any(days and a <= days[0] <= days[1] <= b for a, b in periods)


def _comparable(value: str) -> str:
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded(value))


def _number(value: str, condition: Condition) -> float | None:
    try:
        return parse_rating(value)
    except ValueError:
        raise LexbootError(
            f"The condition {condition} needs numbers, and {listed([value])} is none."
        ) from None
