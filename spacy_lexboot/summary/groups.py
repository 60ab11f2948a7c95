"""Which terms share a line of a summary: a user's groups with the terms near them, or a head word's."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import LexbootError
from ..io.decoding import format_suffix
from ..io.formats.records import table_source
from ..io.term_lists import read_terms
from ..lexicon.known import with_known_terms
from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import LabelSeeds, Seeds, parse_seeds, read_seeds
from ..opinions.language import language_of
from ..text.english import PREPOSITIONS
from ..text.grammar import grammar_of
from ..text.spelling import plain
from .near import near_terms

# A label, the key of a term or of its head, and a name if the line is not named by its commonest term.
Line = tuple[str, int, str]
OVERALL = "overall"  # the group of words for the product as a whole, which is no theme to act on


def read_groups(groups: Any) -> Seeds:
    """Read the user's named groups of terms, in the form of seeds.

    Args:
        groups: A mapping or a YAML file in the form of seeds, or a table with the columns `group` and `term`.
    """
    if isinstance(groups, Mapping):
        return parse_seeds(groups)
    source = table_source(groups, "groups")
    if isinstance(source, Path) and format_suffix(source) in (".yml", ".yaml", ".json"):
        return read_seeds(source)
    members: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    for _, term, fields in read_terms(source, ["group"]):
        members.setdefault(names.setdefault(fields["group"].casefold(), fields["group"]), []).append(term)
    return {name: LabelSeeds(tuple(terms)) for name, terms in members.items()}


def with_members(lexicon: Lexicon, groups: Seeds) -> Lexicon:
    """Extend `lexicon` to tag every term in `groups`, under its group's commonest label, or else its name."""
    missing: dict[str, list[str]] = {}
    topics = [label for label in lexicon.labels if label not in lexicon.opinion_labels]
    for name, group in groups.items():
        trusted = {term: lexicon.trusted_rows(term) for term in group.seeds}
        rows = [row for rows in trusted.values() for row in rows]
        rows = rows or [row for term in group.seeds for row in lexicon.rows(term)]
        labels = [label for label, _ in Counter(lexicon.entries[row].label for row in rows).most_common()]
        for term in (term for term in group.seeds if not trusted[term]):
            # Under an opinion label, a thing could not be judged.
            is_thing = term in (*group.positive, *group.negative) or any(
                lexicon.entries[row].label in topics for row in lexicon.rows(term)
            )
            choices = [label for label in (*labels, *topics) if label in topics] if is_thing else labels
            missing.setdefault(choices[0] if choices else name, []).append(term)
    return with_known_terms(lexicon, missing) if missing else lexicon


class Grouping(dict[tuple[str, str], Line]):
    """Maps any (label, term) to its line of a summary. The spellings of one term always share a line.

    Args:
        lexicon: The lexicon that the terms come from.
        groups: The user's named groups of terms.
        near: The cosine at which a term joins a group, or None to choose it for each member (see
            `near_terms`). With 1, a group holds only the terms that it names.
        heads: Group the remaining terms by their head word, except under opinion labels.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        groups: Seeds | None = None,
        near: float | None = None,
        heads: bool = False,
    ) -> None:
        self._lexicon, self._heads = lexicon, heads
        self._head_first = bool(grammar_of(language_of(lexicon)).complements)
        self._key = key = cache(lexicon.spelling.key)
        groups = groups or {}
        self._named: dict[int, str] = {}
        for name, group in groups.items():
            for term in group.seeds:
                if (owner := self._named.setdefault(key(term), name)) != name:
                    raise LexbootError(f"{term!r} is in the groups {owner!r} and {name!r}. Keep it in one.")
        self._named = {key(name): name for name in groups} | self._named
        self._kept_out = {(name, key(term)) for name, group in groups.items() for term in group.reject}
        self._signs = {
            key(term): sign
            for group in groups.values()
            for sign, terms in ((1, group.positive), (-1, group.negative))
            for term in terms
        }
        self._joins = near != 1
        members = {
            row: self._named[key(term)]
            for name, group in groups.items()
            for term in (*group.seeds, name)
            for row in lexicon.trusted_rows(term)
        }
        joined = near_terms(lexicon, members, near) if self._joins else {}
        entries = lexicon.entries
        self._near = {(entries[row].label, key(entries[row].term)): name for row, name in joined.items()}

    def __missing__(self, labelled: tuple[str, str]) -> Line:
        line = self[labelled] = self._line(*labelled)
        return line

    def implied_sign(self, labelled: tuple[str, str]) -> int:
        """Return -1 if the mere mention of a (label, term) is a complaint, 1 if it is praise, and else 0.

        A group says so by listing the term, or one of its words, as `negative` or `positive`.
        """
        return self._signs.get(self._signed_key(labelled[1]), 0)

    def _signed_key(self, term: str) -> int:
        """The key of the term, or of a word in it, that a group lists as positive or negative, or else 0."""
        parts = [term, *(term.split() if self._joins else ())] if self._signs else []
        return next((key for key in map(self._key, parts) if key in self._signs), 0)

    def _line(self, label: str, term: str) -> Line:
        key = self._key
        own = key(term)
        endings = _endings(term, self._head_first) if self._heads or (self._named and self._joins) else []
        if endings and label in self._lexicon.opinion_labels:  # an opinion has no head: "keeps crashing"
            endings += term.lower().split()
        keys = [own, self._signed_key(term), *map(key, endings)] if self._joins else [own]
        claims = [*map(self._named.get, keys), *(self._near.get((label, part)) for part in keys)]
        for name in filter(None, claims):
            if not any((name, part) in self._kept_out for part in keys) or self._named.get(own) == name:
                return "", 0, name
        if self._heads and label not in self._lexicon.opinion_labels:
            return label, key(head := self._head(label, term, endings)), head
        return label, own, ""

    def _head(self, label: str, term: str, endings: list[str]) -> str:
        """Its last word, unless that is doubtful ("pad thai") or mostly part of a name ("ice cream")."""
        head, frequency = "", 0
        for ending in reversed(endings):
            entries = [self._lexicon.entries[row] for row in self._lexicon.rows(ending)]
            own = next((e for e in entries if e.label == label and e.score >= self._lexicon.threshold), None)
            if own and (not head or own.frequency > frequency > 0):
                head, frequency = own.term, own.frequency
            elif not entries and not head:
                return ending
        return head or term


def _endings(term: str, head_first: bool) -> list[str]:
    """The phrases that end in its head word, longest first. "Fish and chips" has no head."""
    words = term.lower().split()
    if head_first:  # and so these start with it
        return [" ".join(words[:end]) for end in range(len(words), 0, -1)]
    words = words[: next((n for n, word in enumerate(words) if n and word in PREPOSITIONS), len(words))]
    if "and" in map(plain, words[-2:-1]):
        return []
    return [" ".join(words[start:]) for start in range(len(words))]
