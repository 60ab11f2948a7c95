"""A temporary file for batches that must all be seen before the first can be written."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Any


class Spool:
    """Keeps objects on disk, and gives them back in order. Use it in a `with` block."""

    def __enter__(self) -> Spool:
        self._file, self._count = tempfile.TemporaryFile(), 0
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def add(self, batch: Any) -> None:
        """Append `batch`, which may be any object that can be pickled."""
        pickle.dump(batch, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
