"""Install the lowest versions that pyproject.toml declares in a new environment, and run the main job there.

Usage: python .ci/lowest_versions.py
"""

import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXTRAS = ("dask", "parquet")
COMMANDS = (
    "spacy_lexboot --help",
    "spacy_lexboot init .",
    "spacy project run all",
    "spacy_lexboot tag training/model assets/new_reviews.jsonl --output mentions.xlsx",
    "spacy_lexboot tag training/model mentions.xlsx --text-field text --output mentions.parquet",
    "spacy_lexboot tag training/model mentions.parquet --text-field text --output train.spacy",
    "spacy_lexboot.cluster",
)


def lowest_requirements() -> list[str]:
    """List the requirements of the package and of its users' extras, each held to its lowest version."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = [each for extra in EXTRAS for each in project["optional-dependencies"][extra]]
    return [each.replace(">=", "==") for each in (*project["dependencies"], *optional)]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        environment, project = Path(scratch, "venv"), Path(scratch, "project")
        venv.create(environment, with_pip=True)
        project.mkdir()
        python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        install = ["pip", "install", "--quiet", "--only-binary", ":all:", str(ROOT), *lowest_requirements()]
        for command in (install, *map(str.split, COMMANDS)):
            if subprocess.run([python, "-I", "-m", *command], cwd=project).returncode:
                sys.exit(f"With the lowest versions, this failed: python -m {' '.join(command)}")
    print("The main job runs with the lowest declared versions.")


if __name__ == "__main__":
    main()
