"""`lexboot suggest`, before there are seeds and after there is a model."""

import csv
import shutil
from dataclasses import replace

import numpy as np

from spacy_lexboot.lexicon.lexicon import Entry, Lexicon
from spacy_lexboot.lexicon.seeds import parse_seeds, read_seeds
from spacy_lexboot.refine.questions import questions


def test_suggested_seeds_are_grouped_and_can_be_learned_from(lexboot, refused, assets, tmp_path):
    reviews, path = assets / "reviews.jsonl", tmp_path / "seeds.yml"
    printed = lexboot("suggest", reviews, "--output", path, "--n-process", 1).stdout
    seeds = read_seeds(path)
    assert all(label in printed for label in seeds)
    groups = {term: label for label, given in seeds.items() for term in given.seeds}
    assert len({groups["service"], groups["sauce"], groups["friendly"]}) == 3
    assert groups["friendly"] == groups["attentive"]
    assert not groups.keys() & {"thing", "time", "people"}
    lexboot("learn", reviews, "--seeds", path, "--output", tmp_path / "model", "--n-process", 1)
    assert "may hold your work" in refused("suggest", reviews, "--output", path)


def test_too_little_text_is_refused(refused, tmp_path):
    (tmp_path / "reviews.txt").write_text("The soup was good.\n")
    assert "too few" in refused("suggest", tmp_path / "reviews.txt", "--output", tmp_path / "seeds.yml")
    assert not (tmp_path / "seeds.yml").exists()


def test_questions_spread_over_the_doubtful_kinds():
    figures = {"sure": (1.0, 99), "a": (0.5, 90), "like a": (0.5, 80), "b": (0.5, 30), "no": (0.5, 999)}
    entries = [Entry("X", term, *numbers) for term, numbers in figures.items()]
    vectors = np.eye(4)[[0, 1, 1, 2, 3]]
    lexicon = Lexicon(parse_seeds({"X": {"seeds": ["seed"], "reject": ["no"]}}), entries, vectors=vectors)
    assert [q.entry.term for q in questions(lexicon, 2)] == ["a", "b"]
    assert [q.entry.term for q in questions(replace(lexicon, vectors=None), 9)] == [
        "a",
        "like a",
        "b",
        "sure",
    ]


def test_answers_are_never_lost_or_asked_for_again(lexboot, refused, assets, model_dir, tmp_path):
    model, path = shutil.copytree(model_dir, tmp_path / "model"), tmp_path / "questions.tsv"
    command = ["suggest", model, "--label", "ASPECT", "--count", 6, "--output", path]

    def asked():
        lexboot(*command)
        return list(csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))

    header, *rows = asked()
    assert [(row[0], row[2]) for row in rows] == [("ASPECT", "")] * 6
    for number, row in enumerate(rows):
        row[2] = ["yes", "no"][number % 2]
    path.write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), encoding="utf-8")
    assert "may hold your work" in refused(*command)
    lexboot("learn", assets / "reviews.jsonl", "-s", assets / "seeds.yml", "-o", model, "--decisions", path)
    assert not {row[1] for row in rows} & {row[1] for row in asked()}


def test_reviews_give_each_question_an_example(lexboot, assets, model_dir, sample_texts):
    printed = lexboot("suggest", model_dir, assets / "reviews.jsonl", "--count", 9, "--output", "-").stdout
    rows = list(csv.DictReader(printed.splitlines(), delimiter="\t"))
    assert len(rows) == 9
    for row in rows:
        assert row["term"][:3] in row["example"].lower()
        assert any(row["example"].strip("…") in text for text in sample_texts)


def test_an_unknown_label_is_refused(refused, model_dir):
    assert "DISH, ASPECT, SUBJECTIVE" in refused("suggest", model_dir, "--label", "FOOD")
