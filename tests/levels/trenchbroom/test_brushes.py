"""The text of a .map file, and the solids that it describes."""

import contextlib
import itertools

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from support.map_drawing import FLOOR, FORMATS, SPAWN, box, box_faces, brush, entity, line_of, read, world

from fireteam.common.errors import InputError
from fireteam.geometry.brushes import Box, Brush
from fireteam.levels.terrain import Terrain
from fireteam.levels.trenchbroom import solid, syntax
from fireteam.levels.trenchbroom.contents import Contents, contents_of
from fireteam.levels.trenchbroom.hull import hull

pytestmark = pytest.mark.usefixtures("graph_cache")

CUBE = box_faces((100, 100, 0), (164, 164, 64))
# An arch from x = 200 to 400, whose crown is half as high as its middle control points.
PATCH = """{
patchDef2
{
stone
( 3 3 0 0 0 )
(
( ( 200 -100 0 0 0 ) ( 200 0 0 0 0 ) ( 200 100 0 0 0 ) )
( ( 300 -100 400 0 0 ) ( 300 0 400 0 0 ) ( 300 100 400 0 0 ) )
( ( 400 -100 0 0 0 ) ( 400 0 0 0 0 ) ( 400 100 0 0 0 ) )
)
}
}
"""


def shape_of(text):
    return syntax.parse(entity("worldspawn", text), "test.map")[0].shapes[0]


def triples(low, high):
    return st.tuples(*[st.integers(low, high)] * 3)


@given(
    triples(-9000, 9000), triples(1, 4000), st.sampled_from(list(FORMATS)), st.randoms(use_true_random=True)
)
def test_a_box_is_the_same_in_every_format_and_by_any_points_on_its_planes(low, size, format, dice):
    high = tuple(a + b for a, b in zip(low, size, strict=True))
    faces = []
    for a, b, c in np.array(box_faces(low, high)):
        start = a + dice.randint(-9, 9) * (b - a) + dice.randint(-9, 9) * (c - a)
        second = start + dice.randint(1, 9) * (b - a)
        points = [start, second, start + dice.randint(1, 9) * (c - a) + dice.randint(-9, 9) * (b - a)]
        turn = dice.randrange(3)
        faces.append(points[turn:] + points[:turn])
    faces += dice.sample(faces, dice.randrange(3))  # a repeated face does no harm
    dice.shuffle(faces)
    assert hull(shape_of(brush(faces, format=format)), 1.0) == Brush(Box(low, high))


@given(st.lists(triples(-300, 300), min_size=4, max_size=12, unique=True))
def test_a_slanted_brush_holds_what_qhull_says(corners):
    corners = np.array(corners)
    assume(np.linalg.svd(corners - corners.mean(axis=0))[1][2] > 1)
    outside = ConvexHull(corners)
    faces = []
    for (a, b, c), plane in zip(corners[outside.simplices], outside.equations, strict=True):
        if side := np.cross(c - a, b - a) @ plane[:3]:
            faces.append([a, b, c] if side > 0 else [a, c, b])
    bounds, planes, _ = hull(shape_of(brush(faces)), 1.0)
    assert np.allclose(bounds, [corners.min(axis=0), corners.max(axis=0)], atol=0.01)
    probes = np.random.default_rng(0).uniform(*bounds, (300, 3))
    ours = np.array(planes).reshape(-1, 4)
    depth = (probes @ outside.equations[:, :3].T + outside.equations[:, 3]).max(axis=1)
    inside = (probes @ ours[:, :3].T <= ours[:, 3]).all(axis=1)
    assert (inside == (depth < 0))[abs(depth) > 0.01].all()


def test_a_body_does_not_rest_on_the_air_beside_a_sharp_ridge(tmp_path):
    # The ridge climbs along x, so the brush's box is far above most of it, and its sides are nearly upright.
    a, b, c, d = (100, 0, 0), (500, -20, 0), (500, 20, 0), (500, 0, 200)
    layout = read(tmp_path, world(brush([[a, b, c], [a, d, b], [a, c, d], [b, d, c]])) + SPAWN)
    feet = Terrain(layout.stage).floor_below((200, 0, 400), 400).z - 44
    assert feet == pytest.approx((200 + 25 - 100) / 2, abs=0.1)


def test_a_patch_is_as_solid_as_its_curve(tmp_path):
    terrain = Terrain(read(tmp_path, world(PATCH) + SPAWN).stage)
    assert terrain.can_see((0, 0, 205), (600, 0, 205))
    assert not terrain.can_see((0, 0, 190), (600, 0, 190))
    assert terrain.can_see((300, -300, 100), (300, 300, 100))


@pytest.mark.parametrize(
    ("textures", "contents"),
    [
        ("__TB_empty sky4 common/caulk {grate lavarock stone/waterworn skip paperclip", Contents.SOLID),
        ("stone_portal castle/archportal", Contents.SOLID),
        ("common/areaportal common/clusterportal common/portal", Contents.NOTHING),
        ("clip CLIP common/playerclip e1u1/clip fireteam/clip", Contents.CLIP),
        ("trigger hint hintskip common/skip common/nodraw common/botclip origin *teleport", Contents.NOTHING),
        ("*lava1 *slime0 liquids/lavahell common/lavacaulk fireteam/lava", Contents.DEADLY),
        ("*04water1 !c2a5 liquids/clear_calm1 fireteam/water", Contents.WATER),
    ],
)
def test_a_texture_says_what_a_brush_is(textures, contents):
    for texture, format in itertools.product(textures.split(), FORMATS):
        assert contents_of(shape_of(brush(CUBE, texture, format)).surfaces) is contents, (texture, format)


@pytest.mark.parametrize("format", ["quake2", "quake2 valve", "primitive"])
def test_so_do_the_flags_of_its_faces(format):
    for bits, contents in [
        ("8 0", Contents.DEADLY),
        ("32 0", Contents.WATER),
        ("196608 0", Contents.CLIP),
        ("0 256", Contents.NOTHING),
        ("134217728 4", Contents.SOLID),
    ]:
        assert contents_of(shape_of(brush(CUBE, "stone", format, bits)).surfaces) is contents


def test_one_drawn_face_makes_a_brush_solid():
    text = brush(CUBE, "common/nodraw").replace("common/nodraw", '"my stone"', 1)
    assert contents_of(shape_of(text).surfaces) is Contents.SOLID


def test_keys_are_read_as_the_editor_writes_them():
    text = (
        '; a remark\n{ "WAD" "C:\\wads\\"\n"message" "a \\"b\\" // {c}" // d\n"wad" "again" "two" "x\ny"\n}'
    )
    keys = {"wad": "C:\\wads\\", "message": 'a \\"b\\" // {c}', "two": "x\ny"}
    assert syntax.parse(text, "test.map")[0].keys == keys


@pytest.mark.parametrize(
    ("bad", "cause", "lines_in"),
    [
        (brush(CUBE[:5]), "is open: its 5 faces", 0),
        (brush(CUBE[:1]), "is open", 0),
        (brush([*CUBE[:5], CUBE[5][::-1]]), "is open", 0),
        (brush([face[::-1] for face in CUBE]), "has no volume", 0),
        (brush([*CUBE, CUBE[0][::-1]]), "has no volume", 0),
        ("{\n\n}\n", "has no volume", 0),
        (brush([*CUBE, [(0, 0, 0), (1, 1, 1), (2, 2, 2)]]), "on one line", 7),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_brush_that_encloses_nothing_is_skipped_with_a_note(tmp_path, bad, cause, lines_in):
    text = world(bad) + SPAWN
    for layout in (read(tmp_path, text), read(tmp_path, text)):  # the second from the cache
        (note,) = layout.left_out
        assert f":{line_of(text, bad) + lines_in}: brush 1 of entity 0 (worldspawn)" in note and cause in note
        assert layout.notes == [f"{note}. It is skipped."]
        assert len(layout.stage.solid.tree) == 1


@pytest.mark.parametrize(
    ("bad", "cause", "lines_in"),
    [
        (box((0, 0, 0), (200_000, 8, 8)), "beyond the limit", 0),
        (brush(CUBE).replace("164", "1e999", 1), "has a point beyond", 1),
        (brush(CUBE).replace("164", "16,4", 1), "cannot read", 1),
        (brush(CUBE)[:-2] + FLOOR, "which begins on line 11", 7),
        (brush(CUBE * 43), "more faces than the limit of 256", 258),
        (PATCH.replace("3 3 0", "4 3 0"), "must be odd", 0),
        (PATCH.replace("3 3 0", "5 3 0"), "one of 5 rows", 9),
        (PATCH.replace("400 100 0", "1e999 100 0"), "beyond the limit", 0),
        (PATCH.replace("patchDef2", "brushDef3"), "is a brushDef3", 0),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_brush_is_named_with_its_line(tmp_path, bad, cause, lines_in):
    text = world(bad) + SPAWN
    with pytest.raises(InputError, match=cause) as caught:
        read(tmp_path, text)
    assert "brush 1 of entity 0 (worldspawn)" in caught.value.cause
    assert caught.value.place.line == line_of(text, bad) + lines_in


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        *(
            (syntax, name)
            for name in ("MAX_ENTITIES", "MAX_KEYS", "MAX_TEXT", "MAX_SHAPES", "MAX_FACE_PAIRS")
        ),
        (solid, "MAX_FACETS"),
    ],
)
def test_limits_are_enforced(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=r"limit of 1\b"):
        read(tmp_path, world(PATCH) + SPAWN)


WHOLE = (
    world(PATCH, brush(CUBE, "*lava", "primitive"), fireteam_scale=1, deadly_below=-99)
    + entity("device_lift", FLOOR, rise=64)
    + entity("trigger_push", brush(CUBE, format="valve"), angles="-80 0 0", speed=50)
    + entity("device_pad", origin="-200 0 0", target="a", arc=9)
    + entity("device_target", origin="-400 0 0", targetname="a", angle=3)
    + entity("item_health", origin="0 -200 0", spawnflags=2)
    + SPAWN
).split(" ")
SCRAPS = st.sampled_from(
    [*'{}()[]"\n\\;0', "", "//", "-1", "1e999", "nan", "9" * 5000, "²", '"0"\n', "1e-320"]
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(range(len(WHOLE))), SCRAPS | st.text(max_size=5), max_size=3))
def test_no_damage_crashes_the_reader(tmp_path_factory, damage):
    text = " ".join(damage.get(index, word) for index, word in enumerate(WHOLE))
    try:
        layout = read(tmp_path_factory.getbasetemp(), text)
    except InputError as error:
        assert damage and error.place.file.endswith("test.map")
    else:
        assert np.isfinite(layout.stage.solid.tree).all() and layout.spawns


@given(st.integers(1, len(" ".join(WHOLE))))
def test_a_file_cut_short_is_never_read_as_part_of_an_entity(length):
    text = " ".join(WHOLE)[:length]
    with contextlib.suppress(InputError):
        syntax.parse(text, "test.map")
        assert text.count("{") == text.count("}")
