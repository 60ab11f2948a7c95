"""Interrupt a write at each of its file-system steps in turn, and print what each interruption left.

Usage: python interrupted_writes.py FOLDER file|folder|two-step kill|full new|replace
This runs apart from pytest because it forks, and because an audit hook cannot be removed.
"""

import errno
import itertools
import json
import os
import signal
import sys
from pathlib import Path

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io import atomic

STEPS = ("open", "os.", "shutil.", "tempfile.", "fcntl.", "step")


def write(output, kind, content):
    if kind == "file":
        with atomic.atomic_file(output) as draft, draft.open("w") as file:
            file.write(content[:1])
            file.flush()
            sys.audit("step")
            file.write(content[1:])
        return
    with atomic.atomic_folder(output, "marker") as draft:
        (draft / "marker").write_text(content)
        (draft / "part").mkdir()
        (draft / "part" / content).write_text(content)


def state(output):
    if output.is_dir():
        found = (path for path in output.rglob("*") if path.is_file() and path.name != atomic.MANIFEST)
        return {path.relative_to(output).as_posix(): path.read_text() for path in found}
    return output.read_text() if output.exists() else None


def as_step(function):
    def step(*arguments):
        sys.audit("step")
        return function(*arguments)

    return step


def interrupted_write(output, kind, fault, point):
    """In a child process. The disk stays full from the given step on, for all that needs room."""
    steps = itertools.count()

    def hook(event, arguments):
        if not event.startswith(STEPS) or (step := next(steps)) < point:
            return
        if fault == "kill":
            signal.raise_signal(signal.SIGKILL)
        creates = event in ("os.mkdir", "os.link", "step") or (event == "open" and arguments[2] & os.O_CREAT)
        if creates or (event == "os.rename" and step == point):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    os.fsync = as_step(os.fsync)
    atomic._exchange = as_step(atomic._exchange)
    sys.addaudithook(hook)
    try:
        write(output, kind, "new")
    except LexbootError as error:
        os._exit(2 if "No space left" in str(error) else 1)
    os._exit(0)


def main(folder, kind, fault, start):
    if kind == "two-step":
        atomic._exchange = lambda first, second: False
    for point in itertools.count():
        output = Path(folder, str(point), "output")
        output.parent.mkdir()
        if start == "replace":
            write(output, kind, "old")
            if kind != "file":
                (output / "notes").write_text("mine")
        if not (child := os.fork()):
            interrupted_write(output, kind, fault, point)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        result = {"code": code, "left": state(output)}
        try:
            write(output, kind, None)  # a later run that fails too
        except TypeError, LexbootError:
            result["recovered"] = state(output)
        result["beside"] = [path.name for path in output.parent.iterdir() if path != output]
        print(json.dumps(result), flush=True)
        if code == 0:
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
