"""The workflow's table of terms: python scripts/export_terms.py MODEL_DIR

Users edit that table, so only a table that is still as the workflow wrote it is replaced or removed.
"""

import hashlib
import sys
from itertools import count
from pathlib import Path

import srsly

from spacy_lexboot import load
from spacy_lexboot.io.outputs import open_output

TERMS = Path("output/terms.tsv")
WRITTEN = Path("output/.lexboot-terms.json")  # the name and the hash of the latest table


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def remove_unedited() -> None:
    """Remove the latest table, unless it has changed since the workflow wrote it."""
    if WRITTEN.is_file():
        name, digest = srsly.read_json(WRITTEN)
        if (table := TERMS.with_name(name)).is_file() and _hash(table) == digest:
            table.unlink()
        WRITTEN.unlink()


def main(folder: str) -> None:
    model = load(folder)
    remove_unedited()
    names = (TERMS.with_stem(f"{TERMS.stem}-{number}") if number > 1 else TERMS for number in count(1))
    table = next(name for name in names if not name.exists())
    model.export(table)
    with open_output(WRITTEN) as file:
        file.write(srsly.json_dumps([table.name, _hash(table)]).encode())
    if table != TERMS:
        print(
            f"Kept {TERMS.as_posix()}, which may hold your edits, and wrote the terms to {table.as_posix()}. "
            "The workflow learns from an edited table if you give it as --vars.decisions."
        )


if __name__ == "__main__":
    main(sys.argv[1])
