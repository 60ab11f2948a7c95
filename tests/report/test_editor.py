"""The report's lists of terms, patterns and decisions, under the mouse and the keys."""

import io
import re

import pytest
from playwright.sync_api import expect

from spacy_lexboot.io.table_writer import Table, write_table
from spacy_lexboot.lexicon.decision_files import DECISION_COLUMNS
from spacy_lexboot.lexicon.lexicon import Entry

from .pages import (
    LONG_PATTERN,
    decide,
    downloaded,
    downloaded_rows,
    lexicon_of,
    names,
    press,
    row,
    type_in_list,
)

pytestmark = pytest.mark.slow


def test_search_sort_and_filter(visit, small):
    page = visit(small)
    expect(page.locator("#plot")).to_contain_text("cut 0.5: 5 terms")
    press(page, "Mentions")
    expect(names(page)).to_have_text(["patio", "crème brûlée", "pizza", "rice", "ice cream", "ice"])
    page.keyboard.press("Enter")
    expect(names(page).first).to_have_text("ice")
    for query, found in [("CREME", ["crème brûlée"]), ("pattio", ["patio"]), ("bar", [])]:
        page.fill("#search", query)
        expect(names(page)).to_have_text(found)
    expect(page.locator("#labels .count")).to_have_text(["0 found", "1 found", "0 found"])
    page.fill("#search", "")
    page.select_option("#show", "under")
    expect(names(page)).to_have_text(["ice"])


def test_a_search_chooses_the_term_itself_and_stays_in_its_view(visit, small):
    page = visit(small)
    press(page, "Mentions")
    page.fill("#search", "ice")
    expect(names(page)).to_have_text(["ice cream", "ice"])
    expect(page.locator("#name")).to_have_text("ice")
    press(page, "Patterns")
    expect(names(page)).to_have_count(2)
    press(page, "Terms")
    expect(page.locator("#search")).to_have_value("ice")


def test_a_long_list_draws_few_rows_and_keeps_its_sort_and_position_through_back(visit, report_of):
    page = visit(report_of(lexicon_of([Entry("A", f"term{n}", 1 - n / 40_000, n) for n in range(20_000)])))
    press(page, "Mentions")
    row(page, "term19997").click()
    page.locator(".scroller").evaluate("list => list.scrollTop = list.scrollHeight / 2")
    expect(row(page, "term9995")).to_be_in_viewport()
    assert page.locator("*").count() < 1000
    press(page, "Patterns")
    page.go_back()
    expect(row(page, "term9995")).to_be_in_viewport()
    expect(page.locator("#name")).to_have_text("term19997")


def test_keys_decide_and_a_reload_loses_nothing(visit, small):
    page = visit(small)
    type_in_list(page, "ja2r]]n]")
    press(page, "Patterns")
    type_in_list(page, "ar")
    page.reload()
    expect(page.locator(".row .reject")).to_have_count(1)
    assert downloaded_rows(page) == [
        "DISH crème brûlée accept",
        "DISH patio PLACE",
        "DISH rice reject",
        "TONE cheap negative",
        "DISH reject a side of _",
    ]


def test_clear_after_reject_spares_the_next_row(visit, small):
    page = visit(small)
    decide(page, "rice", "Accept")
    decide(page, "patio", "Reject")
    press(page, "Clear")
    assert downloaded_rows(page) == ["DISH rice accept"]
    type_in_list(page, "rc")
    assert downloaded_rows(page) == ["DISH rice accept"]


def test_a_double_click_or_a_held_key_decides_once_and_undo_goes_back(visit, small):
    page = visit(small)
    row(page, "patio").click()
    page.get_by_role("button", name="Reject").dblclick()
    expect(page.locator(".row .reject")).to_have_count(1)
    row(page, "rice").click()
    for _ in range(3):
        page.keyboard.down("r")
    expect(page.locator(".row .reject")).to_have_count(2)
    press(page, "Patterns")
    press(page, "Undo")
    expect(page.locator("#name")).to_have_text("rice")
    assert downloaded_rows(page) == ["DISH patio reject"]


def test_typing_decides_nothing_outside_the_list(visit, small):
    page, downloads = visit(small), []
    page.on("download", lambda download: downloads.append(download))
    page.keyboard.type("pad thai")
    expect(page.locator("#search")).to_have_value("pad thai")
    page.fill("#search", "")
    for control in ["#show", "#actions >> text=Move to PLACE", "#labels button", ".head button", "#add"]:
        page.locator(control).first.focus()
        for key in ["ArrowDown", "ArrowUp", *"ard2"]:
            page.keyboard.press(key)
    page.focus("#table")
    page.keyboard.press("Control+a")
    expect(page.locator("#decided")).to_have_text("0")
    assert not downloads
    page.keyboard.type("/pat\nr")
    assert downloaded_rows(page) == ["DISH patio reject"]


def test_the_list_of_decisions_follows_each_change(visit, small):
    page = visit(small)
    type_in_list(page, "jrrr")
    press(page, "Decisions")
    decide(page, "crème brûlée", "Accept")
    expect(page.locator("#name")).to_have_text("crème brûlée")
    row(page, "patio").click()
    page.get_by_role("button", name="Clear").dblclick()
    expect(names(page)).to_have_text(["rice", "crème brûlée"])
    expect(page.locator("#next-step")).to_contain_text("--decisions decisions.tsv")


def test_a_phone_shows_a_term_with_its_decision_and_its_buttons(visit, small):
    page = visit(small, width=390, is_mobile=True, has_touch=True)
    decide(page, "crème brûlée", "Move to PLACE")
    for part in [names(page).nth(1), page.locator(".row .relabel"), page.locator("#actions")]:
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


# The words that are split between lines, and the names that are cut short.
BROKEN = """() => {
  const broken = [];
  for (const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    if (!texts.currentNode.parentElement.checkVisibility()) continue;
    for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
    }
  }
  const isCut = (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 2;
  const cut = [...document.querySelectorAll(".row > *, .row .name")].filter(isCut);
  return [...broken, ...cut.map((node) => node.textContent)];
}"""


@pytest.mark.parametrize("width", [390, 900])
def test_no_word_is_broken_and_no_pattern_is_cut(visit, small, analysis, width):
    page = visit(small, width=width)
    type_in_list(page, "j2[n]")
    for view in ["Decisions", "Terms", "Patterns"]:
        press(page, view)
        assert page.evaluate(BROKEN) == []
    expect(names(page).last).to_have_text(LONG_PATTERN)
    page = visit(analysis / "report.html")
    assert page.evaluate(BROKEN) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_download_is_written_as_the_exports_are(visit, report_of):
    odd = ["=1+1", "-ish", "'@home", " =a", '12" pie', "it's", "-5", "-1,200.5 %", "+1.5", "+44", "-.5e3"]
    odd += ["-5 stars", "-٣", "a\tb", "\x01=a", "a\rb", "\n+a"]
    page = visit(report_of(lexicon_of([Entry("+A", term, 0.9) for term in odd])))
    type_in_list(page, "r" * len(odd))
    expected = io.BytesIO()
    write_table(expected, Table(DECISION_COLUMNS, [["+A", term, "reject", "", ""] for term in odd]))
    assert downloaded(page).read_bytes() == expected.getvalue()


def test_a_pattern_shows_its_terms_and_a_term_its_examples(visit, analysis):
    page = visit(analysis / "report.html")
    press(page, "Terms")
    page.fill("#search", "crust")
    expect(page.locator("#more mark:not(.dimmed)").first).to_contain_text("crust")
    press(page, "Patterns")
    page.fill("#search", "the _ was")
    expect(page.locator("#more code").filter(has_text=re.compile("^service$"))).to_be_visible()
    term = page.locator("#more mark:not(.dimmed)").first.inner_text()
    expect(page.locator("#more .said").first).to_contain_text(f"the {term} was", ignore_case=True)
