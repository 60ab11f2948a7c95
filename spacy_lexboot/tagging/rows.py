"""Tag a stream of reviews in constant memory, giving rows in place of Docs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..io.cells import safe_json
from ..io.reviews import Review
from ..lexicon.lexicon import Lexicon
from ..lexicon.spans import FoundSpans
from ..text.corpus import in_shards
from ..text.shards import Shard
from ..text.tokenizer import WebTokenizer
from ..workers import Workers
from .annotator import Annotator
from .tokens import Tokens

TaggedRow = dict[str, Any]
BATCH_REVIEWS = 1000


@dataclass
class RowTagger:
    """Tags texts without making Span objects and, where it can, without making Docs.

    Attributes:
        nlp: The pipeline that tokenises.
        pipes: Those of its components on which the spans depend.
        annotator: The lexicon and the tagger's settings.
        quote: Give each link its opinion's `words`.
    """

    nlp: Language
    pipes: list[str]
    annotator: Annotator
    quote: bool = False

    def __call__(self, texts: Sequence[str], shard: Shard | None = None) -> list[TaggedRow]:
        """Return the fields that tagging adds to each of `texts`. Pass their `shard` if it exists already."""
        if self._reads_bare_tokens and not self.lexicon.needs_tags:
            return self._rows(texts, Tokens.of_shard(shard or Shard.from_texts(texts)))
        with self._docs(texts) as docs:
            return self._rows(texts, Tokens.of_docs(docs, self.lexicon.needs_tags))

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon, with the threshold in force."""
        return self.annotator.lexicon

    @property
    def _reads_bare_tokens(self) -> bool:
        return isinstance(self.nlp.tokenizer, WebTokenizer) and not self.pipes

    def _rows(self, texts: Sequence[str], tokens: Tokens) -> list[TaggedRow]:
        found, links = self.annotator.read(self.annotator.finder(tokens), self.quote)
        spans = _spans(texts, found, tokens)
        rows: list[TaggedRow] = [{"spans": spans[first:last]} for first, last in pairwise(found.bounds)]
        if links:
            for span, polarity in zip(spans, links.polarities, strict=True):
                if polarity:
                    span["polarity"] = polarity
            for row, opinions in zip(rows, links.opinions, strict=True):
                row["opinions"] = opinions
        return rows

    @contextmanager
    def _docs(self, texts: Sequence[str]) -> Iterator[list[Doc]]:
        """Make temporary Docs, whose strings do not stay in the pipeline's vocabulary."""
        if self._reads_bare_tokens:
            # A bare vocabulary computes no lexical attributes, of which the tagger reads none.
            yield list(map(WebTokenizer(Vocab()), texts))
        else:
            with self.nlp.memory_zone():
                yield list(
                    self.nlp.pipe(texts, disable=[n for n in self.nlp.pipe_names if n not in self.pipes])
                )


def _spans(texts: Sequence[str], found: FoundSpans, tokens: Tokens) -> list[TaggedRow]:
    places = (part.tolist() for part in tokens.characters(found.words, found.word_starts, found.word_ends))
    return [
        {
            "start": a,
            "end": b,
            "text": texts[n][a:b],
            "label": label,
            "term": term,
            "score": score,
            "source": source,
        }
        for n, a, b, label, term, score, source in zip(
            *places, found.labels, found.terms, found.scores, found.sources, strict=True
        )
    ]


Render = Callable[[Sequence[Review], list[TaggedRow]], Any]


def own_fields(review: Review) -> TaggedRow:
    """Return the fields of `review`, less any `opinions` of an earlier run, which index outdated spans."""
    if "spans" in review.fields and isinstance(review.fields.get("opinions"), list):
        return {name: value for name, value in review.fields.items() if name != "opinions"}
    return review.fields


def json_lines(reviews: Sequence[Review], added: list[TaggedRow]) -> bytes:
    """Encode `reviews` as JSON Lines, each with the fields that tagging `added` to it."""
    rows = [own_fields(review) | row for review, row in zip(reviews, added, strict=True)]
    return safe_json(msgspec.json.Encoder().encode_lines(rows))


def tag_reviews(
    reviews: Iterable[Review], tagger: RowTagger, workers: Workers, render: Render = json_lines
) -> Iterator[tuple[int, Any]]:
    """Tag a stream of reviews in batches.

    Args:
        reviews: The reviews.
        tagger: Tags each batch.
        workers: The workers that run it.
        render: Turns a batch's reviews and their added fields into output. It runs in the worker.

    Returns:
        For each batch in order, its number of reviews and the result of `render`.
    """
    return workers.stream(_tag_batch, in_batches(reviews), tagger, render, step="Tagging")


def in_batches(reviews: Iterable[Review]) -> Iterator[list[Review]]:
    """Split `reviews` into batches for the tagger, without their Docs, which are slow to send to workers."""
    bare = (review if review.doc is None else review._replace(doc=None) for review in reviews)
    shards = in_shards(bare, lambda review: review.text)  # which bound a batch's characters too
    return (batch for shard in shards for batch in minibatch(shard, BATCH_REVIEWS))


def _tag_batch(reviews: Sequence[Review], tagger: RowTagger, render: Render) -> tuple[int, Any]:
    return len(reviews), render(reviews, tagger([review.text for review in reviews]))
