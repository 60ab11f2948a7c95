"""From reviews to themes and a report, in one call."""

import random

import pytest

import spacy_lexboot as lexboot
from spacy_lexboot import read_seeds

pytestmark = pytest.mark.slow


@pytest.fixture
def reviews(assets):
    return assets / "reviews.jsonl"


def test_it_writes_files_that_give_the_same_result_again(lexboot, reviews, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    printed = lexboot("analyze", reviews, "--output", first, "--n-process", 1).stdout
    groups = read_seeds(first / "groups.yml")
    assert 10 <= len(groups) <= 30 and list(groups)[-1] == "overall" and "harm" in printed
    assert "overpriced" in groups["price"].seeds and "place" in groups["overall"].seeds
    given = "--seeds", first / "seeds.yml", "--groups", first / "groups.yml"
    lexboot("analyze", "-", "--output", second, *given, "--n-process", 2, stdin=reviews.read_text("utf-8"))
    for name in ("themes.csv", "terms.csv", "changes.csv"):
        assert (first / name).read_bytes() == (second / name).read_bytes()


def test_edited_files_and_decisions_are_kept(reviews, assets, tmp_path):
    output = tmp_path / "analysis"
    lexboot.analyze(reviews, output, decisions={"ASPECT": {"patio": "reject"}})
    (output / "groups.yml").write_text(edited := "# Mine\ncrew: [waiter, server]\n")
    (output / "notes.txt").write_text("Call the manager.")
    seeds = (output / "seeds.yml").read_text()
    analysis = lexboot.analyze(reviews, output, where="stars<=3")
    assert analysis.themes["term"].tolist() == ["crew"] and "patio" not in analysis.model.lexicon
    assert (output / "groups.yml").read_text() == edited and (output / "notes.txt").exists()
    # What was never edited is drafted again, as it may not suit other reviews.
    lexboot.analyze(assets / "app" / "reviews.csv", output, groups={"tool": ["app"]})
    assert (output / "seeds.yml").read_text() != seeds and (output / "groups.yml").read_text() == edited


def test_a_word_of_unhappy_reviews_becomes_a_theme_of_complaints(sample_reviews, tmp_path):
    draw = random.Random(0)
    faults = [
        "They overbooked us.",
        "We were overbooked again.",
        "The overbooking was on Friday.",
        "Terrible overbooking.",
    ]
    rows = [
        {
            "text": f"{review.text} {draw.choice(faults)}" if review.rating <= 2 else review.text,
            "stars": review.rating,
        }
        for review in sample_reviews
    ]
    themes = lexboot.analyze(rows, tmp_path / "analysis").themes
    worst = themes.iloc[0]
    assert worst["term"] == "overbooking"
    assert worst["complaining"] >= 0.9 * sum(review.rating <= 2 for review in sample_reviews)


@pytest.mark.parametrize(
    "texts", [["Hello."], [""], ["Great pizza."], ["The soup was bad.", "Great pizza."] * 3]
)
def test_a_few_reviews_give_few_themes_and_no_crash(model_dir, texts, tmp_path):
    model = lexboot.load(model_dir)
    assert set(model.summarize(texts, themes=True)["term"]) <= {"pizza", "soup"}
    model.report(texts, output=tmp_path / "report.html")
    assert f'"reviews":{len(texts)},' in (tmp_path / "report.html").read_text("utf-8")


def test_the_latest_groups_given_are_those_of_later_runs(reviews, tmp_path):
    for groups in ({"crew": ["waiter"]}, {"cost": ["price"]}, None):
        analysis = lexboot.analyze(reviews, tmp_path / "analysis", groups=groups)
    assert analysis.themes["term"].tolist() == ["cost"]
