"""Link each opinion to the spans that it is about, and give it a polarity in its context."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import POLARITIES, Entry, Lexicon
from ..lexicon.spans import FoundSpans
from ..text.arrays import inner_words
from ..text.words import NEW_LINE
from .attachment import attach
from .cues import negated, with_classes
from .signs import PLAIN_SIGNS, SIGNS
from .wording import is_never_enough, is_outdone, wording

_UNKNOWN = 2  # in place of a sign
_OTHER_SYMBOLS = {"noun": "T", "adjective": "J", "verb": "v"}


class Links(NamedTuple):
    """A batch's links from opinions to targets, and its spans' polarities."""

    opinions: list[list[dict[str, Any]]]  # for each Doc: target, opinion (its spans' indexes) and polarity
    polarities: list[str]  # for each span of the batch; empty unless it is an opinion


class Linker:
    """Links the opinion words of a `lexicon` to their targets. It is safe to share between threads."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._symbols = {
            label: ord("O" if label in lexicon.opinion_labels else _OTHER_SYMBOLS[seeds.unit or "noun"])
            for label, seeds in lexicon.labels.items()
        }
        # A row for each entry, and a last one for a term that is not there.
        self._facts = np.array([(_UNKNOWN, False, False)] * (len(lexicon.entries) + 1), np.int8)
        self._exceptions: dict[int, dict[int, int]] = {}  # by entry, and then by the key of a target's head
        for row, entry in enumerate(lexicon.entries):
            if entry.label in lexicon.opinion_labels:
                self._facts[row] = _sign(entry), entry.unit == "verb", entry.term in PLAIN_SIGNS
                if heads := lexicon.target_polarities.get(entry.term):
                    self._exceptions[row] = {lexicon.spelling.key(h): SIGNS[heads[h]] for h in heads}

    def __call__(self, found: FoundSpans, quote: bool = False) -> Links:
        """Link a batch's opinions. With `quote`, each link also has the opinion's `words`."""
        links = Links([[] for _ in found.bounds[1:]], [""] * len(found.labels))
        symbols = np.fromiter(map(self._symbols.__getitem__, found.labels), np.uint8, len(found.labels))
        opinions = (symbols == ord("O")).nonzero()[0]
        if not len(opinions):
            return links
        entries = found.entries[opinions]
        signs, verbs, plain = self._facts.take(entries, axis=0).T
        symbols[opinions[verbs > 0]] = ord("V")
        cues, places, ends = _sketch(found, symbols)
        sketch, span_at = cues.tobytes().decode(), dict(zip(places.tolist(), range(len(places)), strict=True))
        places = places[opinions]
        columns = opinions, places, found.owners[opinions], entries, signs, plain, negated(cues, places)
        last_place = last_sign = 0

        def word_at(place: int) -> str:
            return found.words.shown(int(ends.searchsorted(place, "right")))

        for span, place, owner, entry, sign, is_plain, denied in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            if sign == _UNKNOWN:  # a new word leans as the one that it is joined to
                sign = last_sign if sketch[last_place + 1 : place] in ("&", ",", ",&") else 0
            last_place, last_sign = place, sign
            polarity = _in_context(sign, is_plain, denied, sketch, place)
            first, exceptions = found.bounds[owner], self._exceptions.get(entry)
            for target in map(span_at.__getitem__, attach(sketch, place)):
                if exceptions:
                    end = found.word_ends[target : target + 1]
                    head = found.words.keys(end - 1, end).item()
                    polarity = _in_context(exceptions.get(head, sign), is_plain, denied, sketch, place)
                link: dict[str, Any] = {
                    "target": target - first,
                    "opinion": span - first,
                    "polarity": polarity,
                }
                if quote:
                    link["words"] = wording(found.terms[span], sketch, place, denied, word_at)
                links.opinions[owner].append(link)
            links.polarities[span] = polarity
        return links


def _sign(entry: Entry) -> int:
    return SIGNS[entry.polarity] if entry.polarity else PLAIN_SIGNS.get(entry.term, _UNKNOWN)


def _in_context(sign: int, is_plain: bool, denied: bool, sketch: str, place: int) -> str:
    if sketch[place - 1] == "z" and not is_plain:  # "too sweet" blames, and "not too sweet" does not
        return POLARITIES[-1 if not denied else 1 if sign < 0 else 0]
    if is_plain and is_outdone(sketch, place):
        denied = not denied
    elif denied and is_never_enough(sketch, place):
        denied = False
    return POLARITIES[-sign if denied else sign]


def _sketch(found: FoundSpans, symbols: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """A character for each span, other word and line break; each span's place; and where each word ends."""
    words, starts = found.words, found.word_starts
    cues = with_classes(words.cues, words.classes)
    cues[starts] = symbols
    widths = (words.gaps == NEW_LINE) + 1
    widths[inner_words(starts, found.word_ends)] = 0
    ends = widths.cumsum()
    cues = cues.repeat(widths)
    cues[ends[widths == 2] - 2] = ord(".")
    return cues, ends[starts] - 1, ends
