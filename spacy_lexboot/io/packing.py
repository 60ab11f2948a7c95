"""Plain data and arrays as bytes, with a checksum. Unpacking runs no code."""

import hashlib
import io
import json
from typing import Any

import numpy as np

_ARRAY = "__array__"
_DIGEST = hashlib.sha256().digest_size


def pack(data: Any) -> bytes:
    """A SHA-256 digest of the rest, a line of JSON, and the arrays in NumPy's .npy format."""
    arrays = io.BytesIO()

    def set_aside(array: np.ndarray) -> dict[str, int]:
        place = {_ARRAY: arrays.tell()}
        np.save(arrays, np.ascontiguousarray(array), allow_pickle=False)
        return place

    body = json.dumps(data, default=set_aside, separators=(",", ":")).encode() + b"\n" + arrays.getbuffer()
    return hashlib.sha256(body).digest() + body


def unpack(packed: bytes) -> Any:
    """Raises ValueError where the bytes are not as `pack` wrote them."""
    if hashlib.sha256(memoryview(packed)[_DIGEST:]).digest() != packed[:_DIGEST]:
        raise ValueError("its checksum does not match")
    end = packed.index(b"\n", _DIGEST)
    arrays = io.BytesIO(packed)

    def fetch(mapping: dict[str, Any]) -> Any:
        if len(mapping) != 1 or not isinstance(mapping.get(_ARRAY), int):
            return mapping
        arrays.seek(end + 1 + mapping[_ARRAY])
        return np.load(arrays, allow_pickle=False)

    return json.loads(packed[_DIGEST:end], object_hook=fetch)
