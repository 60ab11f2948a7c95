"""Patterns that name another term: one beside the mention, or one in the same list."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ....text.dictionary import NOUN
from ....text.spelling import LITERAL, Spelling
from ..annotated import AnnotatedMentions
from .conjunctions import LONGEST_LIST, first_conjuncts
from .frames import Filled, Frame


@dataclass(frozen=True)
class NeighbouringPhrases:
    """The heads of the phrases to the left and to the right, within the sentence.

    Attributes:
        stemmed: Take a neighbour's singular and plural for one, as Pantel et al. (2009) do.
    """

    stemmed: bool = False
    min_terms: int = 1
    needs_parse: ClassVar[bool] = False

    def frames(self) -> Iterator[Frame]:
        """Yield one frame, with a template for each side."""
        yield Frame(["{} ... _", "_ ... {}"], _beside, Spelling() if self.stemmed else LITERAL)


@dataclass(frozen=True)
class Lists:
    """The other items of a conjunction or list, and any `appositives` (Roark and Charniak 1998)."""

    appositives: bool = True
    min_terms: int = 1
    needs_parse: ClassVar[bool] = True

    def frames(self) -> Iterator[Frame]:
        """Yield one frame with one template, as the relation is symmetric."""
        relations = ("conj", "appos") if self.appositives else ("conj",)
        yield Frame(["_ listed with {}"], partial(_listed, relations=relations), LITERAL)


def _beside(spans: AnnotatedMentions) -> Iterator[Filled]:
    words = spans.words
    sentences = words.sentences[spans.starts]
    # The single nouns of a compound are one phrase, which the last of them heads.
    is_head = np.ones(len(sentences), bool)
    is_head[:-1] = (
        (spans.ends[:-1] < spans.starts[1:])
        | (words.classes[spans.starts[1:]] != NOUN)
        | (sentences[:-1] != sentences[1:])
    )
    heads, phrases = np.flatnonzero(is_head), is_head.cumsum() - is_head
    for others in (phrases - 1, phrases + 1):
        mentions = np.flatnonzero((others >= 0) & (others < len(heads)))
        partners = heads[others[mentions]]
        near = sentences[mentions] == sentences[partners]
        yield Filled(mentions[near], [partners[near]])


def _listed(spans: AnnotatedMentions, relations: tuple[str, ...]) -> Iterator[Filled]:
    heads = spans.ends - 1
    lists = first_conjuncts(spans.words, heads, relations)
    order = lists.argsort(kind="stable")
    pairs: list[NDArray] = []
    for step in range(1, LONGEST_LIST + 1):
        left, right = order[:-step], order[step:]
        together = (lists[left] == lists[right]) & (heads[left] != heads[right])
        pairs.append(np.stack([left[together], right[together]]))
    left, right = np.hstack(pairs)
    yield Filled(np.concatenate([left, right]), [np.concatenate([right, left])])
