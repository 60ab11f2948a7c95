"""The default method, step by step."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ...contexts.extras import add_terms
from ...contexts.index import Index, build_index, prepare
from ...contexts.vectors import unit_length
from ...corpus.corpus import Corpus
from ...lexicon.lexicon import Entry, Lexicon
from ...lexicon.seeds import Seeds
from ...terms.classes import ADJECTIVE, NOUN, UNITS, VERB
from ...workers import logger
from .features import candidates, company, describe
from .knobs import K
from .growth import grow
from .patterns import best_patterns, mention_model
from .seeding import Label, settle_labels

CUT = 0.5


@dataclass
class DefaultMethod:
    dimensions: int = 128
    use_tags: bool = False  # read English word classes from a base pipeline too, as other languages do

    @property
    def needs(self) -> frozenset[str]:
        return frozenset(["POS"] if self.use_tags else [])

    def __call__(self, corpus: Corpus, seeds: Seeds) -> Lexicon:
        tags = self.use_tags or corpus.lang != "en"
        text = cache(partial(prepare, corpus, tags))
        # With one BLAS thread, sums are added in one order on any machine.
        with threadpool_limits(1):
            index = build_index(corpus, text(), tags, self.dimensions)
            logger.info("Growing the labels")
            return self.learn(*settle_labels(index, seeds, partial(add_terms, text=text)))

    def learn(self, index: Index, labels: list[Label]) -> Lexicon:
        terms = index.terms
        scores = np.zeros((len(terms.keys), len(labels)))
        rounds = np.zeros(len(terms.keys), np.int64)  # stays 0 for a term that is no candidate
        features = describe(index)
        vectors = features[:, :-4]
        opinion_rows = np.zeros(0, np.int64)
        for unit in (ADJECTIVE, VERB, NOUN):  # opinion words first: they tell what is judged
            numbers = [number for number, label in enumerate(labels) if unit in label.units]
            if not numbers:
                continue
            rivals = [labels[number] for number in numbers]
            members = [label.members[terms.units[label.members] == unit] for label in rivals]
            rejected = [label.rejected[terms.units[label.rejected] == unit] for label in rivals]
            rows = np.unique(np.concatenate([candidates(index, unit, opinion_rows), *members, *rejected]))
            grown = grow(
                features[rows],
                terms.counts[rows],
                (terms.heads[rows] == rows) & (terms.endings[rows] >= K["minf"]),
                [rows.searchsorted(m) for m in members],
                [rows.searchsorted(r) for r in rejected],
                ["", "a", "v"][unit],
                np.where(np.isin(terms.heads[rows], rows), rows.searchsorted(terms.heads[rows]), -1),
                partial(_company, index, rows) if unit == NOUN else None,
            )
            scores[np.ix_(rows, numbers)], rounds[rows] = grown
            for number, own in zip(numbers, members, strict=True):
                scores[own] = 0
                scores[own, number] = 1
            if unit == ADJECTIVE:
                opinion_rows = (
                    scores[:, [label.is_opinion for label in labels]].sum(axis=1) >= CUT
                ).nonzero()[0]
        entries, rows = _entries(index, labels, scores, rounds)
        return Lexicon(
            labels={label.name: label.given for label in labels},
            entries=entries,
            patterns=[
                p for n, label in enumerate(labels) for p in best_patterns(index, label, scores[:, n] >= CUT)
            ],
            threshold=CUT,
            opinion_labels=tuple(label.name for label in labels if label.is_opinion),
            spelling=index.spelling,
            word_classes=index.word_classes,
            needs_tags=index.word_classes is None,
            mentions=mention_model(index, labels, scores),
            vectors=(127 * unit_length(vectors[rows])).round().astype(np.int8),
            meta={"reviews": index.documents, "tokens": int(index.word_counts.sum())},
        )


def _company(index, rows, scores):
    full = np.zeros((len(index.terms.keys), scores.shape[1]))
    full[rows] = scores
    return company(index, full)[rows]


def _entries(
    index: Index, labels: list[Label], scores: NDArray, rounds: NDArray
) -> tuple[list[Entry], list[int]]:
    """Each candidate under its likeliest label, and the entries' rows in the index."""
    terms = index.terms
    learned = (rounds > 0) & (scores.max(axis=1) > 0)
    for label in labels:
        learned[label.members] = False
    best = scores.argmax(axis=1)
    counts, units = terms.counts.tolist(), [UNITS[unit] for unit in terms.units.tolist()]
    entries, rows = [], []
    for number, label in enumerate(labels):
        for origin, given in (("seed", label.seeds), ("accepted", label.accepted)):
            for row in dict.fromkeys(given.values()):
                variants = tuple(terms.variants[row])
                entries.append(
                    Entry(label.name, terms.texts[row], 1.0, counts[row], 0, "", units[row], variants, origin)
                )
                rows.append(row)
        own = (learned & (best == number)).nonzero()[0]
        own = own[np.argsort(-scores[own, number], kind="stable")]
        for row, score, joined in zip(
            own.tolist(), scores[own, number].round(4).tolist(), rounds[own].tolist(), strict=True
        ):
            entries.append(
                Entry(
                    label.name,
                    terms.texts[row],
                    score,
                    counts[row],
                    joined,
                    "",
                    units[row],
                    tuple(terms.variants[row]),
                )
            )
        rows += own.tolist()
    return entries, rows
