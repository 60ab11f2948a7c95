"""Score a model against labelled terms and labelled spans."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import LexbootError
from ..io.formats.records import table_source
from ..io.gold import read_gold_spans, read_gold_terms
from ..io.printing import Printout
from ..io.table_writer import Table
from ..tagging.rows import RowTagger
from .spans import score_tagger
from .terms import score_lexicon

Scores = dict[str, dict[str, dict[str, float]]]  # by "terms" or "spans", then by label, then by measure


def score_model(tagger: RowTagger, terms: Any, spans: Any, plurals_apart: bool) -> Scores:
    """Score a model against each kind of gold data that is given.

    Args:
        tagger: The model's lexicon and tagger.
        terms: Labelled terms, as `Model.evaluate` takes them, or None.
        spans: Labelled spans, likewise.
        plurals_apart: Judge a plural as a term of its own.
    """
    if terms is None and spans is None:
        raise LexbootError("There is nothing to score against. Give `terms=...`, `spans=...` or both.")
    lexicon, scores = tagger.lexicon, {}
    if terms is not None:
        source = table_source(list(terms.items()) if isinstance(terms, Mapping) else terms, "terms")
        gold = read_gold_terms(source)
        _check_labels(source, gold.values(), lexicon.labels)
        scores["terms"] = score_lexicon(lexicon, gold, plurals_apart=plurals_apart)
    if spans is not None:
        source = table_source(spans, "spans")
        texts = list(read_gold_spans(source))
        _check_labels(source, (span[2] for _, marked in texts for span in marked), lexicon.labels)
        scores["spans"] = score_tagger(tagger, texts)
    return scores


def score_table(scores: Scores) -> Table:
    """Tabulate `scores` by kind of gold data and label, with None for a measure that does not apply."""
    rows = [
        {"gold_data": kind, "label": label, **own} for kind in scores for label, own in scores[kind].items()
    ]
    columns = list(dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row))
    return Table(columns, [list(map(row.get, columns)) for row in rows])


def score_printout(scores: Scores) -> Printout:
    """Format `scores` for the terminal, as a table for each kind of gold data."""
    parts: list[str | Table] = []
    for kind, by_label in scores.items():
        measures = max((list(own) for own in by_label.values()), key=len)
        rows = [[label, *(own.get(name, "-") for name in measures)] for label, own in by_label.items()]
        parts += [Table([kind.title(), *measures], rows), ""]
    return Printout.of(parts)


def _check_labels(source: object, gold: Iterable[str], learned: Iterable[str]) -> None:
    labels = sorted(set(gold))
    if not set(labels).intersection(learned):
        raise LexbootError(
            f"{source} shares no label with the model. It has {', '.join(labels[:20]) or 'none'}, "
            f"and the model has {', '.join(learned)}."
        )
