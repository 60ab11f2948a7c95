"""A tagged batch as columns, with offsets in characters. Rows, summaries and reports are all made from it."""

from typing import NamedTuple

from numpy.typing import NDArray

from ..lexicon.spans import FoundSpans
from ..opinions.verdicts import Verdicts
from .tokens import Tokens


class SpanTable(NamedTuple):
    """A batch's spans, in the order of the text. From `owners` to `wording_ends`, each has shape (spans,).

    Attributes:
        bounds: Text number i has the spans from `bounds[i]` to `bounds[i + 1]`.
        owners: The span's text.
        starts: Its first character in that text.
        ends: The character after its last.
        labels: Its label.
        terms: Its term, as the lexicon spells it.
        scores: Its score in this context.
        sources: How it was found.
        signs: An opinion's polarity as -1, 0 or 1, and NO_OPINION for any other span.
        negated: Whether it is negated.
        wording_starts: The first character of an opinion's whole wording.
        wording_ends: The character after its last.
        links: A row for each link, ordered by opinion: the target's span, the opinion's span, and the sign.
    """

    bounds: list[int]
    owners: NDArray
    starts: NDArray
    ends: NDArray
    labels: list[str]
    terms: list[str]
    scores: list[float]
    sources: list[str]
    signs: NDArray
    negated: NDArray
    wording_starts: NDArray
    wording_ends: NDArray
    links: NDArray

    @classmethod
    def of(cls, tokens: Tokens, found: FoundSpans, verdicts: Verdicts | None) -> SpanTable:
        """Tabulate the spans `found` in `tokens`, or the `verdicts` on them if opinions were read."""
        verdicts = verdicts or Verdicts.blank(found)
        found = verdicts.found
        owners, starts, ends = tokens.characters(found.words, found.word_starts, found.word_ends)
        _, firsts, lasts = tokens.characters(found.words, verdicts.wording_starts, verdicts.wording_ends)
        names = found.labels, found.terms, found.scores, found.sources
        said = verdicts.signs, verdicts.negated, firsts, lasts, verdicts.links
        return cls(found.bounds, owners, starts, ends, *names, *said)
