"""`lexboot export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from . import options


def export(
    model: options.Model,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write, or - to print.")
    ],
    format_name: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            metavar="NAME",
            help="tsv, csv or json for the terms; ruler for spaCy's rulers and Prodigy; patterns; decisions. "
            "Default: by the output's name, with ruler for .jsonl, or else tsv.",
        ),
    ] = None,
    threshold: options.Threshold = None,
) -> None:
    """Write the learned terms, the patterns or your decisions, for a spreadsheet or another program."""
    from ..io.atomic import atomic_file
    from ..lexicon.exports import FORMATS, open_table
    from ..pipeline.hosts import load_model
    from ..tagging.training_data import write_ruler_patterns

    usual = "ruler" if output.suffix.lower() == ".jsonl" else "tsv"
    format_name = options.output_format(format_name, output, [*FORMATS, "ruler"], usual)
    nlp, tagger = load_model(model)
    for_excel = format_name == "csv" and str(output) != "-"
    with atomic_file(output, [model]) as draft, open_table(draft, for_excel) as file:
        if format_name == "ruler":
            write_ruler_patterns(tagger.lexicon, file, threshold, nlp)
        else:
            FORMATS[format_name](tagger.lexicon, file, threshold)
