"""The sentence that holds a span, found without a parser."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from .tokenizer import ESCAPED_BREAK

_LONGEST = 500  # characters; a longer sentence keeps only the words near the span
_CONTEXT = 90  # characters on each side
# The first lookahead only saves time.
SENTENCE_BREAK = re.compile(rf"(?=[\s<\\])(?:(?<=[.!?])\s+|[\r\n]\s*|<br\s?/?>|{ESCAPED_BREAK})")


class Excerpt(NamedTuple):
    """A mention, with the text on each side of it."""

    before: str
    text: str
    after: str


def excerpt_of(text: str, start: int, end: int) -> Excerpt:
    """Cut out the mention `text[start:end]` with its sentence, shortening a long side with an ellipsis."""
    before = SENTENCE_BREAK.split(text[max(0, start - _CONTEXT) : start])[-1]
    after = SENTENCE_BREAK.split(text[end : end + _CONTEXT], maxsplit=1)[0]
    if len(before) == _CONTEXT < start:
        before = "…" + before.partition(" ")[2]
    if len(after) == _CONTEXT < len(text) - end:
        after = after.rpartition(" ")[0] + "…"
    return Excerpt(before.lstrip(), text[start:end], after.rstrip())


class Sentences:
    """The sentence boundaries of one `text`."""

    def __init__(self, text: str) -> None:
        breaks = list(SENTENCE_BREAK.finditer(text))
        self._text = text
        self._starts = [0, *(match.end() for match in breaks)]
        self._ends = [*(match.start() for match in breaks), len(text)]

    def around(self, start: int, end: int) -> str:
        """Return the sentence that holds the characters from `start` to `end`, shortened if very long."""
        first, last = self._whole(start, end)
        if last - first > _LONGEST:
            return "".join(excerpt_of(self._text, start, end))
        return self._text[first:last].strip()

    def bounds(self, start: int, end: int, context: int) -> tuple[int, int, bool, bool]:
        """Find the sentences from `start` to `end`, keeping at most `context` characters on each side.

        Returns:
            Their start and end, and whether each of those was cut short.
        """
        first, last = self._whole(start, end)
        cuts = start - first > context, last - end > context
        if cuts[0]:
            first = self._text.find(" ", start - context, start) + 1 or start - context
        if cuts[1] and (last := self._text.rfind(" ", end, end + context)) < 0:
            last = end + context
        return first, last, *cuts

    def _whole(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[bisect_right(self._starts, start) - 1], self._ends[bisect_left(self._ends, end)]
