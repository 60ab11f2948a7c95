"""What spaCy's own components read: DocBins to train on, and patterns for its rulers."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import IO, TextIO

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..io.reviews import Review
from ..lexicon.lexicon import Lexicon
from ..text.tokenizer import WebTokenizer
from .rows import Row

SPANCAT_KEY = "sc"  # where spancat looks by default
_ATTRS = ("ORTH", "ENT_IOB", "ENT_TYPE")


def training_docs(reviews: Sequence[Review], added: list[Row], nlp: Language) -> bytes:
    """A DocBin of a batch, with its spans as both entities and a span group."""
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
    whole = DocBin(_ATTRS)
    for batch in batches:
        whole.merge(DocBin().from_bytes(batch))
    file.write(whole.to_bytes())


def write_ruler_patterns(lexicon: Lexicon, file: TextIO, threshold: float | None, nlp: Language) -> None:
    """JSON Lines that match each trusted term's spellings in any case, as either tokenizer cuts them."""
    tokenizers = [spacy.blank(nlp.lang or "xx").tokenizer, nlp.tokenizer]
    entries = lexicon.trusted(threshold=threshold)
    written: set[tuple[str, ...]] = set()
    # A ruler has no context to choose by, so a spelling goes to the user's label, or else the likeliest.
    for entry in sorted(entries, key=lambda entry: (entry.origin == "learned", -entry.score)):
        forms = [entry.term, *entry.variants]
        forms += [form.replace("'", "\u2019") for form in forms if "'" in form]
        for form in forms:
            is_plain = form.isascii() and form.replace(" ", "").isalpha()
            for tokenize in tokenizers[:1] if is_plain and nlp.lang == "en" else tokenizers:
                words = tuple(token.text.lower() for token in tokenize(form))
                if words and words not in written:
                    written.add(words)
                    pattern = [{"LOWER": word} for word in words]
                    file.write(
                        json.dumps({"label": entry.label, "pattern": pattern, "id": entry.term}) + "\n"
                    )
