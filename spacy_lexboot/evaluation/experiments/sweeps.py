"""The parameter sweeps (Figures 14, 15 and 20) and the seed study (section 5.8)."""

import random
import statistics
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...lexicon.seeds import LabelSeeds
from .charts import Chart
from .results import Cell, ExperimentResult
from .study import ExperimentRun, Study

_BEST = ExperimentRun("Multi-F-Dlog", "ahmadi")
_SEED_POOL, _SEED_COUNTS, _DRAWS = 30, (5, 10, 15, 20), 5
_TAIL, _SHOWN = 3, 30  # occurrences: the most in the tail, and the most that a plot shows
# The thesis's less frequent seeds occur under 1,000 times, where its commonest occurs 21,441 times.
_LESS_FREQUENT = 1000 / 21441


def length_and_members(study: Study) -> ExperimentResult:
    """Sweep the minimum pattern length and the minimum members of a pattern on `study` (Figure 14)."""
    members = range(1, 11)
    lines = {
        f"Min-len-{length}": [
            _tuning_score(study, {"context.min_length": length, "ranker.pattern_score.min_members": count})
            for count in members
        ]
        for length in (3, 4, 5)
    }
    note = "The thesis chose a length of 4 and 5 members."
    return _sweep("Figure 14: pattern length and members", "Least members", members, lines, note)


def pool_size(study: Study) -> ExperimentResult:
    """Sweep the size of the pattern pool, both growing and fixed, on `study` (Figure 15)."""
    sizes = (10, 15, 20, 25)
    lines = {
        name: [
            _tuning_score(study, {"ranker.pool.size": size, "ranker.pool.growth": growth}) for size in sizes
        ]
        for name, growth in (("Growing", 1), ("Fixed", 0))
    }
    note = "The thesis chose a growing pool of 10, and found a fixed pool slightly worse."
    return _sweep("Figure 15: the pattern pool", "Patterns at first", sizes, lines, note)


def learned_adjectives(study: Study) -> ExperimentResult:
    """Sweep how many learned adjectives are trimmed from noun phrases on `study` (Figure 20)."""
    title, counts = "Figure 20: trimming learned adjectives", range(0, 501, 100)
    if not study.learned_opinions(1):
        return ExperimentResult(title, notes=["It was not run, as it needs an adjective label in the seeds."])
    lines = {
        "Learned": [
            study.judge(_BEST, opinions=study.learned_opinions(n)).average_precision() for n in counts
        ],
        "As in the tables": [study.judge(_BEST).average_precision()] * len(counts),
    }
    note = "The thesis found 100 best, and its own list better still."
    return _sweep(title, "Adjectives trimmed", counts, lines, note)


def seed_count(study: Study) -> ExperimentResult:
    """Measure mean average precision on `study` for random seed sets of several sizes (Figure 21)."""
    title = "Figure 21: the number of seeds"
    terms = study.index(_BEST).terms
    rivals = [seed for label, given in study.seeds.items() if label != study.label for seed in given.seeds]
    pool = [terms.texts[term] for term in np.setdiff1d(_right_terms(study), terms.find(rivals))[:_SEED_POOL]]
    draw = random.Random(0)
    rows: list[list[Cell]] = []
    means: dict[str, list[tuple[float, float]]] = {_BEST.name: [], "Default method": []}
    for count in (count for count in _SEED_COUNTS if count <= len(pool)):
        draws = [
            study.seeds | {study.label: LabelSeeds(tuple(draw.sample(pool, count)), unit="noun")}
            for _ in range(_DRAWS)
        ]
        rankings = (
            [study.judge(_BEST, seeds) for seeds in draws],
            [study.judge_default("noun", seeds) for seeds in draws],
        )
        for (name, line), judged in zip(means.items(), rankings, strict=True):
            scores = [ranking.average_precision() for ranking in judged]
            rows.append([name, count, statistics.mean(scores), statistics.stdev(scores)])
            line.append((count, statistics.mean(scores)))
    if not rows:
        return ExperimentResult(
            title, notes=["It was not run, as the reviews hold too few of the gold list's terms."]
        )
    note = (
        f"Each row is {_DRAWS} draws from the label's {len(pool)} commonest terms. "
        "The thesis found 5 seeds best, by a small margin."
    )
    return ExperimentResult(
        title, ["Run", "Seeds", "MAP", "Deviation"], rows, [Chart("Seeds", "MAP", means)], [note]
    )


def pattern_tail(study: Study) -> ExperimentResult:
    """Count the patterns that seeds find in `study`, and the share that are rare (Figures 22 and 23)."""
    index, right = study.index(_BEST), _right_terms(study)
    occurrences = index.counts.sum(axis=0)
    rare = occurrences <= _TAIL
    frequencies = index.terms.counts[right]
    less_frequent = right[frequencies < _LESS_FREQUENT * frequencies.max(initial=0)]
    rows: list[list[Cell]] = []
    curves = {}
    for name, patterns, reported in (
        ("Any two terms", np.arange(len(index.shared_terms)), (495_290, 0.63)),
        ("The 20 commonest seeds", index.patterns_of(right[:20])[0], (83_647, 0.45)),
        ("20 less frequent seeds", index.patterns_of(less_frequent[:20])[0], (12_660, 0.35)),
    ):
        rows.append([name, len(patterns), float(rare[patterns].mean()) if len(patterns) else None, *reported])
        curves[name] = _by_rank(occurrences[patterns])
    columns = [
        "Patterns of",
        "Number",
        f"Share seen at most {_TAIL} times",
        "Thesis's number",
        "Thesis's share",
    ]
    charts = [
        Chart("Patterns, commonest first (thousands)", f"Occurrences, up to {_SHOWN}", dict(lines))
        for lines in (list(curves.items())[:1], curves.items())
    ]
    return ExperimentResult("Figures 22 and 23: the patterns that seeds discover", columns, rows, charts)


def _by_rank(occurrences: NDArray) -> list[tuple[float, float]]:
    """The corners of the staircase of patterns' frequencies, against their ranks in thousands."""
    levels, sizes = np.unique(np.minimum(occurrences, _SHOWN), return_counts=True)
    edges = pairwise(np.append(0, sizes[::-1].cumsum()) / 1000)
    return [(x, level) for level, step in zip(levels[::-1], edges, strict=True) for x in step] or [(0, 0)]


def _right_terms(study: Study) -> NDArray:
    """The gold list's terms of the scored label, the commonest first."""
    gold = study.gold["noun"]
    return study.index(_BEST).terms.find(term for term in gold if gold[term] == study.label)


def _tuning_score(study: Study, settings: Mapping[str, Any]) -> float:
    """The thesis tunes its baseline, which has feedback but no discount (section 4.6.1)."""
    overrides = {f"method.nouns.{name}": value for name, value in settings.items()}
    return study.judge(
        ExperimentRun("Multi-F", "ahmadi-multi-f", overrides), study.tuning_seeds
    ).average_precision()


def _sweep(
    title: str, setting: str, values: Sequence[int], lines: Mapping[str, list[float]], note: str
) -> ExperimentResult:
    chart = Chart(
        setting, "AveP", {name: list(zip(values, line, strict=True)) for name, line in lines.items()}
    )
    rows: list[list[Cell]] = [[name, *line] for name, line in lines.items()]
    return ExperimentResult(title, [f"AveP by {setting.lower()}", *map(str, values)], rows, [chart], [note])


SWEEPS: dict[str, Callable[[Study], ExperimentResult]] = {
    "figure-14": length_and_members,
    "figure-15": pool_size,
    "figure-20": learned_adjectives,
    "figure-21": seed_count,
    "figure-23": pattern_tail,
}
