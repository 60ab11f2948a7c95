"""Fixtures that open reports as local files in Chromium."""

import shutil
from itertools import count

import pytest
from playwright.sync_api import sync_playwright

from spacy_lexboot.report.page import render_report

from .pages import SMALL

OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"]


# While Playwright is open it holds this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser(require):
    require(path := shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in OFFLINE)]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """visit(path) opens a report in a new tab. An error, or a request for anything else, fails the test.

    The tab shares its storage with the last one, unless it is `fresh` or has options for a new context.
    """
    contexts, problems = [], []

    def open_page(path, script="", width=1200, fresh=False, **options):
        if fresh or options or not contexts:
            contexts.append(
                browser.new_context(offline=True, viewport={"width": width, "height": 740}, **options)
            )
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.add_init_script(script)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def report_of(tmp_path):
    """report_of(lexicon) writes a new report that has no reviews, and returns its path."""
    numbers = count()

    def write(lexicon):
        path = tmp_path / f"report-{next(numbers)}.html"
        path.write_bytes(render_report("model", lexicon))
        return path

    return write


@pytest.fixture
def small(report_of):
    return report_of(SMALL)


@pytest.fixture(scope="session")
def analysis(tmp_path_factory, lexboot, assets):
    """The folder that `lexboot analyze` makes of the sample."""
    folder = tmp_path_factory.mktemp("analysis") / "sample"
    lexboot("analyze", assets / "reviews.jsonl", "--by", "restaurant", "--output", folder, "--n-process", 1)
    return folder
