"""Find a lexicon's spans in Docs, and score each in its context."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans, SpanColumns, written_at
from ..text.arrays import longest_first
from ..text.mentions import bind, chunk
from ..text.words import TokenWords
from .reader import WordReader
from .scoring import SOURCES, MentionScorer, ScoredMentions
from .tables import TermTables
from .tokens import Tokens

_LONGEST_ACRONYMS = 4  # letters; with more capitals beside it, "IT" is only in a text of capitals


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
        self.tables = TermTables(lexicon, threshold, glue=set(sources) != {"pattern"})
        self._read = WordReader(lexicon, self.tables.names, self.tables.descriptive)
        self._score = MentionScorer(self.tables, lexicon, threshold, sources)

    def __call__(self, tokens: Tokens) -> FoundSpans:
        words, tables = self._read(tokens), self.tables
        starts, ends, rows = tables.names.find(words, words.reach)
        if tables.symbols:
            kept = self._written_ends(tokens, words, starts, ends, tables.name_entries[rows]) > 0
            starts, ends, rows = starts[kept], ends[kept], rows[kept]
        mentions = chunk(words, bind(words, starts, ends, tables.name_classes[rows]))
        scored, mention_entries = self._score(mentions)
        if tables.symbols:
            ends = self._written_ends(tokens, words, scored.starts, scored.ends, scored.entries)
            scored = ScoredMentions(*(column[ends > 0] for column in scored._replace(ends=ends)))
        chosen = longest_first(scored.starts, scored.ends)
        starts, ends, labels, scores, sources, entries = (column[chosen] for column in scored)

        terms = tables.terms[entries]
        for span in sources.nonzero()[0].tolist():
            terms[span] = written_at(words, starts.item(span), ends.item(span))
        columns = entries, self._labels[labels], terms, scores.round(4), self._sources[sources]
        return FoundSpans.of(mentions, mention_entries, SpanColumns(starts, ends, *columns))

    def _written_ends(
        self, tokens: Tokens, words: TokenWords, starts: NDArray, ends: NDArray, entries: NDArray
    ) -> NDArray:
        """Return the spans' `ends`, with 0 where the entry is a symbol and the text writes it otherwise."""
        symbols, ends = self.tables.symbols, ends.copy()

        def written(start: int, end: int) -> str:
            rows = range(words.positions[start], words.positions[end - 1] + 1)
            return "".join(tokens.text(row).strip() for row in rows if tokens.table[row, 0])

        for span in np.isin(entries, list(symbols)).nonzero()[0].tolist():
            symbol, start, end = symbols[entries[span]], starts[span], ends[span]
            # A closing hyphen is no part of a term's key, so it is the next word.
            end += symbol.endswith("-") and not written(start, end).endswith("-")
            around = written(max(start - 2, 0), start) + written(end, min(end + 2, len(words.positions)))
            is_shouted = around.isupper() and sum(map(str.isalpha, around)) > _LONGEST_ACRONYMS
            ends[span] = end if written(start, end).endswith(symbol) and not is_shouted else 0
        return ends
