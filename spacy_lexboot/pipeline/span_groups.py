"""The tagger's span groups: how one follows new tokens, and how new spans join one that exists."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import srsly
from spacy.tokens import Doc, Span, SpanGroup

from ..opinions.spans import checked_spans, is_aligned, merged_opinions, span_values

# A span as spaCy stores it: its ID, KB ID and label, then its bounds in tokens and in characters.
_STORED_SPAN = struct.Struct(">QQQllll")


class AnchoredGroup(SpanGroup):
    """A span group whose spans stay on their characters when the Doc's tokens are merged or split.

    spaCy leaves a group's token offsets as they were. Here, a span that now lies within a larger token
    widens to that token. The arguments are those of `SpanGroup`.
    """

    def __init__(self, doc: Doc, *, name: str, attrs: dict[str, Any], spans: Iterable[Span]) -> None:
        super().__init__(doc, name=name, attrs=attrs, spans=spans)
        self._token_starts = doc.to_array("IDX")

    def __getitem__(self, index: int) -> Span:
        # To compare every token here would make a loop over a long Doc's spans quadratic.
        if len(self.doc) == len(self._token_starts) and is_aligned(span := super().__getitem__(index)):
            return span
        self._follow()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        self._follow()
        return map(super().__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        """Serialise the group, with its spans on the present tokens."""
        self._follow()
        return super().to_bytes()

    def copy(self, doc: Doc | None = None) -> AnchoredGroup:
        """Copy the group, for another `doc` if one is given."""
        group = super().copy(doc)
        return AnchoredGroup(group.doc, name=group.name, attrs=group.attrs, spans=group)

    def _follow(self) -> None:
        doc, old = self.doc, self._token_starts
        new = self._token_starts = doc.to_array("IDX")
        if old.tobytes() == new.tobytes():
            return
        edges, starts = [*old.tolist(), len(doc.text)], new.astype(np.int64)

        def covering(start_char: int, end_char: int) -> tuple[int, int]:
            return int(starts.searchsorted(start_char, side="right")) - 1, int(starts.searchsorted(end_char))

        before, after = (span_values(self, name, 0) for name in ("wording_before", "wording_after"))
        # Only the bytes give a span whose old tokens lie past the Doc's end.
        for at, stored in enumerate(srsly.msgpack_loads(super().to_bytes())["spans"]):
            term, kb_id, label, old_start, old_end, *characters = _STORED_SPAN.unpack(stored)
            start, end = covering(*characters)
            self[at] = Span(doc, start, end, label, kb_id=kb_id, span_id=term)  # type: ignore[index]
            if before[at] or after[at]:
                first, last = covering(edges[old_start - before[at]], edges[old_end + after[at]])
                before[at], after[at] = start - first, last - end


def joined(old: SpanGroup, spans: list[Span], attrs: dict[str, Any]) -> tuple[list[Span], dict[str, Any]]:
    """Add to the spans of the group `old` those `spans` that overlap none, and return all with their attrs.

    An old span with no score, as after `Doc.from_docs`, takes the values in `attrs` of the same new span.
    """
    kept = checked_spans(old)
    added = clear_of(kept, spans)
    scores = np.array([*(span_values(old, "scores", np.nan)), *attrs["scores"][added]])
    sources = [*(span_values(old, "sources", "")), *(attrs["sources"][i] for i in added)]
    found = {(span.start, span.end, span.label): i for i, span in enumerate(spans)}
    for at, span in enumerate(kept):
        if np.isnan(scores[at]) and (same := found.get((span.start, span.end, span.label))) is not None:
            scores[at], sources[at] = attrs["scores"][same], attrs["sources"][same]
    values = {"scores": scores, "sources": sources, **merged_opinions(old, spans, added, attrs)}
    return [*kept, *(spans[i] for i in added)], old.attrs | values


def clear_of(others: Iterable[Span], spans: Sequence[Span]) -> list[int]:
    """Return the indexes of those `spans` that share no token with `others`."""
    taken = {token for other in others for token in range(other.start, other.end)}
    return [i for i, span in enumerate(spans) if taken.isdisjoint(range(span.start, span.end))]
