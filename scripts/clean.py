"""The workflow's clean step. It removes only what the workflow wrote, and leaves a user's own files."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from export_terms import remove_unedited

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io.atomic import MANIFEST
from spacy_lexboot.io.docbins import CACHE
from spacy_lexboot.learning import stored_lexicon, users_work

FOLDERS = ["corpus", "training/model", "metrics/experiments"]
FILES = [
    "metrics/scores.json",
    "output/report.html",
    "output/summary.csv",
    "output/tagged.jsonl",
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


def holds_work(folder: Path) -> bool:
    try:
        return bool(users_work(stored_lexicon(folder, fresh=False)))
    except LexbootError:  # it may, if a newer release wrote it
        return True


if __name__ == "__main__":
    for name in FOLDERS:
        if name == "training/model" and holds_work(Path(name)):
            print(f"Kept {name}, for your decisions or known terms. To drop them, delete that folder.")
        else:
            remove_ours(Path(name))
    remove_unedited()
    for name in FILES:
        Path(name).unlink(missing_ok=True)
