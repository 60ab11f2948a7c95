"""Rows for terms that a user gave and chunking did not propose, such as "7 up"."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...opinions.evidence import count_sentiment
from ...text.counts import count_cells
from ...text.dictionary import NOUN
from ...text.keys import unit_keys
from ...text.passages import CorpusText, Passage
from ...text.phrases import PhraseTable
from ...text.reader import Reader
from ...text.spelling import plain_words
from ...text.terms import TermTable
from .counts import PatternTable, patterns_of
from .features import Weights, describe
from .index import Index


def add_terms(
    index: Index, wanted: list[tuple[str, int]], text: Callable[[], CorpusText], weights: Weights
) -> Index:
    """The index with a row for each (term, unit). The text is read only if all of some term's words occur."""
    spelling, terms = index.spelling, index.terms
    parts = [plain_words(term) for term, _ in wanted]
    phrases, units = PhraseTable(spelling, parts), np.array([unit for _, unit in wanted], np.int8)
    stem_ids = {spelling.stem(word): number for number, word in reversed(list(enumerate(index.words)))}
    ids = [[stem_ids.get(spelling.stem(word), 0) for word in words] for words in parts]
    counts = sparse.csr_array((len(wanted), len(index.patterns.keys)), dtype=np.int32)
    seen = np.zeros(len(wanted), np.int32)
    if any(map(all, ids)):
        whole = text()
        reader = Reader(whole.vocabulary, spelling, index.word_classes)
        shared = reader, phrases, index.patterns, index.patterns.numbers(whole.vocabulary)
        for more, cells in whole.workers.map(_count, whole.passages, *shared):
            seen, counts = seen + more, counts + cells

    word_ids = np.zeros((len(wanted), terms.words.shape[1]), np.int32)
    for row, found in zip(word_ids, ids, strict=True):
        found = [word for word in found if word][-len(row) :]
        row[: len(found)] = found
    heads = terms.table.find(unit_keys(spelling.phrase_keys([words[-1:] for words in parts]), units))
    texts, keys = [term for term, _ in wanted], unit_keys(phrases.keys, units)
    extra = TermTable(spelling, texts, [[] for _ in wanted], keys, units, seen, seen, seen, heads, word_ids)
    counts = sparse.vstack([index.counts, counts], format="csr")
    index = replace(index, terms=terms.extended(extra), counts=counts)
    if seen[units != NOUN].any():  # they may be opinion words, which need their ratings and conjuncts
        index = replace(
            index, sentiment=count_sentiment(whole, reader, index.terms, index.language, len(wanted))
        )
    return replace(index, features=describe(index, weights))


def _count(
    passage: Passage, reader: Reader, phrases: PhraseTable, patterns: PatternTable, numbers: NDArray
) -> tuple[NDArray, sparse.csr_array]:
    words = reader.words(passage)
    starts, ends, rows = reader.find(words, phrases)
    columns = patterns.table.find(patterns_of(words, numbers, starts, ends))
    shape = len(phrases), len(patterns.keys)
    return np.bincount(rows, minlength=len(phrases)), count_cells(rows, columns, shape)
