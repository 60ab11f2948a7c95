"""Decisions across tabs, browsers, and the reports of one model and the next."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from spacy_lexboot.lexicon.decisions import History

from .pages import (
    after,
    decide,
    decision_file,
    downloaded,
    downloaded_rows,
    names,
    press,
    row,
    type_in_list,
)

pytestmark = pytest.mark.slow


def test_a_fresh_browser_shows_the_models_decisions_and_takes_them_back(visit, small, report_of):
    page = visit(small)
    type_in_list(page, "jjr2[n]")
    press(page, "Patterns")
    decide(page, "a side of _", "Reject")
    first = downloaded(page)

    page = visit(report_of(after(first)), fresh=True)
    press(page, "Decisions")
    expect(names(page)).to_have_text(["patio", "rice", "rice", "cheap", "a side of _"])
    expect(page.locator(".row").filter(has_text="in the model")).to_have_count(5)
    assert downloaded_rows(page) == []
    for view, name in [("Terms", "patio"), ("Patterns", "a side of _")]:
        press(page, view)
        page.keyboard.type(name)
        expect(page.locator(".row .reject")).to_have_count(1)
        decide(page, name, "Clear")
    second = downloaded(page)
    assert {decision.text for decision in History.of(after(first, second)).decisions} == {"rice", "cheap"}


@pytest.mark.parametrize(
    ("button", "is_downloaded", "newer"),
    [
        ("Accept", True, ("DISH", "patio", "reject")),
        ("Reject", True, ("DISH", "patio", "forget")),
        ("Accept", False, ("DISH", "patio", "reject")),
        ("Accept", False, ("DISH", "Patios", "reject")),
        ("Accept", False, ("PLACE", "patio", "accept")),
        ("Move to PLACE", False, ("PLACE", "patio", "reject")),
    ],
)
def test_a_stale_decision_never_reverses_a_file(
    visit, small, report_of, tmp_path, button, is_downloaded, newer
):
    page = visit(small)
    decide(page, "patio", button)
    files = [downloaded(page)] if is_downloaded else []
    decide(page, "rice", "Reject")
    files.append(decision_file(tmp_path / "newer.tsv", newer, ("DISH", "ice", "accept")))
    page = visit(report_of(after(*files)))
    assert downloaded_rows(page) == ["DISH rice reject"]
    press(page, "Decisions")
    expect(page.locator("#set-aside")).to_contain_text("patio")


def test_a_decision_that_reached_a_model_leaves_the_browser(visit, small, report_of):
    page = visit(small)
    decide(page, "patio", "Reject")
    page = visit(report_of(after(downloaded(page))))
    expect(row(page, "patio")).to_contain_text("reject")
    # A file that forgets the decision gives the first model again.
    assert downloaded_rows(visit(small)) == []


def test_a_change_of_mind_after_a_download_reaches_the_next_report(visit, small, report_of):
    page = visit(small)
    decide(page, "patio", "Move to PLACE")
    decide(page, "rice", "Accept")
    first = downloaded(page)
    decide(page, "patio", "Clear")
    decide(page, "rice", "Reject")
    second = downloaded(visit(report_of(after(first))))
    assert [decision[:3] for decision in History.of(after(first, second)).decisions] == [
        ("DISH", "rice", "reject")
    ]


def test_undownloaded_decisions_of_the_first_release_survive(visit, small):
    store = hashlib.sha256(b"(['DISH', 'PLACE', 'TONE'], None, None)").hexdigest()[:12]
    record = {"label": "DISH", "term": "patio", "pattern": "", "decision": "PLACE", "polarity": ""}
    item = (
        f'lexboot:{store}:["DISH","patio",""]',
        json.dumps(record | {"sent": [], "withdrawn": [], "time": 1}),
    )
    page = visit(small, f"localStorage.setItem(...{json.dumps(item)})")
    expect(row(page, "patio")).to_contain_text("PLACE")
    assert downloaded_rows(page) == ["DISH patio PLACE"]


def test_two_tabs_share_their_decisions(visit, small):
    type_in_list(first := visit(small), "a")
    second = visit(small)
    type_in_list(second, "jr")
    first.bring_to_front()
    press(first, "Decisions")
    expect(names(first)).to_have_count(2)
    first.once("dialog", lambda dialog: dialog.accept())
    first.click("#forget")
    expect(second.locator("#decided")).to_have_text("0")


def test_without_storage_it_warns_and_still_downloads(visit, small):
    page = visit(small, "Storage.prototype.setItem = () => { throw new Error('full'); }")
    decide(page, "rice", "Reject")
    expect(page.locator("#unsaved")).to_be_visible()
    assert downloaded_rows(page) == ["DISH rice reject"]
