"""benchmarks/quality.py, on the bundled sample in the layout of docs/figures.md."""

import gzip
import importlib
import shutil

import pandas as pd
import pytest

import spacy_lexboot as lexboot


@pytest.fixture
def quality(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "benchmarks")
    return importlib.import_module("quality")


@pytest.fixture
def printed(quality, assets, tmp_path, monkeypatch, capsys):
    """printed(*arguments) runs the script, and returns the last cells of each line by its first word."""
    for source, name in [
        ("reviews.jsonl", "corpora/sample.jsonl.gz"),
        ("reviews.jsonl", "domains/categories-sample/corpus.jsonl.gz"),
        ("gold.jsonl", "domains/categories-sample/gold.jsonl.gz"),
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress((assets / source).read_bytes()))
    shutil.copy(assets / "seeds.yml", tmp_path / "domains/categories-sample")
    terms = pd.read_csv(assets / "gold_terms.tsv", sep="\t")
    terms["yes"], terms["either"] = terms["label"].where(terms["label"] == "DISH"), None
    (tmp_path / "narrow").mkdir()
    terms.to_csv(tmp_path / "narrow/sample.tsv", sep="\t")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["quality.py", str(tmp_path), *arguments, "--n-process", "1"])
        quality.main()
        lines = map(str.split, capsys.readouterr().out.splitlines())
        return {cells[0]: cells[1:] for cells in lines if cells}

    return run


def test_exact_spans_score_as_evaluate_does(printed, assets, model_dir):
    scores = lexboot.load(model_dir).evaluate(spans=assets / "gold.jsonl").set_index("label")
    exact, overlap = map(float, printed("categories")["categories-sample"])
    assert exact == round(scores.loc["(all)", "F1"], 3) < overlap


def test_a_lone_fine_category_scores_the_same_together(printed):
    category, alone, together, _ = printed("fine-sample")["sample"]
    assert category == "DISH" and alone == together and float(alone) > 0


def test_an_unknown_set_is_refused(printed, capsys):
    with pytest.raises(SystemExit):
        printed("fine-other")
    assert "Choose from categories-sample, fine-sample" in capsys.readouterr().err


def row(*spans, **more):
    return {
        "spans": [dict(zip(["start", "end", "label", "polarity"], s, strict=False)) for s in spans],
        **more,
    }


@pytest.mark.parametrize(
    ("found", "f1"),
    [
        ([(4, 8, "A")], 1),
        ([(0, 28, "A")], 1),
        ([(0, 29, "A")], 0),  # a whole clause
        ([(8, 12, "A")], 0),
        ([(4, 8, "B")], 0),
        ([(0, 3, "A"), (4, 8, "A")], 2 / 3),
        ([(0, 8, "A"), (4, 8, "A")], 2 / 3),
    ],
)
def test_a_gold_span_is_matched_once_by_overlap(quality, found, f1):
    assert quality.MEASURES["overlap"]([(row(*found), row((0, 8, "A")))]) == pytest.approx(f1)


def test_a_verdict_needs_the_target_and_polarity_and_a_triple_the_opinion_too(quality):
    def said(start, polarity):
        link = {"target": 0, "opinion": 1, "polarity": polarity}
        return row((0, 4, "TARGET"), (start, start + 3, "OPINION", polarity), opinions=[link])

    def scores(tagged):
        pairs = [(tagged, said(5, "negative"))]
        return [round(quality.MEASURES[name](pairs)) for name in ("complaints", "verdicts", "triples")]

    assert scores(said(6, "negative")) == [1, 1, 1]
    assert scores(said(9, "negative")) == [0, 1, 0]
    assert scores(said(5, "positive")) == [0, 0, 0]


def test_seeds_are_the_commonest_gold_terms(quality):
    gold = [
        row((0, 3, "TARGET"), (4, 8, "OPINION", "negative"), text="Tea cold"),
        *[row((0, 4, "TARGET"), (5, 9, "OPINION", "positive"), text="Beer cold")] * 2,
        row((0, 4, "OPINION", "negative"), (5, 9, "OPINION", "neutral"), text="Flat okay"),
    ]
    assert quality.commonest_terms(gold) == {
        "ASPECT": ["beer", "tea"],
        "SUBJECTIVE": {"positive": ["cold"], "negative": ["flat"]},
    }
