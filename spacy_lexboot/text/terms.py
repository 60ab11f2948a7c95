"""The table of a corpus's candidate terms, with their counts and spellings."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .classes import UNITS
from .keys import KeyTable, unit_keys
from .mentions import Mentions
from .passages import Vocabulary
from .spelling import Spelling
from .tally import Tally, group, merge
from .words import HYPHENATED

_MIXERS = np.array([pow(0xD6E8FEB86659FD93, power + 1, 2**64) for power in range(32)], np.uint64)
_MOST_VARIANTS = 5


@dataclass
class TermTable:
    """The candidate terms, commonest first. A term has a row for each unit (part of speech) that it has.

    Attributes:
        spelling: Which spellings share a row.
        texts: Each term's commonest spelling.
        variants: Its other spellings.
        keys: Its key plus its unit's number.
        units: NOUN, ADJECTIVE or VERB.
        counts: Its mentions.
        endings: Its mentions that end a phrase.
        wholes: Its mentions that are a whole phrase.
        heads: The row of its last block, or -1.
        words: Its words' ids, padded with 0, shape (terms, the most words in a term).
    """

    spelling: Spelling
    texts: list[str]
    variants: list[list[str]]
    keys: NDArray
    units: NDArray
    counts: NDArray
    endings: NDArray
    wholes: NDArray
    heads: NDArray
    words: NDArray

    def __post_init__(self) -> None:
        self.table = KeyTable(self.keys)

    def __len__(self) -> int:
        return len(self.texts)

    def unit_rows(self, keys: NDArray) -> NDArray:
        """Look up `Spelling` `keys` in every unit. Returns rows of shape (keys, units), -1 where absent."""
        return np.stack([self.table.find(unit_keys(keys, unit)) for unit in range(len(UNITS))], axis=1)

    def find(self, terms: Iterable[str]) -> NDArray:
        """Return the distinct rows that hold any of `terms`, in any unit and any spelling."""
        rows = self.unit_rows(self.spelling.keys(terms))
        return np.unique(rows[rows >= 0])

    def extended(self, other: TermTable) -> TermTable:
        """Return this table followed by `other`, whose `heads` must be rows of this one."""
        joined: dict[str, Any] = {}
        for name in (column.name for column in fields(self) if column.name != "spelling"):
            own, more = getattr(self, name), getattr(other, name)
            joined[name] = own + more if isinstance(own, list) else np.concatenate([own, more])
        return replace(self, **joined)


def row_keys(rows: NDArray) -> NDArray:
    """Hash each of `rows`, a 2-D array of ids, to 64 bits. Trailing zeros do not change a row's hash."""
    return rows.astype(np.uint64) @ _MIXERS[: rows.shape[1]]


def tally_spellings(mentions: Mentions, width: int) -> Tally:
    """Count one shard's mentions by their spelling, for `count_terms`.

    Args:
        mentions: The mentions to count.
        width: The most words that any of them has.

    Returns:
        A tally by spelling. Its `sums` count all mentions, those that end a phrase, and those that are a
        whole phrase. Its `examples` hold the term's key and its head's (two int32 columns each), its unit,
        and `width` words, each coded as twice its form's id, plus 1 if a hyphen precedes it.
    """
    words, starts, sizes = mentions.words, mentions.starts, mentions.ends - mentions.starts
    cells = 2 * words.forms + (words.gaps == HYPHENATED)
    spellings = unit_keys((cells[starts] & ~1).astype(np.uint64) * _MIXERS[0], mentions.units)
    for step in range(1, width):
        longer = (sizes > step).nonzero()[0]
        spellings[longer] += cells[starts[longer] + step].astype(np.uint64) * _MIXERS[step]
    counts = np.stack([np.ones_like(mentions.last), mentions.last, mentions.first & mentions.last], axis=1)
    found, sums, at = group(spellings, counts.astype(np.int32))
    examples = mentions.select(at)
    places, ends = examples.starts[:, None] + np.arange(width), examples.ends[:, None]
    forms = np.where(places < ends, cells.take(places, mode="clip"), 0)
    forms[:, 0] &= ~1
    both = words.keys(np.stack([examples.starts, examples.heads], axis=1), ends)
    both = unit_keys(both, examples.units[:, None])
    return Tally(found, sums, np.column_stack([both.view(np.int32), examples.units, forms]).astype(np.int32))


def count_terms(
    tallies: Iterable[Tally],
    vocabulary: Vocabulary,
    spelling: Spelling,
    *,
    fewest: int = 1,
    most: int | None = None,
    as_written: bool = True,
) -> TermTable:
    """Merge the shards' counts into a table.

    Args:
        tallies: Each shard's result of `tally_spellings`.
        vocabulary: The vocabulary that numbers the shards' forms.
        spelling: The spelling with which their words were hashed.
        fewest: The minimum frequency of a term.
        most: Keep only this many of the commonest terms.
        as_written: Show terms as the corpus writes them. Otherwise show their plain words, and order equally
            common terms alphabetically.
    """
    spellings = merge(tallies)
    term_keys, head_keys = spellings.examples[:, :4].copy().view(np.uint64).T
    keys, sums, examples = group(term_keys, spellings.sums)
    wanted = (sums[:, 0] >= fewest).nonzero()[0]
    if not as_written:
        ids = vocabulary.word_of[spellings.examples[examples, 5:] >> 1].tolist()
        plain_texts = [" ".join(map(vocabulary.words.__getitem__, row)).rstrip() for row in ids]
        wanted = np.array(sorted(wanted.tolist(), key=plain_texts.__getitem__), np.int64)
    wanted = wanted[np.argsort(-sums[wanted, 0], kind="stable")[:most]]
    keys, sums, commonest = keys[wanted], sums[wanted], examples[wanted]
    table = KeyTable(keys)
    if as_written:
        written, commonest = _written_forms(spellings, table.find(term_keys), len(keys), vocabulary.forms)
        texts, variants = [forms[0] for forms in written], [forms[1:] for forms in written]
    else:
        texts, variants = list(map(plain_texts.__getitem__, wanted.tolist())), [[]] * len(keys)
    units, cells = spellings.examples[commonest, 4].astype(np.int8), spellings.examples[commonest, 5:]
    heads, words = table.find(head_keys[commonest]), vocabulary.word_of[cells >> 1]
    return TermTable(spelling, texts, variants, keys, units, sums[:, 0], sums[:, 1], sums[:, 2], heads, words)


def _written_forms(
    spellings: Tally, rows: NDArray, size: int, forms: list[str]
) -> tuple[list[list[str]], NDArray]:
    """Each term's commonest spellings, and the place of the first in the tally. `rows` are their terms."""
    order = (rows >= 0).nonzero()[0]
    cells = spellings.examples[order, 5:]
    alphabet = np.argsort(np.argsort(np.array(forms, object)))  # ties must not depend on the forms' numbers
    order = order[
        np.lexsort((*(alphabet[cells >> 1] * 2 + cells % 2).T, -spellings.sums[order, 0], rows[order]))
    ]
    firsts = rows[order].searchsorted(np.arange(size))
    kept = order[np.arange(len(order)) - firsts[rows[order]] <= _MOST_VARIANTS]
    pieces = [gap + form for form in forms for gap in " -"]
    texts: list[list[str]] = [[] for _ in range(size)]
    for row, own in zip(rows[kept].tolist(), spellings.examples[kept, 5:].tolist(), strict=True):
        texts[row].append("".join([pieces[cell] for cell in own if cell])[1:].replace(" 's", "'s"))
    return texts, order[firsts]
