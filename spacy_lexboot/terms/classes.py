"""Word classes without a model."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class WordClasses:
    words: list[str]
