"""The NC-value of Frantzi, Ananiadou and Mima (2000), which Ahmadi (2012, section 6.1) proposes to try."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...errors import LexbootError, require_at_least
from ...text.dictionary import ADJECTIVE, NOUN, VERB
from ...text.terms import TermTable
from .annotated import AnnotatedMentions, AnnotatedText
from .contexts.frames import Filled, Frame
from .multiword import CValue
from .pattern_index import index_patterns
from .ranking import best_first


@dataclass(frozen=True)
class NCValue(CValue):
    """Of a phrase's suffixes, the one with the best mix of its C-value and its context factor.

    The factor adds up the nouns, adjectives and verbs next to a term's mentions. Each word counts as the
    share of the top terms that it is ever next to.

    Attributes:
        top_terms: How many terms with the highest C-values give the words their weights.
        context_weight: The context factor's part of the mix, from 0 to 1.
    """

    top_terms: int = 200
    context_weight: float = 0.2

    def __post_init__(self) -> None:
        require_at_least(1, top_terms=self.top_terms)
        if not 0 <= self.context_weight <= 1:
            raise LexbootError(f"context_weight is {self.context_weight}: give a number from 0 to 1.")

    def termhood(
        self, text: AnnotatedText, suffixes: list[Any], terms: TermTable, values: NDArray
    ) -> NDArray:
        counts = index_patterns(text, suffixes, terms, _AdjacentWords()).counts
        top = np.fromiter(islice(best_first(np.arange(len(terms)), values), self.top_terms), np.int64)
        weights = (counts[top] > 0).sum(axis=0) / max(len(top), 1)
        return (1 - self.context_weight) * values + self.context_weight * (counts @ weights)


class _AdjacentWords:
    min_terms: ClassVar[int] = 1
    needs_parse: ClassVar[bool] = False

    def frames(self) -> Iterator[Frame]:
        yield Frame(["_ next to {}"], _fill)


def _fill(spans: AnnotatedMentions) -> Iterator[Filled]:
    words = spans.words
    mentions, places = np.tile(np.arange(len(spans.starts)), 2), np.append(spans.starts - 1, spans.ends)
    wanted = np.isin(words.classes[places], [NOUN, ADJECTIVE, VERB])
    wanted &= words.sentences[places] == words.sentences[spans.starts[mentions]]
    yield Filled(mentions[wanted], [words.ids[places[wanted]]])
