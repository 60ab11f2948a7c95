"""Find a few mentions of each term of a lexicon, whether or not the tagger marks them."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..lexicon.lexicon import Lexicon
from ..limits import MAX_REVIEW_CHARACTERS
from ..summary.details import ranks_within
from ..tagging.concordance import Concordance
from ..tagging.span_table import SpanTable
from ..text.shards import Shard

_EXAMPLES = 3
_DOUBTFUL = 1000  # a label's best terms under the threshold get examples too
# Grades of an example, best first: it is tagged as this term, is not tagged, or overlaps another span.
_TAGGED, _UNTAGGED, _IN_ANOTHER = range(3)


class ExampleFinder:
    """A `Scanner` that keeps the best few mentions of the terms of a `lexicon`.

    Attributes:
        found: A row for each mention: its entry, its review, its start and end, and its grade.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        entries, rows = lexicon.entries, []
        for _, group in groupby(range(len(entries)), lambda row: entries[row].label):
            own = list(group)
            rows += own[: sum(entries[row].score >= lexicon.threshold for row in own) + _DOUBTFUL]
        self._rows, self._labels = np.array(rows, int), np.array([entries[row].label for row in rows], object)
        self._find = Concordance(
            lexicon.spelling, [[entries[row].term, *entries[row].variants] for row in rows]
        )
        self.found = np.zeros((0, 5), np.int64)

    def scan(self, shard: Shard, table: SpanTable) -> NDArray:
        """Return the best mentions in a batch's `shard`, whose spans are in `table`, as `found` has them."""
        mentions, step = self._find(shard), MAX_REVIEW_CHARACTERS + 1
        starts, ends = mentions[:, 1] * step + mentions[:, 2:].T
        span_starts, span_ends = (
            np.append(table.owners * step + own, -1) for own in (table.starts, table.ends)
        )
        nearest = span_starts[:-1].searchsorted(ends) - 1
        is_same = (span_starts[nearest] == starts) & (span_ends[nearest] == ends)
        is_same &= np.array([*table.labels, ""], object)[nearest] == self._labels[mentions[:, 0]]
        grades = np.select([is_same, span_ends[nearest] <= starts], [_TAGGED, _UNTAGGED], _IN_ANOTHER)
        return _best(np.column_stack([self._rows[mentions[:, 0]], mentions[:, 1:], grades]))

    def add(self, found: NDArray, first_review: int) -> None:
        """Take in what `scan` `found` in the batch that starts at `first_review`."""
        self.found = _best(np.concatenate([self.found, found + np.array([0, first_review, 0, 0, 0])]))


def _best(mentions: NDArray) -> NDArray:
    mentions = mentions[mentions[:, 4].argsort(kind="stable")]
    return mentions[ranks_within(mentions[:, 0]) < _EXAMPLES]
