"""What a batch's opinions say, as arrays, and the same as the values that users see."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import POLARITIES
from ..lexicon.spans import FoundSpans

NO_OPINION = 2  # in place of a sign


class Verdicts(NamedTuple):
    """A batch's spans once they have been read in context. Each array but `links` has shape (spans,).

    Attributes:
        found: The spans. Reading may have dropped some opinion spans and added others.
        signs: Each opinion's polarity in context as -1, 0 or 1, and NO_OPINION for any other span.
        negated: Whether each span is negated, as in "not fresh" or "no nausea".
        wording_starts: The place in `found.words` where each opinion's whole wording starts.
        wording_ends: The place after its last word.
        links: A row for each link, ordered by opinion: the target's span, the opinion's span, and the sign.
    """

    found: FoundSpans
    signs: NDArray
    negated: NDArray
    wording_starts: NDArray
    wording_ends: NDArray
    links: NDArray

    @classmethod
    def blank(cls, found: FoundSpans) -> Verdicts:
        """Return verdicts in which none of the spans `found` is an opinion."""
        signs, links = np.full(len(found.labels), NO_OPINION), np.zeros((0, 3), np.int64)
        return cls(
            found, signs, np.zeros(len(signs), bool), found.word_starts.copy(), found.word_ends.copy(), links
        )

    def span_attrs(self) -> dict[str, list[Any]]:
        """A list for each of `SPAN_ATTRS`, with a value for each span."""
        found, positions = self.found, self.found.words.positions
        before = positions[found.word_starts] - positions[self.wording_starts]
        after = positions[self.wording_ends - 1] - positions[found.word_ends - 1]
        return {
            "polarities": ["" if sign == NO_OPINION else POLARITIES[sign] for sign in self.signs.tolist()],
            "negated": self.negated.tolist(),
            "wording_before": before.tolist(),
            "wording_after": after.tolist(),
        }

    def opinions(self) -> list[list[dict[str, Any]]]:
        """Each document's links, whose `target` and `opinion` are indexes into that document's spans."""
        return links_by_document(self.links, self.found.owners, self.found.bounds)


def links_by_document(links: NDArray, owners: NDArray, bounds: list[int]) -> list[list[dict[str, Any]]]:
    """Give each document its `links`, as users see them. `owners` and `bounds` are those of `FoundSpans`."""
    opinions: list[list[dict[str, Any]]] = [[] for _ in bounds[1:]]
    for owner, (target, opinion, sign) in zip(owners[links[:, 1]].tolist(), links.tolist(), strict=True):
        first = bounds[owner]
        opinions[owner].append(
            {"target": target - first, "opinion": opinion - first, "polarity": POLARITIES[sign]}
        )
    return opinions
