"""Print the figures of docs/figures.md, which also gives the data's sources and the folder's layout.

python benchmarks/quality.py DATA [NAME ...] [--seeds files|gold|none] [--draw N]

A name is a group (lexicons, spans, reviews, languages, categories or fine), or one set of a group, such as
spans-menuner, reviews-pets or fine-muc4. With no name, it scores every set that DATA holds.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from statistics import fmean, harmonic_mean
from typing import Any

import pandas as pd
from quality_scores import OPINION_LABELS, TARGET_LABELS, Row, f1, labelled, links, spans_with
from quality_seeds import commonest_terms, drawn_terms

import spacy_lexboot as lexboot
from spacy_lexboot.evaluation.terms import UNSCORED, judge
from spacy_lexboot.io.gold import read_gold_terms
from spacy_lexboot.io.printing import Printout
from spacy_lexboot.io.table_writer import Table
from spacy_lexboot.io.tables import read_rows

Figures = Iterator[tuple[str, dict[str, float]]]  # each row's name, and its scores by measure

# The gold spans' sets, each with the name of its seeds.
SPAN_SEEDS = {
    "yelp-food": "restaurants",
    "menuner": "restaurants",
    "semeval14-restaurants": "semeval-restaurants",
    "aste14-restaurants": "semeval-restaurants",
    "semeval14-laptops": "laptops",
}
MEASURES = {
    "dishes": partial(f1, claims=spans_with("label", "DISH")),
    "aspect terms": partial(f1, claims=spans_with("label", *TARGET_LABELS)),
    "opinion terms": partial(f1, claims=spans_with("label", *OPINION_LABELS)),
    "exact triples": partial(f1, claims=links("target", "opinion")),
    "targets": partial(f1, claims=spans_with("label", *TARGET_LABELS), overlap=True),
    "praise": partial(f1, claims=spans_with("polarity", "positive"), overlap=True),
    "complaints": partial(f1, claims=spans_with("polarity", "negative"), overlap=True),
    "verdicts": partial(f1, claims=links("target"), overlap=True),
    "triples": partial(f1, claims=links("target", "opinion"), overlap=True),
    "exact": partial(f1, claims=labelled),
    "overlap": partial(f1, claims=labelled, overlap=True),
}
_AVERAGED = ("reviews", "categories", "fine")
_FINE_REVIEWS = 40_000
_USABLE_F1 = 0.3


@dataclass(frozen=True)
class Data:
    """A data `folder`, with where the `seeds` come from, and the `draw` of a fine category's seeds."""

    folder: Path
    seeds: str = "files"
    draw: int = 0
    n_process: int = 1

    def sets(self) -> dict[str, Callable[[], Figures]]:
        """What scores each set that the folder holds, by a name that starts with the set's group."""
        domains = {path.name: partial(self.domain, path) for path in sorted(self.folder.glob("domains/*-*"))}
        if self.seeds == "none":  # it then learns aspects and opinions, and only the review sets mark those
            return {name: score for name, score in domains.items() if name.startswith("reviews")}
        found: dict[str, Callable[[], Figures]] = {}
        if (self.folder / "terms").is_dir():
            found["lexicons"] = self.lexicons
        for name in SPAN_SEEDS:
            if (path := self.folder / f"spans/{name}.jsonl").is_file():
                found[f"spans-{name}"] = partial(self.spans, path)
        fine = sorted(self.folder.glob("narrow/*.tsv"))
        return found | domains | {f"fine-{path.stem}": partial(self.fine, path) for path in fine}

    def lexicons(self) -> Figures:
        """Score the restaurant lexicons against the lists of terms."""
        phrases = read_gold_terms(self.folder / "terms/phrases.tsv")
        adjectives = read_gold_terms(self.folder / "terms/adjectives.tsv")
        # A dish or an aspect is wrong as an opinion word. The other phrases were not judged for that.
        things = {term: label for term, label in phrases.items() if label in TARGET_LABELS}
        gold = {"DISH": phrases, "ASPECT": phrases, "SUBJECTIVE": things | adjectives}
        for size in (300, 2000, None):
            model = self._learn(self._corpus("restaurants", size), self._seed_file("restaurants"))
            for label in ["DISH"] if size else gold:
                scores = _term_scores(model, label, gold[label])
                yield f"{label}, {size or 'all'} reviews", scores

    def spans(self, path: Path) -> Figures:
        """Score exact spans, with models that learn from the restaurant reviews or the laptops' texts."""
        gold, name = _rows(path), SPAN_SEEDS[path.stem]
        seeds = self._seeds(self._seed_file(name), gold)
        if "opinions" in gold[0]:
            measures = ["exact triples"]
        else:
            measures = ["dishes"] if name == "restaurants" else ["aspect terms", "opinion terms"]
        corpus = [row["text"] for row in gold] if name == "laptops" else self._corpus("restaurants")
        yield path.stem, _span_scores(self._learn(corpus, seeds), gold, measures)

    def domain(self, folder: Path) -> Figures:
        """Score a set that has a corpus of its own."""
        gold, language = _rows(folder / "gold.jsonl.gz"), folder / "language"
        base = f"{language.read_text('utf-8').strip()}_core_news_md" if language.is_file() else None
        model = self._learn(folder / "corpus.jsonl.gz", self._seeds(folder / "seeds.yml", gold), base=base)
        if folder.name.startswith("categories"):
            measures = ["exact", "overlap"]
        else:
            measures = (
                ["praise", "complaints", "verdicts", "triples"] if "opinions" in gold[0] else ["targets"]
            )
        yield folder.name, _span_scores(model, gold, measures)

    def fine(self, path: Path) -> Figures:
        """Score each category of a list of terms, learned alone and beside the list's other categories."""
        listed = pd.read_csv(path, sep="\t", dtype=str, na_filter=False).to_dict("records")
        corpus, seeds = self._corpus(path.stem, _FINE_REVIEWS), drawn_terms(listed, self.draw)
        together = self._learn(corpus, seeds)
        for label in seeds:
            gold = {row["term"]: _verdict(row, label) for row in listed}
            models = {"alone": self._learn(corpus, {label: seeds[label]}), "together": together}
            scores = {}
            for name, model in models.items():
                own = _term_scores(model, label, gold)
                scores[name] = float(harmonic_mean([own["precision"], own["recall"]]))
            yield f"{path.stem} {label}", scores | {"usable": float(scores["alone"] >= _USABLE_F1)}

    def _corpus(self, name: str, size: int | None = None) -> Path | list[Row]:
        path = self.folder / f"corpora/{name}.jsonl.gz"
        return _rows(path, size) if size else path

    def _seed_file(self, name: str) -> Path:
        return self.folder.resolve().parent / f"seeds/{name}.yml"

    def _seeds(self, file: Path, gold: list[Row]) -> Any:
        return {"files": file, "gold": commonest_terms(gold), "none": None}[self.seeds]

    def _learn(self, reviews: Any, seeds: Any, base: str | None = None) -> lexboot.Model:
        return lexboot.learn(reviews, seeds, base=base, n_process=self.n_process)


def _rows(path: Path, size: int | None = None) -> list[Row]:
    return [row for _, row in islice(read_rows(path, columns=["text"]), size)]


def _verdict(row: Row, category: str) -> str:
    if category in row["yes"].split():
        return category
    return UNSCORED if category in row["either"].split() else "NONE"


def _term_scores(model: lexboot.Model, label: str, gold: dict[str, str]) -> dict[str, float]:
    return judge(model.terms(label)["term"], gold, label, model.lexicon.labels[label].seeds).scores()


def _span_scores(model: lexboot.Model, gold: list[Row], measures: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        tagged = Path(folder, "tagged.jsonl")
        model.tag([row["text"] for row in gold], output=tagged)
        pairs = list(zip(_rows(tagged), gold, strict=True))
    return {name: MEASURES[name](pairs) for name in measures}


def tabulate(group: str, figures: Figures) -> Table:
    """Return a `group`'s table, with a row of means if its sets are alike."""
    rows = dict(figures)
    measures = list(dict.fromkeys(name for own in sorted(rows.values(), key=len)[::-1] for name in own))
    if group in _AVERAGED:
        rows["mean"] = {name: fmean(own[name] for own in rows.values()) for name in measures}
    cells = [[name, *(own.get(measure, "-") for measure in measures)] for name, own in rows.items()]
    return Table([group, *measures], cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument(
        "--seeds",
        choices=["files", "gold", "none"],
        default="files",
        help="the seeds files, each label's commonest gold terms, or no seeds (for the review sets)",
    )
    parser.add_argument("--draw", type=int, default=0, help="which draw of the fine categories' seeds")
    parser.add_argument("--n-process", type=int, default=-1, help="by default, all cores")
    given = parser.parse_args()
    sets = Data(given.data, given.seeds, given.draw, given.n_process).sets()
    groups = {name: name.split("-")[0] for name in sets}
    if not sets:
        parser.error(f"{given.data} holds no set. docs/figures.md gives the layout.")
    if unknown := set(given.names) - {*sets, *groups.values()}:
        parser.error(f"no set is named {', '.join(sorted(unknown))}. Choose from {', '.join(sets)}.")
    chosen = [name for name in sets if not given.names or {name, groups[name]} & set(given.names)]
    try:
        for group, names in groupby(chosen, groups.__getitem__):
            table = tabulate(group, (row for name in names for row in sets[name]()))
            print(Printout.of([table, ""]), flush=True)
    except lexboot.LexbootError as error:
        parser.exit(1, f"Error: {error}\n")


if __name__ == "__main__":
    main()
