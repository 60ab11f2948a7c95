"""A small convolutional network that reads opinions in English, fitted by opinion_network/fit.py.

It sums an embedding of each feature of a word, passes those through dilated convolutions,
and gives each word a verdict. A second layer scores pairs of an opinion and a possible target. The
functions take NumPy arrays, or JAX arrays while the weights are fitted.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).with_name("network.npz")
DILATIONS = (1, 2, 4, 2, 1)
# The columns of a word's logits. The first three are indexed by sign, as POLARITIES is.
NEUTRAL, POSITIVE, NEGATIVE, NOTHING, BEGINS = range(5)

Weights = Mapping[str, Any]

_BLOCK = 2048  # words at a time, so that the work stays in the processor's cache


class Pairs(NamedTuple):
    """Opinions with their possible targets. The first five fields are places of words, shape (pairs,).

    Attributes:
        first: The opinion's first word.
        last: Its last word.
        target: The target's last word.
        left: The last word of whichever comes first.
        right: The word before the other.
        features: The rows of the pair's embeddings, shape (pairs, features).
    """

    first: NDArray
    last: NDArray
    target: NDArray
    left: NDArray
    right: NDArray
    features: NDArray


@cache
def load_weights() -> dict[str, NDArray]:
    """Load the shipped weights, and under "words" the general words that have an embedding."""
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        return {name: each if name == "words" else each.astype(np.float32) for name, each in stored.items()}


def _add_from(total: NDArray, values: NDArray, to: slice, is_cut: NDArray) -> NDArray:
    """Add `values`, less the rows that the mask `is_cut` marks, to the rows `to` of `total`, in place."""
    values[is_cut.nonzero()[0]] = 0
    total[to] += values
    return total


def encode(
    weights: Weights,
    features: NDArray,
    owners: NDArray,
    noise: Callable | None = None,
    add_from: Callable = _add_from,
) -> NDArray:
    """Return each word's state in its context, shape (words, width).

    Args:
        weights: The network's weights.
        features: The rows of each word's embeddings, shape (features, words).
        owners: Each word's document, or -1 for an edge word. No word sees another document.
        noise: Applied to each layer's input, for dropout.
        add_from: Stands in for `_add_from` with JAX, whose arrays cannot be changed in place.
    """
    xp = features.__array_namespace__()
    states = weights["embeddings"].take(features, axis=0).sum(axis=0)
    zeros = xp.zeros_like(states)  # NumPy's maximum is three times as fast with an array as with a number
    for (before, own, after), bias, step in zip(
        weights["filters"], weights["biases"], DILATIONS, strict=True
    ):
        seen = noise(states) if noise else states
        earlier, later, is_cut = slice(None, -step), slice(step, None), owners[step:] != owners[:-step]
        total = seen @ own
        total += bias
        total = add_from(total, seen[earlier] @ before, later, is_cut)
        total = add_from(total, seen[later] @ after, earlier, is_cut)
        states += xp.maximum(total, zeros)
    return states


def encoded_blocks(weights: Weights, features: NDArray, owners: NDArray) -> Iterator[NDArray]:
    """Yield what `encode` returns for the same arguments, a block of words at a time, which is faster."""
    halo = sum(DILATIONS)
    for start in range(0, len(owners), _BLOCK):
        seen = slice(max(start - halo, 0), start + _BLOCK + halo)
        yield encode(weights, features[:, seen], owners[seen])[start - seen.start :][:_BLOCK]


def encode_in_blocks(weights: Weights, features: NDArray, owners: NDArray) -> NDArray:
    """Return the `encoded_blocks` for the same arguments as one array."""
    states = np.empty((len(owners), weights["biases"].shape[1]), np.float32)
    for number, block in enumerate(encoded_blocks(weights, features, owners)):
        states[number * _BLOCK :][:_BLOCK] = block
    return states


def word_logits(weights: Weights, states: NDArray) -> NDArray:
    """Return the logits of each word's verdict, and of its beginning an opinion, from its `states`."""
    return states @ weights["verdicts"] + weights["verdict_biases"]


def link_logits(weights: Weights, states: NDArray, pairs: Pairs) -> NDArray:
    """Return the log odds that each of `pairs` is an opinion and its target, from the words' `states`."""
    xp = states.__array_namespace__()
    # What lies between the two is a difference of running sums, which need more precision than the rest.
    passed = weights["between"].T @ states.T
    sums = xp.cumsum(xp.maximum(passed, xp.zeros_like(passed)).astype(float), axis=1)
    spanned = (sums.take(pairs.right, axis=1) - sums.take(pairs.left, axis=1)).astype(np.float32)
    between = xp.log1p(xp.maximum(spanned, 0)).T
    ends = [states.take(places, axis=0) for places in (pairs.first, pairs.last, pairs.target)]
    hidden = xp.concat([*ends, between], axis=1) @ weights["pair_hidden"]
    hidden += weights["pair_embeddings"].take(pairs.features.T, axis=0).sum(axis=0)
    return xp.maximum(hidden, xp.zeros_like(hidden)) @ weights["pair_output"]


def link_logits_in_blocks(weights: Weights, states: NDArray, pairs: Pairs) -> NDArray:
    """Return what `link_logits` does for the same arguments, faster."""
    logits, places = np.empty(len(pairs.first), np.float32), np.stack(pairs[:-1])
    order = pairs.first.argsort(kind="stable")
    for start in range(0, len(order), _BLOCK // 2):
        own = order[start : start + _BLOCK // 2]
        first, last = (block := places[:, own]).min(), block.max()
        local = Pairs._make((*block - first, pairs.features[own]))
        logits[own] = link_logits(weights, states[first : last + 1], local)
    return logits
