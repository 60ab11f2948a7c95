"""Read DocBins as a corpus: a folder that `lexboot preprocess` wrote, or any .spacy files."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import IDS
from spacy.strings import StringStore
from spacy.tokens import DocBin

from ..errors import LexbootError
from ..text.corpus import Corpus
from ..text.shards import COLUMNS, Shard
from ..workers import Workers

MANIFEST = "corpus.json"
MARKER = ".lexboot-corpus"  # tells our folders from those in which a user has a corpus.json
CACHE = "cache"
FORMAT = "spacy-lexboot corpus"
VERSION = 1
_AGAIN = "Run `lexboot preprocess` again."


@dataclass(frozen=True)
class Manifest:
    """How a preprocessed corpus was made."""

    language: str
    base: str | None
    pipeline: str  # the tokenizer's name, and the base's name and version
    annotations: list[str]  # what the base was asked for, such as POS and DEP
    prepared: bool
    reviews: int
    texts: str  # the SHA-256 of the reviews' texts
    shards: dict[str, str]  # each file's SHA-256

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        (folder / MARKER).touch()
        (folder / MANIFEST).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def shard_name(number: int) -> str:
    return f"shard-{number:05}.spacy"


def read_manifest(folder: Path) -> Manifest | None:
    """None for anything but a preprocessed corpus."""
    path = folder / MANIFEST
    if not (folder / MARKER).exists() and not (path.is_file() and _starts_as_manifest(path)):
        return None
    try:
        content = json.loads(path.read_bytes())
        del content["format"]
        if (version := content.pop("version")) > VERSION:
            raise LexbootError(
                f"{folder} has format version {version}, and this release reads up to {VERSION}. "
                "Upgrade spacy-lexboot."
            )
        manifest = Manifest(**content)
        missing = [name for name in manifest.shards if not (folder / name).is_file()]
    except FileNotFoundError as error:
        raise LexbootError(f"{folder} is not a whole corpus: {MANIFEST} is missing. {_AGAIN}") from error
    except LexbootError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LexbootError(f"{path} is damaged. {_AGAIN}") from error
    if missing:
        raise LexbootError(f"{folder} is not a whole corpus: {missing[0]} is missing. {_AGAIN}")
    return manifest


def _starts_as_manifest(path: Path) -> bool:
    """A user's own corpus.json may hold gigabytes of reviews."""
    with path.open("rb") as file:
        return FORMAT.encode() in file.read(64)


def docbin_paths(path: Path) -> list[Path]:
    """The DocBins of a .spacy file or a folder, in order. Anything else has none."""
    if not path.is_dir():
        return [path] if path.suffix.lower() == ".spacy" else []
    if manifest := read_manifest(path):
        return [path / name for name in manifest.shards]
    return sorted(
        file
        for file in path.rglob("*.spacy")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def read_docbin(path: Path) -> DocBin:
    data = path.read_bytes()
    try:
        return DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError, AssertionError) as error:
        raise LexbootError(f"{path} is damaged, or is not a DocBin. Write it again.") from error


def corpus_from_docbins(paths: Sequence[Path], lang: str, workers: Workers, annotated: bool = True) -> Corpus:
    """A shard for each file. Without `annotated`, tags and parses are left out."""
    # Absolute, because a cluster's workers start in other folders.
    files = [file.absolute() for path in paths for file in docbin_paths(path)]
    hashes = dict(zip(files, workers.map(_hash_file, files), strict=True))
    manifests = [read_manifest(path) for path in paths]
    for path, manifest in zip(paths, manifests, strict=True):
        for name, recorded in manifest.shards.items() if manifest else ():
            if hashes[(path / name).absolute()] != recorded:
                raise LexbootError(f"{path / name} has changed since it was written. {_AGAIN}")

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
