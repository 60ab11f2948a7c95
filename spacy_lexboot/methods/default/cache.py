"""Keep a preprocessed corpus's index beside it, so that learning again skips reading the corpus."""

import contextlib
import hashlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_args, get_type_hints

import numpy as np
from scipy import sparse

from ...errors import LexbootError
from ...io.atomic import atomic_file
from ...io.packing import pack, unpack
from ...text.corpus import Corpus
from ...text.passages import Text
from .index import Index, IndexSettings, build_index

_MOST_KEPT = 2


def cached_index(corpus: Corpus, text: Callable[[], Text], settings: IndexSettings) -> Index:
    """A cache that is missing, damaged or cannot be written only costs time."""
    if corpus.cache is None:
        return build_index(corpus, text(), settings)
    path = corpus.cache / f"index-{_key(corpus, settings)}"
    with contextlib.suppress(OSError, ValueError):
        return _restored(Index, unpack(path.read_bytes()))
    index = build_index(corpus, text(), settings)
    with contextlib.suppress(OSError, LexbootError):
        with atomic_file(path) as partial:
            partial.write_bytes(pack(_plain(index)))
        for old in sorted(corpus.cache.glob("index-*"), key=lambda file: -file.stat().st_mtime)[_MOST_KEPT:]:
            old.unlink()
    return index


def _key(corpus: Corpus, settings: IndexSettings) -> str:
    """Of all that the index comes from: the text, the settings, the word vectors and the code."""
    libraries = [version(name) for name in ("numpy", "scipy", "spacy", "spacy-lookups-data")]
    digest = hashlib.sha256(repr((corpus.fingerprint, settings, libraries)).encode())
    if corpus.vocab is not None and corpus.vocab.vectors.size:
        digest.update(corpus.vocab.vectors.to_bytes(exclude=["strings"]))
    package = Path(__file__).parents[2]
    for folder in ("text", "opinions", "methods/default"):
        for source in sorted((package / folder).glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:32]


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, sparse.csr_array):
        return [value.data, value.indices, value.indptr, np.array(value.shape)]
    return value


def _restored(kind: Any, value: Any) -> Any:
    if value is None:
        return None
    for option in (kind, *get_args(kind)[:1]):  # the class itself, or the first of "X | None"
        if option is sparse.csr_array:
            return sparse.csr_array(tuple(value[:3]), tuple(value[3].tolist()))
        if isinstance(option, type) and is_dataclass(option):
            hints = get_type_hints(option)
            return option(**{name: _restored(hints[name], part) for name, part in value.items()})
    return value
