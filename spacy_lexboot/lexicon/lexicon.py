"""What a method learns, and all that the tagger needs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..text.classes import WordClasses
from ..text.spelling import Spelling
from .mention_model import Evidence, MentionModel
from .seeds import Seeds


class Entry(NamedTuple):
    label: str
    term: str
    score: float
    frequency: int = 0
    round: int = 0  # in which it joined the label; 0 for a term that the user gave
    polarity: str = ""  # "positive", "negative" or "neutral", for opinion words
    unit: str = "noun"  # "noun" (phrases too), "adjective" or "verb"
    variants: tuple[str, ...] = ()  # its other spellings in the corpus
    origin: str = "learned"  # or "seed", "accepted" (by a decision), "known" (from a user's list)


class Pattern(NamedTuple):
    label: str
    text: str  # such as "a side of _"
    score: float
    members: int  # the label's distinct terms that it extracts
    terms: int  # all distinct terms that it extracts
    frequency: int  # its occurrences


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Change one with `dataclasses.replace`."""

    labels: Seeds  # with each `unit` settled
    # Grouped by label, best first. Those under `threshold` are kept so that the cut can move.
    entries: list[Entry]
    patterns: list[Pattern] = field(default_factory=list)
    threshold: float = 0.5
    opinion_labels: tuple[str, ...] = ()
    spelling: Spelling = field(default_factory=Spelling)
    # Without word classes the tagger reads a Doc's tags if `needs_tags`, and else only matches terms.
    word_classes: WordClasses | None = None
    needs_tags: bool = False
    mentions: MentionModel | None = None  # judges mentions in context, and unseen terms
    vectors: NDArray | None = None  # a row for each entry; compare them by cosine
    # Where an opinion word's polarity depends on its target: {opinion: {target's head word: polarity}}.
    target_polarities: dict[str, dict[str, str]] = field(default_factory=dict)
    meta: dict[str, Any] = field(default_factory=dict)  # JSON: method, reviews, tokens and the like
    evidence: Evidence | None = None  # the patterns behind terms; it need not cover every entry

    def trusted(self, label: str | None = None, threshold: float | None = None) -> list[Entry]:
        """The entries at or above the cut, best first within each label."""
        cut = self.threshold if threshold is None else threshold
        return [entry for entry in self.entries if entry.score >= cut and label in (None, entry.label)]

    def rows(self, term: str) -> list[int]:
        """Where a term stands in `entries`, however it is spelt."""
        return self.rows_by_key.get(self.spelling.key(term), [])

    @cached_property
    def rows_by_key(self) -> dict[int, list[int]]:
        rows: dict[int, list[int]] = {}
        keys = self.spelling.keys(entry.term for entry in self.entries)
        for row, key in enumerate(keys.tolist()):
            rows.setdefault(key, []).append(row)
        return rows
