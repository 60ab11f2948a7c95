"""Find the decisions in an exported table, by comparing it with what was exported."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import LexbootError
from .decisions import ACCEPT, REJECT, Decision, History, Listed
from .lexicon import Lexicon

Identity = Callable[[str], object]  # the same for all spellings of a term or pattern


class EditedRow(NamedTuple):
    """A row of an exported table, as the user handed it back."""

    now: Listed
    place: str  # its file and row, for messages
    decimals: int  # the decimal places of its score, which a spreadsheet may have rounded
    is_marked: bool  # its own decision overrules what an edit would imply


class OtherModel(Exception):
    """The table was not exported from this model. The message gives the evidence."""


class _Pairing(NamedTuple):
    sources: list[Listed | None]  # what each row was; None for one that the user added
    missing: list[Listed]


def edits(
    table: list[EditedRow], kind: str, has_polarity: bool, previous: Lexicon | None, history: History
) -> tuple[list[Decision], list[str]]:
    """Infer decisions from the rows that were relabelled, added, deleted or given another polarity.

    Args:
        table: The edited rows.
        kind: What they list: "term" or "pattern".
        has_polarity: Whether the table has a polarity column.
        previous: The lexicon that it was exported from.
        history: Holds the table last given, which this one may be a further edit of. It is updated.

    Returns:
        The decisions, and notes for the user.

    Raises:
        OtherModel: The table matches neither `previous` nor the table last given.
        LexbootError: It lacks most of a label's rows, and so may be only part of the export.
    """
    if previous is None:
        raise OtherModel("there is no earlier model to compare it with")
    if not any(row.now.score is not None for row in table):
        raise OtherModel("it has no scores")
    is_pattern = kind == "pattern"
    if is_pattern:
        listed = [Listed(p.label, p.text, p.score, "") for p in previous.patterns]
    else:
        listed = [Listed(e.label, e.term, e.score, e.polarity) for e in previous.entries]
    # The table may be the one last given, edited further. Against the model, new terms would seem deleted.
    origins = [(history.tables[kind], 0.0)] if kind in history.tables else []
    origins.append((listed, 0.0 if is_pattern else previous.threshold))
    form: Identity = str.lower if is_pattern else previous.spelling.key
    readings, failures = [], []
    for rows, cut in origins:
        try:
            sources, missing = _pair(table, rows, form)
            deleted, notes = _deleted(table, sources, missing, cut, form)
        except (OtherModel, LexbootError) as failure:
            failures.append(failure)
            continue
        decisions = [Decision(row.label, row.text, REJECT, is_pattern) for row in deleted]
        for row, source in zip(table, sources, strict=True):
            decisions += _changes(row, source, has_polarity, is_pattern)
        readings.append((decisions, notes, sources))
    if not readings:
        raise failures[-1]
    decisions, notes, sources = min(readings, key=lambda reading: len(reading[0]))
    history.tables[kind] = [
        row.now._replace(score=source.score if source else row.now.score)
        for row, source in zip(table, sources, strict=True)
    ]
    return decisions, notes


def _changes(
    row: EditedRow, source: Listed | None, has_polarity: bool, is_pattern: bool
) -> Iterator[Decision]:
    label, text, _, polarity = row.now
    if source and source.label != label:
        yield Decision(source.label, text, REJECT, is_pattern)
    if not row.is_marked and (source is None or source.label != label):
        yield Decision(label, text, ACCEPT, is_pattern)
    if has_polarity and polarity != (source.polarity if source else ""):
        yield Decision(label, text, polarity or "neutral")


def _pair(table: list[EditedRow], listed: list[Listed], form: Identity) -> _Pairing:
    """Match each row to the exported row that it came from. Equal scores prove the table's origin."""
    unpaired: dict[object, list[Listed]] = defaultdict(list)
    for source in listed:
        unpaired[form(source.text)].append(source)
    tolerance = 0.51 * 10 ** -min(5, max(2, *(row.decimals for row in table)))
    forms = [form(row.now.text) for row in table]
    known = set(unpaired)
    sources: list[Listed | None] = [None] * len(table)
    for relabelled in (False, True):
        for number, row in enumerate(table):
            for source in unpaired[forms[number]] if sources[number] is None else ():
                if (relabelled or source.label == row.now.label) and _same_score(row.now, source, tolerance):
                    sources[number] = source
                    unpaired[forms[number]].remove(source)
                    break
    paired = {name: source for name, source in zip(forms, sources, strict=True) if source}
    strangers = []
    for number, row in enumerate(table):
        if sources[number] or row.now.score is None:
            continue
        twin = paired.get(forms[number])
        if twin and _same_score(row.now, twin, tolerance):  # a copied row
            sources[number] = twin
        elif forms[number] in known:
            raise OtherModel(f"the score of {row.now.text!r} is not the earlier model's ({row.place})")
        else:
            strangers.append(row)
    if not paired or len(strangers) > len(table) / 2:
        raise OtherModel("the earlier model lacks most of its rows")
    return _Pairing(sources, [source for rest in unpaired.values() for source in rest])


def _same_score(row: Listed, source: Listed, tolerance: float) -> bool:
    if row.score is None or source.score is None:
        return row.score == source.score
    return abs(row.score - source.score) <= tolerance


def _deleted(
    table: list[EditedRow], sources: list[Listed | None], missing: list[Listed], cut: float, form: Identity
) -> tuple[list[Listed], list[str]]:
    """Find the deleted rows, except those whose absence a left-out label or a higher threshold explains."""
    kept = Counter(source.label for source in sources if source)
    lowest = min((source.score for source in sources if source and source.score is not None), default=0.0)
    present = {(row.now.label, form(row.now.text)) for row in table}
    deleted: list[Listed] = []
    passed_over = 0
    for row in missing:
        score = 1.0 if row.score is None else row.score
        if row.label in kept and score >= lowest:
            if (row.label, form(row.text)) not in present:
                deleted.append(row)
        else:
            passed_over += score >= cut
    for label, count in Counter(row.label for row in deleted).items():
        if count > kept[label]:
            raise LexbootError(
                f"{table[0].place}: the table lacks {count:,} of the {count + kept[label]:,} rows of "
                f"{label}, and may be only a part of the export. Give the whole table, or remove the columns "
                "'score' and 'round' and mark rows accept or reject in a column 'decision'."
            )
    note = (
        f"{passed_over:,} absent rows are not taken as deleted, as they are a whole label or score under all "
        "the others. To reject them, mark them in a column 'decision'"
    )
    return deleted, [note] if passed_over else []
