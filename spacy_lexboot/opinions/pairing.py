"""The things that an opinion could be about, and the features of each pair."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.arrays import ranges
from .network import Pairs

IN_LEXICON, OTHER_NOUN, OTHER_VERB = range(3)  # the kinds of possible target

_REACH = 18  # words between an opinion and its target
_DISTANCES = np.array([-12, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 13])  # the edges of the bins
_MOST_PASSED = 4  # other possible targets, past which their count says no more
_SIZES = (len(_DISTANCES) + 1, 2 * _MOST_PASSED + 1, 3, 3)
PAIR_ROWS = sum(_SIZES)


class Targets(NamedTuple):
    """Possible targets, in the order of the text. They do not overlap."""

    starts: NDArray
    ends: NDArray
    kinds: NDArray


def pair_up(
    starts: NDArray,
    ends: NDArray,
    targets: Targets,
    sentences: NDArray,
    owners: NDArray,
    wanted: NDArray | None = None,
) -> tuple[NDArray, NDArray, Pairs]:
    """Pair each opinion with the possible targets in its own sentence and the two beside it.

    Args:
        starts: Where the opinions start.
        ends: Where they end.
        targets: The possible targets.
        sentences: Each word's sentence.
        owners: Each word's document.
        wanted: A mask of the only targets to pair.

    Returns:
        Each pair's opinion and target, as indexes into those arguments, and the pairs for the network.
    """
    firsts = targets.ends.searchsorted(starts - _REACH)
    opinions, steps = ranges(targets.starts.searchsorted(ends + _REACH, "right") - firsts)
    chosen = firsts[opinions] + steps
    if wanted is not None:
        opinions, chosen = opinions[wanted[chosen]], chosen[wanted[chosen]]
    first, target = starts[opinions], targets.ends[chosen] - 1
    apart = sentences[target] - sentences[first]
    kept = (owners[target] == owners[first]) & (np.abs(apart) <= 1)
    opinions, chosen, first, target, apart = (each[kept] for each in (opinions, chosen, first, target, apart))

    last, opening = ends[opinions] - 1, targets.starts[chosen]
    distances = np.minimum(target - first, 0) + np.maximum(opening - last, 0)  # 0 where they overlap
    passed = chosen - targets.starts.searchsorted(starts)[opinions]
    features = (
        _DISTANCES.searchsorted(distances, "right"),
        passed.clip(-_MOST_PASSED, _MOST_PASSED) + _MOST_PASSED,
        apart + 1,
        targets.kinds[chosen],
    )
    left = np.minimum(target, last)
    right = np.maximum(np.maximum(first, opening) - 1, left)
    rows = np.stack(features, axis=1) + np.cumsum([0, *_SIZES[:-1]])
    return opinions, chosen, Pairs(first, last, target, left, right, rows)
