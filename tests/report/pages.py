"""A small lexicon for the report's tests, and what a reader does on the page."""

import csv
import io
from dataclasses import replace

from spacy_lexboot.lexicon.decisions import apply_decisions
from spacy_lexboot.lexicon.lexicon import Entry, Lexicon, Pattern
from spacy_lexboot.lexicon.seeds import LabelSeeds
from spacy_lexboot.refine.history import gather_decisions

LONG_PATTERN = "ordered the most generous _ , which was served"
ENTRIES = [
    Entry("DISH", "pizza", 1.0, 9, origin="seed"),
    Entry("DISH", "crème brûlée", 0.9, 30),
    Entry("DISH", "patio", 0.8, 100, variants=("pattio",)),
    Entry("DISH", "rice", 0.7, 8),
    Entry("DISH", "ice cream", 0.6, 7),
    Entry("DISH", "ice", 0.2, 4),
    Entry("PLACE", "bar", 0.9, 5),
    Entry("TONE", "cheap", 0.9, 5, polarity="positive", unit="adjective"),
]
PATTERNS = [Pattern("DISH", "a side of _", 2.0, 3, 4, 9), Pattern("DISH", LONG_PATTERN, 1.0, 2, 2, 5)]


def lexicon_of(entries, patterns=()):
    """Each label's first term is its seed."""
    labels = {entry.label: LabelSeeds((entry.term,)) for entry in reversed(entries)}
    opinions = tuple({entry.label for entry in entries if entry.unit == "adjective"})
    return Lexicon(dict(sorted(labels.items())), entries, list(patterns), opinion_labels=opinions)


SMALL = lexicon_of(ENTRIES, PATTERNS)


def after(*files):
    """SMALL with the decisions of some files, as learning keeps them. What they reject is gone."""
    history, _ = gather_decisions(files, SMALL.labels, None, False, SMALL.spelling)
    labels = apply_decisions(SMALL.labels, history.decisions)
    key = SMALL.spelling.key
    entries = [entry for entry in ENTRIES if key(entry.term) not in map(key, labels[entry.label].reject)]
    patterns = [pattern for pattern in PATTERNS if pattern.text not in labels["DISH"].rejected_patterns]
    return history.kept_in(replace(SMALL, labels=labels, entries=entries, patterns=patterns))


def decision_file(path, *rows):
    """Each row is a label, a term and a decision."""
    path.write_text("".join("\t".join(row) + "\n" for row in [("label", "term", "decision"), *rows]), "utf-8")
    return path


def names(page):
    return page.locator(".row bdi")


def row(page, name):
    return page.locator(".row").filter(has=page.get_by_text(name, exact=True))


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def decide(page, name, button):
    row(page, name).click()
    press(page.locator("#actions"), button)


def type_in_list(page, keys):
    page.focus("#table")
    page.keyboard.type(keys)


def downloaded(page):
    with page.expect_download() as waiting:
        page.click("#download")
    assert waiting.value.suggested_filename == "decisions.tsv"
    path = waiting.value.path()
    return path.copy(path.with_suffix(".tsv"))


def rows_in(path):
    header, *rows = csv.reader(io.StringIO(path.read_text("utf-8")), delimiter="\t")
    assert header == ["label", "term", "decision", "polarity", "pattern"]
    return [" ".join(filter(None, cells)) for cells in rows]


def downloaded_rows(page):
    return rows_in(downloaded(page))
