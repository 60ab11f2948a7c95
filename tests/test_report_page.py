"""The report, in a real browser."""

import csv
import io
import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from spacy_lexboot.report.survey import Survey

from spacy_lexboot.io.table_writer import Table, write_table
from spacy_lexboot.lexicon.decision_files import read_decisions
from spacy_lexboot.lexicon.lexicon import Entry, Lexicon, Pattern
from spacy_lexboot.lexicon.seeds import LabelSeeds
from spacy_lexboot.model import load
from spacy_lexboot.pipeline.hosts import make_model
from spacy_lexboot.report.page import render_report

pytestmark = pytest.mark.slow

OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"]
MARKUP = [
    "</script><script>window.ran=1</script>",
    "<img src=x onerror=window.ran=1>",
    '"><svg onload=window.ran=1>',
    "<!--<script>",
    "{{ 7 * 7 }} {text}",
]


@pytest.fixture(scope="module")
def browser(require):
    require(path := shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in OFFLINE)]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """visit(path) opens a report in a new tab. An error, or a request for anything else, fails the test."""
    context = browser.new_context(offline=True, viewport={"width": 1200, "height": 700})
    problems = []

    def open_page(path, script=""):
        page = context.new_page()
        page.add_init_script(script)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not problems


def lexicon_of(entries, patterns=()):
    labels = {entry.label: LabelSeeds((entry.term,)) for entry in reversed(entries)}
    labels = dict(sorted(labels.items()))
    opinions = tuple({entry.label for entry in entries if entry.unit == "adjective"})
    return Lexicon(labels, entries, list(patterns), opinion_labels=opinions)


@pytest.fixture
def write(tmp_path):
    def write_report(lexicon):
        path = tmp_path / "report.html"
        path.write_text(render_report("model", lexicon, Survey(lexicon)), "utf-8")
        return path

    return write_report


@pytest.fixture
def small(write):
    entries = [
        Entry("DISH", "pizza", 1.0, 9, origin="seed"),
        Entry("DISH", "crème brûlée", 0.9, 30),
        Entry("DISH", "patio", 0.8, 100, variants=("pattio",)),
        Entry("DISH", "table", 0.2, 4),
        Entry("PLACE", "bar", 0.9, 5),
        Entry("TONE", "cheap", 0.9, 5, polarity="positive", unit="adjective"),
    ]
    return write(lexicon_of(entries, [Pattern("DISH", "a side of _", 2.0, 3, 4, 9)]))


def terms(page):
    return page.locator(".row bdi")


def downloaded(page):
    with page.expect_download() as waiting:
        page.click("#download")
    assert waiting.value.suggested_filename == "decisions.tsv"
    return waiting.value.path()


def rows_of(page):
    header, *rows = csv.reader(io.StringIO(downloaded(page).read_text("utf-8")), delimiter="\t")
    assert header == ["label", "term", "decision", "polarity", "pattern"]
    return [" ".join(filter(None, row)) for row in rows]


def test_search_sort_and_filter(visit, small):
    page = visit(small)
    expect(terms(page)).to_have_text(["pizza", "crème brûlée", "patio", "table"])
    expect(page.locator("#plot")).to_contain_text("cut 0.5: 3 terms")
    page.get_by_role("button", name="Mentions").click()
    expect(terms(page)).to_have_text(["patio", "crème brûlée", "pizza", "table"])
    page.get_by_role("button", name="Mentions").click()
    expect(terms(page).first).to_have_text("table")
    for query, found in [("CREME", ["crème brûlée"]), ("pattio", ["patio"]), ("bar", [])]:
        page.fill("#search", query)
        expect(terms(page)).to_have_text(found)
    expect(page.locator("#labels .count")).to_have_text(["0 found", "1 found", "0 found"])
    page.fill("#search", "")
    page.select_option("#show", "under")
    expect(terms(page)).to_have_text(["table"])


def test_keys_decide_and_a_reload_loses_nothing(visit, small):
    page = visit(small)
    page.keyboard.type("ja2r]]n]")
    page.get_by_role("button", name="Patterns").click()
    page.keyboard.type("ar")
    page.reload()
    expect(page.locator(".row .reject")).to_have_count(1)
    assert rows_of(page) == [
        "DISH crème brûlée accept",
        "DISH patio PLACE",
        "DISH table reject",
        "TONE cheap negative",
        "DISH reject a side of _",
    ]


def test_the_mouse_decides_too(visit, small):
    page = visit(small)
    terms(page).nth(2).click()
    page.select_option("#relabel", "2 PLACE")
    page.locator("#plot").click(position={"x": page.locator("#plot").bounding_box()["width"] - 9, "y": 40})
    page.click("#accept")
    assert rows_of(page) == ["DISH patio PLACE", "DISH table accept"]


def test_typing_a_search_and_browser_shortcuts_decide_nothing(visit, small):
    page = visit(small)
    page.keyboard.press("Control+a")
    page.keyboard.type("/pat")
    expect(page.locator("#decided")).to_have_text("0")
    page.keyboard.press("Enter")
    page.keyboard.press("r")
    assert rows_of(page) == ["DISH patio reject"]


def test_undo_goes_back_to_the_term(visit, small):
    page = visit(small)
    page.keyboard.type("akr]u")
    expect(page.locator("#name")).to_have_text("pizza")
    assert rows_of(page) == ["DISH pizza accept"]


def test_clearing_a_downloaded_decision_takes_it_back(visit, small):
    page = visit(small)
    page.keyboard.type("jakc2")
    assert rows_of(page) == ["DISH crème brûlée PLACE"]
    page.keyboard.type("kc")
    assert rows_of(page) == ["DISH crème brûlée forget", "PLACE crème brûlée forget"]


def test_two_tabs_share_their_decisions(visit, small):
    first, second = visit(small), visit(small)
    first.keyboard.type("a")
    second.keyboard.type("jr")
    expect(first.locator("#decided")).to_have_text("2")
    first.get_by_role("button", name="Decisions", exact=True).click()
    expect(first.locator(".row")).to_have_count(2)
    first.once("dialog", lambda dialog: dialog.accept())
    first.click("#forget")
    expect(second.locator("#decided")).to_have_text("0")


def test_without_storage_it_warns_and_still_downloads(visit, small):
    page = visit(small, "Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.keyboard.type("r")
    expect(page.locator("#unsaved")).to_be_visible()
    assert rows_of(page) == ["DISH pizza reject"]


def test_the_download_is_written_as_the_exports_are(visit, write):
    odd = ["=1+1", "-ish", "'@home", '12" pie', '"big" one', "it's"]
    page = visit(write(lexicon_of([Entry("+A", term, 0.9) for term in odd])))
    page.keyboard.type("r" * len(odd))
    expected = io.BytesIO()
    columns = ["label", "term", "decision", "polarity", "pattern"]
    write_table(expected, Table(columns, [["+A", term, "reject", "", ""] for term in odd]))
    assert downloaded(page).read_text("utf-8") == expected.getvalue().decode()


def test_a_long_lexicon_draws_only_the_rows_in_sight(visit, write):
    page = visit(write(lexicon_of([Entry("A", f"term{n}", 1 - n / 40_000, n) for n in range(20_000)])))
    page.keyboard.press("End")
    expect(terms(page).last).to_have_text("term19999")
    expect(terms(page).last).to_be_in_viewport()
    assert page.locator("*").count() < 1000
    page.fill("#search", "term1234")
    expect(terms(page)).to_have_count(11)


def test_markup_stays_text(browser, lexboot, tmp_path):
    label = MARKUP[1]
    entries = [Entry(label, term, 0.9, variants=(term,)) for term in ["pizza", *MARKUP]]
    entries.append(Entry(MARKUP[2], "great", 1.0, polarity="positive", unit="adjective"))
    model, reviews, path = tmp_path / "model", tmp_path / "reviews.jsonl", tmp_path / "report.html"
    make_model(None, lexicon_of(entries, [Pattern(label, text, 1, 1, 1, 1) for text in MARKUP])).to_disk(
        model
    )
    reviews.write_text("".join(json.dumps({"text": f"Great pizza {text}"}) + "\n" for text in MARKUP))
    lexboot("report", model, reviews, "--output", path)
    # The escaping must hold alone, without the page's content security policy behind it.
    page = browser.new_page(offline=True, bypass_csp=True)
    page.goto(path.as_uri())
    page.get_by_role("button", name=label).click()
    expect(terms(page)).to_have_text(["pizza", *MARKUP])
    page.keyboard.type("1" * len(entries))
    for view in ["Patterns", "Opinions", "Decisions", "Reviews"]:
        page.get_by_role("button", name=view, exact=True).click()
        assert page.locator("img, [onload], [onerror]").count() == 0
    expect(page.locator("#reviews mark small").filter(has_text=label).first).to_be_visible()
    expect(page.locator("#opinions")).to_contain_text(label)
    assert page.locator("script").count() == 2
    assert page.evaluate("window.ran") is None
    page.close()


def test_decisions_on_the_sample_reach_the_next_model(visit, lexboot, assets, model_dir, tmp_path):
    reviews, path = assets / "reviews.jsonl", tmp_path / "report.html"
    lexboot("report", model_dir, reviews, "--output", path)
    page = visit(path)
    terms(page).nth(12).click()
    term = page.locator("#name").inner_text()
    expect(page.locator(".example mark").first).to_contain_text(term[:3], ignore_case=True)
    expect(page.locator("#more")).to_contain_text("Patterns behind it")
    page.keyboard.press("r")
    decisions = shutil.copy(downloaded(page), tmp_path / "decisions.tsv")
    [decision] = read_decisions(decisions, ["DISH", "ASPECT", "SUBJECTIVE"]).decisions
    model = tmp_path / "model"
    lexboot("learn", reviews, "--seeds", assets / "seeds.yml", "--decisions", decisions, "--output", model)
    assert term not in [entry.term for entry in load(model).lexicon.trusted(decision.label)]

    # The next report of the same corpus still has the decision, though it no longer lists the term.
    lexboot("report", model, "--output", path)
    assert rows_of(visit(path)) == [f"{decision.label} {term} reject"]
