"""A lexicon with the settings of one tagger, and the tables that are built from those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..opinions.language import language_of
from ..opinions.negation import Cues, cues_for
from ..opinions.verdicts import Verdicts
from ..workers import one_blas_thread
from .finder import Finder
from .scoring import SOURCES
lazy from ..opinions.context import ContextReader
lazy from ..opinions.parsed import ParseReader


@dataclass(frozen=True, eq=False)
class Annotator:
    """A lexicon with a tagger's settings. Its lookup tables are built on first use, and are not pickled.

    Attributes:
        learned: The lexicon as it was learned, with its own threshold.
        threshold: The lowest score to keep, or None for the lexicon's own.
        sources: The kinds of span to find: some of SOURCES.
        opinions: Whether to link opinions to their targets.
        cues: Lists of cue words, by name, in place of those of `Cues`.
    """

    learned: Lexicon
    threshold: float | None = None
    sources: tuple[str, ...] = SOURCES
    opinions: bool = True
    cues: Mapping[str, Sequence[str]] | None = None

    def __post_init__(self) -> None:
        check_settings(self.threshold, self.sources, self.cues)

    def __reduce__(self) -> tuple[Any, ...]:
        return Annotator, (self.learned, self.threshold, self.sources, self.opinions, self.cues)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The lexicon with the threshold in force. Whatever lists or counts terms reads this one."""
        return self.learned if self.threshold is None else replace(self.learned, threshold=self.threshold)

    @cached_property
    def finder(self) -> Finder:
        """Finds and scores the spans."""
        return Finder(self.learned, self.lexicon.threshold, self.sources)

    @cached_property
    def _reader(self) -> ContextReader | ParseReader:
        lang = language_of(self.learned)
        cues = cues_for(lang).replaced(self.cues or {})
        if lang == "en":
            return ContextReader(self.lexicon, cues, self.sources)
        return ParseReader(self.lexicon, cues, "context" in self.sources)

    def read(self, found: FoundSpans) -> Verdicts | None:
        """Read in context the spans that `finder` has `found`. With opinions off, return None."""
        if not self.opinions:
            return None
        with one_blas_thread():
            return self._reader(found)


def check_settings(threshold: float | None, sources: Sequence[str], cues: Mapping | None) -> None:
    """Raise a LexbootError unless `threshold`, `sources` and `cues` are as `Annotator` takes them."""
    Cues().replaced(cues or {})
    if threshold is not None and not (isinstance(threshold, Real) and threshold == threshold):
        raise LexbootError(f"`threshold=...` is {threshold!r}: give a number.")
    if not sources or set(sources) - set(SOURCES):
        raise LexbootError(f"sources is {list(sources)}: give one or more of {', '.join(SOURCES)}.")
