"""The workflow's clean step. It removes only what the workflow wrote, and leaves a user's own files."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.atomic import MANIFEST
from spacy_lexboot.io.docbins import CACHE
from spacy_lexboot.lexicon.decisions import History
from spacy_lexboot.model import load

FOLDERS = ["corpus", "training/model", "metrics/experiments"]
FILES = [
    "metrics/scores.json",
    "output/report.html",
    "output/summary.csv",
    "output/tagged.jsonl",
    "output/terms.tsv",
    "project.lock",
]


def remove_ours(folder: Path) -> None:
    listing = folder / MANIFEST
    if not listing.is_file():
        return
    if folder.name == "corpus":
        shutil.rmtree(folder / CACHE, ignore_errors=True)
    ours = {folder, listing, *(folder / name for name in json.loads(listing.read_bytes()))}
    for path in sorted(ours.intersection([folder, *folder.rglob("*")]), reverse=True):
        if path.is_dir():
            with suppress(OSError):  # it holds a user's file
                path.rmdir()
        else:
            path.unlink()


def holds_decisions(folder: Path) -> bool:
    try:
        return bool(History.of(load(folder).lexicon).decisions)
    except LexbootError:
        return False


if __name__ == "__main__":
    for name in FOLDERS:
        if name == "training/model" and holds_decisions(Path(name)):
            print(f"Kept {name}, as it holds your decisions. To drop them, delete that folder.")
        else:
            remove_ours(Path(name))
    for name in FILES:
        Path(name).unlink(missing_ok=True)
