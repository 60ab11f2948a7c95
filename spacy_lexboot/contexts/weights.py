"""What each pattern and each run of letters says about a mention's label."""

from dataclasses import dataclass

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class MentionModel:
    patterns: NDArray
