"""What the generator makes of small maps."""

import math

import pytest
from support.map_making import ROOM, SAMPLE, SPAWN, feet, load

from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.match.arena_maps import arena_map
from fireteam.physics.movement import LinkKind

pytestmark = pytest.mark.usefixtures("graph_cache")

HALL = "rooms = [{ min = [-1500, -300, 0], max = [1500, 300, 600] }]\n"
ENDS = "spawns = [{ at = [-1200, 0, 0] }, { at = [1200, 0, 0] }]\n"
WEST, EAST = Vec(-1200, 0, 44.1), Vec(1200, 0, 44.1)


def route(level, start, end):
    numbers = level.routes().links(level.anchor(start).node, level.anchor(end).node)
    return [level.graph.links[number] for number in numbers]


def pairs(level):
    return {(feet(link.start), feet(link.end)) for link in level.graph.links}


def test_every_landmark_is_a_node_and_every_device_has_a_link():
    layout, level = arena_map(str(SAMPLE))
    assert {landmark.position for landmark in layout.landmarks} <= set(level.graph.nodes)
    assert {link.kind for link in level.graph.links} >= set(LinkKind) - {LinkKind.JUMP}


def test_a_route_over_open_floor_is_nearly_straight(tmp_path):
    assert 2400 <= load(tmp_path, HALL + ENDS).level.distance(WEST, EAST) < 2400 * 1.05


@pytest.mark.parametrize(("width", "passable"), [(150, True), (100, True), (45, False)])
@pytest.mark.parametrize("side", [100, 117])
def test_a_door_is_found_wherever_it_lies_on_the_grid(tmp_path, width, passable, side):
    wall = f"""boxes = [{{ min = [-5, -300, 0], max = [5, 300, 600] }}]
        holes = [{{ min = [-5, {side}, 0], max = [5, {side + width}, 120] }}]"""
    assert math.isfinite(load(tmp_path, HALL + ENDS + wall).level.distance(WEST, EAST)) == passable


@pytest.mark.parametrize(
    ("height", "kind"), [(30, LinkKind.WALK), (55, LinkKind.JUMP), (120, LinkKind.DOUBLE_JUMP), (200, None)]
)
def test_a_ledge_is_climbed_as_its_height_allows_and_can_always_be_left(tmp_path, height, kind):
    rows = f"""boxes = [{{ min = [0, -300, 0], max = [1500, 300, {height}] }}]
        spawns = [{{ at = [-1200, 0, 0] }}, {{ at = [1200, 0, {height}] }}]"""
    level, top = load(tmp_path, HALL + rows).level, EAST.raised(height)
    assert max((link.kind for link in route(level, WEST, top)), default=None) == kind
    assert max(link.kind for link in route(level, top, WEST)) <= LinkKind.DROP
    assert route(level, top, WEST)


def test_a_route_goes_round_a_hazard(tmp_path):
    level = load(tmp_path, HALL + ENDS + "hazards = [{ min = [-500, -300, 0], max = [500, 100, 200] }]").level
    links = route(level, WEST, EAST)
    points = [link.start + (link.end - link.start) * (step / 50) for link in links for step in range(50)]
    assert min(point.y for point in points if abs(point.x) < 500) >= 125


def test_a_link_added_by_hand_is_used_one_way_or_both(tmp_path):
    link = "add_links = [{ from = [-1200, 0, 0], to = [1200, 0, 0]%s }]"
    level = load(tmp_path, HALL + ENDS + link % "").level
    assert ((-1200, 0, 0), (1200, 0, 0)) in pairs(level)
    assert ((1200, 0, 0), (-1200, 0, 0)) not in pairs(level)
    assert ((1200, 0, 0), (-1200, 0, 0)) in pairs(
        load(tmp_path, HALL + ENDS + link % ", both_ways = true").level
    )


def test_a_link_removed_by_hand_is_gone_with_its_image_and_no_other(tmp_path):
    plain = ROOM + 'mirror = "x"\nspawns = [{ at = [100, 0, 0] }, { at = [300, 0, 0] }]\n'
    before = pairs(load(tmp_path, plain).level)
    after = pairs(
        load(tmp_path, plain + "remove_links = [{ from = [100, 0, 0], to = [300, 0, 0], within = 9 }]").level
    )
    assert before ^ after == {((100, 0, 0), (300, 0, 0)), ((-100, 0, 0), (-300, 0, 0))}


@pytest.mark.parametrize(
    ("key", "cause"), [("add_links", "no walk, drop or jump"), ("remove_links", "no link runs")]
)
def test_an_edit_that_cannot_be_made_names_its_row(tmp_path, key, cause):
    wall = "boxes = [{ min = [100, -300, 0], max = [110, 300, 600] }]\n"
    with pytest.raises(InputError, match=cause) as caught:
        load(tmp_path, ROOM + SPAWN + wall + f"{key} = [\n  {{ from = [0, 0, 0], to = [300, 0, 0] }}]")
    assert caught.value.place[1:] == (5, 3)


def test_a_cupboard_with_one_place_to_stand_has_a_graph(tmp_path):
    level = load(tmp_path, "rooms = [{ min = [-30, -30, 0], max = [30, 30, 200] }]\n" + SPAWN).level
    assert ([feet(node) for node in level.graph.nodes], level.graph.links) == ([(0, 0, 0)], [])
