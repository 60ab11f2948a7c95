"""The workflow's evaluate step: python scripts/evaluate.py MODEL_DIR GOLD SCORES.json

The sample's labels say nothing about other reviews or seeds, so they score only the sample's own model.
Both are known by their content, as a user may put their own files in the sample's place.
"""

import hashlib
import json
import sys
from pathlib import Path

from lexboot import step_arguments

from spacy_lexboot.cli import app

# "learned_from" in the model's meta.json
SAMPLE_MODEL = "3d385ee1607ce70e6223e0c36c2c8c986b2a30bab1c49dc41e29f2189ff61f6c"
SAMPLE_GOLD = (
    "6e342713a148fecfdf2e373d18bf2ca286aed42606a81fe690c80569f139bc2d",  # gold.jsonl
    "8948f334dc4ba6fbeb880ae06849b3c26d3a567bdecf6c03e1da1ab9d1a4a051",  # gold_terms.tsv
)


def lines_hash(path: Path) -> str:
    return hashlib.sha256(b"\n".join(path.read_bytes().splitlines())).hexdigest()


def main(model: Path, gold: Path, scores: Path) -> None:
    learned_from = json.loads((model / "meta.json").read_bytes()).get("learned_from")
    if gold.is_file() and lines_hash(gold) in SAMPLE_GOLD and learned_from != SAMPLE_MODEL:
        scores.unlink(missing_ok=True)  # they were another model's
        print(
            "Not scored: the sample's labels do not fit your reviews or seeds. Give yours with --vars.gold."
        )
    else:
        kind = "--spans" if {".json", ".jsonl"}.intersection(gold.suffixes) else "--terms"
        app(["evaluate", str(model), kind, str(gold), "--output", str(scores)], prog_name="lexboot")


if __name__ == "__main__":
    main(*map(Path, step_arguments(sys.argv[1:])))
