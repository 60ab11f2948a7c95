"""Grow one unit's labels over the graph of its common terms."""

from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import tuning
from ...lexicon.seeds import BROAD, NARROW
from ...text.dictionary import ADJECTIVE, NOUN, VERB
from .candidates import Candidates
from .extent import Extent, broad_extent, measure_spread, narrow_extent, nearest_nodes, opinion_extent
from .features import is_descriptive
from .seeding import Label


def grow(candidates: Candidates, core: float) -> tuple[NDArray, list[dict[str, Any]]]:
    """Find the nodes that each label holds. It notes on each label what its seeds show.

    Args:
        candidates: One unit's candidates and labels.
        core: See `DefaultMethod`.

    Returns:
        Each node's probability of each label and last of none, shape (nodes, labels + 1); and for each
        label, how broad it was taken to be and why.
    """
    pairs = zip(candidates.labels, candidates.seeds, strict=True)
    grown = [_grow_label(candidates, label, seeds, core) for label, seeds in pairs]
    found = np.stack([probabilities for probabilities, _ in grown], axis=1)
    # Labels share out a node that several claim, by how often walks from their seeds visit it.
    claims = found * np.stack([candidates.graph.pagerank(seeds) for seeds in candidates.seeds], axis=1)
    found = found.max(axis=1, keepdims=True) * claims / np.maximum(claims.sum(axis=1, keepdims=True), 1e-30)
    for number, seeds in enumerate(candidates.seeds):
        seeds = seeds[~np.isin(candidates.rows[candidates.nodes[seeds]], candidates.labels[number].strays)]
        found[seeds] = np.arange(found.shape[1]) == number
    return np.column_stack([found, 1 - found.sum(axis=1)]).clip(0), [report for _, report in grown]


def _grow_label(
    candidates: Candidates, label: Label, seeds: NDArray, core: float
) -> tuple[NDArray, dict[str, Any]]:
    index, unit, wanted = candidates.index, candidates.unit, label.given.breadth
    node_rows = candidates.rows[candidates.nodes]
    measured = measure_spread(candidates.graph, seeds)
    # Praise and blame of one thing lie close together, so less spread shows that opinions are varied.
    limit = measured.limit / (tuning.OPINION_SPREAD if label.is_opinion else 1)
    is_broad = wanted == BROAD if wanted else measured.spread > limit
    reason = f"its seeds typically lie {measured.spread:,.0f} terms apart, and broad starts at {limit:,.0f}"
    if label.is_general:
        is_broad, reason = True, "its seeds hold plain words of praise or blame"
    elif unit == ADJECTIVE and is_broad and label.is_opinion and NOUN not in label.units:
        label.is_general = True

    if isinstance(wanted, int):
        extent = Extent(nearest_nodes(measured, wanted), "at the size that you set")
    elif unit == VERB and label.is_opinion:  # the verbs nearest to "love" soon cease to be opinions
        size = ceil(tuning.VERBS_PER_SEED * len(seeds))
        extent = Extent(nearest_nodes(measured, size), "at the verbs nearest to its seeds")
    elif label.is_general:
        extent = opinion_extent(candidates.trait_graph, seeds, is_descriptive(index, node_rows))
    elif is_broad:
        extent = broad_extent(candidates.trait_graph, seeds, core)
    else:
        extent = narrow_extent(candidates.graph, measured)
    strays = [] if measured.stray is None or is_broad else [int(node_rows[measured.stray])]
    label.strays = [*label.strays, *strays]
    return extent.probabilities, {
        "breadth": f"about {wanted:,} common terms wide"
        if isinstance(wanted, int)
        else BROAD
        if is_broad
        else NARROW,
        "reason": "you set its breadth" if wanted else reason,
        "edge": extent.edge,
        "open": extent.is_open,
        "general": label.is_general,
        "stray": index.terms.texts[strays[0]] if strays else None,
    }
