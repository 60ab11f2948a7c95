"""Link each opinion to the spans that it is about, and give it a polarity in its context."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus.words import NEW_LINE
from ..lexicon.lexicon import Lexicon
from ..lexicon.polarity import POLARITIES, SIGNS
from ..terms.chunks import ranges
from ..terms.classes import UNITS
from ..terms.cues import negated, with_classes
from .attachment import attach
from .finder import Found

_OPINION_OF_UNIT, _OTHER_OF_UNIT = "OOV", "TJv"


class Links(NamedTuple):
    opinions: list[list[dict[str, Any]]]  # for each Doc: target, opinion (its spans' indexes) and polarity
    polarities: list[str]  # for each span of the batch; empty unless it is an opinion


class Linker:
    """Safe to share between threads."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._symbols = {
            label: ord(
                (_OPINION_OF_UNIT if label in lexicon.opinion_labels else _OTHER_OF_UNIT)[
                    UNITS.index(seeds.unit or "noun")
                ]
            )
            for label, seeds in lexicon.labels.items()
        }
        # These have a row for each entry, and a last one for a term that is not there.
        self._signs = np.array([*(SIGNS.get(entry.polarity, 0) for entry in lexicon.entries), 0])
        self._is_verb = np.array([*(entry.unit == "verb" for entry in lexicon.entries), False])
        key = lexicon.spelling.key
        self._exceptions = {
            row: {key(head): SIGNS[polarity] for head, polarity in heads.items()}
            for term, heads in lexicon.target_polarities.items()
            for row in lexicon.rows(term)
        }

    def __call__(self, found: Found) -> list[list[dict[str, Any]]]:
        return self.link(found).opinions

    def link(self, found: Found) -> Links:
        links = Links([[] for _ in found.bounds[1:]], [""] * len(found.labels))
        symbols = np.fromiter(map(self._symbols.__getitem__, found.labels), np.uint8, len(found.labels))
        opinions = ((symbols == ord("O")) | (symbols == ord("V"))).nonzero()[0]
        if not len(opinions):
            return links
        entries = found.entries[opinions]
        symbols[opinions[self._is_verb[entries]]] = ord("V")
        sketch, places = _sketch(found, symbols)
        text = sketch.tobytes().decode()
        span_at = dict(zip(places.tolist(), range(len(places)), strict=True))
        owners = np.searchsorted(found.bounds, opinions, side="right") - 1
        flips = 1 - 2 * negated(sketch, places[opinions])
        columns = opinions, places[opinions], owners, entries, self._signs[entries], flips
        for span, place, owner, entry, sign, flip in zip(*(c.tolist() for c in columns), strict=True):
            first, exceptions = found.bounds[owner], self._exceptions.get(entry)
            polarity = POLARITIES[sign * flip]
            for target in map(span_at.__getitem__, attach(text, place)):
                if exceptions:
                    head = int(found.words.codes[0, found.word_ends[target] - 1])
                    polarity = POLARITIES[exceptions.get(head, sign) * flip]
                links.opinions[owner].append(
                    {"target": target - first, "opinion": span - first, "polarity": polarity}
                )
            links.polarities[span] = polarity
        return links


def _sketch(found: Found, symbols: NDArray) -> tuple[NDArray, NDArray]:
    """The batch with one character for each span, other word and line break, and each span's place in it."""
    words, starts = found.words, found.word_starts
    sketch = with_classes(words.cues, words.classes)
    sketch[starts] = symbols
    breaks = words.gaps == NEW_LINE
    widths = breaks + 1
    owners, steps = ranges(found.word_ends - starts - 1)
    widths[starts[owners] + steps + 1] = 0
    ends = widths.cumsum()
    sketch = sketch.repeat(widths)
    sketch[ends[widths == 2] - 2] = ord(".")
    return sketch, ends[starts] - 1
