"""Which columns hold a review's text, rating and date."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from ..errors import LexbootError
from .dates import readings, without_time
from .formats.rows import cell_text, column_key, listed
from .ratings import parse_rating

# Usual column names, in groups from the most reliable to the least.
# Two columns from one group are ambiguous.
_TEXT_NAMES = (
    ("text",),
    ("reviewtext", "reviewstext", "reviewbody", "reviewcontent", "fulltext", "commenttext"),
    ("review", "reviews", "body", "content", "comment", "comments", "feedback", "sentence", "message"),
)
# These are read together: the two sides of a review, and its title.
_SIDES = ("pros", "cons", "positivereview", "negativereview", "reviewpros", "reviewcons")
_TITLES = (("reviewtitle", "reviewstitle", "reviewheadline", "reviewsummary"), ("title", "headline"))
_OTHER_TEXTS = (("title", "headline", "summary", "subject"),)
_NESTED = re.compile(r"(?!.*(?:repl|respon|owner|author|user|product))(?:\w+\.)+", re.IGNORECASE)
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
_NO_PROSE = re.compile(r"(?i)[\d.,/ \u2605\u2606\u2b50]+(stars?|out of \d+( stars)?)?|n/?a")
_SHOWN_SCALE = re.compile(r"(?i)^[\u2605\u2b50]|^[\d.,]+ ?(stars?|(/|out of) ?(5|10)( stars)?)$")


def text_columns(names: Sequence[str], chosen: str | None = None) -> list[str]:
    """Return those of `names` that may be the text column. See `matching_columns` for `chosen`."""
    return matching_columns(names, chosen, (*_TEXT_NAMES, _SIDES))


def texts_to_read(place: str, rows: Sequence[Mapping[str, Any]], chosen: Sequence[str]) -> list[str]:
    """Settle the columns that hold a review's text, or refuse a table in which that is unclear.

    Args:
        place: Where the table starts, for messages.
        rows: The fields of its first rows.
        chosen: The names that the user gave. Without any, a title, pros and cons are read with the text.
    """
    names = list(dict.fromkeys(chain.from_iterable(rows)))

    def only(found: list[str], name: str | None) -> str:
        if len(found) != 1:
            raise column_error(place, "text", names, name, found)
        return found[0]

    def spellings(found: list[str]) -> list[str]:
        """JSON rows may each spell one column in their own way."""
        is_one = len(set(map(column_key, found))) == 1 and all(len(row.keys() & found) < 2 for row in rows)
        return found[:1] if is_one else found

    if chosen:
        return list(dict.fromkeys(only(spellings(text_columns(names, name)), name) for name in chosen))
    values = filled_columns(rows)
    # A column named "review" may hold the stars, or the review's id.
    numbers = [name for name, cells in values.items() if all(map(_NO_PROSE.fullmatch, cells))]
    prose = [name for name in names if name not in numbers or column_key(name) == "text"]
    found = spellings(matching_columns(prose, None, _TEXT_NAMES))
    found = [name for name in found if not any(isinstance(row.get(name), list) for row in rows)] or found
    sides = matching_columns(prose, None, [_SIDES])
    if not (found or sides) and (figures := text_columns(names)):
        raise LexbootError(
            f"{place}: the column {figures[0]!r} holds numbers, not text. The columns are {listed(names)}. "
            "Name the text with `text_field=...`."
        )
    wanted = {only(found, None)} if found or not sides else set()
    for name in matching_columns(prose, None, _TITLES):
        # A bare "title" that keeps coming back is that of a product or a film.
        if "review" in name.lower() or 2 * len(set(cells := values.get(name, ()))) > len(cells):
            wanted.add(name)
    return [name for name in names if name in wanted or name in sides]


def unread_texts(rows: Sequence[Mapping[str, Any]], read: Sequence[str]) -> list[str]:
    """Return the columns in the first `rows` that may be part of a review, but are not `read`."""
    others = [name for name in filled_columns(rows) if name not in read]
    return matching_columns(others, None, _OTHER_TEXTS)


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
        own = re.sub(r"^(\w+\.)+(?!value$|overall$)(?=\w+$)", "", name)  # "ratings.food" is one of several
        if _NOT_RATING_WORDS.search(name_words(name)):
            continue
        if not (_RATING_WORDS.search(name_words(own)) or all(map(_SHOWN_SCALE.search, values))):
            continue
        try:
            ratings = {parse_rating(value) for value in values}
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
    # A note in brackets, as in "Rating (1-5)", is no part of the name. A nested field goes by its last too.
    whole = [re.sub(r"\([^()]*\)\s*$", "", name) for name in names]
    for spelt in (whole, [name[match.end() :] if (match := _NESTED.match(name)) else name for name in whole]):
        keys = list(map(column_key, spelt))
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
