"""`lexboot report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from . import options
from .console import say


def report(
    model: options.Model,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE.html", help="The file to write, or - to print.")
    ],
    reviews: options.ExampleReviews = None,
    threshold: options.Threshold = None,
    text_field: options.TextField = None,
    n_process: options.Processes = -1,
) -> None:
    """Write a page on which to browse the lexicon, and to accept, reject or relabel its terms."""
    from ..io.atomic import atomic_file
    from ..io.reviews import NO_RATINGS, read_reviews
    from ..pipeline.hosts import load_model
    from ..report.page import render_report
    from ..report.survey import Survey
    from ..tagging.rows import RowTagger
    from ..workers import Workers

    rows = read_reviews(reviews, text_field, NO_RATINGS) if reviews else None
    workers = Workers(n_process)
    nlp, tagger = load_model(model)
    if threshold is not None:
        tagger.threshold = threshold
    with atomic_file(output, [model, *(reviews or ())]) as draft:
        survey = Survey(tagger.lexicon, tagger.cut)
        if rows:
            survey.read(rows, RowTagger(nlp, tagger), workers)
        page = render_report(model.resolve().name, tagger.lexicon, tagger.cut, survey)
        draft.write_bytes(page.encode(errors="replace"))
    if str(output) != "-":
        say(f"Wrote {output}. Open it in a browser.", err=True)
