"""Remember the slow steps that a decision leaves as they were, so that learning again is quick."""

import hashlib
from collections.abc import Callable
from functools import wraps

import numpy as np
from numpy.typing import NDArray

_MOST_KEPT = 12  # results of one function


def remembered[Result](function: Callable[..., Result]) -> Callable[..., Result]:
    """Cache a pure `function` of arrays and numbers by their content. No caller may change its result."""
    results: dict[bytes, Result] = {}

    @wraps(function)
    def call(*arrays: NDArray | int) -> Result:
        digest = hashlib.sha256()
        for array in map(np.ascontiguousarray, arrays):
            digest.update(f"{array.dtype}{array.shape}".encode() + array.tobytes())
        key = digest.digest()
        results[key] = result = results.pop(key) if key in results else function(*arrays)
        if len(results) > _MOST_KEPT:
            del results[next(iter(results))]
        return result

    return call
