"""`lexboot preprocess`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from . import options
from .console import say


def preprocess(
    reviews: options.Reviews,
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS_DIR", help="The folder to write.")],
    base: options.Base = None,
    method: Annotated[
        str | None,
        Option(metavar="NAME", help="Run only the parts of the base that this method or config file needs."),
    ] = None,
    code: options.Code = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Tokenise reviews once, into DocBin shards, so that learning from them again is quick."""
    from ..io.atomic import atomic_folder
    from ..io.docbins import CACHE, MARKER, Manifest
    from ..methods.configs import load_method
    from ..pipeline.corpora import ReviewFiles
    from ..pipeline.hosts import ANNOTATIONS, identity, learning_needs, load_base, pipes_for
    from ..text.preprocessing import write_shards

    options.import_code(code)
    rows = ReviewFiles(tuple(reviews), text_field, rating_field, prepare).reviews()
    nlp = load_base(base)
    needs = learning_needs(load_method(method), nlp.lang) if method and nlp.pipe_names else ANNOTATIONS
    pipes = pipes_for(nlp, needs)
    with (
        atomic_folder(output, MARKER, [*reviews, base or None, code], caches=[CACHE]) as folder,
        options.open_workers(n_process, scheduler) as workers,
    ):
        written = write_shards(rows, folder, nlp, pipes, workers)
        Manifest(
            language=nlp.lang or "xx",
            base=str(Path(base).resolve()) if base and Path(base).exists() else base or None,
            pipeline=identity(nlp),
            annotations=sorted(needs) if pipes else [],
            prepared=prepare,
            **written._asdict(),
        ).write(folder)
    say(f"Wrote {written.reviews:,} reviews to {output}.", err=True)
