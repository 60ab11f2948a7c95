"""Keep a corpus's index, in memory and beside a preprocessed corpus, so that learning again is quick."""

import contextlib
import hashlib
from importlib.metadata import version
from pathlib import Path

from ...errors import LexbootError
from ...io.atomic import atomic_file
from ...io.packing import pack, restore, unpack
from ...opinions.network import WEIGHTS_FILE
from ...text.corpus import Corpus
from ...text.passages import CorpusText
from .index import Index, IndexSettings, build_index, prepare

_MOST_KEPT = 2


def cached_text(corpus: Corpus, tags: bool) -> CorpusText:
    """The result of `prepare`, which is made once for as long as the corpus is in memory."""
    if ("text", tags) not in corpus.derived:
        corpus.derived["text", tags] = prepare(corpus, tags)
    return corpus.derived["text", tags]


def cached_index(corpus: Corpus, settings: IndexSettings) -> Index:
    """The corpus's index: from memory, from a preprocessed corpus's folder, or else built."""
    key = _key(corpus, settings)
    if corpus.derived.get("index key") != key:
        corpus.derived["index"] = _stored_index(corpus, settings, key)
        corpus.derived["index key"] = key
    return corpus.derived["index"]


def _stored_index(corpus: Corpus, settings: IndexSettings, key: str) -> Index:
    """A cache that is missing, damaged or cannot be written only costs time."""
    if corpus.cache is None:
        return build_index(corpus, cached_text(corpus, settings.tags), settings)
    path = corpus.cache / f"index-{key}"
    with contextlib.suppress(OSError, ValueError):
        return restore(unpack(path.read_bytes()), Index)
    index = build_index(corpus, cached_text(corpus, settings.tags), settings)
    with contextlib.suppress(OSError, LexbootError):
        with atomic_file(path) as draft:
            draft.write_bytes(pack(index))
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
    digest.update(WEIGHTS_FILE.read_bytes())
    return digest.hexdigest()[:32]
