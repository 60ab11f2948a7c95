"""Write reviews as DocBin shards, with a manifest."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import srsly
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import DocBin

from ..io.docbins import shard_name
from ..io.reviews import ORIGIN, Review
from ..workers import Workers
from .corpus import in_shards
from .shards import Shard
from .tokenizer import WebTokenizer


class Written(NamedTuple):
    """What `write_shards` wrote, for the manifest."""

    shards: dict[str, str]  # each file's SHA-256
    reviews: int
    texts: str  # the SHA-256 of all the texts


def write_shards(
    reviews: Iterable[Review], folder: Path, nlp: Language, pipes: Sequence[str], workers: Workers
) -> Written:
    """Tokenise reviews and write them as DocBins, in the same shards that learning would make of them.

    Args:
        reviews: The reviews. Their ratings and other fields are stored as user data.
        folder: An existing folder for the files.
        nlp: The pipeline whose tokenizer splits the texts.
        pipes: The components of `nlp` to run on them.
        workers: The workers that do so.
    """
    hashes, total, texts = {}, 0, hashlib.sha256()
    batches = in_shards(reviews, lambda review: review.text)
    packed = workers.stream(_pack, batches, nlp, pipes, step="Tokenising")
    for number, (data, count, digest) in enumerate(packed):
        (folder / shard_name(number)).write_bytes(data)
        hashes[shard_name(number)] = hashlib.sha256(data).hexdigest()
        total += count
        texts.update(digest)
    return Written(hashes, total, texts.hexdigest())


def _pack(reviews: Sequence[Review], nlp: Language, pipes: Sequence[str]) -> tuple[bytes, int, bytes]:
    texts = [review.text for review in reviews]
    if not pipes and isinstance(nlp.tokenizer, WebTokenizer):
        docbin = _docbin_of(Shard.from_texts(texts))
    else:
        docbin = DocBin(docs=nlp.pipe(texts, disable=[name for name in nlp.pipe_names if name not in pipes]))
    docbin.store_user_data = True
    packer = srsly.msgpack.Packer(use_bin_type=True)  # slow to make, so one serves the shard
    docbin.user_data = [_user_data(review, packer) for review in reviews]
    return docbin.to_bytes(), len(reviews), hashlib.sha256("\0".join(texts).encode()).digest()


def _docbin_of(shard: Shard) -> DocBin:
    """Build the DocBin directly, as making Docs and calling `DocBin.add` takes far longer."""
    docbin, count, cuts = DocBin(attrs=["ORTH"]), len(shard.lengths), shard.lengths.cumsum()[:-1]
    hashes = np.array([get_string_id(string) for string in shard.strings], np.uint64)
    docbin.tokens = np.split(hashes[shard.tokens][:, None], cuts)
    docbin.spaces = np.split(shard.spaces[:, None], cuts)
    docbin.strings = set(shard.strings)
    docbin.cats = [{}] * count
    docbin.flags = [{"has_unknown_spaces": False}] * count
    docbin.span_groups = [b""] * count
    return docbin


def _user_data(review: Review, packer: Any) -> bytes:
    fields = {
        name: value
        for name, value in review.fields.items()
        if review.parts or (name, value) != ("text", review.text)
    }
    origin = {ORIGIN: (review.source, review.parts)} if review.source or review.parts else {}
    try:
        return packer.pack({"rating": review.rating, "fields": fields, **origin})
    except OverflowError:
        return _user_data(review._replace(fields=json.loads(json.dumps(fields), parse_int=_storable)), packer)


def _storable(digits: str) -> Any:
    """MessagePack has no integers past 64 bits, so such an id is kept as its digits."""
    return int(digits) if abs(int(digits)) < 2**63 else digits
