"""The commands that use a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import spacy_lexboot as lexboot

from ..errors import LexbootError
from . import options
from .console import say, show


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
            help="jsonl, csv, tsv, xlsx, parquet or spacy. Default: by the output's name.",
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


def summarize(
    model: options.ModelFolder,
    reviews: options.Reviews,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A table or a .json file to write.")
    ] = None,
    format_name: Annotated[
        str | None, Option("--format", "-f", metavar="NAME", help="table, csv, tsv, xlsx, parquet or json.")
    ] = None,
    by: Annotated[list[str] | None, Option(metavar="FIELD", help="Split by this field. Repeatable.")] = None,
    by_month: Annotated[
        str | None, Option(metavar="FIELD", help="Split by the month of this date field, and show changes.")
    ] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/04/2026, if no date shows it.")
    ] = None,
    groups: Annotated[Path | None, Option(metavar="FILE", help="Named groups of terms, a line each.")] = None,
    near: Annotated[
        float | None,
        Option(metavar="X", help="A fixed cosine at which terms join a group. With 1, none do."),
    ] = None,
    heads: Annotated[bool, Option("--heads", help="Roll terms up by their head word.")] = False,
    known: options.Known = None,
    label: Annotated[list[str] | None, Option(metavar="NAME", help="Only this label. Repeatable.")] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Rows for each label. Default: all; 10 in a table."),
    ] = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """Count each term's mentions, praise and complaints, perhaps by a field or month by month."""
    format_name = format_name or (None if output and str(output) != "-" else "table")
    result = lexboot.load(model, code=code).summarize(
        reviews,
        output=output,
        format=format_name,
        by=by,
        by_month=by_month,
        day_first=day_first,
        groups=groups,
        near=near,
        heads=heads,
        known=known,
        label=label,
        top=top,
        threshold=threshold,
        text_field=text_field,
        encoding=encoding,
        n_process=n_process,
    )
    show(result, err=str(format_name).lower() != "table")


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


def report(
    model: options.ModelFolder,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.html", help="The file to write, or - to print.")
    ],
    reviews: options.ExampleReviews = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """Write a page on which to browse the lexicon, and to accept, reject or relabel its terms."""
    lexboot.load(model, code=code).report(
        reviews or None,
        output=output,
        threshold=threshold,
        text_field=text_field,
        encoding=encoding,
        n_process=n_process,
    )
    if str(output) != "-":
        say(f"Wrote {output}. Open it in a browser.", err=True)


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
