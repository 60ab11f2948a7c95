"""The text that a method learns from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import LexbootError
from ..workers import Workers
from .shards import SHARD_CHARACTERS, SHARD_DOCS, Shard
from .tokenizer import WebTokenizer

Rated = tuple[str | Doc, float | None]


@dataclass
class Corpus:
    """A tokenised corpus. Its shards are made on first use, so a cached index avoids reading them.

    Attributes:
        load: Makes the shards, and returns the result of `Workers.keep`.
        lang: The language code.
        workers: The workers that hold and process the shards.
        vocab: A base pipeline's vocabulary, for its word vectors.
        cache: A folder in which a method may store what it derives from the corpus.
        fingerprint: A hash of the shards' content.
        derived: What methods have derived from the shards, kept in memory while this corpus is reused.
    """

    load: Callable[[], list[Any]]
    lang: str = "en"
    workers: Workers = field(default_factory=Workers)
    vocab: Vocab | None = None
    cache: Path | None = None
    fingerprint: str = ""
    derived: dict[Any, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Corpus in {self.lang!r}>"

    @cached_property
    def shards(self) -> list[Any]:
        """Handles to the shards, which may be on a cluster. Use only with `workers.map` or `workers.keep`."""
        shards = self.load()
        if not any(self.workers.map(_has_text, shards)):
            raise LexbootError("There is no text to learn from: the corpus is empty.")
        return shards

    @cached_property
    def columns(self) -> frozenset[str]:
        """The annotations, such as POS and DEP, that every shard has."""
        return frozenset.intersection(*filter(None, self.workers.map(_columns, self.shards))) - {"ORTH"}

    @classmethod
    def from_reviews(
        cls, reviews: Iterable[Rated], nlp: Language, workers: Workers, pipes: Sequence[str] = ()
    ) -> Corpus:
        """Make a corpus that tokenises its reviews on first use.

        Args:
            reviews: Pairs of a text or Doc and its rating, if any. Docs are taken as they are.
            nlp: The pipeline whose tokenizer splits the texts.
            workers: The workers that make and hold the shards.
            pipes: The components of `nlp` to run on the texts.
        """

        def load() -> list[Any]:
            batches = in_shards(reviews, lambda review: review[0])
            return workers.keep(make_shard, batches, nlp, pipes, processes=True, step="Reading the reviews")

        return cls(load, nlp.lang or "xx", workers, nlp.vocab)


def in_shards[Item](items: Iterable[Item], text_of: Callable[[Item], str | Doc]) -> Iterator[list[Item]]:
    """Split a stream into lists that end at SHARD_DOCS items or once they reach SHARD_CHARACTERS.

    Args:
        items: The reviews, in any form.
        text_of: Returns an item's text, whose length is counted.
    """
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(text_of(item))
        if len(batch) == SHARD_DOCS or characters >= SHARD_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def make_shard(reviews: Sequence[Rated], nlp: Language, pipes: Sequence[str]) -> Shard:
    """Tokenise one batch of reviews.

    Args:
        reviews: Pairs of a text or Doc and its rating, if any. Docs are taken as they are.
        nlp: The pipeline whose tokenizer splits the texts.
        pipes: The components of `nlp` to run on the texts.
    """
    ratings = [rating for _, rating in reviews]
    texts = [text for text, _ in reviews if isinstance(text, str)]
    if len(texts) == len(reviews) and not pipes and isinstance(nlp.tokenizer, WebTokenizer):
        return Shard.from_texts(texts, ratings)
    made = nlp.pipe(texts, disable=[name for name in nlp.pipe_names if name not in pipes])
    return Shard.from_docs([next(made) if isinstance(text, str) else text for text, _ in reviews], ratings)


def _has_text(shard: Shard) -> bool:
    return any(string.strip() for string in shard.strings)


def _columns(shard: Shard) -> frozenset[str]:
    return frozenset(["ORTH", *shard.columns] if _has_text(shard) else [])
