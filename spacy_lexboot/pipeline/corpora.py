"""Review files as a corpus for a pipeline, by the quickest way that gives the same result."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..io.docbins import Manifest, corpus_from_docbins, docbin_paths, read_manifest
from ..io.reviews import Review, read_reviews
from ..text.corpus import Corpus
from ..text.preprocessing import prepared
from ..workers import Workers
from .hosts import identity, pipes_for


class ReviewFiles:
    """Calling it with a pipeline gives Examples, as spaCy expects of a corpus reader.

    It is no dataclass, because spaCy would pass one to `initialize` as a dict.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        text_field: str | None = None,
        rating_field: str | None = None,
        prepare: bool = False,
    ) -> None:
        self.paths = paths
        self.text_field = text_field
        self.rating_field = rating_field
        self.prepare = prepare

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (Example(nlp.make_doc(r.text), nlp.make_doc(r.text)) for r in self.reviews())

    def reviews(self) -> Iterator[Review]:
        reviews = read_reviews(self.paths, self.text_field, self.rating_field)
        return map(prepared, reviews) if self.prepare else reviews

    def manifests(self) -> list[Manifest]:
        """Of those paths that `lexboot preprocess` wrote."""
        return [manifest for path in self.paths if (manifest := read_manifest(path))]

    def corpus(self, nlp: Language, needs: Collection[str], workers: Workers) -> Corpus:
        """DocBins serve as they are, unless `nlp` would cut or annotate their texts otherwise."""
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
                return stored
        rated = ((review.text, review.rating) for review in self.reviews())
        return Corpus.from_reviews(rated, nlp, workers, pipes)

    def _has_usable_tokens(self, nlp: Language) -> bool:
        manifests = self.manifests()
        if not self.paths or not all(map(docbin_paths, self.paths)):
            return False
        if self.prepare and sum(manifest.prepared for manifest in manifests) < len(self.paths):
            return False
        return all(m.language == nlp.lang and m.pipeline == identity(nlp) for m in manifests)
