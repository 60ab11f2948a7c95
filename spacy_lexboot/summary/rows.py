"""A summary's counts as rows, each compared with the month before."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from .counts import EXAMPLES, LineCounts, SummaryCounts
from .groups import Line
from .splits import Part

COUNT_COLUMNS = ("mentions", "reviews", "share", "positive", "negative", "neutral", "without_target")
COMPARED = ("mentions", "share", "positive", "negative")
CHANGE_COLUMNS = ("previous_month", *(f"{name}_change" for name in COMPARED), "new")
_WORDS = 5

SummaryRow = dict[str, Any]


def summary_parts(counts: SummaryCounts, monthly: bool) -> Iterator[tuple[Part, list[SummaryRow]]]:
    """Yield each part of a summary with its rows, ordered by label and then most mentioned first.

    Args:
        counts: The counts.
        monthly: Each part's last value is its month. Rows then gain the changes since the last month
            that had reviews.
    """
    parts: dict[Part, dict[Line, LineCounts]] = {part: {} for part in sorted(counts.reviews)}
    spellings: dict[Line, dict[tuple[str, str], int]] = defaultdict(dict)
    for (part, line), tally in counts.tallies.items():
        parts[part][line] = tally
        own = spellings[line]
        for term, count in tally.terms.items():
            own[term] = own.get(term, 0) + count
    # Named once for all parts, so that a line keeps its name from month to month.
    names = {line: _name(line, terms) for line, terms in spellings.items()}
    before: Part | None = None
    earlier: dict[Line, SummaryRow] = {}
    seen: set[Line] = set()
    for part, tallies in parts.items():
        is_dated = monthly and bool(part[-1])
        if not is_dated or (before and before[:-1] != part[:-1]):
            before, earlier, seen = None, {}, set()
        gone = {line: LineCounts() for line, row in earlier.items() if row["mentions"]}
        rows = {
            line: _row(*names[line], tally, counts.reviews[part]) for line, tally in (gone | tallies).items()
        }
        for line, row in rows.items() if monthly else ():
            row |= _changes(row, earlier.get(line), before, line not in seen)
        if is_dated:
            before, earlier = part, rows
            seen.update(tallies)
        yield part, sorted(rows.values(), key=lambda row: (row["label"], -row["mentions"], row["term"]))


def _name(line: Line, terms: dict[tuple[str, str], int]) -> tuple[str, str]:
    label, term = _commonest(terms)[0]
    return label, line[2] or term


def _commonest(counts: dict[tuple[str, str], int]) -> list[tuple[str, str]]:
    return list(counts) if len(counts) < 2 else sorted(counts, key=lambda key: (-counts[key], key))


def _row(label: str, term: str, tally: LineCounts, reviews: int) -> SummaryRow:
    polarities: Counter[str] = Counter()
    words: dict[str, dict[str, int]] = defaultdict(dict)
    for polarity, word in _commonest(tally.opinions):
        polarities[polarity] += (count := tally.opinions[polarity, word])
        if word and len(words[polarity]) < _WORDS:
            words[polarity][word] = count
    terms: dict[str, int] = {}
    for key in _commonest(tally.terms):
        terms[key[1]] = terms.get(key[1], 0) + tally.terms[key]
    # Praise and complaints take turns, and a bare mention comes last.
    turns = zip_longest(*(tally.examples.get(polarity, ()) for polarity in ("positive", "negative")))
    examples = chain(*turns, tally.examples.get("neutral", ()), tally.examples.get("", ()))
    return {
        "label": label,
        "term": term,
        "mentions": sum(terms.values()),
        "reviews": tally.reviews,
        "share": round(tally.reviews / reviews, 6),
        **{polarity: polarities[polarity] for polarity in ("positive", "negative", "neutral")},
        "without_target": tally.without_target,
        "positive_words": words["positive"],
        "negative_words": words["negative"],
        "terms": terms,
        "examples": list(dict.fromkeys(filter(None, examples)))[:EXAMPLES],
    }


def _changes(row: SummaryRow, earlier: SummaryRow | None, before: Part | None, is_new: bool) -> SummaryRow:
    if before is None:
        return dict.fromkeys(CHANGE_COLUMNS)
    changes = (round(row[name] - (earlier[name] if earlier else 0), 6) for name in COMPARED)
    return dict(zip(CHANGE_COLUMNS, (before[-1], *changes, is_new), strict=True))
