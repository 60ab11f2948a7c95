import csv
import shlex
from collections import Counter
from xml.etree import ElementTree

import pytest
from weasel.util import load_project_config

from spacy_lexboot.evaluation.experiments.charts import Chart
from spacy_lexboot.evaluation.sampling import draw


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture(scope="module")
def gold(files, words):
    rows = [f"{word}\t{label}\n" for label, own in words.items() for word in own]
    # "spicy ramen" has a dish's contexts, so every run on phrases makes one mistake.
    (files / "gold.tsv").write_text("".join(["term\tlabel\n", *rows, "spicy ramen\tNONE\n", "pho\tDISH\n"]))
    return files / "gold.tsv"


def workflow_arguments(root, **variables):
    project = load_project_config(root, overrides={f"vars.{name}": str(v) for name, v in variables.items()})
    [command] = [command for command in project["commands"] if command["name"] == "experiments"]
    # A list of nothing but variables would be joined into one path, which the workflow then misses.
    assert all((root / dependency).exists() for dependency in command["deps"])
    return shlex.split(command["script"][0])[2:]


def test_the_workflow_writes_every_table_and_curve(root, files, gold, lexboot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lexboot(
        *workflow_arguments(root, reviews=files / "parsed.spacy", seeds=files / "seeds.yml", gold_terms=gold)
    )
    folder = tmp_path / "metrics/experiments"
    names = {f"table-{n}" for n in range(18, 27)} | {f"figure-{n}" for n in (14, 15, 20, 21)}
    several = {f"{name}-{n}" for name in ("figure-23", "slides") for n in (1, 2)}
    assert {path.stem for path in folder.glob("*.svg")} == names | several
    assert {path.stem for path in folder.glob("*.tsv")} == names | {"figure-23", "slides"}
    assert {row["Run"] for row in read(folder / "figure-21.tsv")} == {"Multi-F-Dlog", "Default method"}
    # Each of the four runs finds the three dishes that are no seeds. The baseline adds the ten people.
    dishes = [
        (row["Correct"], row["Precision"]) for row in read(folder / "slides.tsv") if row["Label"] == "DISH"
    ]
    assert dishes == [("3", "1")] * 4 + [("3", f"{3 / 13:g}")]
    rows = {(row["Run"], row["Source"]): row["AveP"] for row in read(folder / "table-19.tsv")}
    # Three of the four dishes that are no seeds occur, and they come first.
    assert (rows["Multi-F-Dlog", "here"], rows["Multi-F-Dlog", "thesis"]) == ("0.75", "0.272")
    assert ("Default method", "here") in rows
    # Seven seeds cannot give a pattern eight members.
    by_members = read(folder / "figure-14.tsv")[1]
    assert (by_members["7"], by_members["8"]) == ("0.75", "0")
    assert "not run" not in (folder / "experiments.md").read_text()


def test_the_workflow_asks_for_a_gold_list(root, refused):
    assert "--vars.gold_terms" in refused(*workflow_arguments(root))


def test_runs_that_need_a_parse_are_named_when_there_is_none(files, gold, lexboot, tmp_path):
    given = [files / "reviews.txt", "-s", files / "seeds.yml", "--terms", gold, "-o", tmp_path]
    lexboot("experiments", *given, "--only", "table-25", "--only", "slides")
    assert "It was not run, as it needs a parse" in (tmp_path / "experiments.md").read_text()
    assert "ContextVector-NPs was not run, as it needs a parse" in (tmp_path / "experiments.md").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"), [(["--only", "table-1"], "table-18, "), (["--label", "WINE"], "DISH, ASPECT")]
)
def test_refusals_list_the_valid_values(arguments, message, files, gold, refused, tmp_path):
    given = [files / "reviews.txt", "-s", files / "seeds.yml", "--terms", gold, "-o", tmp_path]
    assert message in refused("experiments", *given, *arguments)


@pytest.mark.parametrize("points", [[(0, 0)], [(1, 0.4), (2, 0.4)], [(0, 0.391), (500, 0.4)]])
def test_a_chart_is_xml_and_its_text_stays_text(points):
    chart = ElementTree.fromstring(Chart("x", "y", {"<b> & c": points}).svg())
    assert "<b> & c" in chart.itertext()


def test_sample_lists_candidates_and_never_overwrites_labels(lexboot, refused, tmp_path):
    (tmp_path / "reviews.txt").write_text("We ate a delicious pizza. The pizza was cold.\n")
    arguments = ["sample", tmp_path / "reviews.txt", "--output", tmp_path / "gold.tsv"]
    lexboot(*arguments)
    rows = read(tmp_path / "gold.tsv")
    assert {row["term"]: row["frequency"] for row in rows} == {
        "cold": "1",
        "delicious": "1",
        "delicious pizza": "1",
        "pizza": "2",
    }
    assert (rows[0]["label"], rows[0]["example"]) == ("", "the pizza was cold .")
    assert "may hold your labels" in refused(*arguments)


def test_the_draw_is_repeatable_and_even():
    assert draw(range(100), 5, 1) == draw(range(100), 5, 1) != draw(range(100), 5, 2)
    counts = Counter(item for seed in range(1000) for item in draw(range(10), 3, seed))
    assert len(counts) == 10 and all(240 < count < 360 for count in counts.values())
