"""The Python API's jobs that need no model. `lexboot.learn` documents the arguments that they share."""

import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from spacy.language import Language
lazy from pandas import DataFrame

from .errors import LexbootError, logger, require_at_least
from .io.atomic import atomic_folder
from .io.docbins import CACHE, MARKER, Manifest
from .io.formats.records import table_source
from .io.gold import read_gold_terms
from .io.outputs import OutputPath, is_printed, open_output, output_format, paths_among
from .io.printing import Printout, counted
from .io.reviews import TextField
from .io.table_writer import TABLE_FORMATS, Table, write_table
from .learning import check_nothing_lost
from .lexicon.known_lists import known_paths
from .lexicon.lexicon import Lexicon
from .lexicon.seeds import as_seeds
from .methods.configs import import_code, load_method
from .model import Model
from .pipeline.bootstrapper import GivenSeeds
from .pipeline.corpora import ReviewSource, reader_name
from .pipeline.hosts import (
    ANNOTATIONS,
    Base,
    identity,
    learning_needs,
    load_base,
    load_model,
    make_model,
    pipes_for,
)
from .pipeline.names import MODEL_MARKER
from .resources import PROJECT
from .scheduling import open_workers
from .text.corpus import Corpus
from .text.preprocessing import write_shards
from .workers import Workers
lazy from .evaluation.experiments import results, slides, study, sweeps, tables
lazy from .evaluation.sampling import candidate_table, draw
lazy from .refine.seed_groups import draft_seeds, find_seed_groups

_PROJECT_PARTS = ("assets", "configs", "scripts")
_GROUPS = 20


def init(folder: OutputPath) -> None:
    """Write the spaCy project, with its sample reviews and configs, into a new or empty `folder`."""
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())):
        raise LexbootError(f"{folder} is already in use. Name a new or empty folder.")
    ignore = shutil.ignore_patterns("__pycache__")
    for name in _PROJECT_PARTS:
        shutil.copytree(PROJECT / name, folder / name, copy_function=shutil.copyfile, ignore=ignore)
    shutil.copyfile(PROJECT / "project.yml", folder / "project.yml")  # last, so a folder that has it is whole


def preprocess(
    reviews: Any,
    output: OutputPath,
    *,
    base: str | Path | None = None,
    method: str | None = None,
    code: Path | str | None = None,
    prepare: bool = False,
    text_field: TextField = None,
    encoding: str | None = None,
    rating_field: str | None = None,
    n_process: int = 1,
    scheduler: str | None = None,
) -> int:
    """Tokenise reviews once, into DocBin shards, so that learning from them again is quick.

    Args:
        output: The folder to write.
        base: The name or folder of a pipeline, whose tags, lemmas and parse the shards then hold.
        method: Run only the parts of the base that this method or config file needs.

    Returns:
        The number of reviews.
    """
    if isinstance(base, Language):
        raise LexbootError("A corpus keeps its base's name. Give `base=...` a name or a folder.")
    import_code(code)
    source = ReviewSource(reviews, text_field, rating_field, prepare, encoding)
    rows, nlp = source.reviews(), load_base(base)
    needs = learning_needs(load_method(method), nlp.lang) if method and nlp.pipe_names else ANNOTATIONS
    pipes = pipes_for(nlp, needs)
    with (
        atomic_folder(
            Path(output), MARKER, paths_among([source.paths, base, code]), caches=[CACHE]
        ) as folder,
        open_workers(n_process, scheduler) as workers,
    ):
        written = write_shards(rows, folder, nlp, pipes, workers)
        Manifest(
            language=nlp.lang or "xx",
            base=str(Path(base).resolve() if Path(base).exists() else base) if base else None,
            pipeline=identity(nlp),
            annotations=sorted(needs) if pipes else [],
            prepared=prepare,
            **written._asdict(),
        ).write(folder)
    return written.reviews


def suggest(
    reviews: Any,
    *,
    output: OutputPath | None = None,
    count: int | None = None,
    base: Base = None,
    code: Path | str | None = None,
    text_field: TextField = None,
    encoding: str | None = None,
    rating_field: str | None = None,
    n_process: int = 1,
    keep_index: bool = True,
    as_text: bool = False,
) -> DataFrame | Printout:
    """Suggest seeds: groups of the reviews' frequent and particular terms.

    Args:
        output: A seeds file to write, which must not exist yet.
        count: The most groups. By default, 20.
        as_text: Return the text that the command prints, as it does with `output`.

    Returns:
        A row for each group, with its name, its mentions and a list of its terms.
    """
    count = _GROUPS if count is None else count
    require_at_least(1, count=count)
    output_format(None, output, ["yaml"], "yaml", {"yml": "yaml"})
    if output and Path(output).is_file():
        raise LexbootError(f"{output} exists, and may hold your work. Remove it, or choose another output.")
    import_code(code)
    source = ReviewSource(reviews, text_field, rating_field, encoding=encoding)
    base = source.base(base)
    nlp, reader = load_base(base), reader_name(base) if keep_index else None
    with (
        open_output(output, paths_among([source.paths, base])) if output else nullcontext() as file,
        source.reused_corpus(nlp, learning_needs(None, nlp.lang), Workers(n_process), reader) as corpus,
    ):
        table, seeds = draft_seeds(find_seed_groups(corpus, count))
        if file:
            file.write(seeds.encode())
    if not (output or as_text):
        return table.frame()
    rows = [(name, f"{mentions:,}", ", ".join(terms)) for name, mentions, terms in table.rows]
    return Printout.of([Table(table.columns, rows)])


def add(
    terms: Any,
    output: OutputPath,
    *,
    model: OutputPath | None = None,
    term_field: str | None = None,
    code: Path | str | None = None,
) -> Model:
    """Save a pipeline that tags your own terms, alone or beside those of a model.

    Args:
        terms: The terms, as `Model.add` takes them.
        output: The folder to write.
        model: The folder of the model to add to. By default, the model at `output`, if there is one.
        term_field: The column that holds the terms, if not `term`.
    """
    import_code(code)
    output, other = Path(output), None if model is None else Path(model)
    in_place = (output / MODEL_MARKER).is_file() and (
        other is None or (other.exists() and other.samefile(output))
    )
    with atomic_folder(output, MODEL_MARKER, [*known_paths(terms), None if in_place else other]) as folder:
        source = output if in_place else other
        nlp = load_model(source) if source else make_model(None, Lexicon({}, []))
        result = Model(nlp, output).add(terms, term_field=term_field)
        advice = "To add to that model, leave out `model=...`. Or choose another folder."
        check_nothing_lost(output, result._work, advice)
        nlp.meta["description"] = nlp.meta["description"] if source else f"Tags {', '.join(result.labels)}."
        nlp.to_disk(folder)
    return result


def sample(
    reviews: Any,
    *,
    output: OutputPath | None = None,
    size: int = 600,
    random_seed: int = 0,
    base: Base = None,
    code: Path | str | None = None,
    prepare: bool = False,
    text_field: TextField = None,
    encoding: str | None = None,
    rating_field: str | None = None,
    n_process: int = 1,
) -> DataFrame | Printout:
    """Draw random reviews, and list their candidate terms for you to label as a gold list.

    Args:
        output: A table to write, which must not exist yet. The command's message is then returned.
        size: How many reviews to draw.
        random_seed: Another number draws other reviews.
    """
    require_at_least(1, size=size)
    format_name = output_format(None, output, TABLE_FORMATS, "tsv")
    # Labelling a list takes hours, and the same call would write over it.
    if output and Path(output).is_file():
        raise LexbootError(f"{output} exists, and may hold your labels. Remove it, or choose another output.")
    import_code(code)
    source = ReviewSource(reviews, text_field, rating_field, prepare, encoding)
    base = source.base(base)
    nlp = load_base(base)
    with open_output(output, paths_among([source.paths, base])) if output else nullcontext() as file:
        texts = [(review.text, None) for review in source.reviews() if review.text.strip()]
        drawn = draw(texts, size, random_seed)
        table = candidate_table(
            Corpus.from_reviews(
                texts, nlp, Workers(n_process), pipes_for(nlp, learning_needs(None, nlp.lang))
            ),
            Corpus.from_reviews(drawn, nlp, Workers(), pipes_for(nlp, ["POS"])),
        )
        if file is None:
            return table.frame()
        write_table(file, table, format_name, for_excel=not is_printed(output))
    return Printout.of(
        [
            f"Wrote the {counted(len(table.rows), 'candidate')} of {counted(len(drawn), 'review')} "
            f"to {output}. "
            "Give each one of your labels, or NONE, or EITHER to leave it unscored."
        ]
    )


def experiments(
    reviews: Any,
    seeds: GivenSeeds,
    *,
    terms: Any,
    output: OutputPath,
    adjectives: Any = None,
    tuning_seeds: GivenSeeds | None = None,
    label: str | None = None,
    only: Sequence[str] | None = None,
    base: Base = None,
    code: Path | str | None = None,
    prepare: bool = False,
    text_field: TextField = None,
    encoding: str | None = None,
    rating_field: str | None = None,
    n_process: int = 1,
) -> Printout:
    """Rerun the experiments of Ahmadi (2012) and the Basilisk slides, and write their tables and curves.

    Args:
        terms: Labelled terms, as a DataFrame or a file that `sample` started.
        output: The folder to write.
        adjectives: Labelled adjectives, if `terms` does not hold them.
        tuning_seeds: Other seeds, for the parameter sweeps.
        label: The label to score, in place of the first noun label.
        only: The names of the experiments to run, such as "table-19".
    """
    known = tables.TABLES | sweeps.SWEEPS | {"slides": slides.compare_bootstrappers}
    names = [only] if isinstance(only, str) else only or list(known)
    for name in names:
        if name not in known:
            raise LexbootError(f"Unknown experiment {name!r}. The experiments are {', '.join(known)}.")
    labels, gold = as_seeds(seeds), read_gold_terms(table_source(terms, "terms"))
    adjective_gold = None if adjectives is None else read_gold_terms(table_source(adjectives, "adjectives"))
    tuning = as_seeds(tuning_seeds) if tuning_seeds else None
    import_code(code)
    source = ReviewSource(reviews, text_field, rating_field, prepare, encoding)
    base = source.base(base)
    inputs = paths_among([source.paths, seeds, terms, adjectives, tuning_seeds, base])
    with atomic_folder(Path(output), results.MARKER, inputs) as folder:
        corpus = source.corpus(load_base(base), ["POS", "TAG", "DEP"], Workers(n_process))
        runs = study.Study(corpus, labels, gold, adjective_gold, tuning, label)
        found = {}
        for name in names:
            logger.info(f"Running {name}")
            found[name] = known[name](runs)
        results.write_results(found, folder)
    return Printout.of(
        [f"Wrote the tables to {Path(output, results.SUMMARY)}, with {runs.label} as the label scored."]
    )
