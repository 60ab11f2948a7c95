"""Figures that can be believed: counts of reviews, intervals, costs, periods, filters and changes."""

import random
from datetime import date, timedelta

import numpy as np
import pytest
from scipy import stats

import spacy_lexboot as lexboot
from spacy_lexboot import LexbootError
from spacy_lexboot.io.reviews import read_reviews
from spacy_lexboot.pipeline.hosts import row_tagger
from spacy_lexboot.summary.figures import Figures
from spacy_lexboot.summary.findings import gather_findings
from spacy_lexboot.summary.intervals import share_of
from spacy_lexboot.summary.periods import in_periods
from spacy_lexboot.summary.selection import Selection, select_reviews
from spacy_lexboot.summary.trends import find_shifts
from spacy_lexboot.workers import Workers

THINGS = ["pizza", "soup", "service", "staff", "salad", "menu"]


@pytest.fixture(scope="module")
def model(model_dir):
    return lexboot.load(model_dir)


def invented(size, costs, seed=0):
    """Reviews in which each complaint takes its cost from the rating. Complaints go together."""
    draw, reviews = random.Random(seed), []
    for number in range(size):
        anger = draw.choice([0.03, 0.25])
        faults = [thing for thing in THINGS if draw.random() < anger]
        text = " ".join(f"The {thing} was terrible." for thing in faults) or "The pizza was great."
        stars = 9 - sum(costs.get(thing, 1) for thing in faults) + draw.gauss(0, 0.5)
        reviews.append({"id": number, "text": text, "stars": stars, "date": f"2026-{number % 12 + 1:02}-15"})
    return reviews


def test_one_rant_is_one_complaint(model):
    rant = "The soup was terrible. The soup was awful. The soup was bad."
    reviews = [
        {"text": rant, "stars": 1},
        {"text": "The soup was great.", "stars": 5},
        {"text": "Hi.", "stars": 3},
    ]
    soup = model.summarize(reviews).set_index("term").loc["soup"]
    assert soup[["negative", "complaining", "praising", "complaint_rating", "mean_rating"]].tolist() == [
        3,
        1,
        1,
        1,
        3,
    ]
    assert soup["complaint_share"] == pytest.approx(1 / 3, abs=1e-5) and soup["harm"] is None


def test_shares_have_wilsons_interval():
    for hits, total in [(0, 7), (3, 10), (50, 50), (120, 9000)]:
        expected = stats.binomtest(hits, total).proportion_ci(method="wilson")
        assert share_of(np.array(hits), np.array(total))[1:] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_cost_allows_for_the_other_complaints(model, direction):
    reviews = [row | {"stars": direction * row["stars"]} for row in invented(3000, {"soup": 0, "staff": 2})]
    table = model.summarize(reviews, sort="harm", label=["DISH", "ASPECT"]).set_index("term")
    soup, staff = table.loc["soup"], table.loc["staff"]
    # A plain comparison would blame the soup for the company that it keeps.
    assert direction * (np.mean([row["stars"] for row in reviews]) - soup["complaint_rating"]) > 0.4
    assert abs(soup["stars_lost"]) < 0.25 and staff["stars_lost"] == pytest.approx(2, abs=0.3)
    assert staff["harm"] == pytest.approx(staff["stars_lost"] * staff["complaint_share"], abs=1e-4)
    assert (
        staff["stars_lost_low"] < staff["stars_lost"] < staff["stars_lost_high"] and table.index[0] == "staff"
    )


def test_shuffled_dates_seldom_show_a_change(model):
    with (
        select_reviews(read_reviews(invented(1200, {})), Selection()) as reviews,
        gather_findings(reviews, row_tagger(model.nlp), Workers(), {}, named_only=False) as findings,
    ):
        draw, wanted = np.random.default_rng(0), np.ones(len(findings.lines), bool)
        months = np.arange(1200) ** 2 * 12 // 1200**2  # of very different sizes
        runs = (Figures(findings.lines, reviews.ratings, draw.permutation(months)) for _ in range(300))
        assert sum(bool(find_shifts(figures, [range(12)], wanted)) for figures in runs) <= 0.05 * 300


@pytest.mark.parametrize(("months", "fall"), [(("09", "10", "11", "12"), []), (("06",), ["2026-07"])])
def test_a_doubled_complaint_is_found(model, months, fall):
    draw, reviews = random.Random(1), invented(6000, {})
    for row in reviews:
        if row["date"][5:7] in months and "soup" not in row["text"] and draw.random() < 0.14 / 0.86:
            row["text"] += " The soup was terrible."
    table = model.summarize(reviews, period="month", label=["DISH", "ASPECT"])
    changes = table.loc[table["change"] != "", ["term", "period", "change"]].to_numpy().tolist()
    rise = ["soup", f"2026-{months[0]}", "complaints rose"]
    assert changes == [rise, *(["soup", month, "complaints fell"] for month in fall)]


def test_a_month_of_one_review_is_no_change(model):
    reviews = [*invented(600, {}), {"text": "The menu was terrible.", "date": "2027-01-02"}]
    assert "No change from month to month" in model.summarize(reviews, by_month="date", format="table")


@pytest.mark.parametrize(
    ("size", "days", "kind", "first"),
    [
        (2000, 40, "week", "2026-W01"),
        (2000, 400, "month", "2026-01"),
        (300, 400, "quarter", "2026-Q1"),
        (2000, 3000, "year", "2026"),
    ],
)
def test_periods_suit_the_data(size, days, kind, first):
    dates = [(day := date(2026, 1, 1) + timedelta(n * days // size), day) for n in range(size)]
    found, periods = in_periods([*dates, None], None)
    assert (found, periods.names[:2], periods.codes[-1]) == (kind, ["", first], 0)


def test_a_period_is_never_finer_than_the_dates(model):
    reviews = [{"text": "Great pizza.", "date": written} for written in ("2026 Q3", "2026 Q4")]
    assert set(model.summarize(reviews, date_field="date")["period"]) == {"2026-Q3", "2026-Q4"}
    with pytest.raises(LexbootError, match="not within one month"):
        model.summarize(reviews, by_month="date")


SHOPS = [
    {
        "text": "The pizza was great.",
        "shop": "Cafe Uno",
        "stars": 5,
        "date": "24/03/2026",
        "at": {"city": "Rome"},
    },
    {
        "text": "The pizza was awful.",
        "shop": "cafe uno",
        "stars": 1,
        "date": "01/04/2026",
        "at": {"city": "Rome"},
    },
    {"text": "We had pizza.", "shop": "Cafe Uno ", "stars": None, "date": "", "at": {"city": "Pisa"}},
    {"text": "The pizza was bad.", "shop": "Due", "stars": 2.0, "date": "30/04/2026", "at": {"city": "Pisa"}},
]


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("stars<=2", 2),
        ("Stars = 2", 1),
        ("shop=CAFE UNO", 3),
        (["shop=due", "shop=cafe uno"], 4),
        (["shop!=due", "stars>1"], 1),
        ("date>=2026-04", 2),
        ("date>2026-03", 2),
        ("date<=2026-04-01", 2),
        ("date=2026-03", 1),
        ("date=", 1),
        ({"at.city": "Pisa", "stars": [2, 5]}, 1),
    ],
)
def test_rows_can_be_filtered(model, where, kept):
    assert set(model.summarize(SHOPS, where=where)["all_reviews"]) == {kept}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "stars"}, "Write a field"),
        ({"where": "stars=<2"}, "Write a field"),
        ({"where": "town=Rome"}, "no field 'town'"),
        ({"where": "shop>3"}, "needs numbers"),
        ({"where": "stars>9"}, "No review has stars > 9"),
        ({"where": "date>soon"}, "write the date"),
        ({"sort": "anger"}, "complaint_share"),
        ({"period": "day"}, "week, month"),
    ],
)
def test_refusals(model, options, message):
    with pytest.raises(LexbootError, match=message):
        model.summarize(SHOPS, **options)


def test_segments_stand_side_by_side_whatever_their_case(model):
    lines = model.summarize(SHOPS, by="shop", label="DISH", format="table").split("\n")
    assert [line.split() for line in lines[-3:]] == [
        ["Cafe", "Uno", "Due"],
        ["3", "reviews", "1", "review"],
        ["pizza", "33.3%", "/", "33.3%", "100.0%", "/", "0.0%"],
    ]


def test_a_row_in_two_exports_counts_once(model, tmp_path):
    for name, rows in (("a", ["r100001", "r100002"]), ("b", ["r100002", "r100003"])):
        (tmp_path / f"{name}.csv").write_text("id,text\n" + "".join(f"{row},Great pizza.\n" for row in rows))
    assert set(model.summarize(sorted(tmp_path.iterdir()))["all_reviews"]) == {3}


def test_a_groups_complaint_phrases_count_unless_the_context_says_otherwise(model):
    groups = {"refunds": {"negative": ["refund", "refunded"]}}
    texts = ["I asked for a refund.", "They refunded it.", "The refund was great.", "Hi."]
    [row] = model.summarize(texts, groups=groups, themes=True).to_dict("records")
    assert (row["term"], row["reviews"], row["complaining"], row["praising"]) == ("refunds", 3, 2, 1)


def test_reviews_chosen_by_their_rating_show_no_cost(model):
    reviews = invented(600, {})
    assert model.summarize(reviews, where="stars<8")["harm"].isna().all()
    assert model.summarize(reviews, where="id<500")["harm"].notna().any()
