"""Span extensions that read a tagged span's score, source and verdict from its group's `attrs`.

They have a prefix because spaCy refuses a name twice: a plain `score` would break a program that sets one.
"""

from bisect import bisect_left
from functools import partial
from itertools import chain
from typing import Any

from spacy.tokens import Span, SpanGroup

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
            return float(values[at]) if attr == "scores" else None if values[at] == "" else values[at]
    return None


def _wording(span: Span) -> Span | None:
    """None for a span that is no opinion."""
    if _value(span, "polarities") is None:
        return None
    before, after = (_value(span, attr) or 0 for attr in ("wording_before", "wording_after"))
    return span.doc[span.start - before : span.end + after]


def _place(group: SpanGroup, span: Span) -> int | None:
    # A group is in the order of the text, unless it held spans before the tagger ran.
    likely = bisect_left(group, span.start, key=lambda other: other.start)
    for at in chain(range(likely, min(likely + 1, len(group))), range(len(group))):
        other = group[at]
        if (other.start, other.end, other.label) == (span.start, span.end, span.label):
            return at
    return None
