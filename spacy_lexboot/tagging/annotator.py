"""A lexicon with the settings of one tagger, and the tables that are built from those."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..opinions.language import language_of
from ..opinions.linking import Linker, Links
from ..opinions.negation import cues_for
from ..opinions.parsed import ParseReader
from .finder import Finder
from .scoring import SOURCES


@dataclass(frozen=True, eq=False)
class Annotator:
    """A lexicon with a tagger's settings. Its lookup tables are built on first use, and are not pickled.

    Attributes:
        learned: The lexicon as it was learned, with its own threshold.
        threshold: The lowest score to keep, or None for the lexicon's own.
        sources: The kinds of span to find: some of SOURCES.
        opinions: Whether to link opinions to their targets.
    """

    learned: Lexicon
    threshold: float | None = None
    sources: tuple[str, ...] = SOURCES
    opinions: bool = True

    def __post_init__(self) -> None:
        check_settings(self.threshold, self.sources)

    def __reduce__(self) -> tuple[Any, ...]:
        return Annotator, (self.learned, self.threshold, self.sources, self.opinions)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The lexicon with the threshold in force. Whatever lists or counts terms reads this one."""
        return self.learned if self.threshold is None else replace(self.learned, threshold=self.threshold)

    @cached_property
    def finder(self) -> Finder:
        """Finds and scores the spans."""
        return Finder(self.learned, self.lexicon.threshold, self.sources)

    @cached_property
    def _linker(self) -> Linker:
        return Linker(self.learned)

    @cached_property
    def _parse_reader(self) -> ParseReader | None:
        lang = language_of(self.learned)
        return None if lang == "en" else ParseReader(self.lexicon, cues_for(lang), "pattern" in self.sources)

    def read(self, found: FoundSpans, quote: bool = False) -> tuple[FoundSpans, Links | None]:
        """Return the spans that `finder` `found` as they are read in context, and what `link` gives."""
        if not (self.opinions and self._parse_reader):
            return found, self.link(found, quote)
        verdicts = self._parse_reader(found)
        links = Links(verdicts.opinions(), verdicts.polarities())
        for first, own in zip(verdicts.found.bounds, links.opinions if quote else (), strict=False):
            for link in own:
                span = first + link["opinion"]
                places = range(verdicts.wording_starts[span], verdicts.wording_ends[span])
                link["words"] = " ".join(map(found.words.shown, places))
        return verdicts.found, links

    def link(self, found: FoundSpans, quote: bool = False) -> Links | None:
        """Link the opinions among some spans to their targets, or return None if opinions are switched off.

        Args:
            found: The spans that `finder` found in a batch.
            quote: Give each link its opinion's `words`.
        """
        return self._linker(found, quote) if self.opinions else None


def check_settings(threshold: float | None, sources: Sequence[str]) -> None:
    """Raise a LexbootError unless `threshold` is a number or None, and `sources` are some of SOURCES."""
    if threshold is not None and not (isinstance(threshold, Real) and threshold == threshold):
        raise LexbootError(f"`threshold=...` is {threshold!r}: give a number.")
    if not sources or set(sources) - set(SOURCES):
        raise LexbootError(f"sources is {list(sources)}: give one or more of {', '.join(SOURCES)}.")
