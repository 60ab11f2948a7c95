"""The commands that use a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import spacy_lexboot as lexboot

from ..errors import LexbootError
from . import options
from .console import show


def tag(
    model: options.ModelFolder,
    reviews: options.Reviews,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TAGGED.jsonl", help="The file to write, or - to print.")
    ],
    format_name: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="NAME",
            help="jsonl, json, csv, tsv, xlsx, parquet or spacy. Default: by the output's name.",
        ),
    ] = None,
    dev: Annotated[
        Path | None, Option(metavar="DEV.spacy", help="With a .spacy output, put one review in ten here.")
    ] = None,
    known: options.Known = None,
    threshold: options.Threshold = None,
    opinions: Annotated[
        bool | None,
        Option(
            "--opinions/--no-opinions", help="Link opinions to their targets. Default: as the model does."
        ),
    ] = None,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
    code: options.Code = None,
) -> None:
    """Write each review's row with its spans added, a table of the mentions, or a DocBin to train on."""
    done = lexboot.load(model, code=code).tag(
        reviews,
        output=output,
        format=format_name,
        dev=dev,
        known=known,
        threshold=threshold,
        opinions=opinions,
        text_field=text_field,
        encoding=encoding,
        rating_field=rating_field,
        n_process=n_process,
        scheduler=scheduler,
    )
    show(done, err=True)


def explain(
    model: options.ModelFolder,
    term: Annotated[str, Argument(metavar="TERM", help="A word, or a phrase in quotes.")],
    reviews: options.ExampleReviews = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """Show why a term has its label and score, or why it is not in the lexicon."""
    for path in reviews or ():
        if path.name.isalpha() and str(path) == path.name and not path.exists():
            raise LexbootError(f'{path} does not exist. If it is part of the term, write "{term} {path}".')
    show(
        lexboot.load(model, code=code).explain(
            term,
            reviews or None,
            threshold=threshold,
            text_field=text_field,
            encoding=encoding,
            n_process=n_process,
        )
    )


def export(
    model: options.ModelFolder,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write, or - to print.")
    ],
    format_name: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="NAME",
            help="tsv, csv, xlsx, parquet or json for the terms; ruler for spaCy's rulers and Prodigy; "
            "patterns; decisions. Default: by the output's name, with ruler for .jsonl, or else tsv.",
        ),
    ] = None,
    threshold: options.Threshold = None,
    code: options.Code = None,
) -> None:
    """Write the learned terms, the patterns or your decisions, for a spreadsheet or another program."""
    lexboot.load(model, code=code).export(output, format=format_name, threshold=threshold)
