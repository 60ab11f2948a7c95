"""Tag a stream of reviews in constant memory, giving rows in place of Docs."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..corpus.corpus import in_shards
from ..corpus.reviews import Review
from ..corpus.tokenizer import WebTokenizer
from ..tagging.finder import Found
from ..workers import Workers
from .hosts import pipes_before
from .tagger import LexiconTagger

Row = dict[str, Any]
BATCH_REVIEWS = 1000
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


@dataclass
class RowTagger:
    """Runs only the components that the tagger depends on, and makes no Span objects."""

    nlp: Language
    tagger: LexiconTagger

    def __call__(self, texts: Sequence[str]) -> list[Row]:
        """For each text, the fields that tagging adds to its row."""
        with self.docs(texts) as docs:
            return self.rows(texts, docs)

    def rows(self, texts: Sequence[str], docs: Sequence[Doc]) -> list[Row]:
        found = self.tagger.predict(docs)
        rows: list[Row] = [
            {"spans": _spans(text, doc, found, slice(first, last))}
            for text, doc, first, last in zip(texts, docs, found.bounds, found.bounds[1:], strict=False)
        ]
        if links := self.tagger.link(found):
            spans = (span for row in rows for span in row["spans"])
            for span, polarity in zip(spans, links.polarities, strict=True):
                if polarity:
                    span["polarity"] = polarity
            for row, opinions in zip(rows, links.opinions, strict=True):
                row["opinions"] = opinions
        return rows

    @contextmanager
    def docs(self, texts: Sequence[str]) -> Iterator[list[Doc]]:
        """Docs whose words are forgotten afterwards."""
        pipes = pipes_before(self.nlp, self.tagger)
        if not pipes and isinstance(self.nlp.tokenizer, WebTokenizer):
            # A bare vocabulary computes no lexical attributes, of which the tagger reads none.
            yield list(map(WebTokenizer(Vocab()), texts))
        else:
            with self.nlp.memory_zone():
                yield list(self.nlp.pipe(texts, disable=[n for n in self.nlp.pipe_names if n not in pipes]))


def _spans(text: str, doc: Doc, found: Found, own: slice) -> list[Row]:
    if own.start == own.stop:
        return []
    offsets, lengths = doc.to_array(["IDX", "LENGTH"]).T.tolist()
    columns = found.starts, found.ends, found.labels, found.terms, found.scores, found.sources
    spans = []
    for first, last, label, term, score, source in zip(*(column[own] for column in columns), strict=True):
        start, end = offsets[first], offsets[last - 1] + lengths[last - 1]
        spans.append(
            {
                "start": start,
                "end": end,
                "text": text[start:end],
                "label": label,
                "term": term,
                "score": round(score, 4),
                "source": source,
            }
        )
    return spans


Render = Callable[[Sequence[Review], list[Row]], bytes]


def _own_fields(review: Review) -> Row:
    """Without the links of an earlier run, which point into spans that are being replaced."""
    if "spans" in review.fields and isinstance(review.fields.get("opinions"), list):
        return {name: value for name, value in review.fields.items() if name != "opinions"}
    return review.fields


def json_lines(reviews: Sequence[Review], added: list[Row]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines = "".join(
        encode(_own_fields(review) | row) + "\n" for review, row in zip(reviews, added, strict=True)
    )
    # Some readers of JSON Lines end a line at these too, and a terminal obeys the C1 controls.
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", lines).encode()


def tag_reviews(
    reviews: Iterable[Review], tagger: RowTagger, workers: Workers, render: Render = json_lines
) -> Iterator[tuple[int, bytes]]:
    """For each batch in order, its number of reviews and what `render` made of it in a worker."""
    return workers.stream(_tag_batch, in_batches(reviews), tagger, render, step="Tagging")


def in_batches(reviews: Iterable[Review]) -> Iterator[list[Review]]:
    shards = in_shards(reviews, lambda review: review.text)  # which bound a batch's characters too
    return (batch for shard in shards for batch in minibatch(shard, BATCH_REVIEWS))


def _tag_batch(reviews: Sequence[Review], tagger: RowTagger, render: Render) -> tuple[int, bytes]:
    return len(reviews), render(reviews, tagger([review.text for review in reviews]))
