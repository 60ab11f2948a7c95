"""`lexboot init`."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..errors import LexbootError
from ..resources import PROJECT
from .console import say

_PARTS = ("project.yml", "assets", "configs", "scripts")


def init(folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write the workflow, with its sample reviews and configs, into a folder."""
    if folder.exists() and (not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())):
        raise LexbootError(f"{folder} is already in use. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    # project.yml goes last: a folder that has it is whole.
    for name in reversed(_PARTS):
        if (PROJECT / name).is_dir():
            shutil.copytree(
                PROJECT / name,
                folder / name,
                copy_function=shutil.copyfile,
                ignore=shutil.ignore_patterns("__pycache__"),
            )
        else:
            shutil.copyfile(PROJECT / name, folder / name)
    say(f"Wrote the project to {folder}. Go there, and run: python -m spacy project run all")
