"""The functions that configs name. pyproject.toml registers them, as entry points."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..errors import LexbootError
from ..text.tokenizer import WebTokenizer
from .factories import SPANS_KEY

ExampleReader = Callable[[Language], Iterable[Example]]


def make_tokenizer() -> Callable[[Language], WebTokenizer]:
    return _web_tokenizer


def _web_tokenizer(nlp: Language) -> WebTokenizer:
    return WebTokenizer(nlp.vocab)


def make_scorer() -> Callable[..., dict[str, Any]]:
    return score_spans


def score_spans(examples: Iterable[Example], *, spans_key: str | None, **options: Any) -> dict[str, Any]:
    """spaCy's span scores, under `spancat`'s names. Docs without the span group are not scored."""
    if not spans_key:
        return {}

    def spans(doc: Doc, name: str) -> Iterable[Span]:
        return doc.spans.get(spans_key, [])

    return Scorer.score_spans(
        examples,
        f"spans_{spans_key}",
        getter=spans,
        has_annotation=lambda doc: spans_key in doc.spans,
        allow_overlap=True,
    )


def make_reviews_reader(
    path: str | list[str] | None,
    text_field: str | None = None,
    rating_field: str | None = None,
    prepare: bool = False,
) -> ExampleReader:
    """Reviews in any format that `lexboot learn` reads."""
    from .corpora import ReviewFiles

    if not path:
        raise LexbootError("The config gives no reviews. Set their path, as in --paths.reviews FILE.")
    paths = [path] if isinstance(path, str) else path
    return ReviewFiles(tuple(map(Path, paths)), text_field, rating_field, prepare)


def make_gold_reader(path: str | None, spans_key: str = SPANS_KEY) -> ExampleReader:
    """Labelled sentences, as `lexboot evaluate --spans` reads them. Without a path there are none."""
    from ..io.gold import read_gold_spans

    def examples(nlp: Language) -> Iterable[Example]:
        for text, marked in read_gold_spans(Path(path)) if path else ():
            doc = nlp.make_doc(text)
            spans = (doc.char_span(*span, alignment_mode="expand") for span in sorted(marked))
            doc.spans[spans_key] = [span for span in spans if span]
            yield Example(nlp.make_doc(text), doc)

    return examples
