"""The text that a method learns from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import LexbootError
from ..workers import Workers
from .shards import SHARD_CHARACTERS, SHARD_DOCS, Shard
from .tokenizer import WebTokenizer

Item = TypeVar("Item")
Rated = tuple[str | Doc, float | None]


@dataclass
class Corpus:
    """Shards that are made when first needed, so that a cached index spares reading them."""

    load: Callable[[], list[Any]]  # returns what `Workers.keep` does
    lang: str = "en"
    workers: Workers = field(default_factory=Workers)
    vocab: Vocab | None = None  # a base pipeline's, for its word vectors
    # Where a method may keep what it derives from the corpus, and a hash of the shards' content.
    cache: Path | None = None
    fingerprint: str = ""
    # What methods derived from the shards and keep in memory, for as long as this corpus is reused.
    derived: dict[Any, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Corpus in {self.lang!r}>"

    @cached_property
    def shards(self) -> list[Any]:
        """Reach these only through `workers.map` and `workers.keep`: they may be on a cluster."""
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
    ) -> "Corpus":
        """Texts go through `nlp`'s tokenizer and the named `pipes`. Docs are taken as they are."""

        def load() -> list[Any]:
            batches = in_shards(reviews, lambda review: review[0])
            return workers.keep(make_shard, batches, nlp, pipes, processes=True, step="Reading the reviews")

        return cls(load, nlp.lang or "xx", workers, nlp.vocab)


def in_shards(items: Iterable[Item], text_of: Callable[[Item], str | Doc]) -> Iterator[list[Item]]:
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
