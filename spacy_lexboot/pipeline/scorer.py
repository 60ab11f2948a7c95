"""The tagger's scores for `nlp.evaluate` and `spacy train`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Span
from spacy.training import Example

from ..tagging.span_scores import count_matches


def make_scorer() -> Callable[..., dict[str, Any]]:
    """Return `score_examples`. This is the registered function lexboot.SpanScorer.v1."""
    return score_examples


def score_examples(examples: Iterable[Example], *, spans_key: str | None, **options: Any) -> dict[str, Any]:
    """Precision, recall and F1 under `spancat`'s names. Docs without the span group are not scored.

    Args:
        examples: Tagged Docs, each with its gold Doc.
        spans_key: The span group to score.
        **options: What else spaCy passes to every scorer, which is not used.
    """
    if not spans_key:
        return {}

    def marked(spans: Iterable[Span]) -> set[tuple[int, int, str]]:
        return {(span.start, span.end, span.label_) for span in spans}

    counts = count_matches(
        (
            marked(example.get_aligned_spans_x2y(example.predicted.spans.get(spans_key, []), True)),
            marked(example.reference.spans[spans_key]),
        )
        for example in examples
        if spans_key in example.reference.spans
    )
    total = sum(counts.values(), PRFScore())
    scores = total.to_dict() | {"per_type": {label: count.to_dict() for label, count in counts.items()}}
    return {f"spans_{spans_key}_{name}": value if counts else None for name, value in scores.items()}
