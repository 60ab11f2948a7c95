"""The sentence that holds a span, found without a parser."""

from bisect import bisect_left, bisect_right

from ..tagging.concordance import SENTENCE_BREAK, example_of

_LONGEST = 500  # characters; a longer sentence keeps only the words near the span


class Sentences:
    def __init__(self, text: str) -> None:
        breaks = list(SENTENCE_BREAK.finditer(text))
        self._text = text
        self._starts = [0, *(match.end() for match in breaks)]
        self._ends = [*(match.start() for match in breaks), len(text)]

    def around(self, start: int, end: int) -> str:
        first = self._starts[bisect_right(self._starts, start) - 1]
        last = self._ends[bisect_left(self._ends, end)]
        if last - first > _LONGEST:
            return "".join(example_of(self._text, start, end))
        return self._text[first:last].strip()
