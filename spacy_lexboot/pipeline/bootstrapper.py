"""The component that learns a lexicon from unlabelled text and a few seeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import repeat, zip_longest
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import LexbootError
from ..io.formats.records import is_frame, is_missing
from ..io.reviews import Review, as_review
from ..lexicon.known import keeping_known_terms
from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import Seeds, as_seeds
from ..methods.configs import DEFAULT_METHOD, load_method, resolve_method
from ..methods.method import Method
from ..text.corpus import Corpus
from ..text.tokenizer import WebTokenizer
from ..workers import Workers
from .corpora import ReviewSource, reader_name
from .hosts import learning_needs, load_base, main_tagger, pipes_for, taggers
from .names import BOOTSTRAPPER

GivenSeeds = Mapping[str, Any] | str | Path


class LexiconBootstrapper:
    """Learns a lexicon from texts and seeds, and leaves Docs as they are.

    Add one with `nlp.add_pipe("lexicon_bootstrapper")`, or make one directly: `LexiconBootstrapper(nlp)`.

    Args:
        nlp: The pipeline that reads the texts, and whose taggers get the lexicon.
        name: The component's name in the pipeline.
        method: A method, its name, or the path of its config. With None, the [method] block of the
            pipeline's config, or else the default method.
        n_process: How many processes to use, or -1 for all cores. The lexicon is the same for any number.
    """

    def __init__(
        self,
        nlp: Language,
        name: str = BOOTSTRAPPER,
        *,
        method: str | Method | None = None,
        n_process: int = 1,
    ) -> None:
        self.nlp = nlp
        self.name = name
        self.method = method
        self.workers = Workers(n_process)

    def __repr__(self) -> str:
        return f"<LexiconBootstrapper {self.name!r}>"

    def __call__(self, doc: Doc) -> Doc:
        return doc

    def fit(
        self,
        texts: Iterable[str | Doc] | ReviewSource,
        seeds: GivenSeeds,
        *,
        ratings: Iterable[float | None] | None = None,
    ) -> Lexicon:
        """Learn a lexicon, and hand it to the pipeline's taggers, each of which keeps its known terms.

        Args:
            texts: Strings, or Docs, which are taken as they are.
            seeds: Each label's seeds, as a mapping or a file's path.
            ratings: A number or None for each text, from which opinion words get their polarity.

        Returns:
            The lexicon, as the pipeline's main tagger has it.
        """
        if is_frame(texts):
            raise LexbootError(
                'Give fit() a column of the DataFrame, as in fit(df["text"], seeds, ratings=df["stars"]). '
                "`lexboot.learn` takes a whole one."
            )
        if isinstance(texts, str | bytes | Doc | Path):
            raise LexbootError(f"Give fit() a list of texts or Docs, and not one {type(texts).__name__}.")
        labels, method = as_seeds(seeds), self.make_method()
        reviews = texts if isinstance(texts, ReviewSource) else ReviewSource(_rated(texts, ratings))
        nlp = _reading_pipeline(self.nlp)
        is_plain = isinstance(nlp.tokenizer, WebTokenizer) and not pipes_for(
            nlp, learning_needs(method, nlp.lang)
        )
        reader = reader_name(None) if is_plain and nlp.lang == "en" else None
        with reviews.reused_corpus(nlp, learning_needs(method, nlp.lang), self.workers, reader) as corpus:
            lexicon = fit_lexicon(nlp, method, corpus, labels)
        for tagger in taggers(self.nlp):
            tagger.set_lexicon(keeping_known_terms(lexicon, tagger.lexicon if tagger.has_lexicon else None))
        return main_tagger(self.nlp).lexicon if taggers(self.nlp) else lexicon

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language,
        reviews: Callable[..., Any] | None = None,
        seeds: str | dict[str, Any] | None = None,
    ) -> None:
        """Learn from the settings in [initialize.components], as `spacy assemble` and `spacy train` ask.

        Args:
            get_examples: Not used, as spaCy may give only a sample or a dummy.
            nlp: The pipeline.
            reviews: A corpus reader, such as lexboot.Reviews.v1.
            seeds: The seeds, or the path of their file.
        """
        if reviews is None and seeds is None and any(tagger.labels for tagger in taggers(nlp)):
            return
        if reviews is None or seeds is None:
            raise LexbootError(
                f"Set `reviews` and `seeds` in [initialize.components.{self.name}], as configs/config.cfg "
                "does. In Python, call the component's fit() in place of nlp.initialize()."
            )
        self.nlp = nlp
        with _trained_components(nlp):
            if isinstance(reviews, ReviewSource):
                self.fit(reviews, seeds)
            else:
                self.fit((example.reference for example in reviews(nlp)), seeds)

    def make_method(self) -> Method:
        """Resolve the method. This waits until learning, so that a saved pipeline loads without its code."""
        if self.method is None and "method" in self.nlp.config:
            return resolve_method(self.nlp.config.interpolate()["method"])
        return self.method if callable(self.method) else load_method(self.method or DEFAULT_METHOD)


def fit_lexicon(nlp: Language, method: Method, corpus: Corpus, seeds: Seeds) -> Lexicon:
    """Run a method on a corpus, and return its lexicon.

    Args:
        nlp: The pipeline that tokenises and annotates the reviews.
        method: The learning method.
        corpus: The reviews, as `nlp` reads them.
        seeds: The seeds, with any decisions applied.
    """
    lexicon = method(corpus, seeds)
    if not isinstance(lexicon, Lexicon):
        raise LexbootError(f"A method must return a Lexicon, and not a {type(lexicon).__name__}.")
    if lexicon.needs_tags and lexicon.word_classes and not pipes_for(nlp, ["POS"]):
        lexicon = replace(lexicon, needs_tags=False)  # the tags came with the Docs, and new text has none
    return lexicon


def _reading_pipeline(nlp: Language) -> Language:
    """The pipeline itself or, for blank English, one that reads as `lexboot.learn` does without a base.

    A term's key does not depend on where a tokenizer cuts it, so the lexicon suits either tokenizer.
    """
    if nlp.lang != "en" or type(nlp.tokenizer) is not Tokenizer or pipes_for(nlp, ["POS"]):
        return nlp
    if _rules(nlp.tokenizer) != _stock_rules():
        return nlp
    return load_base(None, nlp.vocab)


def _rules(tokenizer: Any) -> bytes:
    return tokenizer.to_bytes(exclude=["vocab"])


@cache
def _stock_rules() -> bytes:
    return _rules(spacy.blank("en").tokenizer)


@contextmanager
def _trained_components(nlp: Language) -> Iterator[None]:
    """While it initialises, spaCy disables the sourced components, and those it leaves on are untrained."""
    sourced = nlp.disabled
    untrained = [name for name, pipe in nlp.pipeline if getattr(pipe, "is_trainable", False)]
    with nlp.select_pipes(disable=untrained):
        for name in sourced:
            nlp.enable_pipe(name)
        try:
            yield
        finally:
            for name in sourced:
                nlp.disable_pipe(name)


def _rated(texts: Iterable[Any], ratings: Iterable[Any] | None) -> Iterator[Review]:
    ended: Any = object()
    pairs = zip(texts, repeat(None)) if ratings is None else zip_longest(texts, ratings, fillvalue=ended)
    for index, (text, rating) in enumerate(pairs):
        if text is ended or rating is ended:
            raise LexbootError("There must be one rating for each text. Give None where a text has none.")
        review = as_review(text, f"texts[{index}]")
        try:
            yield review if is_missing(rating) else review._replace(rating=float(rating))  # type: ignore[arg-type]
        except (TypeError, ValueError) as error:
            raise LexbootError(f"ratings[{index}] is {rating!r}. Give a number or None.") from error
