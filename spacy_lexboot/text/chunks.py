"""Cut many texts at their spaces, so that each distinct chunk needs tokenising only once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import distinct
from .keys import KeyTable

_LONGEST = 32  # bytes; a longer chunk is not compared with others
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Chunks(NamedTuple):
    """Texts as runs of whole tokens.

    Attributes:
        texts: The distinct chunks, in the order of their first use.
        numbers: Each chunk's place in `texts`, through all the texts. Shape (chunks,).
        bounds: Where each text's chunks start, and then their end.
    """

    texts: list[str]
    numbers: NDArray
    bounds: NDArray


def split_chunks(texts: Sequence[str]) -> Chunks:
    """Cut `texts` after each space that follows a visible ASCII character.

    The tokenizer never looks past such a space, except in an HTML tag. So a text with one stays whole.
    """
    encoded = [text.encode(errors="surrogatepass") for text in texts]
    data, ends = b"".join([*encoded, bytes(8)]), np.cumsum([0, *map(len, encoded)])
    codes = np.frombuffer(data, np.uint8)
    is_cut = np.zeros(len(codes) + 1, bool)
    is_cut[2:] = (codes[1:] == ord(" ")) & (codes[:-1] - np.uint8(ord("!")) <= ord("~") - ord("!"))
    is_cut[ends + 1] = False  # that character was another text's
    for number, text in enumerate(texts):
        if "<" in text or (";" in text and "&lt;" in text.lower()):
            is_cut[ends[number] : ends[number + 1]] = False
    is_cut[ends] = True
    cuts = is_cut.nonzero()[0]

    keys = _keys(data, cuts[:-1], np.diff(cuts))
    rows = KeyTable(found := distinct(keys)).find(keys)
    firsts = np.full(len(found), len(keys))
    np.minimum.at(firsts, rows, np.arange(len(keys)))
    order = firsts.argsort()
    bounds = zip(cuts[firsts[order]].tolist(), cuts[firsts[order] + 1].tolist(), strict=True)
    chunks = [data[start:end].decode(errors="surrogatepass") for start, end in bounds]
    return Chunks(chunks, order.argsort()[rows], cuts.searchsorted(ends))


def _keys(data: bytes, starts: NDArray, sizes: NDArray) -> NDArray:
    """Hash each chunk of `data`, eight bytes at a time."""
    words = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    keys = np.where(sizes > _LONGEST, starts + _LONGEST + 1, sizes).astype(np.uint64) * _MIXER
    at: slice | NDArray = slice(None)
    for step in range(0, _LONGEST, 8):
        mixed = (keys[at] ^ (words[starts[at] + step] & _MASKS[np.minimum(sizes[at] - step, 8)])) * _MIXER
        keys[at] = mixed ^ (mixed >> np.uint64(29))
        at = (sizes > step + 8).nonzero()[0]
    return keys
