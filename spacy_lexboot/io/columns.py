"""Which columns hold a review's text and rating, and the number in a rating."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from ..errors import LexbootError
from .formats.rows import column_key, listed

# Usual column names, in groups from the most reliable to the least.
# Two columns from one group are ambiguous.
_TEXT_NAMES = (
    ("text",),
    ("reviewtext", "reviewstext", "reviewbody", "reviewcontent", "fulltext", "commenttext"),
    ("review", "reviews", "body", "content", "comment", "comments", "feedback", "sentence", "message"),
)
_RATING_NAMES = (
    ("reviewrating", "reviewsrating", "reviewstars", "reviewscore"),
    ("stars", "star", "rating", "starrating"),
    ("overall", "overallrating", "ratings"),
)
_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?0?\d)?"
# One number, perhaps with its scale, and perhaps with words round it.
_RATING = re.compile(
    rf"(?:\D*[\s:'(])?([+-]?{_NUMBER})(?: ?(?:stars? )?(?:/|out of|of) ?{_NUMBER})?\D*",
)
# A spreadsheet turns "4/5" into a date, whose number depends on the country.
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_STARS = re.compile("([\u2605\u2b50*]*)\u2606*")
_NO_RATING = re.compile(r"[-?.\u2013\u2014]*|n/?a|nan|none|null|\\n|#[a-z/]+0?[!?]?")


def text_columns(names: Sequence[str], chosen: str | None) -> list[str]:
    """Return those of `names` that may be the text column. See `matching_columns` for `chosen`."""
    return matching_columns(names, chosen, _TEXT_NAMES)


def rating_columns(names: Sequence[str], chosen: str | None) -> list[str]:
    """Return those of `names` that may be the rating column. See `matching_columns` for `chosen`."""
    return matching_columns(names, chosen, _RATING_NAMES)


def matching_columns(
    names: Sequence[str], chosen: str | None, groups: Sequence[Sequence[str]] = ()
) -> list[str]:
    """Find a column by the name that the user chose, or else by its usual names.

    Args:
        names: The table's columns.
        chosen: The user's name for it. An exact match wins over one that ignores case and punctuation.
        groups: Groups of usual names, as `column_key` gives them. The first group with a match is used.

    Returns:
        All the matches. Anything but exactly one means that the column is missing or ambiguous.
    """
    if chosen is not None:
        same = [name for name in names if name.strip() == chosen.strip()]
        return same or [name for name in names if column_key(name) == column_key(chosen)]
    # A note in brackets, as in "Rating (1-5)", is no part of the name.
    keys = [column_key(re.sub(r"\([^()]*\)\s*$", "", name)) for name in names]
    for group in groups:
        if found := [name for name, key in zip(names, keys, strict=True) if key in group]:
            return found
    return []


def column_error(
    place: str, role: str, names: Sequence[str], chosen: str | None, found: Sequence[str] = ()
) -> LexbootError:
    """Make the error for a column that is missing or ambiguous.

    Args:
        place: The file and row, for the message.
        role: "text" or "rating".
        names: The table's columns.
        chosen: The name that the user gave, if any.
        found: The columns that matched.
    """
    if len({name.strip() for name in found}) == 1:
        return LexbootError(f"{place}: two columns are named {found[0]!r}. Rename or remove one.")
    if found:
        problem = f"the {role} could be any of {listed(found)}"
    else:
        problem = f"no {role} field found" if chosen is None else f"no {role} field {chosen!r}"
    return LexbootError(
        f"{place}: {problem}. The columns are {listed(names)}. Name one with `{role}_field=...`."
    )


def parse_rating(value: Any, strict: bool) -> float | None:
    """Return the number in a rating, or None if there is no rating.

    Args:
        value: Such as 4, "4,5", "4/5", "4.0 out of 5 stars" or a row of stars.
        strict: Refuse a value without digits, such as "good". Otherwise it counts as no rating.

    Raises:
        ValueError: The number is unclear.
    """
    if type(value) in (int, float) and abs(value) < 1e15:
        return float(value)
    if isinstance(value, list | dict) and not strict:
        return None
    text = unicodedata.normalize("NFKC", str(value).replace("\u00bd", ".5"))
    text = " ".join(text.replace("\ufe0f", "").replace("\u2212", "-").lower().split())
    if _NO_RATING.fullmatch(text):
        return None
    if len(text) < 100 and not _MONTH.search(text) and (match := _RATING.fullmatch(text)):
        return float(match[1].replace(",", "."))
    if match := _STARS.fullmatch(text):
        return float(len(match[1]))
    if strict or any(map(str.isdigit, text)):
        raise ValueError(text)
    return None
