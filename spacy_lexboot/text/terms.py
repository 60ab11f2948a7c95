"""The corpus's candidate terms, with their counts and spellings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .keys import KeyTable, unit_keys
from .mentions import Mentions
from .passages import Passage, Text
from .reader import Reader
from .tally import Tally, group, merge
from .words import HYPHENATED

_WIDTH = 7  # words in the longest candidate
_MIXERS = np.array([pow(0xC2B2AE3D27D4EB4F, power + 1, 2**64) for power in range(_WIDTH)], np.uint64)
_MOST_TERMS = 300_000
_MOST_VARIANTS = 5


@dataclass
class Terms:
    """A row for each term in each unit that it has, commonest first."""

    texts: list[str]  # the commonest spelling
    variants: list[list[str]]  # the others
    keys: NDArray  # the term's key plus its unit's number
    units: NDArray
    counts: NDArray
    endings: NDArray  # mentions that end a phrase
    wholes: NDArray  # mentions that are a whole phrase
    heads: NDArray  # the row of its last word or name, or -1
    words: NDArray  # its words' ids, padded with 0


def countable(mentions: Mentions) -> Mentions:
    """The suffixes of each phrase (Ahmadi 2012, 4.4.3), and its single words and names."""
    fits = mentions.ends - mentions.starts <= _WIDTH
    return mentions.select((fits & (mentions.last | (mentions.heads == mentions.starts))).nonzero()[0])


def collect_terms(text: Text, reader: Reader, fewest: int) -> Terms:
    spellings = merge(text.workers.map(_count_spellings, text.passages, reader, step="Counting terms"))
    term_keys, head_keys = spellings.examples[:, :4].copy().view(np.uint64).T
    keys, sums, _ = group(term_keys, spellings.sums)
    wanted = (sums[:, 0] >= fewest).nonzero()[0]
    wanted = wanted[np.argsort(-sums[wanted, 0], kind="stable")[:_MOST_TERMS]]
    keys, sums = keys[wanted], sums[wanted]
    table = KeyTable(keys)
    rows = table.find(term_keys)
    order = (rows >= 0).nonzero()[0]
    cells = spellings.examples[order, 5:]
    alphabet = np.argsort(np.argsort(np.array(text.vocabulary.forms, object)))  # ties must not hang on ids
    order = order[
        np.lexsort((*(alphabet[cells >> 1] * 2 + cells % 2).T, -spellings.sums[order, 0], rows[order]))
    ]
    firsts = rows[order].searchsorted(np.arange(len(keys)))
    shown = np.arange(len(order)) - firsts[rows[order]] <= _MOST_VARIANTS
    pieces = [gap + form for form in text.vocabulary.forms for gap in " -"]
    texts: list[list[str]] = [[] for _ in keys]
    for row, cells in zip(
        rows[order[shown]].tolist(), spellings.examples[order[shown], 5:].tolist(), strict=True
    ):
        texts[row].append("".join([pieces[cell] for cell in cells if cell])[1:].replace(" 's", "'s"))
    commonest = order[firsts]
    return Terms(
        [forms[0] for forms in texts],
        [forms[1:] for forms in texts],
        keys,
        spellings.examples[commonest, 4].astype(np.int8),
        sums[:, 0],
        sums[:, 1],
        sums[:, 2],
        table.find(head_keys[commonest]),
        text.vocabulary.word_of[spellings.examples[commonest, 5:] >> 1],
    )


def _count_spellings(passage: Passage, reader: Reader) -> Tally:
    """Examples are the term's key and its head's (two columns each), its unit, and its forms."""
    _, keys, _, mentions = reader.mentions(passage)
    starts, ends, heads, units, first, last = countable(mentions)
    cells = 2 * passage.forms + (passage.gaps == HYPHENATED)
    sizes = ends - starts
    spellings = unit_keys((cells[starts] & ~1).astype(np.uint64) * _MIXERS[0], units)
    for step in range(1, _WIDTH):
        longer = (sizes > step).nonzero()[0]
        spellings[longer] += cells[starts[longer] + step].astype(np.uint64) * _MIXERS[step]
    found, sums, at = group(spellings, np.stack([np.ones_like(last), last, first & last], 1).astype(np.int32))
    starts, ends, units = starts[at], ends[at], units[at]
    places = starts[:, None] + np.arange(_WIDTH)
    forms = np.where(places < ends[:, None], cells.take(places, mode="clip"), 0)
    forms[:, 0] &= ~1
    both = unit_keys(np.stack([keys(starts, ends), keys(heads[at], ends)], axis=1), units[:, None])
    return Tally(found, sums, np.column_stack([both.view(np.int32), units, forms]).astype(np.int32))
