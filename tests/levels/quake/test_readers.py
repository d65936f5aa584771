import math
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.quake_files import (
    FLOOR,
    QUAKE,
    YARD_AREAS,
    box,
    make_aas,
    make_bsp,
    make_pk3,
    thing,
    with_lump,
    yard,
)

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import pack
from fireteam.geometry.vec import Vec
from fireteam.levels.quake import pk3
from fireteam.levels.quake.aas import Aas, Travel
from fireteam.levels.quake.bsp import PLAYER_CLIP, SOLID, WATER, Bsp
from fireteam.levels.quake.entities import Entity, parse_entities
from fireteam.levels.quake.game_maps import find_files
from fireteam.levels.quake.patches import patch_brushes
from fireteam.levels.terrain import Terrain
from fireteam.levels.variant import VARIANTS
from fireteam.physics.stage import Stage

HERE, NOWHERE = Place("map"), Vec(0.0, 0.0, 0.0)
ARCH = [[(x, y, z) for x, z in ((-200, 0), (0, 160), (200, 0))] for y in (-100, 0, 100)]
BSP, AAS = yard(patches=[ARCH]), make_aas(YARD_AREAS)


def test_brushes_keep_their_shape_and_are_moved_and_scaled():
    slope = (0.0, -0.6, 0.8, 8.0)
    boxes = [box((0, 0, 0), (10, 20, 30), planes=[slope]), box((0, 0, 0), (1, 1, 1), WATER)]
    (brush,) = Bsp(make_bsp(boxes, []), HERE).brushes(0, SOLID, Vec(0, 0, 10), 2.0)
    assert brush.bounds == ((0, 0, 20), (20, 40, 80))
    assert brush.planes == (pytest.approx((0.0, -0.6, 0.8, 32.0)),)


def test_player_clip_is_clear():
    bsp = Bsp(make_bsp([FLOOR, box((0, 0, 0), (9, 9, 9), PLAYER_CLIP)], []), HERE)
    assert [brush.clear for brush in bsp.brushes(0, SOLID | PLAYER_CLIP, NOWHERE, 1.0)] == [False, True]


def test_a_patch_blocks_sight_and_bears_a_body_along_its_curve():
    ((controls, clear),) = Bsp(BSP, HERE).patches(0, SOLID)
    terrain = Terrain(Stage(pack(list(patch_brushes(controls, 1.0, clear=clear))), QUAKE))
    for x in range(-190, 200, 20):
        height = 80 * (1 - (x / 200) ** 2)
        assert not terrain.can_see((x, 7, height + 1), (x, 7, height - 5))
        assert terrain.can_see((x, 7, height + 1), (x, 7, 500))
    assert terrain.floor_below((0, 0, 300), 400).z == pytest.approx(80 + QUAKE.half_height, abs=4)
    assert terrain.floor_below((0, 100 + QUAKE.radius + 1, 300), 400) is None
    assert terrain.can_walk(terrain.floor_below((-150, 0, 300), 400), terrain.floor_below((150, 0, 300), 400))


def test_a_patch_with_no_area_gives_no_brush():
    assert list(patch_brushes(np.zeros((3, 3, 3)), 1.0, clear=False)) == []


@pytest.mark.parametrize(
    ("keys", "modes"),
    [
        ({}, ["ctf", "tdm", "dm"]),
        ({"notteam": "1"}, ["dm"]),
        ({"notfree": "1"}, ["ctf", "tdm"]),
        ({"notq3a": "1"}, []),
        ({"gametype": "ffa ctf"}, ["ctf", "dm"]),
        ({"!gametype": "team"}, ["ctf", "dm"]),
    ],
)
def test_an_entity_appears_in_the_modes_that_its_keys_allow(keys, modes):
    assert [mode for mode in ("ctf", "tdm", "dm") if Entity(keys).appears_in(VARIANTS[mode])] == modes


def test_entities_are_read_as_forgivingly_as_the_game_reads_them():
    (entity,) = parse_entities('{ "ClassName" "Item_Quad" "origin" "1 2.5" "angle" "90x" "m" "}" }\n\0', HERE)
    assert (entity.kind, entity.origin, entity.yaw) == ("item_quad", (1, 2.5, 0), math.pi / 2)


@pytest.mark.parametrize("version", [4, 5])
def test_an_aas_gives_its_areas_and_only_the_ways_that_bots_use(version):
    low, high, z, contents, reaches = YARD_AREAS[3]
    grapple, lava = (1, 14, (0, 0, 0), (0, 0, 0)), (low, high, z, 2, reaches)
    aas = Aas(make_aas([*YARD_AREAS[:3], (low, high, z, contents, [grapple, *reaches]), lava], version), HERE)
    assert aas.open_areas() == [1, 2, 3, 4]
    assert list(aas.reaches(4)) == [(2, Travel.LEDGE, (285, 70, 184), (280, 70, 24))]
    assert [corners.mean(axis=0).tolist() for corners in aas.grounds(4)] == [[535, 0, 184]]


BAD_FILES = {
    "empty BSP": (Bsp, b"", "truncated: it has 0 bytes"),
    "half a BSP": (Bsp, BSP[:2000], f"truncated: it has 2,000 of {len(BSP):,} bytes"),
    "no BSP": (Bsp, b"PK\3\4" + BSP[4:], "not a Quake III BSP file: it does not begin with IBSP"),
    "Source BSP": (Bsp, b"VBSP" + BSP[4:], "from a Source game"),
    "Quake BSP": (Bsp, b"\x1d\0\0\0" + bytes(120), "from Quake 1, .* The .map file .* can be played"),
    "unknown BSP": (Bsp, b"IBSP\x3b" + BSP[5:], "version 59, from another game"),
    "Quake II BSP": (Bsp, b"IBSP\x26" + BSP[5:], "from Quake 2"),
    "negative lump": (Bsp, BSP[:8] + b"\xff" * 4 + BSP[12:], "negative number"),
    "ragged lump": (Bsp, with_lump(BSP, 8, bytes(13)), "brushes end in the middle of one"),
    "no planes": (Bsp, with_lump(BSP, 2, b""), "refers to planes that it does not have"),
    "no world": (Bsp, with_lump(BSP, 7, b""), "no model of the world"),
    "NaN plane": (Bsp, with_lump(BSP, 2, struct.pack("<f", math.nan) * 400), "planes are not all numbers"),
    "open entity": (Bsp, with_lump(BSP, 0, b'{ "a" "b" } { "c"'), "entity 2 is not a block"),
    "many entities": (Bsp, with_lump(BSP, 0, b"{}" * 20_000), "more entities than the limit of 16,384"),
    "many brushes": (Bsp, with_lump(BSP, 8, bytes(12 * 40_000)), "40,000 brushes, over the limit of 32,768"),
    "BSP as AAS": (Aas, BSP, "not a Quake III AAS file"),
    "half an AAS": (Aas, AAS[:500], "AAS file is truncated"),
    "newer AAS": (Aas, make_aas(YARD_AREAS, 6), "version 6"),
    "missing area": (Aas, make_aas(YARD_AREAS[:3]), "refers to areas that it does not have"),
}


@pytest.mark.parametrize(("reader", "data", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(reader, data, cause):
    with pytest.raises(InputError, match=f"^map: .*{cause}"):
        reader(data, HERE)


def test_an_entity_with_a_missing_model_is_damage():
    bsp = Bsp(yard(thing("func_plat", model="*9")), HERE)
    with pytest.raises(InputError, match="a func_plat refers to a model that it does not have"):
        bsp.model_of(bsp.entities[-1])


@given(st.integers(0, len(BSP) - 1), st.sampled_from([BSP, AAS]))
def test_a_file_cut_anywhere_is_called_truncated(length, data):
    with pytest.raises(InputError, match="truncated"):
        (Bsp if data is BSP else Aas)(data[: length % len(data)], HERE)


def test_a_later_pk3_overrides_an_earlier_one_file_by_file(tmp_path):
    first = make_pk3(tmp_path / "a.pk3", {"maps/one.bsp": b"old", "maps/one.aas": b"aas", "maps/x.jpg": b""})
    (files,) = pk3.list_maps([first, make_pk3(tmp_path / "b.pk3", {"Maps/ONE.bsp": b"new"})]).values()
    assert (files.name, files.bsp.read(), files.aas.read()) == ("one", b"new", b"aas")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "the pk3 is truncated or damaged"),
        (lambda data: b"Rar!" + bytes(99), "this is not a pk3"),
        (lambda data: data[:60] + bytes(40) + data[100:], "maps/yard.bsp: cannot unpack the file"),
    ],
)
def test_a_bad_pk3_is_refused_with_the_cause(tmp_path, spoil, cause):
    path = make_pk3(tmp_path / "yard.pk3", {"maps/yard.bsp": BSP})
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        find_files(str(path)).bsp.read()


def test_a_file_that_unpacks_to_more_than_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pk3, "MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit of 1,000 bytes"):
        find_files(str(make_pk3(tmp_path / "big.pk3", {"maps/big.bsp": bytes(1001)}))).bsp.read()


def test_a_pk3_with_several_maps_or_none_says_so(tmp_path):
    path = make_pk3(tmp_path / "pack.pk3", {"maps/one.bsp": b"1", "maps/two.bsp": b"2"})
    with pytest.raises(InputError, match=r"holds 2 maps\. Name one, as in .*one\. It has: one, two"):
        find_files(str(path))
    assert find_files(str(path / "two")).bsp.read() == b"2"
    with pytest.raises(InputError, match="holds no maps"):
        find_files(str(make_pk3(tmp_path / "skins.pk3", {"skin.tga": b""})))
