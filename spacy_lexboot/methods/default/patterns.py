"""What the patterns say about the labels, once the terms are settled."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from ...lexicon.lexicon import Pattern
from ...lexicon.mention_model import MentionModel
from ...text.classes import UNITS
from ...text.counts import count_cells, distinct_terms, rlogf
from ...text.dictionary import NOUN
from ...text.patterns import pattern_texts
from .index import Index
from .memo import remembered
from .seeding import Label, unit_rows

_MOST_PATTERNS = 500
_NEVER = -30.0


def best_patterns(index: Index, labels: list[Label], members: NDArray) -> list[Pattern]:
    """Each label's best patterns by RlogF. `members` says which terms it holds, shape (terms, labels)."""
    in_unit = np.stack([np.isin(index.terms.units, list(label.units)) for label in labels], axis=1)
    counts = index.counts
    found, extracted = np.split(distinct_terms(counts, np.hstack([members, in_unit])), 2)
    frequencies = (counts.T @ in_unit.astype(np.int32)).T
    scores = rlogf(found, extracted).round(4)
    patterns = []
    for number, label in enumerate(labels):
        rejected = label.given.rejected_patterns
        best = np.argsort(-scores[number], kind="stable")[: _MOST_PATTERNS + len(rejected)]
        best = best[scores[number, best] > 0]
        texts = pattern_texts(index.patterns.keys[best], index.patterns.words)
        figures = (column[number, best].tolist() for column in (scores, found, extracted, frequencies))
        rows = zip(texts, *figures, strict=True)
        patterns += [Pattern(label.name, *row) for row in rows if row[0] not in rejected][:_MOST_PATTERNS]
    return patterns


def mention_model(index: Index, labels: list[Label], scores: NDArray) -> MentionModel:
    """For each label, a logistic regression that tells its terms' mentions from others by patterns alone."""
    rows, columns = index.examples.rows, index.examples.columns
    width = len(index.patterns.keys)
    weights = np.zeros((width, len(labels)), np.float32)
    biases = np.full((len(UNITS), len(labels)), _NEVER, np.float32)
    # Rare terms stand for the unseen ones, so a common term's many mentions each count for less.
    importance = np.bincount(rows, minlength=1)[rows] ** -0.3
    for number, label in enumerate(labels):
        chosen = (index.terms.units[rows] == label.unit).nonzero()[0]
        is_member = scores[rows[chosen], number] >= 0.5
        if width and 0 < is_member.sum() < len(chosen):
            fitted = _regression(columns[:, chosen], width, is_member, importance[chosen])
            weights[:, number], biases[label.unit, number] = fitted
        if label.given.rejected_patterns:
            texts = pattern_texts(index.patterns.keys, index.patterns.words)
            rejected = np.isin(texts, label.given.rejected_patterns)
            weights[rejected, number] = np.minimum(weights[rejected, number], 0)
    used = np.abs(weights).max(axis=1, initial=0) > 0.02
    kept = weights[used].astype(np.float16)
    # A name too rare to be a term is left out, as it may be personal data.
    is_term = (unit_rows(index, list(index.names)) >= 0).any(axis=1).tolist()
    names = {
        name: kind
        for (name, kind), common in zip(index.names.items(), is_term, strict=True)
        if common or kind != NOUN
    }
    return MentionModel(
        names, index.patterns.words, index.patterns.keys[used], kept, biases, _grams(index, scores)
    )


@remembered
def _regression(
    columns: NDArray, width: int, is_member: NDArray, importance: NDArray
) -> tuple[NDArray, float]:
    """The weight of each of `width` patterns, and the bias. `columns` has each mention's patterns, or -1."""
    features = count_cells(np.arange(len(is_member)), columns, (len(is_member), width)).astype(np.float32)
    model = LogisticRegression(tol=1e-3, max_iter=1000).fit(
        features, is_member, importance / importance.mean()
    )
    return model.coef_[0], model.intercept_[0]


def _grams(index: Index, scores: NDArray) -> NDArray:
    """Each run of letters has the mean scores of the words that hold it. A rare run says more."""
    rows = np.unique(index.word_rows[index.word_rows >= 0])
    sums = index.features.grams[rows].T @ np.column_stack([np.ones(len(rows)), scores[rows]])
    return (sums / np.maximum(sums[:, :1], 1) ** 1.25).astype(np.float16)
