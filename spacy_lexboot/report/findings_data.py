"""The findings, as the page reads them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..summary.fields import Categories
from ..summary.figures import Lines
from ..summary.findings import Findings
from ..summary.groups import OVERALL, Grouping
from ..summary.intervals import share_of
from ..summary.parts import Parts
from ..summary.rows import Listing, Summary, SummaryRow

MOST_TERMS = 300  # the most judged, which the findings list
MOST_SEGMENTS = 8  # of one field, the largest
_TERMS_SHOWN = 12  # of a theme


class FindingsData:
    """Works out what the page shows of some `findings`, whose lines are themes.

    Attributes:
        terms: The same remarks by term, for the terms that the page lists.
        splits: For the periods and then each field, each review's place among those shown, or -1.
        said: How many reviews praise and complain of each term, by its label and key.
        data: What the page reads.
    """

    def __init__(self, findings: Findings) -> None:
        reviews, lexicon = findings.reviews, findings.lexicon
        self._findings = findings
        self.splits: list[NDArray] = []
        self._themes = Summary(findings, Listing(themes=True), Parts.of(len(reviews), [], None))
        rated = reviews.ratings[np.isfinite(reviews.ratings)]
        days = list(filter(None, reviews.dates))
        self.data: dict[str, Any] = {
            "reviews": len(reviews),
            "rated": len(rated),
            "rating": float(rated.mean()) if len(rated) else None,
            "days": [min(days)[0], max(last for _, last in days)] if days else None,
            "conditions": list(map(str, reviews.conditions)),
            "themes": [
                row | {"overall": row["term"].casefold() == OVERALL}
                for row in _rows(self._themes, self._themes.cells(None))
            ],
            "terms": self._list_terms(Grouping(lexicon)),
            "splits": [],
            "shifts": [],
        }
        if reviews.periods:
            self._add_periods(reviews.period, reviews.periods)
        for field, segments in reviews.segments.items():
            summary = Summary(findings, Listing(themes=True), Parts.of(len(reviews), [segments], None))
            sizes = summary.figures.totals * np.array(list(map(bool, segments.names)))
            largest = np.argsort(-sizes, kind="stable")[: min(MOST_SEGMENTS, np.count_nonzero(sizes))]
            self._add_split("segment", field, summary, largest)

    def _list_terms(self, grouping: Grouping) -> list[SummaryRow]:
        findings = self._findings
        lines = Lines.of(findings.lines.remarks, grouping)
        summary = Summary(Findings(findings.reviews, findings.lexicon, lines), Listing(), self._themes.parts)
        praising, complaining = (summary.figures.counts[name] for name in ("praising", "complaining"))
        pairs = zip(praising.tolist(), complaining.tolist(), strict=True)
        self.said = {
            lines.keys[line][:2]: pair
            for line, pair in zip(summary.figures.lines.tolist(), pairs, strict=True)
        }
        is_thing = np.array([label not in findings.lexicon.opinion_labels for label, _ in lines.names], bool)
        is_overall = np.array([name.casefold() == OVERALL for _, name in findings.lines.names] + [False])
        is_thing[lines.term_lines[is_overall[findings.lines.term_lines]]] = False
        judged = (praising + 2 * complaining) * is_thing[summary.figures.lines]
        cells = np.argsort(-judged, kind="stable")[: min(MOST_TERMS, np.count_nonzero(judged))]
        is_listed = np.isin(lines.term_lines, summary.figures.lines[cells])
        self.terms = Lines(lines.remarks, lines.keys, np.where(is_listed, lines.term_lines, -1))
        return _rows(summary, cells)

    def _add_periods(self, period: str, periods: Categories) -> None:
        parts = Parts.of(len(self._findings.reviews), [], periods)
        summary = Summary(self._findings, Listing(themes=True), parts)
        for timeline in parts.timelines:
            self._add_split("period", period, summary, np.array(timeline))
            self.data["shifts"] = [
                shift._asdict()
                | {"name": shift.name}
                | {end: getattr(shift, end) - timeline.start for end in ("since", "part", "until")}
                for shift in summary.shifts
            ]

    def _add_split(self, kind: str, name: str, summary: Summary, parts: NDArray) -> None:
        """For each theme and each of `parts`: the reviews that complain and that praise, with intervals."""
        figures, totals = summary.figures, summary.figures.totals[parts]
        cells = figures.find(parts[None, :], np.arange(len(self._findings.lines))[:, None])
        split = {
            "kind": kind,
            "name": name,
            "values": [summary.parts.names[part][0] for part in parts.tolist()],
            "reviews": totals.tolist(),
            "hidden": sum(bool(names[0]) for names in summary.parts.names) - len(parts),
        }
        for side in ("complaining", "praising"):
            counts = np.append(figures.counts[side], 0)[cells]
            split[side] = np.stack([counts, *share_of(counts, totals)], axis=2).round(4).tolist()
        places = np.full(len(summary.parts.names), -1)
        places[parts] = np.arange(len(parts))
        self.splits.append(places[summary.parts.codes])
        self.data["splits"].append(split)


def _rows(summary: Summary, cells: NDArray) -> list[SummaryRow]:
    rows = zip(summary.rows(cells, examples=False), summary.figures.lines[cells].tolist(), strict=True)
    return [row | {"line": line, "terms": list(row["terms"])[:_TERMS_SHOWN]} for row, line in rows]
