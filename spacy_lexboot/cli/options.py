"""Arguments and options that several commands share."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from ..errors import LexbootError

if TYPE_CHECKING:
    from ..workers import Workers


def _number(value: float | None) -> float | None:
    if value != value:
        raise BadParameter("give a number.")
    return value


Model = Annotated[Path, Argument(metavar="MODEL_DIR", help="A pipeline that `lexboot learn` saved.")]
Reviews = Annotated[
    list[Path], Argument(metavar="REVIEWS...", help="Review files or folders, or - for standard input.")
]
ExampleReviews = Annotated[
    list[Path] | None, Argument(metavar="[REVIEWS...]", help="Review files or folders to take examples from.")
]
TextField = Annotated[
    str | None, Option(metavar="NAME", help="The field that holds the text, if not obvious.")
]
RatingField = Annotated[
    str | None, Option(metavar="NAME", help="The field that holds the rating, if not obvious.")
]
Threshold = Annotated[
    float | None,
    Option(metavar="X", callback=_number, help="The lowest score to keep, in place of the model's own cut."),
]
Base = Annotated[
    str | None,
    Option(metavar="PIPELINE", help="A spaCy pipeline to build on, for its tokenizer, tags or vectors."),
]
Code = Annotated[Path | None, Option(metavar="FILE", help="A Python file that registers your own functions.")]
Prepare = Annotated[
    bool, Option("--prepare", help="Rewrite the text first as Ahmadi (2012) does, for the published methods.")
]
Processes = Annotated[int, Option(metavar="N", help="Processes to use; -1 is all cores.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler, in place of here.")
]


def output_format(
    named: str | None, output: Path | None, formats: Collection[str], default: str | None
) -> str:
    """The format that --format names, or else the one that the output's name ends in."""
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix[1:] if output else ""
    name = named.lower() if named else suffix if suffix in formats else default
    if name is None or name not in formats:
        problem = (
            f"Unknown format {named!r}." if named else f"The name {output} shows no format: add --format."
        )
        raise LexbootError(f"{problem} The formats are {', '.join(formats)}.")
    return name


@contextmanager
def open_workers(n_process: int, scheduler: str | None) -> Iterator["Workers"]:
    if scheduler:
        try:
            from ..cluster import ClusterWorkers
        except ImportError as error:
            raise LexbootError('--scheduler needs Dask: run `pip install "dask[distributed]"`.') from error
        with closing(ClusterWorkers(scheduler)) as workers:
            yield workers
    else:
        from ..workers import Workers

        yield Workers(n_process)


def import_code(path: Path | None) -> None:
    if path is None:
        return
    from spacy.util import import_file

    if not path.is_file() or path.suffix != ".py":
        raise LexbootError(f"{path} is not a Python file. Give --code a file whose name ends in .py.")
    try:
        import_file("python_code", path)
    except Exception as error:  # the user's code may raise anything
        raise LexbootError(f"Cannot run {path}: {type(error).__name__}: {error}") from error
