"""The part of a summary to which each review belongs: by its fields, and by its month."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from ..errors import LexbootError
from ..io.columns import matching_columns
from ..io.dates import months_of
from ..io.formats.rows import cell_text, listed
from ..io.reviews import Review

Part = tuple[str, ...]
_ROWS_TO_FIND_FIELD = 10_000  # JSON rows may leave a field out
_matching = lru_cache(1024)(matching_columns)


def split(
    reviews: Iterable[Review], by: Sequence[str], date_field: str | None, day_first: bool | None = None
) -> Iterator[tuple[Review, Part]]:
    """Pair each review with its part of the summary.

    Args:
        reviews: The reviews.
        by: The fields whose values make up a part.
        date_field: A field with dates. If it is given, a part ends with the review's month.
        day_first: Whether dates have the day before the month, or None to infer that.
    """
    names = [*by, date_field] if date_field else list(by)
    parts = ((r, tuple(_value(r, name) for name in names)) for r in _having(iter(reviews), names))
    if not date_field:
        return parts
    dated = months_of(((pair, pair[1][-1]) for pair in parts), day_first)
    return ((review, (*part[:-1], month)) for (review, part), month in dated)


def _having(reviews: Iterator[Review], names: Sequence[str]) -> Iterator[Review]:
    head, missing = [], list(names)
    seen: dict[str, None] = {}
    for review in islice(reviews, _ROWS_TO_FIND_FIELD):
        head.append(review)
        seen |= dict.fromkeys(review.fields)
        if not (missing := [name for name in missing if not _matching(tuple(review.fields), name)]):
            break
    if not (head and missing):
        return chain(head, reviews)
    raise LexbootError(f"The reviews have no field {listed(missing)}. Their fields are {listed(seen)}.")


def _value(review: Review, name: str) -> str:
    found = _matching(tuple(review.fields), name)
    if len(found) > 1:
        raise LexbootError(f"The field {name!r} could be any of {listed(found)}. Rename or remove one.")
    return " ".join(cell_text(review.fields[found[0]]).split()) if found else ""
