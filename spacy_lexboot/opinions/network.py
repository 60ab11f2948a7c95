"""A small convolutional network that reads opinions in English, fitted by opinion_network/fit.py.

It sums an embedding of each feature of a word, passes those through dilated convolutions,
and gives each word a verdict. A second layer scores pairs of an opinion and a possible target. The
functions take NumPy arrays, or JAX arrays while the weights are fitted.
"""

from collections.abc import Callable, Mapping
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


def encode(weights: Weights, features: NDArray, owners: NDArray, noise: Callable | None = None) -> NDArray:
    """Return each word's state in its context, shape (words, width).

    Args:
        weights: The network's weights.
        features: The rows of each word's embeddings, shape (features, words).
        owners: Each word's document, or -1 for an edge word. No word sees another document.
        noise: Applied to each layer's input, for dropout.
    """
    xp = features.__array_namespace__()
    states = weights["embeddings"].take(features, axis=0).sum(axis=0)
    for (before, own, after), bias, step in zip(
        weights["filters"], weights["biases"], DILATIONS, strict=True
    ):
        seen = noise(states) if noise else states
        is_shared = (owners[step:] == owners[:-step]).astype(np.float32)[:, None]
        padding = xp.zeros_like(seen[:step])
        total = seen @ own + bias
        total += xp.concat([padding, seen[:-step] * is_shared]) @ before
        total += xp.concat([seen[step:] * is_shared, padding]) @ after
        states = states + xp.maximum(total, 0)
    return states


def encode_in_blocks(weights: Weights, features: NDArray, owners: NDArray) -> NDArray:
    """Return what `encode` does for the same arguments, faster."""
    states, halo = np.empty((len(owners), weights["biases"].shape[1]), np.float32), sum(DILATIONS)
    for start in range(0, len(owners), _BLOCK):
        seen = slice(max(start - halo, 0), start + _BLOCK + halo)
        block = encode(weights, features[:, seen], owners[seen])
        states[start : start + _BLOCK] = block[start - seen.start :][:_BLOCK]
    return states


def word_logits(weights: Weights, states: NDArray) -> NDArray:
    """Return the logits of each word's verdict, and of its beginning an opinion, from its `states`."""
    return states @ weights["verdicts"] + weights["verdict_biases"]


def link_logits(weights: Weights, states: NDArray, pairs: Pairs) -> NDArray:
    """Return the log odds that each of `pairs` is an opinion and its target, from the words' `states`."""
    xp = states.__array_namespace__()
    # What lies between the two is a difference of running sums, which need more precision than the rest.
    sums = xp.cumsum(xp.maximum(states @ weights["between"], 0).astype(float), axis=0)
    between = xp.log1p(xp.maximum(sums[pairs.right] - sums[pairs.left], 0)).astype(np.float32)
    ends = [states.take(places, axis=0) for places in (pairs.first, pairs.last, pairs.target)]
    hidden = xp.concat([*ends, between], axis=1) @ weights["pair_hidden"]
    hidden += weights["pair_embeddings"].take(pairs.features.T, axis=0).sum(axis=0)
    return xp.maximum(hidden, 0) @ weights["pair_output"]
