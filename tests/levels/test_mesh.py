import gzip
import itertools
import json
import math
import random
import re
from collections import Counter

import numpy as np
import pytest
from support.mesh_making import GROUND, POINTS, box, hills, write_level

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.geometry.solid import pack
from fireteam.geometry.triangles import triangle_brushes
from fireteam.geometry.vec import Vec
from fireteam.levels.generate.floor import Floor
from fireteam.levels.generate.prover import Prover
from fireteam.levels.mesh import obj
from fireteam.levels.mesh.dealing import deal_items
from fireteam.levels.mesh.points_file import PointsFile, parse_points, write_points
from fireteam.levels.rays import cast
from fireteam.levels.terrain import Terrain
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.movement import LinkKind
from fireteam.physics.stage import Stage
from fireteam.recording.archive import Archive
from fireteam.worlds.arena.rules import load_rules

pytestmark = pytest.mark.usefixtures("graph_cache")

RULES = load_rules()[0]
SAMPLE = """{
"version": 1,
"map": "CTF-Yard",
"navpoints": [
["PlayerStart0", -700, -300, 43], ["PlayerStart1", 700, 300, 43], ["PlayerStart2", 0, 300, 0],
["xRedFlagBase0", -800, 0, 80], ["xBlueFlagBase0", 800, 0, 80],
["InventorySpot4", 0, 0, 43], ["InventorySpot5", 0, -200, 43]
],
"links": [["PlayerStart0", "InventorySpot4"]],
"items": {"InventorySpot4": "Flak_Cannon", "InventorySpot5": null},
"item_ids": {"InventorySpot4": "FlakCannonPickup0"},
"teams": {"PlayerStart0": "Blue", "PlayerStart1": "red", "PlayerStart2": null},
"yaws": {"PlayerStart0": 90},
"line_of_sight": []
}"""


def load(folder, *args, **keys):
    return arena_map(str(write_level(folder, *args, **keys)))


def test_a_ray_meets_a_triangle_where_the_algebra_says():
    dice = np.random.default_rng(0)
    for triangle in dice.uniform(-100, 100, (60, 3, 3)):
        for flat in (triangle, triangle * (1, 1, 0), np.array([*triangle[:2], triangle[0] + (0, 0, 90)])):
            solid = pack(triangle_brushes(flat[None]))
            for start, end in dice.uniform(-100, 100, (10, 2, 3)):
                sides = np.array([flat[1] - flat[0], flat[2] - flat[0], start - end]).T
                u, v, share = np.linalg.solve(sides, start - flat[0])
                margin = min(u, v, 1 - u - v, share, 1 - share)
                if abs(margin) > 0.05:
                    assert cast(solid, Vec(*start), Vec(*end)).hit == (margin > 0)


def test_rough_ground_that_is_nowhere_too_steep_can_be_walked_in_every_direction():
    dice = random.Random(0)
    bumps = {at: dice.uniform(-12, 12) for at in itertools.product(range(-1000, 1001, 100), repeat=2)}
    faces = hills(lambda x, y: -0.45 * abs(x) + 0.25 * y + bumps[x, y])
    stage = Stage(pack(triangle_brushes(np.array(faces, float))), RULES.movement)
    places = [(dice.uniform(-900, 900), dice.uniform(-400, 400), 900.0) for _ in range(400)]
    stands = [Terrain(stage).floor_below(place, 2000.0) for place in places]
    assert all(stands)
    assert Prover(stage).can_walk(np.array(stands[::2]), np.array(stands[1::2])).all()


def test_a_file_of_version_1_gives_names_items_and_sides(tmp_path, capsys):
    path = write_level(tmp_path)
    path.with_suffix(".json").write_text(SAMPLE)
    level = arena_map(str(path)).level
    named = {point.position: point for point in level.nav_points}
    assert level.name == "CTF-Yard"
    assert level.bases["red"] == pytest.approx((-800, 0, 44), abs=0.2)
    assert [(named[at].id, named[at].item_id, kind) for _, kind, at in level.spots] == [
        ("InventorySpot4", "FlakCannonPickup0", "flak_cannon")
    ]
    assert [spawn.side for spawn in level.spawns] == ["blue", "red", None]
    assert level.spawns[0].yaw == math.pi / 2
    assert len(named) == 7 and named.keys() <= set(level.graph.nodes)
    assert "entry" not in capsys.readouterr().err


def test_what_is_written_reads_back(tmp_path):
    file = parse_points(SAMPLE, tmp_path, RULES.items)
    assert parse_points(write_points(file), tmp_path, RULES.items) == file
    assert '"version": 1' in write_points(PointsFile(navpoints=file.navpoints))


def test_missing_items_and_sides_are_dealt_and_the_user_is_told(tmp_path, capsys):
    spots = [
        ["InventorySpot0", -500, 300, 43],
        ["InventorySpot1", 500, -300, 43],
        ["InventorySpot2", 0, 0, 43],
    ]
    level = load(tmp_path, GROUND, POINTS + spots).level
    assert [spawn.side for spawn in level.spawns] == ["red", "blue"]
    assert [spot.type for spot in level.spots] == ["shock_rifle", "shock_rifle", "super_shield"]
    said = capsys.readouterr().err
    assert "2 of the 2 spawns have no entry" in said and "3 of the 3 item spots have no entry" in said


@pytest.mark.parametrize("seed", range(5))
def test_neither_side_is_dealt_more_than_vials_over_the_other(seed):
    dice = random.Random(seed)
    xs = [dice.choice((-1, 1)) * dice.uniform(1000, 4000) for _ in range(60)]
    spots = {str(n): Vec(x, dice.uniform(-2000, 2000), 0) for n, x in enumerate(xs)}
    bases = {"red": Vec(-4000, 0, 0), "blue": Vec(4000, 0, 0)}
    dealt = deal_items(spots, list(bases.values()), bases)
    red, blue = (Counter(dealt[id] for id in spots if sign * spots[id].x > 0) for sign in (-1, 1))
    assert {*(red - blue), *(blue - red)} <= {"health_vial"}
    assert len([kind for kind in red if kind in RULES.weapons]) == 7
    assert (
        {"super_shield", "double_damage"}
        <= {*deal_items(spots, [bases["red"]], {}).values()}
        <= {*RULES.items}
    )


def test_the_exporters_pyramid_on_a_flag_is_no_wall_but_one_elsewhere_is(tmp_path):
    def pyramid(x):
        base = [(x - 75, -75, 80), (x + 75, -75, 80), (x + 75, 75, 80), (x - 75, 75, 80)]
        return [base, *([a, b, (x, 0, 280)] for a, b in itertools.pairwise([*base, base[0]]))]

    path = write_level(tmp_path, GROUND + pyramid(-800) + pyramid(800) + pyramid(0))
    level = arena_map(str(path)).level
    assert level.can_see((-800, -400, 100), (-800, 400, 100))
    assert not level.can_see((0, -400, 100), (0, 400, 100))
    result = ft.play("rush", "rush", map=str(path), size="1:0", minutes=0.5)
    assert result.score["red"] >= 2


def test_floors_inside_rocks_and_under_the_ground_get_no_nodes_but_a_stepping_stone_does(tmp_path):
    banks = box((-1000, -500, -300), (-400, 500, 0)) + box((400, -500, -300), (1000, 500, 0))
    map = load(tmp_path, banks + box((-300, -200, -300), (300, 200, 0)), deadly_below=-400)
    assert map_problems(map) == []

    heights = Floor(map.layout, Prover(map.layout.stage)).cells[:, 2]
    assert heights == pytest.approx(44, abs=0.2)


def test_a_recording_holds_only_the_sides_that_players_can_see(tmp_path):
    room = box((-1000, -500, 0), (1000, 500, 400))
    path = write_level(tmp_path, room + box((-50, -50, -300), (50, 50, -200)))
    ft.play("rush", "rush", map=str(path), minutes=0.01, record=tmp_path / "match.ftr")
    faces = Archive(tmp_path / "match.ftr").level.faces
    assert len(faces) == 12
    assert all(np.dot(np.subtract((0, 0, 200), face.corners[0]), face.normal) > 0 for face in faces)
    assert [face.normal for face in faces if face.floor] == [(0, 0, 1)] * 2


def test_a_real_link_is_used_only_if_our_movement_can_follow_it(tmp_path):
    ledges = box((-1000, -500, -50), (-400, 500, 500)) + box((300, -500, -50), (1000, 500, 0))
    points = [["PlayerStart0", -500, 0, 543], ["JumpSpot0", 400, 0, 43]]
    graph = load(tmp_path, ledges, points, links=[["JumpSpot0", "PlayerStart0"]]).level.graph
    across = [
        (round(link.start.x), round(link.end.x)) for link in graph.links if link.start.x * link.end.x < 0
    ]
    assert across == [(-500, 400)]


def test_pads_teleporters_and_lifts_are_made_from_their_points(tmp_path):
    towers = [face for x in (-500, 0, 500) for face in box((x - 150, 200, 0), (x + 150, 500, 400))]
    points = [
        ["PlayerStart0", 0, -400, 43],
        *(["UTJumppad0", -500, -200, 43], ["JumpSpot0", -500, 350, 443]),
        *(["Teleporter0", 0, -100, 43], ["Teleporter1", 0, 420, 443]),
        *(["LiftCenter0", 500, 110, 43], ["LiftExit0", 500, -80, 43], ["LiftExit1", 500, 300, 443]),
    ]
    targets = {"UTJumppad0": "JumpSpot0", "Teleporter0": "Teleporter1", "Teleporter1": "Teleporter0"}
    links = [["LiftExit0", "LiftCenter0"], ["LiftCenter0", "LiftExit1"]]
    map = load(tmp_path, GROUND + towers, points, targets=targets, links=links, yaws={"Teleporter1": -90})
    assert map_problems(map) == [] and map.layout.left_out == []
    assert {LinkKind.PAD, LinkKind.TELEPORT, LinkKind.LIFT} <= {link.kind for link in map.level.graph.links}


def test_a_file_from_a_modelling_tool_reads_like_a_bare_one(tmp_path):
    text = (
        "mtllib level.mtl\no Plane\n# From C:\\maps\\\nv -1 0 -1 0.5 0.5 0.5\n"
        "\xa0v\xa01 0 -1\n\tv  1 0 1 # a corner\n"
        "v -1e0 0.5 \\\n1\nvn 0 1 0\nvt 0 0\ns off\nusemtl Grass\nf 1/1/1 2//1 3/1 4\nl 1 2\n"
    )
    assert obj.parse_triangles(text, tmp_path, 10.0, Vec(1, 2, 3)).tolist() == [
        [[-9, -8, 3], [11, -8, 3], [11, 12, 3]],
        [[-9, -8, 3], [11, 12, 3], [-9, 12, 8]],
    ]
    assert obj.parse_numbers("1.5, -2, 3\n", tmp_path, 3) == [1.5, -2, 3]


def test_a_point_in_the_air_is_left_out_and_a_change_of_a_companion_is_noticed(tmp_path):
    assert load(tmp_path).layout.left_out == []
    path = tmp_path / "level.json"
    path.write_text(path.read_text().replace("[\n  [", '[["PathNode0", 0, 0, 900],\n  [', 1))
    assert arena_map(str(tmp_path / "level.obj")).layout.left_out == [
        f"{path}:2: PathNode0 is at (0, 0, 900), where nobody can stand"
    ]


def test_a_link_to_an_unknown_point_is_listed_as_left_out(tmp_path):
    (note,) = load(tmp_path, links=[["PlayerStart0", "PlayerStrat1"]]).layout.left_out
    assert "such as 'PlayerStrat1'" in note


SQUARE = "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\n"


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        (".scale", None, "level.obj: level.scale is missing"),
        (".centre", None, "level.centre is missing"),
        (".json", None, "level.json is missing"),
        (".scale", "82,5", "level.scale:1: the file must hold one number"),
        (".scale", "0", "must be above 0"),
        (".scale", "1", "only 40 units across"),
        (".scale", "20", "4 of the 4 nav points tried are on no floor"),
        (".scale", "1e9", "level.obj:1: at a scale of 1e+09"),
        (".centre", "10 30", "must hold 3 numbers"),
        (".centre", "10 -20 500", "Check level.scale and level.centre"),
        (".obj", "", "no faces"),
        (".obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3", "no floor"),
        (".obj", "v 0 0\n", "level.obj:1: a vertex needs three numbers"),
        (".obj", "v 0 \\\n0 0\nv 0 nan 0\n", "level.obj:3: a vertex needs three finite"),
        (".obj", SQUARE + "f" + " 1" * 200 + " 9", "level.obj:5: the mesh has more triangles"),
        (".obj", SQUARE + "f 1 2", "level.obj:5: a face needs three"),
        (".obj", SQUARE + "f 0 1 2", "level.obj:5: the face names a vertex"),
        (".obj", SQUARE + "f 1 2 5", "level.obj:5: the face names a vertex"),
        (".obj", SQUARE + "v 7 0 4\nf 1 2 3 4 5\nf 4 1 2 3\nf 4 5 1 2 3", "the face is not convex"),
        (
            ".obj",
            SQUARE + "f 1 2 3 4\n" * 51,
            "level.obj:55: the mesh has more triangles than the limit of 100",
        ),
        (".json", "{\n,", "level.json:2:1: this is not JSON"),
        (".json", "[" * 100_000, "not a file of nav points"),
        (".json", "9" * 5000, "not a file of nav points"),
        (".json", SAMPLE.replace('"PlayerStart1": "red"', '"PlayerStart0": "red"'), "has two entries"),
        (".json", SAMPLE.replace("InventorySpot5", "Hütte"), "'Hütte' is no id"),
        (".json", SAMPLE.replace('"line_of_sight": []', '"deadly_below": 99'), "lower than `deadly_below`"),
        (
            ".json",
            SAMPLE.replace("InventorySpot", "ControlPoint").replace("0, -200", "0, -150"),
            "level.json:7: ControlPoint5 is within 200 of ControlPoint4",
        ),
        (
            ".json",
            json.dumps({"navpoints": POINTS + [[f"PathNode{n}", n / 9, 0, 43] for n in range(1100)]}),
            "more pairs of places than the limit of 500,000",
        ),
        (".json", '{"version": 2}', "of version 2"),
        (".json", '{"navpoints": [["a", 1, 2]]}', "$.navpoints[0]"),
        (".json", '{"navpoints": []}', "no spawns"),
        (".json", SAMPLE.replace('"items"', '"itmes"'), "level.json:10: unknown key 'itmes'"),
        (".json", SAMPLE.replace("Flak_Cannon", "flak"), "level.json:10: unknown item 'flak'"),
        (".json", SAMPLE.replace('["PlayerStart2', '["PlayerStart1'), "is the id of two"),
        (".json", SAMPLE.replace('0": 90', '9": 90'), "level.json:13: 'PlayerStart9' is not among"),
        (".json", SAMPLE.replace("CTF-Yard", "a} {b"), "is no name"),
        (".json", SAMPLE.replace("-800, 0, 80", "NaN, 0, 80"), "beyond the limit"),
        (".json", SAMPLE.replace("-800, 0, 80", "-800, 0, 800"), "level.json:6: xRedFlagBase0 is at"),
        (".json", SAMPLE.replace("xRedFlagBase0", "PathNode0"), "xBlueFlagBase0 has no counterpart"),
        (".json", SAMPLE.replace('"red", "PlayerStart2": null', '"blue", "PlayerStart2": "blue"'), "for red"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, monkeypatch, suffix, text, message):
    monkeypatch.setattr(obj, "MAX_TRIANGLES", 100)
    path = write_level(tmp_path)
    path.with_suffix(suffix).unlink() if text is None else path.with_suffix(suffix).write_text(text, "utf-8")
    with pytest.raises(InputError, match=re.escape(message)):
        arena_map(str(path))


def test_the_points_of_every_real_level_are_read(shared):
    paths = list((shared / "data/gamebots/maps").glob("*.json"))
    assert [parse_points(path.read_text(), path, RULES.items).map for path in paths] == [
        p.stem for p in paths
    ]
    assert len(paths) == 24


def test_red_can_reach_its_flag_and_leave_it_on_lostfaith(shared, tmp_path):
    """Only red's base, since the whole level is slow to load."""
    source = shared / "data/ut2004-geometry/CTF-Lostfaith"
    scale, centre = (source.with_suffix(suffix).read_text().split() for suffix in (".scale", ".centre"))
    text = gzip.decompress(source.with_suffix(".obj.gz").read_bytes()).decode()
    triangles = obj.parse_triangles(text, source, float(*scale), Vec(*(float(each) for each in centre)))
    low, high = (1300, -6000), (2700, -4900)
    near = np.all((triangles.max(axis=1)[:, :2] > low) & (triangles.min(axis=1)[:, :2] < high), axis=1)
    every = json.loads((shared / "data/gamebots/maps/CTF-Lostfaith.json").read_text())["navpoints"]
    points = [
        [id.replace("xRedFlagBase", "PlayerStart"), x, y, z]
        for id, x, y, z in every
        if low[0] < x < high[0] and low[1] < y < high[1] and z > 550
    ]
    map = load(tmp_path, triangles[near].tolist(), points)
    assert len(map.level.nav_points) == len(points) > 5
    assert map_problems(map) == []
