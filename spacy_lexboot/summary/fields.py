"""Read a named field of each review, and group the reviews by its values."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError
from ..io.columns import date_column, filled_columns, matching_columns
from ..io.formats.rows import cell_text, flat, listed
from ..io.ratings import parse_rating
from ..io.reviews import Review

_ROWS_TO_FIND_FIELD = 10_000  # JSON rows may leave a field out
_MOST_FIELDS = 2  # that are chosen for segments without being asked for
_FEWEST_REVIEWS = 20  # in each of two segments of such a field
_LONGEST_VALUE = 60
_matching = lru_cache(1024)(matching_columns)


class Categories(NamedTuple):
    """The group to which each review belongs, by one field or by its date.

    Attributes:
        names: The groups in order. Reviews with no value are in a first group named "".
        codes: Each review's place in `names`, shape (reviews,).
    """

    names: list[str]
    codes: NDArray

    @classmethod
    def of(cls, values: Sequence[str]) -> Categories:
        """Group reviews by their `values`, whatever the case. A group has its commonest spelling."""
        spellings: dict[str, str] = {}
        counts = Counter(values)
        for value, _ in counts.most_common():
            spellings.setdefault(folded(value), value)
        names = sorted(spellings.values())
        places = {folded(name): place for place, name in enumerate(names)}
        codes = {value: places[folded(value)] for value in counts}
        return cls(names, np.fromiter(map(codes.__getitem__, values), np.int32, len(values)))


def folded(value: str) -> str:
    """Return the form in which a field's `value` is compared with others."""
    return unicodedata.normalize("NFKC", value).casefold()


def field_value(review: Review, name: str) -> str:
    """Return the field `name` of `review` as text, or "" if it has none."""
    fields = flat(review.fields) if "." in name else review.fields
    found = _matching(tuple(fields), name)
    if len(found) > 1:
        raise LexbootError(f"The field {name!r} could be any of {listed(found)}. Rename or remove one.")
    return " ".join(cell_text(fields[found[0]]).split()) if found else ""


def having_fields(reviews: Iterator[Review], names: Sequence[str]) -> Iterator[Review]:
    """Return the same `reviews`, after checking that the first of them have the fields `names`."""
    head, missing = [], list(names)
    seen: dict[str, None] = {}
    for review in islice(reviews, _ROWS_TO_FIND_FIELD):
        head.append(review)
        seen |= dict.fromkeys(flat(review.fields))
        if not (missing := [name for name in missing if not _matching((*review.fields, *seen), name)]):
            break
    if not (head and missing):
        return chain(head, reviews)
    raise LexbootError(f"The reviews have no field {listed(missing)}. Their fields are {listed(seen)}.")


def segment_fields(head: Sequence[Review]) -> list[str]:
    """Choose the fields worth comparing, such as a shop or a version, from the first reviews, `head`.

    Such a field has short values that many reviews share. A person's name has not, so it is never chosen.
    """
    texts, found = {review.text.strip() for review in head}, []
    for name, values in filled_columns([review.fields for review in head]).items():
        common = [value for value, count in Counter(values).items() if count >= _FEWEST_REVIEWS]
        is_name = all(
            len(value) <= _LONGEST_VALUE and value not in texts and not _is_quantity(value)
            for value in common
        )
        is_shared = 2 * sum(map(set(common).__contains__, values)) >= len(head)
        if (
            len(common) > 1
            and is_name
            and is_shared
            and not date_column([{"date": value} for value in common])
        ):
            found.append(name)
    return found[:_MOST_FIELDS]


def _is_quantity(value: str) -> bool:
    try:
        return parse_rating(value) is not None and not value[:1].isalpha()
    except ValueError:
        return False
