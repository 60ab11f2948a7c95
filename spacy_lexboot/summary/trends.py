"""Find the changes over time that chance does not explain, allowing for the many comparisons."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import xlogy
lazy from scipy.stats import fisher_exact

from .figures import Figures

FALSE_ALARMS = 0.05  # the most that the chance of reporting any change may be, where nothing has changed
_FEWEST = 10  # reviews with an opinion, in all periods; fewer could hardly pass, and would only raise the bar
_SIDES = {"complaints": "complaining", "praise": "praising"}


class Shift(NamedTuple):
    """A rise or fall in the share of reviews that complain of a line, or that praise it.

    Attributes:
        line: The line.
        side: "complaints" or "praise".
        since: The first of the earlier parts with which it is compared.
        part: The part in which it begins.
        until: The last part that it is known to cover.
        before: The share in the parts from `since` up to `part`.
        after: The share in the parts from `part` to `until`.
        p_value: Of Fisher's exact test, times the number of comparisons.
    """

    line: int
    side: str
    since: int
    part: int
    until: int
    before: float
    after: float
    p_value: float

    @property
    def name(self) -> str:
        """Such as "complaints rose"."""
        return f"{self.side} {'rose' if self.after > self.before else 'fell'}"


def find_shifts(figures: Figures, timelines: list[range], wanted: NDArray) -> list[Shift]:
    """Test each period, and each period with all that follow it, against all the periods before it.

    The bar is Bonferroni's. The clearest change that passes cuts the timeline in two, and each piece is
    searched again, as in binary segmentation (Scott and Knott 1974).

    Args:
        figures: The counts for each part.
        timelines: Runs of parts that are one segment's periods, in the order of time.
        wanted: A mask of the lines to test.

    Returns:
        The changes, the surest first.
    """
    series = []
    for parts in (parts for parts in timelines if len(parts) > 1):
        cells = slice(*figures.parts.searchsorted([parts.start, parts.stop]))
        lines, periods = figures.lines[cells], figures.parts[cells] - parts.start
        for side, name in _SIDES.items():
            counts = figures.counts[name][cells]
            tested = (wanted & (np.bincount(lines, counts, len(wanted)) >= _FEWEST)).nonzero()[0]
            table, kept = np.zeros((len(tested), len(parts)), np.int64), np.isin(lines, tested)
            table[tested.searchsorted(lines[kept]), periods[kept]] = counts[kept]
            series += [(line, side, parts, hits) for line, hits in zip(tested.tolist(), table, strict=True)]
    comparisons = sum(2 * len(parts) - 3 for _, _, parts, _ in series)
    shifts = [
        Shift(line, side, *found)
        for line, side, parts, hits in series
        for found in _cuts(hits, figures.totals[parts.start : parts.stop], parts.start, comparisons)
    ]
    return sorted(shifts, key=lambda shift: shift.p_value)


def _cuts(
    hits: NDArray, totals: NDArray, first: int, comparisons: int
) -> Iterator[tuple[int, int, int, float, float, float]]:
    """The fields of each `Shift` from `since` on, for the periods of one line that start at part `first`."""
    if len(hits) < 2:
        return
    counts = np.stack([hits, totals - hits])
    earlier = counts.cumsum(axis=1)[:, :-1]
    # Tables of shape (before and after, with and without the opinion, comparisons).
    later = np.hstack([counts.sum(axis=1, keepdims=True) - earlier, counts[:, 1:]])
    tables = np.stack([np.tile(earlier, 2), later])
    evidence = _entropy(tables.sum(axis=0)) - _entropy(tables[0]) - _entropy(tables[1])
    best = int(evidence.argmax())
    # The exact test is slow. It can hardly pass where the likelihood ratio is under the root of the bar.
    if 2 * evidence[best] < np.log(comparisons / FALSE_ALARMS):
        return
    table = tables[:, :, best]
    if (p_value := comparisons * float(fisher_exact(table).pvalue)) > FALSE_ALARMS:
        return
    is_single, cut = divmod(best, len(hits) - 1)
    cut += 1
    before, after = (table[:, 0] / table.sum(axis=1)).tolist()
    yield first, first + cut, first + (cut if is_single else len(hits) - 1), before, after, p_value
    yield from _cuts(hits[:cut], totals[:cut], first, comparisons)
    yield from _cuts(hits[cut:], totals[cut:], first + cut, comparisons)


def _entropy(counts: NDArray) -> NDArray:
    """The negative log likelihood of each column of `counts`, at its own share."""
    return -xlogy(counts, counts / counts.sum(axis=0)).sum(axis=0)
