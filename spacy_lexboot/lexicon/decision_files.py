"""Read decisions from a table: one that states them, or an export that was edited in a spreadsheet."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import LexbootError
from ..io.formats.records import Records, is_frame, table_source
from ..io.tables import read_rows
from ..io.term_lists import clean_cell
from ..text.spelling import plain
from .decisions import ACCEPT, FORGET, REJECT, Decision, History, Listed
from .edits import EditedRow, OtherModel, edits
from .lexicon import POLARITIES, Lexicon

DECISION_COLUMNS = ("label", "term", "decision", "polarity", "pattern")
_OPTIONAL = (*DECISION_COLUMNS[1:], "score", "round")
_VERDICTS = {
    **dict.fromkeys([ACCEPT, "accepted", "yes", "y", "keep", "true"], ACCEPT),
    **dict.fromkeys([REJECT, "rejected", "no", "n", "remove", "delete", "false"], REJECT),
    FORGET: FORGET,
}


class DecisionTable(NamedTuple):
    """The decisions that were read from one table."""

    decisions: list[Decision]
    notes: list[str]  # warnings for the user on how the table was interpreted


def decision_sources(decisions: Any) -> list[Path | Records]:
    """Normalise a `decisions` argument to a list of tables that `read_decisions` can read.

    Args:
        decisions: A path or a DataFrame, or a list of those; a list of rows, as dicts or as tuples of label,
            term and decision; or a mapping of label to term to decision.
    """
    if decisions is None:
        return []
    if isinstance(decisions, Mapping):
        if not all(isinstance(terms, Mapping) for terms in decisions.values()):
            raise LexbootError(
                'Map each label to its terms\' decisions, as in {"LABEL": {"term": "accept"}}.'
            )
        decisions = [(label, *pair) for label, terms in decisions.items() for pair in terms.items()]
    items = [decisions] if _is_table(decisions) or not isinstance(decisions, Iterable) else list(decisions)
    # The workflow gives an empty path for no file.
    tables = [
        table_source(item, "decisions")
        for item in items
        if _is_table(item) and not (isinstance(item, str) and not item)
    ]
    rows = [
        decision_row(item) if isinstance(item, Decision) else item for item in items if not _is_table(item)
    ]
    return [*tables, Records("decisions", rows)] if rows else tables


def _is_table(value: Any) -> bool:
    return isinstance(value, str | os.PathLike | Records) or is_frame(value)


def decision_row(decision: Decision) -> tuple[str, str, str, str, str]:
    """Return the cells of `decision`, in the order of DECISION_COLUMNS."""
    label, text, verdict, is_pattern = decision
    term, pattern = ("", text) if is_pattern else (text, "")
    return (
        (label, term, "", verdict, pattern) if verdict in POLARITIES else (label, term, verdict, "", pattern)
    )


def read_decisions(
    path: Path | str | Records,
    labels: Collection[str],
    previous: Lexicon | None = None,
    history: History | None = None,
) -> DecisionTable:
    """Read a table of decisions, or find them in an edited export.

    Args:
        path: The table, in any input format.
        labels: The labels that a decision may name. A `Seeds` mapping can be passed.
        previous: The lexicon with which to compare an edited export.
        history: Remembers an edited export, so that it can be edited further.
    """
    rows: list[tuple[str, dict[str, str]]] = []
    columns: set[str] = set()
    for place, fields in read_rows(path, ["label"], _OPTIONAL):
        cells = {
            name: clean_cell(fields[name], name, place) for name in ("label", *_OPTIONAL) if name in fields
        }
        columns.update(cells)
        if cells.get("term") or cells.get("pattern") or cells.get("decision"):
            rows.append((place, dict.fromkeys(_OPTIONAL, "") | cells))
    if columns and not columns & {"term", "pattern"}:
        raise LexbootError(f"{path}: no column 'term'. The file needs 'label', 'term' and 'decision'.")
    if not columns & {"score", "round"}:
        if columns and not columns & {"decision", "polarity"}:
            raise LexbootError(
                f"{path}: no column 'decision'. Add one that says accept, reject or a label's name. "
                "An edited export must keep its 'score' column."
            )
        return DecisionTable([found for place, cells in rows for found in _stated(cells, labels, place)], [])

    # Every row of an export has a polarity, which is a decision only where it was changed.
    marked = [d for place, cells in rows for d in _stated(cells | {"polarity": ""}, labels, place)]
    kind = "term" if "term" in columns else "pattern"
    table = [_edited(cells, kind, labels, place) for place, cells in rows if cells[kind]]
    try:
        found, notes = edits(table, kind, "polarity" in columns, previous, history or History())
    except OtherModel as reason:
        if not marked:
            raise LexbootError(
                f"{path} is an exported table, but its edits cannot be found: {reason}. Name the model that "
                "it came from with `previous=...`, or add a column 'decision' and mark rows accept or reject."
            ) from None
        return DecisionTable(marked, [f"only the marked rows count, since {reason}"])
    return DecisionTable(marked + found, notes)


def _find_label(name: str, labels: Collection[str]) -> str | None:
    alike = [label for label in labels if label.casefold() == name.casefold()]
    return name if name in labels else alike[0] if len(alike) == 1 else None


def _label(name: str, labels: Collection[str], place: str) -> str:
    if (label := _find_label(name, labels)) is None:
        problem = f"the seeds have no label {name!r}" if name else "the row has no label"
        raise LexbootError(f"{place}: {problem}. The labels are {', '.join(labels)}.")
    return label


def _polarity(given: str, place: str) -> str:
    polarity = {"pos": "positive", "neg": "negative"}.get(given.lower(), given.lower())
    if polarity and polarity not in POLARITIES:
        raise LexbootError(f"{place}: unknown polarity {given!r}. Write {', '.join(POLARITIES)} or nothing.")
    return polarity


def _stated(cells: dict[str, str], labels: Collection[str], place: str) -> Iterator[Decision]:
    word, polarity = cells["decision"], _polarity(cells["polarity"], place)
    if word.lower() in POLARITIES and not polarity and _find_label(word, labels) is None:
        word, polarity = "", word.lower()
    if not (word or polarity):
        return
    label, term, pattern = _label(cells["label"], labels, place), cells["term"], cells["pattern"]
    verdict = None if word in labels else _VERDICTS.get(word.lower())
    target = label if verdict or not word else _find_label(word, labels)
    if target is None:
        raise LexbootError(
            f"{place}: unknown decision {word!r}. Write {ACCEPT}, {REJECT}, {FORGET}, or the label that the "
            f"term belongs to: {', '.join(labels)}."
        )
    if pattern:
        if not verdict or polarity:
            raise LexbootError(f"{place}: a pattern has no other label or polarity. Write {REJECT}.")
        yield Decision(label, pattern.lower(), verdict, is_pattern=True)
        return
    if not plain(term):
        raise LexbootError(f"{place}: the decision has no term. Give a term or a pattern, or remove the row.")
    if target != label:
        yield Decision(label, term, REJECT)
    if word:
        yield Decision(target, term, verdict or ACCEPT)
    if polarity:
        yield Decision(target, term, polarity)


def _edited(cells: dict[str, str], kind: str, labels: Collection[str], place: str) -> EditedRow:
    number = cells["score"].replace(",", ".")
    try:
        score = float(number) if number else None
    except ValueError:
        raise LexbootError(
            f"{place}: the score {cells['score']!r} is not a number. Leave the scores as they were exported."
        ) from None
    label, polarity = _label(cells["label"], labels, place), _polarity(cells["polarity"], place)
    decimals = len(number.partition(".")[2].rstrip("0"))
    return EditedRow(Listed(label, cells[kind], score, polarity), place, decimals, bool(cells["decision"]))
