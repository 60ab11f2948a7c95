"""Find a lexicon's spans in Docs, and score each in its context."""

from collections.abc import Sequence

import numpy as np

from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans, SpanColumns, written_at
from ..text.arrays import longest_first
from ..text.mentions import bind, chunk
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
        self.tables = TermTables(lexicon, threshold, glue=set(sources) != {"pattern"})
        self._read = WordReader(lexicon, self.tables.names, self.tables.descriptive)
        self._score = MentionScorer(self.tables, lexicon, threshold, sources)

    def __call__(self, tokens: Tokens) -> FoundSpans:
        words, tables = self._read(tokens), self.tables
        starts, ends, rows = tables.names.find(words, words.reach)
        mentions = chunk(words, bind(words, starts, ends, tables.name_classes[rows]))
        scored, mention_entries = self._score(mentions)
        chosen = longest_first(scored.starts, scored.ends)
        starts, ends, labels, scores, sources, entries = (column[chosen] for column in scored)

        terms = tables.terms[entries]
        for span in sources.nonzero()[0].tolist():
            terms[span] = written_at(words, starts.item(span), ends.item(span))
        columns = entries, self._labels[labels], terms, scores.round(4), self._sources[sources]
        return FoundSpans.of(mentions, mention_entries, SpanColumns(starts, ends, *columns))
