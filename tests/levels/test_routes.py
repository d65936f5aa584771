import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph
from support.map_making import SAMPLE

from fireteam.geometry.vec import Vec
from fireteam.levels.graph import Graph
from fireteam.levels.level import Level
from fireteam.levels.regions import divide
from fireteam.levels.routes import Routes
from fireteam.match.arena_maps import arena_map


def graph_of(costs, speeds=None):
    """From a matrix of costs, in which 0 means no link. Node n stands at x = 100 n."""
    starts, ends = (np.ascontiguousarray(column) for column in np.nonzero(costs))
    points = np.arange(len(costs))[:, None] * np.array([100.0, 0.0, 0.0])
    speeds = np.zeros(len(starts)) if speeds is None else speeds[starts, ends]
    return Graph(points, starts, ends, np.zeros_like(starts), points[starts], costs[starts, ends], speeds)


def chain(count):
    return np.eye(count, k=1) * 100 + np.eye(count, k=-1) * 100


@given(st.integers(0, 10**6), st.integers(1, 30), st.floats(0, 0.5))
def test_routes_are_as_short_as_scipys(seed, count, density):
    dice = np.random.default_rng(seed)
    costs = dice.uniform(1, 500, (count, count)) * (dice.random((count, count)) < density)
    graph, expected = graph_of(costs), csgraph.dijkstra(costs)
    routes = Routes(graph)
    for start, goal in dice.integers(count, size=(20, 2)).tolist():
        assert routes.distance(start, goal) == pytest.approx(expected[start, goal], rel=1e-5)
        links = routes.links(start, goal)
        if math.isinf(expected[start, goal]):
            assert links == []
        else:
            assert [start, *graph.ends[links]] == [*graph.starts[links], goal]
            assert graph.costs[links].sum() == pytest.approx(expected[start, goal], rel=1e-5)
            assert routes.links(start, goal, most=2) == links[:2]


def test_a_closed_link_is_avoided_and_stays_open_for_others():
    costs = chain(3)
    costs[0, 2] = 150
    routes = Routes(graph_of(costs))
    assert routes.without(routes.links(0, 2)).distance(0, 2) == 200
    assert routes.distance(0, 2) == 150


def test_a_slow_body_does_not_get_links_that_need_speed():
    costs, speeds = chain(3), np.zeros((3, 3))
    costs[0, 2], speeds[0, 2] = 150, 0.8
    level = Level("line", graph_of(costs, speeds), [], [], {}, {}, None)
    assert [level.routes(share).distance(0, 2) for share in (0.7, 0.8, 1.0)] == [200, 150, 150]


def test_bases_reach_40_percent_of_the_way_and_the_middle_is_within_60_of_both():
    regions = divide(graph_of(chain(21)), {"red": 0, "blue": 20})
    assert regions == {"red": set(range(9)), "middle": set(range(8, 13)), "blue": set(range(12, 21))}


def test_a_long_side_passage_is_in_no_region():
    costs = np.pad(chain(11), (0, 1))
    costs[5, 11] = costs[11, 5] = 101
    assert 11 not in frozenset().union(*divide(graph_of(costs), {"red": 0, "blue": 10}).values())


def test_a_level_without_bases_has_no_regions():
    assert divide(graph_of(chain(3)), {}) == {}


def test_a_level_without_geometry_answers_unknown_and_still_routes():
    level = Level("line", graph_of(chain(5)), [], [], {}, {}, None)
    a, b = Vec(0, 30, 0), Vec(400, 40, 0)
    assert (level.can_see(a, b), level.can_walk(a, b), level.distance(a, b)) == (None, None, 470)


def test_a_point_is_anchored_on_its_own_side_of_a_fence_and_on_its_own_floor():
    level = arena_map(str(SAMPLE)).level
    for point in (Vec(-550, 470, 44.1), Vec(-550, 540, 44.1), Vec(500, -2600, 44.1), Vec(500, -2600, 400)):
        anchor = level.anchor(point)
        assert anchor.walkable
        assert level.can_walk(anchor.floor, level.graph.nodes[anchor.node])
        assert anchor.floor.z == pytest.approx(300 if point.z > 300 else 44, abs=0.1)
