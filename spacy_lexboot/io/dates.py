"""The month of a date, as spreadsheets and review sites write it."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil import parser

from ..errors import LexbootError
from .formats.rows import listed

_NO_DATE = re.compile(r"[-?.]*|n/?a|na[nt]|none|null|#n/a|0000-00-00.*")
_TIME = re.compile(r"(?:(?<=\d)t|\b)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z\b|[+-]\d\d:?\d\d)?")
_NUMBER = re.compile(r"\d{5,13}(?:[.,]\d+)?")
_ADJACENT_NUMBERS = re.compile(r"\D*\d{1,4}(?:\D{1,3}\d{1,4}){1,2}\D*")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)
_LONGEST = 100


class _Calendar(parser.parserinfo):
    """dateutil's words, with short forms such as "Febr", and centuries that do not depend on today."""

    MONTHS = [(*names, names[-1][:4]) for names in parser.parserinfo.MONTHS]  # type: ignore[misc]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else year + (2000 if year < 69 else 1900)  # as in POSIX


_CALENDAR = _Calendar()
_PARSER = parser.parser(_CALENDAR)


def months_of[Item](
    dated: Iterable[tuple[Item, str]], day_first: bool | None = None
) -> Iterator[tuple[Item, str]]:
    """Yield each item in order, with the month of its date as "2026-03", or "" if it has none.

    Args:
        dated: Each item with its date as it is written.
        day_first: Whether 04/03/2026 is in March. If it is None, a date such as 24/03/2026 shows
            how the column is written.

    Raises:
        LexbootError: A date cannot be read, or the order of day and month is mixed or unknown.
    """
    proof = ""
    waiting: list[tuple[Item, tuple[str | None, str | None]]] = []
    unclear = ""
    for number, (item, written) in enumerate(dated, 1):
        by_month, by_day = readings = _readings(written[: _LONGEST + 1])
        if by_month is None and by_day is None:
            raise LexbootError(
                f"Review {number:,}: cannot read {listed([written])} as a date. "
                "Write it as in 2026-03-24, or empty it."
            )
        if day_first is None and None in readings:
            day_first, proof = by_month is None, written
        if day_first is not None and readings[day_first] is None:
            order = "day" if day_first else "month"
            source = f"{listed([proof])} has" if proof else f"`day_first={day_first}` says"
            raise LexbootError(
                f"Review {number:,}: the date {listed([written])} does not have the {order} first, as "
                f"{source}. Write all dates one way."
            )
        waiting.append((item, readings))
        if day_first is None and by_month != by_day:
            unclear = unclear or written
        elif day_first is not None or not unclear:
            yield from ((held, months[bool(day_first)] or "") for held, months in waiting)
            waiting.clear()
    if waiting:
        raise LexbootError(
            f"Dates such as {listed([unclear])} may have the day or the month first, and none shows which. "
            "Add `day_first=True` or `day_first=False`."
        )


def _readings(written: str) -> tuple[str | None, str | None]:
    """Return the month under month-first and day-first order, with None where that gives no valid date."""
    if _NO_DATE.fullmatch(written.lower().strip()):
        return "", ""
    if len(written) > _LONGEST:
        return None, None
    # dateutil is slow, and without their times a column's dates repeat enough to be cached.
    text = _TIME.sub("", written.lower()).strip()
    if _NUMBER.fullmatch(text):
        month = _counted(int(re.split("[.,]", text)[0]))
        return month, month
    return _parsed(text, False), _parsed(text, True)


def _counted(number: int) -> str | None:
    """Read a number as a spreadsheet's day count, 20260324, 202603, or Unix seconds or milliseconds."""
    digits = str(number)
    if len(digits) in (6, 8):
        return _parsed(f"{digits[:4]} {digits[4:6]} {digits[6:]}", False)
    if 20_000 <= number < 80_000:
        return f"{_SPREADSHEET_EPOCH + timedelta(number):%Y-%m}"
    if len(digits) in (9, 10, 12, 13):
        return f"{_UNIX_EPOCH + timedelta(seconds=number // 1000 if len(digits) > 10 else number):%Y-%m}"
    return None


@lru_cache(maxsize=50_000)
def _parsed(text: str, day_first: bool) -> str | None:
    """The month that dateutil reads, unless it had to guess."""
    # dateutil's fuzzy mode would skip numbers too, so other words are dropped here.
    parts = [part for part in re.findall(r"\d+|[a-z]+", text) if part.isdigit() or _CALENDAR.month(part)]
    numbers = [part for part in parts if part.isdigit()]
    if not numbers or (numbers == parts and not _ADJACENT_NUMBERS.fullmatch(text)):
        return None  # "3 mai 2026" is not in March
    year_first = len(numbers[0]) == 4
    year_digits = 4 if year_first else len(parts[-1]) if parts[-1].isdigit() else 0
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
    in_order = all(int(number) in order for number in numbers)
    return f"{found:%Y-%m}" if in_order and 1800 <= found.year < 2200 else None
