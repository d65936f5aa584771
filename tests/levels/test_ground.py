import numpy as np
import pytest

from fireteam.common.records import share
from fireteam.levels.graph import Graph
from fireteam.levels.ground import find_anchor, make_ground


@pytest.mark.parametrize("count", [1, 2, 7, 300])
@pytest.mark.parametrize("size", [(40, 4, 2), (4, 40, 2), (2, 4, 40)])
def test_with_no_walks_a_point_is_tied_to_the_first_of_the_nearest_nodes(count, size):
    dice, none = np.random.default_rng(count), np.zeros(0, np.int64)
    nodes = dice.integers(size, size=(count, 3)).astype(float)  # whole numbers, so that there are ties
    graph = Graph(nodes, none, none, none, np.zeros((0, 3)), np.zeros(0), np.zeros(0))
    ground = share(make_ground(graph, None))
    for point in dice.integers(-5, np.add(size, 5), (200, 3)).astype(float):
        nearest = (((nodes - point) * (1, 1, 2)) ** 2).sum(axis=1).argmin()
        assert find_anchor(ground, tuple(point.tolist()))[0] == nearest
