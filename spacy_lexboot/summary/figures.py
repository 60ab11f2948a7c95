"""The figures for each line of a summary in each part. docs/analysis.md gives their methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.arrays import distinct
from .groups import Grouping, Line
from .intervals import Estimate, mean_of, moments, ratio, share_of
from .remarks import Remarks

COUNTS = tuple("mentions reviews share positive negative neutral without_target praising complaining".split())
ESTIMATES = (
    "praise_share",
    "complaint_share",
    "mean_rating",
    "praise_rating",
    "complaint_rating",
    "stars_lost",
    "harm",
)
_FEWEST_COMPLAINTS = 5  # rated ones, from which a cost is estimated
_OTHER_COMPLAINTS = np.array([1, 2, 3, 5, 9])  # where each stratum but the first begins
_STRATA = len(_OTHER_COMPLAINTS) + 1


class Stances(NamedTuple):
    """A row for each review and each line that it mentions. Each field has shape (stances,).

    Attributes:
        reviews: The review.
        lines: The line.
        mentions: Its spans on the line.
        untargeted: Those of them that are opinions on no other span.
        opinions: Its neutral, positive and negative opinions on the line, shape (3, stances).
    """

    reviews: NDArray
    lines: NDArray
    mentions: NDArray
    untargeted: NDArray
    opinions: NDArray


@dataclass
class Lines:
    """Remarks, with their terms gathered into the lines of a summary.

    Attributes:
        remarks: What the reviews say.
        keys: The lines.
        term_lines: The line of each of the remarks' terms, or -1 for one that is left out.
    """

    remarks: Remarks
    keys: list[Line]
    term_lines: NDArray

    @classmethod
    def of(cls, remarks: Remarks, grouping: Grouping, named_only: bool = False) -> Lines:
        """Gather the terms of `remarks` by `grouping`. With `named_only`, only its named groups are lines."""
        remarks = remarks.with_implied(np.array(list(map(grouping.implied_sign, remarks.terms)), np.int8))
        found = [grouping[term] for term in remarks.terms]
        keys = [line for line in dict.fromkeys(found) if not (named_only and line[0])]
        numbers = {line: number for number, line in enumerate(keys)}
        return cls(remarks, keys, np.array([numbers.get(line, -1) for line in found], np.int32))

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def span_lines(self) -> NDArray:
        """Each span's line, or -1."""
        return self.term_lines[self.remarks.span_terms]

    @cached_property
    def judgements(self) -> NDArray:
        """The indexes of the judgements on any line. An opinion counts once for a line."""
        said = self.remarks.judgements
        lines = self.span_lines[said.spans]
        kept = (lines >= 0).nonzero()[0][::-1]  # a link comes last, and its polarity is the surer
        keys = said.opinions[kept].astype(np.int64) * len(self) + lines[kept]
        return kept[np.unique(keys, return_index=True)[1]]

    @cached_property
    def names(self) -> list[tuple[str, str]]:
        """Each line's label and name, which are those of its commonest term unless it has its own name."""
        terms, names = self.remarks.terms, {}
        counts = np.bincount(self.remarks.span_terms, minlength=len(terms)).tolist()
        for number in sorted(range(len(terms)), key=lambda number: (-counts[number], terms[number])):
            if (line := self.term_lines.item(number)) >= 0 and line not in names:
                names[line] = terms[number][0], self.keys[line][2] or terms[number][1]
        return [names[line] for line in range(len(self))]

    @cached_property
    def stances(self) -> Stances:
        """What each review says of each line."""
        remarks, said, size = self.remarks, self.remarks.judgements, max(len(self), 1)
        kept = self.span_lines >= 0
        keys = remarks.span_reviews.astype(np.int64) * size + self.span_lines
        pairs, mentions = np.unique(keys[kept], return_counts=True)
        judged = pairs.searchsorted(keys[said.spans[self.judgements]])
        opinions = np.bincount(
            said.signs[self.judgements] % 3 * np.int64(len(pairs)) + judged, minlength=3 * len(pairs)
        )
        untargeted = np.bincount(pairs.searchsorted(keys[kept & remarks.is_untargeted]), minlength=len(pairs))
        columns = *divmod(pairs, size), mentions, untargeted, opinions.reshape(3, -1)
        return Stances(*(column.astype(np.int32) for column in columns))


class Figures:
    """The figures of each cell: each line, within each part that mentions it.

    Args:
        lines: What the reviews say.
        ratings: Each review's rating or NaN.
        parts: Each review's part, such as its segment. With None, all are in part 0.
        timelines: Runs of parts that follow each other in time. There, a line that has gone keeps a cell.

    Attributes:
        parts: Each cell's part, shape (cells,).
        lines: Each cell's line.
        totals: The number of reviews in each part.
        counts: An array for each count, such as "reviews" and "complaining", shape (cells,).
        estimates: An `Estimate` for each of ESTIMATES.
    """

    def __init__(
        self, lines: Lines, ratings: NDArray, parts: NDArray | None = None, timelines: Sequence[range] = ()
    ) -> None:
        stances, self._width = lines.stances, max(len(lines), 1)
        self._review_parts = np.zeros(len(ratings), np.int64) if parts is None else parts.astype(np.int64)
        keys = self._review_parts[stances.reviews] * self._width + stances.lines
        self._keys = distinct(keys)
        goes_on = np.isin(self._keys // self._width, [part for own in timelines for part in own[:-1]])
        self._keys = distinct(np.append(self._keys, self._keys[goes_on] + self._width))
        cells, size = self._keys.searchsorted(keys), len(self._keys)
        self.parts, self.lines = divmod(self._keys, self._width)
        self.totals = np.bincount(self._review_parts)
        neutral, positive, negative = stances.opinions
        weights = {
            "mentions": stances.mentions,
            "reviews": None,
            "positive": positive,
            "negative": negative,
            "neutral": neutral,
            "without_target": stances.untargeted,
            "praising": positive > 0,
            "complaining": negative > 0,
        }
        self.counts = {name: np.bincount(cells, own, size).astype(np.int64) for name, own in weights.items()}

        rated = ratings[np.isfinite(ratings)]
        self._variance = float(rated.var()) if len(rated) else 0.0
        scale = (rated.min(), rated.max()) if len(rated) else (0, 0)

        def mean_rating(which: NDArray | slice) -> Estimate:
            sums = moments(cells[which], ratings[stances.reviews[which]], size)
            return Estimate(*np.clip(Estimate.normal(*mean_of(sums, self._variance)), *scale))

        complains = negative > 0
        found = (
            *(share_of(self.counts[name], self.totals[self.parts]) for name in ("praising", "complaining")),
            *map(mean_rating, (slice(None), positive > 0, complains)),
            *self._costs(
                lines.remarks, ratings, cells[complains], stances.reviews[complains], negative[complains]
            ),
        )
        self.estimates = dict(zip(ESTIMATES, found, strict=True))

    def __len__(self) -> int:
        return len(self._keys)

    def withhold_costs(self) -> None:
        """Leave `stars_lost` and `harm` empty, for reviews that cannot show them."""
        self.estimates |= dict.fromkeys(("stars_lost", "harm"), Estimate(*np.full((3, len(self)), np.nan)))

    def cells(self, reviews: NDArray, lines: NDArray) -> NDArray:
        """Return the cell of each of some `reviews` for the matching one of `lines`, or -1."""
        return self.find(self._review_parts[reviews], lines)

    def find(self, parts: NDArray, lines: NDArray) -> NDArray:
        """Return the cell of each of some `parts` for the matching one of `lines`, or -1 if there is none."""
        keys = np.where(lines < 0, -1, parts * self._width + lines)
        cells = self._keys.searchsorted(keys)
        return np.where(np.append(self._keys, -2)[cells] == keys, cells, -1)

    def column(self, name: str) -> NDArray:
        """Return a value for each cell, by the `name` of a count or an estimate, or "share"."""
        if name == "share":
            return self.counts["reviews"] / self.totals[self.parts]
        return self.counts[name] if name in self.counts else self.estimates[name].value

    def order(self, name: str, ranks: NDArray) -> NDArray:
        """Return the cells, highest first by the column `name`, or lowest first by a rating.

        Those with no value come last. Ties go by the complaints, the mentions and then the lines' `ranks`.
        """
        values = self.column(name) if name.endswith("rating") else -self.column(name)
        complaints = self.counts["complaining"] * (name != "mentions")
        return np.lexsort((ranks[self.lines], -self.counts["mentions"], -complaints, values))

    def _costs(
        self, remarks: Remarks, ratings: NDArray, cells: NDArray, reviews: NDArray, own: NDArray
    ) -> tuple[Estimate, Estimate]:
        """The stars that a complaint costs its review, and its part's average.

        Each review that makes the complaint is compared with those that do not, and that have about as many
        other complaints. This is subclassification (Cochran 1968).
        """
        complaints = np.bincount(remarks.span_reviews[remarks.span_signs == -1], minlength=len(ratings))
        ratings = ratings * rating_direction(ratings, remarks.tones(len(ratings)))
        used, cells = np.unique(cells, return_inverse=True)

        def by_stratum(groups: NDArray, size: int, counts: NDArray, values: NDArray) -> NDArray:
            strata = _OTHER_COMPLAINTS.searchsorted(counts, "right")
            return moments(groups * _STRATA + strata, values, size * _STRATA).reshape(3, size, _STRATA)

        everyone = by_stratum(self._review_parts, len(self.totals), complaints, ratings)[:, self.parts[used]]
        makers = by_stratum(cells, len(used), complaints[reviews] - own, ratings[reviews])
        others = everyone - by_stratum(cells, len(used), complaints[reviews], ratings[reviews])
        matched = makers[0] * (others[0] > 0)
        weights = ratio(matched, matched.sum(axis=1, keepdims=True))
        (low, low_variance), (high, high_variance) = (
            mean_of(each, self._variance) for each in (makers, others)
        )
        is_known = (matched.sum(axis=1) >= _FEWEST_COMPLAINTS) & (self._variance > 0)
        cost, variance, share, rated = np.full((4, len(self)), np.nan)
        cost[used] = np.where(is_known, np.nansum(weights * (high - low), axis=1), np.nan)
        variance[used] = np.nansum(weights**2 * (low_variance + high_variance), axis=1)
        rated[used] = everyone[0].sum(axis=1)
        share[used] = ratio(makers[0].sum(axis=1), rated[used])
        harm_variance = share**2 * variance + cost**2 * share * (1 - share) / rated
        return Estimate.normal(cost, variance), Estimate.normal(cost * share, harm_variance)


def rating_direction(ratings: NDArray, tones: NDArray) -> int:
    """Return -1 if low `ratings` clearly go with high `tones`, as school marks do in places, and else 1."""
    if not (rated := np.isfinite(ratings)).any():
        return 1
    signs = np.sign(tones[rated])
    agreement = (ratings[rated] - ratings[rated].mean()) * (signs - signs.mean())
    return -1 if agreement.sum() < -2 * np.linalg.norm(agreement) else 1
