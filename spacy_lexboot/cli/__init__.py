"""The `lexboot` command. Each command parses its arguments, makes one call of the Python API, and prints.

The API is imported on first use, so that help does not wait for spaCy.
"""

import atexit
import gc
import logging
import multiprocessing
import signal
import sys
from typing import Annotated

import typer

import spacy_lexboot as lexboot

from . import findings, learning, scoring, using
from .console import Commands, say

app = typer.Typer(
    cls=Commands,
    help="Learn a domain's terms from reviews and a few seed words, and tag new reviews with them.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for command in (
    findings.analyze,
    *(learning.init, learning.preprocess, learning.suggest, learning.learn, learning.add),
    *(using.tag, findings.summarize, using.explain, findings.report, using.export),
    *(scoring.evaluate, scoring.sample, scoring.experiments),
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"spacy-lexboot {lexboot.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    pass


class _Terminated(BaseException):
    """Unwinds the command, so that it removes its unfinished outputs."""


def _terminate(*arguments: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    raise _Terminated


def main() -> None:
    """Run the command line."""
    gc.set_threshold(100_000)  # commands make millions of small objects, and hardly any cycles
    atexit.register(gc.freeze)  # or Python would search them all once more as it exits
    # Python's helper process frees a stopped pool's locks, and need not say so.
    sys.warnoptions.append("ignore:resource_tracker:UserWarning")
    logging.getLogger("distributed.client").disabled = True  # its tracebacks repeat our one line of error
    signal.signal(signal.SIGTERM, _terminate)
    multiprocessing.set_forkserver_preload(["spacy_lexboot.tagging.rows"])  # once, and not in every worker
    try:
        app(prog_name="lexboot")
    except _Terminated:
        signal.raise_signal(signal.SIGTERM)  # as an ordinary exit would wait for the workers
