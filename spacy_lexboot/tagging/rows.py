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
from ..lexicon.lexicon import POLARITIES, Lexicon
from ..opinions.verdicts import NO_OPINION, links_by_document
from ..text.corpus import in_shards
from ..text.shards import Shard
from ..text.tokenizer import WebTokenizer
from ..workers import Workers
from .annotator import Annotator
from .span_table import SpanTable
from .tokens import Tokens

TaggedRow = dict[str, Any]
BATCH_REVIEWS = 1000


@dataclass
class RowTagger:
    """Tags texts without making Span objects and, where it can, without making Docs.

    Attributes:
        nlp: The pipeline that tokenises, or None for the web tokenizer alone.
        pipes: Those of its components on which the spans depend.
        annotator: The lexicon and the tagger's settings.
    """

    nlp: Language | None
    pipes: list[str]
    annotator: Annotator

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker is spared the pipeline where it needs only tokens, as that may hold a second lexicon.
        return RowTagger, (None if self._reads_bare_tokens else self.nlp, self.pipes, self.annotator)

    def __call__(self, texts: Sequence[str], shard: Shard | None = None) -> list[TaggedRow]:
        """Return the fields that tagging adds to each of `texts`. Pass their `shard` if it exists already."""
        return tagged_rows(texts, self.table(texts, shard), self.annotator.opinions)

    def table(self, texts: Sequence[str], shard: Shard | None = None) -> SpanTable:
        """Return the spans of `texts` as columns. Pass their `shard` if it exists already."""
        if self._reads_bare_tokens and not self.lexicon.needs_tags:
            return self._table(Tokens.of_shard(shard or Shard.from_texts(texts)))
        with self._docs(texts) as docs:
            return self._table(Tokens.of_docs(docs, self.lexicon.needs_tags))

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon, with the threshold in force."""
        return self.annotator.lexicon

    @property
    def _reads_bare_tokens(self) -> bool:
        return self.nlp is None or (isinstance(self.nlp.tokenizer, WebTokenizer) and not self.pipes)

    def _table(self, tokens: Tokens) -> SpanTable:
        found = self.annotator.finder(tokens)
        return SpanTable.of(tokens, found, self.annotator.read(found))

    @contextmanager
    def _docs(self, texts: Sequence[str]) -> Iterator[list[Doc]]:
        """Make temporary Docs, whose strings do not stay in the pipeline's vocabulary."""
        if self.nlp is None or self._reads_bare_tokens:
            # A bare vocabulary computes no lexical attributes, of which the tagger reads none.
            yield list(map(WebTokenizer(Vocab()), texts))
        else:
            with self.nlp.memory_zone():
                yield list(
                    self.nlp.pipe(texts, disable=[n for n in self.nlp.pipe_names if n not in self.pipes])
                )


def tagged_rows(texts: Sequence[str], table: SpanTable, opinions: bool) -> list[TaggedRow]:
    """Return the `spans` of each of `texts`, from their `table`, and with `opinions` the links too."""
    places = (column.tolist() for column in (table.owners, table.starts, table.ends))
    spans = [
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
            *places, table.labels, table.terms, table.scores, table.sources, strict=True
        )
    ]
    rows: list[TaggedRow] = [{"spans": spans[first:last]} for first, last in pairwise(table.bounds)]
    if opinions:
        _add_verdicts(spans, table, texts)
        for row, links in zip(rows, links_by_document(table.links, table.owners, table.bounds), strict=True):
            row["opinions"] = links
    return rows


def _add_verdicts(spans: list[TaggedRow], table: SpanTable, texts: Sequence[str]) -> None:
    at = (table.signs != NO_OPINION).nonzero()[0]
    columns = table.signs, table.negated, table.owners, table.wording_starts, table.wording_ends
    for number, sign, negated, owner, start, end in zip(
        at.tolist(), *(column[at].tolist() for column in columns), strict=True
    ):
        spans[number].update(polarity=POLARITIES[sign], wording=texts[owner][start:end], negated=negated)
    for number in table.negated.nonzero()[0].tolist():
        spans[number]["negated"] = True


Render = Callable[[Sequence[Review], list[TaggedRow]], Any]


def own_fields(review: Review) -> TaggedRow:
    """Return the fields of `review`, less the `spans` and `opinions` of an earlier run."""
    spans = review.fields.get("spans")
    if not isinstance(spans, list) or not all(isinstance(span, dict) and "source" in span for span in spans):
        return review.fields
    return {
        name: value
        for name, value in review.fields.items()
        if name not in ("spans", "opinions") or not isinstance(value, list)
    }


def in_field(review: Review, span: TaggedRow) -> TaggedRow:
    """Return a `span` of a `review` of several columns with its `field`, and offsets into that field."""
    name, start = next(part for part in reversed(review.parts) if part[1] <= span["start"])
    return span | {"start": span["start"] - start, "end": span["end"] - start, "field": name}


def json_lines(reviews: Sequence[Review], added: list[TaggedRow]) -> bytes:
    """Encode `reviews` as JSON Lines, each with the fields that tagging `added` to it."""
    return safe_json(msgspec.json.Encoder().encode_lines(list(map(_json_row, reviews, added, strict=True))))


def _json_row(review: Review, added: TaggedRow) -> TaggedRow:
    """A field of the user's that has one of our names is kept, as `input_spans` or `input_opinions`."""
    fields = own_fields(review)
    if not fields.keys().isdisjoint(added):
        moved = {name: name for name in added if name in fields}
        for name in moved:
            while moved[name] in fields:
                moved[name] = f"input_{moved[name]}"
        fields = {moved.get(name, name): value for name, value in fields.items()}
        review = review._replace(parts=tuple((moved.get(name, name), at) for name, at in review.parts))
    if review.parts:
        added = added | {"spans": [in_field(review, span) for span in added["spans"]]}
    return fields | added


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


def opinions_by_span(row: TaggedRow) -> dict[int, list[tuple[str, str]]]:
    """The polarity and wording of each opinion on each span of a tagged `row`, in lower case.

    An opinion has its own polarity, with no wording.
    """
    spans = row["spans"]
    said = {number: [(span["polarity"], "")] for number, span in enumerate(spans) if "polarity" in span}
    for link in row.get("opinions", ()):
        wording = " ".join(spans[link["opinion"]]["wording"].lower().split())
        said.setdefault(link["target"], []).append((link["polarity"], wording))
    return said
