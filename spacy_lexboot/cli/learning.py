"""The commands that make a model or prepare for one."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import spacy_lexboot as lexboot

from ..errors import LexbootError
from . import options
from .console import in_command_words, say, show
lazy from ..io.printing import counted
lazy from ..pipeline.hosts import is_pipeline


def init(folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write the workflow, with its sample reviews and configs, into a folder."""
    lexboot.init(folder)
    say(f"Wrote the project to {folder}. Go there, and run: python -m spacy project run all")


def preprocess(
    reviews: options.Reviews,
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS_DIR", help="The folder to write.")],
    base: options.BaseOption = None,
    method: Annotated[
        str | None,
        Option(metavar="NAME", help="Run only the parts of the base that this method or config file needs."),
    ] = None,
    code: options.Code = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Tokenise reviews once, into DocBin shards, so that learning from them again is quick."""
    total = lexboot.preprocess(
        reviews,
        output,
        base=base,
        method=method,
        code=code,
        prepare=prepare,
        text_field=text_field,
        encoding=encoding,
        rating_field=rating_field,
        n_process=n_process,
        scheduler=scheduler,
    )
    say(f"Wrote {counted(total, 'review')} to {output}.", err=True)


def suggest(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="[MODEL_DIR] [REVIEWS...]", help="Reviews, or a model and any reviews for examples."
        ),
    ],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="The seeds file, or the table of questions, to write."),
    ] = None,
    count: Annotated[
        int | None,
        Option(metavar="N", min=1, help="How many groups (20) or questions (50)."),
    ] = None,
    label: Annotated[
        list[str] | None, Option(metavar="NAME", help="With a model: ask only about this label. Repeatable.")
    ] = None,
    threshold: options.Threshold = None,
    base: options.BaseOption = None,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    code: options.Code = None,
) -> None:
    """From reviews, suggest seeds. From a model, list the terms most worth a decision."""
    models = list(filter(is_pipeline, sources))
    if models not in ([], sources[:1]):
        raise LexbootError("Give one model, and give it first: lexboot suggest MODEL_DIR [REVIEWS...].")
    if models:
        table = lexboot.load(sources[0], code=code).suggest(
            sources[1:] or None,
            output=output,
            count=count,
            label=label,
            threshold=threshold,
            text_field=text_field,
            encoding=encoding,
            as_text=True,
        )
        advice = f"Answer in the column 'decision' of {output}, and give it to `lexboot learn --decisions`."
    elif label or threshold is not None:
        raise LexbootError(
            f"--{'label' if label else 'threshold'} needs a model. Give a folder that `lexboot learn` wrote."
        )
    else:
        table = lexboot.suggest(
            sources,
            output=output,
            count=count,
            base=base,
            code=code,
            text_field=text_field,
            encoding=encoding,
            rating_field=rating_field,
            n_process=n_process,
            keep_index=False,
            as_text=True,
        )
        advice = f"Edit {output}: keep, merge and rename its groups. Then give it to `lexboot learn --seeds`."
    if str(output) != "-":
        show(table)
    say(
        advice
        if output
        else f"Add --output {'questions.tsv' if models else 'seeds.yml'} for a file to edit.",
        err=True,
    )


def learn(
    reviews: Annotated[
        list[Path],
        Argument(
            metavar="REVIEWS...", help="Review files or folders, a preprocessed corpus, or - for stdin."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL_DIR", help="The pipeline to write.")],
    seeds: options.SeedsFile = None,
    decisions: options.Decisions = None,
    changes: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write a table of all that changed since the previous model."),
    ] = None,
    previous: Annotated[
        Path | None,
        Option(metavar="MODEL_DIR", help="The model whose decisions to keep, if not the one at --output."),
    ] = None,
    fresh: Annotated[
        bool, Option("--fresh", help="Drop the previous model's decisions and known terms.")
    ] = False,
    known: options.Known = None,
    method: Annotated[str | None, Option(metavar="NAME", help="A method other than the default.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="A config with a [method] block.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="method.NAME=VALUE", help="Change one of the method's settings. Repeatable."),
    ] = None,
    candidates: Annotated[
        Path | None, Option(metavar="FILE", help="For a published method: learn only terms in this list.")
    ] = None,
    opinion_words: Annotated[
        Path | None, Option(metavar="FILE", help="For a published method: the words to trim from phrases.")
    ] = None,
    base: options.BaseOption = None,
    code: options.Code = None,
    prepare: options.Prepare = False,
    text_field: options.TextField = None,
    encoding: options.Encoding = None,
    rating_field: options.RatingField = None,
    n_process: options.Processes = -1,
    scheduler: options.Scheduler = None,
) -> None:
    """Learn each label's terms and patterns, and save them as a spaCy pipeline."""
    model = lexboot.learn(
        reviews,
        seeds,
        output=output,
        decisions=decisions,
        changes=changes,
        previous=previous,
        fresh=fresh,
        known=known,
        method=method,
        config=config,
        settings=dict(map(_setting, settings or [])),
        candidates=candidates,
        opinion_words=opinion_words,
        base=base,
        code=code,
        prepare=prepare,
        text_field=text_field,
        encoding=encoding,
        rating_field=rating_field,
        n_process=n_process,
        scheduler=scheduler,
        keep_index=False,
    )
    show(in_command_words(model.describe()))
    say(f"Saved the pipeline to {output}.")


def _setting(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals:
        raise LexbootError(f"--set {given} has no value. Write it as in --set method.NAME=VALUE.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def add(
    lists: Annotated[
        list[str],
        Argument(metavar="[LABEL=]FILE...", help="A term on each line, or a table with `term` and `label`."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL_DIR", help="The pipeline to write.")],
    model: Annotated[
        Path | None,
        Option(metavar="MODEL_DIR", help="The pipeline to add to. Default: the one at --output, if any."),
    ] = None,
    term_field: Annotated[
        str | None, Option(metavar="NAME", help="The column that holds the terms, if not `term`.")
    ] = None,
    code: options.Code = None,
) -> None:
    """Add your own terms, such as a menu, to a pipeline, or make one that tags only them."""
    lexicon = lexboot.add(lists, output, model=model, term_field=term_field, code=code).lexicon
    for label, count in Counter(entry.label for entry in lexicon.entries if entry.origin == "known").items():
        say(f"{label}: {counted(count, 'known term')}")
    say(f"Saved the pipeline to {output}.")
