"""Where a lexicon's terms were found in a batch of documents."""

from typing import NamedTuple

from numpy.typing import NDArray

from ..text.words import TokenWords


class FoundSpans(NamedTuple):
    """The spans of a batch, in the order of the text. All fields but the first two have one element each.

    Attributes:
        words: The batch's words.
        bounds: Document number i has the spans from `bounds[i]` to `bounds[i + 1]`.
        owners: The span's document.
        starts: Its first token, counted within that document.
        ends: The token after its last.
        word_starts: Its first place in `words`.
        word_ends: The place after its last.
        entries: Its row in the lexicon, or its head's, or -1.
        labels: Its label.
        terms: Its term, as the lexicon spells it.
        scores: Its score in this context.
        sources: How it was found: "lexicon", "head" or "pattern".
    """

    words: TokenWords
    bounds: list[int]
    owners: NDArray
    starts: list[int]
    ends: list[int]
    word_starts: NDArray
    word_ends: NDArray
    entries: NDArray
    labels: list[str]
    terms: list[str]
    scores: list[float]
    sources: list[str]
