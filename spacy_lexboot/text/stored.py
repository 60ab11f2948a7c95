"""DocBins as a corpus, with their own tokens and annotations."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDS
from spacy.strings import StringStore

from ..errors import LexbootError
from ..io.docbins import CACHE, PREPROCESS_AGAIN, docbin_paths, read_docbin, read_manifest
from ..workers import Workers
from .corpus import Corpus
from .shards import COLUMNS, Shard


def corpus_from_docbins(paths: Sequence[Path], lang: str, workers: Workers, annotated: bool = True) -> Corpus:
    """Make a corpus with a shard for each DocBin file.

    Args:
        paths: DocBin files, or folders of them.
        lang: The language code.
        workers: The workers that read and hold the shards.
        annotated: Keep the files' tags, lemmas and parses.

    Raises:
        LexbootError: A file does not match the hash in its folder's manifest.
    """
    # Absolute, because a cluster's workers start in other folders.
    files = [file.absolute() for path in paths for file in docbin_paths(path)]
    hashes = dict(zip(files, workers.map(_hash_file, files), strict=True))
    manifests = [read_manifest(path) for path in paths]
    for path, manifest in zip(paths, manifests, strict=True):
        for name, recorded in manifest.shards.items() if manifest else ():
            if hashes[(path / name).absolute()] != recorded:
                raise LexbootError(f"{path / name} has changed since it was written. {PREPROCESS_AGAIN}")

    def load() -> list[Any]:
        return workers.keep(_read_shard, files, annotated, processes=True, step="Reading the corpus")

    return Corpus(
        load,
        lang,
        workers,
        cache=paths[0] / CACHE if len(paths) == 1 and manifests[0] else None,
        fingerprint=hashlib.sha256(
            json.dumps([lang, annotated, *map(hashes.get, files)]).encode()
        ).hexdigest(),
    )


def _hash_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_shard(path: Path, annotated: bool) -> Shard:
    docbin = read_docbin(path)
    if not len(docbin):
        return Shard.from_texts([])
    columns = dict(zip(docbin.attrs, np.concatenate(docbin.tokens).T, strict=True))
    wanted = ("ORTH", *COLUMNS) if annotated else ("ORTH",)
    table = {name: columns[IDS[name]] for name in wanted if IDS[name] in columns}
    table["SPACY"] = np.concatenate(docbin.spaces).ravel()
    lengths = [len(tokens) for tokens in docbin.tokens]
    ratings = [_rating(data) for data in docbin.user_data]
    return Shard.from_columns(table, [StringStore(docbin.strings)], lengths, ratings)


def _rating(user_data: bytes | None) -> float | None:
    if not user_data:
        return None
    # With a hook of ours, srsly does not search the entry points for one, which takes longer than unpacking.
    rating = srsly.msgpack.unpackb(user_data, raw=False, use_list=False, object_pairs_hook=dict).get("rating")
    return rating if isinstance(rating, int | float) else None
