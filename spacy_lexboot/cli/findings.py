"""The commands that say what reviews praise and complain of."""

from pathlib import Path
from typing import Annotated

from typer import Option

import spacy_lexboot as lexboot

from . import options
from .console import in_command_words, say, show


def analyze(
    reviews: options.Reviews,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    seeds: Annotated[
        Path | None, Option("--seeds", "-s", metavar="SEEDS.yml", help="Default: chosen from the reviews.")
    ] = None,
    groups: options.Groups = None,
    decisions: options.Decisions = None,
    known: options.Known = None,
    by: options.By = None,
    date_field: options.DateField = None,
    period: options.Period = None,
    day_first: options.DayFirst = None,
    where: options.Where = None,
    base: options.BaseOption = None,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    encoding: options.Encoding = None,
    code: options.Code = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """From reviews alone, find what hurts and what changed, and write a report with the quotes."""
    analysis = lexboot.analyze(
        reviews,
        output,
        seeds=seeds,
        decisions=decisions,
        known=known,
        base=base,
        code=code,
        groups=groups,
        by=by,
        date_field=date_field,
        period=period,
        day_first=day_first,
        where=where,
        text_field=text_field,
        rating_field=rating_field,
        encoding=encoding,
        n_process=n_process,
        scheduler=scheduler,
    )
    show(in_command_words(repr(analysis)))


def summarize(
    model: options.ModelFolder,
    reviews: options.Reviews,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A table or a .json file to write.")
    ] = None,
    format_name: Annotated[
        str | None, Option("--format", "-f", metavar="NAME", help="table, csv, tsv, xlsx, parquet or json.")
    ] = None,
    themes: Annotated[bool, Option("--themes", help="List themes in place of terms.")] = False,
    groups: options.Groups = None,
    near: Annotated[
        float | None,
        Option(metavar="X", help="A fixed cosine at which terms join a group. With 1, none do."),
    ] = None,
    heads: Annotated[bool, Option("--heads", help="Roll terms up by their head word.")] = False,
    by: options.By = None,
    date_field: options.DateField = None,
    period: options.Period = None,
    day_first: options.DayFirst = None,
    where: options.Where = None,
    by_month: Annotated[
        str | None, Option(metavar="FIELD", help="Split by the month of this field, with plain differences.")
    ] = None,
    label: Annotated[list[str] | None, Option(metavar="NAME", help="Only this label. Repeatable.")] = None,
    sort: Annotated[
        str | None, Option(metavar="COLUMN", help="Such as harm, complaint_share or stars_lost.")
    ] = None,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Rows for each label. Default: all; 10 in a table."),
    ] = None,
    known: options.Known = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    encoding: options.Encoding = None,
    code: options.Code = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Count the reviews that praise and complain of each term or theme, by segment or over time."""
    format_name = format_name or (None if output and str(output) != "-" else "table")
    result = lexboot.load(model, code=code).summarize(
        reviews,
        format=format_name,
        output=output,
        themes=themes,
        near=near,
        heads=heads,
        by_month=by_month,
        label=label,
        sort=sort,
        top=top,
        known=known,
        threshold=threshold,
        groups=groups,
        by=by,
        date_field=date_field,
        period=period,
        day_first=day_first,
        where=where,
        text_field=text_field,
        rating_field=rating_field,
        encoding=encoding,
        n_process=n_process,
        scheduler=scheduler,
    )
    show(result, err=str(format_name).lower() != "table")


def report(
    model: options.ModelFolder,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.html", help="The file to write, or - to print.")
    ],
    reviews: options.ExampleReviews = None,
    groups: options.Groups = None,
    by: options.By = None,
    date_field: options.DateField = None,
    period: options.Period = None,
    day_first: options.DayFirst = None,
    where: options.Where = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    encoding: options.Encoding = None,
    code: options.Code = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Write a page with the findings and their quotes, on which the lexicon can be corrected too."""
    lexboot.load(model, code=code).report(
        reviews or None,
        output=output,
        threshold=threshold,
        groups=groups,
        by=by,
        date_field=date_field,
        period=period,
        day_first=day_first,
        where=where,
        text_field=text_field,
        rating_field=rating_field,
        encoding=encoding,
        n_process=n_process,
        scheduler=scheduler,
    )
    if str(output) != "-":
        say(f"Wrote {output}. Open it in a browser.", err=True)
