"""Run the user's Python files, here and in every worker that is sent something that they define."""

import hashlib
import sys
import threading
from types import ModuleType
from typing import Any

lazy import srsly

_has_run: dict[str, tuple[str, bytes]] = {}  # each module's path and source
_lock = threading.RLock()


def run_code(path: str, source: bytes) -> None:
    """Run the `source` of the file at `path` as a module, unless this process has run it already."""
    name = f"lexboot_code_{hashlib.sha256(ascii(path).encode() + source).hexdigest()[:16]}"
    with _lock:
        if name not in _has_run:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = path
            exec(compile(source, path, "exec"), vars(module))
            _has_run[name] = path, source


def pack(value: Any) -> bytes:
    """Pickle a `value`, which may hold closures, with the user's code that this process has run."""
    return srsly.pickle_dumps((list(_has_run.values()), srsly.pickle_dumps(value)))


def unpack(packed: bytes) -> Any:
    """Run the code in what `pack` has `packed`, and then return its value."""
    files, value = srsly.pickle_loads(packed)
    for path, source in files:
        run_code(path, source)
    return srsly.pickle_loads(value)
