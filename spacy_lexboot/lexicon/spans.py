"""Where a lexicon's terms were found in a batch of documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.mentions import Mentions
from ..text.words import HYPHENATED, TokenWords

_CLITICS = frozenset("'s n't 'm 're 've 'll 'd ,".split())


class SpanColumns(NamedTuple):
    """Spans as arrays of shape (spans,). `FoundSpans` describes the fields."""

    word_starts: NDArray
    word_ends: NDArray
    entries: NDArray
    labels: NDArray
    terms: NDArray
    scores: NDArray
    sources: NDArray

    @classmethod
    def none(cls) -> SpanColumns:
        """Return columns that hold no span."""
        return cls(*(np.zeros(0, kind) for kind in (int, int, int, object, object, float, object)))


class FoundSpans(NamedTuple):
    """A batch's spans, in the order of the text. From `owners` to `sources`, a field has one element each.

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
        sources: How it was found: "lexicon", "head", "pattern" or "context".
        mentions: All the batch's mentions of candidate terms, including those that are no span.
        mention_entries: The row in the lexicon of each of those, or its head's, or -1.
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
    mentions: Mentions[TokenWords]
    mention_entries: NDArray

    @classmethod
    def of(cls, mentions: Mentions[TokenWords], mention_entries: NDArray, spans: SpanColumns) -> FoundSpans:
        """Place some `spans` in their documents. The other arguments are the fields of those names."""
        words = mentions.words
        starts, ends = words.positions[spans.word_starts], words.positions[spans.word_ends - 1] + 1
        offsets = np.array(words.offsets)
        owners = offsets.searchsorted(starts, side="right") - 1
        return cls(
            words,
            starts.searchsorted(offsets).tolist(),
            owners,
            (starts - offsets[owners]).tolist(),
            (ends - offsets[owners]).tolist(),
            spans.word_starts,
            spans.word_ends,
            spans.entries,
            spans.labels.tolist(),
            spans.terms.tolist(),
            spans.scores.tolist(),
            spans.sources.tolist(),
            mentions,
            mention_entries,
        )

    def edited(self, kept: NDArray, *added: SpanColumns) -> tuple[FoundSpans, NDArray]:
        """Keep the spans in the mask `kept`, and add others that overlap none of those.

        Returns:
            The spans, and the new index of each old span and then of each added one. A dropped span has -1.
        """
        lists = (np.array(self.labels, object), np.array(self.terms, object), np.array(self.scores))
        own = SpanColumns(
            self.word_starts, self.word_ends, self.entries, *lists, np.array(self.sources, object)
        )
        joined = SpanColumns(*map(np.concatenate, zip(own, *added, strict=True)))
        order = np.concatenate([kept.nonzero()[0], np.arange(len(kept), len(joined.entries))])
        order = order[joined.word_starts[order].argsort(kind="stable")]
        moved = np.full(len(joined.entries), -1)
        moved[order] = np.arange(len(order))
        spans = SpanColumns(*(column[order] for column in joined))
        return self.of(self.mentions, self.mention_entries, spans), moved


def written(forms: Sequence[str], gaps: NDArray) -> str:
    """Spell a phrase as a lexicon would show it, from its words' `forms` and the `gaps` before them."""
    term = forms[0]
    for form, gap in zip(forms[1:], gaps[1:].tolist(), strict=True):
        term += ("-" if gap == HYPHENATED else "" if form in _CLITICS else " ") + form
    return term


def written_at(words: TokenWords, start: int, end: int) -> str:
    """Return what `written` does for the `words` from `start` to `end`."""
    return written(list(map(words.shown, range(start, end))), words.gaps[start:end])
