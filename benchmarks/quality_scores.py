"""F1 of tagged rows against gold ones. Both are as `lexboot tag` writes them in JSON Lines."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from spacy.scorer import PRFScore

Row = dict[str, Any]

TARGET_LABELS = ("TARGET", "ASPECT", "DISH")  # the gold's name for what is judged, and then the models'
OPINION_LABELS = ("OPINION", "SUBJECTIVE")
_MOST_EXCESS = 20  # characters by which a span may be longer than the gold one, so that a clause is no match


class Claim(NamedTuple):
    """What a row says: a label or a polarity, of one span or of a target and its opinion."""

    kind: str
    offsets: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, kind: str, *spans: Row) -> Claim:
        return cls(kind, tuple((span["start"], span["end"]) for span in spans))

    def overlaps(self, gold: Claim) -> bool:
        """Whether it is of the same kind as `gold`, and each of its spans is about that one's."""
        return self.kind == gold.kind and all(
            max(start, gold_start) < min(end, gold_end)
            and (end - start) - (gold_end - gold_start) <= _MOST_EXCESS
            for (start, end), (gold_start, gold_end) in zip(self.offsets, gold.offsets, strict=True)
        )


Claims = Callable[[Row], Iterable[Claim]]


def labelled(row: Row) -> list[Claim]:
    """Every span, with its label."""
    return [Claim.of(span["label"], span) for span in row["spans"]]


def spans_with(field: str, *values: str) -> Claims:
    """The spans whose `field` has any of the `values`, which are not told apart."""
    return lambda row: [Claim.of(field, span) for span in row["spans"] if span.get(field) in values]


def links(*roles: str) -> Claims:
    """Each opinion's polarity, with its spans in these `roles`: "target", "opinion" or both."""
    return lambda row: [
        Claim.of(link["polarity"], *(row["spans"][link[role]] for role in roles))
        for link in row.get("opinions", ())
    ]


def f1(pairs: Iterable[tuple[Row, Row]], claims: Claims, *, overlap: bool = False) -> float:
    """Return the micro-averaged F1 of some `claims`.

    Args:
        pairs: For each text, the tagged row and the gold row.
        claims: Takes from a row what is scored.
        overlap: Count a claim that overlaps a gold one as right. Each gold claim is matched at most once.
    """
    score = PRFScore()
    for tagged, gold in pairs:
        found, wanted = set(claims(tagged)), set(claims(gold))
        score.score_set(_aligned(found, wanted) if overlap else found, wanted)
    return score.fscore


def _aligned(found: set[Claim], wanted: set[Claim]) -> set[Claim | int]:
    """Replace each claim, from left to right, by the first free gold one that it overlaps, or by a number."""
    aligned: set[Claim | int] = set()
    for number, claim in enumerate(sorted(found)):
        aligned.add(min(filter(claim.overlaps, wanted - aligned), default=number))
    return aligned
