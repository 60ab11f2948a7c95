"""A short vector for each term, from its patterns (Levy, Goldberg and Dagan 2015)."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from spacy.vocab import Vocab

from ...text.arrays import unit_length
from ...workers import Workers

_BAND = 16
_SMOOTHING = 0.75
_MOST_ROWS = 30_000  # the commonest terms settle the space, and the rest are projected into it
# Each round leaves less to chance. A small matrix has a flat spectrum and needs more, which cost it little.
_FEWEST_ROUNDS, _MOST_ROUNDS, _CELL_BUDGET = 2, 8, 4_000_000


@dataclass
class Space:
    """Turns a term's pattern counts into its vector."""

    columns: NDArray  # the patterns that it reads
    pattern_weights: NDArray  # 1 / P(pattern), smoothed
    basis: NDArray  # a row for each of those patterns

    def project(self, counts: sparse.csr_array) -> NDArray:
        """A vector of length 1 for each row of a term-by-pattern matrix."""
        return unit_length(_ppmi(counts[:, self.columns], self.pattern_weights) @ self.basis)


def _ppmi(counts: sparse.csr_array, pattern_weights: NDArray) -> sparse.csr_array:
    totals = np.repeat(counts.sum(axis=1).astype(np.float32), np.diff(counts.indptr))
    weights = np.log(counts.data.astype(np.float32) / totals * pattern_weights.take(counts.indices))
    ppmi = sparse.csr_array(
        (np.maximum(weights, 0), counts.indices.copy(), counts.indptr.copy()), counts.shape
    )
    ppmi.eliminate_zeros()
    return ppmi


def learn_space(counts: sparse.csr_array, columns: NDArray, dimensions: int, threads: int) -> Space:
    """Reduce the PPMI matrix by randomised SVD (Halko, Martinsson and Tropp 2011).

    scikit-learn's `randomized_svd` takes twice as long, as it multiplies a sparse matrix on one core.

    Args:
        counts: The term-by-pattern matrix, with the commonest terms first.
        columns: The patterns to read.
        dimensions: The length of a vector.
        threads: How many threads multiply. The result is the same for any number.
    """
    counts = counts[:, columns]
    smoothed = (counts.sum(axis=0) + 1.0) ** _SMOOTHING
    weights = (smoothed.sum() / smoothed).astype(np.float32)
    matrix = _ppmi(counts[:_MOST_ROWS], weights)
    size = min(dimensions + 10, *matrix.shape)
    basis = np.zeros((counts.shape[1], dimensions), np.float32)
    if not matrix.nnz:
        return Space(columns, weights, basis)
    times = partial(_product, Workers(threads))
    sketch = times(matrix, np.random.default_rng(0).standard_normal((matrix.shape[1], size), np.float32))
    rounds = min(max(_CELL_BUDGET // matrix.nnz, _FEWEST_ROUNDS), _MOST_ROUNDS)
    for _ in range(rounds - 1):
        sketch = times(matrix, times(matrix.T, _orthonormal(sketch)))
    reduced = times(matrix.T, _orthonormal(sketch))
    directions, squares = _principal(reduced)
    # Dividing by the root of each singular value gives terms the vectors U * sqrt(S).
    kept = (reduced @ (directions / squares**0.75).astype(np.float32))[:, :dimensions]
    basis[:, : kept.shape[1]] = kept
    return Space(columns, weights, basis)


def _product(workers: Workers, matrix: sparse.sparray, dense: NDArray) -> NDArray:
    """In narrow bands, which fit the processor's cache and are the same for any number of threads."""
    bands = [dense[:, start : start + _BAND] for start in range(0, dense.shape[1], _BAND)]
    return np.hstack(list(workers.map(matrix.__matmul__, bands)))


def base_vectors(vocab: Vocab | None, words: list[str], dimensions: int = 64) -> NDArray | None:
    """A pipeline's vectors for these words, commonest first, along their main directions."""
    if vocab is None or not vocab.vectors.size:
        return None
    keys = [next((key for key in (word, word.title()) if vocab.has_vector(key)), None) for word in words]
    known = np.array([key is not None for key in keys])
    if not known.any():
        return None
    found = unit_length(np.asarray(vocab.vectors.get_batch(list(filter(None, keys))), np.float32))
    found -= found[:_MOST_ROWS].mean(axis=0)
    directions = _principal(found[:_MOST_ROWS])[0][:, :dimensions].astype(np.float32)
    vectors = np.zeros((len(words), directions.shape[1]), np.float32)
    vectors[known] = unit_length(found @ directions)
    return vectors


def _principal(tall: NDArray) -> tuple[NDArray, NDArray]:
    """Right singular vectors and squared singular values, largest first. Far quicker than QR or SVD."""
    wide = tall.astype(np.float64)
    squares, directions = linalg.eigh(wide.T @ wide)
    kept = (squares > squares[-1] * 1e-10).nonzero()[0][::-1]
    return directions[:, kept], squares[kept]


def _orthonormal(tall: NDArray) -> NDArray:
    directions, squares = _principal(tall)
    return tall @ (directions / np.sqrt(squares)).astype(np.float32)
