"""The term-by-pattern count matrix, and the pattern statistics that are computed from it."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .tally import group


def count_cells(
    rows: NDArray, columns: NDArray, shape: tuple[int, int], counts: NDArray | None = None
) -> sparse.csr_array:
    """Build the sparse matrix of how often each term occurs in each pattern.

    Args:
        rows: Each occurrence's term, shape (n,).
        columns: Its pattern, or -1 for one that is not counted. Shape (n,), or (slots, n) for several each.
        shape: The numbers of terms and of patterns.
        counts: How many occurrences each element of `columns` stands for, if not one.
    """
    counted = columns >= 0
    cells = ((rows.astype(np.int64) << 32) + columns)[counted]
    cells, totals = (
        np.unique(cells, return_counts=True) if counts is None else group(cells, counts[counted])[:2]
    )
    bounds = cells.searchsorted(np.arange(shape[0] + 1) << 32).astype(np.int32)
    return sparse.csr_array((totals.astype(np.int32), cells.astype(np.int32), bounds), shape=shape)


def distinct_terms(counts: sparse.csr_array, marked: NDArray) -> NDArray:
    """Count the distinct terms of each of some sets that each pattern extracts.

    Args:
        counts: The term-by-pattern matrix.
        marked: Whether each term is in each set, shape (terms, sets).

    Returns:
        Counts of shape (sets, patterns).
    """
    met = sparse.csr_array((np.ones(counts.nnz, np.int32), counts.indices, counts.indptr), counts.shape)
    return (met.T @ marked.astype(np.int32)).T


def rlogf(members: NDArray, terms: NDArray) -> NDArray:
    """Riloff's (1996) score of a pattern, F / N * log2(F). It is 0 where F is 1 or less.

    Args:
        members: F, the label's terms that each pattern extracts.
        terms: N, all the terms that it extracts.
    """
    members = np.maximum(members, 1.0)
    return members / np.maximum(terms, 1) * np.log2(members)
