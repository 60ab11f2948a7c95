"""Read English opinions in context: which words judge, with what polarity, and about what."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans, SpanColumns
from ..text.arrays import inner_words, ranges
from ..text.classes import CLOSED
from ..text.words import word_owners
from . import network
from .additions import Additions, K
from .inputs import FactFinder, FeatureMaker, WordFacts, sentence_numbers
from .negation import Cue, Cues, find_negators
from .overrides import Overrides
from .pairing import pair_up
from .roles import RoleFinder, Roles
from .runs import Runs, WordVerdicts, find_cores
from .verdicts import NO_OPINION, Verdicts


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
        self._is_given = np.array([*(entry.is_given for entry in lexicon.entries), False])

    def __call__(self, found: FoundSpans) -> Verdicts:
        words = found.words
        facts, signs = self._facts(words, words.shown), np.full(len(found.labels), NO_OPINION)
        verdicts = Verdicts(
            found, signs, signs < 0, found.word_starts, found.word_ends, np.zeros((0, 3), np.int64)
        )
        if self._has_opinions:
            verdicts = self._read(found, facts)
        return self._overrides(_with_negation(verdicts, facts, self._roles.signs))

    def _read(self, found: FoundSpans, facts: WordFacts) -> Verdicts:
        words, weights, roles = found.words, self._weights, self._roles(found)
        owners, sentences = (
            word_owners(words.positions.searchsorted(words.offsets)),
            sentence_numbers(words, facts),
        )
        states = network.encode_in_blocks(
            weights, self._features(words, facts, owners, roles.roles, roles.hidden), owners
        )
        logits = network.word_logits(weights, states)
        logits[:, 1:3] += np.array([K["BIAS"], K["BIAS"] + K["NEG"]], np.float32)
        said = WordVerdicts(logits, facts, owners)

        # The lexicon's own spans need less of the network than other words do.
        listed = roles.is_opinion.nonzero()[0]
        spans = Runs(found.word_starts[listed], found.word_ends[listed])
        chances, is_given = said.chances[said.peaks(spans)], self._is_given[found.entries[listed]]
        judges = chances >= np.where(is_given, K["DROP"], K["LEX"])
        is_general = np.array(found.labels, object)[listed] == self._additions.opinion_label
        kept = np.ones(len(found.labels), bool)
        kept[listed] = ~is_general | is_given | (chances >= K["DROP"])
        spans, listed = Runs(spans.starts[judges], spans.ends[judges]), listed[judges]
        is_opinion = said.chances >= 0.5
        is_opinion[_places(spans)] = True
        runs = said.runs(is_opinion, inner_words(*spans), sentences)
        span_runs = runs.ends.searchsorted(spans.starts, "right")

        taken = np.zeros(len(owners), bool)
        taken[_places(Runs(found.word_starts[kept], found.word_ends[kept]))] = True
        new, new_runs = self._new_opinions(found, facts, said, runs, span_runs, taken)
        taken[_places(Runs(new.word_starts, new.word_ends))] = True
        # From here on, a span's index counts the old spans, then the new opinions, then the new targets.
        opinions = np.concatenate([listed, len(kept) + np.arange(len(new_runs))])
        cores = Runs(
            np.concatenate([spans.starts, new.word_starts]), np.concatenate([spans.ends, new.word_ends])
        )
        wordings = Runs(*(each[np.concatenate([span_runs, new_runs])] for each in runs))

        sources, chosen, pairs = pair_up(*wordings, roles.targets, sentences, owners)
        chances = 1 / (1 + np.exp(-network.link_logits(weights, states, pairs).clip(-15, 15)))
        # In "no wifi", the opinion is only about the thing that it holds.
        is_bare = words.classes[cores.ends - 1] == CLOSED
        chances[
            (is_bare & (cores.ends - cores.starts == 1))[sources]
            & (pairs.target > pairs.first)
            & (pairs.target <= pairs.last)
        ] = 1
        is_linked = chances >= K["LINK"]
        sources, chosen, chances = (each[is_linked] for each in (sources, chosen, chances))
        targets, target_spans = self._new_targets(
            found, roles, chosen, chances, taken, len(kept) + len(new_runs)
        )

        found, moved = found.edited(kept, new, targets)
        signs = np.full(len(found.labels), NO_OPINION)
        signs[moved[: len(kept)][roles.is_opinion & kept]] = 0
        signs[moved[opinions]] = said.signs(cores)
        starts, ends = found.word_starts.copy(), found.word_ends.copy()
        starts[moved[opinions]], ends[moved[opinions]] = wordings
        is_span = target_spans[chosen] >= 0
        links = np.stack([moved[target_spans[chosen[is_span]]], moved[opinions[sources[is_span]]]], axis=1)
        links = links[links[:, 1].argsort(kind="stable")]
        return Verdicts(found, signs, signs < -1, starts, ends, np.column_stack([links, signs[links[:, 1]]]))

    def _new_opinions(
        self,
        found: FoundSpans,
        facts: WordFacts,
        said: WordVerdicts,
        runs: Runs,
        used: NDArray,
        taken: NDArray,
    ) -> tuple[SpanColumns, NDArray]:
        """Spans for the runs that are not `used` yet, clear of the `taken` words, and those runs' indexes."""
        if self._additions.opinion_label is None:
            return SpanColumns.none(), used[:0]
        peaks = said.peaks(runs, taken)
        is_free = ~taken[peaks]
        is_free[used] = False
        free = is_free.nonzero()[0]
        runs, peaks = Runs(runs.starts[free], runs.ends[free]), peaks[free]
        cores = find_cores(runs, peaks, facts, found.words.classes, taken)
        chances = said.chances[peaks]
        if K["MEAN"]:
            c = np.pad(said.chances.cumsum(dtype=float), (1, 0))
            chances = (c[cores.ends] - c[cores.starts]) / (cores.ends - cores.starts)
        lowest = np.array([K["NEWP"], K["NEWP"], K["NEWN"]])[said.signs(cores)]
        chances = np.where(chances >= lowest, 0.5 + (chances - lowest) / (1 - lowest) / 2, 0)
        # Function words alone say nothing, unless they deny a thing, as in "no wifi".
        content = np.pad(
            ((found.words.classes != CLOSED) | (facts.valences != 0) | (facts.is_symbol > 0)).cumsum(), (1, 0)
        )
        denies = (facts.cues[cores.starts] == Cue.NEGATOR) & taken[cores.ends] & (cores.ends < runs.ends)
        chances *= denies | (content[cores.ends] > content[cores.starts])
        spans, at = self._additions.opinions(found.words, runs, cores, peaks, chances)
        return spans, free[at]

    def _new_targets(
        self, found: FoundSpans, roles: Roles, chosen: NDArray, chances: NDArray, taken: NDArray, first: int
    ) -> tuple[SpanColumns, NDArray]:
        """Spans for the `chosen` targets that have none, and every target's span. New ones count from `first`."""
        targets, best = roles.targets, np.zeros(len(roles.target_spans))
        np.maximum.at(best, chosen, chances)
        before = np.pad(taken.cumsum(), (1, 0))
        free = ((best > 0) & (before[targets.starts] == before[targets.ends])).nonzero()[0]
        phrases = Runs(targets.starts[free], targets.ends[free])
        spans, at = self._additions.targets(found.words, phrases, roles.target_entries[free], best[free])
        target_spans = roles.target_spans.copy()
        target_spans[free[at]] = first + np.arange(len(at))
        return spans, target_spans


def _places(runs: Runs) -> NDArray:
    owners, steps = ranges(runs.ends - runs.starts)
    return runs.starts[owners] + steps


def _with_negation(verdicts: Verdicts, facts: WordFacts, entry_signs: NDArray) -> Verdicts:
    """Say which spans are negated, and take each opinion's negator into its wording."""
    found, is_opinion = verdicts.found, verdicts.signs != NO_OPINION
    places, starts = np.arange(len(facts.cues)), found.word_starts
    governing = find_negators(facts.cues, found.words.classes, starts)
    # In "not the best pizza" the negator belongs to the opinion, and in "no good" to no later noun.
    claimed = np.maximum.accumulate(np.where(is_opinion & (facts.cues[starts] != Cue.NEGATOR), starts, -1))
    of_noun = (governing >= 0) & (claimed < governing)
    # The network may have turned a word for a negator that lies further off: "none of the tacos were good".
    last_negator = np.maximum.accumulate(np.where(facts.cues == Cue.NEGATOR, places, -1))[found.word_ends - 1]
    last_stop = np.maximum.accumulate(np.where(facts.cues == Cue.STOP, places, -1))[starts]
    agreement = verdicts.signs * np.where(
        entry_signs[found.entries], entry_signs[found.entries], np.sign(facts.valences[starts])
    )
    is_near = (governing >= 0) | (last_negator >= verdicts.wording_starts)
    of_opinion = (last_negator >= starts) | np.where(
        agreement == 0, is_near, (agreement < 0) & (last_negator > last_stop)
    )
    negated = np.where(is_opinion, of_opinion, of_noun)
    wording_starts = verdicts.wording_starts
    wording_starts = np.where(
        is_opinion & negated & (governing >= 0), np.minimum(governing, wording_starts), wording_starts
    )
    return verdicts._replace(negated=negated, wording_starts=wording_starts)
