"""The commands that measure a model or a method."""

from pathlib import Path
from typing import Annotated

from typer import Option

import spacy_lexboot as lexboot

from ..errors import LexbootError
from . import options
from .console import show


def evaluate(
    model: options.ModelFolder,
    terms: Annotated[
        Path | None, Option(metavar="GOLD.tsv", help="A table of terms and their right labels.")
    ] = None,
    spans: Annotated[
        Path | None, Option(metavar="GOLD.jsonl", help="Texts and their right spans, as `tag` writes them.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write the scores, as JSON.")
    ] = None,
    threshold: options.Threshold = None,
    plurals_apart: Annotated[
        bool, Option("--plurals-apart", help="Count a term's singular and plural as two terms.")
    ] = False,
    code: options.Code = None,
) -> None:
    """Score the lexicon against labelled terms, or the spans against labelled texts."""
    scores = lexboot.load(model, code=code).evaluate(
        terms=terms,
        spans=spans,
        output=output,
        threshold=threshold,
        plurals_apart=plurals_apart,
        as_text=True,
    )
    if str(output) != "-":
        show(scores)


def sample(
    reviews: options.Reviews,
    output: Annotated[Path, Option("--output", "-o", metavar="TERMS.tsv", help="The list to write.")],
    size: Annotated[int, Option(metavar="N", min=1, help="How many reviews to draw.")] = 600,
    random_seed: Annotated[int, Option(metavar="N", help="Another number draws other reviews.")] = 0,
    base: options.BaseOption = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """Draw random reviews, and list their candidate terms for you to label as a gold list."""
    show(
        lexboot.sample(
            reviews,
            output=output,
            size=size,
            random_seed=random_seed,
            base=base,
            code=code,
            prepare=prepare,
            text_field=text_field,
            encoding=encoding,
            rating_field=rating_field,
            n_process=n_process,
        ),
        err=True,
    )


def experiments(
    reviews: options.Reviews,
    seeds: Annotated[Path, Option("--seeds", "-s", metavar="SEEDS.yml", help="The seeds to test with.")],
    terms: Annotated[str, Option(metavar="GOLD.tsv", help="Labelled terms, as from `lexboot sample`.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    adjectives: Annotated[
        str | None, Option(metavar="GOLD.tsv", help="Labelled adjectives, if --terms does not hold them.")
    ] = None,
    tuning_seeds: Annotated[
        str | None, Option(metavar="SEEDS.yml", help="Other seeds, for the parameter sweeps.")
    ] = None,
    label: Annotated[
        str | None, Option(metavar="NAME", help="The label to score, in place of the first noun label.")
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Run only this one, such as table-19. Repeatable.")
    ] = None,
    base: options.BaseOption = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """Rerun the experiments of Ahmadi (2012) and the Basilisk slides, and write their tables and curves."""
    if not terms:  # as the workflow leaves it, so that the sample's labels never score a user's reviews
        raise LexbootError(
            "Name a gold list, with --terms or the workflow's --vars.gold_terms. `lexboot sample` starts one."
        )
    show(
        lexboot.experiments(
            reviews,
            seeds,
            terms=terms,
            output=output,
            adjectives=adjectives or None,
            tuning_seeds=tuning_seeds,
            label=label,
            only=only,
            base=base,
            code=code,
            prepare=prepare,
            text_field=text_field,
            encoding=encoding,
            rating_field=rating_field,
            n_process=n_process,
        )
    )
