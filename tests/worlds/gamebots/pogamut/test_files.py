"""The files that Pogamut loads, read by its rules, and real levels on the server."""

import hashlib
import itertools
import json
import re
import struct
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from matplotlib.path import Path as Outline
from scipy import sparse
from support.mesh_making import GROUND, POINTS, box, write_level
from support.served_arena import served_arena
from support.server_peers import Site, graph_of
from typer.testing import CliRunner

from fireteam.cli.main import app
from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.match.arena_maps import arena_map
from fireteam.running.serving.pogamut_files import export_for_pogamut
from fireteam.worlds.gamebots.client.level.nav_points import fetch_points
from fireteam.worlds.gamebots.pogamut.visibility import lines_of_sight, write_matrix

DEVICES = str(Path(__file__).parents[3] / "support" / "devices.toml")
UP = np.array([0.0, 0.0, 1.0])


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def rows(path, word, kind):
    lines = path.read_text().split("\n")
    assert lines.pop() == "" and all(re.fullmatch(r"[vpf]( -?[\d.]+){3,}", line) for line in lines)
    return [[kind(each) for each in line.split()[1:]] for line in lines if line[0] == word]


def served_graph(map, mode):
    with Site(map=str(map), mode=mode) as site:
        lines = site.connect().say("READY")
    return lines, *graph_of(lines)


def named_in(matrix):
    """The ids and places, each of which is three doubles and a string."""
    data = matrix.read_bytes()
    found = re.finditer(rb"t\x00.([A-Za-z]+\d+)p(?:sq|x)", data, re.DOTALL)
    return {it[1].decode(): struct.unpack(">3d", data[it.start() - 24 : it.start()]) for it in found}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    export_for_pogamut(DEVICES, folder)
    return folder


@pytest.fixture(scope="module")
def mesh(folder):
    path = folder / "navmesh/CTF-devices.navmesh"
    return np.array(rows(path, "v", float)), rows(path, "p", int)


def test_each_name_of_the_map_gets_its_files(folder):
    forms = "navmesh/{}.navmesh", "VisibilityMatrix-{}-All.bin", "map/{}.obj", "map/{}.scale", "map/{}.centre"
    forms += tuple(form.replace("/", "\\") for form in forms[2:])
    expected = {folder / form.format(title) for form in forms for title in ("CTF-devices", "DM-devices")}
    assert {path for path in folder.rglob("*") if path.is_file()} == expected


def test_polygons_are_convex_and_clockwise_and_meet_only_along_whole_edges(mesh):
    vertices, polygons = mesh
    edges = Counter(pair for each in polygons for pair in itertools.pairwise([*each, each[0]]))
    assert set(edges.values()) == {1} and len(polygons) < 400
    for polygon in polygons:
        sides = np.diff(vertices[[*polygon, *polygon[:2]]], axis=0)
        turns = np.cross(sides[:-1], sides[1:])[:, 2]
        assert turns.max() < 1e-3 and np.sum(turns < -1) == 4
    for a, b in edges:
        gaps = [np.linalg.norm(vertices - vertices[end], axis=1) for end in (a, b)]
        assert np.sum(gaps[0] + gaps[1] < gaps[0][b] + 1e-6) == 2  # no vertex lies within an edge


def test_a_body_can_walk_straight_across_any_polygon(mesh):
    (vertices, polygons), level = mesh, arena_map(DEVICES).level
    for polygon in polygons:
        for a, b in itertools.combinations(vertices[polygon] + UP * 34, 2):
            assert level.can_walk(Vec(*a), Vec(*b)), (a, b)


def test_what_the_graph_joins_by_a_walk_the_mesh_joins_too(mesh):
    (vertices, polygons), graph = mesh, arena_map(DEVICES).level.graph
    owner = {pair: n for n, each in enumerate(polygons) for pair in itertools.pairwise([*each, each[0]])}
    joins = np.array([(n, owner[b, a]) for (a, b), n in owner.items() if (b, a) in owner]).T
    matrix = sparse.coo_array((np.ones(joins.shape[1]), tuple(joins)), (len(polygons),) * 2)
    stretch, under = sparse.csgraph.connected_components(matrix)[1], {}
    for number, polygon in enumerate(polygons):
        heights = vertices[polygon, 2]
        for node in np.flatnonzero(Outline(vertices[polygon, :2]).contains_points(graph.points[:, :2])):
            if heights.min() < graph.points[node, 2] < heights.max() + 100:
                under[node] = stretch[number]
    assert len(under) > 0.95 * len(graph.points)
    walks = [(a, b) for a, b, kind in zip(graph.starts, graph.ends, graph.kinds, strict=True) if kind == 0]
    assert all(under[a] == under[b] for a, b in walks if a in under and b in under)


def test_no_link_passes_through_a_vertex_at_which_pogamut_would_hang(mesh):
    _, points, links = served_graph(DEVICES, "ctf")
    for id, ends in links.items():
        start = np.array(points[id].vector("Location"))
        for end in ends:
            way = np.array(points[end].vector("Location")) - start
            assert np.abs(np.cross(mesh[0] - start, way)[:, 2]).min() > 1e-6 * np.linalg.norm(way[:2]) - 1e-12


def test_rays_meet_the_triangles_where_they_meet_the_arena(folder):
    path, level = folder / "map/CTF-devices.obj", arena_map(DEVICES).level
    assert [path.with_suffix(it).read_text() for it in (".scale", ".centre")] == ["1\n", "0 0 0\n"]
    a, b, c = np.array(rows(path, "v", float))[:, [0, 2, 1]][np.array(rows(path, "f", int)) - 1].swapaxes(
        0, 1
    )
    dice, verdicts = np.random.default_rng(0), []
    for start, end in dice.choice(level.graph.points, (150, 2)) + dice.uniform(-9, 9, (150, 2, 3)):
        sides = np.stack([b - a, c - a, np.broadcast_to(start - end, a.shape)], axis=2)
        u, v, share = np.linalg.solve(sides, (start - a)[..., None])[..., 0].T
        clear = not np.any(np.min([u, v, 1 - u - v, share, 1 - share], axis=0) >= 0)
        verdicts.append((clear, level.can_see(Vec(*start), Vec(*end))))
    assert set(verdicts) == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("size", "digest"),
    [
        (3, "83f6906f348cea31fbf72f1b1a014249826f0a4ad1875887ccfcc20ff3fdb107"),
        (70, "5c8833a93e10802986d3c1e42f4aaa252fbc73bbee48e4b2a7d9b345653dbde8"),
    ],
)
def test_a_matrix_is_byte_for_byte_what_pogamut_saves(size, digest):
    """The digests are of the same matrices, as saved by Pogamut 3.8.1 on Java 17."""
    places = {f"PathNode{n}": Vec(n, -2.5 * n, 44.0) for n in range(size)}
    bits = [sum(1 << other for other in range(size) if (one + other) % 3 != 1) for one in range(size)]
    assert hashlib.sha256(write_matrix("DM-x", places, bits)).hexdigest() == digest


def test_places_are_in_sight_over_a_low_wall_but_not_a_high_one():
    def can_see(a, b):
        return all(a.z > top for x, top in ((1, 60), (3, 200)) if min(a.x, b.x) < x < max(a.x, b.x))

    assert lines_of_sight([Vec(x, 0.0, 44.0) for x in (0, 2, 4)], can_see) == [0b011, 0b011, 0b100]


@pytest.mark.parametrize(("mode", "title"), [("ctf", "CTF"), ("dm", "DM"), ("tdm", "DM")])
def test_the_matrix_names_the_points_as_the_server_does(folder, mode, title):
    lines, points, _ = served_graph(DEVICES, mode)
    level = lines.last("NFO")["Level"]
    assert level == f"{title}-devices"
    named = named_in(folder / f"VisibilityMatrix-{level}-All.bin")
    assert [f"{level}.{id}" for id in named] == list(points)
    served = [line.vector("Location") for line in points.values()]
    assert np.allclose(list(named.values())[1:], served[1:], atol=0.01)  # the first follows its class


def test_the_command_replaces_nothing_unless_forced_and_then_drops_what_pogamut_made_of_it(tmp_path):
    (stale := tmp_path / "navmesh/DM-devices.anm").parent.mkdir()
    stale.touch()
    with pytest.raises(InputError, match="--force"):
        export_for_pogamut(DEVICES, tmp_path, "dm")
    assert list(tmp_path.rglob("*.*")) == [stale]
    result = run("maps", "export", DEVICES, "--pogamut", tmp_path, "--mode", "DM", "--force")
    assert {*map(Path, result.stdout.splitlines())} == set(tmp_path.rglob("*.*")) - {stale}
    assert not stale.exists()


@pytest.mark.parametrize(
    ("map", "mode", "complaint"),
    [
        ("crucible", "ctf", "has no"),
        ("crucible", "dom", "unknown mode"),
        ("absent.toml", None, "cannot read"),
    ],
)
def test_what_cannot_be_served_is_not_exported(tmp_path, map, mode, complaint):
    with pytest.raises(InputError, match=complaint):
        export_for_pogamut(map, tmp_path, mode)
    assert not any(tmp_path.iterdir())


REAL_POINTS = [
    *POINTS,
    ["InventorySpot175", 0, 300, 43],
    ["InventorySpot3", 200, 300, 43],
    ["PathNode0", 400, 0, 43],
    ["xDomPointA0", -500, 200, 43],
    ["xDomPointB0", 500, -200, 43],
    ["UTJumppad4", -400, -300, 43],
    ["JumpSpot9", 0, -300, 343],
]


@pytest.fixture(scope="module")
def real_level(tmp_path_factory):
    return write_level(
        tmp_path_factory.mktemp("level"),
        [*GROUND, *box((-150, -450, 0), (150, -150, 300))],
        REAL_POINTS,
        map="CTF-Yard",
        items={"InventorySpot175": "flak_cannon", "InventorySpot3": None},
        item_ids={"InventorySpot175": "xWeaponBase22"},
        teams={"PlayerStart0": "blue", "PlayerStart1": "red"},
        targets={"UTJumppad4": "JumpSpot9"},
    )


def test_a_served_real_level_keeps_its_name_and_ids_in_every_mode(real_level, tmp_path):
    export_for_pogamut(str(real_level), tmp_path)
    assert len(rows(tmp_path / "map/CTF-Yard.obj", "f", int)) == 14
    named = named_in(tmp_path / "VisibilityMatrix-CTF-Yard-All.bin")
    for mode in ("ctf", "dm", "ddom"):
        lines, points, links = served_graph(real_level, mode)
        assert lines.last("NFO")["Level"] == "CTF-Yard"
        assert set(points) == {f"CTF-Yard.{id}" for id in named}
        assert {id for id in named if not id.startswith("Extra")} == {id for id, *_ in REAL_POINTS}
        for id, x, y, _ in REAL_POINTS:
            assert points[f"CTF-Yard.{id}"].vector("Location")[:2] == pytest.approx((x, y), abs=1)
        assert "JumpPad" in points["CTF-Yard.UTJumppad4"] and links["CTF-Yard.UTJumppad4"]
        (item,) = lines.all("INV")
        assert (item["Id"], item["NavPointId"]) == ("CTF-Yard.xWeaponBase22", "CTF-Yard.InventorySpot175")


def test_a_level_fetched_from_a_server_plays_with_its_items_teams_and_devices(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with served_arena(map=DEVICES, mode="ctf") as address:
        assert run("maps", "points", address).stdout == "CTF-devices.json\n"
    for suffix in (".obj", ".scale", ".centre"):
        (tmp_path / f"CTF-devices{suffix}").write_bytes((folder / f"map/CTF-devices{suffix}").read_bytes())
    original, copy = arena_map(DEVICES), arena_map("CTF-devices.obj")

    def facts(map):
        things = [(it.type, it.position) for it in map.level.spots]
        things += [(it.side, it.position) for it in map.level.spawns] + [*map.level.bases.items()]
        devices = sorted(device.kind for device in map.layout.stage.devices)
        return sorted((name, round(at.x), round(at.y)) for name, at in things), devices

    (things, devices), (copied_things, copied_devices) = facts(original), facts(copy)
    assert copied_things == things and copy.layout.notes == []
    assert copied_devices == devices[2:]  # no point tells of the two hazards
    assert json.loads((tmp_path / "CTF-devices.json").read_text())["version"] == 1
    _, points, _ = served_graph("CTF-devices.obj", "ctf")
    assert {f"CTF-devices.{each.id}" for each in copy.level.nav_points} <= set(points)


@pytest.mark.parametrize("address", ["localhost", "gamebots99://localhost", "arena"])
def test_points_come_only_from_a_gamebots2004_address(address):
    with pytest.raises(InputError, match="Write gamebots://HOST"):
        fetch_points(address)
