"""Dates on which a lenient parser would guess."""

from datetime import datetime, timedelta

import pytest
from dateutil import parser

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.dates import days_of


def months(*dates, day_first=None):
    return [f"{days[0]:%Y-%m}" for _, days in days_of(enumerate(dates), day_first)]


@pytest.mark.parametrize("day_first", [None, False, True])
@pytest.mark.parametrize(
    ("written", "month"),
    [
        ("2026-03-04", "2026-03"),
        ("2026/3/4", "2026-03"),
        ("20260304", "2026-03"),
        ("202603", "2026-03"),
        ("2026年3月4日", "2026-03"),
        ("2026-03-31T23:59:00-08:00", "2026-03"),
        ("2026/03/24 10:15:00 AM GMT+1", "2026-03"),
        ("2026-03-24 10:00:00+00", "2026-03"),
        ("2026-03-24 11.35", "2026-03"),
        ("Tue Mar 24 10:15:00 PDT 2026", "2026-03"),
        ("03.2026", "2026-03"),
        ("04MAR2026", "2026-03"),
        ("Reviewed on March the 4th, 2026", "2026-03"),
        ("Febr. 3, 2026", "2026-02"),
        ("Sept 2026", "2026-09"),
        ("4-Mar-68", "2068-03"),
        ("4-Mar-69", "1969-03"),
        ("29 Feb 00", "2000-02"),
    ],
)
def test_a_clear_date_has_one_month_in_either_order(written, month, day_first):
    assert months(written, day_first=day_first) == [month]


@pytest.mark.parametrize(
    "written",
    "4|March|Monday|10:30|Mar-26|Mar-99|March 24|3/4/5|32 Mar 26|45/03/26|2026-24-03|3/2026/4|Mar 0026|"
    "Okt 3, 2026|2026 Q5|2026-W60|"
    "9999-12-31|3 mai 2026|May's Diner|Pier 39|Table 4, since 2019|03 12 Mar|March to April 2026".split("|"),
)
def test_what_is_not_a_whole_date_is_refused(written):
    with pytest.raises(LexbootError, match="cannot read"):
        months(written)


@pytest.mark.parametrize(("written", "day_first"), [("03/24/2026", True), ("24/03/26", False)])
def test_a_date_against_the_given_order_names_the_argument(written, day_first):
    with pytest.raises(LexbootError, match=f"`day_first={day_first}` says"):
        months(written, day_first=day_first)


def test_the_times_of_one_day_are_not_each_parsed(monkeypatch):
    calls = []
    parse = parser.parser.parse
    monkeypatch.setattr(
        parser.parser, "parse", lambda *args, **kwargs: calls.append(1) or parse(*args, **kwargs)
    )
    times = (datetime(1987, 6, 25) + timedelta(minutes=minute) for minute in range(1000))
    assert set(months(*(f"{time:%d/%m/%Y %H:%M}" for time in times))) == {"1987-06"}
    assert len(calls) <= 2


@pytest.mark.parametrize(
    ("written", "first", "last"),
    [
        ("2026 Q3", "2026-07-01", "2026-09-30"),
        ("H1 2026", "2026-01-01", "2026-06-30"),
        ("2026-W05", "2026-01-26", "2026-02-01"),
        ("Feb 2024", "2024-02-01", "2024-02-29"),
        ("2026", "2026-01-01", "2026-12-31"),
        ("24-02-2015 11.35", "2015-02-24", "2015-02-24"),
    ],
)
def test_a_date_covers_its_days(written, first, last):
    [(_, days), (_, none)] = days_of(enumerate([written, "n/a"]))
    assert (str(days[0]), str(days[1]), none) == (first, last, None)


def test_a_short_year_that_may_come_first_is_refused():
    with pytest.raises(LexbootError, match="year first or last"):
        months("26-03-24", "26-03-25", "26-04-02")
    assert months("26-03-24", day_first=True) == ["2024-03"]
    assert months("24-03-26", "02-04-26") == ["2026-03", "2026-04"]
