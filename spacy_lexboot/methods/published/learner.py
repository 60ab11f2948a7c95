"""Learn the labels of one word class, from a unit, a kind of context and a ranker."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...errors import LexbootError
from ...lexicon.lexicon import Pattern
from ...lexicon.seeds import LabelSeeds, Seeds
from ...text.counts import distinct_terms
from ...text.terms import TermTable
from .annotated import AnnotatedText
from .contexts.frames import Context
from .mentions import Unit, unit_terms
from .pattern_index import PatternIndex, index_patterns
from .phrase_ranking import PhraseRanking
from .ranking import Guidance, Ranker, Ranking, best_first
from .reranking import LikelihoodRatio

PATTERNS_KEPT = 200  # for each label


class Scope(NamedTuple):
    """What decides a unit's terms, beside the text."""

    opinions: frozenset[str] = frozenset()  # the words that a multi-word strategy may trim
    candidates: frozenset[str] | None = None  # a closed set of terms (Ahmadi 2012, section 4.2.2)


class Indexer:
    """Builds term tables and pattern indexes of one `text`. A subclass may cache them for later runs."""

    def __init__(self, text: AnnotatedText) -> None:
        self.text = text

    def terms(self, unit: Unit, scope: Scope) -> TermTable:
        """Count the terms that `unit` finds within `scope`."""
        return unit_terms(self.text, unit(self.text, scope.opinions), scope.candidates)

    def index(self, unit: Unit, context: Context, scope: Scope, rated: bool = False) -> PatternIndex:
        """Build the term-by-pattern index.

        Args:
            unit: Finds the mentions of terms.
            context: The kind of pattern to extract around them.
            scope: The opinion words to trim, and the candidates to keep.
            rated: Also count the patterns by the ratings of their reviews.
        """
        mentions = unit(self.text, scope.opinions)
        terms = unit_terms(self.text, mentions, scope.candidates)
        return index_patterns(self.text, mentions, terms, context, rated)


class LearnedTerm(NamedTuple):
    """A term, its frequency in the corpus, and the round that admitted it."""

    term: str
    frequency: int
    round: int


class Learned(NamedTuple):
    """What was learned for one label."""

    terms: list[LearnedTerm]  # in the order admitted, without the user's own
    patterns: list[Pattern]


def given_terms(label: LabelSeeds) -> tuple[str, ...]:
    """Return the seeds of `label` and its accepted terms, which act as seeds."""
    return (*label.seeds, *label.accepted)


@dataclass(frozen=True)
class Learner:
    """Learns the labels of one word class.

    Attributes:
        unit: Finds the mentions of candidate terms.
        context: The kind of extraction pattern.
        ranker: Ranks the candidates, by bootstrapping or in one pass.
        phrases: Turns a lexicon of single nouns into one of phrases.
        reranker: Puts the learned terms in a new order, before any `phrases`.
    """

    unit: Unit
    context: Context
    ranker: Ranker
    phrases: PhraseRanking | None = None
    reranker: LikelihoodRatio | None = None

    @property
    def needs_parse(self) -> bool:
        """Whether the learner or its reranker reads patterns from a dependency parse."""
        return self.context.needs_parse or bool(self.reranker and self.reranker.context.needs_parse)

    def __call__(self, indexer: Indexer, labels: Seeds, scope: Scope) -> dict[str, Learned]:
        index = self.index(indexer, labels, scope)
        guidance = {label: _guidance(index, label, given) for label, given in labels.items()}
        phrases = indexer.terms(self.phrases.unit, scope) if self.phrases else None
        rankings = self.ranker(index, guidance)
        if self.reranker:
            pairs = indexer.index(self.unit, self.reranker.context, self._scope(labels, scope), False)
            rankings = {
                name: self.reranker(pairs, guidance[name].seeds, own) for name, own in rankings.items()
            }
        learned = {}
        for label, ranking in rankings.items():
            terms = _found(index.terms, zip(ranking.terms, ranking.rounds, strict=True))
            if self.phrases and phrases is not None:
                given, rounds = labels[label], {found.term: found.round for found in terms}
                seeds = [index.terms.texts[seed] for seed in guidance[label].seeds]
                ranked = self.phrases(phrases, seeds, list(rounds), [*given_terms(given), *given.reject])
                terms = _found(phrases, ((phrase, rounds.get(head, 1)) for phrase, head in ranked))
            learned[label] = Learned(terms, _best_patterns(index, label, guidance[label], ranking))
        return learned

    def index(self, indexer: Indexer, labels: Seeds, scope: Scope) -> PatternIndex:
        """Build the index that this learner ranks on.

        Args:
            indexer: Indexes the text.
            labels: The seeds, which are added to a closed set of candidates.
            scope: The opinion words and the closed set. With `phrases`, the set limits phrases and not nouns.
        """
        if self.needs_parse and not indexer.text.parsed:
            raise LexbootError(
                "This method needs a dependency parse, and the reviews have none. Give a pipeline with a "
                'tagger and a parser, as in `base="en_core_web_sm"`, or give DocBins that hold a parse.'
            )
        rated = getattr(self.ranker, "needs_ratings", False)
        return indexer.index(self.unit, self.context, self._scope(labels, scope), rated)

    def _scope(self, labels: Seeds, scope: Scope) -> Scope:
        if self.phrases or scope.candidates is None:
            return Scope(scope.opinions)
        return Scope(scope.opinions, scope.candidates.union(*map(given_terms, labels.values())))


def _guidance(index: PatternIndex, label: str, given: LabelSeeds) -> Guidance:
    seeds = index.terms.find(given_terms(given))
    if not len(seeds):
        raise LexbootError(
            f"No seed of {label} occurs as a term of this method's unit ({given.unit}). "
            "Give seeds that are frequent in the reviews as whole terms, or set the label's `unit`."
        )
    return Guidance(seeds, index.terms.find(given.reject), index.patterns.find(given.rejected_patterns))


def _found(terms: TermTable, admitted: Iterable[tuple[int, int]]) -> list[LearnedTerm]:
    return [LearnedTerm(terms.texts[term], int(terms.counts[term]), round_) for term, round_ in admitted]


def _best_patterns(index: PatternIndex, label: str, guidance: Guidance, ranking: Ranking) -> list[Pattern]:
    """Return the label's best patterns, with scores relative to the best one's."""
    scores = ranking.pattern_scores
    scored = np.flatnonzero(scores > 0)
    best = list(islice(best_first(scored, scores[scored]), PATTERNS_KEPT))
    counts = index.counts[:, np.array(best, np.int64)]
    members = np.isin(np.arange(len(index.terms)), [*guidance.seeds, *ranking.terms])
    columns = *distinct_terms(counts, np.column_stack([members, np.ones_like(members)])), counts.sum(axis=0)
    return [
        Pattern(label, index.patterns[pattern], float(scores[pattern] / scores[best[0]]), *map(int, figures))
        for pattern, *figures in zip(best, *columns, strict=True)
    ]
