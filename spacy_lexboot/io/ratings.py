"""The number in a rating, as sites and spreadsheets write it."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

_NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?0?\d)?"
# One number, perhaps with its scale, and perhaps with words round it.
_RATING = re.compile(
    rf"(?:\D*[\s:'(])?([+-]?{_NUMBER})(?: ?(?:stars? )?(?:/|out of|of) ?{_NUMBER})?\D*",
)
# A spreadsheet turns "4/5" into a date, whose number depends on the country.
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_WORDS = "zero one two three four five six seven eight nine ten".split()
_STARS = re.compile("([\u2605\u2b50*]*)\u2606*")
_NO_RATING = re.compile(r"[-?.\u2013\u2014]*|n/?a|nan|none|null|\\n|#[a-z/]+0?[!?]?")


def parse_rating(value: Any) -> float | None:
    """Return the number in a rating's `value`, such as 4, "4,5", "4/5", "FOUR" or a row of stars.

    Returns:
        None if the value stands for no rating, as "n/a" does.

    Raises:
        ValueError: It holds no number, or an unclear one.
    """
    if type(value) in (int, float) and abs(value) < 1e15:
        return float(value)
    if value is None:
        return None
    if isinstance(value, list | dict):
        raise ValueError(value)
    return _number_in(str(value))


@lru_cache(1024)
def _number_in(written: str) -> float | None:
    text = unicodedata.normalize("NFKC", written.replace("\u00bd", ".5"))
    text = " ".join(text.replace("\ufe0f", "").replace("\u2212", "-").lower().split())
    if _NO_RATING.fullmatch(text):
        return None
    if len(text) < 100 and not _MONTH.search(text) and (match := _RATING.fullmatch(text)):
        return float(match[1].replace(",", "."))
    if match := _STARS.fullmatch(text):
        return float(len(match[1]))
    return float(_WORDS.index(re.sub("[ _-]stars?$", "", text)))
