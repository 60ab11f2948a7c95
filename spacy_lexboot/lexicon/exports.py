"""A lexicon as tables, for spreadsheets and other programs."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TextIO

from ..opinions.signs import POLARITIES
from .decisions import History
from .lexicon import Lexicon
from .storage import fingerprint

TERM_COLUMNS = ("label", "term", "score", "frequency", "round", "polarity")
PATTERN_COLUMNS = ("label", "pattern", "score", "members", "terms", "frequency")
DELIMITERS = {"tsv": "\t", "csv": ","}
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def spreadsheet_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula: it gains a leading apostrophe where it needs one."""
    return f"'{text}" if text.lstrip(" '").startswith(_FORMULA_STARTS) else text


def unguarded(cell: str) -> str:
    """The text from which `spreadsheet_text` made a cell."""
    return cell[1:] if spreadsheet_text(cell[1:]) == cell else cell


def open_table(path: Path, for_excel: bool = False) -> TextIO:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte order mark."""
    return path.open("w", encoding="utf-8-sig" if for_excel else "utf-8", newline="")


def own_names(columns: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Names for our columns beside a user's, which keep theirs."""
    folded, names = {name.strip().casefold() for name in taken}, []
    for name in columns:
        while name in folded:
            name = f"lexboot_{name}"
        names.append(name)
    return names


def table_text(text: str) -> str:
    """A cell that is safe to open and to print: each control character but a tab or line break is a space."""
    if not text.isprintable():
        text = _CONTROLS.sub(" ", text).replace("\r\n", "\n").replace("\r", "\n")
    return spreadsheet_text(text)


def write_tsv(
    file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = "\t"
) -> None:
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(table_text, columns))
    writer.writerows([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return table_text(value)
    return f"{value:.6g}" if isinstance(value, float) else value


def write_terms(
    lexicon: Lexicon, file: TextIO, threshold: float | None = None, delimiter: str = "\t"
) -> None:
    """The terms that the tagger trusts, best first within each label."""
    entries = lexicon.trusted(threshold=threshold)
    write_tsv(
        file, TERM_COLUMNS, ([getattr(entry, name) for name in TERM_COLUMNS] for entry in entries), delimiter
    )


def write_json(lexicon: Lexicon, file: TextIO, threshold: float | None = None) -> None:
    """The trusted terms with all their fields, and the patterns."""
    whole = {
        "model": fingerprint(lexicon),
        "threshold": lexicon.threshold if threshold is None else threshold,
        "labels": list(lexicon.labels),
        "terms": [entry._asdict() for entry in lexicon.trusted(threshold=threshold)],
        "patterns": [dict(zip(PATTERN_COLUMNS, pattern, strict=True)) for pattern in lexicon.patterns],
    }
    file.write(json.dumps(whole) + "\n")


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
FORMATS: dict[str, Writer] = {
    "tsv": write_terms,
    "csv": partial(write_terms, delimiter=","),
    "json": write_json,
    "patterns": write_patterns,
    "decisions": write_decisions,
}
