"""Active learning: choose the terms on which a user's decision would be most informative."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import LexbootError
from ..io.reviews import Review
from ..io.table_writer import Table
from ..lexicon.decision_files import read_decisions
from ..lexicon.decisions import History
from ..lexicon.lexicon import Entry, Lexicon
from ..text.arrays import unit_length
from .usage import first_examples

_POOL = 2000
_UNLIKE = 0.3  # the cosine under which an answer on one term says nothing of another
_LIKES_SHOWN = 4


class Question(NamedTuple):
    """A term to ask the user about."""

    entry: Entry
    likes: list[str]  # undecided terms that the answer is likely to move too


def questions(lexicon: Lexicon, count: int, labels: list[str] | None = None) -> list[Question]:
    """Choose terms to ask about, best first and taking the labels in turn.

    Terms that the user has given or rejected are never chosen.

    Args:
        lexicon: The lexicon to ask about.
        count: The most questions to return in all.
        labels: The labels to ask about. By default, all.
    """
    decided = {
        row
        for given in lexicon.labels.values()
        for term in (*given.seeds, *given.accepted, *given.reject)
        for row in lexicon.rows(term)
    }
    by_label = []
    for label in dict.fromkeys(labels or lexicon.labels):
        rows = [
            row
            for row, entry in enumerate(lexicon.entries)
            if entry.label == label and entry.origin == "learned" and row not in decided
        ]
        by_label.append(_ask(lexicon, np.array(rows), count) if rows else [])
    return [question for question in chain(*zip_longest(*by_label)) if question][:count]


def _ask(lexicon: Lexicon, rows: NDArray, count: int) -> list[Question]:
    """Choose the questions that cover the most doubt, which is high for frequent terms scoring near 0.5."""
    entries = lexicon.entries
    scores = np.array([entries[row].score for row in rows]).clip(0, 1)
    frequencies = np.array([max(entries[row].frequency, 1) for row in rows], np.float32)
    unsure = (scores * (1.01 - scores)).astype(np.float32)
    doubts = np.sqrt(unsure * frequencies)
    pool = np.argsort(-doubts, kind="stable")[:_POOL]
    rows, doubts, frequencies = rows[pool], doubts[pool], frequencies[pool]
    if lexicon.vectors is None:
        return [Question(entries[row], []) for row in rows[:count]]

    vectors = lexicon.vectors[rows].astype(np.float32)
    vectors = unit_length(vectors - vectors.mean(axis=0))
    teaches = ((vectors @ vectors.T - _UNLIKE) / (1 - _UNLIKE)).clip(0)
    teaches *= np.minimum(1, frequencies[:, None] / frequencies) ** 0.25  # rare terms teach less
    np.fill_diagonal(teaches, 1)
    teaches *= unsure[pool, None] ** 0.2  # a predictable answer teaches little
    heads = np.array([entries[row].term.rpartition(" ")[2] for row in rows])
    asked = []
    for chosen in _covering(teaches, doubts, count):
        moved = teaches[chosen] * doubts * (heads != heads[chosen])
        likes = [entries[rows[like]].term for like in np.argsort(-moved)[:_LIKES_SHOWN] if moved[like] > 0]
        asked.append(Question(entries[rows[chosen]], likes))
    return asked


def _covering(teaches: NDArray, doubts: NDArray, count: int) -> list[int]:
    """Solve facility location by lazy greedy search (Minoux 1978), which works as gains can only shrink."""
    covered, gains = np.zeros_like(doubts), teaches @ doubts
    chosen: list[int] = []
    while len(chosen) < min(count, len(doubts)):
        best = int(gains.argmax())
        gains[best] = np.maximum(teaches[best] - covered, 0) @ doubts
        if gains.argmax() == best:
            chosen.append(best)
            covered, gains[best] = np.maximum(covered, teaches[best]), -1
    return chosen


def question_table(
    lexicon: Lexicon, count: int, labels: list[str], reviews: Iterable[Review] | None
) -> Table:
    """Tabulate the questions, with an empty column for their answers.

    Args:
        lexicon: The lexicon to ask about.
        count: How many to ask.
        labels: The labels to ask about, or none for all.
        reviews: Reviews from which to take an example of each term.
    """
    lexicon.check_labels(labels)
    asked = questions(lexicon, count, labels)
    columns = ["label", "term", "decision", "now", "frequency", "like it"]
    rows = [
        [e.label, e.term, "", "in" if e.score >= lexicon.threshold else "out", e.frequency, ", ".join(likes)]
        for e, likes in asked
    ]
    if reviews is None or not asked:
        return Table(columns, rows)
    examples = first_examples(lexicon.spelling, [question.entry for question in asked], reviews)
    return Table(
        [*columns, "example"], [[*row, example] for row, example in zip(rows, examples, strict=True)]
    )


def is_spent(path: Path, lexicon: Lexicon) -> bool:
    """Return whether the file at `path` is a table of decisions that `lexicon` already has all of."""
    with suppress(LexbootError):
        return set(read_decisions(path, lexicon.labels).decisions) <= set(History.of(lexicon).decisions)
    return False
