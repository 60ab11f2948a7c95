"""The month of a date, as spreadsheets and review sites write it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import TypeVar

from ..errors import LexbootError
from .formats.rows import listed

Item = TypeVar("Item")

_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:length]: number for number, name in enumerate(_NAMES, 1) for length in (3, 4, 9)}
_NO_DATE = re.compile(r"[-?.]*|n/?a|na[nt]|none|null|#n/a|0000-00-00.*")
_TIME = re.compile(r"(?:(?<=\d)t|\b)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z\b|[+-]\d\d:?\d\d)?")
_NUMBER = re.compile(r"\d{5,13}(?:[.,]\d+)?")
_NUMBERS = re.compile(r"\D*(\d{1,4})\D{1,3}(\d{1,4})(?:\D{1,3}(\d{1,4}))?\D*")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_LONGEST = 100


def months_of(dated: Iterable[tuple[Item, str]], day_first: bool | None = None) -> Iterator[tuple[Item, str]]:
    """Each item in order, with its date as "2026-03", or "" if it has none.

    Unless `day_first` says so, a date such as 24/03/2026 shows how the column writes 04/03/2026.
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
            raise LexbootError(
                f"Review {number:,}: the date {listed([written])} does not have the {order} first, as "
                f"{listed([proof]) + ' has' if proof else f'--{order}-first says'}. Write all dates one way."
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
            "Add --day-first or --month-first."
        )


@lru_cache(maxsize=10_000)
def _readings(written: str) -> tuple[str | None, str | None]:
    """Its month if the month comes first, and if the day does. None where that makes no date."""
    text = _TIME.sub("", written.lower()).strip()
    if _NO_DATE.fullmatch(written.lower().strip()):
        return "", ""
    if len(written) > _LONGEST:
        return None, None
    month = None
    named = {_MONTHS[word] for word in re.findall("[a-z]+", text) if word in _MONTHS}
    if _NUMBER.fullmatch(text):
        month = _counted(int(re.split("[.,]", text)[0]))
    elif len(named) == 1:
        numbers = re.findall(r"\d+", text)
        if numbers and len(numbers[0]) == 4:
            numbers.reverse()
        if len(numbers) == 2 or (len(numbers) == 1 and len(numbers[0]) == 4):  # "Mar-26" may lack its year
            month = _month(numbers[-1], str(*named), *numbers[:-1])
    elif match := _NUMBERS.fullmatch(text):
        first, second, third = match.groups()
        if len(first) == 4:
            month = _month(first, second, third or "1")
        elif third:
            return _month(third, first, second), _month(third, second, first)
        elif len(second) == 4:
            month = _month(second, first)
    return month, month


def _counted(number: int) -> str | None:
    """A spreadsheet's count of days, 20260324 or 202603, or Unix time in seconds or milliseconds."""
    digits = str(number)
    if len(digits) in (6, 8):
        return _month(digits[:4], digits[4:6], digits[6:] or "1")
    if 20_000 <= number < 80_000:
        return f"{_SPREADSHEET_EPOCH + timedelta(number):%Y-%m}"
    if len(digits) in (9, 10, 12, 13):
        return f"{_UNIX_EPOCH + timedelta(seconds=number // 1000 if len(digits) > 10 else number):%Y-%m}"
    return None


def _month(year: str, month: str, day: str = "1") -> str | None:
    full_year = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 69 else 1900)  # as POSIX has it
    try:
        return f"{date(full_year, int(month), int(day)):%Y-%m}" if 1800 <= full_year < 2200 else None
    except (ValueError, OverflowError):
        return None
