"""From a file of reviews to findings in one call: learn, draft themes, summarise and report."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

lazy from pandas import DataFrame

from .io.atomic import atomic_folder
from .io.outputs import OutputPath, paths_among
from .io.printing import Printout, counted
from .io.reviews import TextField, read_reviews
from .io.table_writer import Table, write_table
from .learning import Recipe, choose_method, stored_lexicon
from .lexicon.decision_files import decision_sources
from .lexicon.seed_files import seeds_text
from .lexicon.seeds import Seeds, as_seeds, read_seeds
from .lexicon.storage import fingerprint
from .methods.configs import import_code
from .model import Model, learned_model, several
from .pipeline.bootstrapper import GivenSeeds
from .pipeline.corpora import ReviewSource
from .pipeline.hosts import Base, row_tagger
from .pipeline.names import MODEL_MARKER
from .report.examples import ExampleFinder
from .report.page import render_report
from .scheduling import open_workers
from .summary.figures import Lines
from .summary.filters import Where, parse_conditions
from .summary.findings import Findings, choose_themes, gather_findings
from .summary.groups import Grouping, read_groups
from .summary.printout import describe_shifts, describe_summary
from .summary.rows import Listing, Summary
from .summary.selection import Selection, select_reviews
from .summary.views import change_table, summary_table

SEEDS_FILE, GROUPS_FILE, REPORT_FILE, MODEL_FOLDER = "seeds.yml", "groups.yml", "report.html", "model"
_MARKER = ".lexboot-analysis.json"  # holds the hash of each file that we wrote, and whether we drafted it
_KEPT = "# Once you edit this file, `lexboot analyze` uses it as it is. Delete it to have it drafted again."
_HEADERS = {
    SEEDS_FILE: "# Each label, with the words from which it is learned.",
    GROUPS_FILE: """# Each theme, with its terms. A phrase that ends in one of them counts too.
# To mention a term under `negative` is to complain. The group `overall` is for the product as a whole.""",
}
_MOST_TERMS = 2000  # of a label, in the table of terms


@dataclass(frozen=True, repr=False)
class Analysis:
    """What `analyze` found. It prints as the command does.

    Attributes:
        model: The model that it learned.
        report: The path of the report.
    """

    model: Model
    report: Path
    _tables: dict[str, Table]
    _printout: Printout

    def __repr__(self) -> str:
        return self._printout

    @property
    def themes(self) -> DataFrame:
        """The themes, the most harmful first, with the columns of `Model.summarize`."""
        return self._tables["themes"].frame()

    @property
    def terms(self) -> DataFrame:
        """Each label's most mentioned terms, with the same columns."""
        return self._tables["terms"].frame()

    @property
    def changes(self) -> DataFrame:
        """The changes in themes over time that chance does not explain."""
        return self._tables["changes"].frame()


def analyze(
    reviews: Any,
    output: OutputPath,
    *,
    seeds: GivenSeeds | None = None,
    groups: Any = None,
    decisions: Any = None,
    known: Any = None,
    by: str | Iterable[str] | None = None,
    date_field: str | None = None,
    period: str | None = None,
    day_first: bool | None = None,
    where: Where = None,
    base: Base = None,
    code: Path | str | None = None,
    text_field: TextField = None,
    rating_field: str | None = None,
    encoding: str | None = None,
    n_process: int = 1,
    scheduler: str | None = None,
) -> Analysis:
    """Find what reviews complain of, what that costs in stars and what changed, and write a report.

    `lexboot.learn` documents the other arguments.

    Args:
        output: The folder to write. Its model's decisions are kept, and so are its seeds.yml and groups.yml
            if you have edited them.
        seeds: The seeds, in place of those in the folder or those that it would choose.
        groups: The themes, likewise.
        by: The fields whose values are segments, such as a shop, in place of those that it would choose.
        date_field: The field of the date, likewise.
        period: week, month, quarter or year, likewise.
        day_first: Whether 03/04/2026 has the day first, where no date of the field shows it.
        where: Conditions on the reviews to count, such as "stars<=2". It learns from all the reviews.
    """
    output = Path(output)
    import_code(code)
    selection = Selection(several(by), date_field, period, day_first, parse_conditions(where), True)
    if "-" in map(str, paths_among([reviews])):  # standard input can be read only once
        reviews = list(read_reviews(reviews, text_field, rating_field, encoding))
    source = ReviewSource(reviews, text_field, rating_field, encoding=encoding)
    files = _EditableFiles(output)
    labels = files.choose(SEEDS_FILE, None if seeds is None else as_seeds(seeds))
    themes = files.choose(GROUPS_FILE, None if groups is None else read_groups(groups))
    method, block = choose_method(None, None, None, {})
    recipe = Recipe(source, labels or {}, method, source.base(base), n_process, scheduler, False, False)
    with (
        atomic_folder(output, _MARKER, paths_among([source.paths, recipe.base])) as folder,
        select_reviews(source.reviews(), selection) as chosen,
    ):
        previous = stored_lexicon(output / MODEL_FOLDER, fresh=False)
        run = recipe.run(previous, False, decision_sources(decisions), known)
        model = learned_model(run, previous, block, output / MODEL_FOLDER)
        with atomic_folder(folder / MODEL_FOLDER, MODEL_MARKER) as draft:
            model.nlp.to_disk(draft)
        tagger, examples = row_tagger(model.nlp), ExampleFinder(model.lexicon)
        with open_workers(n_process, scheduler) as workers:
            themes = choose_themes(chosen, tagger, workers) if themes is None else themes
            with gather_findings(chosen, tagger, workers, themes, named_only=True, scanner=examples) as found:
                command = "lexboot analyze REVIEWS --output DIR"
                page = render_report(output.resolve().name, model.lexicon, found, examples, command)
                tables, lines = _summaries(
                    found, {"model": fingerprint(model.lexicon), "threshold": model.threshold}
                )
        (folder / REPORT_FILE).write_bytes(page)
        for name, table in tables.items():
            with (folder / f"{name}.csv").open("wb") as file:
                write_table(file, table, "csv", for_excel=True)
        files.write(folder, {SEEDS_FILE: run.recipe.seeds, GROUPS_FILE: themes})
    advice = (
        f"Open {output / REPORT_FILE}. To change the themes, edit {output / GROUPS_FILE} and run this again."
    )
    printout = Printout.of([*files.notes, *run.notes, "", *lines, "", advice])
    return Analysis(model, output / REPORT_FILE, tables, printout)


def _summaries(findings: Findings, about: dict[str, Any]) -> tuple[dict[str, Table], list[str | Table]]:
    """The tables to write, by name, and what to print."""
    reviews = findings.reviews
    whole = replace(findings, reviews=replace(reviews, segments={}, periods=None))
    themes = Summary(whole, Listing(themes=True))
    terms = Summary(
        replace(whole, lines=Lines.of(findings.lines.remarks, Grouping(findings.lexicon))),
        Listing(top=_MOST_TERMS),
    )
    timeline = Summary(replace(findings, reviews=replace(reviews, segments={})), Listing(themes=True))
    tables = {
        "themes": summary_table(themes, about),
        "terms": summary_table(terms, about),
        "changes": change_table(timeline),
    }
    lines = [f"The themes of {counted(len(reviews), 'review')}:", *describe_summary(themes)]
    return tables, [*lines, "", *describe_shifts(timeline)] if reviews.periods else lines


class _EditableFiles:
    """The seeds and groups files in an analysis's `folder`, which are never replaced once they are edited."""

    def __init__(self, folder: Path) -> None:
        self._folder, marker = folder, folder / _MARKER
        self._written: dict[str, list[Any]] = json.loads(marker.read_bytes()) if marker.is_file() else {}
        self._drafted: set[str] = set()
        self.notes: list[str] = []

    def choose(self, name: str, given: Seeds | None) -> Seeds | None:
        """What the user has `given` now, or else gave or wrote before as the file `name`, or else None."""
        path = self._folder / name
        if given is not None:
            if self._is_edited(name):
                self.notes.append(f"{path} has your edits, so it is kept, but this run does not use it.")
            return given
        if path.is_file() and (self._is_edited(name) or not self._written[name][1]):
            self.notes.append(f"Using your {path}.")
            return read_seeds(path)
        self._drafted.add(name)
        return None

    def write(self, draft: Path, contents: dict[str, Seeds]) -> None:
        """Write the files into the folder's `draft`, or carry them over if they are edited."""
        written = {}
        for name, seeds in contents.items():
            if self._is_edited(name):
                shutil.copyfile(self._folder / name, draft / name)
            elif seeds:
                (draft / name).write_text(f"{_HEADERS[name]}\n{_KEPT}\n\n{seeds_text(seeds)}", "utf-8")
                written[name] = [_hash(draft / name), name in self._drafted]
        (draft / _MARKER).write_text(json.dumps(written), "utf-8")

    def _is_edited(self, name: str) -> bool:
        path = self._folder / name
        return path.is_file() and _hash(path) not in self._written.get(name, ())


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
