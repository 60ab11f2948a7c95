"""The most praised and the most criticised terms."""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import nlargest
from math import sqrt
from typing import NamedTuple

from ..lexicon.lexicon import Lexicon

_HEADINGS = {"positive": "Most praised", "negative": "Most criticised"}
_TERMS, _WORDS = 15, 3


class RankedTerm(NamedTuple):
    """What reviews say of a term."""

    term: str
    positive: int
    negative: int
    words: list[str]  # the commonest opinion words

    @property
    def share(self) -> float:
        """The fraction of its positive and negative opinions that are positive."""
        return self.positive / (self.positive + self.negative)


def rankings(
    lexicon: Lexicon, said: Mapping[tuple[str, str], Mapping[str, Counter[str]]]
) -> Iterator[tuple[str, str, list[RankedTerm]]]:
    """Rank each label's most praised and most criticised terms.

    Args:
        lexicon: Gives the labels.
        said: Counts of opinion words, by label and term, and then by polarity.

    Yields:
        A label, a heading and its terms.
    """
    for label in lexicon.labels:
        words = {term: found for (own, term), found in said.items() if own == label}
        counts = {term: [found[side].total() for side in _HEADINGS] for term, found in words.items()}
        totals = [sum(column) for column in zip(*counts.values(), strict=True)]
        if not any(totals):
            continue
        for side, (polarity, heading) in enumerate(_HEADINGS.items()):
            # Most opinions are praise, so a term is compared with its label. This orders as a z-score does.
            expected = totals[side] / sum(totals)
            surplus = {
                term: ((own[side] - expected * sum(own)) / sqrt(sum(own)), own[side])
                for term, own in counts.items()
                if own[side] and own[side] / sum(own) >= expected
            }
            judged = []
            for term in nlargest(_TERMS, surplus, surplus.__getitem__):
                called = [word for word, _ in words[term][polarity].most_common(_WORDS)]
                judged.append(RankedTerm(term, counts[term][0], counts[term][1], called))
            yield label, heading, judged
