"""Rows for terms that a user gave and chunking did not propose, such as "7 up"."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...text.keys import KeyTable, unit_keys
from ...text.mentions import find_terms
from ...text.passages import Passage, Text
from ...text.patterns import pattern_keys
from ...text.reader import Reader
from ...text.spelling import plain_words
from ...text.terms import Terms
from .counts import Patterns, count_cells
from .features import Weights, describe
from .index import Index


def add_terms(
    index: Index, wanted: list[tuple[str, int]], text: Callable[[], Text], weights: Weights
) -> Index:
    """The index with a row for each (term, unit). The text is read only if all of some term's words occur."""
    spelling, terms = index.spelling, index.terms
    parts = [plain_words(term) for term, _ in wanted]
    keys, units = spelling.keys(parts), np.array([unit for _, unit in wanted], np.int8)
    stem_ids = {spelling.stem(word): number for number, word in reversed(list(enumerate(index.words)))}
    ids = [[stem_ids.get(spelling.stem(word), 0) for word in words] for words in parts]
    counts = sparse.csr_array((len(wanted), len(index.patterns.keys)), dtype=np.int32)
    seen = np.zeros(len(wanted), np.int32)
    if any(map(all, ids)):
        whole = text()
        reader = Reader(whole.vocabulary, spelling, index.word_classes)
        longest = np.zeros(len(index.words), np.int64)
        for words in filter(lambda words: words and all(words), ids):
            longest[words[0]] = max(longest[words[0]], len(words))
        numbers = index.patterns.numbers(whole.vocabulary)
        shared = reader, keys, longest[reader.stems], index.patterns, numbers
        for more, cells in whole.workers.map(_count, whole.passages, *shared):
            seen, counts = seen + more, counts + cells

    word_ids = np.zeros((len(wanted), terms.words.shape[1]), np.int32)
    for row, found in zip(word_ids, ids, strict=True):
        found = [word for word in found if word][-len(row) :]
        row[: len(found)] = found
    heads = KeyTable(terms.keys).find(unit_keys(spelling.keys([words[-1:] for words in parts]), units))
    texts = [term for term, _ in wanted]
    extra = Terms(
        texts, [[] for _ in wanted], unit_keys(keys, units), units, seen, seen, seen, heads, word_ids
    )
    joined: dict[str, Any] = {
        name: old + vars(extra)[name] if isinstance(old, list) else np.concatenate([old, vars(extra)[name]])
        for name, old in vars(terms).items()
    }
    index = replace(
        index,
        terms=Terms(**joined),
        counts=sparse.vstack([index.counts, counts], format="csr"),
    )
    return replace(index, features=describe(index, weights))


def _count(
    passage: Passage, reader: Reader, keys: NDArray, longest: NDArray, patterns: Patterns, numbers: NDArray
) -> tuple[NDArray, sparse.csr_array]:
    ids, span_keys, classes = reader.words(passage)
    starts, ends, rows = find_terms(span_keys, longest.take(ids), KeyTable(keys))
    columns = patterns.table.find(pattern_keys(numbers.take(ids), classes, starts, ends))
    return np.bincount(rows, minlength=len(keys)), count_cells(rows, columns, len(keys), len(patterns.keys))
