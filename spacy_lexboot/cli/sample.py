"""`lexboot sample`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import LexbootError
from . import options
from .console import say


def sample(
    reviews: options.Reviews,
    output: Annotated[Path, Option("--output", "-o", metavar="TERMS.tsv", help="The list to write.")],
    size: Annotated[int, Option(metavar="N", min=1, help="How many reviews to draw.")] = 600,
    random_seed: Annotated[int, Option(metavar="N", help="Another number draws other reviews.")] = 0,
    base: options.Base = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
) -> None:
    """Draw random reviews, and list their candidate terms for you to label as a gold list."""
    from ..evaluation.sampling import COLUMNS, candidate_rows, draw
    from ..io.atomic import atomic_file
    from ..lexicon.exports import write_tsv
    from ..pipeline.corpora import ReviewFiles
    from ..pipeline.hosts import load_base, pipes_for
    from ..text.corpus import Corpus
    from ..workers import Workers

    # Labelling a list takes hours, and the same command would write over it.
    if output.is_file():
        raise LexbootError(f"{output} exists, and may hold your labels. Remove it, or choose another output.")
    files = ReviewFiles(tuple(reviews), text_field, rating_field, prepare)
    base = base or next((manifest.base for manifest in files.manifests()), None)
    nlp = load_base(base)
    with atomic_file(output, [*reviews, base]) as draft:
        drawn = draw(((r.text, None) for r in files.reviews() if r.text.strip()), size, random_seed)
        rows = candidate_rows(Corpus.from_reviews(drawn, nlp, Workers(), pipes_for(nlp, ["POS"])))
        with draft.open("w", encoding="utf-8", newline="") as file:
            write_tsv(file, COLUMNS, rows)
    say(
        f"Wrote the {len(rows):,} candidates of {len(drawn):,} reviews to {output}. "
        "Give each one of your labels, or NONE, or EITHER to leave it unscored.",
        err=True,
    )
