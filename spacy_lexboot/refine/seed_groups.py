"""Cluster a corpus's frequent, domain-specific terms, so that a user can choose seeds from them."""

from math import isqrt
from typing import NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, ward
from threadpoolctl import threadpool_limits

from ..errors import LexbootError
from ..io.table_writer import Table
from ..methods.default.cache import cached_index
from ..methods.default.index import Index
from ..methods.default.method import DefaultMethod
from ..text.arrays import unit_length
from ..text.classes import UNITS
from ..text.corpus import Corpus
from ..text.dictionary import ADJECTIVE, NOUN
from ..text.spelling import LITERAL, plain

_MOST_TERMS = {NOUN: 500, ADJECTIVE: 200}
_ADJECTIVE_SHARE = 0.25  # of the groups
_SEEDS, _SPARES = 10, 10  # the terms of a group that are offered, and those named in a comment
_FEWEST, _USUAL = 3, 15  # terms in a group


class SeedGroup(NamedTuple):
    """A cluster of similar terms of one unit, with their total frequency."""

    unit: str
    terms: list[str]  # the best seeds first
    mentions: int


def find_seed_groups(corpus: Corpus, groups: int) -> list[SeedGroup]:
    """Cluster the key terms of `corpus` into at most `groups` groups.

    Groups of nouns come before those of adjectives, and within each the highest total keyness comes first.
    """
    settings = DefaultMethod().index_settings(corpus)
    with threadpool_limits(1):
        index = cached_index(corpus, settings)
    adjectives = round(_ADJECTIVE_SHARE * groups)
    return [*_groups(index, NOUN, groups - adjectives), *_groups(index, ADJECTIVE, adjectives)]


def _groups(index: Index, unit: int, groups: int) -> list[SeedGroup]:
    terms, rows = index.terms, index.features.nodes[unit]
    words = terms.words[rows]
    # Offer a single word only in its usual unit, since a seed can belong to only one label.
    usual = (words[:, 1] > 0) | (terms.counts[rows] >= 0.5 * index.word_counts[words[:, 0]])
    # Keyness is the log frequency ratio to general text, weighted by frequency as in KL divergence.
    ratios = np.where(words > 0, index.specificity[words], -np.inf).max(axis=1)
    keyness = np.sqrt(terms.counts[rows]) * (ratios.clip(0, 4) if ratios.any() else 1) * usual
    most = min(_MOST_TERMS[unit], 5 * isqrt(len(rows)))
    best = np.argsort(-keyness, kind="stable")[: min(most, np.count_nonzero(keyness))]
    if len(best) < _FEWEST or not groups:
        return []
    rows, keyness = rows[best], keyness[best]
    values = np.hstack([index.features.vectors[rows], index.features.traits[rows]])
    vectors = unit_length(values - values.mean(axis=0))
    numbers = fcluster(ward(vectors), min(groups, 1 + len(rows) // _USUAL), "maxclust")
    found = []
    for number in np.argsort(-np.bincount(numbers, keyness), kind="stable"):
        if len(own := (numbers == number).nonzero()[0]) >= _FEWEST:
            ranked = rows[own[np.argsort(-keyness[own] * _typical(vectors[own]), kind="stable")]]
            found.append(
                SeedGroup(UNITS[unit], [terms.texts[row] for row in ranked], int(terms.counts[ranked].sum()))
            )
    return found


def _typical(vectors: NDArray) -> NDArray:
    return (vectors @ vectors.mean(axis=0)).clip(0) ** 1.5


def draft_seeds(groups: list[SeedGroup]) -> tuple[Table, str]:
    """Return `groups` as a table, and as the text of a seeds file that is ready to learn from.

    Each group is named for its first term.
    """
    if not groups:
        raise LexbootError("These reviews are too few to show groups of terms. Give a hundred or more.")
    lines = [
        "# Each group is a label, with its seeds. Delete the groups that you do not need, merge those that",
        "# belong together, and rename them. Remove any seed that does not fit. Ten a label are enough.",
    ]
    rows = []
    seen: set[int] = set()  # a seed can stand under only one label
    for unit, all_terms, mentions in groups:
        if not (terms := [term for term in all_terms if LITERAL.key(term) not in seen]):
            continue
        seen.update(map(LITERAL.key, terms))
        name = plain(terms[0]).upper().replace(" ", "_")
        entry = yaml.safe_dump(
            {name: terms[:_SEEDS]}, default_flow_style=None, allow_unicode=True, width=1000
        )
        spares = f", and also: {', '.join(terms[_SEEDS : _SEEDS + _SPARES])}" if terms[_SEEDS:] else ""
        lines += ["", f"# {unit.capitalize()}s{spares}", entry.rstrip()]
        rows.append((name, mentions, terms[:_SEEDS]))
    return Table(("group", "mentions", "terms"), rows), "\n".join(lines) + "\n"
