"""The component that marks a lexicon's terms, and terms like them, in Docs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..errors import LexbootError
from ..lexicon.known import with_known_terms
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..lexicon.storage import lexicon_from_bytes, lexicon_to_bytes
from ..opinions.linking import Linker, Links
from ..opinions.spans import merged_opinions
from ..tagging.finder import Finder
from ..tagging.scoring import SOURCES

LEXICON_FILE = "lexicon.bin"


class LexiconTagger(Pipe):
    """Make one with `nlp.add_pipe("lexicon_tagger")`."""

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        spans_key: str | None,
        annotate_ents: bool,
        overwrite: bool,
        threshold: float | None,
        sources: Sequence[str] | None,
        opinions: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if sources is not None and (not sources or set(sources) - set(SOURCES)):
            raise LexbootError(f"sources is {list(sources)}: give one or more of {', '.join(SOURCES)}.")
        self.vocab = vocab
        self.name = name
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self.overwrite = overwrite
        self.threshold = threshold
        self.sources = sources
        self.opinions = opinions
        self.scorer = scorer
        self._lexicon: Lexicon | None = None
        self._built: tuple[object, Finder] | None = None
        self._linker: Linker | None = None

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            raise LexbootError(
                f"The component {self.name!r} has no lexicon. Learn one with the bootstrapper's fit() or "
                "`lexboot learn`, or give it one with set_lexicon()."
            )
        return self._lexicon

    def set_lexicon(self, lexicon: Lexicon) -> None:
        if not isinstance(lexicon, Lexicon):
            raise LexbootError(f"Give a Lexicon, as fit() returns, and not a {type(lexicon).__name__}.")
        self._lexicon, self._linker = lexicon, None

    def add_terms(self, terms: Mapping[str, Iterable[str]]) -> None:
        """Also tag these terms, given by label. It needs no learned lexicon."""
        self.set_lexicon(with_known_terms(self._lexicon, terms))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._lexicon.labels) if self._lexicon else ()

    @property
    def cut(self) -> float:
        """The lowest score that it keeps."""
        return self.lexicon.threshold if self.threshold is None else self.threshold

    @property
    def finder(self) -> Finder:
        """Built when first needed, and again after a change of lexicon or settings."""
        sources = SOURCES if self.sources is None else tuple(self.sources)
        settings, built = (self.lexicon, self.threshold, sources), self._built
        if built is None or built[0] != settings:
            built = self._built = settings, Finder(*settings)
        return built[1]

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> FoundSpans:
        """Find the spans, and leave the Docs as they are."""
        return self.finder(docs)

    def link(self, found: FoundSpans) -> Links | None:
        """The opinions among the spans, or None if they are switched off."""
        if not self.opinions:
            return None
        linker = self._linker = self._linker or Linker(self.lexicon)
        return linker(found)

    def set_annotations(self, docs: Sequence[Doc], found: FoundSpans) -> None:
        scores = np.array(found.scores)
        # A Span is made faster from hashes than from strings.
        strings, hashes = {*found.labels, *found.terms}, {}
        for vocab in {doc.vocab for doc in docs}:
            hashes = dict(zip(strings, map(vocab.strings.add, strings), strict=True))
        labels = list(map(hashes.__getitem__, found.labels))
        terms = list(map(hashes.__getitem__, found.terms))
        nothing, no_id = repeat(None), repeat(0)
        links = self.link(found) if self.spans_key else None
        for number, doc in enumerate(docs):
            own = slice(*found.bounds[number : number + 2])
            places = found.starts[own], found.ends[own], labels[own]
            spans = list(map(Span, repeat(doc), *places, nothing, nothing, no_id, terms[own]))
            if self.spans_key:
                attrs = {"scores": scores[own], "sources": found.sources[own]}
                if links:
                    attrs |= {"opinions": links.opinions[number], "polarities": links.polarities[own]}
                self._set_group(doc, self.spans_key, spans, attrs)
            if self.annotate_ents:
                kept = [] if self.overwrite else list(doc.ents)
                doc.ents = (*kept, *(spans[i] for i in _clear_of(kept, spans)))

    def _set_group(self, doc: Doc, key: str, spans: list[Span], attrs: dict[str, Any]) -> None:
        if not self.overwrite and key in doc.spans and (old := doc.spans[key]):
            new = _clear_of(old, spans)
            scores = [*old.attrs.get("scores", [1.0] * len(old)), *attrs["scores"][new]]
            sources = [*old.attrs.get("sources", [""] * len(old)), *(attrs["sources"][i] for i in new)]
            opinions = merged_opinions(old, spans, new, attrs)
            spans = [*old, *(spans[i] for i in new)]
            attrs = {**old.attrs, "scores": np.array(scores), "sources": sources, **opinions}
        doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return self.scorer(examples, **{**options, "spans_key": self.spans_key}) if self.scorer else {}

    # The settings are saved in the pipeline's config, so these four hold the lexicon alone.
    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return lexicon_to_bytes(self._lexicon) if self._lexicon else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "LexiconTagger":
        if data:
            self.set_lexicon(lexicon_from_bytes(data))
        else:
            self._lexicon = None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, LEXICON_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "LexiconTagger":
        file = Path(path, LEXICON_FILE)
        try:
            return self.from_bytes(file.read_bytes())
        except FileNotFoundError as error:
            raise LexbootError(
                f"{file} is missing. Restore the model from a copy, or learn again."
            ) from error
        except LexbootError as error:
            raise LexbootError(f"{file}: {error}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), {**vars(self), "_built": None, "_linker": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def _clear_of(others: Iterable[Span], spans: Sequence[Span]) -> list[int]:
    """Which of `spans` share no token with `others`."""
    taken = {token for other in others for token in range(other.start, other.end)}
    return [i for i, span in enumerate(spans) if taken.isdisjoint(range(span.start, span.end))]
