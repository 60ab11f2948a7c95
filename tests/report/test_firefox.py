"""The report in Firefox, which gives each local file a storage of its own."""

import gc
import shutil
import warnings

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from spacy_lexboot.report.page import render_report

from .pages import after, decision_file, rows_in

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Playwright drives only its own build of Firefox, or one that is newer than the extended support release.
@pytest.fixture(scope="module")
def firefox(require, downloads):
    require(binary := shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    require(driver := shutil.which("geckodriver"), "geckodriver")
    options = FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it
    browser = Firefox(options, FirefoxService(driver))
    yield browser
    # Selenium leaves the response to its last request open.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        browser.quit()
        gc.collect()


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def wait(firefox, condition):
    WebDriverWait(firefox, 20, poll_frequency=0.05).until(lambda _: condition())


def downloaded(firefox, downloads, path):
    find(firefox, "#download").click()
    file = downloads / "decisions.tsv"
    wait(firefox, lambda: list(downloads.iterdir()) == [file] and file.stat().st_size)
    return file.move(path)


def test_a_figure_opens_its_sentences(firefox, analysis):
    firefox.get((analysis / "report.html").as_uri())
    assert find(firefox, "#overview h2").text == "What hurts most"
    assert find(firefox, ".trend polyline").is_displayed()
    find(firefox, "#overview li .figure").click()
    assert find(firefox, "#complaining mark.negative").is_displayed()
    firefox.back()
    wait(firefox, lambda: not find(firefox, "#drawer").is_displayed())
    find(firefox, "[data-view=patterns]").click()
    assert find(firefox, "#more .said").text


def test_decisions_across_two_reports(firefox, downloads, small, report_of, tmp_path):
    firefox.get(small.as_uri())
    find(firefox, "#search").send_keys("patio", Keys.ENTER)
    find(firefox, "#table").send_keys("r")
    first = downloaded(firefox, downloads, tmp_path / "first.tsv")
    assert rows_in(first) == ["DISH patio reject"]
    find(firefox, "#search").send_keys(Keys.BACKSPACE * 5)
    find(firefox, "#table").send_keys("jajr")

    # The next report replaces the first, and a file has overruled one decision that was never downloaded.
    newer = decision_file(tmp_path / "newer.tsv", ("DISH", "crème brûlée", "reject"))
    small.write_bytes(render_report("model", after(first, newer)))
    firefox.refresh()
    assert rows_in(downloaded(firefox, downloads, tmp_path / "second.tsv")) == ["DISH rice reject"]

    firefox.get(report_of(after(first)).as_uri())
    find(firefox, "#search").send_keys("patio", Keys.ENTER)
    assert find(firefox, ".row .reject").is_displayed()
    find(firefox, "#table").send_keys("c")
    assert rows_in(downloaded(firefox, downloads, tmp_path / "third.tsv")) == ["DISH patio forget"]
