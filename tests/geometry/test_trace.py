"""Traces, against references that share no code with them."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from fireteam.geometry.brushes import Box, Brush, prism, wedge
from fireteam.geometry.solid import PARENT, pack
from fireteam.geometry.trace import NO_OBSTACLE, SKIN, clip, is_clear, meet_cylinder, obstacle, trace
from fireteam.geometry.vec import Vec
from fireteam.levels.rays import cast

SHARES = np.linspace(0, 1, 2001)
CUBE = Box((0, 0, 0), (100, 100, 100))
seeds = st.integers(0, 10**6)


def point(dice, reach=600):
    return tuple(dice.uniform(-reach, reach) for _ in range(3))


def clutter(dice):
    brushes = []
    for _ in range(25):
        low = point(dice, 500)
        box = Box(low, tuple(value + dice.uniform(20, 300) for value in low))
        triangle = [(low[0] + dice.uniform(0, 300), low[1] + dice.uniform(0, 300)) for _ in range(3)]
        ramp = wedge(box, dice.randrange(2), dice.choice((1, -1)))
        brushes.append(
            dice.choice([Brush(box), Brush(box, clear=True), ramp, prism(triangle, low[2], box.high[2])])
        )
    return brushes


def depths(brushes, points, radius, half_height):
    """How far inside the nearest brush a cylinder is at each point; negative outside."""
    deepest, size = np.full(len(points), -np.inf), (radius, radius, half_height)
    for brush in brushes:
        if radius or not brush.clear:
            low, high = np.subtract(brush.bounds.low, size), np.add(brush.bounds.high, size)
            depth = np.minimum(points - low, high - points).min(axis=1)
            for *normal, distance in brush.planes:
                reach = radius * math.hypot(*normal[:2]) + half_height * abs(normal[2])
                depth = np.minimum(depth, distance + reach - points @ normal)
            deepest = np.maximum(deepest, depth)
    return deepest


@pytest.mark.parametrize("size", [(0.0, 0.0), (25.0, 44.0)], ids=["point", "body"])
@given(seed=seeds)
def test_a_trace_stops_where_creeping_along_it_first_touches_something(size, seed):
    dice = random.Random(seed)
    brushes = clutter(dice)
    start = next(p for p in iter(lambda: point(dice), None) if depths(brushes, np.array([p]), *size)[0] < -1)
    end = point(dice)
    fraction, normal = trace(pack(brushes), start, end, *size)
    way = np.subtract(end, start)
    passed = depths(brushes, start + SHARES[:, None] * way * fraction, *size)
    assert passed.max() < 0
    if fraction < 1:
        assert passed[-1] > -2 * SKIN
        assert math.hypot(*normal) == approx(1)
        assert way @ normal < 0


@pytest.mark.parametrize("scale", [1, 400], ids=["small squares", "enlarged squares"])
def test_a_short_sweep_finds_through_the_grid_what_it_finds_through_the_tree(scale):
    dice = random.Random(scale)
    floor = Brush(Box((-500 * scale, -500 * scale, -600), (500 * scale, 500 * scale, -590)))
    solid = pack([*clutter(dice), floor])
    no_squares = solid._replace(grid=np.array([1, 0, 0, 0, 0]))
    sweeps = [
        (start, tuple(np.add(start, point(dice, 60))), *dice.choice([(0.0, 0.0), (25.0, 44.0)]))
        for start in (point(dice, 700) for _ in range(600))
    ]
    found = [trace(solid, *sweep) for sweep in sweeps]
    assert found == [trace(no_squares, *sweep) for sweep in sweeps]
    assert sum(0 < fraction < 1 for fraction, _ in found) > 10
    assert solid.grid.nbytes < 10_000_000


def test_no_suspect_changes_whether_a_line_is_clear():
    dice = random.Random(0)
    solid = pack(clutter(dice))
    lines = [(point(dice), point(dice)) for _ in range(20)]
    clear = [is_clear(solid, *line) for line in lines]
    assert any(clear) and not all(clear)
    for suspect in range(len(solid.tree)):
        assert [obstacle(solid, *line, suspect) == NO_OBSTACLE for line in lines] == clear


@given(seed=seeds)
def test_the_tree_finds_what_trying_every_brush_finds(seed):
    dice = random.Random(seed)
    brushes, start, end = clutter(dice), point(dice), point(dice)
    alone = [trace(pack([brush]), start, end, 25.0, 44.0)[0] for brush in brushes]
    assert trace(pack(brushes), start, end, 25.0, 44.0)[0] == min(alone)


def nested(dice):
    """Each a little larger than the last, which makes a deep tree."""
    return [Brush(Box((1.05**n, 0, 0), (1.05**n * 1.01, 1.05**n, 1.05**n))) for n in range(400)]


def scattered(dice, shift=0.0):
    corners = (np.add(point(dice), shift) for _ in range(400))
    return [Brush(Box(tuple(low), tuple(low + dice.uniform(0, 80)))) for low in corners]


@pytest.mark.parametrize(
    "make", [nested, scattered, lambda dice: scattered(dice, 3e7)], ids=["deep", "near", "far"]
)
def test_a_ray_that_grazes_brushes_finds_what_trying_every_brush_finds(make):
    dice = random.Random(0)
    brushes = make(dice)
    solid, hits = pack(brushes), 0
    assert solid.nodes[:, PARENT].any()

    def by_a_corner():
        sides = zip(*dice.choice(brushes).bounds, strict=True)
        return Vec(*(float(dice.choice(pair)) + dice.choice((0, 0, 0.01, -0.01, 40)) for pair in sides))

    for _ in range(150):
        start, end = by_a_corner(), by_a_corner()
        least = min(clip(*each.bounds, solid.planes, (0, 0), start, end, 0.0, 0.0)[0] for each in brushes)
        assert trace(solid, start, end, 0.0, 0.0)[0] == least
        assert cast(solid, start, end).end == (
            end if least == 1 else start + (end - start) * least
        )  # compiled
        assert is_clear(solid, start, end) == (least == 1)
        hits += least < 1
    assert 0 < hits < 150


def test_a_tree_with_more_levels_than_a_trace_keeps_track_of(monkeypatch):
    monkeypatch.setattr("fireteam.geometry.solid._split", lambda _, members: (members[:-1], members[-1:]))
    solid = pack([Brush(Box((10 * n, 0, 0), (10 * n + 5, 5, 5))) for n in range(120)])
    assert len(solid.nodes) > 6
    for n in range(120):
        assert cast(solid, Vec(10 * n + 7, 2, 2), Vec(-100, 2, 2)).distance == approx(2 - SKIN)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("sign", [1, -1])
def test_each_face_of_a_box_gives_its_own_normal(axis, sign):
    outward = tuple(float(sign * (each == axis)) for each in range(3))
    start = tuple(50 + 200 * part for part in outward)
    fraction, normal = trace(pack([Brush(CUBE)]), start, (50.0, 50.0, 50.0), 0.0, 0.0)
    assert (fraction, normal) == (approx(0.75, abs=1e-3), outward)


def test_a_clear_brush_stops_bodies_but_not_sight():
    solid, line = pack([Brush(CUBE, clear=True)]), ((-100.0, 50.0, 50.0), (200.0, 50.0, 50.0))
    assert is_clear(solid, *line)
    assert trace(solid, *line, 25.0, 44.0)[0] == approx(0.25, abs=1e-3)


def test_a_body_may_leave_a_solid_but_sight_may_not():
    solid, line = pack([Brush(CUBE)]), ((50.0, 50.0, 50.0), (300.0, 50.0, 50.0))
    assert trace(solid, *line, 25.0, 44.0)[0] == 1
    assert not is_clear(solid, *line)


def test_sight_does_not_slip_between_boxes_that_touch():
    solid = pack([Brush(CUBE), Brush(Box((0, 100, 0), (100, 200, 100)))])
    assert not is_clear(solid, (-50.0, 100.0, 50.0), (150.0, 100.0, 50.0))


def test_thousands_of_equal_brushes_make_a_usable_tree():
    assert not is_clear(pack([Brush(CUBE)] * 2000), (-50.0, 50.0, 50.0), (150.0, 50.0, 50.0))


@given(seed=seeds, upright=st.booleans())
def test_a_segment_meets_a_cylinder_where_creeping_along_it_does(seed, upright):
    dice = random.Random(seed)
    start, end, centre = point(dice, 60), point(dice, 60), point(dice, 10)
    end = (*start[:2], end[2]) if upright else end
    offsets = start + SHARES[:, None] * np.subtract(end, start) - centre
    inside = (np.hypot(offsets[:, 0], offsets[:, 1]) <= 25) & (np.abs(offsets[:, 2]) <= 44)
    expected = SHARES[inside.argmax()] if inside.any() else 1
    assert meet_cylinder(start, end, centre, 25.0, 44.0) == approx(expected, abs=1e-3)
