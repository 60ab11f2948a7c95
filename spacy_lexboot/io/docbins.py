"""Find and read DocBins: a folder that `lexboot preprocess` wrote, or any .spacy files."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from spacy.tokens import DocBin

from ..errors import LexbootError
from .packing import restore

MANIFEST = "corpus.json"
MARKER = ".lexboot-corpus"  # tells our folders from those in which a user has a corpus.json
CACHE = "cache"
FORMAT = "spacy-lexboot corpus"
VERSION = 1
PREPROCESS_AGAIN = "Run `lexboot.preprocess` again."


@dataclass(frozen=True)
class Manifest:
    """How a preprocessed corpus was made."""

    language: str
    base: str | None
    pipeline: str  # the tokenizer's name, and the base's name and version
    annotations: list[str]  # what the base was asked for, such as POS and DEP
    prepared: bool
    reviews: int
    texts: str  # the SHA-256 of the reviews' texts
    shards: dict[str, str]  # each file's SHA-256

    def write(self, folder: Path) -> None:
        """Write the manifest and the marker file into `folder`."""
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        (folder / MARKER).touch()
        (folder / MANIFEST).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def shard_name(number: int) -> str:
    """Return the file name of the shard with this `number`."""
    return f"shard-{number:05}.spacy"


def read_manifest(folder: Path) -> Manifest | None:
    """Return the manifest of `folder`, or None if it is not a preprocessed corpus.

    Raises:
        LexbootError: The corpus is damaged, incomplete or in a newer format.
    """
    path = folder / MANIFEST
    if not (folder / MARKER).exists() and not (path.is_file() and _starts_as_manifest(path)):
        return None
    try:
        content = json.loads(path.read_bytes())
        del content["format"]
        if (version := content.pop("version")) > VERSION:
            raise LexbootError(
                f"{folder} has format version {version}, and this release reads up to {VERSION}. "
                "Upgrade spacy-lexboot."
            )
        manifest = restore(content, Manifest)
        missing = [name for name in manifest.shards if not (folder / name).is_file()]
    except FileNotFoundError as error:
        raise LexbootError(
            f"{folder} is not a whole corpus: {MANIFEST} is missing. {PREPROCESS_AGAIN}"
        ) from error
    except LexbootError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LexbootError(f"{path} is damaged. {PREPROCESS_AGAIN}") from error
    if missing:
        raise LexbootError(f"{folder} is not a whole corpus: {missing[0]} is missing. {PREPROCESS_AGAIN}")
    return manifest


def _starts_as_manifest(path: Path) -> bool:
    """Check only the file's start, as a user's own corpus.json may hold gigabytes of reviews."""
    with path.open("rb") as file:
        return FORMAT.encode() in file.read(64)


def docbin_paths(path: Path) -> list[Path]:
    """List the DocBin files at `path`, a .spacy file or a folder, in order. Any other path has none."""
    if not path.is_dir():
        return [path] if path.suffix.lower() == ".spacy" else []
    if manifest := read_manifest(path):
        return [path / name for name in manifest.shards]
    return sorted(
        file
        for file in path.rglob("*.spacy")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def read_docbin(path: Path) -> DocBin:
    """Read the DocBin at `path`, with its user data. A damaged one raises a LexbootError."""
    data = path.read_bytes()
    try:
        return DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError, AssertionError) as error:
        raise LexbootError(f"{path} is damaged, or is not a DocBin. Write it again.") from error
