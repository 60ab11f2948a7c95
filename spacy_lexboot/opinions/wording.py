"""The words of each opinion, as a reader of a summary needs them."""

import re
from collections.abc import Callable
from typing import Any

from .cues import denier_of
from .signs import PLAIN_SIGNS

_ENOUGH = re.compile("[dxtNTJr]{0,5}e")
_PLAIN_DENIALS = frozenset(["not", "no", "nor", "neither", "cannot"])


def wording(term: str, sketch: str, place: int, denied: bool, word_at: Callable[[int], str]) -> str:
    """An opinion's term, after the words that turned its polarity: "not fresh", "too sweet", "rarely fresh".

    Args:
        term: The opinion's term.
        sketch: The text's cues, in which the linker read the opinion.
        place: The opinion's place in the sketch.
        denied: Whether `negated` found it denied.
        word_at: Gives the word at a place in the sketch.
    """
    words = [term]
    if sketch[place - 1] == "z":
        words.insert(0, word_at(place - 1))
    elif term in PLAIN_SIGNS and is_outdone(sketch, place):
        words.insert(0, "had")
    if denied:
        denier = denier_of(sketch, place)
        word = word_at(denier)
        if sketch[denier] == "k":
            word += " be"
        elif word in _PLAIN_DENIALS or word.replace("'", "").endswith("nt"):
            word = "not"
        words.insert(0, word)
        words += ["enough"] * is_never_enough(sketch, place)
    return " ".join(words)


def is_outdone(sketch: str, place: int) -> bool:
    """Return whether the opinion at `place` in `sketch` is about something else: "I have had better"."""
    return sketch[place - 1] == "h" and sketch[place + 1] in ".,p"


def is_never_enough(sketch: str, place: int) -> bool:
    """Return whether "enough" follows an opinion verb at `place` in `sketch`.

    That cancels a negation, as in "can't recommend it enough".
    """
    return sketch[place] == "V" and bool(_ENOUGH.match(sketch, place + 1))


def opinions_by_span(row: dict[str, Any]) -> dict[int, list[tuple[str, str]]]:
    """The polarity and wording of each opinion on each span. An opinion has its own polarity, with no words.

    Args:
        row: What a `RowTagger` with `quote` added to a review.
    """
    said = {n: [(span["polarity"], "")] for n, span in enumerate(row["spans"]) if "polarity" in span}
    for link in row.get("opinions", ()):
        said.setdefault(link["target"], []).append((link["polarity"], link["words"]))
    return said
