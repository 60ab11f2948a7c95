"""The terms that are near enough to a group's members to join it.

Cosines run higher on a larger corpus, and "pork" is as near to "chicken" as "hostess" is to "waiter". So no
fixed threshold works: a member draws in its nearest terms only if the user put one of them in its group.
"""

import numpy as np

from ..lexicon.lexicon import Lexicon
from ..text.arrays import unit_length

SAME_TERM = 0.95  # a cosine at which a term joins in any case
_UNLIKE = 0.5  # and one under which it never does
_NEAREST = 0.85  # a member's nearest terms have this share of its highest cosine


def near_terms(lexicon: Lexicon, members: dict[int, str], near: float | None) -> dict[int, str]:
    """Find the trusted entries that are similar enough to a group's member to join the group.

    Args:
        lexicon: The entries and their vectors.
        members: Each member's group, by its row in the lexicon.
        near: A fixed cosine threshold, or None to choose one for each member.

    Returns:
        The group of each entry that joins one, by row.
    """
    if lexicon.vectors is None or not members:
        return {}
    entries = lexicon.entries
    rows = [
        row
        for row in np.flatnonzero(lexicon.vectors.any(axis=1)).tolist()
        if entries[row].score >= lexicon.threshold
    ]
    vectors = unit_length(lexicon.vectors[rows].astype(np.float32))
    # Opposites have the same contexts, so polarity must agree too.
    kinds = np.array([hash((entries[row].label, entries[row].unit, entries[row].polarity)) for row in rows])
    heads = np.array([lexicon.spelling.key(entries[row].term.rpartition(" ")[2]) for row in rows], np.uint64)
    numbers = {name: number for number, name in enumerate(dict.fromkeys(members.values()))}
    groups = np.array([numbers[members[row]] if row in members else -1 for row in rows], np.int64)
    best, joined = np.zeros(len(rows)), np.full(len(rows), -1)
    for member in np.flatnonzero(groups >= 0):
        cosines = (vectors @ vectors[member]) * ((kinds == kinds[member]) & (heads != heads[member]))
        nearest = max(_NEAREST * cosines.max(), _UNLIKE)
        is_vouched_for = cosines[groups == groups[member]].max() >= nearest
        lowest = near if near is not None else nearest if is_vouched_for else SAME_TERM
        closer = (cosines >= lowest) & (cosines > best)
        best[closer], joined[closer] = cosines[closer], groups[member]
    names = list(numbers)
    return {rows[place]: names[joined[place]] for place in np.flatnonzero(joined >= 0)}
