"""Spans that only the context shows: opinions in any words, and the things that opinions are about."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import BROAD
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
    """

    def __init__(self, lexicon: Lexicon, sources: Sequence[str]) -> None:
        self._threshold, self._sources, spelling = lexicon.threshold, sources, lexicon.spelling
        extents = lexicon.meta.get("extents", {})
        self.opinion_label = lexicon.general_opinion_label
        broad = [label for label in lexicon.labels if extents.get(label, {}).get("breadth") == BROAD]
        self._topics = [
            label
            for label in broad
            if (not K["OPEN"] or "no clear" in extents[label]["edge"])
            and lexicon.labels[label].unit == "noun"
        ]
        self._label_numbers = {label: number for number, label in enumerate(lexicon.labels)}
        entries = lexicon.entries
        self._labels = np.array([*(entry.label for entry in entries), ""], object)
        self._terms = np.array([*(entry.term for entry in entries), ""], object)
        self._scores = np.array([*(entry.score for entry in entries), 0])
        self._is_topic = np.isin(self._labels, self._topics)
        rows = np.argsort(-self._scores[:-1], kind="stable")
        rows = rows[self._labels[rows] == self.opinion_label]
        self._opinion_rows, self._opinions = np.append(rows, -1), KeyTable(spelling.keys(self._terms[rows]))
        rows = self._is_topic.nonzero()[0]
        self._topic_rows, self._topic_keys = np.append(rows, -1), KeyTable(spelling.keys(self._terms[rows]))
        rejects = [(term, label) for label, seeds in lexicon.labels.items() for term in seeds.reject]
        numbers = np.array([self._label_numbers[label] for _, label in rejects], np.int64)
        self._rejects = KeyTable(unit_keys(spelling.keys(term for term, _ in rejects), numbers))

    def opinions(
        self, words: TokenWords, runs: Runs, cores: Runs, peaks: NDArray, chances: NDArray
    ) -> tuple[SpanColumns, NDArray]:
        """Make spans of opinions that hold no span of the lexicon's.

        Args:
            words: The text.
            runs: The opinions' whole wordings.
            cores: Their cores, which become the spans.
            peaks: The place of each one's surest word.
            chances: The probability that each is an opinion.

        Returns:
            The spans, and the indexes of the opinions that got one.
        """
        keys = [words.keys(*each) for each in (runs, cores, (peaks, peaks + 1))]
        whole, core = (self._opinion_rows[self._opinions.find(each)] for each in keys[:2])
        entries = np.where((core < 0) & (self._scores[whole] >= self._threshold), whole, core)
        is_listed = (entries >= 0) & (self._scores[entries] >= self._threshold) & ("lexicon" in self._sources)
        passed = (chances >= self._threshold) & (is_listed | (CONTEXT in self._sources))
        for each in keys:
            passed &= ~self._is_rejected(each, [self.opinion_label])
        at = passed.nonzero()[0]
        labels = np.full(len(at), self.opinion_label, object)
        sources = np.where(is_listed[at], "lexicon", CONTEXT).astype(object)
        return self._spans(
            words, Runs(cores.starts[at], cores.ends[at]), entries[at], labels, chances[at], sources
        ), at

    def targets(
        self, words: TokenWords, phrases: Runs, entries: NDArray, chances: NDArray
    ) -> tuple[SpanColumns, NDArray]:
        """Make spans of phrases that an opinion is about, where a broad label could hold them.

        Args:
            words: The text.
            phrases: The phrases, which the lexicon's scores alone did not pass.
            entries: The row in the lexicon of each one, or of its head, or -1.
            chances: The probability that an opinion is about each.

        Returns:
            The spans, and the indexes of the phrases that got one.
        """
        if K["VERB"]:
            entries = np.where(
                entries < 0, self._topic_rows[self._topic_keys.find(words.keys(*phrases))], entries
            )
        labels = self._labels[entries]
        is_topic = self._is_topic[entries]
        if len(self._topics) == 1 and K["ANY"]:
            labels = np.where(entries < 0, self._topics[0], labels)
            is_topic = is_topic | (entries < 0)
        scores = (
            chances
            * np.where(
                entries < 0,
                K["ANY"],
                np.minimum(1, (np.maximum(self._scores[entries], K["FL"]) / 0.5) ** K["POW"]),
            )
            * K["PM"]
        )
        at = (is_topic & (scores >= self._threshold) & (CONTEXT in self._sources)).nonzero()[0]
        for starts in (phrases.starts, phrases.ends - 1):
            at = at[~self._is_rejected(words.keys(starts[at], phrases.ends[at]), labels[at])]
        sources, unlisted = np.full(len(at), CONTEXT, object), np.full(len(at), -1)
        spans = self._spans(
            words, Runs(phrases.starts[at], phrases.ends[at]), unlisted, labels[at], scores[at], sources
        )
        return spans._replace(entries=entries[at]), at

    def _is_rejected(self, keys: NDArray, labels: Sequence | NDArray) -> NDArray:
        numbers = np.array([self._label_numbers[label] for label in labels], np.int64)
        return self._rejects.find(unit_keys(keys, numbers)) >= 0

    def _spans(
        self,
        words: TokenWords,
        places: Runs,
        entries: NDArray,
        labels: NDArray,
        scores: NDArray,
        sources: NDArray,
    ) -> SpanColumns:
        terms, new = self._terms[entries], (entries < 0).nonzero()[0]
        bounds = zip(places.starts[new].tolist(), places.ends[new].tolist(), strict=True)
        terms[new] = [written_at(words, start, end) for start, end in bounds]
        # The network's last digits depend on the batch. Only a user's own term is certain.
        return SpanColumns(
            *places, entries, labels, terms, scores.astype(float).round(2).clip(0, 0.99), sources
        )


K = dict(
    ANY=0,
    POW=0.1,
    PM=1,
    LEX=0.25,
    DROP=0.03,
    BIAS=0.0,
    MEAN=1,
    NEWP=0.85,
    NEWN=0.6,
    OPEN=1,
    LINK=0.4,
    NEG=0.0,
    VERB=0,
    FL=0,
)
