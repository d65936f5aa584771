import codecs
import dataclasses
import math
import re

import pytest
from support.map_making import ROOM, SAMPLE, SPAWN, feet, load, read, write_map

from fireteam.common.errors import InputError
from fireteam.levels.terrain import Terrain
from fireteam.physics.state import HAZARD, LIFT, PAD, TELEPORT


def test_a_version_1_map_reads_as_it_was_written():
    layout = read(SAMPLE)
    assert {side: feet(base) for side, base in layout.bases.items()} == {
        "red": (0, -2800, 0),
        "blue": (0, 2800, 0),
    }
    assert [feet(post) for post in layout.posts["blue"]] == [(-600, 3000, 256)]
    assert [(spawn.side, round(math.degrees(spawn.yaw))) for spawn in layout.spawns] == [
        ("red", 90),
        ("blue", -90),
        ("red", 60),
        ("blue", -120),
    ]
    assert sorted(feet(spot.position)[1] for spot in layout.spots if spot.type == "adrenaline") == [
        -1700,
        -1500,
        -1300,
        1300,
        1500,
        1700,
    ]
    assert [feet(spot.position) for spot in layout.spots if spot.type == "double_damage"] == [(350, 0, 0)]
    assert sorted(device.kind for device in layout.stage.devices) == sorted([HAZARD, LIFT, PAD, TELEPORT] * 2)
    assert layout.stage.deadly_below == -500


def test_rooms_holes_and_clear_boxes_shape_sight_and_walking():
    terrain = Terrain(read(SAMPLE).stage)
    assert terrain.can_see((0, -2800, 50), (0, -500, 50))
    assert not terrain.can_see((300, -2200, 50), (300, -500, 50))
    assert terrain.can_walk((300, -2600, 44.1), (550, -2600, 44.1))
    across_the_fence = (-550, 400, 44.1), (-550, 600, 44.1)
    assert terrain.can_see(*across_the_fence)
    assert not terrain.can_walk(*across_the_fence)


@pytest.mark.parametrize(
    ("mirror", "x", "y", "yaw"), [("x", -1, 1, 150), ("y", 1, -1, -30), ("rotate", -1, -1, -150)]
)
def test_the_image_of_a_spawn_on_a_ramp_stands_as_high_and_faces_the_mirrored_way(
    tmp_path, mirror, x, y, yaw
):
    rows = f"""mirror = "{mirror}"
        ramps = [{{ min = [100, 100, 0], max = [500, 500, 200], rises = "+x" }}]
        spawns = [{{ at = [400, 300, 150], side = "red", yaw = 30 }}]"""
    red, blue = read(write_map(tmp_path, ROOM + rows)).spawns
    assert blue.position == pytest.approx((400 * x, 300 * y, red.position.z))
    assert (blue.side, math.degrees(blue.yaw)) == ("blue", pytest.approx(yaw))


def test_a_point_on_a_ramp_stands_on_it_and_not_on_the_floor_inside_it(tmp_path):
    rows = """ramps = [{ min = [0, -99, 0], max = [400, 99, 200], rises = "+x" }]
        spawns = [{ at = [100, 0, 50] }]"""
    (spawn,) = read(write_map(tmp_path, ROOM + rows)).spawns
    assert spawn.position.z == pytest.approx((100 + 25) / 2 + 44, abs=0.1)  # on the uphill rim of its feet


def test_a_row_of_items_across_the_mirror_line_is_not_doubled(tmp_path):
    row = 'mirror = "x"\nitems = [{ type = "adrenaline", at = [-100, 0, 0], count = 3, step = [100, 0, 0] }]'
    spots = read(write_map(tmp_path, ROOM + SPAWN + row)).spots
    assert sorted(spot.position.x for spot in spots) == [-100, 0, 100]
    assert [spot.id for spot in spots] == [0, 1, 2]


SAVED_AS = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "capitals": lambda text: re.sub("TRUE|FALSE", lambda word: word[0].lower(), text.upper()).encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_map_reads_alike_however_it_was_saved(tmp_path, save):
    def content(layout):
        fields = dataclasses.asdict(layout)
        solid = [table.tolist() for table in layout.stage.solid]
        return solid, [fields[key] for key in ("spawns", "bases", "posts", "spots")], layout.stage.devices

    (tmp_path / "copy.toml").write_bytes(save(SAMPLE.read_text()))
    assert content(read(tmp_path / "copy.toml")) == content(read(SAMPLE))


# Each is the third line of a map. The error must point at the ^, which is taken out first.
BROKEN = {
    "about = ^nonsense": "not valid TOML",
    "^version = 2": "reads version 1",
    "^version = 2\nfuture = 1": "reads version 1",
    "^itmes = []": "Did you mean 'items'?",
    '^mirror = "z"': "Choose from: ",
    "^about = 5": "expected `str`",
    "^deadly_below = nan": "not a usable number",
    "boxes = [^{ min = [0, 0, 0] }]": "missing key `max`",
    "boxes = [{ min = [0, 0, 0], ^max = [1, 1] }]": "length 3",
    'boxes = [{ min = [0, ^"0", 0], max = [1, 1, 1] }]': "expected `float`",
    "boxes = [{ min = [0, 0, 0], max = [1, ^1e9, 1] }]": "<= 100000",
    "boxes = [^{ min = [0, 0, 0], max = [1, 0, 1] }]": "min must be less than max",
    'ramps = [{ min = [0, 0, 0], max = [1, 1, 1], ^rises = "up" }]': "+x",
    "prisms = [^{ outline = [[0, 0], [9, 0], [1, 1], [0, 9]], bottom = 0, top = 9 }]": "not convex",
    "prisms = [^{ outline = [[0, 0], [9, 0], [0, 9]], bottom = 9, top = 9 }]": "bottom must be less",
    "lifts = [{ min = [0, 0, 0], max = [1, 1, 1], ^rise = 0 }]": "> 0",
    'items = [^{ type = "flak_canon", at = [0, 0, 0] }]': "Did you mean 'flak_cannon'?",
    'items = [^{ type = "minigun", at = [590, 0, 0] }]': "nobody can stand at the minigun",
    'items = [^{ type = "minigun", at = [0, 0, 300] }]': "nobody can stand at the minigun",
    'items = [{ type = "minigun", at = [0, 0, 0], ^count = 21 }]': "<= 20",
    "pads = [^{ at = [200, 0, 0], to = [900, 0, 0] }]": "jump pad's landing",
    '^flags = [{ at = [0, 0, 0], side = "red" }]': "only one side has a flag",
    'flags = [{ at = [0, 0, 0], side = "red" }, ^{ at = [9, 0, 0], side = "red" }]': "a second red flag",
    'posts = [{ at = [0, 0, 0], ^side = "green" }]': "unknown side",
    "teleporters = [^{ at = [200, 0, 0], to = [-200, 0, 0] }, { at = [-200, 0, 0], to = [200, 0, 0] }]": (
        "touches the teleporter of line 3"
    ),
    "add_links = [^{ from = [0, 0, 0], to = [0, 0, 0] }]": "ends where it starts",
}
WHOLE = {
    **{ROOM + SPAWN + line: cause for line, cause in BROKEN.items()},
    "^" + ROOM + "Rooms = []": "given twice",
    ROOM
    + "boxes = [{ min = [0, 0, 0], max = [99, 99, 80] }]\nspawns = [^{ at = [50, 50, -99] }]": "at the spawn",
    "^" + SPAWN: "nothing to stand on",
    "^" + ROOM: "no spawn for red",
    ROOM + '^spawns = [{ at = [0, 0, 0], side = "red" }]': "no spawn for blue",
    ROOM + "deadly_below = 100\nspawns = [^{ at = [0, 0, 0] }]": "lower than `deadly_below`",
    ROOM
    + "hazards = [{ min = [0, 0, 0], max = [9, 9, 9] }]\n^[[spawns]]\nat = [0, 0, 0]": "hazard of line 2",
}


@pytest.mark.parametrize(("text", "cause"), WHOLE.items(), ids=WHOLE.values())
def test_a_broken_map_names_file_line_column_and_cause(tmp_path, text, cause):
    before = text[: text.index("^")].split("\n")
    path = write_map(tmp_path, text.replace("^", ""))
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        read(path)
    assert str(caught.value).startswith(f"{path}:{len(before)}:{len(before[-1]) + 1}: ")


def rows(key, row, count):
    return (
        f"{key} = [" + "".join(f"{{ {row.replace('#', str(index))} }},\n" for index in range(count)) + "]\n"
    )


def hall(reach, height):
    return f"rooms = [{{ min = [-{reach}, -{reach}, 0], max = [{reach}, {reach}, {height}] }}]\n" + SPAWN


CUBE = "min = [#, #, 200], max = [3000, 3000, 300]"
TOO_MUCH = {
    "more boxes": ROOM + SPAWN + rows("boxes", CUBE, 2001),
    "more cuts (boxes": ROOM + SPAWN + rows("boxes", CUBE, 500) + rows("holes", CUBE, 500),
    "more cuts (pieces": SPAWN + rows("rooms", "min = [#, #, #], max = [#.5, #.5, #.5]", 2000),
    "more brushes": ROOM
    + SPAWN
    + rows("ramps", 'min = [0, 0, 0], max = [9, 9, 99999], rises = "+x", stairs = true', 2000),
    "more lifts, hazards": ROOM + SPAWN + rows("hazards", CUBE, 257),
    "more spawns": ROOM + rows("spawns", "at = [#, 0, 0]", 129),
    "more items": ROOM + SPAWN + rows("items", 'type = "adrenaline", at = [#, 0, 0]', 513),
    "covers more": hall(30_000, 300),
    "fills more": hall(10_000, 90_000),
    "more floor": hall(12_000, 300),
}


@pytest.mark.parametrize(("cause", "text"), TOO_MUCH.items(), ids=TOO_MUCH)
def test_a_map_over_a_limit_is_refused_before_its_graph_is_made(tmp_path, cause, text):
    with pytest.raises(InputError, match=re.escape(cause) + ".* the limit of") as caught:
        load(tmp_path, text)
    assert caught.value.place.file.endswith("test.toml")


def test_marks_are_mirrored_keep_their_values_and_become_nodes(tmp_path, graph_cache):
    rows = """mirror = "x"
        marks = [{ kind = "goal", at = [410, 130, 0], yaw = 30, values = { name = "well", worth = 2 } }]"""
    level = load(tmp_path, ROOM + SPAWN + rows).level
    assert [(mark.kind, feet(mark.position), round(math.degrees(mark.yaw))) for mark in level.marks] == [
        ("goal", (410, 130, 0), 30),
        ("goal", (-410, 130, 0), 150),
    ]
    assert all(mark.values == {"name": "well", "worth": 2} for mark in level.marks)
    assert {mark.position for mark in level.marks} <= set(level.graph.nodes)


@pytest.mark.parametrize("values", ["{ worth = nan }", "{ worth = [1] }", "3"])
def test_a_mark_with_a_bad_value_names_its_line(tmp_path, values):
    with pytest.raises(InputError, match=r"test\.toml:3"):
        read(
            write_map(
                tmp_path, ROOM + SPAWN + f'marks = [{{ kind = "a", at = [0, 0, 0], values = {values} }}]'
            )
        )
