"""`lexboot export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import LexbootError
from . import options


def export(
    model: options.Model,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write, or - to print.")
    ],
    format_name: Annotated[
        str, Option("--format", "-f", metavar="NAME", help="tsv for the terms, or patterns for the patterns.")
    ] = "tsv",
    threshold: options.Threshold = None,
) -> None:
    """Write the learned terms, or the patterns, as a table."""
    from ..files import atomic_file
    from ..lexicon.exports import FORMATS
    from ..pipeline.hosts import load_model

    if format_name not in FORMATS:
        raise LexbootError(f"Unknown format {format_name!r}. The formats are {', '.join(FORMATS)}.")
    _, tagger = load_model(model)
    with atomic_file(output, [model]) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        FORMATS[format_name](tagger.lexicon, file, threshold)
