"""A corpus as arrays of word ids that share one vocabulary."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..workers import Workers
from .corpus import Corpus
from .foreign import foreign_documents
from .shards import Shard
from .spelling import plain_word, shown
from .words import EDGE, EDGES, LOWER, WORD, case_of, document_starts, kind_of, with_edges

SAMPLE_WORDS = 2_000_000
# A review of over 2 * _LONG words with under this share of distinct bigrams is one text pasted many times.
_LONG, _VARIED = 200, 0.2


@dataclass
class Passage:
    """One shard's words as a corpus keeps them between passes. A `Reader` makes a word array of it."""

    forms: NDArray  # index into Vocabulary.forms
    gaps: NDArray  # what precedes each word: SPACED, HYPHENATED or NEW_LINE
    starts: NDArray  # where each document starts, and then the end of the array
    ratings: NDArray  # one for each document
    hashes: NDArray  # a hash of each document's words, for finding duplicates and for sampling
    cases: NDArray  # how each word is written: LOWER, TITLE or UPPER
    tags: NDArray | None = None  # index into TAGS, where a base pipeline gave parts of speech
    classes: NDArray | None = None  # each word's class, once `Reader.classified` has settled it

    def select(self, wanted: NDArray) -> Passage:
        """Return a passage of the documents that the mask `wanted`, of shape (documents,), marks."""
        sizes = np.diff(self.starts)
        kept = np.concatenate([np.ones(EDGES, bool), np.repeat(wanted, sizes)])
        starts = document_starts(sizes[wanted] - EDGES)
        tags, classes = (None if column is None else column[kept] for column in (self.tags, self.classes))
        return Passage(
            self.forms[kept],
            self.gaps[kept],
            starts,
            self.ratings[wanted],
            self.hashes[wanted],
            self.cases[kept],
            tags,
            classes,
        )


@dataclass
class Vocabulary:
    """A corpus's written forms, and the normalised words that they map to."""

    forms: list[str]  # as shown: "jalapeño", "&"
    word_of: NDArray  # each form's index into `words`
    words: list[str]  # plain: "jalapeno", "and". EDGE is first, then the commonest
    counts: NDArray  # each word's frequency
    written: list[str]  # each word's commonest form


@dataclass
class CorpusText:
    """A corpus's passages with their shared vocabulary, and its number of documents."""

    vocabulary: Vocabulary
    passages: list[Any]  # handles from `workers.keep`
    workers: Workers
    documents: int
    foreign: int = 0  # the documents that were left out for their language

    def sample(self, size: int = SAMPLE_WORDS) -> Passage:
        """Sample about `size` words of whole documents, chosen by hash so that order is irrelevant."""
        share = min(1.0, size / self.vocabulary.counts.sum())
        parts = list(self.workers.map(_sample, self.passages, share))
        bodies = [slice(EDGES if number else 0, None) for number in range(len(parts))]

        def joined(name: str) -> NDArray:
            return np.concatenate([getattr(p, name)[body] for p, body in zip(parts, bodies, strict=True)])

        sizes = np.concatenate([np.diff(part.starts) for part in parts])
        return Passage(
            joined("forms"),
            joined("gaps"),
            document_starts(sizes - EDGES),
            np.concatenate([part.ratings for part in parts]),
            np.concatenate([part.hashes for part in parts]),
            joined("cases"),
            None if parts[0].tags is None else joined("tags"),
            None if parts[0].classes is None else joined("classes"),
        )


TAGS = ("", "NOUN", "PROPN", "ADJ", "VERB", "ADV")


def read_passages(
    corpus: Corpus, *, drop_duplicates: bool = True, tags: bool = False, drop_foreign: bool = False
) -> CorpusText:
    """Convert a corpus's tokens to words, and build their vocabulary.

    Args:
        corpus: The tokenised corpus.
        drop_duplicates: Keep only the first of documents that have the same words, ignoring case, spacing and
            punctuation. Also cut the tails off documents that repeat themselves.
        tags: Keep the parts of speech that a base pipeline gave.
        drop_foreign: Leave out the documents that are not in the corpus's language.
    """
    workers = corpus.workers
    form_ids: dict[str, int] = defaultdict(count(1).__next__, {EDGE: 0})
    form_of = lru_cache(maxsize=None)(lambda string: form_ids[shown(string)])
    tables = [
        np.fromiter(map(form_of, strings), np.int32) for strings in workers.map(_strings, corpus.shards)
    ]
    forms = list(form_ids)
    plain = [plain_word(form) for form in forms]
    kinds = np.array([kind_of(form) for form in forms], np.uint8)
    hashes = np.frombuffer(b"".join(map(_hash, plain)), np.uint64)
    items = list(zip(corpus.shards, tables, strict=True))
    passages = workers.keep(_passage, items, kinds, hashes, tags, drop_duplicates)
    documents = list(workers.map(_hashes, passages))
    wanted = np.ones(sum(map(len, documents)), bool)
    if drop_foreign:
        wanted = ~np.concatenate(list(workers.map(foreign_documents, corpus.shards, corpus.lang)))
    foreign = int((~wanted).sum())
    if drop_duplicates:
        first = np.zeros(len(wanted), bool)
        first[np.unique(np.concatenate(documents), return_index=True)[1]] = True
        wanted &= first
    if not wanted.all():
        masks = np.split(wanted, np.cumsum([len(part) for part in documents])[:-1])
        unfiltered = passages  # each is dropped as soon as its copy is made
        passages = workers.keep(_select, ((unfiltered.pop(0), mask) for mask in masks))
    counts = sum(workers.map(_count, passages, len(forms)), np.zeros(len(forms), np.int64))
    return CorpusText(_vocabulary(forms, plain, counts), passages, workers, int(wanted.sum()), foreign)


def _vocabulary(forms: list[str], plain: list[str], form_counts: NDArray) -> Vocabulary:
    counts: dict[str, int] = defaultdict(int)
    for word, seen in zip(plain, form_counts.tolist(), strict=True):
        counts[word] += seen
    counts.pop(EDGE)
    words = [EDGE, *sorted(sorted(filter(counts.get, counts)), key=counts.__getitem__, reverse=True)]
    ids = {word: number for number, word in enumerate(words)}
    word_of = np.array([ids.get(word, 0) for word in plain], np.int32)
    commonest = {word: form for _, form, word in sorted(zip(form_counts.tolist(), forms, plain, strict=True))}
    written = [commonest[word] for word in words]
    return Vocabulary(forms, word_of, words, np.array([counts[word] for word in words]), written)


def _hash(word: str) -> bytes:
    return hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest()


def _passage(
    item: tuple[Shard, NDArray], kinds: NDArray, hashes: NDArray, tagged: bool, trim: bool
) -> Passage:
    shard, form_of = item
    forms = with_edges(form_of[shard.tokens], shard.lengths, 0)
    positions, gaps = shard.find_words(kinds[form_of])
    token_starts = document_starts(shard.lengths)
    if trim:
        kept = _unrepeated(forms[positions], positions.searchsorted(token_starts))
        positions, gaps = positions[kept], gaps[kept]
    forms, starts = forms[positions], positions.searchsorted(token_starts)
    # Hashing each word with the next keeps their order in the sum.
    spoken = (kinds[forms] == WORD).nonzero()[0]
    bounds = spoken.searchsorted(starts)
    own = hashes[forms[spoken]]
    following = np.roll(own, -1)
    following[bounds[bounds > 0] - 1] = 0
    sums = np.concatenate([np.zeros(1, np.uint64), (own * ((following >> np.uint64(7)) | 1)).cumsum()])
    tags = None
    if tagged:
        tag_of = np.array([TAGS.index(tag) if tag in TAGS else 0 for tag in shard.labels.get("POS", [""])])
        column = shard.columns.get("POS", np.zeros(len(shard.tokens), np.uint8))
        tags = with_edges(tag_of.astype(np.uint8)[column], shard.lengths, 0)[positions]
    cases = with_edges(np.fromiter(map(case_of, shard.strings), np.uint8)[shard.tokens], shard.lengths, LOWER)
    return Passage(forms, gaps, starts, shard.ratings, np.diff(sums[bounds]), cases[positions], tags)


def _unrepeated(forms: NDArray, starts: NDArray) -> NDArray:
    """Mask out the tails of documents that repeat themselves, which would outweigh the other documents."""
    kept = np.ones(len(forms), bool)
    for document in (np.diff(starts) > 2 * _LONG).nonzero()[0]:
        start, end = starts[document], starts[document + 1] - EDGES
        pairs = forms[start : end - 1].astype(np.int64) << 32 | forms[start + 1 : end]
        if len(set(pairs.tolist())) < _VARIED * len(pairs):
            kept[start + _LONG : end] = False
    return kept


def _strings(shard: Shard) -> list[str]:
    return shard.strings


def _hashes(passage: Passage) -> NDArray:
    return passage.hashes


def _select(item: tuple[Passage, NDArray]) -> Passage:
    return item[0].select(item[1])


def _count(passage: Passage, size: int) -> NDArray:
    return np.bincount(passage.forms, minlength=size)


def _sample(passage: Passage, share: float) -> Passage:
    return passage.select((passage.hashes >> np.uint64(40)) < share * 2**24)
