"""What makes the shipped maps fair and fit to play."""

import itertools
import math

import numpy as np
import pytest
from scipy import spatial
from support.map_making import RULES
from support.proving_ground import Ground, standing

from fireteam.geometry.vec import Vec
from fireteam.levels.generate.floor import Floor
from fireteam.levels.generate.prover import Prover
from fireteam.levels.tools.check import find_problems, measure
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.movement import LinkKind, Motion
from fireteam.physics.state import MAX_LEGS

# Flag to flag and the share of pairs in sight, on the UT2004 map whose part each one plays.
MODELS = {"ramparts": (8200, 0.21), "boilerworks": (8300, 0.11), "badlands": (11300, 0.09)}
# A point on the floor of each way between the flags.
WAYS = {
    "ramparts": [(-1700, 0, -256), (0, 0, 384), (1700, 0, 0)],
    "boilerworks": [(-1880, 0, -192), (0, 0, 0), (0, 0, 320), (1880, 0, -192)],
    "badlands": [(-1780, -2050, -192), (-620, -2000, -192), (1550, -2950, 256)],
}


@pytest.fixture(scope="module", params=MODELS)
def map(request):
    return arena_map(request.param)


def route(level, start, end, share=1.0):
    numbers = level.routes(share).links(level.anchor(start).node, level.anchor(end).node)
    return [level.graph.links[number] for number in numbers]


def test_everything_can_be_reached_even_by_the_slowest(map):
    assert map_problems(map) == find_problems(map, 0.6) == []


def test_it_has_the_measures_of_its_model(map):
    facts, (apart, in_sight) = measure(map), MODELS[map.level.name]
    assert facts["flag_to_flag"] == pytest.approx(apart, rel=0.02)
    assert facts["pairs_in_sight"] == pytest.approx(in_sight, abs=0.04)
    assert 70 <= facts["item_spots"] <= 80
    assert facts["nodes"] < 1000


def test_every_link_can_be_run_at_full_speed_and_at_the_least_that_it_claims(map):
    graph, prover = map.level.graph, Prover(map.layout.stage)
    for kind, share in itertools.product(LinkKind, (0.6, 0.8, 1.0)):
        rows = np.flatnonzero((graph.kinds == kind) & (graph.speeds <= share))
        starts, ends = graph.points[graph.starts[rows]], graph.points[graph.ends[rows]]
        seconds = prover.seconds(kind, starts, ends, graph.vias[rows], share)
        assert [graph.links[row] for row in rows[np.isinf(seconds)]] == []


@pytest.mark.parametrize("share", [0.6, 1.0])
def test_one_body_can_run_each_way_from_flag_to_flag(map, share):
    layout, level = map
    red, blue = level.bases["red"], level.bases["blue"]
    for way in WAYS[level.name]:
        start = red.raised(-RULES.movement.half_height)
        ground = Ground(at=start, devices=layout.stage.devices, solid=layout.stage.solid)
        ground.body.speed_scale = share
        links = route(level, red, standing(*way), share) + route(level, standing(*way), blue, share)
        for first in range(0, len(links), MAX_LEGS):
            assert ground.follow(*links[first : first + MAX_LEGS]) == Motion.ARRIVED
        assert blue.distance(ground.body.position) < RULES.movement.radius


def test_the_ways_between_the_flags_are_within_a_quarter_of_the_shortest(map):
    level = map.level
    for start, end in itertools.permutations(level.bases.values()):
        for way in WAYS[level.name]:
            length = level.distance(start, standing(*way)) + level.distance(standing(*way), end)
            assert length < 1.25 * level.distance(start, end)


def test_both_sides_have_the_same_routes_items_and_regions(map):
    layout, level = map
    points, flip = level.graph.points, (*layout.signs, 1)
    gaps, images = spatial.KDTree(points).query(points * flip)
    assert gaps.max() < 0.01
    table = np.array([level.routes().distances_to(node) for node in range(len(points))])
    assert np.abs(table - table[np.ix_(images, images)]).max() < 0.1
    spots = {(spot.type, node) for spot, node in zip(level.spots, level.spot_nodes, strict=True)}
    assert spots == {(kind, images[node]) for kind, node in spots}
    assert {images[node] for node in level.regions["red"]} == level.regions["blue"]


def test_spawns_are_a_few_seconds_from_their_flag_out_of_its_sight_and_near_a_weapon(map):
    level = map.level
    weapons = [spot.position for spot in level.spots if RULES.items[spot.type].category == "weapon"]
    assert 12 <= len(level.spawns) <= 16
    for position, _, side in level.spawns:
        assert (
            1200
            <= sum(link.start.distance(link.end) for link in route(level, position, level.bases[side]))
            <= 2500
        )
        assert not level.can_see(position.raised(RULES.movement.eye_height), level.bases[side])
        assert min(level.distance(position, weapon) for weapon in weapons) < 2 * RULES.movement.run_speed


def test_there_is_a_way_back_from_every_piece_of_floor(map):
    layout, level = map
    home, routes = level.anchor(level.bases["red"]).node, level.routes(0.6)
    anchors = [level.anchor(Vec(*cell)) for cell in Floor(layout, Prover(layout.stage)).cells.tolist()]
    assert [a.floor for a in anchors if not a.walkable or math.isinf(routes.distance(a.node, home))] == []


def test_on_gorge_the_ways_home_are_equally_long_and_only_reds_is_covered():
    map = arena_map("gorge")
    level, bases = map.level, map.level.bases
    assert map_problems(map) == []
    reds, blues = (bases["blue"], bases["red"]), (bases["red"], bases["blue"])
    assert level.distance(*reds) == pytest.approx(level.distance(*blues), rel=0.01)

    def on_the_bridge(ends):
        return [link.end for link in route(level, *ends) if abs(link.end.y) < 1000]

    def exposure(places):
        return np.mean([level.can_see(Vec(*eye), place) for eye in level.graph.points for place in places])

    assert max(place.x for place in on_the_bridge(reds)) < 0 < min(place.x for place in on_the_bridge(blues))
    assert exposure(on_the_bridge(reds)) < 0.5 * exposure(on_the_bridge(blues))


def test_boilerworks_has_every_weapon_and_power_up():
    present = {spot.type for spot in arena_map("boilerworks").level.spots}
    assert set(RULES.items) - present == {"shield_gun"}  # nobody is ever without it
