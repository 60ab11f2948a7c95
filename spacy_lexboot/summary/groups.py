"""Which terms share a line of a summary: a user's groups with the terms near them, or a head word's."""

from collections import Counter
from pathlib import Path

from ..errors import LexbootError
from ..io.tables import read_rows
from ..lexicon.known import with_known_terms
from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import LabelSeeds, Seeds, read_seeds
from ..limits import check_term_length
from ..text.english import PREPOSITIONS
from ..text.spelling import plain
from .near import near_terms

# A label, the key of a term or of its head, and a name if the line is not named by its commonest term.
Line = tuple[str, int, str]


def read_groups(path: Path) -> Seeds:
    """YAML in the form of a seeds file, or a table with the columns `group` and `term`."""
    if path.suffix.lower() in (".yml", ".yaml", ".json"):
        return read_seeds(path)
    groups: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    names: dict[str, str] = {}
    for place, fields in read_rows(path, ["group", "term"]):
        group, term = (" ".join(str(fields[name]).split()) for name in ("group", "term"))
        check_term_length(term, place)
        if not group or not plain(term):
            raise LexbootError(f"{place}: each row needs a group and a term.")
        group = names.setdefault(group.casefold(), group)
        if (owner := owners.setdefault(plain(term), group)) != group:
            raise LexbootError(f"{place}: {term!r} is in both {owner!r} and {group!r}. Keep it in one.")
        groups.setdefault(group, []).append(term)
    if not groups:
        raise LexbootError(f"{path} holds no groups. Add rows with a group and a term.")
    return {name: LabelSeeds(tuple(terms)) for name, terms in groups.items()}


def with_members(lexicon: Lexicon, groups: Seeds, cut: float) -> Lexicon:
    """A lexicon that tags every term that the groups name, under the commonest label of its group."""
    missing: dict[str, list[str]] = {}
    for name, group in groups.items():
        trusted = {term: _trusted_rows(lexicon, term, cut) for term in group.seeds}
        rows = [row for rows in trusted.values() for row in rows]
        rows = rows or [row for term in group.seeds for row in lexicon.rows(term)]
        labels = Counter(lexicon.entries[row].label for row in rows)
        for term in (term for term in group.seeds if not trusted[term]):
            missing.setdefault(labels.most_common(1)[0][0] if labels else name, []).append(term)
    return with_known_terms(lexicon, missing) if missing else lexicon


def _trusted_rows(lexicon: Lexicon, term: str, cut: float) -> list[int]:
    return [row for row in lexicon.rows(term) if lexicon.entries[row].score >= cut]


class Grouping(dict[tuple[str, str], Line]):
    """The line of any label and term. The spellings of one term always share a line."""

    def __init__(
        self,
        lexicon: Lexicon,
        cut: float,
        groups: Seeds | None = None,
        near: float | None = None,
        heads: bool = False,
    ) -> None:
        self._lexicon, self._cut, self._heads = lexicon, cut, heads
        groups, key = groups or {}, lexicon.spelling.key
        self._named: dict[int, str] = {}
        for name, group in groups.items():
            for term in group.seeds:
                if (owner := self._named.setdefault(key(term), name)) != name:
                    raise LexbootError(f"{term!r} is in the groups {owner!r} and {name!r}. Keep it in one.")
        self._named = {key(name): name for name in groups} | self._named
        self._kept_out = {(name, key(term)) for name, group in groups.items() for term in group.reject}
        self._joins = near != 1
        members = {
            row: self._named[key(term)]
            for name, group in groups.items()
            for term in (*group.seeds, name)
            for row in _trusted_rows(lexicon, term, cut)
        }
        joined = near_terms(lexicon, members, cut, near) if self._joins else {}
        entries = lexicon.entries
        self._near = {(entries[row].label, key(entries[row].term)): name for row, name in joined.items()}

    def __missing__(self, labelled: tuple[str, str]) -> Line:
        line = self[labelled] = self._line(*labelled)
        return line

    def _line(self, label: str, term: str) -> Line:
        key = self._lexicon.spelling.key
        own = key(term)
        endings = _endings(term) if self._heads or (self._named and self._joins) else []
        keys = [own, *map(key, endings)] if self._joins else [own]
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
            own = next(
                (entry for entry in entries if entry.label == label and entry.score >= self._cut), None
            )
            if own and (not head or own.frequency > frequency > 0):
                head, frequency = own.term, own.frequency
            elif not entries and not head:
                return ending
        return head or term


def _endings(term: str) -> list[str]:
    """The phrases that end in its head word, longest first. "Fish and chips" has no head."""
    words = term.lower().split()
    words = words[: next((n for n, word in enumerate(words) if n and word in PREPOSITIONS), len(words))]
    if "and" in map(plain, words[-2:-1]):
        return []
    return [" ".join(words[start:]) for start in range(len(words))]
