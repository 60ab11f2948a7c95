"""Write one DocBin of any size in flat memory. `DocBin.merge` and `to_bytes` hold several copies of it."""

import struct
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO

from msgspec import msgpack
from spacy.tokens import DocBin

from ..errors import LexbootError

# A DocBin is a compressed MessagePack map. These fields grow with each Doc, and start with this type byte.
_BINARY, _ARRAY, _MAP = 0xC6, 0xDD, 0xDF
_GROWING = dict.fromkeys(["tokens", "spaces", "lengths"], _BINARY)
_GROWING |= dict.fromkeys(["cats", "flags", "span_groups"], _ARRAY)
_HEADER = struct.Struct(">BI")
_BLOCK_BYTES = 1 << 20


class DocBinWriter(ExitStack):
    """Joins DocBins with the given `attrs` in temporary files. Use it in a `with` block."""

    def __init__(self, attrs: Iterable[str]) -> None:
        super().__init__()
        self._empty = _fields(DocBin(attrs).to_bytes())
        self._strings: set[str] = set()
        self._sizes: Counter[str] = Counter()
        self._files = {name: self.enter_context(tempfile.TemporaryFile()) for name in _GROWING}  # noqa: SIM115

    def __len__(self) -> int:
        return self._sizes["flags"]

    def add(self, docbin: bytes) -> None:
        """Append the Docs of a serialised `docbin`."""
        fields = _fields(docbin)
        self._strings.update(fields["strings"])
        for name, kind in _GROWING.items():
            self._sizes[name] += len(fields[name])
            self._files[name].writelines(
                map(msgpack.encode, fields[name]) if kind == _ARRAY else [fields[name]]
            )
        if self._sizes["tokens"] >= 1 << 32:
            raise LexbootError("The reviews are more than one DocBin can hold. Tag them in several parts.")

    def write(self, file: IO[bytes]) -> None:
        """Write all the Docs to `file` as one DocBin."""
        compressor = zlib.compressobj()
        file.writelines(map(compressor.compress, self._blocks()))
        file.write(compressor.flush())

    def _blocks(self) -> Iterator[bytes]:
        fields = self._empty | {"strings": sorted(self._strings)}
        yield _HEADER.pack(_MAP, len(fields))
        for name, value in fields.items():
            yield msgpack.encode(name)
            if name in _GROWING:
                yield _HEADER.pack(_GROWING[name], self._sizes[name])
                self._files[name].seek(0)
                yield from iter(partial(self._files[name].read, _BLOCK_BYTES), b"")
            else:
                yield msgpack.encode(value)


def _fields(docbin: bytes) -> dict:
    return msgpack.decode(zlib.decompress(docbin))
