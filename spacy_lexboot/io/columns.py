"""Which columns hold a review's text, rating and date, and the number in a rating."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import LexbootError
from .dates import readings, without_time
from .formats.rows import cell_text, column_key, listed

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
# These are matched with the words of a name. A column that they find must also have the right values.
_RATING_WORDS = re.compile(
    r"\b(rat(e|ed|ings?)|stars?|score|grade|satisfied|satisfaction|nps|csat|recommend|note|nota|voto"
    r"|bewertung|sterne|estrellas|[eé]toiles|puntuaci[oó]n|calificaci[oó]n)\b|^review$"
)
_NOT_RATING_WORDS = re.compile(
    r"\b(id|count|num|number|total|avg|average|mean|likes?|(up|down)?votes?|thumbs|helpful\w*|useful"
    r"|sentiment|confidence|business|hotel|product|seller|reviewer|author|price)\b"
)
_DATE_WORDS = [
    re.compile(r"\b(updated?|modified|edited|stay\w*|visit\w*|travel\w*|flown|order\w*|purchase\w*|check)\b"),
    re.compile(r"\b(date|datetime|time|timestamp|at|day|week|month|quarter|period|datum|fecha)\b"),
    re.compile(r"\b(review\w*|created?|published|posted|submitted|recorded|written)\b|^(date|at|timestamp)$"),
]
_NOT_DATE_WORDS = re.compile(
    r"\b(repl(y|ied)|respon(se|ded)|answer\w*|owner|birth\w*|dob|join\w*|member|since|user|account"
    r"|scraped?|crawl\w*|export\w*|version|id|count)\b"
)
TOP_RATING = 10  # of a column that only its values show to be a rating
_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?0?\d)?"
# One number, perhaps with its scale, and perhaps with words round it.
_RATING = re.compile(
    rf"(?:\D*[\s:'(])?([+-]?{_NUMBER})(?: ?(?:stars? )?(?:/|out of|of) ?{_NUMBER})?\D*",
)
# A spreadsheet turns "4/5" into a date, whose number depends on the country.
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_STARS = re.compile("([\u2605\u2b50*]*)\u2606*")
_SHOWN_SCALE = re.compile(r"(?i)^[\u2605\u2b50]|^[\d.,]+ ?(stars?|(/|out of) ?(5|10)( stars)?)$")
_NO_RATING = re.compile(r"[-?.\u2013\u2014]*|n/?a|nan|none|null|\\n|#[a-z/]+0?[!?]?")


def text_columns(names: Sequence[str], chosen: str | None) -> list[str]:
    """Return those of `names` that may be the text column. See `matching_columns` for `chosen`."""
    return matching_columns(names, chosen, _TEXT_NAMES)


def rating_columns(names: Sequence[str], chosen: str | None) -> list[str]:
    """Return those of `names` that may be the rating column. See `matching_columns` for `chosen`."""
    return matching_columns(names, chosen, _RATING_NAMES)


def rating_column(rows: Sequence[Mapping[str, Any]]) -> str | None:
    """Find a rating column that has none of the usual names, such as "score", in the first `rows`' fields.

    Its values must lie on a scale that ends by 10. Counts and ids may do so too, so either its name must
    suggest a rating, or its values must, as "4/5" does. If several columns qualify, none is returned.
    """
    found = []
    for name, values in filled_columns(rows).items():
        words = name_words(name)
        if _NOT_RATING_WORDS.search(words):
            continue
        if not (_RATING_WORDS.search(words) or all(map(_SHOWN_SCALE.search, values))):
            continue
        try:
            ratings = {parse_rating(value, strict=True) for value in values}
        except ValueError:
            continue
        numbers = [rating for rating in ratings if rating is not None]
        if numbers and min(numbers) >= 0 and 1 <= max(numbers) <= TOP_RATING:
            found.append(name)
    found = [name for name in found if re.search(r"^score$|\boverall\b", name_words(name))] or found
    return found[0] if len(found) == 1 else None


def date_column(rows: Sequence[Mapping[str, Any]]) -> str | None:
    """Find the column of the reviews' own date in the first `rows`' fields, by its values and its name.

    Returns:
        Its name, or None if there is none, or if columns with equally likely names give different days.
    """
    ranked: dict[int, dict[str, list[Any]]] = {}
    for name, values in filled_columns(rows).items():
        words = name_words(name)
        if _NOT_DATE_WORDS.search(words):
            continue
        rank = next((at for at in (0, 2, 1) if _DATE_WORDS[at].search(words)), 0)
        texts = [text for text in map(without_time, values) if text]
        # Ids and versions can be read as dates, so they need a name that says so.
        is_named = _DATE_WORDS[1].search(words) or re.search("created|published|posted", words)
        days = [readings(text) for text in texts if is_named or re.search(r"\b\d{4}\D|\D\d{4}\b", text)]
        if 2 * sum(map(any, days)) > len(texts):
            ranked.setdefault(rank, {})[name] = days
    if not ranked:
        return None
    (name, days), *others = ranked[max(ranked)].items()
    for _, other in others:
        agreed = sum(bool(set(one) & set(two) - {None}) for one, two in zip(days, other, strict=False))
        if agreed < 0.9 * len(days):
            return None
    return name


def filled_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[str]]:
    """Return the single values of each column of `rows` that are not blank, as text."""
    columns: dict[str, list[str]] = {}
    for fields in rows:
        for name, value in fields.items():
            if not isinstance(value, list | dict) and (text := cell_text(value).strip()):
                columns.setdefault(name, []).append(text)
    return columns


def name_words(name: str) -> str:
    """Split a column's `name` into words in lower case: "thumbs up count" for "thumbsUpCount"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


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
