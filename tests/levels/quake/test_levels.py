"""Small maps, as the real game has them and as the arena does."""

import contextlib
import math
import random

import pytest
from support.quake_files import (
    FLOOR,
    PAD,
    PLAYERS,
    QUAKE,
    TERRACE,
    TRIGGER,
    YARD_AREAS,
    box,
    make_aas,
    make_bsp,
    make_pk3,
    thing,
    yard,
)

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.levels.quake import waypoints
from fireteam.levels.quake.bsp import LAVA, PLAYER_CLIP, WATER
from fireteam.levels.quake.real_level import load_native_level
from fireteam.levels.variant import VARIANTS
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.movement import LinkKind

AAS = make_aas(YARD_AREAS)
SCALE = 25 / 15
WAYS_UP = {
    "pad through a target": [
        thing("trigger_multiple", model=box((70, -230, 0), (130, -170, 8), TRIGGER), target="push"),
        thing("target_push", (100, -200, 4), targetname="push", target="top"),
        thing("target_position", (300, -200, 260), targetname="top"),
    ],
    "upright pad that needs steering": [
        thing("trigger_push", model=box((220, -230, 0), (280, -170, 8), TRIGGER), target="top"),
        thing("target_position", (250, -200, 330), targetname="top"),
    ],
    "teleporter": [
        thing("trigger_teleport", model=box((70, -230, 0), (130, -170, 90), TRIGGER), target="exit"),
        thing("misc_teleporter_dest", (500, -200, 220), targetname="exit"),
    ],
    "pad into a teleporter": [
        thing("trigger_push", model=box((-30, -230, 0), (30, -170, 8), TRIGGER), target="top"),
        thing("target_position", (0, -200, 400), targetname="top"),
        thing("trigger_teleport", model=box((-50, -250, 350), (50, -150, 400), TRIGGER), target="exit"),
        thing("misc_teleporter_dest", (600, -100, 220), targetname="exit"),
    ],
    "door that is a lift": [
        thing("func_door", model=box((200, -250, -4), (300, -150, 4)), angle=-1, lip=-148)
    ],
    "lift": [thing("func_plat", model=box((200, -250, 152), (300, -150, 160)), height=156)],
}


class Runner(ft.Bot):
    def think(self):
        self.go_to(self.our_flag.base if self.me.has_flag else self.enemy_flag.base)


def native(name, mode="ctf"):
    return load_native_level(name, VARIANTS[mode], QUAKE, {"weapon_railgun": "rail"})


def kinds_between(level, start, end):
    route = level.routes().links(level.anchor(start).node, level.anchor(end).node)
    return [level.graph.links[number].kind for number in route]


def test_a_native_level_has_body_centres_in_quake_units(write):
    items = thing("weapon_railgun", (-200, 0, 300)), thing("item_quad", (-100, 0, 20))
    level = native(write(yard(*items), AAS))
    assert level.bases == {
        "red": pytest.approx((-700, 0, 28), abs=0.1),
        "blue": pytest.approx((700, 0, 188), abs=0.1),
    }
    assert [(spot.type, round(spot.position.z)) for spot in level.spots] == [("rail", 28)]
    assert [(spawn.side, spawn.yaw) for spawn in level.spawns] == [("red", math.pi / 2), ("blue", 0)]
    assert set(level.regions) == {"red", "blue", "middle"}


def test_deathmatch_has_the_common_spawns_and_no_flags(write):
    level = native(write(yard(), AAS), "dm")
    assert ([spawn.side for spawn in level.spawns], level.bases) == ([None], {})


def test_native_routes_take_the_pad_up_and_the_drop_down_without_zigzags(write):
    level = native(write(yard(), AAS))
    red, blue = level.bases.values()
    assert set(kinds_between(level, red, blue)) == {LinkKind.WALK, LinkKind.PAD}
    assert set(kinds_between(level, blue, red)) == {LinkKind.WALK, LinkKind.DROP}
    route = level.routes().links(level.anchor(blue).node, level.anchor(red).node)
    run = sum((link.end - link.start).flat().length for link in map(level.graph.links.__getitem__, route))
    assert run < 1.08 * 1400


@pytest.mark.parametrize(
    ("boxes", "entities", "walks", "sees"),
    [
        ([box((-350, -50, -8), (-250, 50, 10), LAVA)], [], False, True),
        ([box((-350, -50, -8), (-250, 50, 0), LAVA)], [], True, True),
        ([], [thing("trigger_hurt", model=box((-350, -50, 0), (-250, 50, 50), TRIGGER))], False, True),
        ([box((-350, -50, 0), (-250, 50, 200), PLAYER_CLIP)], [], False, True),
        ([box((-450, -50, 0), (-150, 50, 16), PLAYER_CLIP)], [], True, True),
        ([], [thing("func_door", model=box((-310, -50, 0), (-300, 50, 200)))], True, True),
        ([], [thing("func_static", (-300, 0, 0), model=box((-10, -50, 0), (0, 50, 200)))], False, False),
    ],
    ids=["lava", "lava under the floor", "hurt", "clip", "clip as a step", "door", "fixture"],
)
def test_what_stops_walks_and_sight(write, boxes, entities, walks, sees):
    level, ends = native(write(yard(*entities, boxes=boxes), AAS)), ((-500, 0, 28.1), (-100, 0, 28.1))
    assert (level.can_walk(*ends), level.can_see(*ends)) == (walks, sees)


def test_a_native_graph_is_made_again_only_when_its_files_change(write, monkeypatch):
    built, build_graph = [], waypoints.build_graph
    monkeypatch.setattr(waypoints, "build_graph", lambda *given: built.append(1) or build_graph(*given))
    first, second = (native(write(yard(), AAS)).graph for _ in range(2))
    assert (len(built), first.links) == (1, second.links)
    native(write(yard(), make_aas(YARD_AREAS, 4)))
    assert len(built) == 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("damaged", ["bsp", "aas"])
def test_changed_bytes_give_a_level_or_an_input_error(write, damaged):
    dice, loaded = random.Random(0), 0
    for _ in range(60):
        files = {"bsp": bytearray(yard()), "aas": bytearray(AAS)}
        at = dice.randrange(len(files[damaged]) - 4)
        files[damaged][at : at + 4] = dice.randbytes(4)
        with contextlib.suppress(InputError):
            loaded += bool(native(write(**files)).graph.nodes)
    assert 0 < loaded < 60


TIGHT_ARCH = [[(x, y, z * (1 + (y == 0))) for x, z in ((-9, 0), (0, 900), (9, 0))] for y in (-9, 0, 9)]
OVER_A_LIMIT = {
    "spawns": (yard(*[thing("team_CTF_redspawn", (0, 0, 24))] * 129), AAS),
    "items": (yard(*[thing("weapon_railgun", (0, 0, 24))] * 513), AAS),
    "hazards": (yard(boxes=[box((0, 0, -8), (9, 9, 0), LAVA)] * 257), AAS),
    "facets": (yard(patches=[TIGHT_ARCH] * 2000), AAS),
    "areas cover": (yard(), make_aas([((-1e5, -1e5), (1e5, 1e5), 24, 0, [(1, 2, (0, 0, 24), (1, 0, 24))])])),
}


@pytest.mark.parametrize("what", OVER_A_LIMIT)
def test_a_map_over_a_limit_is_told_which(write, what):
    with pytest.raises(InputError, match=f"{what}.* than the limit of"):
        native(write(*OVER_A_LIMIT[what]))


def test_the_arena_scales_a_map_and_translates_the_items_that_a_body_can_stand_at(write):
    items = [
        thing("weapon_railgun", (-300, 0, 20)),
        thing("holdable_medkit", (-200, 0, 20)),
        thing("item_quad", (-100, 0, 400), spawnflags=1),
        thing("item_health", (0, 200, 20)),
    ]
    map = arena_map(write(yard(*items, boxes=[box((-50, 150, 0), (50, 250, 20), LAVA)])))
    assert [(spot.id, spot.type) for spot in map.level.spots] == [(0, "lightning_gun")]
    assert map.level.bases["blue"] == pytest.approx((700 * SCALE, 0, 160 * SCALE + 44), abs=0.1)
    assert map_problems(map) == []


def test_in_the_arena_bodies_wade_through_deep_water(write):
    level = arena_map(write(yard(boxes=[box((150, -300, 0), (300, 300, 160), WATER)]))).level
    floor = level.terrain.floor_below((220 * SCALE, 0, 500), 500)
    assert floor.z == pytest.approx((160 - 24) * SCALE + 44, abs=0.1)
    assert level.can_see(floor, floor.raised(-200))


def test_in_the_arena_the_landing_from_a_high_pad_does_not_hurt(write):
    pad = [PAD[0], thing("target_position", (300, -200, 1500), targetname="top")]
    name = write(make_bsp([FLOOR, TERRACE], [*PLAYERS, *pad]))
    healths = set()

    class Patient(Runner):
        def think(self):
            healths.add(self.health)
            super().think()

    assert ft.play(Patient, Patient, map=name, size="1:0", minutes=0.5, score_limit=1).score["red"] == 1
    assert healths == {100}


def test_check_names_a_flag_that_cannot_be_reached(write):
    problems = map_problems(arena_map(write(yard(way_up=[]))))
    assert any(
        "yard.bsp: the blue flag" in str(each) and "cannot be reached" in str(each) for each in problems
    )


@pytest.mark.parametrize("way_up", WAYS_UP.values(), ids=WAYS_UP)
def test_a_bot_in_the_arena_captures_by_way_of_each_device(tmp_path, own_cache, way_up):
    path = make_pk3(tmp_path / "download.pk3", {"maps/yard.bsp": yard(way_up=way_up)})
    result = ft.play(Runner, Runner, map=path, size="1:0", minutes=0.5, score_limit=1)
    assert (result.map, result.score["red"], result.players[0].deaths) == ("yard", 1, 0)
