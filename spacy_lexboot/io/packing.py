"""Dataclasses and arrays as bytes, with a checksum. Unpacking runs no code."""

import hashlib
import io
import json
from typing import Any

import msgspec
import numpy as np

_ARRAY = "__array__"
_DIGEST = hashlib.sha256().digest_size


def pack(data: Any) -> bytes:
    """Serialise data as a SHA-256 digest of the rest, a line of JSON, and arrays in NumPy's .npy format.

    Args:
        data: Any nesting of dataclasses, NumPy arrays, SciPy's CSR arrays and what JSON can hold.
    """
    arrays = io.BytesIO()

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if getattr(value, "format", None) == "csr":
            return [value.data, value.indices, value.indptr, value.shape]
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A {type(value).__name__} cannot be stored.")
        place = {_ARRAY: arrays.tell()}
        np.save(arrays, np.ascontiguousarray(value), allow_pickle=False)
        return place

    plain = msgspec.to_builtins(data, enc_hook=set_aside)
    body = json.dumps(plain, separators=(",", ":")).encode() + b"\n" + arrays.getbuffer()
    return hashlib.sha256(body).digest() + body


def unpack(packed: bytes) -> Any:
    """Decode the `packed` result of `pack` to plain data and arrays. `restore` makes dataclasses of that.

    Raises:
        ValueError: The bytes are not as `pack` wrote them.
    """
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


def restore[Packed](data: Any, kind: type[Packed]) -> Packed:
    """Convert plain `data` to an instance of `kind`, following that class's type annotations.

    Raises:
        ValueError: The data does not fit the annotations.
    """

    def build(wanted: Any, value: Any) -> Any:
        return wanted(tuple(value[:3]), tuple(value[3])) if isinstance(value, list) else value  # a CSR array

    try:
        return msgspec.convert(data, kind, strict=False, dec_hook=build)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error
