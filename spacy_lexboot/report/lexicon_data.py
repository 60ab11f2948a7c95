"""The lexicon and the decisions that it keeps, as the page's editor reads them."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from itertools import count, cycle
from typing import Any

from ..lexicon.decisions import History
from ..lexicon.lexicon import POLARITIES, Entry, Lexicon
from ..lexicon.storage import fingerprint
from ..refine.explanation import patterns_behind

_COLORS = ("#e8890c", "#2f8fdd", "#a05fd8", "#1fa584", "#dd5a8f", "#8c9a1b", "#b0703f", "#6675e0")
_COLUMNS = {
    "terms": [*Entry._fields[1:], "patterns", "examples", "praising", "complaining"],
    "patterns": ["pattern", "score", "members", "terms", "frequency"],
}


def lexicon_data(
    lexicon: Lexicon, examples: Mapping[int, list[int]], said: Mapping[tuple[str, int], tuple[int, int]]
) -> dict[str, Any]:
    """Describe a lexicon for the page.

    Args:
        lexicon: The lexicon.
        examples: The quotes that show each entry, by its row.
        said: How many reviews praise and complain of each term, by its label and key.
    """
    pattern_numbers: dict[str, int] = defaultdict(count().__next__)
    rows: dict[str, dict[str, list[Any]]] = {label: {"terms": [], "patterns": []} for label in lexicon.labels}
    keys = {row: key for key, own in lexicon.rows_by_key.items() for row in own}
    behind = patterns_behind(lexicon, lexicon.entries)
    for row, (entry, patterns) in enumerate(zip(lexicon.entries, behind, strict=True)):
        numbers = [pattern_numbers[text] for text, _, weight in patterns if weight > 0]
        more = [examples.get(row, []), *said.get((entry.label, keys[row]), ())]
        rows[entry.label]["terms"].append([*entry[1:], numbers, *(more if any(more) else ())])
    for pattern in lexicon.patterns:
        rows[pattern.label]["patterns"].append(pattern[1:])
    # What was rejected is no entry, and is listed so that it can be found and taken back.
    for label, seeds in lexicon.labels.items():
        absent = (term for term in seeds.reject if _listed_as(lexicon, label, term) is None)
        rows[label]["terms"] += [[*Entry(label, term, 0, unit="", origin="rejected")[1:]] for term in absent]
        rows[label]["patterns"] += [[text, 0, 0, 0, 0] for text in seeds.rejected_patterns]
    return {"columns": _COLUMNS, "rows": list(rows.values()), "patterns": [*pattern_numbers]}


def model_data(lexicon: Lexicon) -> dict[str, Any]:
    """Describe what every view needs of `lexicon`: its labels, its decisions, and its names in a browser."""
    decisions: dict[tuple[str, str, bool], dict[str, str]] = {}
    for label, text, verdict, is_pattern in History.of(lexicon).decisions:
        if label in lexicon.labels:
            term, pattern = ("", text) if is_pattern else (_listed_as(lexicon, label, text) or text, "")
            blank = {"label": label, "term": term, "pattern": pattern, "decision": "", "polarity": ""}
            record = decisions.setdefault((label, term or pattern, is_pattern), blank)
            record["polarity" if verdict in POLARITIES else "decision"] = verdict
    # The browser keeps decisions under this name, which learning again from the same corpus leaves as it is.
    subject = sorted(lexicon.labels), lexicon.meta.get("reviews"), lexicon.meta.get("tokens")
    return {
        "store": hashlib.sha256(ascii(subject).encode()).hexdigest()[:12],
        "fingerprint": fingerprint(lexicon),
        "cut": lexicon.threshold,
        "labels": [
            {
                "name": label,
                "color": color,
                "opinion": label in lexicon.opinion_labels,
                "trusted": len(lexicon.trusted(label)),
            }
            for label, color in zip(lexicon.labels, cycle(_COLORS))
        ],
        "decisions": list(decisions.values()),
    }


def _listed_as(lexicon: Lexicon, label: str, term: str) -> str | None:
    entries = map(lexicon.entries.__getitem__, lexicon.rows(term))
    return next((entry.term for entry in entries if entry.label == label), None)
