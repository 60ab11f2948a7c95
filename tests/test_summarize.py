import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
import srsly

from spacy_lexboot import Entry, LexbootError, Lexicon
from spacy_lexboot.io.dates import days_of
from spacy_lexboot.lexicon.seeds import parse_seeds
from spacy_lexboot.lexicon.storage import fingerprint
from spacy_lexboot.summary.groups import Grouping
from spacy_lexboot.tagging import rows as tagged_rows


@pytest.fixture
def summarize(lexboot, model_dir, tmp_path):
    def run(reviews, *options):
        rows = [{"text": review} if isinstance(review, str) else review for review in reviews]
        srsly.write_jsonl(tmp_path / "reviews.jsonl", rows)
        return lexboot("summarize", model_dir, tmp_path / "reviews.jsonl", *options).stdout

    return run


def lines(output, part=0):
    return {row["term"]: row for row in json.loads(output)["parts"][part]["rows"]}


def test_counts_and_words(summarize, sample_lexicon):
    texts = ["The pizza was great. We love pizzas.", "Hi. The pizza was not fresh.", "Way overpriced.", ""]
    output = summarize(texts, "-f", "json")
    assert json.loads(output)["model"] == fingerprint(sample_lexicon)
    pizza = lines(output)["pizza"]
    assert [pizza[name] for name in ("mentions", "reviews", "share", "negative")] == [3, 2, 0.5, 1]
    assert pizza["negative_words"] == {"not fresh": 1} and pizza["positive_words"]["great"] == 1
    assert pizza["examples"][:2] == ["The pizza was great.", "The pizza was not fresh."]
    assert [lines(output)["overpriced"][name] for name in ("negative", "without_target")] == [1, 1]
    assert lines(output)["great"]["without_target"] == 0


@pytest.mark.slow
def test_it_agrees_with_tag_however_the_work_is_shared(lexboot, model_dir, assets, monkeypatch):
    given = model_dir, assets / "reviews.jsonl"
    tagged = map(json.loads, lexboot("tag", *given, "-o", "-").stdout.splitlines())
    expected = Counter(span["term"] for row in tagged for span in row["spans"])
    options = "--by", "restaurant", "--by-month", "date", "--heads", "-f", "json"
    whole = lexboot("summarize", *given, *options).stdout
    monkeypatch.setattr(tagged_rows, "BATCH_REVIEWS", 50)
    assert lexboot("summarize", *given, *options, "--n-process", 2).stdout == whole
    parts = json.loads(whole)["parts"]
    assert sum((Counter(row["terms"]) for part in parts for row in part["rows"]), Counter()) == expected


def test_months_are_compared_within_each_restaurant(summarize):
    given = [
        ("A", "04/03/2026", "Pizza and a burger."),
        ("A ", "24/01/2026", "We had pizza."),
        ("A", "05/01/2026", "We had tacos."),
        ("A", "", "We had pizza."),
        ("A", "01/04/2026", "We had tacos."),
        ("B", "01/04/2026", "We had pizza."),
    ]
    reviews = [dict(zip(("Shop Name", "Date", "text"), row, strict=True)) for row in given]
    options = "--by", "shop_name", "--by-month", "date"
    table = csv.DictReader(io.StringIO(summarize(reviews, *options, "-f", "csv")))
    columns = "shop_name", "month", "term", "mentions", "previous_month", "share_change", "new"
    assert [",".join(row[name] for name in columns) for row in table] == [
        "A,,pizza,1,,,",
        "A,2026-01,pizza,1,,,",
        "A,2026-01,tacos,1,,,",
        "A,2026-03,burger,1,2026-01,1,True",
        "A,2026-03,pizza,1,2026-01,0.5,False",
        "A,2026-03,tacos,0,2026-01,-0.5,False",
        "A,2026-04,tacos,1,2026-03,1,False",
        "A,2026-04,burger,0,2026-03,-1,False",
        "A,2026-04,pizza,0,2026-03,-1,False",
        "B,2026-04,pizza,1,,,",
    ]
    assert "No change from month to month" in summarize(reviews, *options)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_text_stays_text(summarize, form):
    review = {"text": "=1+1 \x1b[2J\x9b\x07 the pizza was great", "term": "@x\x1b]0;t"}
    output = summarize([review], "--by", "term", "-f", form)
    assert "pizza was great" in output and not set(output) & set("\x1b\x9b\x07")
    if form == "csv":
        row = next(csv.DictReader(io.StringIO(output)))
        assert (row["term"][:3], row["lexboot_term"], row["example_1"][:2]) == ("'@x", "pizza", "'=")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--by", "city"], "'restaurant', 'date'"),
        (["--by-month", "restaurant"], "Review 1: cannot read"),
        (["--label", "FOOD"], "DISH, ASPECT"),
        (["-o", "summary.pdf"], "csv, tsv, xlsx, parquet, json"),
        (["--near", "2"], "from 0 to 1"),
    ],
)
def test_refusals(refused, model_dir, assets, options, message):
    assert message in refused("summarize", model_dir, assets / "reviews.jsonl", *options)


def months(*dates, day_first=None):
    return [f"{days[0]:%Y-%m}" if days else "" for _, days in days_of(enumerate(dates), day_first)]


@pytest.mark.parametrize(
    "form",
    "%Y-%m-%d|%Y-%m-%dT23:59:01.5+02:00|%Y/%m/%d 10:00|%Y%m%d|%Y-%m|%m/%Y|%d/%m/%Y|%m/%d/%y 3:05 PM|%d.%m.%Y|"
    "%B %d, %Y|%d-%b-%y|%B %Y|%a, %d %b %Y 10:00:00 GMT|%a %b %d 10:00:00 +0000 %Y|Dined on %dth %B %Y".split(
        "|"
    ),
)
def test_a_column_of_dates_in_any_form(form):
    draw = random.Random(0)
    days = [date(2001, 2, 3), *(date(1995, 1, 1) + timedelta(draw.randrange(15_000)) for _ in range(60))]
    assert months(*(day.strftime(form) for day in days)) == [day.isoformat()[:7] for day in days]


def test_counted_and_missing_dates():
    assert months("46105", "46105.75", "1774310400", "1774310400000", "", "N/A") == ["2026-03"] * 4 + [""] * 2


def test_unclear_dates_are_never_guessed():
    with pytest.raises(LexbootError, match="`day_first=True` or `day_first=False`"):
        months("03/04/2026", "2026-01-01")
    assert months("03/04/2026", day_first=True) + months("03/04/2026", day_first=False) == [
        "2026-04",
        "2026-03",
    ]
    with pytest.raises(LexbootError, match=r"Review 2.*24/03/2026"):
        months("24/03/2026", "03/24/2026")
    for written in ("Mar-26", "3 weeks ago", "2026-02-30", "5", "3/4"):
        with pytest.raises(LexbootError, match="cannot read"):
            months(written)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.yml", "crew: [waiter, server, zorblat]"),
        ("g.csv", "Group;Term\ncrew;Waiters\nCrew;server\ncrew;zorblat"),
    ],
)
def test_a_group_counts_a_review_once_and_tags_all_its_terms(summarize, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    texts = ["Our waiter was rude. The server was friendly.", "Ask the zorblat.", "We had pizza."]
    found = lines(summarize(texts, "--groups", tmp_path / name, "-f", "json"))
    assert [found["crew"][key] for key in ("label", "mentions", "reviews", "negative")] == ["ASPECT", 3, 2, 1]
    assert "waiter" not in found and "pizza" in found


def names(lexicon, terms, groups=None, **options):
    grouping = Grouping(lexicon, groups and parse_seeds(groups), **options)
    return [grouping["X", term][2] for term in terms]


def test_near_terms_join_only_where_the_group_vouches_for_them():
    degrees = {"waiter": 0, "waitress": 20, "server": -25, "chicken": 120, "pork": 140, "beef": 100}
    angles = np.radians(list(degrees.values()))
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    lexicon = Lexicon({}, [Entry("X", term, 0.9) for term in degrees], vectors=vectors)
    terms, groups = ["server", "head waiter", "pork"], {"a": ["waiter", "waitress"], "b": ["chicken"]}
    assert names(lexicon, terms, groups) == ["a", "a", ""]
    assert names(lexicon, terms, {"b": ["chicken", "beef"]}) == ["", "", "b"]
    assert names(lexicon, terms, groups, near=0.92) == ["", "a", "b"]
    assert names(lexicon, terms, groups, near=1) == ["", "", ""]
    assert names(lexicon, terms, {"a": {"seeds": groups["a"], "reject": ["server"]}}) == ["", "a", ""]
    assert names(replace(lexicon, vectors=None), terms, groups) == ["", "a", ""]
    with pytest.raises(LexbootError, match="Keep it in one"):
        names(lexicon, terms, {"a": ["waiter"], "b": ["waiters"]})


def test_heads():
    known = [("pizza", 1, 50), ("cream", 1, 5), ("ice cream", 1, 9), ("thai", 0.1, 90), ("pad thai", 1, 9)]
    lexicon = Lexicon({}, [Entry("X", *entry) for entry in known])
    heads = {
        "cheese pizzas": "pizza",
        "pizza with ham": "pizza",
        "mint ice cream": "ice cream",
        "tofu pad thai": "pad thai",
        "fish and chips": "fish and chips",
        "garlic knots": "knots",
    }
    assert names(lexicon, heads, heads=True) == list(heads.values())
