"""Rank noun phrases by the single nouns that were learned (Ahmadi 2012, section 4.4.5)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...errors import require_at_least
from ...text.terms import TermTable
from .mentions import Unit
from .ranking import best_first


@dataclass(frozen=True)
class PhraseRanking:
    """Ranks the phrases that learned nouns head, by those nouns' ranks, and keeps the best `terms`."""

    unit: Unit  # finds the phrases
    smoothing: float = 1000.0  # C in Eq. 29, which the thesis does not give
    terms: int = 500

    def __post_init__(self) -> None:
        require_at_least(1, smoothing=self.smoothing, terms=self.terms)

    def __call__(
        self, phrases: TermTable, seeds: Sequence[str], nouns: Sequence[str], barred: Sequence[str]
    ) -> list[tuple[int, str]]:
        """The best phrases whose head is a seed or a noun, each with that head. Seeds have rank 0."""
        weights = {noun: 1 / (rank + self.smoothing) for rank, noun in enumerate(nouns, 1)}
        weights |= dict.fromkeys(seeds, 1 / self.smoothing)
        last_words = {noun.rpartition(" ")[2] for noun in weights}
        skipped = set(phrases.find(barred).tolist())
        heads, scores = {}, []
        for number, phrase in enumerate(phrases.texts):
            if phrase.rpartition(" ")[2] in last_words and number not in skipped:
                words = _words_from_head(phrase, weights)
                if words[0] in weights:
                    heads[number] = words[0]
                    scores.append(phrase_score(words, weights))
        ranked = best_first(np.array(list(heads), np.int64), np.array(scores))
        return [(number, heads[number]) for number in islice(ranked, self.terms)]


def phrase_score(words_from_head: Sequence[str], weights: Mapping[str, float]) -> float:
    """Compute Eq. 30: the sum of the `weights` of `words_from_head`, discounted by distance from the head."""
    return sum((1 - math.log10(d)) * weights.get(word, 0) for d, word in enumerate(words_from_head, 1))


def _words_from_head(phrase: str, nouns: Mapping[str, float]) -> list[str]:
    """From right to left. A noun of several words, such as "stir fry", stays whole."""
    words, found = phrase.split(" "), []
    while words:
        start = next((n for n in range(len(words)) if " ".join(words[n:]) in nouns), len(words) - 1)
        found.append(" ".join(words[start:]))
        del words[start:]
    return found
