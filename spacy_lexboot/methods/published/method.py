"""A published method: a learner for each word class, run from a corpus to a lexicon."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ...errors import LexbootError, logger, require_at_least
from ...io.term_lists import read_terms
from ...lexicon.lexicon import Entry, Lexicon
from ...lexicon.seeds import LabelSeeds, Seeds
from ...text.classes import UNITS
from ...text.corpus import Corpus
from ...text.spelling import LITERAL, plain
from .annotated import AnnotatedText, annotate
from .learner import Indexer, Learned, LearnedTerm, Learner, Scope, given_terms


@dataclass(frozen=True)
class PublishedMethod:
    """A method with a learner for each word class.

    Adjective labels are learned first, because their best words are trimmed from noun phrases.

    Attributes:
        nouns: The learner for noun labels.
        adjectives: The learner for adjective labels.
        verbs: The learner for verb labels.
        opinion_count: How many of each adjective label's learned words to trim, beside its seeds.
        opinion_words: A file of words to trim instead.
        candidates: A file of the only terms that noun labels may learn.
    """

    nouns: Learner | None = None
    adjectives: Learner | None = None
    verbs: Learner | None = None
    opinion_count: int = 100
    opinion_words: str | None = None
    candidates: str | None = None

    def __post_init__(self) -> None:
        require_at_least(0, opinion_count=self.opinion_count)

    @property
    def needs(self) -> frozenset[str]:
        """The token annotations that the method reads: tags, and a parse if any learner needs one."""
        parses = any(one and one.needs_parse for one in (self.nouns, self.adjectives, self.verbs))
        return frozenset(["POS", "TAG", "DEP"] if parses else ["POS", "TAG"])

    def __call__(self, corpus: Corpus, seeds: Seeds) -> Lexicon:
        listed, candidates = _read_terms(self.opinion_words), _read_terms(self.candidates)
        text, labels, frequencies = settle_units(annotate(corpus), seeds)
        indexer = Indexer(text)
        learned = self.learn("adjective", indexer, labels, Scope())
        opinion_labels = tuple(learned)
        opinions = listed or best_opinions(labels, learned, self.opinion_count)
        learned |= self.learn("noun", indexer, labels, Scope(opinions, candidates))
        learned |= self.learn("verb", indexer, labels, Scope())
        empty = {label: given for label, given in labels.items() if not learned[label].terms}
        if len(empty) == len(labels):
            raise LexbootError(self._advice(empty))
        if empty:
            logger.warning(self._advice(empty))
        return Lexicon(
            labels,
            [
                e
                for label in labels
                for e in _entries(label, labels[label], learned[label].terms, frequencies)
            ],
            [pattern for label in labels for pattern in learned[label].patterns],
            opinion_labels=opinion_labels,
            spelling=LITERAL,
            word_classes=text.word_classes,
            needs_tags=text.tagged,
            meta={"method": "published", "language": corpus.lang, "reviews": text.documents},
        )

    def learn(self, unit: str, indexer: Indexer, labels: Seeds, scope: Scope) -> dict[str, Learned]:
        """Learn the labels of one unit.

        Args:
            unit: "noun", "adjective" or "verb".
            indexer: Indexes the text.
            labels: The seeds. Labels of other units are skipped.
            scope: The opinion words to trim, and the candidates to keep.
        """
        own = {label: given for label, given in labels.items() if given.unit == unit}
        if not own:
            return {}
        learner = self.learner(unit, next(iter(own)))
        logger.info(f"Learning {', '.join(own)}")
        return learner(indexer, own, scope)

    def learner(self, unit: str, label: str) -> Learner:
        """Return the learner for `unit`, or raise a LexbootError that names the `label` that needs it."""
        learner = {"noun": self.nouns, "adjective": self.adjectives, "verb": self.verbs}[unit]
        if learner is None:
            raise LexbootError(
                f"The label {label} holds {unit}s, which this method does not learn. Use another "
                f"method, add a [method.{unit}s] block to its config, or set the label's `unit`."
            )
        return learner

    def _advice(self, empty: Seeds) -> str:
        """Say that these labels learned nothing, and what to do about it."""
        units = {given.unit or "noun": label for label, given in empty.items()}
        settings = [
            f"method.{unit}s.ranker.{advice}"
            for unit, label in units.items()
            if (advice := getattr(self.learner(unit, label).ranker, "advice", ""))
        ]
        return (
            f"{', '.join(empty)} learned no terms, as the method found too little evidence in these reviews. "
            'Use `method="default"`, which needs few reviews. To keep this method, give more reviews'
            f"{', or try setting ' + ' and '.join(settings) if settings else ''}."
        )


def settle_units(text: AnnotatedText, seeds: Seeds) -> tuple[AnnotatedText, Seeds, dict[str, int]]:
    """Give every label of `seeds` a unit, from how the seeds are used in `text`.

    Without a `unit`, a label takes the class that its seeds have most, each seed having one vote.

    Returns:
        The text with each multiword seed made one word, the labels with units, and the seeds' frequencies.
    """
    terms = [term for given in seeds.values() for term in given_terms(given)]
    counts = dict(zip(terms, text.count_classes(terms), strict=True))
    labels: Seeds = {}
    names: dict[str, int] = {}
    for label, given in seeds.items():
        votes = [counts[term] / counts[term].sum() for term in given_terms(given) if counts[term].any()]
        if not votes:
            raise LexbootError(f"No seed of {label} occurs in the reviews. Give it common words.")
        unit = given.unit or max(UNITS, key=lambda name: sum(vote[UNITS.index(name)] for vote in votes))
        labels[label] = replace(given, unit=unit)
        names |= dict.fromkeys(given_terms(given), UNITS.index(unit))
    return text.with_names(names), labels, {term: int(found.sum()) for term, found in counts.items()}


def best_opinions(labels: Seeds, adjectives: Mapping[str, Learned], count: int) -> frozenset[str]:
    """Return the opinion words to trim from noun phrases (Ahmadi 2012, section 5.7).

    Args:
        labels: The seeds. Those of the adjective labels are all included.
        adjectives: What was learned for each adjective label.
        count: How many of each one's first learned words to include.
    """
    words = {found.term for learned in adjectives.values() for found in learned.terms[:count]}
    return frozenset(words.union(*(given_terms(labels[label]) for label in adjectives)))


def _read_terms(path: str | None) -> frozenset[str] | None:
    return frozenset(row.term for row in read_terms(path)) if path else None


def _entries(
    label: str, given: LabelSeeds, learned: list[LearnedTerm], frequencies: Mapping[str, int]
) -> Iterator[Entry]:
    """The papers' scores hold only within a round. So an entry's score gives its rank, from 1 down to 0.5."""
    polarities = dict.fromkeys(given.positive, "positive") | dict.fromkeys(given.negative, "negative")
    polarity = {plain(term): value for term, value in {**polarities, **given.polarities}.items()}
    unit, seen = given.unit or "noun", set()
    for number, term in enumerate(given_terms(given)):
        if (form := plain(term)) not in seen:
            seen.add(form)
            origin = "seed" if number < len(given.seeds) else "accepted"
            yield Entry(
                label, term.lower(), 1.0, frequencies[term], 0, polarity.get(form, ""), unit, (), origin
            )
    for rank, (term, frequency, round_) in enumerate(learned, 1):
        yield Entry(
            label, term, 1 - rank / (2 * len(learned) + 1), frequency, round_, polarity.get(term, ""), unit
        )
