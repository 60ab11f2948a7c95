"""The default method, step by step."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ...errors import LexbootError, logger
from ...lexicon.lexicon import Entry, Lexicon
from ...lexicon.seeds import Seeds
from ...opinions.polarity import with_polarities
from ...text.arrays import unit_length
from ...text.classes import UNITS
from ...text.corpus import Corpus
from ...text.dictionary import ADJECTIVE, NOUN, VERB
from .cache import cached_index, cached_text
from .evidence import collect_evidence
from .extras import add_terms
from .features import TRAITS, Weights
from .growth import Tuning, grow, is_descriptive
from .index import Index, IndexSettings
from .patterns import best_patterns, mention_model
from .seeding import Label, settle_labels

CUT = 0.5


@dataclass
class DefaultMethod:
    """docs/method.md explains each setting. A weight of 0 switches its part off."""

    core: float = 0.7
    dimensions: int = 128
    use_tags: bool = False
    names: bool = True
    specificity: float = 0.15
    properness: float = 0.8
    judgement: float = 0.25
    letters: float = 1.0
    base_vectors: float = 0.4
    walk_weight: float = 0.7
    merges_plurals: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not (0 < self.core < 1 and 0 <= self.walk_weight <= 1 and 1 <= self.dimensions <= 1000):
            raise LexbootError("Give core and walk_weight between 0 and 1, and dimensions from 1 to 1000.")

    @property
    def needs(self) -> frozenset[str]:
        return frozenset(["POS"] if self.use_tags else [])

    def index_settings(self, corpus: Corpus) -> IndexSettings:
        weights = Weights(self.specificity, self.properness, self.judgement, self.letters, self.base_vectors)
        return IndexSettings(self.use_tags or corpus.lang != "en", self.names, self.dimensions, weights)

    def __call__(self, corpus: Corpus, seeds: Seeds) -> Lexicon:
        settings = self.index_settings(corpus)
        text = partial(cached_text, corpus, settings.tags)
        # With one BLAS thread, sums are added in one order however many cores there are.
        with threadpool_limits(1):
            index = cached_index(corpus, settings)
            logger.info("Growing the labels")
            return self.learn(
                *settle_labels(index, seeds, partial(add_terms, text=text, weights=settings.weights))
            )

    def learn(self, index: Index, labels: list[Label]) -> Lexicon:
        scores, rounds = self._score(index, labels)
        entries, rows = _entries(index, labels, scores, rounds)
        mentions = mention_model(index, labels, scores)
        lexicon = Lexicon(
            labels={label.name: label.given for label in labels},
            entries=entries,
            patterns=best_patterns(index, labels, scores >= CUT),
            threshold=CUT,
            opinion_labels=tuple(label.name for label in labels if label.is_opinion),
            spelling=index.spelling,
            word_classes=index.word_classes,
            needs_tags=index.word_classes is None,
            mentions=mentions,
            evidence=collect_evidence(index, mentions, np.array(rows), scores.argmax(axis=1)),
            vectors=(127 * unit_length(index.features.values[rows, :-TRAITS])).round().astype(np.int8),
            meta={"reviews": index.documents, "tokens": int(index.word_counts.sum())},
        )
        return with_polarities(lexicon, rows, index.terms, index.sentiment, index.features.values)

    def _score(self, index: Index, labels: list[Label]) -> tuple[NDArray, NDArray]:
        """Each term's score for each label, and its round, which is 0 for a term that is no candidate."""
        units = index.terms.units
        scores, rounds = np.zeros((len(units), len(labels))), np.zeros(len(units), np.int64)
        tuning = Tuning(self.core, self.walk_weight)
        for unit in (ADJECTIVE, VERB, NOUN):  # opinion words first, as they are trimmed from noun phrases
            numbers = [number for number, label in enumerate(labels) if unit in label.units]
            if numbers:
                opinions = scores[:, [label.is_opinion for label in labels]].sum(axis=1) >= CUT
                wanted = index.features.standalone & ~_described(index, opinions & (units == ADJECTIVE))
                rivals = [labels[number] for number in numbers]
                for label in rivals:
                    wanted[label.members] = wanted[label.rejected] = True
                rows = (wanted & (units == unit)).nonzero()[0]
                scores[np.ix_(rows, numbers)], rounds[rows] = grow(index, unit, rows, rivals, tuning)
            for number, label in enumerate(labels):
                scores[label.members] = np.arange(len(labels)) == number
        return scores, rounds


def _described(index: Index, is_opinion: NDArray) -> NDArray:
    """The noun phrases that start with an opinion word, other than names (Ahmadi 2012, 4.4.2)."""
    terms = index.terms
    first_words = terms.words[:, 0]
    opens = np.append(is_opinion, False)[index.word_rows[first_words]]
    names = terms.words[index.features.is_name]
    in_name = np.isin(
        first_words * len(index.words) + terms.words[:, 1].astype(np.int64),
        names[:, 0] * len(index.words) + names[:, 1].astype(np.int64),
    )
    # A classifying adjective that was learned as an opinion still names things: "sour cream".
    named = in_name | (~is_descriptive(index, index.word_rows[first_words]) & (terms.wholes >= 20))
    return opens & ~named & (terms.words[:, 1] > 0) & (terms.units == NOUN)


def _entries(
    index: Index, labels: list[Label], scores: NDArray, rounds: NDArray
) -> tuple[list[Entry], list[int]]:
    """Each candidate under its likeliest label, and the entries' rows in the index."""
    terms = index.terms
    best, top = scores.argmax(axis=1), scores.max(axis=1)
    learned = (rounds > 0) & (top > 0)
    for label in labels:
        learned[label.members] = False
    facts = list(
        zip(top.round(4).tolist(), terms.counts.tolist(), rounds.tolist(), terms.units.tolist(), strict=True)
    )
    entries: list[Entry] = []
    rows: list[int] = []
    for number, label in enumerate(labels):
        own = (learned & (best == number)).nonzero()[0]
        origins = dict.fromkeys(label.seeds.values(), "seed")
        origins |= {row: "accepted" for row in label.accepted.values() if row not in origins}
        origins |= dict.fromkeys(own[np.argsort(-top[own], kind="stable")].tolist(), "learned")
        for row, origin in origins.items():
            score, count, joined, unit = facts[row]
            if origin != "learned":
                score, joined = 1.0, 0
            variants = tuple(terms.variants[row])
            entries.append(
                Entry(label.name, terms.texts[row], score, count, joined, "", UNITS[unit], variants, origin)
            )
        rows += origins
    return entries, rows
