"""Choose an output file's format from its name, and open the file."""

import gzip
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

from ..errors import LexbootError
from .atomic import Inputs, atomic_file
from .decoding import format_suffix, is_path

OutputPath = str | PathLike[str]

_COMPRESSED_FORMATS = ("xlsx", "parquet", "spacy")
# A file with such a name must hold that format, so a job that cannot write it refuses the name.
_KNOWN_SUFFIXES = frozenset(
    """csv tsv xlsx parquet json jsonl ndjson spacy html htm yml yaml
    xls xlsm ods xml pdf docx arrow feather pkl pickle sqlite db zip 7z bz2 xz zst""".split()
)


def output_format(
    named: str | None,
    output: OutputPath | None,
    formats: Collection[str],
    default: str | None,
    suffixes: Mapping[str, str] | None = None,
) -> str:
    """Choose the format to write, and refuse one that the job cannot write.

    Args:
        named: The format that the user named, if any.
        output: The output. Its name gives the format if the user named none.
        formats: The formats that the job can write.
        default: The format for a name that shows none, or None to refuse such a name.
        suffixes: Further endings of a name, and the format that each stands for.
    """
    suffix = format_suffix(Path(output))[1:] if output else ""
    suffix = (suffixes or {}).get(suffix, suffix)
    name = named.lower() if named else suffix if suffix in formats or suffix in _KNOWN_SUFFIXES else default
    if name is None or name not in formats:
        if named:
            problem = f"Unknown format {named!r}."
        elif name:
            problem = f"Cannot write {output}, as this output has no {name} format."
        else:
            problem = f"The name {output} shows no format: add `format=...`."
        raise LexbootError(f"{problem} The formats are {', '.join(formats)}.")
    if output and _is_gzip(output) and name in _COMPRESSED_FORMATS:
        raise LexbootError(f"The format {name} is compressed already. Leave .gz out of the name.")
    return name


def is_printed(output: OutputPath | None) -> bool:
    """Return whether `output` is "-", which stands for standard output."""
    return str(output) == "-"


@contextmanager
def open_output(output: OutputPath, inputs: Inputs = ()) -> Iterator[IO[bytes]]:
    """A binary file that appears at `output` whole or not at all, gzipped if its name ends in .gz.

    Args:
        output: The file to write, or "-" for standard output.
        inputs: The job's inputs, which the output may not replace.
    """
    with atomic_file(Path(output), inputs) as draft:
        file: Any = gzip.open(draft, "wb", compresslevel=3) if _is_gzip(output) else draft.open("wb")  # noqa: SIM115
        with file:
            yield file


def _is_gzip(output: OutputPath) -> bool:
    return Path(output).suffix.lower() == ".gz"


def paths_among(values: Iterable[Any]) -> list[Path]:
    """Return the paths in `values`, arguments that may each be a path, a list of paths or anything else."""
    paths: list[Path] = []
    for value in values:
        items = value if isinstance(value, list | tuple) else [value]
        if all(is_path(item) for item in items if isinstance(item, str)):  # else it is a list of texts
            paths += map(Path, filter(is_path, items))
    return paths
