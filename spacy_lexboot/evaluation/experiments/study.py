"""One corpus, its seeds and its gold lists, on which to run methods. Each index is built once."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from ...errors import LexbootError
from ...lexicon.lexicon import Lexicon
from ...lexicon.seeds import Seeds
from ...methods.configs import load_method
from ...methods.published.annotated import AnnotatedText, annotate
from ...methods.published.learner import Indexer, Learned, Learner, Scope, given_terms
from ...methods.published.method import PublishedMethod, best_opinions, settle_units
from ...methods.published.pattern_index import PatternIndex
from ...methods.published.units import HeadNouns
from ...text.corpus import Corpus
from ..terms import UNSCORED, JudgedRanking, judge

ENTRIES = 500  # the size of every lexicon in the thesis


class Unavailable(Exception):
    """A run needs something that the study was not given. The message says what."""


@dataclass(frozen=True)
class ExperimentRun:
    """One row of an experiment: its name, a published method with any overrides, and the unit to learn."""

    name: str
    method: str
    overrides: Mapping[str, Any] | None = None
    unit: str = "noun"


class Study:
    """The data that the experiments share, with a cache of their indexes and results.

    In `judge`, a run learns from the gold list's scored terms alone, so all are judged (section 4.2.2).

    Args:
        corpus: The reviews.
        seeds: The seeds.
        gold: Each gold term's label.
        adjective_gold: A separate gold list for adjectives. By default, `gold`.
        tuning_seeds: Separate seeds for the parameter sweeps. By default, `seeds`.
        label: The noun label to score. By default, the first that all seeds and the gold list have.
    """

    def __init__(
        self,
        corpus: Corpus,
        seeds: Seeds,
        gold: Mapping[str, str],
        adjective_gold: Mapping[str, str] | None = None,
        tuning_seeds: Seeds | None = None,
        label: str | None = None,
    ) -> None:
        self._corpus = corpus
        annotated = annotate(corpus)
        self.text, self.seeds, _ = settle_units(annotated, seeds)
        self.tuning_seeds = settle_units(annotated, tuning_seeds)[1] if tuning_seeds else self.seeds
        self._indexer = _KeepingIndexer(self.text)
        self._results: dict[str, JudgedRanking] = {}
        self.gold = {"noun": gold, "adjective": adjective_gold or gold}
        scored = [name for name in self._scored_labels("noun") if name in self.tuning_seeds]
        if not scored or (label and label not in scored):
            raise LexbootError(
                f"The label to score{f', {label},' if label else ''} must be a noun label of every seeds "
                f"file and of the gold list. The labels that are: {', '.join(scored) or 'none'}."
            )
        self.label = label or scored[0]

    def label_of(self, unit: str) -> str:
        """Return the label that runs of this `unit` are scored on, or else raise `Unavailable`."""
        if unit == "noun":
            return self.label
        for label in self._scored_labels(unit):
            return label
        raise Unavailable("it needs an adjective label that is in the seeds and in the gold list")

    @cached_property
    def opinions(self) -> frozenset[str]:
        """The gold list's opinion words, in place of the thesis's own list; or else the learned ones."""
        labels = self._scored_labels("adjective")
        listed = frozenset(term for term, label in self.gold["adjective"].items() if label in labels)
        return listed or self.learned_opinions(PublishedMethod.opinion_count)

    def learned_opinions(self, count: int) -> frozenset[str]:
        """Return each adjective label's seeds and first `count` learned words, or nothing for 0."""
        return best_opinions(self.seeds, self._adjectives, count) if count else frozenset()

    def judge(
        self, run: ExperimentRun, seeds: Seeds | None = None, opinions: frozenset[str] | None = None
    ) -> JudgedRanking:
        """Run a method and judge its ranking, or return the cached result.

        Args:
            run: The method and its settings.
            seeds: Seeds to use in place of the study's.
            opinions: Opinion words to trim in place of the study's.
        """
        labels = {name: given for name, given in (seeds or self.seeds).items() if given.unit == run.unit}
        key = json.dumps(
            [run.method, run.overrides, repr(labels), opinions and sorted(opinions)], default=list
        )
        if key not in self._results:
            label = self.label_of(run.unit)
            learned = self._learner(run)(self._indexer, labels, self._scope(run.unit, opinions))
            self._results[key] = self._judged(
                [found.term for found in learned[label].terms], run.unit, labels
            )
        return self._results[key]

    def judge_default(self, unit: str, seeds: Seeds | None = None) -> JudgedRanking:
        """Judge the default method. Its vocabulary is open, so ENTRIES judged terms are kept.

        Args:
            unit: The unit of the label to judge.
            seeds: Seeds to use in place of the study's.
        """
        lexicon = load_method()(self._corpus, seeds) if seeds else self._default
        entries = lexicon.trusted(self.label_of(unit), threshold=0)
        forms = [form for e in entries for form in (e.term, *e.variants)]
        return self._judged(forms, unit, seeds or self.seeds)

    def learn_nouns(self, run: ExperimentRun) -> dict[str, list[str]]:
        """Return the terms that `run` learns for each noun label of the gold list, from all the corpus's."""
        labels = {name: given for name, given in self.seeds.items() if given.unit == "noun"}
        learned = self._learner(run)(self._indexer, labels, Scope())
        return {
            label: [found.term for found in learned[label].terms] for label in self._scored_labels("noun")
        }

    def head_nouns(self) -> list[str]:
        """Return all the corpus's head nouns."""
        return self._indexer.terms(HeadNouns(), Scope()).texts

    def index(self, run: ExperimentRun) -> PatternIndex:
        """Return the term-by-pattern index that `run` learns from."""
        return self._learner(run).index(self._indexer, {}, self._scope(run.unit, None))

    def _scored_labels(self, unit: str) -> list[str]:
        labels = set(self.gold[unit].values())
        return [label for label, given in self.seeds.items() if given.unit == unit and label in labels]

    def _learner(self, run: ExperimentRun) -> Learner:
        learner = _published(run.method, run.overrides).learner(run.unit, run.name)
        if learner.needs_parse and not self.text.parsed:
            raise Unavailable("it needs a parse: give a base pipeline, or parsed DocBins")
        return learner

    def _scope(self, unit: str, opinions: frozenset[str] | None) -> Scope:
        seeds = [
            given_terms(given) for labels in (self.seeds, self.tuning_seeds) for given in labels.values()
        ]
        scored = frozenset(term for term, label in self.gold[unit].items() if label != UNSCORED)
        return Scope(self.opinions if opinions is None else opinions, scored.union(*seeds))

    def _judged(self, ranked: list[str], unit: str, seeds: Seeds) -> JudgedRanking:
        label = self.label_of(unit)
        judged = judge(ranked, self.gold[unit], label, given_terms(seeds[label]), plurals_apart=True)
        return replace(judged, hits=judged.hits[:ENTRIES])

    @cached_property
    def _adjectives(self) -> dict[str, Learned]:
        return _published("ahmadi").learn("adjective", self._indexer, self.seeds, Scope())

    @cached_property
    def _default(self) -> Lexicon:
        return load_method()(self._corpus, self.seeds)


class _KeepingIndexer(Indexer):
    def __init__(self, text: AnnotatedText) -> None:
        super().__init__(text)
        vars(self).update(index=cache(self.index), terms=cache(self.terms))


def _published(name: str, overrides: Mapping[str, Any] | None = None) -> PublishedMethod:
    method = load_method(name, overrides)
    if not isinstance(method, PublishedMethod):
        raise LexbootError(f"The config of {name} does not name lexboot.PublishedMethod.v1.")
    return method
