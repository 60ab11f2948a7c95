"""Say what a lexicon holds, and how it differs from the one before."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..io.printing import counted, first_few
from ..lexicon.lexicon import Entry, Lexicon

_TERMS_SHOWN, _CHANGES_SHOWN, _MISSING_SEEDS_SHOWN = 10, 8, 50


class Change(NamedTuple):
    """A term that became trusted, ceased to be, or changed its polarity."""

    label: str
    term: str
    change: str  # "added by you", "removed by you", "came in", "dropped out" or "changed polarity"
    frequency: int
    polarity: str


def find_changes(previous: Lexicon, lexicon: Lexicon) -> list[Change]:
    """List the changes from `previous` to `lexicon`, by label and kind, and then commonest first."""
    key, changes = lexicon.spelling.key, []
    for label in {**lexicon.labels, **previous.labels}:
        old, new = (
            {key(entry.term): entry for entry in sorted(each.trusted(label), key=lambda e: -e.frequency)}
            for each in (previous, lexicon)
        )
        rejected = set(map(key, lexicon.labels[label].reject)) if label in lexicon.labels else set()
        came = [entry for found, entry in new.items() if found not in old]
        went = {found: entry for found, entry in old.items() if found not in new}
        kinds = {
            "added by you": [entry for entry in came if entry.is_given],
            "removed by you": [entry for found, entry in went.items() if found in rejected],
            "came in": [entry for entry in came if not entry.is_given],
            "dropped out": [entry for found, entry in went.items() if found not in rejected],
            "changed polarity": [
                e for found, e in new.items() if found in old and old[found].polarity != e.polarity
            ],
        }
        changes += [
            Change(label, e.term, kind, e.frequency, e.polarity) for kind in kinds for e in kinds[kind]
        ]
    return changes


def describe_changes(previous: Lexicon, lexicon: Lexicon) -> Iterator[str]:
    """Yield lines that show the first few changes of each kind from `previous` to `lexicon`."""
    changes = find_changes(previous, lexicon)
    yield "Changes since the previous model:" if changes else "No term has changed since the previous model."
    for label, own in groupby(changes, lambda change: change.label):
        before, after = len(previous.trusted(label)), len(lexicon.trusted(label))
        yield f"  {label}: from {counted(before, 'term')} to {after:,}"
        for kind, alike in groupby(own, lambda change: change.change):
            terms = [
                f"{c.term} ({c.polarity or 'neutral'})" if kind == "changed polarity" else c.term
                for c in alike
            ]
            yield f"    {len(terms):,} {kind}: {first_few(terms, _CHANGES_SHOWN)}"


def describe_labels(lexicon: Lexicon) -> Iterator[str]:
    """Yield lines on each label of `lexicon`: its size, breadth, first and last terms, and missing seeds."""
    for label in lexicon.labels:
        entries = lexicon.trusted(label)
        learned = [entry.term for entry in entries if entry.origin == "learned"]
        first = f": {', '.join(learned[:_TERMS_SHOWN])}" if learned else ""
        yield f"{label}: {counted(len(entries), 'term')}, {len(learned):,} of them learned{first}"
        if extent := lexicon.meta.get("extents", {}).get(label):
            yield f"  It is {extent['breadth']}, as {extent['reason']}. It stops {extent['edge']}."
            if extent["stray"]:
                yield f"  The seed {extent['stray']!r} is unlike the others, so its like were not sought."
        if edge := _edge_terms(entries):
            yield f"  At its edge: {', '.join(edge)}"
        if missing := [entry.term for entry in entries if entry.origin == "seed" and not entry.frequency]:
            yield f"  Seeds that the corpus lacks: {first_few(missing, _MISSING_SEEDS_SHOWN)}"


def _edge_terms(entries: list[Entry]) -> list[str]:
    """The commonest of the tenth of a label's learned terms that score lowest."""
    rest = [entry for entry in entries if entry.origin == "learned"][_TERMS_SHOWN:]
    last = rest[-max(len(rest) // 10, _TERMS_SHOWN) :]
    return [entry.term for entry in sorted(last, key=lambda entry: -entry.frequency)[:_TERMS_SHOWN]]
