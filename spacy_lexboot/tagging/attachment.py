"""Which targets each opinion is about, from a text written with one character for each word or span."""

import re
from collections.abc import Iterator

_AHEAD = re.compile(r"[,&rOJ]{0,6}?N?(T)")
_OBJECT = re.compile(r"[drOJ]{0,5}(T)")


def attach(text: str, place: int) -> Iterator[int]:
    if match := (_OBJECT if text[place] == "V" else _AHEAD).match(text, place + 1):
        yield match.start(1)
    elif (before := text.rfind("T", max(0, place - 12), place)) >= 0 and "." not in text[before:place]:
        yield before
