"""Reach a tagged Doc's opinions as spans."""

from contextlib import suppress
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import LexbootError

SPANS_KEY = "lexicon"
# The attrs of a span group that hold a value for each span, with the value of a span that no tagger has read.
# A wording is kept as the number of its tokens before and after its span.
SPAN_ATTRS = {"polarities": "", "negated": False, "wording_before": 0, "wording_after": 0}


class Opinion(NamedTuple):
    """An opinion's span, the span that it is about if there is one, and its polarity in context."""

    target: Span | None
    opinion: Span
    polarity: str  # "positive", "negative" or "neutral"

    @property
    def wording(self) -> Span:
        """The opinion with the words that shape it, such as "not at all friendly"."""
        return self.opinion._.lexboot_wording

    @property
    def negated(self) -> bool:
        """Whether a negator turned the opinion."""
        return bool(self.opinion._.lexboot_negated)


def get_opinions(doc: Doc, spans_key: str = SPANS_KEY) -> list[Opinion]:
    """List a tagged Doc's opinions in text order: each once for each target, or once with no target.

    Args:
        doc: A Doc that a lexicon tagger has processed with opinions switched on.
        spans_key: The span group that the tagger wrote.
    """
    group = doc.spans.get(spans_key)
    if group is None or not _has_opinions(group):
        raise LexbootError(
            f"doc.spans[{spans_key!r}] holds no opinions. Run the Doc through a lexicon_tagger that has this "
            "spans_key and opinions switched on, and again after you join Docs or edit the group."
        )
    spans, links, polarities = checked_spans(group), group.attrs["opinions"], group.attrs["polarities"]
    linked = {link["opinion"] for link in links}
    found = [Opinion(spans[link["target"]], spans[link["opinion"]], link["polarity"]) for link in links]
    found += [Opinion(None, spans[i], each) for i, each in enumerate(polarities) if each and i not in linked]
    return sorted(found, key=lambda each: each.opinion.start)


def _has_opinions(group: SpanGroup) -> bool:
    return "opinions" in group.attrs and len(group.attrs.get("polarities", ())) == len(group)


def span_values(group: SpanGroup, name: str, blank: Any) -> Any:
    """Return the attr `name` of `group` if it still has a value for each span, or else a list of `blank`."""
    values = group.attrs.get(name, ())
    return values if len(values) == len(group) else [blank] * len(group)


def is_aligned(span: Span) -> bool:
    """Return whether the tokens of `span` still hold the characters that it was made with."""
    now = span.doc[span.start : span.end]
    return now.start_char == span.start_char and now.end_char == span.end_char


def checked_spans(group: SpanGroup) -> list[Span]:
    """List the spans of `group`, or raise a LexbootError if they are no longer on their words."""
    with suppress(IndexError):  # a span lies past the Doc's end
        if all(map(is_aligned, spans := list(group))):
            return spans
    raise LexbootError(
        f"The Doc's tokens were merged or split after doc.spans[{group.name!r}] was loaded or assigned, so "
        "its spans are on the wrong words. Delete that group, and run the lexicon_tagger again."
    )


def merged_opinions(
    old: SpanGroup, spans: list[Span], added: list[int], attrs: dict[str, Any]
) -> dict[str, Any]:
    """Return the `opinions` and the `SPAN_ATTRS` of a span group to which new spans are appended.

    An old span with the same tokens stands in for a new one. A link to any other lost span is dropped.

    Args:
        old: The existing group.
        spans: All the newly found spans.
        added: The indexes of those that are appended.
        attrs: The attrs of `spans`, whose links index into that list.
    """
    if "opinions" not in attrs and "opinions" not in old.attrs:
        return {}
    links = list(old.attrs["opinions"]) if _has_opinions(old) else []
    columns = {
        name: [*span_values(old, name, blank), *[blank] * len(added)] for name, blank in SPAN_ATTRS.items()
    }
    settled = {i for i, polarity in enumerate(columns["polarities"]) if polarity}
    places = {(span.start, span.end): i for i, span in enumerate([*old, *(spans[i] for i in added)])}
    moved = [places.get((span.start, span.end)) for span in spans]
    for link in attrs.get("opinions", []):
        target, opinion = moved[link["target"]], moved[link["opinion"]]
        if target is not None and opinion is not None and opinion not in settled:
            links.append({**link, "target": target, "opinion": opinion})
    for name, column in columns.items():
        for place, value in zip(moved, attrs.get(name, []), strict=False):
            if place is not None and place not in settled:
                column[place] = value
    return {"opinions": links, **columns}
