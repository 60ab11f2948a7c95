"""`lexboot experiments`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import LexbootError
from . import options
from .console import logger, say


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
    base: options.Base = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
) -> None:
    """Rerun the experiments of Ahmadi (2012), and write their tables and curves."""
    from ..evaluation.experiments.results import MARKER, SUMMARY, write_results
    from ..evaluation.experiments.study import Study
    from ..evaluation.experiments.sweeps import SWEEPS
    from ..evaluation.experiments.tables import TABLES
    from ..io.atomic import atomic_folder
    from ..io.gold import read_gold_terms
    from ..lexicon.seeds import read_seeds
    from ..pipeline.corpora import ReviewFiles
    from ..pipeline.hosts import load_base
    from ..workers import Workers

    if not terms:  # as the workflow leaves it, so that the sample's labels never score a user's reviews
        raise LexbootError(
            "Name a gold list, with --terms or the workflow's --vars.gold_terms. `lexboot sample` starts one."
        )
    known = TABLES | SWEEPS
    for name in only or []:
        if name not in known:
            raise LexbootError(f"Unknown experiment {name!r}. The experiments are {', '.join(known)}.")
    labels, gold = read_seeds(seeds), read_gold_terms(Path(terms))
    adjective_gold = read_gold_terms(Path(adjectives)) if adjectives else None
    tuning = read_seeds(tuning_seeds) if tuning_seeds else None
    files = ReviewFiles(tuple(reviews), text_field, rating_field, prepare)
    base = base or next((manifest.base for manifest in files.manifests()), None)

    inputs = [*reviews, seeds, terms, adjectives or None, tuning_seeds or None, base]
    with atomic_folder(output, MARKER, inputs) as folder:
        corpus = files.corpus(load_base(base), ["POS", "TAG", "DEP"], Workers(n_process))
        study = Study(corpus, labels, gold, adjective_gold, tuning, label)
        results = {}
        for name in only or known:
            logger.info(f"Running {name}")
            results[name] = known[name](study)
        write_results(results, folder)
    say(f"Wrote the tables to {output / SUMMARY}, with {study.label} as the label scored.")
