"""The component that marks a lexicon's terms, and terms like them, in Docs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..errors import LexbootError
from ..lexicon.known import with_known_terms
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..lexicon.storage import lexicon_from_bytes, lexicon_to_bytes
from ..opinions.spans import SPANS_KEY
from ..tagging.annotator import Annotator, check_settings
from ..tagging.scoring import SOURCES
from ..tagging.tokens import Tokens
from .extensions import register_extensions
from .names import LEXICON_FILE, TAGGER
from .scorer import score_examples
from .span_groups import AnchoredGroup, clear_of, joined


class LexiconTagger(Pipe):
    """Marks a lexicon's terms, and unseen terms like them, in Docs.

    Add one with `nlp.add_pipe("lexicon_tagger")`, or call `LexiconTagger(nlp, lexicon=lexicon)`.

    Args:
        vocab: The pipeline, or its vocabulary.
        name: The component's name in the pipeline.
        lexicon: The lexicon to tag with. `set_lexicon`, `add_terms` or a bootstrapper can give it later.
        spans_key: The span group to write, or None for none.
        annotate_ents: Also write `doc.ents`.
        overwrite: Remove the spans and entities that are there. Otherwise they win where they overlap.
        threshold: The lowest score to mark, or None for the lexicon's own.
        sources: Some of "lexicon" (its terms), "head" (unseen terms with a known head word), "pattern"
            (unseen terms, by their neighbours) and "context" (opinions in other words, and the things that
            opinions are about), or None for all.
        opinions: Link opinions to their targets, and give them a polarity.
        cues: Lists of words, by name, in place of those by which negation is found.
        scorer: Scores Examples for `nlp.evaluate`, or None for no scores.
    """

    def __init__(
        self,
        vocab: Vocab | Language,
        name: str = TAGGER,
        *,
        lexicon: Lexicon | None = None,
        spans_key: str | None = SPANS_KEY,
        annotate_ents: bool = False,
        overwrite: bool = False,
        threshold: float | None = None,
        sources: Sequence[str] | None = None,
        opinions: bool = True,
        cues: Mapping[str, Sequence[str]] | None = None,
        scorer: Callable[..., dict[str, Any]] | None = score_examples,
    ) -> None:
        check_settings(threshold, SOURCES if sources is None else sources, cues)
        register_extensions()
        self.vocab = vocab.vocab if isinstance(vocab, Language) else vocab
        self.name = name
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self.overwrite = overwrite
        self.threshold = threshold
        self.sources = sources
        self.opinions = opinions
        self.cues = cues
        self.scorer = scorer
        self._lexicon: Lexicon | None = None
        self._annotator: Annotator | None = None
        if lexicon is not None:
            self.set_lexicon(lexicon)

    def __repr__(self) -> str:
        held = "no lexicon" if self._lexicon is None else repr(self._lexicon)
        return f"<LexiconTagger {self.name!r}, with {held}>"

    @property
    def has_lexicon(self) -> bool:
        """Whether it has been given a lexicon."""
        return self._lexicon is not None

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon as it was learned, whatever the tagger's threshold."""
        if self._lexicon is None:
            raise LexbootError(
                f"The component {self.name!r} has no lexicon. Learn one with the bootstrapper's fit() or "
                "`lexboot.learn`, or give it one with set_lexicon()."
            )
        return self._lexicon

    def set_lexicon(self, lexicon: Lexicon) -> None:
        """Tag with `lexicon` from now on."""
        if not isinstance(lexicon, Lexicon):
            raise LexbootError(f"Give a Lexicon, as fit() returns, and not a {type(lexicon).__name__}.")
        self._lexicon = lexicon

    def add_terms(self, terms: Mapping[str, Iterable[str]]) -> None:
        """Also tag `terms`, given by label. This needs no learned lexicon, and they survive a `fit`."""
        self.set_lexicon(with_known_terms(self._lexicon, terms))

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that it can give."""
        return () if self._lexicon is None else tuple(self._lexicon.labels)

    @property
    def annotator(self) -> Annotator:
        """The lexicon with the tagger's settings, made anew after a change of either."""
        sources = SOURCES if self.sources is None else tuple(self.sources)
        settings, old = (self.lexicon, self.threshold, sources, self.opinions, self.cues), self._annotator
        if old is None or (old.learned, old.threshold, old.sources, old.opinions, old.cues) != settings:
            old = self._annotator = Annotator(*settings)
        return old

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Tag a `stream` of Docs in batches of `batch_size`, which is much faster than one at a time."""
        for docs in minibatch(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> FoundSpans:
        """Find the spans in `docs`, without changing them."""
        return self.annotator.finder(Tokens.of_docs(docs, self.lexicon.needs_tags))

    def set_annotations(self, docs: Sequence[Doc], found: FoundSpans) -> None:
        """Write the spans that `predict` `found` into the same `docs`."""
        if verdicts := self.annotator.read(found):
            found, opinions, columns = verdicts.found, verdicts.opinions(), verdicts.span_attrs()
        scores = np.array(found.scores)
        # A Span is made faster from hashes than from strings.
        strings, hashes = {*found.labels, *found.terms}, {}
        for vocab in {doc.vocab for doc in docs}:
            hashes = dict(zip(strings, map(vocab.strings.add, strings), strict=True))
        labels = list(map(hashes.__getitem__, found.labels))
        terms = list(map(hashes.__getitem__, found.terms))
        nothing, no_id = repeat(None), repeat(0)
        for number, doc in enumerate(docs):
            own = slice(*found.bounds[number : number + 2])
            places = found.starts[own], found.ends[own], labels[own]
            spans = list(map(Span, repeat(doc), *places, nothing, nothing, no_id, terms[own]))
            if self.spans_key:
                attrs = {"scores": scores[own], "sources": found.sources[own]}
                if verdicts:
                    attrs |= {"opinions": opinions[number], **{name: columns[name][own] for name in columns}}
                self._set_group(doc, self.spans_key, spans, attrs)
            if self.annotate_ents:
                kept = [] if self.overwrite else list(doc.ents)
                doc.ents = (*kept, *(spans[i] for i in clear_of(kept, spans)))

    def _set_group(self, doc: Doc, key: str, spans: list[Span], attrs: dict[str, Any]) -> None:
        if not self.overwrite and (old := doc.spans.get(key)):
            spans, attrs = joined(old, spans, attrs)
        doc.spans[key] = AnchoredGroup(doc, name=key, attrs=attrs, spans=spans)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """Score `examples` with the tagger's scorer, which also gets `options`."""
        return self.scorer(examples, **{**options, "spans_key": self.spans_key}) if self.scorer else {}

    # The settings are saved in the pipeline's config, so these four hold the lexicon alone.
    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialise the lexicon. `exclude` is ignored."""
        return lexicon_to_bytes(self._lexicon) if self._lexicon is not None else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> LexiconTagger:
        """Load the lexicon from the `data` of `to_bytes`, and return the tagger. `exclude` is ignored."""
        if data:
            self.set_lexicon(lexicon_from_bytes(data))
        else:
            self._lexicon = None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the lexicon in the folder `path`. `exclude` is ignored."""
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, LEXICON_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> LexiconTagger:
        """Load the lexicon from the folder `path`, and return the tagger. `exclude` is ignored."""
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
        return type(self).__new__, (type(self),), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
