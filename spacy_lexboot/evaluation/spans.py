"""Score spans against labelled ones, by exact match on character offsets and label."""

from collections.abc import Collection, Iterable

from spacy.scorer import PRFScore
from spacy.util import minibatch

from ..io.gold import Marked
from ..tagging.rows import BATCH_REVIEWS, RowTagger
from ..tagging.span_scores import count_matches

ALL_LABELS = "(all)"


def score_spans(
    pairs: Iterable[tuple[Collection[Marked], Collection[Marked]]],
) -> dict[str, dict[str, float]]:
    """Return precision, recall and F1 for each label that the gold spans use, and their micro-average.

    Args:
        pairs: For each text, the spans found and the gold spans.
    """
    scored = {label: count for label, count in count_matches(pairs).items() if count.tp + count.fn}
    scored[ALL_LABELS] = sum(scored.values(), PRFScore())
    return {
        label: {"precision": c.precision, "recall": c.recall, "F1": c.fscore, "gold": c.tp + c.fn}
        for label, c in scored.items()
    }


def score_tagger(
    tagger: RowTagger, gold: Iterable[tuple[str, Collection[Marked]]]
) -> dict[str, dict[str, float]]:
    """Run `tagger` on `gold`, which holds texts with their spans, and return its `score_spans`."""
    return score_spans(
        ([(span["start"], span["end"], span["label"]) for span in row["spans"]], marked)
        for batch in minibatch(gold, BATCH_REVIEWS)
        for row, (_, marked) in zip(tagger([text for text, _ in batch]), batch, strict=True)
    )
