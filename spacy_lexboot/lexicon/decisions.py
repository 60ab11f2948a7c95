"""A user's decisions on terms and patterns: how conflicts are resolved, and how they change the seeds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec

from ..errors import LexbootError
from ..io.packing import restore
from ..text.spelling import Spelling
from .lexicon import POLARITIES, Lexicon
from .seeds import LabelSeeds, Seeds

ACCEPT, REJECT, FORGET = "accept", "reject", "forget"


class Decision(NamedTuple):
    """A user's verdict on a term or pattern under one label.

    A relabelling is two decisions: a rejection under one label, and an acceptance under another.
    """

    label: str
    text: str
    verdict: str  # ACCEPT, REJECT, FORGET or one of POLARITIES
    is_pattern: bool = False


class Listed(NamedTuple):
    """A row of an exported table."""

    label: str
    text: str
    score: float | None
    polarity: str


@dataclass
class History:
    """What a model remembers for the next run. It is kept in `Lexicon.meta`."""

    decisions: list[Decision] = field(default_factory=list)  # oldest first
    seeds: list[Decision] = field(default_factory=list)  # what the seeds file said
    # The edited tables last given, by their "term" or "pattern" column, so that they can be edited further.
    tables: dict[str, list[Listed]] = field(default_factory=dict)

    @classmethod
    def of(cls, lexicon: Lexicon | None) -> History:
        """Return the history stored in `lexicon`, or an empty one."""
        return cls() if lexicon is None else restore(lexicon.meta.get("history", {}), cls)

    def kept_in(self, lexicon: Lexicon) -> Lexicon:
        """Return `lexicon` with this history stored in it, if there are decisions or tables to store."""
        if not (self.decisions or self.tables):
            return lexicon
        return replace(lexicon, meta={**lexicon.meta, "history": msgspec.to_builtins(self)})

    def follow_seeds(self, seeds: Seeds, spelling: Spelling) -> list[Decision]:
        """Record the current seeds, and drop the decisions that they overrule.

        Whatever is new in the seeds file counts as later than every decision so far.

        Args:
            seeds: The seeds as the file now gives them.
            spelling: Which spellings are the same term.

        Returns:
            The decisions that were dropped.
        """
        before = {(said.label, spelling.key(said.text), said.verdict) for said in self.seeds}
        self.seeds = list(_statements(seeds))
        new = [
            said for said in self.seeds if (said.label, spelling.key(said.text), said.verdict) not in before
        ]
        standing = set(settled([*self.decisions, *new], spelling))
        dropped = [decision for decision in self.decisions if decision not in standing]
        self.decisions = [decision for decision in self.decisions if decision in standing]
        return dropped


def seeds_before_decisions(lexicon: Lexicon) -> Seeds:
    """Return the seeds from which `lexicon` was learned, as the user gave them."""
    seeded = {label: given for label, given in lexicon.labels.items() if given.seeds}
    if not (statements := History.of(lexicon).seeds):
        return seeded

    def said(label: str, verdict: str) -> tuple[str, ...]:
        return tuple(each.text for each in statements if (each.label, each.verdict) == (label, verdict))

    return {
        label: LabelSeeds(
            said(label, ACCEPT),
            said(label, "positive"),
            said(label, "negative"),
            said(label, REJECT),
            given.unit,
            breadth=given.breadth,
        )
        for label, given in seeded.items()
    }


def _statements(seeds: Seeds) -> Iterator[Decision]:
    for label, given in seeds.items():
        lists = (given.seeds, given.reject, given.positive, given.negative)
        for verdict, terms in zip((ACCEPT, REJECT, "positive", "negative"), lists, strict=True):
            yield from (Decision(label, term, verdict) for term in terms)


def settled(decisions: Iterable[Decision], spelling: Spelling) -> list[Decision]:
    """Resolve conflicts between decisions, and return those that stand.

    Of two that disagree, the later wins. A term can be accepted under only one label. FORGET, and accepting a
    pattern, only cancel earlier decisions.

    Args:
        decisions: The decisions, oldest first.
        spelling: Which spellings are the same term.
    """
    subjects: dict[int | str, dict[tuple[str, bool], Decision]] = {}
    for decision in decisions:
        label, text, verdict, is_pattern = decision
        said = subjects.setdefault(text if is_pattern else spelling.key(text), {})
        if verdict == FORGET or (is_pattern and verdict == ACCEPT):
            said.pop((label, False), None)
            said.pop((label, True), None)
            continue
        if verdict == ACCEPT:
            for slot in [slot for slot, earlier in said.items() if earlier.verdict == ACCEPT]:
                del said[slot]
        said[label, verdict in POLARITIES] = decision
    return [decision for said in subjects.values() for decision in said.values()]


def apply_decisions(seeds: Seeds, decisions: Iterable[Decision], spelling: Spelling | None = None) -> Seeds:
    """Return the seeds to learn from, with the decisions merged in.

    Args:
        seeds: The user's seeds. Decisions overrule them.
        decisions: The decisions, oldest first. Those on a label that the seeds lack have no effect.
        spelling: Which spellings are the same term. The default is regular English.

    Raises:
        LexbootError: The decisions leave a label without seeds.
    """
    spelling = spelling or Spelling()
    standing = [decision for decision in settled(decisions, spelling) if decision.label in seeds]
    owners = {spelling.key(d.text): d.label for d in standing if d.verdict == ACCEPT}
    return {
        label: _decided(label, given, [d for d in standing if d.label == label], owners, spelling)
        for label, given in seeds.items()
    }


def _decided(
    label: str, given: LabelSeeds, decisions: list[Decision], owners: dict[int, str], spelling: Spelling
) -> LabelSeeds:
    key = spelling.key
    rejected = {key(d.text): d.text for d in decisions if d.verdict == REJECT and not d.is_pattern}

    def remaining(terms: Iterable[str]) -> tuple[str, ...]:
        return tuple(t for t in terms if key(t) not in rejected and owners.get(key(t), label) == label)

    if not (seeds := remaining(given.seeds)):
        raise LexbootError(f"The decisions reject or relabel every seed of {label}. Give it other seeds.")
    seed_keys = set(map(key, seeds))
    accepted = (d.text for d in decisions if d.verdict == ACCEPT and key(d.text) not in seed_keys)
    still_rejected = (t for t in given.reject if owners.get(key(t)) != label and key(t) not in rejected)
    return replace(
        given,
        seeds=seeds,
        positive=remaining(given.positive),
        negative=remaining(given.negative),
        reject=(*still_rejected, *rejected.values()),
        accepted=tuple(dict.fromkeys([*remaining(given.accepted), *accepted])),
        rejected_patterns=(*given.rejected_patterns, *(d.text for d in decisions if d.is_pattern)),
        polarities={**given.polarities, **{d.text: d.verdict for d in decisions if d.verdict in POLARITIES}},
    )
