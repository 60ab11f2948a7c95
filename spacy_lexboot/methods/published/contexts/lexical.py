"""Windows of words around a mention (Ahmadi 2012, section 3.2.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import ClassVar

import numpy as np

from ....errors import LexbootError, require_at_least
from ....text.arrays import window
from ..annotated import AnnotatedMentions
from .frames import Filled, Frame

WIDEST = 10


@dataclass(frozen=True)
class LexicalWindows:
    """Up to `width` tokens on each side, within the sentence, and every sub-window of them."""

    min_length: int = 4  # in tokens, the wildcard among them
    width: int = 3
    min_terms: int = 2
    needs_parse: ClassVar[bool] = False

    def __post_init__(self) -> None:
        require_at_least(2, min_length=self.min_length)
        if not self.min_length // 2 <= self.width <= WIDEST:
            raise LexbootError(
                f"No window has width {self.width} and min_length {self.min_length}. "
                f"Give a width up to {WIDEST}, and a min_length up to twice the width plus 1."
            )

    def frames(self) -> Iterator[Frame]:
        """Yield a frame for each pair of left and right widths that reaches `min_length`."""
        for left, right in product(range(self.width + 1), repeat=2):
            if left + 1 + right >= self.min_length:
                yield Frame(["{} " * left + "_" + " {}" * right], partial(_fill, left=left, right=right))


def _fill(spans: AnnotatedMentions, left: int, right: int) -> Iterator[Filled]:
    words = spans.words
    first = words.sentences.take(spans.starts - left, mode="clip")
    mentions = np.flatnonzero(first == words.sentences.take(spans.ends - 1 + right, mode="clip"))
    slots = window(words.ids, spans.starts[mentions], spans.ends[mentions], left, right)
    # The makeup filter: punctuation alone says nothing.
    worded = np.any([words.strings.has_alphanumeric[slot] for slot in slots], axis=0)
    yield Filled(mentions[worded], [slot[worded] for slot in slots])
