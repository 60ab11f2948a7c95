"""What a report takes from reviews, in one pass: examples, counts of opinions, and a few whole reviews."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..io.reviews import Review
from ..lexicon.lexicon import Entry, Lexicon
from ..limits import MAX_REVIEW_CHARACTERS
from ..tagging.concordance import Concordance
from ..tagging.rows import RowTagger, TaggedRow, in_batches, opinions_by_span
from ..text.sentences import Excerpt, excerpt_of
from ..text.shards import Shard
from ..workers import Workers

_EXAMPLES = 3
_DOUBTFUL = 2000  # a label's best terms under the threshold get examples too
_SHOWN = 40  # reviews
# Grades of an example, worst first: it overlaps another span, is not tagged, or is tagged as this term.
_IN_ANOTHER, _UNTAGGED, _TAGGED = 1, 2, 3


class _Scan(NamedTuple):
    texts: list[str]
    mentions: NDArray  # rows of a Concordance, each followed by how good an example it is
    opinions: Counter[tuple[str, str, str, str]]  # by label, term, polarity and opinion word
    shown: list[tuple[float, int, TaggedRow]]  # a random sort key, the text's number and its row


class Survey:
    """What reviews show about the terms of a `lexicon`. It is empty until `read` is called.

    Attributes:
        reviews: The number of reviews read.
        examples: The best few excerpts for each entry.
        shown: A random sample of whole reviews, each as its number, its text and its tagged row.
        said: Counts of opinion words, by label and term, and then by polarity.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.reviews = 0
        self.examples: list[list[Excerpt]] = [[] for _ in lexicon.entries]
        self.shown: list[tuple[int, str, TaggedRow]] = []
        self._lexicon = lexicon
        self.said: dict[tuple[str, str], dict[str, Counter[str]]] = {}

    def read(self, reviews: Iterable[Review], tagger: RowTagger, workers: Workers) -> None:
        """Fill the survey in one pass.

        Args:
            reviews: The reviews.
            tagger: Tags them with the survey's lexicon.
            workers: The workers that tag and search them.
        """
        entries, rows = self._lexicon.entries, self._wanted()
        forms = [[entries[row].term, *entries[row].variants] for row in rows]
        names = list(self._lexicon.labels)
        labels = np.array([names.index(entries[row].label) for row in rows], int)
        shared = tagger, Concordance(self._lexicon.spelling, forms), labels
        examples, grades = [self.examples[row] for row in rows], np.zeros((len(rows), _EXAMPLES), int)
        drawn: list[tuple[float, int, str, TaggedRow]] = []
        for scan in workers.stream(
            _scan, enumerate(in_batches(reviews)), *shared, step="Reading the reviews"
        ):
            _keep_best(scan, examples, grades)
            for (label, term, polarity, word), count in scan.opinions.items():
                self.said.setdefault((label, term), defaultdict(Counter))[polarity][word] += count
            drawn += [(lot, self.reviews + n + 1, scan.texts[n], row) for lot, n, row in scan.shown]
            drawn = sorted(drawn)[:_SHOWN]
            self.reviews += len(scan.texts)
        self.shown = sorted(review[1:] for review in drawn)

    def _wanted(self) -> list[int]:
        entries, wanted = self._lexicon.entries, []
        for _, group in groupby(range(len(entries)), lambda row: entries[row].label):
            rows = list(group)
            wanted += rows[: sum(entries[row].score >= self._lexicon.threshold for row in rows) + _DOUBTFUL]
        return wanted

    def opinions(self, entry: Entry) -> tuple[int, int]:
        """Return how often `entry` is praised, and how often it is criticised."""
        said = self.said.get((entry.label, entry.term))
        return (said["positive"].total(), said["negative"].total()) if said else (0, 0)


def _scan(
    batch: tuple[int, Sequence[Review]],
    tagger: RowTagger,
    find: Concordance,
    labels: NDArray,
) -> _Scan:
    number, reviews = batch
    texts = [review.text for review in reviews]
    shard = Shard.from_texts(texts)
    rows, mentions = tagger(texts, shard), find(shard)
    grades = _grade(mentions, labels[mentions[:, 0]], rows, list(tagger.lexicon.labels))
    draw = random.Random(number).random
    # A review with no spans is shown only for want of others.
    lots = [draw() + (not row["spans"]) for row in rows]
    shown = sorted((lots[n], n, rows[n]) for n, text in enumerate(texts) if text)
    opinions: Counter[tuple[str, str, str, str]] = Counter()
    for row in rows:
        for place, said in opinions_by_span(row).items():
            if "polarity" not in (span := row["spans"][place]):
                for polarity, words in said:
                    opinions[span["label"], span["term"], polarity, words] += 1
    return _Scan(texts, np.column_stack([mentions, grades]), opinions, shown[:_SHOWN])


def _grade(mentions: NDArray, labels: NDArray, rows: list[TaggedRow], names: list[str]) -> NDArray:
    step, numbers = MAX_REVIEW_CHARACTERS + 1, {name: number for number, name in enumerate(names)}
    spans = [(-1, -1, -1)] + [
        (owner * step + span["start"], owner * step + span["end"], numbers[span["label"]])
        for owner, row in enumerate(rows)
        for span in row["spans"]
    ]
    table = np.array(spans)
    starts, ends = mentions[:, 1] * step + mentions[:, 2:].T
    nearest = table[table[:, 0].searchsorted(ends) - 1]
    same = (nearest == np.column_stack([starts, ends, labels])).all(axis=1)
    return np.select([same, nearest[:, 1] <= starts], [_TAGGED, _UNTAGGED], _IN_ANOTHER)


def _keep_best(scan: _Scan, examples: list[list[Excerpt]], grades: NDArray) -> None:
    """Update each term's best examples in place. `grades` holds their grades, best first."""
    mentions = scan.mentions[scan.mentions[:, 4] > grades[scan.mentions[:, 0], -1]]
    for term, owner, start, end, grade in mentions[np.argsort(-mentions[:, 4], kind="stable")].tolist():
        if grade > grades[term, -1]:
            example = excerpt_of(scan.texts[owner], start, end)
            if example not in examples[term]:
                place = int((grades[term] >= grade).sum())
                examples[term].insert(place, example)
                del examples[term][_EXAMPLES:]
                grades[term, place:] = grade, *grades[term, place:-1]
