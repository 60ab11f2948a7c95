"""The functions that configs name. pyproject.toml registers them, as entry points."""

from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..errors import LexbootError
from ..opinions.spans import SPANS_KEY
from ..text.tokenizer import WebTokenizer
lazy from ..io.gold import read_gold_spans
lazy from .corpora import ReviewSource

ExampleReader = Callable[[Language], Iterable[Example]]


def make_tokenizer() -> Callable[[Language], WebTokenizer]:
    """Return the factory of `WebTokenizer`. This is the registered function lexboot.WebTokenizer.v1."""
    return _web_tokenizer


def _web_tokenizer(nlp: Language) -> WebTokenizer:
    return WebTokenizer(nlp.vocab)


def make_reviews_reader(
    path: str | list[str] | None,
    text_field: str | list[str] | None = None,
    rating_field: str | None = None,
    prepare: bool = False,
    encoding: str | None = None,
) -> ExampleReader:
    """Make a corpus reader for reviews in any format that `lexboot learn` reads.

    Args:
        path: One or more files or folders.
        text_field: The field or fields that hold the text, where that is not obvious.
        rating_field: The field that holds the rating, where it is not obvious, or "none".
        prepare: Rewrite the texts as Ahmadi (2012) does.
        encoding: The encoding of text files, in place of the one that is detected.
    """
    if not path:
        raise LexbootError("The config gives no reviews. Set their path, as in --paths.reviews FILE.")
    paths = [path] if isinstance(path, str) else path
    return ReviewSource(list(map(Path, paths)), text_field, rating_field, prepare, encoding)


def make_gold_reader(path: str | None, spans_key: str = SPANS_KEY) -> ExampleReader:
    """Make a corpus reader for labelled sentences, as `lexboot evaluate --spans` reads them.

    Args:
        path: The file. Without one, the reader gives no examples.
        spans_key: The span group in which to put the gold spans.
    """

    def examples(nlp: Language) -> Iterable[Example]:
        for text, marked in read_gold_spans(Path(path)) if path else ():
            doc = nlp.make_doc(text)
            spans = (doc.char_span(*span, alignment_mode="expand") for span in sorted(marked))
            doc.spans[spans_key] = [span for span in spans if span]
            yield Example(nlp.make_doc(text), doc)

    return examples
