"""The trust in a term, by the round that admitted it (Ahmadi 2012, Table 10). Seeds have trust 1."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ...errors import LexbootError

Discount = Callable[[int, int], float]  # takes the round and the number of rounds


@dataclass(frozen=True)
class LinearDiscount:
    """Trust is 1 - round / rounds."""

    def __call__(self, round_: int, rounds: int) -> float:
        return 1 - round_ / rounds


@dataclass(frozen=True)
class LogarithmicDiscount:
    """Trust is log(rounds + 1 - round) / log(rounds + 1)."""

    def __call__(self, round_: int, rounds: int) -> float:
        return math.log(rounds + 1 - round_, rounds + 1)


@dataclass(frozen=True)
class ExponentialDiscount:
    """Trust is `base` to the power of the round."""

    base: float = 0.95

    def __post_init__(self) -> None:
        if not 0 < self.base <= 1:
            raise LexbootError(f"base is {self.base}: give a number above 0, and at most 1.")

    def __call__(self, round_: int, rounds: int) -> float:
        return self.base**round_
