"""`lexboot tag`."""

import gzip
from pathlib import Path
from typing import Annotated

from typer import Option

from . import options
from .console import say


def tag(
    model: options.Model,
    reviews: options.Reviews,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TAGGED.jsonl", help="The file to write, or - to print.")
    ],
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
    """Write each review's row again as JSON Lines, with its spans added."""
    from ..corpus.reviews import NO_RATINGS, read_reviews
    from ..files import atomic_file
    from ..pipeline.hosts import load_model
    from ..pipeline.rows import RowTagger, tag_reviews

    rows = read_reviews(reviews, text_field, rating_field or NO_RATINGS)
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    if opinions is not None:
        tagger.opinions = opinions
    total = 0
    with (
        atomic_file(output, [model, *reviews]) as draft,
        options.open_workers(n_process, scheduler) as workers,
        gzip.open(draft, "wb", compresslevel=3) if output.suffix == ".gz" else draft.open("wb") as file,
    ):
        for count, data in tag_reviews(rows, RowTagger(nlp, tagger), workers):
            file.write(data)
            total += count
    say(f"Tagged {total:,} reviews.", err=True)
