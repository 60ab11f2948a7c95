"""What a method learns, and all that the tagger needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError
from ..io.formats.rows import listed
from ..io.printing import counted, first_few, html_table
from ..io.table_writer import Table
from ..text.arrays import unit_length
from ..text.classes import UNITS, WordClasses
from ..text.spelling import Spelling
from .mention_model import Evidence, Leanings, MentionModel
from .seeds import Seeds

POLARITIES = ("neutral", "positive", "negative")  # indexed by sign: 0, 1 and -1
EXPRESSION = "expression"  # the unit of an opinion that is found by its context, whatever its word classes
BY_CONTEXT = 3  # the round in which the default method adds a term that is often read as an opinion
ENTRY_UNITS = (*UNITS, EXPRESSION)
_TERMS_SHOWN = 10


class Entry(NamedTuple):
    """A term under a label."""

    label: str
    term: str
    score: float
    frequency: int = 0
    round: int = 0  # the bootstrapping round in which it joined the label; 0 if the user gave it
    polarity: str = ""  # "positive", "negative" or "neutral", for opinion words
    unit: str = "noun"  # "noun" (phrases too), "adjective", "verb" or EXPRESSION
    variants: tuple[str, ...] = ()  # its other spellings in the corpus
    # Or "seed", "accepted" (by a decision), "known" (from a user's list), "plain" (general English).
    origin: str = "learned"

    @property
    def is_given(self) -> bool:
        """Whether the user gave this term."""
        return self.origin not in ("learned", "plain")


class Pattern(NamedTuple):
    """An extraction pattern, and how well it finds a label's terms."""

    label: str
    text: str  # such as "a side of _"
    score: float
    members: int  # the label's distinct terms that it extracts
    terms: int  # all distinct terms that it extracts
    frequency: int  # its occurrences


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Each label's terms and patterns, and all else that tagging needs.

    `len`, `in` and iteration cover the trusted entries: those at or above `threshold`. A lexicon is
    immutable: make another with `dataclasses.replace`.

    Attributes:
        labels: Each label's seeds, with its `unit` settled.
        entries: The terms, grouped by label and best first. It keeps those under `threshold` too.
        patterns: Each label's best extraction patterns.
        threshold: The lowest score of a trusted entry.
        opinion_labels: The labels that hold opinion words.
        spelling: Which spellings are the same term.
        word_classes: Gives words their classes in a pipeline that has no tagger.
        needs_tags: Read classes from a Doc's parts of speech instead. With neither, terms are only matched.
        mentions: Judges mentions in their context, and unseen terms.
        vectors: A row for each entry, to be compared by cosine.
        target_polarities: Polarities that depend on the target: {opinion: {target's head: polarity}}.
        meta: Anything that JSON can hold, such as the number of reviews and the user's decisions.
        evidence: The patterns behind the terms. It need not cover every entry.
        leanings: How phrases lean in the ratings, which helps to read opinions.
    """

    labels: Seeds
    entries: list[Entry]
    patterns: list[Pattern] = field(default_factory=list)
    threshold: float = 0.5
    opinion_labels: tuple[str, ...] = ()
    spelling: Spelling = field(default_factory=Spelling)
    word_classes: WordClasses | None = None
    needs_tags: bool = False
    mentions: MentionModel | None = None
    vectors: NDArray | None = None
    target_polarities: dict[str, dict[str, str]] = field(default_factory=dict)
    meta: dict[str, Any] = field(default_factory=dict)
    evidence: Evidence | None = None
    leanings: Leanings | None = None

    def __len__(self) -> int:
        return len(self.trusted())

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.trusted())

    def __contains__(self, term: object) -> bool:
        if isinstance(term, Entry):
            return term.score >= self.threshold and term in map(
                self.entries.__getitem__, self.rows(term.term)
            )
        return isinstance(term, str) and bool(self.trusted_rows(term))

    def __getitem__(self, term: str) -> Entry:
        """A term's best trusted entry, however the term is spelt."""
        if not (rows := self.trusted_rows(term)):
            raise KeyError(term)
        return max(map(self.entries.__getitem__, rows), key=lambda entry: entry.score)

    def __repr__(self) -> str:
        sizes = first_few((f"{label} {len(self.trusted(label)):,}" for label in self.labels), 6)
        return f"<Lexicon of {counted(len(self), 'term')}: {sizes}>"

    def _repr_html_(self) -> str:
        rows = []
        for label in self.labels:
            entries = self.trusted(label)
            learned = [entry.term for entry in entries if entry.origin == "learned"]
            rows.append((label, f"{len(entries):,}", ", ".join(learned[:_TERMS_SHOWN])))
        table = Table(("label", "terms", "first learned terms"), rows)
        return html_table(
            table, f"A lexicon of {counted(len(self), 'term')}, at threshold {self.threshold:g}"
        )

    @property
    def general_opinion_label(self) -> str | None:
        """The label that holds opinions of every kind, if there is exactly one."""
        extents = self.meta.get("extents", {})
        general = [label for label in self.opinion_labels if extents.get(label, {}).get("general")]
        return general[0] if len(general) == 1 else None

    def trusted(self, label: str | None = None, threshold: float | None = None) -> list[Entry]:
        """The entries at or above the threshold, best first within each label.

        Args:
            label: Give only this label's entries.
            threshold: The lowest score to give, in place of the lexicon's own.
        """
        lowest = self.threshold if threshold is None else threshold
        return [entry for entry in self.entries if entry.score >= lowest and label in (None, entry.label)]

    def most_similar(self, term: str, n: int = 10) -> list[tuple[Entry, float]]:
        """Return the entries with the most similar contexts to a term's, and their cosines, nearest first.

        Args:
            term: A term of `entries`, in any spelling. Both it and the results may be under the threshold.
            n: How many to give.

        Raises:
            LexbootError: The lexicon has no vector for the term.
        """
        rows = sorted(self.rows(term), key=lambda row: -self.entries[row].score)
        if self.vectors is None:
            raise LexbootError("This lexicon has no term vectors. Only the default method keeps them.")
        if not rows or not self.vectors[rows[0]].any():
            raise LexbootError(
                f"The lexicon has no vector for {term!r}, which its corpus did not have as a term."
            )
        return list(islice(self.neighbours(rows[0]), n))

    def neighbours(self, row: int) -> Iterator[tuple[Entry, float]]:
        """Yield the entries of the same unit as entry `row` that have a positive cosine to it.

        Each comes with its cosine, nearest first. Nothing is yielded if the entry has no vector.
        """
        if self.vectors is None or row >= len(self.vectors):
            return
        cosines = self.unit_vectors @ self.unit_vectors[row]
        order = np.argsort(-cosines, kind="stable")[: (cosines > 0).sum()]
        for other, cosine in zip(order.tolist(), cosines[order].tolist(), strict=True):
            if other != row and self.entries[other].unit == self.entries[row].unit:
                yield self.entries[other], cosine

    @cached_property
    def unit_vectors(self) -> NDArray:
        """`vectors` at length 1, as float32 of shape (entries, dimensions)."""
        return unit_length(np.asarray(self.vectors, np.float32))

    def trusted_rows(self, term: str) -> list[int]:
        """Return the `rows` of `term` that are at or above the threshold."""
        return [row for row in self.rows(term) if self.entries[row].score >= self.threshold]

    def check_labels(self, labels: Iterable[str]) -> None:
        """Raise a LexbootError if any of `labels` is not in the lexicon."""
        if unknown := [label for label in labels if label not in self.labels]:
            raise LexbootError(
                f"The model has no label {listed(unknown)}. Its labels are {', '.join(self.labels)}."
            )

    def rows(self, term: str) -> list[int]:
        """Return the indexes in `entries` of `term`, which may be in any spelling."""
        return self.rows_by_key.get(self.spelling.key(term), [])

    @cached_property
    def rows_by_key(self) -> dict[int, list[int]]:
        """The rows of `entries`, by their terms' `Spelling` keys."""
        rows: dict[int, list[int]] = {}
        keys = self.spelling.keys(entry.term for entry in self.entries)
        for row, key in enumerate(keys.tolist()):
            rows.setdefault(key, []).append(row)
        return rows
