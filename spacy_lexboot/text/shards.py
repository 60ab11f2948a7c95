"""A few thousand tokenised documents, as arrays."""

import contextlib
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import StringStore
from spacy.tokens import Doc

from .chunks import split_chunks
from .tokenizer import pieces, token_of
from .words import EDGE, find_words, kind_of, with_edges

# Fixed, so that results do not depend on the number of processes.
SHARD_DOCS = 5000
SHARD_CHARACTERS = 8_000_000

STRING_COLUMNS = ("POS", "TAG", "DEP", "LEMMA")
COLUMNS = (*STRING_COLUMNS, "HEAD", "SENT_START")


@dataclass
class Shard:
    """The documents' tokens, end to end, exactly as the tokenizer cut them."""

    strings: list[str]
    tokens: NDArray  # index into `strings`
    spaces: NDArray  # whether a space follows each token
    lengths: NDArray  # tokens in each document
    ratings: NDArray  # one for each document; NaN where there is none
    # What a base pipeline added. STRING_COLUMNS index into `labels`, and HEAD is relative to its token.
    columns: dict[str, NDArray] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Shard: {len(self.lengths):,} documents, {len(self.tokens):,} tokens>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Shards that come from workers share their strings, most of which every shard has."""
        vars(self).update(state, strings=list(map(sys.intern, state["strings"])))

    def find_words(self, kinds: NDArray) -> tuple[NDArray, NDArray]:
        """Return the words' positions among the tokens and edge words, and the gap before each.

        Args:
            kinds: The `kind_of` each of `strings`.
        """
        padded = with_edges(kinds[self.tokens], self.lengths, kind_of(EDGE))
        return find_words(padded, with_edges(self.spaces, self.lengths, True))

    @classmethod
    def from_texts(cls, texts: Sequence[str], ratings: Sequence[float | None] | None = None) -> Shard:
        """Tokenise `texts` as `WebTokenizer` does, but without making Docs. `ratings` has one for each."""
        ratings = [None] * len(texts) if ratings is None else ratings
        piece_ids: dict[str, int] = defaultdict(count().__next__)
        chunks = split_chunks(texts)
        found = list(map(pieces, chunks.texts))
        sizes = np.fromiter(map(len, found), np.int64, len(found))
        ids = np.fromiter(map(piece_ids.__getitem__, chain.from_iterable(found)), np.int32)
        counts = sizes[chunks.numbers]
        bounds = np.concatenate([[0], counts.cumsum()])
        ids = ids[
            ((sizes.cumsum() - sizes)[chunks.numbers] - bounds[:-1]).repeat(counts) + np.arange(bounds[-1])
        ]
        lengths = np.diff(bounds[chunks.bounds])
        string_ids: dict[str, int] = defaultdict(count().__next__)
        tokens = [token_of(piece) for piece in piece_ids]
        string_of = np.array([string_ids[token] for token in tokens], np.min_scalar_type(len(tokens)))
        spaced = np.array([piece != token for piece, token in zip(piece_ids, tokens, strict=True)], bool)
        return cls(list(string_ids), string_of[ids], spaced[ids], lengths, np.array(ratings, np.float32))

    @classmethod
    def from_docs(cls, docs: Sequence[Doc], ratings: Sequence[float | None]) -> Shard:
        """Make a shard of `docs` and their `ratings`. If the Docs are tagged, their annotations are kept."""
        names = ["ORTH", "SPACY"]
        if any(doc.has_annotation("POS") or doc.has_annotation("TAG") for doc in docs):
            names += COLUMNS
        table = np.concatenate([doc.to_array([*names]) for doc in docs])
        stores = list({id(doc.vocab): doc.vocab.strings for doc in docs}.values())
        lengths = [len(doc) for doc in docs]
        return cls.from_columns(dict(zip(names, table.T, strict=True)), stores, lengths, ratings)

    @classmethod
    def from_columns(
        cls,
        table: Mapping[str, NDArray],
        stores: Sequence[StringStore],
        lengths: Sequence[int],
        ratings: Sequence[float | None],
    ) -> Shard:
        """Make a shard from spaCy's token attribute arrays.

        Args:
            table: The columns of `Doc.to_array` by name, each of shape (tokens,). ORTH and SPACY are needed.
            stores: String stores that between them resolve the columns' hashes.
            lengths: The number of tokens in each document.
            ratings: Each document's rating, or None.
        """

        def text_of(key: int) -> str:
            for store in stores[:-1]:
                with contextlib.suppress(KeyError):
                    return store[key]
            return stores[-1][key]

        def decode(name: str) -> tuple[list[str], NDArray]:
            keys, ids = np.unique(table[name], return_inverse=True)
            return [text_of(key) for key in keys.tolist()], ids.astype(np.min_scalar_type(len(keys)))

        shard = cls(
            *decode("ORTH"),
            table["SPACY"].astype(bool),
            np.array(lengths, np.int64),
            np.array(ratings, np.float32),
        )
        for name in STRING_COLUMNS:
            if name in table and table[name].any():
                shard.labels[name], shard.columns[name] = decode(name)
        if "DEP" in shard.columns and "HEAD" in table:
            shard.columns["HEAD"] = table["HEAD"].astype(np.int32)
        if shard.columns and "SENT_START" in table:
            shard.columns["SENT_START"] = table["SENT_START"] == 1
        return shard
