"""Rank the terms that a text names as members of a class (Hearst 1992)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...errors import LexbootError, require_at_least
from ...text.spelling import Spelling, plain_words
from .pattern_index import PatternIndex
from .ranking import Guidance, Ranking, in_one_pass


@dataclass(frozen=True)
class Hyponyms:
    """Ranks terms by how often they are listed under a phrase that ends in a name of the label's class.

    Attributes:
        classes: Each label's class names, singular or plural. By default, the label is its own name.
        terms: The most terms to learn for each label.
    """

    classes: dict[str, list[str] | str] | None = None
    terms: int = 500
    advice: ClassVar[str] = 'classes={"LABEL": ["what the reviews call its class"]}'

    def __post_init__(self) -> None:
        require_at_least(1, terms=self.terms)

    def __call__(self, index: PatternIndex, labels: Mapping[str, Guidance]) -> dict[str, Ranking]:
        classes = self.classes or {}
        if unknown := [label for label in classes if label not in labels]:
            raise LexbootError(
                f"The setting classes names {', '.join(unknown)}, but the labels are {', '.join(labels)}."
            )
        partners = list(map(_stems, index.patterns.partners()))
        occurrences, rankings = index.counts.sum(axis=0), {}
        for label, guidance in labels.items():
            given = classes.get(label, label.replace("_", " "))
            names = list(map(_stems, [given] if isinstance(given, str) else given))
            named = [any(partner[-len(name) :] == name for name in names) for partner in partners]
            used = np.array(named, bool) & guidance.allowed(index)
            rankings[label] = in_one_pass(index.counts @ used, occurrences * used, guidance, self.terms)
        return rankings


def _stems(phrase: str) -> list[str]:
    return list(map(Spelling().stem, plain_words(phrase)))
