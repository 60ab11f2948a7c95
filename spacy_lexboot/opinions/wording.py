"""The words of each opinion, as a reader of a summary needs them."""

import re

from ..lexicon.lexicon import Lexicon
from ..tagging.rows import Row

_NEGATOR = re.compile(
    r"(?:\b(?:not|never|no|nothing|cannot|hardly)|n['\u2019]t|(?:as|is|id|oes|do|ca|ould|ere)nt)"
    r"(?: (?!but\b)[\w']+){0,4} $",
    re.IGNORECASE,
)
_REACH = 40  # characters


class Wording:
    """A complaint reads "not fresh" or "too sweet", where the bare word would read as praise."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._usual = {entry.term: entry.polarity for entry in lexicon.entries if entry.polarity}

    def __call__(self, text: str, row: Row) -> dict[int, list[tuple[str, str]]]:
        """By span, the polarity and words of each opinion on it. An opinion has its own, with no words."""
        spans = row["spans"]
        said = {n: [(span["polarity"], "")] for n, span in enumerate(spans) if "polarity" in span}
        for link in row.get("opinions", ()):
            polarity, span = link["polarity"], spans[link["opinion"]]
            words, before = span["term"], text[max(0, span["start"] - _REACH) : span["start"]]
            excess = before[-5:].lower() in (" too ", "too ")
            if (excess or self._usual.get(words) != polarity) and _NEGATOR.search(before):
                words = f"not too {words}" if excess else f"not {words}"
            elif excess:
                words = f"too {words}"
            said.setdefault(link["target"], []).append((polarity, words))
        return said
