"""Put dated reviews into weeks, months, quarters or years."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from ..errors import LexbootError
from ..io.dates import Days
from .fields import Categories

# Each gives a name that sorts in the order of time.
PERIODS: dict[str, Callable[[date], str]] = {
    "week": lambda day: f"{day:%G-W%V}",
    "month": lambda day: f"{day:%Y-%m}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
_MOST_PERIODS = 26  # that a plot shows well
_FEWEST_REVIEWS = 50  # in an average period, for its shares to mean something


def check_period(period: str | None) -> None:
    """Raise a LexbootError unless `period` is None or one of PERIODS."""
    if period is not None and period not in PERIODS:
        raise LexbootError(f"`period=...` is {period!r}. Give one of {', '.join(PERIODS)}.")


def in_periods(dates: Sequence[Days | None], period: str | None) -> tuple[str, Categories]:
    """Give each review its period.

    Args:
        dates: The first and last day that each review's date covers, or None.
        period: One of PERIODS. With None, the shortest that gives few periods of enough reviews.

    Returns:
        The kind of period, and the reviews' periods.
    """
    distinct = [days for days in dict.fromkeys(dates) if days]
    names: dict[str, dict[Days | None, str]] = {}
    for kind in [period] if period else PERIODS:
        name = PERIODS[kind]
        if wide := next((days for days in distinct if name(days[0]) != name(days[1])), None):
            problem = f"A review's date runs from {wide[0]} to {wide[1]}, which is not within one {kind}."
        else:
            names[kind] = {days: name(days[0]) for days in distinct}
    if not names:
        raise LexbootError(f"{problem} Choose another `period=...`.")
    sizes = {kind: len(set(own.values())) for kind, own in names.items()}
    most = np.clip(sum(map(bool, dates)) // _FEWEST_REVIEWS, 4, _MOST_PERIODS)
    split = [kind for kind in names if sizes[kind] > 1] or list(names)
    kind = next((kind for kind in split if sizes[kind] <= most), split[-1])
    return kind, Categories.of([names[kind].get(days, "") for days in dates])
