"""The parts of a summary: each combination of segments, in each period."""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .fields import Categories


class Parts(NamedTuple):
    """The parts that have reviews, in order.

    Attributes:
        names: Each part's value for each field, and last its period if there are periods.
        codes: Each review's part, shape (reviews,).
        timelines: The runs of parts that are the periods of one segment. Undated reviews are in none.
    """

    names: list[tuple[str, ...]]
    codes: NDArray
    timelines: list[range]

    @classmethod
    def of(cls, reviews: int, segments: list[Categories], periods: Categories | None) -> Parts:
        """Split so many `reviews` by their `segments`, and then by their `periods`."""
        columns = [*segments, *filter(None, [periods])]
        if not (columns and reviews):
            return cls([()] if reviews else [], np.zeros(reviews, np.int64), [])
        found, codes = np.unique(
            np.stack([column.codes for column in columns], 1), axis=0, return_inverse=True
        )
        names = [
            tuple(column.names[n] for column, n in zip(columns, row, strict=True)) for row in found.tolist()
        ]
        dated = (part for part, name in enumerate(names) if periods and name[-1])
        runs = (list(run) for _, run in groupby(dated, lambda part: names[part][:-1]))
        return cls(names, codes, [range(run[0], run[-1] + 1) for run in runs])
