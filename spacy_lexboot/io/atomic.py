"""Outputs that appear whole or not at all, and never at the cost of an input or of a user's own files.

Work is done in a hidden staging folder beside the output, and one rename puts it in place.
"""

import ctypes
import errno
import filecmp
import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import filterfalse
from pathlib import Path

from filelock import FileLock

from ..errors import LexbootError

# Lists the files that we wrote into an output folder; any other file there is the user's.
MANIFEST = ".lexboot-files.json"

_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

Inputs = Iterable[os.PathLike[str] | str | None]


@contextmanager
def atomic_file(path: Path | str, inputs: Inputs = ()) -> Iterator[Path]:
    """Yield a temporary path to write to, and move the file into place on success.

    Args:
        path: The output, or "-" for standard output. A pipe or device is written to directly.
        inputs: The job's inputs, which the output may not replace or lie in.
    """
    path = Path(path)
    if path.as_posix() in _STANDARD_OUTPUT:
        with _staging(path, Path(tempfile.gettempdir(), "standard output")) as stage:
            draft = stage / "new" / "output"
            yield draft
            _print_file(draft)
        return
    with _reported(path):
        if path.is_dir():
            raise LexbootError(f"The output {path} is a folder. Name a file.")
        is_stream = path.exists() and not path.is_file()
    if is_stream:  # a pipe or a device, which a rename would destroy
        with _reported(path, only=_NO_ROOM):
            yield path
        return
    with _reported(path):
        target = _checked_target(path, inputs)
    with _staging(path, target) as stage:
        draft = stage / "new" / path.name
        yield draft
        with _reported(path):
            _sync(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            _sync(target.parent)


@contextmanager
def atomic_folder(
    path: Path | str, marker: str, inputs: Inputs = (), caches: Collection[str] = ()
) -> Iterator[Path]:
    """Yield an empty folder to fill, and move it into place on success.

    Args:
        path: The output. Files that the user added to a folder already there are carried over.
        marker: A relative path that shows that we made a folder. An existing one must hold it, or be empty.
        inputs: The job's inputs, which the output may not replace, hold or lie in.
        caches: The subfolders that we fill later. They are dropped instead of being carried over.
    """
    path = Path(path)
    if path.as_posix() in _STANDARD_OUTPUT:
        raise LexbootError("This output is a folder, so it cannot go to standard output. Name a folder.")
    with _reported(path):
        target = _checked_target(path, inputs)
        _check_replaceable(path, target, marker)
    with _staging(path, target) as stage:
        draft = stage / "new" / path.name
        with _reported(path):
            draft.mkdir()
        yield draft
        with _reported(path):
            _check_replaceable(path, target, marker)  # again, as the work may have taken long
            ours = _contents(draft)
            for name in ours:
                _sync(draft / name)
            if target.exists():
                ours -= _carry_over(target, draft, ours, caches)
                shutil.copymode(target, draft)
            (draft / MANIFEST).write_text(json.dumps(sorted(ours), indent=0) + "\n", encoding="utf-8")
            _sync(draft / MANIFEST)
            _sync(draft)
            if not target.exists():
                draft.rename(target)
            elif not _exchange(draft, target):
                target.rename(stage / "previous")  # _clear puts it back if the next step never happens
                draft.rename(target)
            _sync(target.parent)


@contextmanager
def _reported(path: Path, only: tuple[int, ...] = ()) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if only and error.errno not in only:
            raise
        fix = (
            "Free some space, or choose another output"
            if error.errno in _NO_ROOM
            else "Choose another output"
        )
        raise LexbootError(f"Cannot write {path}: {error.strerror or error}. {fix}.") from error


def _checked_target(path: Path, inputs: Inputs) -> Path:
    """Resolve the output's real path, and check that it is writable and apart from every input."""
    target = _real(path)
    for given in inputs:
        if given is None:
            continue
        source = Path("/dev/stdin" if str(given) == "-" else given)
        if not source.exists():
            continue
        if _within(target, source):
            relation = "is inside" if source.is_dir() and not _within(source, target) else "is"
        elif _within(source, target):
            relation = "holds"
        elif target.exists() and source.is_dir() and any(_within(file, target) for file in _links(source)):
            relation = "is linked from"
        else:
            continue
        raise LexbootError(f"The output {path} {relation} the input {given}. Choose another output.")
    if target.exists() and not os.access(target, os.W_OK):
        raise LexbootError(f"The output {path} is read-only. Choose another output.")
    return target


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError on a loop of links


def _within(inner: Path, outer: Path) -> bool:
    """Whether `inner` is `outer` or lies in it, under any name that the file system has for either."""
    inner = _real(inner)
    return outer.exists() and any(path.exists() and path.samefile(outer) for path in (inner, *inner.parents))


def _links(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if path.is_symlink())


def _check_replaceable(path: Path, target: Path, marker: str) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise LexbootError(f"The output {path} is a file, but a folder is needed. Choose another output.")
    if not (target / marker).exists() and any(entry.name != ".DS_Store" for entry in target.iterdir()):
        raise LexbootError(
            f"The folder {path} is not empty, and this command did not make it (it has no {marker}). "
            "Choose a new or empty folder."
        )
    if os.path.ismount(target) or _within(Path.cwd(), target):
        raise LexbootError(
            f"The folder {path} cannot be replaced, as it is a mount point or you are working in it. "
            "Choose another folder, such as a new one inside it."
        )


def _contents(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {MANIFEST}


def _carry_over(old: Path, new: Path, written: set[str], caches: Collection[str]) -> set[str]:
    """Give `new` the files that the user put in `old`, which stays as it is, and return their names."""
    theirs = {name for name in _contents(old) if name.partition("/")[0] not in caches}
    try:
        theirs -= set(json.loads((old / MANIFEST).read_bytes()))
    except FileNotFoundError, ValueError, TypeError:
        # Saved from Python, or copied without its hidden files: ours are those named like the new ones.
        shapes = {re.sub(r"\d+", "0", name) for name in written}
        theirs = {name for name in theirs if re.sub(r"\d+", "0", name) not in shapes}
    for name in sorted(theirs):
        source, copy = old / name, new / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir() and not source.is_symlink():
            if not copy.is_dir():
                copy.mkdir()
                shutil.copymode(source, copy)
        elif not os.path.lexists(copy):
            try:
                os.link(source, copy, follow_symlinks=False)
            except OSError, NotImplementedError:  # not every file system has hard links
                shutil.copy2(source, copy, follow_symlinks=False)
                _sync(copy)
        elif not filecmp.cmp(source, copy, shallow=False):
            raise LexbootError(f"The new output would overwrite your file {source}. Move it and run again.")
    return theirs


@contextmanager
def _staging(path: Path, target: Path) -> Iterator[Path]:
    """A private folder beside the output. Its lock tells later runs that it is not a leftover."""
    prefix = f".lexboot-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:12]}-"
    with ExitStack() as stack:
        with _reported(path):
            for parent in reversed(target.parents):
                if not parent.exists():
                    parent.mkdir(exist_ok=True)
                    stack.callback(_remove_if_empty, parent)
            for leftover in filterfalse(Path.is_symlink, target.parent.glob(prefix + "*")):
                with suppress(OSError):  # filelock's Timeout is one: that run is still going
                    with FileLock(leftover / "lock", timeout=0):
                        pass
                    _clear(leftover, target)
            stage = Path(tempfile.mkdtemp(prefix=prefix, dir=target.parent))
            stack.callback(_clear, stage, target)
            stack.enter_context(FileLock(stage / "lock"))
            (stage / "new").mkdir()
        with _reported(path, only=_NO_ROOM):
            yield stage


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _clear(stage: Path, target: Path) -> None:
    """Remove a staging folder, first putting back an output that a two-step swap left in it."""
    with suppress(OSError):
        interrupted = (stage / "previous").exists() and any((stage / "new").glob("*"))
        if interrupted and not target.exists():
            (stage / "previous").rename(target)
        shutil.rmtree(stage, ignore_errors=True)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system and the file system can."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    at_cwd, swap = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(libc, "renameat2"):
        return libc.renameat2(at_cwd, one, at_cwd, other, swap) == 0
    return hasattr(libc, "renamex_np") and libc.renamex_np(one, other, swap) == 0


def _sync(path: Path) -> None:
    """Get a file or a folder's entries onto the disk. Some file systems only now say that they are full."""
    if path.is_symlink() or (sys.platform == "win32" and path.is_dir()):
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def _print_file(path: Path) -> None:
    sys.stdout.flush()
    with path.open("rb") as file:
        shutil.copyfileobj(file, sys.stdout.buffer)
    sys.stdout.buffer.flush()
