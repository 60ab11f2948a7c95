"""Tagged reviews as a DocBin, on which spaCy's own components can be trained."""

from collections.abc import Callable, Iterable, Sequence
from typing import IO

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..io.reviews import Review
from ..text.tokenizer import WebTokenizer
from .rows import TaggedRow

SPANCAT_KEY = "sc"  # where spancat looks by default
_ATTRS = ("ORTH", "ENT_IOB", "ENT_TYPE")


def training_docs(reviews: Sequence[Review], added: list[TaggedRow], nlp: Language) -> bytes:
    """Serialise a tagged batch as a DocBin, with its spans as both entities and a span group.

    Args:
        reviews: The batch's reviews.
        added: What `RowTagger` returned for each.
        nlp: The pipeline whose tokenizer makes the Docs.
    """
    tokenize: Callable[[str], Doc] = nlp.tokenizer
    if isinstance(tokenize, WebTokenizer):
        tokenize = WebTokenizer(Vocab())  # which is quicker, and forgets the batch's words
    docs = DocBin(_ATTRS)
    for review, row in zip(reviews, added, strict=True):
        doc = tokenize(review.text)
        places = ((span["start"], span["end"], span["label"]) for span in row["spans"])
        # A later component may have split a token, so that two spans share one.
        found = (doc.char_span(*place, alignment_mode="expand") for place in places)
        spans = spacy.util.filter_spans(filter(None, found))
        doc.spans[SPANCAT_KEY] = spans
        doc.set_ents(spans)
        docs.add(doc)
    return docs.to_bytes()


def write_docbin(batches: Iterable[bytes], file: IO[bytes]) -> None:
    """Merge `batches` from `training_docs` in memory, and write them to `file` as one DocBin."""
    whole = DocBin(_ATTRS)
    for batch in batches:
        whole.merge(DocBin().from_bytes(batch))
    file.write(whole.to_bytes())
