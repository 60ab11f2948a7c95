"""Tagged reviews as DocBins, on which spaCy's own components can be trained."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import IO

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from ..errors import LexbootError, logger
from ..io.outputs import OutputPath
from ..io.printing import Printout, counted
from ..io.reviews import Review
from ..workers import Workers
from .docbin_writer import DocBinWriter
from .rows import RowTagger, in_batches
from .span_table import SpanTable
from .tagged_files import tagged_format

SPANCAT_KEY = "sc"  # where spancat looks by default
_ATTRS = ("ORTH", "ENT_IOB", "ENT_TYPE")
_DOUBTFUL_SHARE = 0.2  # of the threshold: a span that scores between the two is doubtful
_DEV_ONE_IN = 10
# spaCy's tokenizer takes quadratic time on such a run, here and again in every epoch of training.
_LONGEST_RUN = 500
_LONG_RUN = re.compile(rf"(?:[^\w\s]|_){{{_LONGEST_RUN + 1}}}")

type _Place = tuple[int, int, str]


def check_dev(dev: OutputPath | None, output: OutputPath | None, named: str | None) -> None:
    """Raise a LexbootError unless the file `dev`, if any, suits the `output` and the format `named`."""
    if dev is None:
        return
    if output is None or tagged_format(named, output) != "spacy" or not str(dev).endswith(".spacy"):
        raise LexbootError("`dev=...` is for training data. End its name and the output's in .spacy.")
    if os.path.realpath(dev) == os.path.realpath(output):
        raise LexbootError("`dev=...` is the output itself. Give it another name, such as dev.spacy.")


def write_training_data(
    reviews: Iterable[Review], tagger: RowTagger, workers: Workers, train: IO[bytes], dev: IO[bytes] | None
) -> Printout:
    """Tag reviews, and write them as Docs with the tokens of the tokenizer that `spacy init config` names.

    The spans are both entities and a span group. In the entities, a doubtful span is missing, not outside.

    Args:
        reviews: The reviews.
        tagger: Tags each batch.
        workers: Where it does that.
        train: The binary file for the DocBin to train on.
        dev: The file for a DocBin of one review in ten, which `train` then lacks.

    Returns:
        The message that says what was written.
    """
    lenient = replace(tagger.annotator, threshold=_DOUBTFUL_SHARE * tagger.lexicon.threshold, opinions=False)
    blank = spacy.blank((tagger.nlp and tagger.nlp.lang) or "xx")
    shared = tagger, replace(tagger, annotator=lenient), blank, dev is not None
    with DocBinWriter(_ATTRS) as trained, DocBinWriter(_ATTRS) as held_out:
        for first, second in workers.stream(_docbins, in_batches(_quick(reviews)), *shared, step="Tagging"):
            trained.add(first)
            held_out.add(second)
        said = f"Tagged {counted(len(trained) + len(held_out), 'review')}"
        if dev is None:
            trained.write(train)
            return Printout(f"{said}.")
        if not (trained and held_out):
            raise LexbootError("There are too few distinct reviews to split. Give more, or omit `dev=...`.")
        trained.write(train)
        held_out.write(dev)
        return Printout(f"{said}: {len(trained):,} to train on, and {len(held_out):,} in the dev set.")


def _quick(reviews: Iterable[Review]) -> Iterator[Review]:
    """Leave out the reviews on which training would stall."""
    for number, review in enumerate(reviews, 1):
        if _LONG_RUN.search(review.text):
            logger.warning(
                f"Review {number:,} is left out, as it has over {_LONGEST_RUN} marks in a row, "
                "on which spaCy's tokenizer stalls."
            )
        else:
            yield review


def _docbins(
    reviews: Sequence[Review], tagger: RowTagger, lenient: RowTagger, blank: Language, split: bool
) -> tuple[bytes, bytes]:
    """Serialise a batch's Docs for training, and those for the dev set."""
    texts = [review.text for review in reviews]
    found = _places(tagger.table(texts)), _places(lenient.table(texts))
    train, dev = DocBin(_ATTRS), DocBin(_ATTRS)
    for text, sure, doubtful in zip(texts, *found, strict=True):
        # The text decides, so that a review's copies fall on one side, in any order and in every run.
        is_dev = split and zlib.crc32(text.encode()) % _DEV_ONE_IN == 0
        (dev if is_dev else train).add(_annotated(blank.tokenizer(text), sure, doubtful))
    return train.to_bytes(), dev.to_bytes()


def _places(table: SpanTable) -> list[list[_Place]]:
    places = list(zip(table.starts.tolist(), table.ends.tolist(), table.labels, strict=True))
    return [places[first:last] for first, last in pairwise(table.bounds)]


def _annotated(doc: Doc, sure: list[_Place], doubtful: list[_Place]) -> Doc:
    """Mark the `sure` spans. One that splits a token, as in "pizza!The", is missing like a `doubtful` one."""
    aligned = {place: span for place in sure if (span := doc.char_span(*place))}
    spans = list(aligned.values())
    unknown = {
        token.i
        for place in {*sure, *doubtful}.difference(aligned)
        for token in doc.char_span(*place, alignment_mode="expand") or ()
    }
    unknown.difference_update(*(range(span.start, span.end) for span in spans))
    doc.spans[SPANCAT_KEY] = spans
    doc.set_ents(spans, missing=[Span(doc, token, token + 1) for token in unknown])
    return doc
