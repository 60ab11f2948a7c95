"""Span extensions that read a tagged span's score, source and polarity from its group's `attrs`.

They have a prefix because spaCy refuses a name twice: a plain `score` would break a program that sets one.
"""

from bisect import bisect_left
from functools import partial
from itertools import chain

from spacy.tokens import Span, SpanGroup

_ATTRS = {"lexboot_score": "scores", "lexboot_source": "sources", "lexboot_polarity": "polarities"}


def register_extensions() -> None:
    """Add the getters to `Span._`. They store nothing, so they also work on Docs from a DocBin."""
    for name, attr in _ATTRS.items():
        Span.set_extension(name, getter=partial(_value, attr=attr), force=True)


def _value(span: Span, attr: str) -> float | str | None:
    """None for a span that no tagger marked, and for the polarity of one that is no opinion."""
    for group in span.doc.spans.values():
        values = group.attrs.get(attr, ())
        if "sources" in group.attrs and len(values) == len(group) and (at := _place(group, span)) is not None:
            return float(values[at]) if attr == "scores" else values[at] or None
    return None


def _place(group: SpanGroup, span: Span) -> int | None:
    # A group is in the order of the text, unless it held spans before the tagger ran.
    likely = bisect_left(group, span.start, key=lambda other: other.start)
    for at in chain(range(likely, min(likely + 1, len(group))), range(len(group))):
        other = group[at]
        if (other.start, other.end, other.label) == (span.start, span.end, span.label):
            return at
    return None
