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
    "They gave us a refund.",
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


@pytest.mark.parametrize("command", ["learn", "analyze"])
def test_corrections_change_the_tags(visit, lexboot, assets, analysis, tmp_path, command):
    folder, path = shutil.copytree(analysis, tmp_path / "analysis"), tmp_path / "report.html"
    model = folder / "model"
    before = tags(model)
    print(before)
    assert not any(term in load(model).lexicon for term in ["shakshuka", "zingy"])
    load(model).report(REVIEWS, output=path)
    page = visit(path)
    press(page, "Reviews")
    correct(page, "music", "Reject")
    correct(page, "shakshuka", "Reject")
    correct(page, "sweet", "Negative")
    correct(page, "zingy", "Neutral")
    correct(page, "refund", "Negative")
    correct(page, "chewy", "Move to ASPECT")
    add(page, "somehow", "Add to SUBJECTIVE, negative")
    add(page, "noticed", "Add to ASPECT")
    expect(page.locator("mark[data-decision=reject]")).to_have_text(["music", "shakshuka"])
    meant = {"music": None, "shakshuka": None, "sweet": "negative", "zingy": "neutral", "refund": "negative"}
    meant |= {"chewy": "ASPECT", "somehow": "negative", "noticed": "ASPECT"}
    assert all(before.get(term) != tag for term, tag in meant.items())

    options = "--output", folder if command == "analyze" else model, "--n-process", 1
    lexboot(command, assets / "reviews.jsonl", "--decisions", downloaded(page), *options)
    later = tags(model)
    assert {term: later.get(term) for term in meant} == meant

    load(model).report(output=path)
    page = visit(path)
    press(page, "Decisions")
    assert set(names(page).all_inner_texts()) == set(meant)
    assert downloaded_rows(page) == []


def test_a_double_click_on_a_mark_decides_nothing(visit, analysis):
    page = visit(analysis / "report.html")
    page.locator("#overview mark").first.click()
    # Its second click lands on whichever button the dialog has put there.
    page.locator("#correction").get_by_role("button", name="Reject").dispatch_event("click", {"detail": 2})
    expect(page.locator("#decided")).to_have_text("0")
    press(page, "Reject")
    expect(page.locator("#decided")).to_have_text("1")
