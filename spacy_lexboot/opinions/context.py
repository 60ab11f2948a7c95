"""Read English opinions in context: which words judge, with what polarity, and about what."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import tuning
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans, SpanColumns
from ..text.arrays import inner_words
from ..text.classes import CLOSED
from ..text.words import word_owners
from . import network
from .additions import Additions
from .inputs import OPINION, FactFinder, FeatureMaker, WordFacts, sentence_numbers
from .negation import Cue, Cues
from .overrides import Overrides, with_negation
from .pairing import pair_up
from .roles import RoleFinder, Roles
from .runs import Runs, WordVerdicts, find_cores, says_something
from .verdicts import NO_OPINION, Verdicts


class _Batch(NamedTuple):
    """A batch as the network has read it. The arrays have a row for each word."""

    found: FoundSpans
    facts: WordFacts
    roles: Roles
    owners: NDArray
    sentences: NDArray
    states: NDArray
    said: WordVerdicts


class _Opinions(NamedTuple):
    """A batch's opinions. Indexes of spans count the old spans, then new opinions, then new targets."""

    kept: NDArray  # a mask of the old spans that stay
    new: SpanColumns
    spans: NDArray  # each opinion's
    cores: Runs
    wordings: Runs
    taken: NDArray  # a mask of the words that are in a span


class ContextReader:
    """Call it with a batch's `FoundSpans` to get their `Verdicts`. It is safe to share between threads.

    Args:
        lexicon: The lexicon that found the spans, with the threshold in force.
        cues: The lists of cue words.
        sources: The kinds of span that the tagger may find.
    """

    def __init__(self, lexicon: Lexicon, cues: Cues, sources: Sequence[str]) -> None:
        self._has_opinions, self._weights = bool(lexicon.opinion_labels), network.load_weights()
        self._facts = FactFinder(self._weights["words"].tolist(), cues)
        self._features, self._roles = FeatureMaker(lexicon.leanings), RoleFinder(lexicon)
        self._additions, self._overrides = Additions(lexicon, sources), Overrides(lexicon, self._roles.signs)
        self._has_ratings = np.bool(lexicon.leanings is not None)
        self._is_given = np.array([*(entry.is_given for entry in lexicon.entries), False])

    def __call__(self, found: FoundSpans) -> Verdicts:
        facts = self._facts(found.words, found.words.shown)
        verdicts = self._verdicts(self._read(found, facts)) if self._has_opinions else Verdicts.blank(found)
        return self._overrides(with_negation(verdicts, facts, self._roles.signs))

    def _read(self, found: FoundSpans, facts: WordFacts) -> _Batch:
        words, roles = found.words, self._roles(found)
        owners = word_owners(words.positions.searchsorted(words.offsets))
        features = self._features(words, facts, owners, roles.roles, roles.hidden)
        states = network.encode_in_blocks(self._weights, features, owners)
        said = WordVerdicts(network.word_logits(self._weights, states), facts, owners)
        sentences = sentence_numbers(words, facts)
        # A question that opens with a copula asks for a verdict, and gives none. Its words stay spans.
        opens = (sentences != np.roll(sentences, 1)) & (facts.cues == Cue.COPULA)
        asks = ((np.bincount(sentences, opens) > 0) & (np.bincount(sentences, facts.is_question_mark) > 0))[
            sentences
        ]
        said.chances[asks] = said.chances[asks].clip(0, tuning.LISTED_OPINION / 2)
        return _Batch(found, facts, roles, owners, sentences, states, said)

    def _verdicts(self, batch: _Batch) -> Verdicts:
        opinions = self._opinions(batch)
        targets, links = self._links(batch, opinions)
        found, moved = batch.found.edited(opinions.kept, opinions.new, targets)
        verdicts, spans, links = Verdicts.blank(found), moved[opinions.spans], moved[links]
        # An opinion word that judges nothing here is neutral.
        verdicts.signs[moved[(batch.roles.is_opinion & opinions.kept).nonzero()[0]]] = 0
        verdicts.signs[spans] = batch.said.signs(opinions.cores) * ~self._is_unknown(batch, opinions.cores)
        verdicts.wording_starts[spans], verdicts.wording_ends[spans] = opinions.wordings
        # The wording of a lexicon's word stops short of the next thing, as in "never good" soup.
        listed = spans[opinions.spans < len(opinions.kept)]
        things = np.append(found.word_starts[verdicts.signs == NO_OPINION], len(batch.owners))
        following = things[things.searchsorted(found.word_ends[listed])]
        ends = np.minimum(verdicts.wording_ends[listed], following)
        verdicts.wording_ends[listed] = ends - (
            (ends > found.word_ends[listed]) & (batch.facts.is_filler[ends - 1] > 0)
        )
        links = _shared_by_conjuncts(links, np.sort(spans), found, batch.facts.cues)
        links = links[links[:, 1].argsort(kind="stable")]
        return verdicts._replace(links=np.column_stack([links, verdicts.signs[links[:, 1]]]))

    def _is_unknown(self, batch: _Batch, cores: Runs) -> NDArray:
        """Whether each opinion is a word of the lexicon of whose polarity nothing at all is known."""
        facts, roles = batch.facts, batch.roles.roles[cores.starts]
        is_unsigned = (roles >= OPINION) & ((roles - OPINION) % 3 == 0) & ~self._has_ratings
        is_joined = facts.cues[cores.starts - 1] == Cue.ADDITIVE
        return is_unsigned & ~is_joined & (cores.totals(facts.numbers | facts.valences) == 0)

    def _opinions(self, batch: _Batch) -> _Opinions:
        found, said = batch.found, batch.said
        every, listed = Runs(found.word_starts, found.word_ends), batch.roles.is_opinion.nonzero()[0]
        chances, is_given = (
            said.chances[said.peaks(every.select(listed))],
            self._is_given[found.entries[listed]],
        )
        is_general = np.array(found.labels, object)[listed] == self._additions.opinion_label
        kept = np.ones(len(found.labels), bool)
        kept[listed] = ~is_general | is_given | (chances >= tuning.UNLIKELY_OPINION)
        listed = listed[chances >= tuning.LISTED_OPINION]

        spans, is_opinion = every.select(listed), said.chances >= 0.5
        is_opinion[spans.places()] = True
        runs = said.runs(is_opinion, inner_words(*spans), batch.sentences)
        used = runs.ends.searchsorted(spans.starts, "right")
        taken = np.zeros(len(is_opinion), bool)
        taken[every.select(kept).places()] = True
        new, new_runs = self._new_opinions(batch, runs, used, taken)
        cores = Runs(*map(np.concatenate, zip(spans, (new.word_starts, new.word_ends), strict=True)))
        taken[cores.places()] = True
        numbers = np.concatenate([listed, len(kept) + np.arange(len(new_runs))])
        return _Opinions(kept, new, numbers, cores, runs.select(np.concatenate([used, new_runs])), taken)

    def _new_opinions(
        self, batch: _Batch, runs: Runs, used: NDArray, taken: NDArray
    ) -> tuple[SpanColumns, NDArray]:
        """Spans for the runs that are not `used` yet, clear of the `taken` words, and those runs' indexes."""
        if self._additions.opinion_label is None:
            return SpanColumns.none(), used[:0]
        words, peaks = batch.found.words, batch.said.peaks(runs, taken)
        is_free = ~taken[peaks]
        is_free[used] = False
        runs, peaks = runs.select(is_free), peaks[is_free]
        cores = find_cores(runs, peaks, batch.facts, words.classes, taken)
        scores = np.where(
            says_something(cores, runs, batch.facts, words.classes, taken), batch.said.scores(cores), -1
        )
        spans, at = self._additions.opinions(words, runs, cores, peaks, scores)
        return spans, is_free.nonzero()[0][at]

    def _links(self, batch: _Batch, opinions: _Opinions) -> tuple[SpanColumns, NDArray]:
        """The new targets, and a row for each link: the spans of its target and of its opinion."""
        roles, words, cores = batch.roles, batch.found.words, opinions.cores
        phrases = Runs(roles.targets.starts, roles.targets.ends)
        is_new = (self._additions.target_weights[roles.target_entries] > 0) & (
            phrases.totals(opinions.taken) == 0
        )
        wanted = is_new | (roles.target_spans >= 0)
        sources, chosen, pairs = pair_up(
            *opinions.wordings, roles.targets, batch.sentences, batch.owners, wanted
        )
        chances = 1 / (
            1 + np.exp(-network.link_logits_in_blocks(self._weights, batch.states, pairs).clip(-15, 15))
        )
        # In "no wifi", the opinion can only be about the thing that it holds.
        is_bare = (words.classes[cores.starts] == CLOSED) & (cores.ends - cores.starts == 1)
        chances[is_bare[sources] & (pairs.target > pairs.first) & (pairs.target <= pairs.last)] = 1
        sources, chosen, chances = (each[chances >= tuning.LINK] for each in (sources, chosen, chances))

        best = np.zeros(len(wanted))
        np.maximum.at(best, chosen, chances * is_new[chosen])
        new, at = self._additions.targets(words, phrases, roles.target_entries, best)
        spans = roles.target_spans.copy()
        spans[at] = len(opinions.kept) + len(opinions.new.entries) + np.arange(len(at))
        return new, np.stack([spans[chosen], opinions.spans[sources]], axis=1)[spans[chosen] >= 0]


def _shared_by_conjuncts(links: NDArray, opinions: NDArray, found: FoundSpans, cues: NDArray) -> NDArray:
    """Give an opinion with no target those of the opinion that it is joined to: "fresh, tasty soup"."""
    left, right = opinions[:-1], opinions[1:]
    between = found.word_ends[left]
    joined = (found.word_starts[right] == between + 1) & (cues[between] == Cue.ADDITIVE)
    is_linked = np.bincount(links[:, 1], minlength=len(found.labels)) > 0
    shared = [links]
    for givers, takers in ((left[joined], right[joined]), (right[joined], left[joined])):
        heirs = np.full(len(is_linked), -1)
        heirs[givers] = np.where(is_linked[takers], -1, takers)
        more = np.column_stack([links[:, 0], heirs[links[:, 1]]])
        shared.append(more[more[:, 1] >= 0])
        is_linked[shared[-1][:, 1]] = True
    return np.concatenate(shared)
