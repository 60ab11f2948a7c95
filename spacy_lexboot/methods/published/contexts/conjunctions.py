"""The words that a mention is conjoined with (Goyal, Riloff and Daumé 2010)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ..annotated import AnnotatedMentions, AnnotatedWords
from .frames import Filled, Frame

LONGEST_LIST = 12  # items that are followed along a chain of conjuncts


@dataclass(frozen=True)
class Conjunctions:
    """For "abducted and killed": "_ and killed" and "abducted and _". Both words have one class.

    Verbs far apart are conjoined clauses, which say little of each other: `max_distance` leaves them out.
    """

    max_distance: int | None = None  # in tokens, from one head to the other
    min_terms: int = 1
    needs_parse: ClassVar[bool] = True

    def frames(self) -> Iterator[Frame]:
        """Yield one frame, with a template for each side of the conjunction."""
        yield Frame(["_ {} {}", "{} {} _"], partial(_fill, max_distance=self.max_distance))


def conjunction_ids(words: AnnotatedWords) -> NDArray:
    """Return for each of `words` the id of its list's "and", "or" or "but", shape (words,).

    It is 0 except for the conjuncts after the first in a list that has a conjunction.
    """
    conjunct = words.has_relation("conj")
    marks, following = words.ids[words.first_child(words.has_relation("cc"))], words.first_child(conjunct)
    places = np.flatnonzero(conjunct)
    found = np.zeros(len(words.ids), np.int32)
    found[places] = marks[words.heads[places]]
    ahead = places
    for _ in range(LONGEST_LIST):
        found[places] = np.where(found[places], found[places], marks[ahead])
        ahead = following[ahead]
    return found


def first_conjuncts(words: AnnotatedWords, places: NDArray, relations: Sequence[str] = ("conj",)) -> NDArray:
    """Return the position of the first item of each word's list, or its own if it is in none.

    Args:
        words: The parsed text.
        places: The words' positions.
        relations: The dependency relations that join a list.
    """
    joined = words.has_relation(*relations) & (words.heads > 0)
    for _ in range(LONGEST_LIST):
        places = np.where(joined[places], words.heads[places], places)
    return places


def _fill(spans: AnnotatedMentions, max_distance: int | None) -> Iterator[Filled]:
    words, heads = spans.words, spans.ends - 1
    marks = conjunction_ids(words)
    linked = (marks > 0) & (words.classes == words.classes[words.heads])
    if max_distance is not None:
        linked &= np.arange(len(linked)) - words.heads <= max_distance
    later = words.first_child(linked)[heads]
    mentions = np.flatnonzero(later)
    yield Filled(mentions, [marks[later[mentions]], words.ids[later[mentions]]])
    mentions = np.flatnonzero(linked[heads])
    yield Filled(mentions, [words.ids[words.heads[heads[mentions]]], marks[heads[mentions]]])
