import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.geometry.brushes import Box, carve, prism, steps, wedge

spans = st.lists(st.integers(0, 7), min_size=2, max_size=2, unique=True).map(sorted)
boxes = st.tuples(spans, spans, spans).map(lambda sides: Box(*zip(*sides, strict=True)))
SLOPE = Box((10, 20, 30), (410, 320, 130))


def cubes(box):
    return list(itertools.product(*map(range, box.low, box.high)))


def holds(brush, point):
    return all(
        x * point[0] + y * point[1] + z * point[2] <= distance + 1e-9 for x, y, z, distance in brush.planes
    )


@given(boxes, st.lists(boxes, max_size=5))
def test_carving_leaves_each_unit_cube_outside_the_holes_exactly_once(box, holes):
    pieces = carve([box], holes)
    assert sorted(cube for piece in pieces for cube in cubes(piece)) == sorted(
        set(cubes(box)).difference(*map(cubes, holes))
    )
    assert all(cubes(piece) for piece in pieces)


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("sign", [1, -1])
class TestSlopes:
    def test_a_wedge_is_full_height_at_its_head_and_nothing_at_its_foot(self, axis, sign):
        foot, head = SLOPE[::sign]
        brush = wedge(SLOPE, axis, sign)
        for (x, y, _), height in ((foot, 30), (head, 130)):
            assert holds(brush, (x, y, height))
            assert not holds(brush, (x, y, height + 0.01))

    def test_stairs_climb_the_same_way_in_steps_no_higher_than_the_riser(self, axis, sign):
        flight = sorted(steps(SLOPE, axis, sign, 16), key=lambda box: sign * box.low[axis])
        tops = [30, *(box.high[2] for box in flight)]
        assert all(0 < after - before <= 16 for before, after in itertools.pairwise(tops))
        assert tops[-1] == 130
        treads = sum(box.high[axis] - box.low[axis] for box in flight)
        assert treads == pytest.approx(SLOPE.high[axis] - SLOPE.low[axis])


@pytest.mark.parametrize("direction", [1, -1])
def test_a_prism_holds_its_outline_in_either_direction(direction):
    diamond = prism([(100, 0), (0, 100), (-100, 0), (0, -100), (100, 0)][::direction], 0, 50)
    for x, y in itertools.product(range(-95, 100, 20), range(-90, 100, 20)):
        assert holds(diamond, (x, y, 10)) == (abs(x) + abs(y) < 100)


@pytest.mark.parametrize(
    "outline",
    [
        [(0, 0), (100, 0), (20, 20), (0, 100)],
        [(0, 0), (100, 100), (100, 0), (0, 100)],
        [(math.cos(turn * 0.8 * math.pi), math.sin(turn * 0.8 * math.pi)) for turn in range(5)],
        [(0, 0), (50, 50), (100, 100)],
        [(5, 5)] * 3,
    ],
    ids=["dented", "crossed", "star", "line", "point"],
)
def test_an_outline_must_be_convex_and_have_an_area(outline):
    with pytest.raises(ValueError, match="the outline"):
        prism(outline, 0, 50)
