"""The report's findings, and the sentences behind each figure."""

import csv
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from spacy_lexboot.lexicon.lexicon import Entry, Pattern
from spacy_lexboot.model import load
from spacy_lexboot.pipeline.hosts import make_model

from .pages import downloaded_rows, lexicon_of, names, press, type_in_list

pytestmark = pytest.mark.slow

MARKUP = [
    "</script><script>window.ran=1</script>",
    "<img src=x onerror=window.ran=1>",
    '"><svg onload=window.ran=1>',
    "<!--<script>",
    "{{ 7 * 7 }} {text}",
]
# Clicks each of some figures, and reads the drawer with all its quotes shown.
READ_DRAWERS = """(figures) => figures.map((figure) => {
  figure.dispatchEvent(new MouseEvent("click"));
  const sides = [...document.querySelectorAll("#drawer section")].map((side) => {
    for (const more = side.querySelector("button"); !more.hidden; ) more.click();
    const quotes = [...side.querySelectorAll("blockquote:has(mark:not(.dimmed))")];
    return [side.firstChild.textContent, quotes.map((quote) => quote.lastChild.textContent)];
  });
  return [figure.title || figure.textContent, document.querySelector("#drawer-title").textContent, sides];
})"""


def read_drawers(figures):
    """Yield each figure's words, its drawer's title, and the numbers of complaints and of praise there."""
    for words, title, sides in figures.evaluate_all(READ_DRAWERS):
        for heading, captions in sides:
            assert int(heading.split()[0]) == len(captions) == len(set(captions)), title
        yield words, title, [len(captions) for _, captions in sides]


def table(path):
    return {row["term"]: row for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}


def test_every_figure_opens_as_many_reviews_as_it_counts(visit, analysis):
    # Chromium refuses a flood of changes to its history.
    page = visit(analysis / "report.html", "history.replaceState = () => {}")
    for kind in ["themes", "terms"]:
        rows = table(analysis / f"{kind}.csv")
        drawers = list(read_drawers(page.locator(f"#ranked-{kind} .complaint_share .figure")))
        assert len(drawers) >= 10
        for _, title, counts in drawers:
            assert counts == [int(rows[title]["complaining"]), int(rows[title]["praising"])]
    for plots in [".trend .target", ".segment"]:
        drawers = list(read_drawers(page.locator(plots)))
        assert sum(sum(counts) for *_, counts in drawers) > 50
        for words, _, counts in drawers:
            assert counts == list(map(int, re.findall(r"\n(\d+) review", words)))


def test_the_themes_are_ranked_by_harm_and_can_be_sorted(visit, analysis):
    page, rows = visit(analysis / "report.html"), table(analysis / "themes.csv")
    shown = page.locator("#ranked-themes th bdi")
    expect(shown).to_have_text([name for name in rows if name != "overall"])
    expect(page.locator("#overview li blockquote")).to_have_count(5)
    press(page.locator("#ranked-themes"), "Reviews that praise")
    praise = [int(rows[name]["praising"]) for name in shown.all_inner_texts()]
    assert praise == sorted(praise, reverse=True)
    page.locator("#ranked-themes .praise_share .figure").first.click()
    expect(page.locator("#praising .about").first).to_be_in_viewport()
    expect(page.locator("#praising .about").first).to_have_text(re.compile(r"★ 5 · \d{4}-\d\d-\d\d · review"))
    page.emulate_media(media="print")
    expect(page.locator("#drawer")).to_be_hidden()
    expect(page.locator("#views")).to_be_hidden()
    expect(page.locator(".trend").first).to_be_visible()


def test_back_and_escape_close_the_sentences_and_stay_on_the_page(visit, analysis):
    page = visit(analysis / "report.html")
    figures, drawer = page.locator("#overview li .figure"), page.locator("#drawer")
    figures.nth(0).click()
    figures.nth(1).click()
    page.go_back()
    expect(drawer).to_be_hidden()
    figures.nth(2).click()
    drawer.locator("mark").first.click()
    page.keyboard.press("Escape")
    expect(page.locator("#correction")).to_be_hidden()
    expect(drawer).to_be_visible()
    page.evaluate("[1, 2].forEach(() => dispatchEvent(new KeyboardEvent('keydown', {key: 'Escape'})))")
    expect(drawer).to_be_hidden()
    expect(figures.nth(2)).to_be_focused()
    press(page, "Reviews")
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()


def test_a_change_opens_all_its_periods_and_an_empty_period_has_no_point(visit, model_dir, tmp_path):
    days = [date(2026, 1, 1) + timedelta(day) for day in range(181)]
    reviews = [
        {"text": "The service was " + ("terrible." if day.month > 4 else "great."), "date": str(day)}
        for day in days
        if day.month != 2
    ]
    path = tmp_path / "report.html"
    load(model_dir).report(reviews, output=path, groups={"service": ["service"]}, period="month")
    page = visit(path)
    [(words, title, counts)] = read_drawers(page.locator("#changes .figure").filter(has_text="complaints"))
    assert words == "service: complaints rose from 2026-05, from 0.0% of reviews to 100%"
    assert (title, counts) == ("service: 2026-05 to 2026-06", [61, 0])
    expect(page.locator(".trend .negative circle")).to_have_count(5)


def test_patterns_of_a_parse_get_terms_and_examples(visit, tmp_path):
    expected = {
        "ordered <dobj>": "pizza",
        "<subj> was burnt": "toast",
        "bowl (noun) of <np>": "rice",
        "came VBD:prep_with:NN _": "salad",
        "fried _": "rice",
        "0 _": "salad",
    }
    entries = [Entry("DISH", term, 0.9) for term in ["pizza", "toast", "rice", "salad", "fried rice"]]
    lexicon = lexicon_of(entries, [Pattern("DISH", text, 1, 1, 1, 1) for text in expected])
    make_model(None, lexicon).to_disk(tmp_path / "model")
    reviews = ["We ordered a pizza.", "My toast got burnt.", "A bowl of rice.", "It came with a salad."]
    load(tmp_path / "model").report(
        [*reviews, "Try the fried rice.", "We had 12 salads."], output=tmp_path / "report.html"
    )
    page = visit(tmp_path / "report.html")
    press(page, "Patterns")
    for term in expected.values():
        expect(page.locator("#more code")).to_have_text([term])
        expect(page.locator("#more .said")).to_contain_text(term)
        type_in_list(page, "j")


def test_markup_stays_text(visit, tmp_path):
    label, theme, field = MARKUP[1], MARKUP[0], MARKUP[2]
    entries = [Entry(label, term, 0.9, variants=(term,)) for term in ["pizza", *MARKUP]]
    entries.append(Entry(MARKUP[2], "awful", 1.0, polarity="negative", unit="adjective"))
    model, path = tmp_path / "{{ 7 }} &amp;", tmp_path / "report.html"
    patterns = [Pattern(label, text, 1, 1, 1, 1) for text in MARKUP]
    make_model(None, lexicon_of(entries, patterns)).to_disk(model)
    reviews = [{"text": f"The pizza was awful, {text}", field: text} for text in MARKUP]
    load(model).report(reviews, output=path, groups={theme: ["pizza"]}, by=field)
    # The escaping must hold alone, without the page's content security policy behind it.
    page = visit(path, bypass_csp=True)
    expect(page.locator("h1")).to_have_text(model.name)
    expect(page.locator("#overview strong")).to_have_text(theme)
    expect(page.get_by_role("heading", name=f"By {field}")).to_be_visible()
    assert sorted(page.locator(".segment bdi").all_inner_texts()) == sorted(MARKUP)
    page.locator(".segment").filter(has_text=MARKUP[4]).click()
    expect(page.locator("#drawer-title")).to_have_text(f"{theme}: {MARKUP[4]}")
    page.locator("#drawer mark").filter(has_text="pizza").click()
    expect(page.locator("#correction-facts")).to_contain_text(label)
    press(page, "Done")
    press(page, "Reviews")
    expect(page.locator("#reviews .said").last).to_have_text(reviews[-1]["text"])
    press(page, "Terms")
    page.get_by_role("button", name=label).first.click()
    expect(names(page)).to_have_text(["pizza", *MARKUP])
    type_in_list(page, "1" * len(entries[:-1]))
    for view in ["Patterns", "Decisions"]:
        press(page, view)
        expect(names(page).last).to_have_text(MARKUP[-1])
        assert page.locator("img, [onload], [onerror]").count() == 0
    assert downloaded_rows(page)[-1] == f"{label} {MARKUP[-1]} {MARKUP[2]}"
    assert page.locator("script:not([type])").count() == 1
    assert page.evaluate("window.ran") is None
