"""The experiment of the Basilisk slides: four bootstrappers and a baseline, on every noun label."""

from typing import Any

from ...methods.published.learner import given_terms
from ..terms import judge
from .charts import Chart
from .results import Cell, ExperimentResult
from .study import ExperimentRun, Study, Unavailable

_TITLE = "The Basilisk slides: one category and many"
_WORDS, _STEP = 1000, 50  # for each label, and between the points of a curve
_BASELINE = "All head nouns"


def _run(name: str, method: str, settings: dict[str, Any]) -> ExperimentRun:
    return ExperimentRun(name, method, {"method.nouns.ranker.rounds": _WORDS // 5, **settings})


_RUNS = (
    _run(
        "Meta-bootstrapping", "meta-bootstrapping", {"method.nouns.unit": {"@misc": "lexboot.HeadNouns.v1"}}
    ),
    _run("Basilisk, one category", "basilisk", {"method.nouns.ranker.conflict": None}),
    _run(
        "Basilisk, many, simple",
        "basilisk",
        {"method.nouns.ranker.conflict": {"@misc": "lexboot.HighestScore.v1"}},
    ),
    _run("Basilisk, many, diff", "basilisk", {}),
)


def compare_bootstrappers(study: Study) -> ExperimentResult:
    """Learn 1,000 head nouns for each noun label of `study` in each way, and measure their precision."""
    try:
        learned = {run.name: study.learn_nouns(run) for run in _RUNS}
    except Unavailable as reason:
        return ExperimentResult(_TITLE, notes=[f"It was not run, as {reason}."])
    rows: list[list[Cell]] = []
    charts, nouns = [], study.head_nouns()
    for label in learned[_RUNS[0].name]:
        curves: dict[str, list[tuple[float, float]]] = {}
        for name, words in [*((name, own[label]) for name, own in learned.items()), (_BASELINE, nouns)]:
            judged, correct, precision = _score(study, label, words)
            rows.append([label, name, len(words), judged, correct, precision])
            if name == _BASELINE:
                points = [(0, precision), (min(_WORDS, len(words)), precision)]
            else:
                sizes = [*range(_STEP, len(words), _STEP), len(words)]
                points = [(size, _score(study, label, words[:size])[2]) for size in sizes]
            if precision is not None:
                curves[name] = [(size, share) for size, share in points if share is not None]
        if curves:
            charts.append(Chart("Words learned", f"Precision of {label}", curves))
    note = "Words are learned from all the corpus's head nouns. Precision is over those in the gold list."
    columns = ["Label", "Run", "Words", "Judged", "Correct", "Precision"]
    return ExperimentResult(_TITLE, columns, rows, charts, [note])


def _score(study: Study, label: str, words: list[str]) -> tuple[int, int, float | None]:
    """How many of the words are judged, how many are correct, and their precision."""
    hits = judge(words, study.gold["noun"], label, given_terms(study.seeds[label]), plurals_apart=True).hits
    return len(hits), sum(hits), sum(hits) / len(hits) if hits else None
