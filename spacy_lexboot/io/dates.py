"""The days that a date covers, as spreadsheets and review sites write it."""

import calendar
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from ..errors import LexbootError
from .formats.rows import listed

type Days = tuple[date, date]

_NO_DATE = re.compile(r"[-?.]*|n/?a|na[nt]|none|null|#n/a|0000-00-00.*")
# "11.35" is a time only after a whole date.
_TIME = re.compile(
    r"(?:(?:(?<=\d)t|\b)\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"|(?:(?<=\d[-/.]\d{4} )|(?<=[-/.]\d\d ))\d\d?(?:\.\d\d)+\b)"
    r"\s?(?:[ap]\.?m\b\.?)? ?(?:z\b|(?:gmt|utc)?[+-]\d\d?(?::?\d\d)?\b|(?:utc|[a-z]{1,3}t)(?= \d{4}$))?"
)
_NUMBER = re.compile(r"\d{4,13}(?:[.,]\d{1,15})?")
_PERIOD = re.compile(r"(?:(\d{4})\W*)?(q|h|w|wk|cw|week|quarter) ?(\d\d?)(?:\W+(\d{4}))?")
_SHORT_DATE = re.compile(r"(\d\d)([-/.])(\d\d)\2(\d\d)")
_FILLER = re.compile(r"\b(?:of|the)\b|(?<=\d)(?:st|nd|rd|th)\b|[年月日년월일]")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_YEARS = range(1800, 2200)
_LONGEST = 100


class _Calendar(parser.parserinfo):
    """dateutil's words, with short forms such as "Febr", and centuries that do not depend on today."""

    MONTHS = [(*names, names[-1][:4]) for names in parser.parserinfo.MONTHS]  # type: ignore[misc]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else year + (2000 if year < 69 else 1900)  # as in POSIX


_CALENDAR = _Calendar()
_PARSER = parser.parser(_CALENDAR)


def days_of[Item](
    dated: Iterable[tuple[Item, str]], day_first: bool | None = None
) -> Iterator[tuple[Item, Days | None]]:
    """Yield each item in order, with the first and last day that its date covers, or None if it has none.

    The two are equal for a plain date. A month, an ISO week, a quarter or a year gives its range.

    Args:
        dated: Each item with its date as it is written.
        day_first: Whether 04/03/2026 is in March. If it is None, a date such as 24/03/2026 shows
            how the column is written.

    Raises:
        LexbootError: A date cannot be read, or the order of its parts is mixed or unknown. The last may
            show only when every item has been yielded.
    """
    proof = unclear = ""
    waiting: list[tuple[Item, tuple[Days | None, Days | None]]] = []
    texts: dict[str, None] = {}
    was_told = day_first is not None
    for number, (item, written) in enumerate(dated, 1):
        text = without_time(written)
        by_month, by_day = both = readings(text)
        if text and by_month is None and by_day is None:
            raise LexbootError(
                f"Review {number:,}: cannot read {listed([written])} as a date. "
                "Write it as in 2026-03-24, or empty it."
            )
        if text and day_first is None and None in both:
            day_first, proof = by_month is None, written
        if text and day_first is not None and both[day_first] is None:
            order = "day" if day_first else "month"
            source = f"{listed([proof])} has" if proof else f"`day_first={day_first}` says"
            raise LexbootError(
                f"Review {number:,}: the date {listed([written])} does not have the {order} first, as "
                f"{source}. Write all dates one way."
            )
        texts[text] = None
        waiting.append((item, both))
        if day_first is None and by_month != by_day:
            unclear = unclear or written
        elif day_first is not None or not unclear:
            yield from ((held, days[bool(day_first)]) for held, days in waiting)
            waiting.clear()
    if waiting:
        raise LexbootError(
            f"Dates such as {listed([unclear])} may have the day or the month first, and none shows which. "
            "Add `day_first=True` or `day_first=False`."
        )
    if not was_told:
        _check_year_is_last(list(filter(None, texts)), bool(day_first))


def _check_year_is_last(texts: list[str], day_first: bool) -> None:
    """Refuse dates such as 26-03-24 if they lie closer together with the year first than with it last."""
    short = [text for text in texts if _SHORT_DATE.fullmatch(text)]
    first = [days[0] for text in short if (days := _parsed(f"20{text}", False))]
    last = [days[0] for text in short if (days := readings(text)[day_first])]
    if not short or len(first) < len(short):
        return
    closer = (max(last) - min(last) - (max(first) - min(first))).days
    if closer > 0 or (closer == 0 and "-" in short[0]):
        raise LexbootError(
            f"Dates such as {listed(short[:1])} may have the year first or last. Write it with four digits, "
            f"or add `day_first={day_first}` if it is last."
        )


def without_time(written: str) -> str:
    """Return a `written` date in lower case and without its time of day, or "" if it stands for no date."""
    text = written[: _LONGEST + 1].lower().strip()
    if _NO_DATE.fullmatch(text):
        return ""
    # Without their times, a column's dates repeat enough to be cached.
    return (len(written) <= _LONGEST and _TIME.sub("", text).strip()) or "no date"


@lru_cache(maxsize=50_000)
def readings(text: str) -> tuple[Days | None, Days | None]:
    """Read `text`, from `without_time`, with the month first and the day first. None is no valid date."""
    with suppress(ValueError):
        if (days := _period(text) or _counted(text)) and days[0].year in _YEARS:
            return days, days
    return _parsed(text, False), _parsed(text, True)


def _months(year: int, first: int, last: int) -> Days:
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])


def _period(text: str) -> Days | None:
    """Read a week, a quarter or half a year, such as 2026-W05 or Q3 2026."""
    if not (match := _PERIOD.fullmatch(text)) or bool(match[1]) == bool(match[4]):
        return None
    year, number = int(match[1] or match[4]), int(match[3])
    if length := {"q": 3, "h": 6}.get(match[2][0]):
        return _months(year, length * (number - 1) + 1, length * number)
    return date.fromisocalendar(year, number, 1), date.fromisocalendar(year, number, 7)


def _counted(text: str) -> Days | None:
    """Read an ISO date, a year, 202603, a spreadsheet's day count, or Unix seconds or milliseconds."""
    digits = re.split("[.,]", text)[0] if _NUMBER.fullmatch(text) else ""
    if len(digits) == len(text) == 4:
        return _months(int(digits), 1, 12)
    if len(digits) == 6:
        return _months(int(digits[:4]), int(digits[4:]), int(digits[4:]))
    if len(digits) == 5 and 20_000 <= int(digits) < 80_000:
        day = _SPREADSHEET_EPOCH + timedelta(int(digits))
    elif len(digits) in (9, 10, 12, 13):
        day = _UNIX_EPOCH + timedelta(seconds=int(digits) // (1000 if len(digits) > 10 else 1))
    else:
        day = date.fromisoformat(digits or text.upper())
    return day, day


def _parsed(text: str, day_first: bool) -> Days | None:
    """The day or the month that dateutil reads, unless it had to guess."""
    # dateutil's fuzzy mode would skip numbers too, so other words are dropped here.
    words = re.findall(r"[0-9]+|[^\W\d_]+", _FILLER.sub(" ", text))
    kept = [at for at, word in enumerate(words) if word.isdecimal() or _CALENDAR.month(word)]
    parts = [words[at] for at in kept]
    numbers = [part for part in parts if part.isdecimal()]
    if not numbers:
        return None
    # An unknown word may be the month: neither "3 mai 2026" nor "Okt 3, 2026" is in March.
    within = words if len(parts) == len(numbers) == 2 else words[kept[0] : kept[-1] + 1]
    if any(word not in parts for word in within):
        return None
    year_first = len(numbers[0]) == 4
    year_digits = 4 if year_first else len(parts[-1]) if parts[-1].isdecimal() else 0
    if (len(parts), year_digits) not in ((3, 4), (3, 2), (2, 4)):
        return None  # "Mar-26" may lack its year
    try:
        # A missing year is taken from the default, which is too early to pass as a date.
        found = _PARSER.parse(" ".join(parts), default=datetime.min, dayfirst=day_first and not year_first)
    except ValueError, OverflowError:
        return None
    # dateutil swaps numbers until they make a date, so check that each is where it was written.
    year, month, day = found.year % 10**year_digits, found.month, found.day
    order = iter(
        (year, month, day) if year_first else (day, month, year) if day_first else (month, day, year)
    )
    if found.year not in _YEARS or not all(int(number) in order for number in numbers):
        return None
    return _months(found.year, month, month) if len(parts) == 2 else (found.date(), found.date())
