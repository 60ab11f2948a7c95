"""Span extensions that read a tagged span's score, source and verdict from its group's `attrs`.

They have a prefix because spaCy refuses a name twice: a plain `score` would break a program that sets one.
"""

from bisect import bisect_left
from contextlib import suppress
from functools import partial
from math import isnan
from typing import Any

from spacy.tokens import Span, SpanGroup

from ..opinions.spans import checked_spans, is_aligned

_ATTRS = {
    "lexboot_score": "scores",
    "lexboot_source": "sources",
    "lexboot_polarity": "polarities",
    "lexboot_negated": "negated",
}


def register_extensions() -> None:
    """Add the getters to `Span._`. They store nothing, so they also work on Docs from a DocBin."""
    for name, attr in _ATTRS.items():
        Span.set_extension(name, getter=partial(_value, attr=attr), force=True)
    Span.set_extension("lexboot_wording", getter=_wording, force=True)


def _value(span: Span, attr: str) -> Any:
    """None for a span that no tagger marked, and for the polarity of one that is no opinion."""
    for group in span.doc.spans.values():
        values = group.attrs.get(attr, ())
        if "sources" in group.attrs and len(values) == len(group) and (at := _place(group, span)) is not None:
            if attr == "scores":
                return None if isnan(values[at]) else float(values[at])
            return None if values[at] == "" else values[at]
    return None


def _wording(span: Span) -> Span | None:
    """None for a span that is no opinion."""
    if _value(span, "polarities") is None:
        return None
    before, after = (_value(span, attr) or 0 for attr in ("wording_before", "wording_after"))
    return span.doc[span.start - before : span.end + after]


def _key(span: Span) -> tuple[int, int, int]:
    return span.start, span.end, span.label


def _place(group: SpanGroup, span: Span) -> int | None:
    # A group is in the order of the text, unless it held spans before the tagger ran.
    with suppress(IndexError):
        stored = partial(SpanGroup.__getitem__, group)  # unchecked, which is several times faster
        likely = bisect_left(range(len(group)), span.start_char, key=lambda at: stored(at).start_char)
        other = group[likely]
        if _key(other) == _key(span) and span.id in (0, other.id) and is_aligned(other):
            return likely
    spans = checked_spans(group)
    same = [at for at, other in enumerate(spans) if _key(other) == _key(span)]
    # Spans that were merged into one token differ only in their terms.
    return min(same, key=lambda at: spans[at].id != span.id, default=None)
