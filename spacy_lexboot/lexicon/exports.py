"""A lexicon as tables, for spreadsheets and other programs."""

import csv
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from .decisions import POLARITIES, History
from .lexicon import Lexicon

TERM_COLUMNS = ("label", "term", "score", "frequency", "round", "polarity")
PATTERN_COLUMNS = ("label", "pattern", "score", "members", "terms", "frequency")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def spreadsheet_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula: it gains a leading apostrophe where it needs one."""
    return f"'{text}" if text.lstrip(" '").startswith(_FORMULA_STARTS) else text


def unguarded(cell: str) -> str:
    """The text from which `spreadsheet_text` made a cell."""
    return cell[1:] if spreadsheet_text(cell[1:]) == cell else cell


def write_tsv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return spreadsheet_text(value)
    return f"{value:.6g}" if isinstance(value, float) else value


def write_terms(lexicon: Lexicon, file: TextIO, threshold: float | None = None) -> None:
    """The terms that the tagger trusts, best first within each label."""
    entries = lexicon.trusted(threshold=threshold)
    write_tsv(file, TERM_COLUMNS, ([getattr(entry, name) for name in TERM_COLUMNS] for entry in entries))


def write_patterns(lexicon: Lexicon, file: TextIO, threshold: float | None = None) -> None:
    """The patterns, with their counts. `threshold` is the lowest score to list."""
    rows = [pattern for pattern in lexicon.patterns if threshold is None or pattern.score >= threshold]
    write_tsv(file, PATTERN_COLUMNS, rows)


def write_decisions(lexicon: Lexicon, file: TextIO, threshold: float | None = None) -> None:
    """All the decisions that the model keeps, as `lexboot learn --decisions` reads them."""
    rows = []
    for label, text, verdict, is_pattern in History.of(lexicon).decisions:
        term, pattern = ("", text) if is_pattern else (text, "")
        decision, polarity = ("", verdict) if verdict in POLARITIES else (verdict, "")
        rows.append((label, term, decision, polarity, pattern))
    write_tsv(file, ("label", "term", "decision", "polarity", "pattern"), rows)


Writer = Callable[[Lexicon, TextIO, float | None], None]
# What `lexboot export --format` offers.
FORMATS: dict[str, Writer] = {"tsv": write_terms, "patterns": write_patterns, "decisions": write_decisions}
