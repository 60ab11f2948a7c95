"""Tables 18 to 26: runs side by side, each with the figures that the thesis reports for it."""

from dataclasses import dataclass
from itertools import accumulate

from ..terms import JudgedRanking
from .charts import Chart
from .results import Cell, ExperimentResult
from .study import ExperimentRun, Study, Unavailable

CUTOFFS = (50, 100, 150, 250, 350, 500)
MEASURES = ("AveP", *(f"P@{k}" for k in CUTOFFS))

# The thesis's MEASURES for each method and unit.
_REPORTED = {
    ("ahmadi", "noun"): (0.272, 0.96, 0.89, 0.827, 0.764, 0.729, 0.68),
    ("basilisk", "noun"): (0.241, 0.74, 0.75, 0.74, 0.728, 0.703, 0.662),
    ("basilisk-lexical", "noun"): (0.247, 0.72, 0.71, 0.72, 0.744, 0.757, 0.666),
    ("ahmadi-single", "noun"): (0.046, 0.32, 0.35, 0.347, 0.304, 0.3, 0.274),
    ("ahmadi-multi", "noun"): (0.214, 0.98, 0.88, 0.8, 0.724, 0.614, 0.542),
    ("ahmadi-multi-f", "noun"): (0.263, 0.96, 0.89, 0.827, 0.764, 0.726, 0.66),
    ("ahmadi-linear", "noun"): (0.259, 0.98, 0.88, 0.82, 0.756, 0.714, 0.654),
    ("ahmadi-exponential", "noun"): (0.24, 0.84, 0.78, 0.76, 0.72, 0.683, 0.648),
    ("ahmadi-unmodified", "noun"): (0.229, 0.94, 0.9, 0.8, 0.704, 0.683, 0.598),
    ("ahmadi-c-value", "noun"): (0.222, 0.92, 0.84, 0.78, 0.696, 0.64, 0.604),
    ("ahmadi-suffixes", "noun"): (0.199, 0.92, 0.85, 0.78, 0.708, 0.6, 0.536),
    ("ahmadi-nouns", "noun"): (0.261, 0.82, 0.84, 0.807, 0.74, 0.72, 0.69),
    ("ahmadi-dependency", "noun"): (0.149, 0.7, 0.61, 0.587, 0.524, 0.506, 0.504),
    ("ahmadi-dependency-nouns", "noun"): (0.209, 0.82, 0.76, 0.733, 0.692, 0.62, 0.59),
    ("context-vectors-nouns", "noun"): (0.173, 0.88, 0.75, 0.667, 0.604, 0.566, 0.508),
    ("context-vectors", "noun"): (0.135, 0.9, 0.8, 0.693, 0.54, 0.451, 0.384),
    ("ahmadi", "adjective"): (0.258, 0.98, 0.99, 0.967, 0.936, 0.877, 0.836),
    ("context-vectors", "adjective"): (0.286, 1.0, 0.99, 0.98, 0.96, 0.95, 0.89),
}


@dataclass(frozen=True)
class Comparison:
    """One of the thesis's tables. Called with a `Study`, it scores its runs and the default method."""

    title: str
    runs: list[ExperimentRun]

    def __call__(self, study: Study) -> ExperimentResult:
        rows: list[list[Cell]] = []
        curves, notes = {}, []
        for run in self.runs:
            try:
                judged = study.judge(run)
            except Unavailable as reason:
                notes.append(f"{run.name} was not run, as {reason}.")
                continue
            rows.append([run.name, "here", *_measures(judged)])
            curves[run.name] = _curve(judged)
            if not run.overrides:
                rows.append([run.name, "thesis", *_REPORTED[run.method, run.unit]])
        if not rows:
            return ExperimentResult(self.title, notes=notes)
        default = study.judge_default(self.runs[0].unit)
        rows.append(["Default method", "here", *_measures(default)])
        chart = Chart("Entries learned", "Correct entries", curves | {"Default method": _curve(default)})
        return ExperimentResult(self.title, ["Run", "Source", *MEASURES], rows, [chart], notes)


def _measures(judged: JudgedRanking) -> list[Cell]:
    return list(map(judged.scores(CUTOFFS).get, MEASURES))


def _curve(judged: JudgedRanking) -> list[tuple[float, float]]:
    points = list(enumerate(accumulate(judged.hits, initial=0)))
    return [*points[:-1:10], points[-1]]


_TRIMMED_PHRASES = {"@misc": "lexboot.NounPhrases.v1", "strategy": {"@misc": "lexboot.WithoutOpinions.v1"}}

TABLES = {
    "table-18": Comparison(
        "Table 18: against Basilisk",
        [
            ExperimentRun("Multi-F-Dlog", "ahmadi"),
            ExperimentRun("Basilisk", "basilisk"),
            # Head nouns cannot match a gold list's phrases, so this shows Basilisk on equal terms.
            ExperimentRun("Basilisk on phrases", "basilisk", {"method.nouns.unit": _TRIMMED_PHRASES}),
            ExperimentRun("Basilisk-lexical", "basilisk-lexical"),
        ],
    ),
    "table-19": Comparison(
        "Table 19: preventing drift",
        [
            ExperimentRun("Single", "ahmadi-single"),
            ExperimentRun("Multi", "ahmadi-multi"),
            ExperimentRun("Multi-F", "ahmadi-multi-f"),
            ExperimentRun("Multi-F-Dlog", "ahmadi"),
        ],
    ),
    "table-20": Comparison(
        "Table 20: discount functions",
        [
            ExperimentRun("Multi-F-Dlog", "ahmadi"),
            ExperimentRun("Multi-F-Dlinear", "ahmadi-linear"),
            ExperimentRun("Multi-F-Dexp", "ahmadi-exponential"),
        ],
    ),
    "table-21": Comparison(
        "Table 21: multi-word terms",
        [
            ExperimentRun("Unmodified", "ahmadi-unmodified"),
            ExperimentRun("C-Value", "ahmadi-c-value"),
            ExperimentRun("NP-Suffixes", "ahmadi-suffixes"),
            ExperimentRun("Subjective-Mod", "ahmadi"),
        ],
    ),
    "table-22": Comparison(
        "Table 22: phrases ranked by single nouns",
        [ExperimentRun("Single-Nouns", "ahmadi-nouns"), ExperimentRun("Subjective-Mod", "ahmadi")],
    ),
    "table-23": Comparison(
        "Table 23: windows against dependency triples",
        [ExperimentRun("Lexical", "ahmadi"), ExperimentRun("Dependency", "ahmadi-dependency")],
    ),
    "table-24": Comparison(
        "Table 24: against context vectors, on single nouns",
        [
            ExperimentRun("Bootstrapping-Nouns", "ahmadi-dependency-nouns"),
            ExperimentRun("ContextVector-Nouns", "context-vectors-nouns"),
        ],
    ),
    "table-25": Comparison(
        "Table 25: against context vectors, on noun phrases",
        [
            ExperimentRun("Bootstrapping-NPs", "ahmadi-dependency"),
            ExperimentRun("ContextVector-NPs", "context-vectors"),
        ],
    ),
    "table-26": Comparison(
        "Table 26: subjective adjectives",
        [
            ExperimentRun("Bootstrapping-Adj", "ahmadi", unit="adjective"),
            ExperimentRun("Context-Vector-Adj", "context-vectors", unit="adjective"),
        ],
    ),
}
