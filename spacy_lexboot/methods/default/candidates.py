"""The candidate terms of one unit, with the vectors and graphs on which its labels grow."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ... import tuning
from ...text.arrays import unit_length
from .graph import TermGraph
from .index import Index
from .seeding import Label


class Candidates:
    """One unit's candidate terms, placed for learning.

    Args:
        index: The corpus's index.
        unit: NOUN, ADJECTIVE or VERB.
        rows: The candidates' rows in the index, sorted. They hold the unit's common terms and its seeds.
        labels: The labels that have seeds of this unit.

    Attributes:
        counts: Each candidate's mentions.
        nodes: The places in `rows` of the graph's nodes: the common terms and the seeds.
        seeds: For each label, the nodes from which it starts.
        vectors: A row of length 1 for each candidate.
        features: Each candidate's vector and traits.
        graph: The nodes, linked by their vectors.
    """

    def __init__(self, index: Index, unit: int, rows: NDArray, labels: list[Label]) -> None:
        self.index, self.unit, self.rows, self.labels = index, unit, rows, labels
        self.counts = index.terms.counts[rows]
        starts = [self._starting_rows(label) for label in labels]
        self.nodes = rows.searchsorted(np.union1d(index.features.nodes[unit], np.concatenate(starts)))
        self.seeds = [rows[self.nodes].searchsorted(own) for own in starts]
        self.vectors = self._without_frequency(index.features.vectors[rows])
        traits = index.features.traits[rows]
        self.features = np.hstack([self.vectors, traits - traits[self.nodes].mean(axis=0)])
        self.graph = TermGraph(self.vectors[self.nodes])

    @cached_property
    def trait_graph(self) -> TermGraph:
        """The nodes, linked by their traits too. Varied seeds share a role more than a meaning."""
        return TermGraph(unit_length(self.features[self.nodes]))

    def _starting_rows(self, label: Label) -> NDArray:
        """A seed that the corpus lacks has no place to start from, unless its head word has."""
        terms = self.index.terms
        rows = np.array([*label.seeds.values(), *label.readings, *label.plain], np.int64)
        rows = np.unique(rows[terms.units[rows] == self.unit])
        placed = rows[(terms.counts[rows] > 0) | (terms.heads[rows] >= 0)]
        return placed if len(placed) else rows

    def _without_frequency(self, vectors: NDArray) -> NDArray:
        """Unit vectors without their mean and their trend with frequency, which make common terms alike."""
        logs = np.log1p(self.counts, dtype=np.float32)[:, None]
        logs, vectors = logs - logs[self.nodes].mean(), vectors - vectors[self.nodes].mean(axis=0)
        # Among few terms, the common ones may well be one kind, so ridge regression shrinks the slope.
        known = logs[self.nodes]
        slope = known.T @ vectors[self.nodes] / (known.T @ known + tuning.TREND_EVIDENCE)
        return unit_length(vectors - logs @ slope)
