"""`lexboot tag`."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..errors import LexbootError
from . import options
from .console import say
from .known import Known, list_paths, with_lists

if TYPE_CHECKING:
    from spacy.language import Language

    from ..lexicon.lexicon import Lexicon
    from ..tagging.rows import Render
    from ..workers import Workers

_FORMATS = ("jsonl", "csv", "tsv", "xlsx", "spacy")


def tag(
    model: options.Model,
    reviews: options.Reviews,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TAGGED.jsonl", help="The file to write, or - to print.")
    ],
    format_name: Annotated[
        str | None,
        Option(
            "--format", "-f", metavar="NAME", help=f"{', '.join(_FORMATS)}. Default: by the output's name."
        ),
    ] = None,
    known: Known = None,
    threshold: options.Threshold = None,
    opinions: Annotated[
        bool | None,
        Option(
            "--opinions/--no-opinions", help="Link opinions to their targets. Default: as the model does."
        ),
    ] = None,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Write each review's row with its spans added, a table of the mentions, or a DocBin to train on."""
    from ..io.atomic import atomic_file
    from ..io.reviews import NO_RATINGS, read_reviews
    from ..pipeline.hosts import load_model
    from ..tagging.rows import RowTagger, tag_reviews

    format_name = options.output_format(format_name, output, _FORMATS, "jsonl")
    if output.suffix == ".gz" and format_name in ("xlsx", "spacy"):
        raise LexbootError(f"The format {format_name} is compressed already. Leave .gz out of the name.")
    rows = read_reviews(reviews, text_field, rating_field or NO_RATINGS)
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    if opinions is not None:
        tagger.opinions = opinions
    if known:
        tagger.set_lexicon(with_lists(tagger.lexicon, known))
    render, write = _stages(format_name, nlp, tagger.lexicon, for_excel=str(output) != "-")
    total = 0

    def batches(workers: "Workers") -> Iterator[bytes]:
        nonlocal total
        for count, data in tag_reviews(rows, RowTagger(nlp, tagger), workers, render):
            total += count
            yield data

    with (
        atomic_file(output, [model, *reviews, *list_paths(known)]) as draft,
        options.open_workers(n_process, scheduler) as workers,
        gzip.open(draft, "wb", compresslevel=3) if output.suffix == ".gz" else draft.open("wb") as file,
    ):
        write(batches(workers), file)
    say(f"Tagged {total:,} reviews.", err=True)


def _stages(
    format_name: str, nlp: "Language", lexicon: "Lexicon", for_excel: bool
) -> tuple["Render", Callable[[Iterable[bytes], Any], None]]:
    """What a worker makes of each batch, and what writes those to a binary file."""
    from ..lexicon.exports import DELIMITERS
    from ..opinions.wording import Wording
    from ..tagging.mention_table import mention_rows, write_delimited, write_workbook
    from ..tagging.rows import json_lines
    from ..tagging.training_data import training_docs, write_docbin

    if format_name == "jsonl":
        return json_lines, lambda batches, file: file.writelines(batches)
    if format_name == "spacy":
        return partial(training_docs, nlp=nlp), write_docbin
    render = partial(mention_rows, wording=Wording(lexicon))
    if format_name == "xlsx":
        return render, write_workbook
    for_excel = for_excel and format_name == "csv"
    return render, partial(write_delimited, delimiter=DELIMITERS[format_name], for_excel=for_excel)
