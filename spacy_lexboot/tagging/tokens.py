"""A batch of documents as one array of tokens."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH, POS, SPACY
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..errors import LexbootError
from ..text.shards import Shard
from ..text.words import EDGES, TokenWords, document_starts, with_edges


class Tokens(NamedTuple):
    """A batch's tokens, end to end. Rows of zeros stand for the edge words around each document."""

    table: NDArray  # int64 columns: ORTH, SPACY, and POS if it was asked for
    offsets: list[int]  # each document's first row, and then the table's end
    text: Callable[[int], str]  # returns a row's text
    lengths: Callable[[], NDArray]  # returns every row's length in characters
    docs: Sequence[Doc] = ()  # if the tokens came from Docs

    @classmethod
    def of_docs(cls, docs: Sequence[Doc], tags: bool) -> Tokens:
        """Read the tokens of `docs`, and with `tags` their parts of speech, which they must then have."""
        if tags and any(len(doc) and not doc.has_annotation("POS") and doc.text.strip() for doc in docs):
            raise LexbootError(
                "This lexicon was learned from parts of speech, and the text has none. Put the tagger after "
                "components that set Token.pos, such as those of the pipeline that it was learned with."
            )
        columns = [ORTH, SPACY, POS] if tags else [ORTH, SPACY]
        parts: list[NDArray] = [np.zeros((EDGES, len(columns)), np.uint64)] * (2 * len(docs) + 1)
        parts[1::2] = [doc.to_array(columns) for doc in docs]
        table = np.concatenate(parts)
        offsets = list(accumulate((len(doc) + EDGES for doc in docs), initial=EDGES))

        def text(row: int) -> str:
            return docs[bisect_right(offsets, row) - 1].vocab.strings[table.item(row, 0)]

        def lengths() -> NDArray:
            column = np.concatenate([np.zeros(0, np.uint64), *(doc.to_array("LENGTH") for doc in docs)])
            return with_edges(column.astype(np.int64), np.diff(offsets) - EDGES, 0)

        return cls(table.view(np.int64), offsets, text, lengths, docs)

    @classmethod
    def of_shard(cls, shard: Shard) -> Tokens:
        """Read the tokens of `shard`. This avoids Docs, which cost more to make than to tag."""
        ids = with_edges(shard.tokens.astype(np.int64), shard.lengths, -1)
        hashes = np.array([*map(get_string_id, shard.strings), 0], np.uint64).view(np.int64)
        table = np.column_stack([hashes[ids], with_edges(shard.spaces, shard.lengths, False)])

        def lengths() -> NDArray:
            return np.array([*map(len, shard.strings), 0], np.int64)[ids]

        return cls(
            table, document_starts(shard.lengths).tolist(), lambda row: shard.strings[ids[row]], lengths
        )

    def characters(
        self, words: TokenWords, starts: NDArray, ends: NDArray
    ) -> tuple[NDArray, NDArray, NDArray]:
        """Convert spans of the batch's words to character offsets in the documents' texts.

        Args:
            words: The word array that was made of these tokens.
            starts: The spans' starts in it.
            ends: Their ends.

        Returns:
            Each span's document, and its start and end in characters.
        """
        first, last, lengths = words.positions[starts], words.positions[ends - 1], self.lengths()
        before = np.concatenate([[0], (lengths + self.table[:, 1]).cumsum()])
        offsets = np.array(self.offsets)
        owners = offsets.searchsorted(first, side="right") - 1
        opening = before[offsets[owners]]
        return owners, before[first] - opening, before[last] + lengths[last] - opening
