"""The `lexboot` command. Its modules import spaCy and NumPy inside their commands, so help is quick."""

import atexit
import gc

import typer

from . import (
    evaluate,
    experiments,
    explain,
    export,
    init,
    known,
    learn,
    preprocess,
    report,
    sample,
    suggest,
    summarize,
    tag,
)
from .console import Commands

app = typer.Typer(
    cls=Commands,
    help="Learn a domain's terms from reviews and a few seed words, and tag new reviews with them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(init.init)
app.command()(preprocess.preprocess)
app.command()(suggest.suggest)
app.command()(learn.learn)
app.command()(known.add)
app.command()(tag.tag)
app.command()(summarize.summarize)
app.command()(explain.explain)
app.command()(report.report)
app.command()(export.export)
app.command()(evaluate.evaluate)
app.command()(sample.sample)
app.command()(experiments.experiments)


def main() -> None:
    gc.set_threshold(100_000)  # commands make millions of small objects, and hardly any cycles
    atexit.register(gc.freeze)  # or Python would search them all once more as it exits
    app(prog_name="lexboot")
