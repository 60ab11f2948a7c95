"""Corrections that are made in a quote change the next model's tags as the reader meant."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from spacy_lexboot.model import load

from .pages import downloaded, downloaded_rows, names, press

pytestmark = pytest.mark.slow

REVIEWS = [
    "The music was great.",
    "The pizza was sweet.",
    "The shakshuka was delicious.",
    "The broth was very zingy.",
    "They brought cold tea.",
    "We ordered the soup somehow.",
    "The crust was not chewy.",
    "We noticed it beside the jukebox.",
]
SELECT = """(quote, word) => {
  const text = [...quote.childNodes].find((node) => node.data?.includes(word));
  getSelection().setBaseAndExtent(text, text.data.indexOf(word), text, text.data.indexOf(word) + word.length);
}"""


def tags(folder):
    """Each mention's label, with its polarity if it is an opinion."""
    rows = load(folder).tag(REVIEWS).itertuples()
    return {row.term: row.polarity if row.label == "SUBJECTIVE" else row.label for row in rows}


def correct(page, word, button):
    page.locator("#reviews mark").filter(has_text=re.compile(rf"\b{word}$")).click()
    press(page.locator("#correction"), button)
    press(page, "Done")


def add(page, word, button):
    page.locator("#reviews .said").filter(has_text=word).evaluate(SELECT, word)
    press(page, f"Add “{word}” as a term")
    press(page, button)


# Each term, how it is corrected and with which button, and the tag that the reader means it to get.
CORRECTIONS = [
    ("music", correct, "Reject", None),
    ("shakshuka", correct, "Reject", None),
    ("sweet", correct, "Negative", "negative"),
    ("zingy", correct, "Neutral", "neutral"),
    ("chewy", correct, "Move to ASPECT", "ASPECT"),
    ("noticed", add, "Add to ASPECT", "ASPECT"),
]
NEW_COMPLAINTS = [
    ("tea", correct, "Negative", "negative"),
    ("somehow", add, "Add to SUBJECTIVE, negative", "negative"),
]


@pytest.mark.parametrize(
    ("command", "corrections"),
    [
        ("learn", CORRECTIONS),
        ("analyze", CORRECTIONS),
        ("analyze", NEW_COMPLAINTS),
    ],
)
def test_corrections_change_the_tags(visit, lexboot, assets, analysis, tmp_path, command, corrections):
    folder, path = shutil.copytree(analysis, tmp_path / "analysis"), tmp_path / "report.html"
    model = folder / "model"
    before, meant = tags(model), {term: tag for term, *_, tag in corrections}
    assert all(before.get(term) != tag for term, tag in meant.items())
    assert not any(term in load(model).lexicon for term in ["shakshuka", "zingy"])
    load(model).report(REVIEWS, output=path)
    page = visit(path)
    press(page, "Reviews")
    for term, action, button, _ in corrections:
        action(page, term, button)
    expect(page.locator("mark[data-decision=reject]")).to_have_count(list(meant.values()).count(None))

    options = "--output", folder if command == "analyze" else model, "--n-process", 1
    lexboot(command, assets / "reviews.jsonl", "--decisions", downloaded(page), *options)
    later = tags(model)
    assert {term: later.get(term) for term in meant} == meant

    load(model).report(output=path)
    page = visit(path)
    press(page, "Decisions")
    assert set(names(page).all_inner_texts()) == set(meant)
    assert downloaded_rows(page) == []


def test_a_complaint_that_a_theme_implies_is_rejected_as_an_opinion_too(visit, analysis, tmp_path):
    path, groups = tmp_path / "report.html", {"noise": {"seeds": ["music"], "negative": ["music"]}}
    load(analysis / "model").report(["We asked about the music."], output=path, groups=groups)
    page = visit(path)
    press(page, "Reviews")
    for button, decided in [("Reject", "2"), ("Clear", "0"), ("Reject", "2")]:
        correct(page, "music", button)
        expect(page.locator("#decided")).to_have_text(decided)
    press(page, "Undo")
    expect(page.locator("#decided")).to_have_text("0")
    correct(page, "music", "Reject")
    assert downloaded_rows(page) == ["SUBJECTIVE music reject", "ASPECT music reject"]


def test_a_double_click_on_a_mark_decides_nothing(visit, analysis):
    page = visit(analysis / "report.html")
    page.locator("#overview mark").first.click()
    # Its second click lands on whichever button the dialog has put there.
    page.locator("#correction").get_by_role("button", name="Reject").dispatch_event("click", {"detail": 2})
    expect(page.locator("#decided")).to_have_text("0")
    press(page, "Reject")
    expect(page.locator("#decided")).to_have_text("1")
