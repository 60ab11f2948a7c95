"""The component that learns a lexicon from unlabelled text and a few seeds."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat, zip_longest
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import LexbootError
from ..lexicon.lexicon import Lexicon
from ..lexicon.seeds import parse_seeds, read_seeds
from ..limits import check_review_length
from ..methods.configs import DEFAULT_METHOD, load_method, resolve_method
from ..methods.method import Method
from ..text.corpus import Corpus, Rated
from ..workers import Workers
from .corpora import ReviewFiles
from .hosts import learning_needs, pipes_for, taggers

GivenSeeds = Mapping[str, Any] | str | Path


class LexiconBootstrapper:
    """Make one with `nlp.add_pipe("lexicon_bootstrapper")`. It leaves Docs as they are."""

    def __init__(self, nlp: Language, name: str, *, method: str | Method | None, n_process: int) -> None:
        self.nlp = nlp
        self.name = name
        self.method = method
        self.workers = Workers(n_process)

    def __call__(self, doc: Doc) -> Doc:
        return doc

    def fit(
        self,
        texts: Iterable[str | Doc] | ReviewFiles,
        seeds: GivenSeeds,
        *,
        ratings: Iterable[float | None] | None = None,
    ) -> Lexicon:
        """Learn a lexicon, and hand it to the pipeline's taggers. `seeds` is a mapping or a file."""
        if isinstance(texts, str | bytes | Doc | Path):
            raise LexbootError(f"Give fit() a list of texts or Docs, and not one {type(texts).__name__}.")
        labels = read_seeds(seeds) if isinstance(seeds, str | Path) else parse_seeds(seeds)
        method = self._make_method()
        needs = learning_needs(method, self.nlp.lang)
        if isinstance(texts, ReviewFiles):
            corpus = texts.corpus(self.nlp, needs, self.workers)
        else:
            pipes = pipes_for(self.nlp, needs)
            corpus = Corpus.from_reviews(_rated(texts, ratings), self.nlp, self.workers, pipes)
        lexicon = method(corpus, labels)
        if not isinstance(lexicon, Lexicon):
            raise LexbootError(f"A method must return a Lexicon, and not a {type(lexicon).__name__}.")
        if lexicon.needs_tags and lexicon.word_classes and not pipes_for(self.nlp, ["POS"]):
            lexicon = replace(lexicon, needs_tags=False)  # the tags came with the Docs, and new text has none
        for tagger in taggers(self.nlp):
            tagger.set_lexicon(lexicon)
        return lexicon

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language,
        reviews: Callable[..., Any] | None = None,
        seeds: str | dict[str, Any] | None = None,
    ) -> None:
        """Learn from [initialize.components]. `get_examples` goes unused: it may be a sample or a dummy."""
        if reviews is None and seeds is None and any(tagger.labels for tagger in taggers(nlp)):
            return
        if reviews is None or seeds is None:
            raise LexbootError(
                f"Set `reviews` and `seeds` in [initialize.components.{self.name}], as configs/config.cfg "
                "does. In Python, call the component's fit() in place of nlp.initialize()."
            )
        self.nlp = nlp
        with _trained_components(nlp):
            if isinstance(reviews, ReviewFiles):
                self.fit(reviews, seeds)
            else:
                self.fit((example.reference for example in reviews(nlp)), seeds)

    def _make_method(self) -> Method:
        """Made only for learning, so that a saved pipeline opens without the method's code."""
        if self.method is None and "method" in self.nlp.config:
            return resolve_method(self.nlp.config.interpolate()["method"])
        return self.method if callable(self.method) else load_method(self.method or DEFAULT_METHOD)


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


def _rated(texts: Iterable[Any], ratings: Iterable[Any] | None) -> Iterator[Rated]:
    ended: Any = object()
    pairs = zip(texts, repeat(None)) if ratings is None else zip_longest(texts, ratings, fillvalue=ended)
    for index, (text, rating) in enumerate(pairs):
        if text is ended or rating is ended:
            raise LexbootError("There must be one rating for each text. Give None where a text has none.")
        if text is None or (isinstance(text, float) and math.isnan(text)):  # a data frame's empty cell
            text = ""
        if isinstance(text, str):
            check_review_length(text, f"texts[{index}]")
        elif not isinstance(text, Doc):
            raise LexbootError(f"texts[{index}] is a {type(text).__name__}. Give strings or Docs.")
        try:
            if rating is None and isinstance(text, Doc):
                rating = text.user_data.get("rating")
            rating = None if rating is None else float(rating)
        except (TypeError, ValueError) as error:
            raise LexbootError(f"ratings[{index}] is {rating!r}. Give a number or None.") from error
        yield text, rating
