"""Estimates with their 95% intervals. Each function works on whole arrays, and gives NaN for no data."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Z = 1.96  # the standard errors on each side of an estimate


class Estimate(NamedTuple):
    """Values, and the two ends of their intervals. The three arrays have one shape."""

    value: NDArray
    low: NDArray
    high: NDArray

    @classmethod
    def normal(cls, value: NDArray, variance: NDArray) -> Estimate:
        """Give each `value` the interval of a normal distribution with this `variance`."""
        return cls(value, value - Z * np.sqrt(variance), value + Z * np.sqrt(variance))


def ratio(top: NDArray, bottom: NDArray) -> NDArray:
    """Return `top` over `bottom`, with NaN where `bottom` is 0."""
    return top / np.where(bottom == 0, np.nan, bottom)


def share_of(hits: NDArray, totals: NDArray) -> Estimate:
    """Estimate the share that `hits` are of `totals`, with Wilson's (1927) interval."""
    share = ratio(hits, totals)
    centre = (hits + Z**2 / 2) / (totals + Z**2)
    reach = Z * np.sqrt(hits * (1 - share) + Z**2 / 4) / (totals + Z**2)
    return Estimate(share, (centre - reach).clip(0, share), (centre + reach).clip(share, 1))


def moments(groups: NDArray, values: NDArray, size: int) -> NDArray:
    """Count the `values` that are not NaN in each of `size` `groups`, and sum them and their squares.

    Returns:
        The counts, the sums and the sums of squares, shape (3, size).
    """
    groups, values = groups[known := np.isfinite(values)], values[known]
    return np.stack(
        [np.bincount(groups, weights, size) for weights in (None, values, values**2)], dtype=float
    )


def mean_of(sums: NDArray, usual_variance: float) -> tuple[NDArray, NDArray]:
    """Return each group's mean, and the variance of that mean.

    Args:
        sums: What `moments` gave.
        usual_variance: Of all the values. It counts as one more observation, so that a few equal values do
            not seem certain.
    """
    count, total, squares = sums
    mean = ratio(total, count)
    return mean, ratio((squares - total * mean).clip(0) + usual_variance, count**2)
