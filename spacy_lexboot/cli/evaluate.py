"""`lexboot evaluate`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import LexbootError
from . import options
from .console import say, say_table

Scores = dict[str, dict[str, float]]  # by label, then by measure


def evaluate(
    model: options.Model,
    terms: Annotated[
        Path | None, Option(metavar="GOLD.tsv", help="A table of terms and their right labels.")
    ] = None,
    spans: Annotated[
        Path | None, Option(metavar="GOLD.jsonl", help="Texts and their right spans, as `tag` writes them.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write the scores, as JSON.")
    ] = None,
    threshold: options.Threshold = None,
    plurals_apart: Annotated[
        bool, Option("--plurals-apart", help="Count a term's singular and plural as two terms.")
    ] = False,
) -> None:
    """Score the lexicon against labelled terms, or the spans against labelled texts."""
    from ..evaluation.spans import score_tagger
    from ..evaluation.terms import score_lexicon
    from ..io.atomic import atomic_file
    from ..io.gold import read_gold_spans, read_gold_terms
    from ..pipeline.hosts import load_model
    from ..tagging.rows import RowTagger

    if not terms and not spans:
        raise LexbootError("There is nothing to score against. Give --terms, --spans or both.")
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    results: dict[str, Scores] = {}
    if terms:
        gold = read_gold_terms(terms)
        _check_labels(terms, gold.values(), tagger.lexicon.labels)
        results["terms"] = score_lexicon(
            tagger.lexicon, gold, threshold=tagger.threshold, plurals_apart=plurals_apart
        )
    if spans:
        texts = list(read_gold_spans(spans))
        _check_labels(spans, (span[2] for _, marked in texts for span in marked), tagger.lexicon.labels)
        results["spans"] = score_tagger(RowTagger(nlp, tagger), texts)
    if output:
        with atomic_file(output, [model, terms, spans]) as draft:
            draft.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")
    if str(output) != "-":
        for kind, scores in results.items():
            _show(kind, scores)


def _check_labels(path: Path, gold: Iterable[str], learned: Iterable[str]) -> None:
    labels = sorted(set(gold))
    if not set(labels).intersection(learned):
        raise LexbootError(
            f"{path} shares no label with the model. It has {', '.join(labels[:20]) or 'none'}, "
            f"and the model has {', '.join(learned)}."
        )


def _show(kind: str, scores: Scores) -> None:
    measures = max((list(own) for own in scores.values()), key=len)
    rows = [[label, *(own.get(name, "-") for name in measures)] for label, own in scores.items()]
    say_table([[kind.title(), *measures], *rows])
    say()
