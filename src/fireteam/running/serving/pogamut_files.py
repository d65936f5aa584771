"""Write what Pogamut's bots need to know of a served map, beyond the handshake."""

import contextlib
import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.game.settings import Settings
from fireteam.geometry.solid import Table
from fireteam.levels.level import Map
from fireteam.levels.tools.navmesh import make_navmesh
from fireteam.recording.capture.faces import faces_of
from fireteam.worlds.arena.joinable_world import JoinableArena
from fireteam.worlds.arena.rules_file.maps import map_under
from fireteam.worlds.arena.rules_file.reader import arena_rules
from fireteam.worlds.gamebots.pogamut.meshes import write_geometry, write_navmesh
from fireteam.worlds.gamebots.pogamut.visibility import lines_of_sight, write_matrix
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES
from fireteam.worlds.gamebots.server.navpoints import NavGraph


class _Meshes(NamedTuple):
    navigation: str
    geometry: dict[str, str]  # by suffix


def export_for_pogamut(
    name: str, folder: Path, mode: str | None = None, *, force: bool = False
) -> list[Path]:
    """A set of files for each name under which the map can be served, or for that of `mode`."""
    served = _as_served(name, [choose("mode", mode, GAME_TYPES)] if mode else list(GAME_TYPES))
    files: dict[Path, str | bytes] = {}
    meshes: dict[str, _Meshes] = {}  # most maps are the same in every mode
    for map, graph in served.values():
        if (key := map.layout.fingerprint) not in meshes:
            meshes[key] = _meshes(map)
        files |= {folder / path: content for path, content in _files(map, graph, meshes[key]).items()}
    # Pogamut keeps what it has made of the files, and prefers that to them.
    stale = [folder / each for title in served for each in (f"navmesh/{title}.anm", f"map/{title}.plg")]
    refuse_to_replace(*files, *stale, force=force)
    for path, content in files.items():
        write_file(path, content)
    for path in stale:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot remove the file ({error.strerror})", Place(str(path))) from None
    return list(files)


def _as_served(name: str, modes: list[str]) -> dict[str, tuple[Map, NavGraph]]:
    """By title. The first mode must suit the map, and a title belongs to the first that has it."""
    served: dict[str, tuple[Map, NavGraph]] = {}
    for mode in modes:
        settings = Settings(mode=mode, map=name, red_size=0, blue_size=0)
        unsuitable = contextlib.suppress(InputError) if served else contextlib.nullcontext()
        with unsuitable, contextlib.closing(JoinableArena(settings)) as world:
            graph = NavGraph(world.briefing, world.lifts(), world.overview().points)
            served.setdefault(
                graph.title, (map_under(arena_rules(""), name, settings.traits.variant()), graph)
            )
    return served


def _meshes(map: Map) -> _Meshes:
    navigation = write_navmesh(*make_navmesh(map), map.layout.stage.movement.half_height)
    return _Meshes(navigation, write_geometry(_triangles(map)))


def _files(map: Map, graph: NavGraph, meshes: _Meshes) -> dict[str, str | bytes]:
    title = graph.title
    places = {point.id.removeprefix(f"{title}."): point.position for point in graph.points}
    sight = lines_of_sight(list(places.values()), map.level.can_see)
    files: dict[str, str | bytes] = {
        f"navmesh/{title}.navmesh": meshes.navigation,
        f"VisibilityMatrix-{title}-All.bin": write_matrix(title, places, sight),
    }
    # Pogamut spells this path with a backslash, which outside Windows is a part of the file's name.
    for separator, (suffix, text) in itertools.product("/\\", meshes.geometry.items()):
        files[f"map{separator}{title}{suffix}"] = text
    return files


def _triangles(map: Map) -> Table:
    """Of the brushes that stop a ray."""
    if map.level.triangles is not None:
        return map.level.triangles
    polygons = (face.corners for face in faces_of(map.layout.stage, map.level.graph) if not face.clear)
    return np.array([(first, *pair) for first, *rest in polygons for pair in itertools.pairwise(rest)], float)
