"""The files in a folder or a zip archive."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePath, PurePosixPath
from urllib.parse import unquote

from ..errors import LexbootError
from .account import Account

_SYSTEM_FILE = re.compile(
    r"\.|~\$|_(success|committed|started|temporary)|(thumbs\.db|desktop\.ini|__macosx|(_common)?_metadata)$",
    re.IGNORECASE,
)
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e)(\.\w+)?", re.IGNORECASE)


def files_in(folder: Path, account: Account) -> Iterator[Path]:
    """Yield the files of data in and below `folder`, "2.txt" before "10.txt". `account` notes a README."""
    try:
        entries = sorted(folder.iterdir(), key=_order)
    except OSError as error:
        raise LexbootError(f"Cannot read {folder}: {error.strerror}.") from error
    for entry in entries:
        if not _holds_data(entry.name, account):
            continue
        if not entry.is_dir():
            yield entry
        elif entry.resolve() not in [above.resolve() for above in entry.parents]:  # a link may lead back up
            yield from files_in(entry, account)


def members_of(archive: zipfile.ZipFile, account: Account) -> list[str]:
    """Return the names of the files in `archive`, chosen and ordered as `files_in` does with `account`."""
    paths = {name: PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")}
    names = [name for name, path in paths.items() if all(_holds_data(part, account) for part in path.parts)]
    return sorted(names, key=lambda name: _order(paths[name]))


def partition_fields(path: PurePath) -> dict[str, str | None]:
    """Return the columns that a partitioned data set keeps in a file's `path`, as in "shop=Uno/0.parquet"."""
    pairs = (map(unquote, part.split("=", 1)) for part in path.parent.parts if "=" in part)
    return {name: None if value == "__HIVE_DEFAULT_PARTITION__" else value for name, value in pairs}


def _holds_data(name: str, account: Account) -> bool:
    if _ABOUT_THE_DATA.fullmatch(name):
        account.skip("file", f"named {name}")
        return False
    return not _SYSTEM_FILE.match(name)


def _order(path: PurePath) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)), str(path)
