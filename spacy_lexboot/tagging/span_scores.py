"""Count right and wrong spans, for `spacy evaluate` and for our own scores."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from spacy.scorer import PRFScore

from ..io.gold import Marked


def count_matches(pairs: Iterable[tuple[Collection[Marked], Collection[Marked]]]) -> dict[str, PRFScore]:
    """Count each label's true positives, false positives and false negatives, by exact match.

    Args:
        pairs: For each text, the spans found and the gold spans, each as start, end and label.

    Returns:
        The counts by label, in alphabetical order.
    """
    counts: dict[str, PRFScore] = defaultdict(PRFScore)
    for found, gold in pairs:
        for label in {span[2] for span in (*found, *gold)}:
            counts[label].score_set(*({span for span in side if span[2] == label} for side in (found, gold)))
    return dict(sorted(counts.items()))
