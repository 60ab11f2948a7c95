"""Find a lexicon's spans in Docs, and score each in its context."""

from collections.abc import Sequence

import numpy as np

from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..text.arrays import longest_first
from ..text.mentions import bind, chunk
from ..text.words import HYPHENATED, TokenWords
from .reader import WordReader
from .scoring import SOURCES, MentionScorer
from .tables import TermTables
from .tokens import Tokens


class Finder:
    """Finds a lexicon's spans in a batch of tokens. It is safe to share between threads.

    Args:
        lexicon: The lexicon, with the threshold at which it was learned.
        threshold: The lowest score to keep.
        sources: The kinds of span to find: some of SOURCES.
    """

    def __init__(self, lexicon: Lexicon, threshold: float, sources: Sequence[str]) -> None:
        self._labels = np.array(list(lexicon.labels), object)
        self._sources = np.array(SOURCES, object)
        self._tables = TermTables(lexicon, threshold, glue=set(sources) != {"pattern"})
        self._read = WordReader(lexicon, self._tables.names, self._tables.descriptive)
        self._score = MentionScorer(self._tables, lexicon, threshold, sources)

    def __call__(self, tokens: Tokens) -> FoundSpans:
        words, tables = self._read(tokens), self._tables
        starts, ends, rows = tables.names.find(words, words.reach)
        scored = self._score(chunk(words, bind(words, starts, ends, tables.name_classes[rows])))
        chosen = longest_first(scored.starts, scored.ends)
        starts, ends, labels, scores, sources, entries = (column[chosen] for column in scored)

        token_starts, token_ends = words.positions[starts], words.positions[ends - 1] + 1
        offsets = np.array(words.offsets)
        owners = offsets.searchsorted(token_starts, side="right") - 1
        shifts = offsets[owners]
        first, last = (token_starts - shifts).tolist(), (token_ends - shifts).tolist()
        terms = tables.terms[entries].tolist()
        for span in sources.nonzero()[0].tolist():
            terms[span] = _written(words, starts.item(span), ends.item(span))
        return FoundSpans(
            words,
            token_starts.searchsorted(offsets).tolist(),
            owners,
            first,
            last,
            starts,
            ends,
            entries,
            self._labels[labels].tolist(),
            terms,
            scores.round(4).tolist(),
            self._sources[sources].tolist(),
        )


def _written(words: TokenWords, start: int, end: int) -> str:
    """Spell a term that the lexicon lacks as the lexicon would show it."""
    term = words.shown(start)
    for place in range(start + 1, end):
        form = words.shown(place)
        if words.gaps.item(place) == HYPHENATED:
            term += "-"
        elif form != "'s":
            term += " "
        term += form
    return term
