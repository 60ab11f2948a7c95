"""Spans that only the context shows: opinions in any words, and the things that opinions are about."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import SpanColumns, written_at
from ..text.keys import KeyTable, unit_keys
from ..text.words import TokenWords
from .runs import Runs

CONTEXT = "context"  # the source of such a span


class Additions:
    """Gives new spans their labels and terms, and refuses those that the user has ruled out.

    Args:
        lexicon: The lexicon, with the threshold in force.
        sources: The kinds of span that the tagger may find.

    Attributes:
        opinion_label: The label that holds opinions of every kind, if there is one.
        target_weights: For each entry, and last for an absent term, what turns a link's probability into its
            score as a new target. It is 0 unless the entry's label has no clear edge.
    """

    def __init__(self, lexicon: Lexicon, sources: Sequence[str]) -> None:
        self._threshold, self._sources, spelling = lexicon.threshold, sources, lexicon.spelling
        self.opinion_label, entries = lexicon.general_opinion_label, lexicon.entries
        self._label_numbers = {label: number for number, label in enumerate(lexicon.labels)}
        self._labels = np.array([*(entry.label for entry in entries), ""], object)
        self._terms = np.array([*(entry.term for entry in entries), ""], object)
        self._scores = np.array([*(entry.score for entry in entries), 0])

        extents = lexicon.meta.get("extents", {})
        topics = [
            label for label in extents if extents[label].get("open") and label not in lexicon.opinion_labels
        ]
        is_topic = np.isin(self._labels, topics) & [*(entry.unit == "noun" for entry in entries), False]
        weights = np.minimum(2 * self._scores, 1) ** tuning.TARGET_SCORE_POWER
        self.target_weights = weights * (is_topic & (CONTEXT in sources) & (weights >= self._threshold))

        rows = np.argsort(-self._scores[:-1], kind="stable")
        rows = rows[self._labels[rows] == self.opinion_label]
        self._opinion_rows, self._opinions = np.append(rows, -1), KeyTable(spelling.keys(self._terms[rows]))
        rejects = [(term, label) for label, seeds in lexicon.labels.items() for term in seeds.reject]
        numbers = np.array([self._label_numbers[label] for _, label in rejects], np.int64)
        self._rejects = KeyTable(unit_keys(spelling.keys(term for term, _ in rejects), numbers))

    def opinions(
        self, words: TokenWords, runs: Runs, cores: Runs, peaks: NDArray, scores: NDArray
    ) -> tuple[SpanColumns, NDArray]:
        """Make spans of opinions that hold no span of the lexicon's.

        Args:
            words: The text.
            runs: The opinions' whole wordings.
            cores: Their cores, which become the spans.
            peaks: The place of each one's surest word.
            scores: Each one's score.

        Returns:
            The spans, and the indexes of the opinions that got one.
        """
        keys = [words.keys(*each) for each in (runs, cores, (peaks, peaks + 1))]
        whole, core = (self._opinion_rows[self._opinions.find(each)] for each in keys[:2])
        entries = np.where((core < 0) & (self._scores[whole] >= self._threshold), whole, core)
        is_listed = (entries >= 0) & (self._scores[entries] >= self._threshold) & ("lexicon" in self._sources)
        passed = (scores >= self._threshold) & (is_listed | (CONTEXT in self._sources))
        for each in keys:
            passed &= ~self._is_rejected(each, [self.opinion_label])
        at = passed.nonzero()[0]
        labels = np.full(len(at), self.opinion_label, object)
        sources = np.where(is_listed[at], "lexicon", CONTEXT).astype(object)
        terms = self._terms_of(words, cores.select(at), entries[at])
        return SpanColumns(*cores.select(at), entries[at], labels, terms, _rounded(scores[at]), sources), at

    def targets(
        self, words: TokenWords, phrases: Runs, entries: NDArray, chances: NDArray
    ) -> tuple[SpanColumns, NDArray]:
        """Make spans of phrases that an opinion is about, where a label with no clear edge could hold them.

        Args:
            words: The text.
            phrases: The phrases, which the lexicon's scores alone did not pass.
            entries: The row in the lexicon of each one, or of its head, or -1.
            chances: The probability that an opinion is about each.

        Returns:
            The spans, and the indexes of the phrases that got one.
        """
        labels, scores = self._labels[entries], chances * self.target_weights[entries]
        at = ((scores > 0) & (scores >= self._threshold)).nonzero()[0]
        for starts in (phrases.starts, phrases.ends - 1):
            at = at[~self._is_rejected(words.keys(starts[at], phrases.ends[at]), labels[at])]
        phrases, sources = phrases.select(at), np.full(len(at), CONTEXT, object)
        # A longer phrase may have only its head's entry.
        terms = self._terms_of(words, phrases, np.where(phrases.ends - phrases.starts == 1, entries[at], -1))
        return SpanColumns(*phrases, entries[at], labels[at], terms, _rounded(scores[at]), sources), at

    def _is_rejected(self, keys: NDArray, labels: Sequence | NDArray) -> NDArray:
        numbers = np.array([self._label_numbers[label] for label in labels], np.int64)
        return self._rejects.find(unit_keys(keys, numbers)) >= 0

    def _terms_of(self, words: TokenWords, spans: Runs, entries: NDArray) -> NDArray:
        terms, new = self._terms[entries], (entries < 0).nonzero()[0]
        bounds = zip(spans.starts[new].tolist(), spans.ends[new].tolist(), strict=True)
        terms[new] = [written_at(words, start, end) for start, end in bounds]
        return terms


def _rounded(scores: NDArray) -> NDArray:
    """The network's last digits depend on the batch, and only a user's own term is certain."""
    return scores.astype(float).round(2).clip(0, 0.99)
