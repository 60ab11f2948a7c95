"""Docs as arrays of what the tagger needs to know about each word."""

import struct
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH, POS, SPACY
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from ..contexts.neighbours import UNKNOWN
from ..corpus.spelling import plain_word, plain_words, shown
from ..corpus.text import TAGS
from ..corpus.words import EDGE, EDGES, WORD, find_words, kind_of
from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..terms.classes import CLASS_OF_TAG, CLOSED
from ..terms.dictionary import mark_of

MOST_CACHED = 200_000  # distinct tokens, so that memory stays flat
_LONGEST_TOKEN = 300  # characters that are read of one token
_RECORD = struct.Struct("3Q4q")
_CLASS_OF_POS = np.full(max(IDS.values()) + 1, CLOSED, np.uint8)
_CLASS_OF_POS[[IDS[tag] for tag in TAGS]] = CLASS_OF_TAG


class Words(NamedTuple):
    """The words and punctuation of a batch of Docs, end to end, with edge words around each Doc."""

    codes: NDArray  # three rows, for SpanKeys
    classes: NDArray
    numbers: NDArray  # as context words
    longest: NDArray  # the most words in any name that starts here
    gaps: NDArray
    positions: NDArray  # each word's token, counted through the batch
    offsets: list[int]  # each Doc's first token, and then the batch's end
    orths: NDArray
    docs: Sequence[Doc]

    def text(self, word: int) -> str:
        owner = self.docs[bisect_right(self.offsets, self.positions[word]) - 1]
        return owner.vocab.strings[int(self.orths[word])]


class WordReader:
    """Looks at each distinct token once. Safe to share between threads."""

    def __init__(self, lexicon: Lexicon, longest: dict[str, int], descriptive: list[str]) -> None:
        """`longest` is by a name's first stem. `descriptive` are the opinion adjectives."""
        self._lexicon, self._longest = lexicon, longest
        self._word_classes = lexicon.word_classes and lexicon.word_classes.describing(descriptive)
        self._numbers = {word: n for n, word in enumerate(lexicon.mentions.words)} if lexicon.mentions else {}
        self._columns = [ORTH, SPACY, POS] if lexicon.needs_tags else [ORTH, SPACY]
        self._edge = np.zeros((EDGES, len(self._columns)), np.uint64)
        self._records: dict[int, bytes] = {}

    def __call__(self, docs: Sequence[Doc]) -> Words:
        parts: list[NDArray] = [self._edge] * (2 * len(docs) + 1)
        parts[1::2] = [doc.to_array(self._columns) for doc in docs]
        tokens = np.concatenate(parts)
        offsets = list(accumulate((len(doc) + EDGES for doc in docs), initial=EDGES))
        table = np.frombuffer(self._look_up(tokens[:, 0].tolist(), docs, offsets), np.int64)
        table = table.reshape(len(tokens), -1).T
        positions, gaps = find_words(table[3], tokens[:, 1].view(np.int64))
        if len(positions) < len(tokens):
            table = table.take(positions, axis=1)
        if self._lexicon.needs_tags:
            _check_tags(docs)
            classes = _CLASS_OF_POS[tokens[positions, 2]]
            classes[table[3] != WORD] = CLOSED
        elif self._word_classes:
            classes = self._word_classes.classify(table[4])
        else:
            classes = np.full(len(positions), CLOSED, np.uint8)
        codes, orths = table[:3].view(np.uint64), tokens[positions, 0]
        return Words(codes, classes, table[5], table[6], gaps, positions, offsets, orths, docs)

    def _look_up(self, orths: list[int], docs: Sequence[Doc], offsets: list[int]) -> bytes:
        records: list = list(map(self._records.get, orths))
        place = -1
        while True:
            try:
                place = records.index(None, place + 1)
            except ValueError:
                return b"".join(records)
            orth = orths[place]
            if (record := self._records.get(orth)) is None:
                if len(self._records) >= MOST_CACHED:
                    self._records.clear()
                text = docs[bisect_right(offsets, place) - 1].vocab.strings[orth] if orth else EDGE
                record = self._records[orth] = self._record(text[:_LONGEST_TOKEN])
            records[place] = record

    def _record(self, token: str) -> bytes:
        form = shown(token) if token else EDGE
        kind = kind_of(form)
        # A host pipeline's token may hold several words.
        words = (kind == WORD and not form.isalpha() and plain_words(form)) or [plain_word(form)]
        last = next((word for word in reversed(words) if word[:1].isalnum()), words[-1])
        spelling = self._lexicon.spelling
        return _RECORD.pack(
            *spelling.code(words),
            kind,
            self._word_classes.row(last) if self._word_classes else 0,
            self._numbers.get(mark_of(last), UNKNOWN),
            self._longest.get(spelling.stem(words[0]), 0) or int(len(words) > 1),
        )


def _check_tags(docs: Sequence[Doc]) -> None:
    if any(len(doc) and not doc.has_annotation("POS") and doc.text.strip() for doc in docs):
        raise LexbootError(
            "This lexicon was learned from parts of speech, and the text has none. Put the tagger after "
            "components that set Token.pos, such as those of the pipeline that it was learned with."
        )
