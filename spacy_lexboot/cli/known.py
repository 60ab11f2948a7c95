"""`lexboot add`, and the option `--known` of other commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .console import say

if TYPE_CHECKING:
    from ..lexicon.lexicon import Lexicon

Known = Annotated[
    list[str] | None,
    Option(metavar="[LABEL=]FILE", help="Your own terms to tag as well, such as a menu. Repeatable."),
]


def with_lists(lexicon: "Lexicon | None", lists: Sequence[str], term_field: str | None = None) -> "Lexicon":
    from ..lexicon.known import with_known_terms

    return with_known_terms(lexicon, read_lists(lists, term_field))


def read_lists(lists: Sequence[str], term_field: str | None = None) -> dict[str, list[str]]:
    from ..lexicon.known import read_known_terms

    terms: dict[str, list[str]] = {}
    for label, path in map(_labelled, lists):
        for name, more in read_known_terms(path, label, term_field).items():
            terms.setdefault(name, []).extend(more)
    return terms


def list_paths(lists: Sequence[str] | None) -> list[Path]:
    return [path for _, path in map(_labelled, lists or ())]


def _labelled(given: str) -> tuple[str, Path]:
    label, equals, path = given.partition("=")
    if not equals or Path(given).exists():
        return "", Path(given)
    return label.strip(), Path(path).expanduser()  # which a shell leaves undone after "="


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
) -> None:
    """Add your own terms, such as a menu, to a pipeline, or make one that tags only them."""
    from ..io.atomic import atomic_folder
    from ..lexicon.known import known_terms
    from ..pipeline.hosts import MODEL_MARKER, load_model, make_model

    if (output / MODEL_MARKER).is_file() and (model is None or (model.exists() and model.samefile(output))):
        model = output
    with atomic_folder(
        output, MODEL_MARKER, [*list_paths(lists), None if model is output else model]
    ) as draft:
        if model:
            nlp, tagger = load_model(model)
            tagger.set_lexicon(lexicon := with_lists(tagger.lexicon, lists, term_field))
        else:
            nlp = make_model(None, lexicon := with_lists(None, lists, term_field))
        nlp.to_disk(draft)
    for label, terms in known_terms(lexicon).items():
        say(f"{label}: {len(terms):,} known terms")
    say(f"Saved the pipeline to {output}.")
