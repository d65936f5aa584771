"""Things that the authors of Quake maps do, and that must not cut a map in two."""

import pytest
from support.map_drawing import box, box_faces, brush, entity, line_of, read, save, world

import fireteam as ft
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.state import LIFT

pytestmark = pytest.mark.usefixtures("graph_cache")

START = entity("info_player_deathmatch", origin="0 0 24")
ISLAND = box((1500, -200, -32), (1900, 200, 0))
ON_ISLAND = entity("weapon_railgun", origin="1700 0 16")
BRIDGE = box((600, -80, -16), (1500, 80, 0))
TOWER = box((300, 300, 0), (600, 600, 400))
ON_TOWER = entity("weapon_railgun", origin="450 450 416")


def problems(folder, text):
    return [problem.cause.partition(": ")[2] for problem in map_problems(arena_map(str(save(folder, text))))]


def pad(low, high, top, name="top"):
    trigger = entity("trigger_push", box(low, high, "common/trigger"), target=name)
    return trigger + entity("target_position", targetname=name, origin=top)


@pytest.mark.parametrize(
    ("keys", "is_floor"),
    [
        ({"targetname": "trap"}, True),
        ({"health": 1, "angle": -2}, True),
        ({}, False),  # it opens for anybody who comes near
        ({"targetname": "trap", "spawnflags": 1}, False),  # it starts open
    ],
)
def test_a_slab_that_stays_shut_is_a_floor(tmp_path, keys, is_floor):
    found = problems(tmp_path, world(ISLAND) + START + ON_ISLAND + entity("func_door", BRIDGE, **keys))
    assert found == ([] if is_floor else ["the lightning_gun at (2833, 0, 44) cannot be reached"])


def test_an_upright_door_with_a_button_is_still_open(tmp_path):
    door = entity("func_door", box((100, -600, 0), (164, 600, 300)), targetname="gate")
    assert problems(tmp_path, world() + START + door + entity("weapon_railgun", origin="400 0 16")) == []


@pytest.mark.parametrize(("bottom", "keys"), [(-8, {"angle": -1}), (384, {"angle": -2, "spawnflags": 1})])
def test_a_slab_that_rises_is_a_lift(tmp_path, bottom, keys):
    door = entity("func_door", box((180, 400, bottom), (300, 520, bottom + 16)), lip=-376, **keys)
    text = world(TOWER) + START + ON_TOWER + door
    (lift,) = read(tmp_path, text).stage.devices
    assert (lift.kind, lift.bounds.high[2], lift.rise) == pytest.approx((LIFT, 8 * 5 / 3, 392 * 5 / 3))
    assert problems(tmp_path, text) == []


def test_a_lift_may_rise_past_its_landing(tmp_path):
    lift = entity("func_plat", box((180, 400, 462), (300, 520, 470)), height=466)
    assert problems(tmp_path, world(TOWER) + START + ON_TOWER + lift) == []


def test_a_pad_at_the_foot_of_some_stairs_is_used(tmp_path):
    stairs = [box((600 + 24 * n, -48, -200), (624 + 24 * n, 48, -16 * (n + 1))) for n in range(7)]
    text = world(TOWER, *stairs, box((768, -48, -200), (860, 48, -128))) + START + ON_TOWER
    assert problems(tmp_path, text + pad((790, -30, -128), (850, 30, -120), "640 220 700")) == []


def test_a_pad_in_the_air_catches_a_rising_body_and_counts_as_used(tmp_path):
    first = pad((-30, 400, 0), (30, 460, 8), "0 430 300", "low")
    second = pad((-60, 370, 150), (60, 490, 170), "250 430 600")
    idle = pad((-500, -500, 900), (-400, -400, 920), "0 0 1200", "idle")
    assert problems(tmp_path, world(TOWER) + START + ON_TOWER + first + second + idle) == [
        "no route can use the jump pad at (-750, -750, 1517)"
    ]


@pytest.mark.parametrize(("top_side", "is_solid"), [("common/nodraw", False), ("common/caulk", True)])
def test_a_beam_of_light_on_a_pad_is_not_solid(tmp_path, top_side, is_solid):
    beam = box((100, 400, 1), (180, 480, 64), "fx/glow").replace("fx/glow", top_side, 1)
    text = world(TOWER, beam) + START + ON_TOWER + pad((102, 402, 0), (178, 478, 8), "300 440 600")
    level = arena_map(str(save(tmp_path, text))).level
    assert level.can_see((0, 730, 50), (400, 730, 50)) is not is_solid


@pytest.mark.parametrize(
    ("under", "keys", "reason"),
    [
        ("", {}, "where it hangs over nothing"),
        (
            box((600, -99, -950), (900, 99, -900)),
            {"deadly_below": -500},
            "hangs over nothing: a body would fall past",
        ),
        (
            box((600, -99, -950), (900, 99, -900)) + box((600, -99, -900), (900, 99, -800), "*lava"),
            {},
            "fall into the hazard",
        ),
    ],
    ids=["void", "depth", "lava"],
)
def test_an_item_over_a_void_is_said_to_hang(tmp_path, under, keys, reason):
    (note,) = read(tmp_path, world(under, **keys) + START + entity("item_quad", origin="750 0 60")).left_out
    assert reason in note


def test_a_flat_trigger_or_pool_of_lava_is_no_device(tmp_path):
    flat = box_faces((100, 100, 0), (200, 200, 64))
    flat.append(flat[0][::-1])
    hurt = entity("trigger_hurt", brush(flat, "trigger"))
    layout = read(tmp_path, text := world(brush(flat, "*lava")) + START + hurt)
    assert layout.stage.devices == ()
    assert f":{line_of(text, hurt)}: entity 2 (trigger_hurt)" in layout.left_out[0]


def test_everybody_enters_a_map_whose_only_spawn_is_stood_on(tmp_path):
    alive = {}

    class Statue(ft.Bot):
        def think(self):
            alive[self.name] = self.position

    ft.play(Statue, Statue, map=str(save(tmp_path, world() + START)), mode="tdm", size=6, minutes=0.05)
    assert len(alive) == 12
    assert all(a.distance(b) > 50 for a in alive.values() for b in alive.values() if a is not b)
    assert all(at.length < 200 and at.z == pytest.approx(44, abs=0.1) for at in alive.values())
