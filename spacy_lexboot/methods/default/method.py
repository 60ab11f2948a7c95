"""The default method, step by step."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ...errors import LexbootError, logger
from ...lexicon.lexicon import Entry, Lexicon
from ...lexicon.seeds import Seeds
from ...opinions.expressions import with_expressions
from ...opinions.polarity import with_polarities
from ...text.arrays import unit_length
from ...text.classes import UNITS
from ...text.corpus import Corpus
from ...text.dictionary import ADJECTIVE, NOUN, VERB
from .boundaries import described_phrases, mixed_phrases, modifier_penalties, stand_ins
from .cache import cached_index, cached_text
from .candidates import Candidates
from .classifier import node_classes, score_candidates
from .evidence import collect_evidence
from .extras import add_terms
from .features import Weights
from .growth import grow
from .index import Index, IndexSettings
from .patterns import best_patterns, mention_model
from .seeding import Label, settle_labels
from .votes import with_votes

CUT = 0.5
_BY_GRAPH, _BY_CLASSIFIER = 1, 2  # the rounds in which a term can join
_PLAIN_SCORE = 0.9999  # only a user's own terms are certain


@dataclass
class DefaultMethod:
    """docs/method.md explains each setting. A weight of 0 switches its part off."""

    core: float = 0.7
    dimensions: int = 200
    use_tags: bool = False
    names: bool = True
    specificity: float = 0.19
    properness: float = 0.6
    judgement: float = 0.3
    letters: float = 1.0
    base_vectors: float = 0.4
    walk_weight: float = 0.5
    merges_plurals: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not (0 < self.core < 1 and 0 <= self.walk_weight <= 1 and 1 <= self.dimensions <= 1000):
            raise LexbootError("Give core and walk_weight between 0 and 1, and dimensions from 1 to 1000.")

    @property
    def needs(self) -> frozenset[str]:
        return frozenset(["POS"] if self.use_tags else [])

    def index_settings(self, corpus: Corpus) -> IndexSettings:
        weights = Weights(self.specificity, self.properness, self.judgement, self.letters, self.base_vectors)
        weights = weights.for_language(corpus.lang)
        return IndexSettings(self.use_tags or corpus.lang != "en", self.names, self.dimensions, weights)

    def __call__(self, corpus: Corpus, seeds: Seeds) -> Lexicon:
        settings = self.index_settings(corpus)
        text = partial(cached_text, corpus, settings.tags)
        # With one BLAS thread, sums are added in one order however many cores there are.
        with threadpool_limits(1):
            index = cached_index(corpus, settings)
            if index.foreign:
                message = "Left out %s of the reviews, as they are in another language than '%s'."
                logger.warning(message, f"{index.foreign:,}", corpus.lang)
            logger.info("Growing the labels")
            index, labels = settle_labels(
                index, seeds, partial(add_terms, text=text, weights=settings.weights)
            )
            return self.learn(index, labels)

    def learn(self, index: Index, labels: list[Label]) -> Lexicon:
        """Learn the lexicon of `labels` from a corpus's `index`."""
        scores, rounds, extents = self._score(index, labels)
        mixed = mixed_phrases(index, labels, scores)
        mixed[np.concatenate([label.members for label in labels])] = False
        scores[mixed], rounds[mixed] = 0, 0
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
            vectors=(127 * unit_length(index.features.vectors[rows])).round().astype(np.int8),
            leanings=index.leanings if any(label.is_opinion for label in labels) else None,
            meta={
                "language": index.language,
                "reviews": index.documents,
                "tokens": int(index.word_counts.sum()),
                "extents": extents,
                "modifier_penalties": modifier_penalties(index, labels),
            },
        )
        values = np.hstack([index.features.vectors, index.features.traits])
        lexicon = with_polarities(lexicon, rows, index.terms, index.sentiment, values)
        return with_expressions(lexicon, index.expressions) if index.expressions else lexicon

    def _score(self, index: Index, labels: list[Label]) -> tuple[NDArray, NDArray, dict[str, Any]]:
        """Each term's score for each label; its round, or 0 for no candidate; and each label's extent."""
        units = index.terms.units
        scores, rounds = np.zeros((len(units), len(labels))), np.zeros(len(units), np.int64)
        extents: dict[str, Any] = {}
        for unit in (ADJECTIVE, VERB, NOUN):  # opinion words first, as they are trimmed from noun phrases
            if numbers := [number for number, label in enumerate(labels) if unit in label.units]:
                rivals = [labels[number] for number in numbers]
                opinions = scores[:, [label.is_opinion for label in labels]].sum(axis=1) >= CUT
                rows = _candidate_rows(index, unit, rivals, opinions & (units == ADJECTIVE))
                candidates = Candidates(index, unit, rows, rivals)
                found, reports = grow(candidates, self.core)
                learned = score_candidates(candidates, found, self.walk_weight)
                rounds[rows] = _BY_CLASSIFIER
                rounds[rows[candidates.nodes[node_classes(found) < len(rivals)]]] = _BY_GRAPH
                for number, label, own, report in zip(numbers, rivals, learned.T, reports, strict=True):
                    scores[rows, number] = with_votes(own, candidates, label)
                    if unit == label.unit:
                        extents[label.name] = report
            for number, label in enumerate(labels):
                scores[label.rejected, number] = 0
                scores[[*label.members, *label.plain]] = np.arange(len(labels)) == number
        placed = np.concatenate([rows for label in labels for rows in (label.members, label.rejected)])
        rows, models = stand_ins(index, scores, rounds > 0)
        rows, models = rows[free := ~np.isin(rows, placed)], models[free]
        scores[rows], rounds[rows] = scores[models].clip(0, _PLAIN_SCORE), _BY_CLASSIFIER
        return scores, rounds, extents


def _candidate_rows(index: Index, unit: int, labels: list[Label], is_opinion: NDArray) -> NDArray:
    wanted = index.features.standalone & ~described_phrases(index, is_opinion)
    wanted[index.features.nodes[unit]] = True
    for label in labels:
        wanted[[*label.members, *label.rejected, *label.plain]] = True
    return (wanted & (index.terms.units == unit)).nonzero()[0]


def _entries(
    index: Index, labels: list[Label], scores: NDArray, rounds: NDArray
) -> tuple[list[Entry], list[int]]:
    """Each candidate under its likeliest label, and the entries' rows in the index."""
    terms = index.terms
    best, top = scores.argmax(axis=1), scores.max(axis=1)
    learned = (rounds > 0) & (top > 0)
    for label in labels:
        learned[[*label.members, *label.plain]] = False
    facts = list(
        zip(top.round(4).tolist(), terms.counts.tolist(), rounds.tolist(), terms.units.tolist(), strict=True)
    )
    entries: list[Entry] = []
    rows: list[int] = []
    for number, label in enumerate(labels):
        own = (learned & (best == number)).nonzero()[0]
        origins = dict.fromkeys([*label.seeds.values(), *label.readings], "seed")
        origins |= {row: "accepted" for row in label.accepted.values() if row not in origins}
        origins |= dict.fromkeys(label.plain, "plain")
        origins |= dict.fromkeys(own[np.argsort(-top[own], kind="stable")].tolist(), "learned")
        for row, origin in origins.items():
            score, count, joined, unit = facts[row]
            if origin != "learned":
                score, joined = _PLAIN_SCORE if origin == "plain" else 1.0, 0
            variants = tuple(terms.variants[row])
            entries.append(
                Entry(label.name, terms.texts[row], score, count, joined, "", UNITS[unit], variants, origin)
            )
        rows += origins
    return entries, rows
