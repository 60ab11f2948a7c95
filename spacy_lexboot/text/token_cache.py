"""A cache of a few numbers for each distinct token, which whole arrays are looked up in."""

import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

MOST_CACHED = 50_000  # distinct tokens, so that memory stays flat
_SLOTS = 1 << 18


class TokenCache:
    """Maps tokens' ids to records of whole numbers. It is safe to share between threads.

    The first token to reach a slot keeps it, so one `take` finds the common ones. The rest go to a dict.

    Args:
        edge: The record of the id 0, which an edge word has.
        dtype: The type of the records' numbers.
    """

    def __init__(self, edge: bytes, dtype: type) -> None:
        self._ids = np.zeros(_SLOTS, np.int64)
        self._records = np.zeros((_SLOTS, len(first := np.frombuffer(edge, dtype))), dtype)
        self._records[0] = first
        self._spare: dict[int, bytes] = {}
        self._lock = threading.Lock()

    def __call__(self, ids: NDArray, make: Callable[[int], bytes]) -> NDArray:
        """Return the records of int64 `ids`, shape (ids, numbers). `make` gives a new one from its place."""
        slots, spare = ids & (_SLOTS - 1), self._spare
        with self._lock:
            records, owners = self._records.take(slots, axis=0), self._ids.take(slots)
            if len(missed := (owners != ids).nonzero()[0]):
                distinct, firsts, numbers = np.unique(ids[missed], return_index=True, return_inverse=True)
                if len(spare) >= MOST_CACHED:
                    spare.clear()
                places = missed[firsts]
                found = [
                    spare.get(own) or spare.setdefault(own, make(place))
                    for own, place in zip(distinct.tolist(), places.tolist(), strict=True)
                ]
                records[missed] = np.frombuffer(b"".join(found), records.dtype).reshape(len(found), -1)[
                    numbers
                ]
                places = places[(owners[places] == 0) & (slots[places] > 0)]
                self._ids[slots[places]] = ids[places]
                places = places[self._ids[slots[places]] == ids[places]]  # two may have wanted one slot
                self._records[slots[places]] = records[places]
                for own in ids[places].tolist():
                    del spare[own]
        return records
