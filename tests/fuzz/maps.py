"""Maps in each format."""

import io
import json
import shutil
import zipfile

import numpy as np
from fuzz.target import now_and_then
from support.map_drawing import FLOOR, SPAWN, box, entity, world
from support.map_making import ROOM, RULES
from support.paths import SAMPLES
from support.quake_files import QUAKE, thing, yard
from support.quake_files import box as solid

import fireteam as ft
from fireteam.levels.loading import catalogue
from fireteam.levels.mapfile.reader import read_map
from fireteam.levels.mesh.reader import read_mesh
from fireteam.levels.quake.game_maps import find_files
from fireteam.levels.quake.real_level import load_native_level
from fireteam.levels.quake.translate import translate
from fireteam.levels.tools.check import measure
from fireteam.levels.variant import VARIANTS
from fireteam.match.arena_maps import arena_map, map_problems

DRAWN = (
    world(box((300, 300, 0), (600, 600, 200), format="valve"), box((-600, 500, 0), (-500, 600, 9), "*lava"))
    + "".join(entity(f"flag_{side}", origin=f"{x} -400 0") for side, x in (("red", -400), ("blue", 400)))
    + entity("device_lift", box((200, 400, -16), (300, 500, 8), format="primitive"), rise=192, wait=1)
    + entity("device_pad", origin="0 300 0", target="top", arc=99)
    + entity("device_target", origin="450 450 200", targetname="top", angle=3)
    + entity("domination_point", origin="-300 0 0")
    + SPAWN
)
_ROWS = ("".join(f"( {x} {y} {40 * (x == 400)} 0 0 ) " for y in (0, 50, 100)) for x in (300, 400, 500))
_PATCH = "{ patchDef2 { stone ( 3 3 0 0 0 ) (\n" + "".join(f"( {row})\n" for row in _ROWS) + ") } }\n"
QUAKE_DRAWN = (
    entity("worldspawn", FLOOR, _PATCH, fireteam_scale=1, deadly_below=-99)
    + entity("info_player_deathmatch", origin="0 0 24", angles="0 9 0")
    + entity("func_plat", box((200, 400, 0), (300, 500, 80)), lip=8, speed=100, height=60)
    + entity("trigger_push", box((-300, 0, 0), (-240, 60, 8)), angles="-80 0 0", speed=50)
    + entity("trigger_teleport", box((-300, 300, 0), (-240, 360, 80)), target="exit", spawnflags=0)
    + entity("info_teleport_destination", origin="0 -300 0", targetname="exit")
    + entity("item_health", origin="0 -200 0", spawnflags=2)
)
FURNISHED = yard(
    thing("weapon_railgun", (0, 0, 16), spawnflags=0),
    thing("func_plat", model=solid((200, 100, 0), (300, 200, 160)), lip=8),
    thing("trigger_teleport", model=solid((-790, 200, 0), (-750, 290, 80)), target="top"),
    boxes=[solid((-200, 200, 0), (0, 300, 50), planes=[(-0.6, 0, 0.8, 30)])],
    patches=[[[(x, y, 40 * (x == -400)) for y in (100, 150, 200)] for x in (-450, -400, -350)]],
)


SMALL = ROOM + "spawns = [{ at = [0, 0, 0] }]\npads = [{ at = [200, 0, 0], to = [-300, 0, 0], arc = 50 }]\n"


MESH = b"# a floor\nv -30 -0.6 -30\nv 30 -0.6 -30\nv 30 -0.6 \\\n30\nv -30 -0.6 30\nf 1/1/1 2//1 3 -1\n"
_LIFT = b'"navpoints": [["LiftCenter0", 0, -200, 243], ["ControlPoint0", 0, 400, 43],'


def nav_point_seeds():
    sample = (SAMPLES / "mesh-v1.json").read_bytes()
    lifted = sample.replace(b'"navpoints": [', _LIFT).replace(b'[["PlayerStart0"', b'[["LiftCenter0"')
    return [sample, lifted]


def map_user(read):
    return lambda path: _use_layout(read(path), path, now_and_then(path, 4))


def _use_layout(layout, path, with_graph):
    """A graph takes a hundred times as long as the reading, so only some of the small maps get one."""
    low, high = layout.stage.solid.bounds
    if with_graph and np.prod(np.subtract(high, low) + 100) < 3e10:
        catalogue._load.cache_clear()
        map = arena_map(str(path))
        json.dumps(measure(map), allow_nan=False)
        map_problems(map)


def mesh_user(*suffixes):
    """The input takes the place of one of the sample's four files, or of two with a line each."""

    def use(path):
        (folder := path.parent / "level").mkdir(exist_ok=True)
        for sample in SAMPLES.glob("mesh-v1.*"):
            shutil.copyfile(sample, folder / sample.name)
        mesh, parts = folder / "mesh-v1.obj", path.read_bytes().split(b"\n", len(suffixes) - 1)
        for suffix, data in zip(suffixes, parts, strict=False):
            mesh.with_suffix(suffix).write_bytes(data)
        _use_layout(read_mesh(mesh, RULES.movement, RULES.items), mesh, now_and_then(path, 8))

    return use


def use_marks(path):
    low, high = read_map(path, RULES.movement, RULES.items).stage.solid.bounds
    if np.prod(np.subtract(high, low)) < 1e9:
        catalogue._load.cache_clear()
        record = path.with_name("match.ftrec")
        ft.play("stock", "stock", mode="assault", map=path, size=1, minutes=0.1, record=record)


def translated(path):
    return translate(find_files(str(path)), None, RULES.movement, RULES.items)


def use_aas(path):
    path.with_suffix(".bsp").write_bytes(yard())
    load_native_level(str(path.with_suffix(".bsp")), VARIANTS["ctf"], QUAKE, {}).routes().distance(0, 1)


def pk3_seeds():
    """The container alone: what it holds has targets of its own."""
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
            for name in ("maps/yard.bsp", "maps/yard.aas", "levelshots/é.jpg"):
                with archive.open(_entry(name, method), "w", force_zip64=name.endswith("aas")) as member:
                    member.write(b"IBSP" * 9)
        yield buffer.getvalue()


def _entry(name, method):
    entry = zipfile.ZipInfo(name)
    entry.compress_type = method
    return entry


def use_pk3(path):
    found = find_files(str(path))
    for source in filter(None, (found.bsp, found.aas)):
        source.read()
