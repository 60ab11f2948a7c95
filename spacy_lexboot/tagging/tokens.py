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
from ..text.words import EDGES


class Tokens(NamedTuple):
    """Rows of zeros stand for the edge words around each document."""

    table: NDArray  # int64 columns: ORTH, SPACY, and POS if it was asked for
    offsets: list[int]  # each document's first row, and then the table's end
    text: Callable[[int], str]  # of a row

    @classmethod
    def of_docs(cls, docs: Sequence[Doc], tags: bool) -> "Tokens":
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

        return cls(table.view(np.int64), offsets, text)

    @classmethod
    def of_shard(cls, shard: Shard) -> "Tokens":
        """For callers that have no use for Docs, which cost more to make than to tag."""
        bounds = np.concatenate([[0], shard.lengths.cumsum()])
        edges = bounds.repeat(EDGES)
        ids = np.insert(shard.tokens.astype(np.int64), edges, -1)
        hashes = np.array([*map(get_string_id, shard.strings), 0], np.uint64).view(np.int64)
        table = np.column_stack([hashes[ids], np.insert(shard.spaces, edges, False)])
        offsets = bounds + EDGES * np.arange(1, len(bounds) + 1)
        return cls(table, offsets.tolist(), lambda row: shard.strings[ids[row]])
