"""An experiment's table and chart, and the files that they are written to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...io.table_writer import Table, write_table
from .charts import Chart

SUMMARY = "experiments.md"
MARKER = ".lexboot-experiments"  # a folder that holds this may be replaced

Cell = str | int | float | None  # None where there is no figure


@dataclass(frozen=True)
class ExperimentResult:
    """One experiment's table, charts and notes. One that could not run has only notes."""

    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    charts: Sequence[Chart] = ()
    notes: list[str] = field(default_factory=list)

    def chart_files(self, name: str) -> dict[str, Chart]:
        """Give each chart a file: `name`.svg or, if there are several, `name`-1.svg and so on."""
        several = len(self.charts) > 1
        return {
            f"{name}-{n}.svg" if several else f"{name}.svg": chart for n, chart in enumerate(self.charts, 1)
        }

    def markdown(self, name: str) -> str:
        """Render the result as a Markdown section, which links to the `chart_files` of `name`."""
        table = [self.columns, ["---"] * len(self.columns), *self.rows] if self.rows else []
        blocks = [
            f"## {self.title}",
            "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in table),
            "\n".join(f"![{self.title}]({file})" for file in self.chart_files(name)),
            *self.notes,
        ]
        return "\n\n".join(filter(None, blocks))


def _cell(value: Cell) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else value or "-"


def write_results(results: Mapping[str, ExperimentResult], folder: Path) -> None:
    """Write `results` into `folder`: all in one Markdown page, and each by its name as TSV and SVG."""
    for name, result in results.items():
        if result.rows:
            with (folder / f"{name}.tsv").open("wb") as file:
                write_table(file, Table(result.columns, result.rows))
        for file_name, chart in result.chart_files(name).items():
            (folder / file_name).write_text(chart.svg(), encoding="utf-8")
    sections = [
        "# The experiments of Ahmadi (2012) and of the Basilisk slides",
        "They had their own corpora and gold lists. Compare the order of the runs, and not their level.",
        *(result.markdown(name) for name, result in results.items()),
    ]
    (folder / MARKER).touch()
    (folder / SUMMARY).write_text("\n\n".join(sections) + "\n", encoding="utf-8")
