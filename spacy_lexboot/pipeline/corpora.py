"""Reviews as a corpus for a pipeline, by the quickest way that gives the same result."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..io.account import Account
from ..io.docbins import Manifest, docbin_paths, read_docbin, read_manifest
from ..io.printing import first_few
from ..io.reviews import Review, TextField, read_reviews, review_source
from ..methods.published.preparation import prepared
from ..text.corpus import Corpus
from ..text.shards import COLUMNS
from ..text.stored import corpus_from_docbins
from ..workers import Workers
from .hosts import Base, identity, pipes_for

# The last corpus that was opened for reuse, with what methods derived from it.
_last_corpus: dict[object, Corpus] = {}


class ReviewSource:
    """Reviews to learn from. Calling it with a pipeline gives Examples, as spaCy expects of a reader.

    It is no dataclass, because spaCy would pass one to `initialize` as a dict.

    Args:
        reviews: Anything that `read_reviews` takes. Reviews in memory are read now, and their texts kept.
        text_field: The field or fields that hold the text, where that is not obvious.
        rating_field: The field that holds the rating, where it is not obvious, or "none".
        prepare: Rewrite the texts as Ahmadi (2012) does.
        encoding: The encoding of text files, in place of the one that is detected.
    """

    def __init__(
        self,
        reviews: Any,
        text_field: TextField = None,
        rating_field: str | None = None,
        prepare: bool = False,
        encoding: str | None = None,
    ) -> None:
        source = review_source(reviews)
        self.paths = source if isinstance(source, list) else []
        self.text_field, self.rating_field, self.prepare = text_field, rating_field, prepare
        self.encoding, self._was_told = encoding, False
        self._held = [] if self.paths else list(read_reviews(source, text_field, rating_field))

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (Example(nlp.make_doc(r.text), nlp.make_doc(r.text)) for r in self.reviews())

    def reviews(self) -> Iterator[Review]:
        """Return a new iterator over the reviews."""
        reviews = iter(self._held)
        if self.paths:
            reviews = read_reviews(
                self.paths, self.text_field, self.rating_field, self.encoding, self._was_told
            )
            self._was_told = True
        return map(prepared, reviews) if self.prepare else reviews

    def manifests(self) -> list[Manifest]:
        """The manifests of those paths that are preprocessed corpora."""
        return [manifest for path in self.paths if (manifest := read_manifest(path))]

    def base(self, named: Base) -> Base:
        """Return the base pipeline that the user `named`, or else the one that preprocessed the corpus."""
        return named or next((manifest.base for manifest in self.manifests()), None)

    def corpus(self, nlp: Language, needs: Collection[str], workers: Workers) -> Corpus:
        """Make a corpus. DocBins are used as they are, unless `nlp` would tokenise or annotate otherwise.

        Args:
            nlp: The pipeline that tokenises and annotates.
            needs: The annotations that the method reads.
            workers: Where the shards are made and kept.
        """
        pipes = pipes_for(nlp, needs)
        if self._has_usable_tokens(nlp):
            stored = corpus_from_docbins(self.paths, nlp.lang or "xx", workers, annotated=bool(needs))
            stored.vocab = nlp.vocab
            manifests = self.manifests()
            if not pipes or (
                all(set(needs) <= set(manifest.annotations) for manifest in manifests)
                if len(manifests) == len(self.paths)
                else set(needs) <= stored.columns
            ):
                self._tell_stored(manifests)
                return stored
        rated = ((r.text if r.doc is None else r.doc, r.rating) for r in self.reviews())
        return Corpus.from_reviews(rated, nlp, workers, pipes)

    def _tell_stored(self, manifests: list[Manifest]) -> None:
        """Say what was read, where DocBins are used without being read as reviews."""
        if not self._was_told:
            account, self._was_told = Account(), True
            if len(manifests) == len(self.paths):
                account.rows = sum(manifest.reviews for manifest in manifests)
            else:
                account.rows = sum(
                    len(read_docbin(file)) for path in self.paths for file in docbin_paths(path)
                )
            account.note("text and ratings", "as they were stored")
            account.tell(first_few(map(str, self.paths), 3))

    @contextmanager
    def reused_corpus(
        self, nlp: Language, needs: Collection[str], workers: Workers, reader: str | None
    ) -> Iterator[Corpus]:
        """Yield the `corpus`, reusing the last one and its index if the reviews are the same.

        Args:
            nlp: The pipeline that tokenises and annotates.
            needs: The annotations that the method reads.
            workers: Where the shards are made and kept.
            reader: Identifies how `nlp` reads text, as part of the cache key. With None, nothing is kept.
        """
        content = self._content() if reader is not None else None
        key = (
            content,
            str(self.text_field),
            self.rating_field,
            self.encoding,
            self.prepare,
            reader,
            frozenset(needs),
        )
        corpus = _last_corpus.pop(key, None)
        _last_corpus.clear()  # before another is built, so that two are never in memory
        corpus = corpus or self.corpus(nlp, needs, workers)
        corpus.workers, corpus.vocab = workers, nlp.vocab
        try:
            yield corpus
        finally:
            # Bad seeds should not cost the index. A corpus whose reading failed cannot be read again.
            if content and (corpus.derived or "shards" in vars(corpus)):
                _last_corpus[key] = corpus

    def _content(self) -> str | None:
        """A hash that changes when the reviews do, or None if they come from a stream."""
        digest = hashlib.sha256()
        for path in self.paths:
            if not (path.is_file() or path.is_dir()) or str(path) == "-":
                return None
            for file in docbin_paths(path) or [path, *sorted(path.rglob("*"))]:
                stat = file.stat() if file.exists() else None
                digest.update(
                    ascii(
                        (file.resolve(), stat and (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
                    ).encode()
                )
        for text, rating, _, doc, *_ in self._held:
            digest.update(f"{len(text)} {rating} {text}".encode(errors="replace"))
            if doc is not None:
                digest.update(doc.to_array(["ORTH", *COLUMNS]).tobytes())
        return digest.hexdigest()

    def _has_usable_tokens(self, nlp: Language) -> bool:
        manifests = self.manifests()
        if not self.paths or not all(map(docbin_paths, self.paths)):
            return False
        if self.prepare and sum(manifest.prepared for manifest in manifests) < len(self.paths):
            return False
        return all(m.language == nlp.lang and m.pipeline == identity(nlp) for m in manifests)


def reader_name(base: Base) -> str | None:
    """Return the `reader` for `reused_corpus` of a `base`. One in memory gets None, as it may change."""
    if isinstance(base, Language):
        return None
    config = Path(base or "", "config.cfg")
    return f"{config.resolve()} {config.stat().st_ctime_ns}" if base and config.is_file() else str(base or "")
