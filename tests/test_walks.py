"""Where a label ends, on graphs built to have known clusters."""

import numpy as np
import pytest

from spacy_lexboot.methods.default.walks import Extent, Graph, spread

SIZE, WIDE, SMALL = 3000, 800, 100  # the small cluster lies inside the wide one


def nested_graph(seed, inside, outside=0):
    """Of each small-cluster term's 20 links, `inside` stay in it and `outside` leave the wide one."""
    draw = np.random.default_rng(seed)
    neighbours = draw.integers(WIDE, SIZE, (SIZE, 20))
    neighbours[:WIDE] = draw.integers(SMALL, WIDE, (WIDE, 20))
    neighbours[:SMALL, :inside] = draw.integers(0, SMALL, (SMALL, inside))
    neighbours[:SMALL, inside : inside + outside] = draw.integers(WIDE, SIZE, (SMALL, outside))
    neighbours[:WIDE, -1] = draw.integers(WIDE, SIZE, WIDE)
    return Graph(neighbours)


def members(graph, seeds, narrow):
    marks = np.zeros((SIZE, 1), np.float32)
    marks[seeds] = 1
    reach, _ = spread(graph, marks, 0 * marks, np.zeros(SIZE, bool), [Extent(0.7, 0.5, False, narrow)])
    return reach[:, 0] > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_seeds_of_one_kind_stop_at_their_own_cluster(seed):
    found = members(nested_graph(seed, 12), range(6), narrow=True)
    assert found[:SMALL].mean() > 0.9
    assert found[SMALL:].sum() < 30


@pytest.mark.parametrize("seed", range(3))
def test_seeds_of_one_kind_fill_a_wide_cluster_that_has_no_smaller_one_there(seed):
    found = members(nested_graph(seed, 12), range(200, 206), narrow=True)
    assert found[SMALL:WIDE].mean() > 0.9
    assert found[WIDE:].sum() < 30


@pytest.mark.parametrize("seed", range(3))
def test_a_label_keeps_the_terms_near_just_one_of_its_seeds(seed):
    found = members(nested_graph(seed, 15, 2), [0, 200, 201], narrow=False)
    assert found[:SMALL].mean() > 0.9
    assert found[SMALL:WIDE].mean() > 0.9
