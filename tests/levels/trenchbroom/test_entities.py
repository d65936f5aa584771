"""What the entities of a .map file become."""

import math

import pytest
from support.map_drawing import SPAWN, box, entity, line_of, read, save, world
from support.map_making import RULES, feet

from fireteam.common.errors import InputError
from fireteam.levels.terrain import Terrain
from fireteam.levels.trenchbroom.classes import QUAKE_ITEMS
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.state import HAZARD, LIFT, PAD, TELEPORT

pytestmark = pytest.mark.usefixtures("graph_cache")

START = entity("info_player_deathmatch", origin="0 0 24")
WALL = box((200, -600, 0), (232, 600, 300))
PLATE = box((300, 300, 0), (360, 360, 12), "trigger")


def is_walled(layout):
    return not Terrain(layout.stage).can_see((0, 0, 50), (590, 0, 50))


def test_our_classes_are_read_at_their_own_size(tmp_path):
    layout = read(
        tmp_path,
        world(message="A  yard", deadly_below=-70)
        + entity("spawn_red", origin="0 -300 0", angle=90)
        + entity("SPAWN_BLUE", origin="0 300 100", angles="0 180 0")
        + entity("flag_red", origin="0 -500 0")
        + entity("flag_blue", origin="0 500 0")
        + entity("post_blue", origin="100 500 0")
        + entity("domination_point", origin="300 0 0")
        + entity("pickup_minigun", origin="-300 0 16"),
    )
    spawns = [(feet(position), round(math.degrees(yaw)), side) for position, yaw, side in layout.spawns]
    assert spawns == [((0, -300, 0), 90, "red"), ((0, 300, 0), 180, "blue")]
    assert {side: feet(at) for side, at in layout.bases.items()} == {"red": (0, -500, 0), "blue": (0, 500, 0)}
    assert [feet(layout.posts["blue"][0]), feet(layout.points[0].position)] == [(100, 500, 0), (300, 0, 0)]
    assert [(spot.type, feet(spot.position)) for spot in layout.spots] == [("minigun", (-300, 0, 0))]
    assert (layout.about, layout.stage.deadly_below, layout.left_out) == ("A yard", -70, [])


@pytest.mark.parametrize(
    ("keys", "x"), [({}, 500), ({"fireteam_scale": 1}, 300), ({"fireteam_scale": 2}, 600)]
)
def test_a_map_with_quake_spawns_is_enlarged_unless_it_says_otherwise(tmp_path, keys, x):
    layout = read(tmp_path, world(**keys) + START + entity("weapon_railgun", origin="300 0 16"))
    assert [(spot.type, feet(spot.position)) for spot in layout.spots] == [("lightning_gun", (x, 0, 0))]
    assert layout.stage.solid.bounds.high[0] == pytest.approx(2 * x)


def test_quakes_items_become_ours():
    assert set(QUAKE_ITEMS.values()) <= set(RULES.items)


def test_a_quake_map_differs_by_mode(tmp_path):
    text = (
        world()
        + START
        + entity("info_player_start", origin="0 90 24")
        + entity("team_CTF_redspawn", origin="90 0 24")
        + entity("info_player_team2", origin="-90 0 24")
        + entity("item_quad", origin="0 -90 16", notfree=1)
        + entity("item_health", origin="0 -180 0", spawnflags=2)
        + entity("item_weapon", origin="0 -270 0", spawnflags=10)
        + entity("item_armor1", origin="0 -360 0", spawnflags=2048)
    )
    ctf, dm = (read(tmp_path, text, mode) for mode in ("ctf", "dm"))
    assert [[spawn.side for spawn in each.spawns] for each in (ctf, dm)] == [["red", "blue"], [None]]
    assert [spot.type for spot in dm.spots] == ["super_health", "rocket_ammo"]
    assert [spot.type for spot in ctf.spots] == ["double_damage", "super_health", "rocket_ammo"]
    assert ctf.fingerprint != dm.fingerprint


def test_what_is_left_out_of_a_quake_map_is_told(tmp_path):
    sunk, door = entity("item_quad", origin="-400 0 16"), entity("func_door", WALL)
    pool = box((-600, -200, 0), (-200, 200, 200), "*water")
    text = world(pool) + START + sunk + door * 3 + entity("light", origin="0 0 99")
    layout = read(tmp_path, text)
    assert (layout.spots, is_walled(layout)) == ([], False)
    first, second = layout.left_out
    assert f":{line_of(text, sunk)}: entity 2 (item_quad)" in first and "nobody can stand" in first
    assert f":{line_of(text, door)}: entity 3 (func_door)" in second and "2 more" in second
    assert feet(Terrain(layout.stage).floor_below((-660, 0, 900), 900))[2] == round(200 * 5 / 3 - 40)


@pytest.mark.parametrize("kind", ["func_group", "func_detail", "func_wall", "func_detail_illusionary"])
def test_brushes_of_scenery_are_solid(tmp_path, kind):
    assert is_walled(read(tmp_path, world() + SPAWN + entity(kind, WALL))) == ("illusion" not in kind)


def test_clip_stops_a_body_but_not_sight(tmp_path):
    layout = read(tmp_path, world(WALL.replace("stone", "clip")) + SPAWN)
    assert not is_walled(layout)
    assert not Terrain(layout.stage).can_walk((0, 0, 44.1), (500, 0, 44.1))


@pytest.mark.parametrize("omit", [0, 1])
def test_a_layer_omitted_from_export_takes_its_groups_with_it(tmp_path, omit):
    layout = read(
        tmp_path,
        world()
        + SPAWN
        + entity("pickup_minigun", origin="0 99 0", _tb_group=3)
        + entity("func_group", WALL, _tb_type="_tb_group", _tb_id=3, _tb_group=2)
        + entity("func_group", _tb_type="_tb_group", _tb_id=2, _tb_layer=1)
        + entity(
            "func_group", _tb_type="_tb_layer", _tb_id=1, _tb_layer_hidden=1, _tb_layer_omit_from_export=omit
        ),
    )
    assert (len(layout.spots), is_walled(layout)) == (1 - omit, not omit)


def test_the_default_layer_can_be_omitted(tmp_path):
    layout = read(
        tmp_path,
        world(WALL, _tb_layer_omit_from_export=1)
        + SPAWN
        + entity("func_group", box((-99, -99, 0), (99, 99, 8)), _tb_type="_tb_layer", _tb_id=1)
        + entity("spawn_any", origin="9 9 8", _tb_layer=1),
    )
    assert ([feet(spawn.position) for spawn in layout.spawns], is_walled(layout)) == ([(9, 9, 8)], False)


def device_of(folder, text):
    (device,) = read(folder, world(fireteam_scale=1) + START + text).stage.devices
    return device


def test_our_lift_is_drawn_down_and_quakes_up(tmp_path):
    ours = device_of(tmp_path, entity("device_lift", PLATE, rise=200, seconds=2))
    quakes = device_of(
        tmp_path, entity("func_plat", box((300, 300, 200), (360, 360, 212)), height=200, speed=100)
    )
    assert (ours.kind, ours.bounds, ours.rise, ours.seconds) == (
        LIFT,
        ((300, 300, 0), (360, 360, 12)),
        200,
        2,
    )
    assert quakes._replace(wait=ours.wait) == ours


@pytest.mark.parametrize(
    "text",
    [
        entity("device_teleporter", origin="330 330 0", target="Exit")
        + entity("device_target", targetname="exit"),
        entity("trigger_teleport", PLATE, target="exit") + entity("misc_teleporter_dest", targetname="exit"),
        entity("trigger_teleport", PLATE, target="exit") + entity("target_teleporter", targetname="exit"),
        entity("trigger_teleport", PLATE, target="exit", spawnflags=1)
        + entity("info_teleport_destination", targetname="exit"),
        entity("trigger_multiple", PLATE, target="relay")
        + entity("target_teleporter", targetname="relay", target="exit")
        + entity("target_position", targetname="exit"),
    ],
    ids=range(5),
)
def test_teleporters(tmp_path, text):
    device = device_of(
        tmp_path, text.replace('name" "exit"', 'name" "exit" "origin" "-300 0 24" "angle" "180"')
    )
    assert (device.kind, feet(device.target), device.yaw) == (TELEPORT, (-300, 0, 0), math.pi)
    assert device.touches((330, 330, 44), RULES.movement)


@pytest.mark.parametrize(
    "text",
    [
        entity("trigger_push", PLATE, target="top")
        + entity("target_push", targetname="top", origin="330 330 406"),
        entity("trigger_push", PLATE, angle=-1, speed=80),  # 800 a second against a gravity of 800
        entity("trigger_push", PLATE, angles="-90 0 0", speed=80),
    ],
    ids=range(3),
)
def test_quakes_push_lifts_a_body_as_high_as_in_quake(tmp_path, text):
    device = device_of(tmp_path, text)
    assert (device.kind, feet(device.target)) == (PAD, (330, 330, 412))


@pytest.mark.parametrize("kind", ["device_hazard", "trigger_hurt", "func_group"])
def test_hazards(tmp_path, kind):
    device = device_of(tmp_path, entity(kind, PLATE.replace("trigger", "*lava1")))
    assert device.kind == HAZARD and device.touches((330, 330, 44), RULES.movement)


RED = entity("flag_red", origin="0 -500 0")
POINT = entity("domination_point", origin="0 300 0")


@pytest.mark.parametrize(
    ("before", "bad", "cause"),
    [
        ("", entity("spawn_red", origin="0 0 0"), "none for blue"),
        ("", entity("info_player_deathmatch", origin="900 0 24"), "hangs over nothing"),
        (SPAWN, RED, "the only flag"),
        (SPAWN + RED, entity("team_CTF_redflag", origin="0 500 0"), "a second red flag"),
        (SPAWN + POINT, entity("domination_point", origin="0 400 0"), "within 200 of the point of line"),
        (SPAWN, entity("pickup_shok_rifle"), "Did you mean 'pickup_shock_rifle'"),
        (SPAWN, entity("pickup_minigun"), "has no origin"),
        (SPAWN, entity("pickup_minigun", origin="1,5 0 0"), "must be 3 numbers"),
        (SPAWN, entity("pickup_minigun", origin="0 0 -200"), "hangs over nothing"),
        (
            SPAWN + entity("func_wall", box((99, 99, 0), (599, 599, 400))),
            POINT.replace('"0 3', '"300 3'),
            "stand",
        ),
        (
            SPAWN + entity("device_hazard", PLATE),
            entity("post_red", origin="330 330 0"),
            "touches the hazard",
        ),
        (SPAWN, entity("device_pad", origin="99 0 0"), "has no target"),
        (SPAWN, entity("device_teleporter", origin="99 0 0", target="x"), "no entity's targetname"),
        (SPAWN, entity("device_lift", PLATE), "has no rise"),
        (SPAWN, entity("device_lift", PLATE, rise=9, seconds=0), "from 0.1 to 10"),
        (SPAWN, entity("device_hazard"), "has no brushes"),
        (SPAWN, '{\n"origin" "1 2 3"\n}\n', "has no classname"),
        (SPAWN * 128, entity("spawn_red", origin="0 0 0"), "spawns over the limit of 128"),
        (SPAWN + entity("device_hazard", PLATE * 256), entity("trigger_hurt", PLATE), "limit of 256"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_entity_is_named_with_its_line(tmp_path, before, bad, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(tmp_path, world() + before + bad)
    assert caught.value.place.line == (world() + before).count("\n") + 1
    assert caught.value.cause.startswith(f"entity {before.count('classname') + 1} ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (world(), r"test.map:1: the map has no spawns. Beside entity 0 \(worldspawn\)"),
        (world(fireteam_version=2) + SPAWN, "version 2, and this Fireteam reads version 1"),
        (world(fireteam_scale=0) + SPAWN, "from 0.1 to 10"),
        (world(deadly_below=99) + SPAWN, "lower than"),
        (entity("worldspawn") + SPAWN, "nothing to stand on"),
        ("", "no worldspawn"),
        ("Version 2\n{}", "Doom 3"),
        (world()[:-2], r"test.map:10: the file ends too soon in entity 0"),
    ],
    ids=range(8),
)
def test_a_bad_map_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_with_no_walls_or_roof_even_the_highest_floor_is_used(tmp_path):
    """The only way to the item is over the top of the map, where nothing stands."""
    lands = [box((1600, -600, -32), (2400, 600, 0)), box((700, -200, 0), (1500, 200, 60))]
    lands += [box((600, -200, 0), (700, 200, 30)), box((1500, -200, 0), (1600, 200, 30))]
    map = arena_map(str(save(tmp_path, world(*lands) + SPAWN + entity("pickup_minigun", origin="2000 0 0"))))
    assert map_problems(map) == []
    assert any(feet(node)[2] == 60 for node in map.level.graph.nodes)
    assert map.layout.stage.deadly_below == -532


def test_a_copied_target_that_keeps_its_name_is_refused(tmp_path):
    first, copy = (entity("device_target", origin=f"{x} 0 0", targetname="top") for x in (-400, 400))
    text = world() + SPAWN + entity("device_pad", origin="0 300 0", target="top") + first + copy
    with pytest.raises(InputError, match=f"lines {line_of(text, first)} and {line_of(text, copy)}"):
        read(tmp_path, text)


def test_a_quake_lift_that_hardly_moves_is_none(tmp_path):
    assert read(tmp_path, world() + START + entity("func_plat", WALL, height="1e-320")).stage.devices == ()
