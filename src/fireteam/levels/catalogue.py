"""Find a map by name or path, and load it with its cached graph."""

import contextlib
import functools
import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from fireteam.common.cache import cache_folder, source_key
from fireteam.common.errors import InputError
from fireteam.common.files import write_file
from fireteam.common.waiting import explain_wait
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Layout
from fireteam.levels.level import Level
from fireteam.levels.mapfile import read_map
from fireteam.levels.queries import Terrain
from fireteam.levels.shipped import find_map
from fireteam.physics.movement import Movement


class Map(NamedTuple):
    layout: Layout  # for a world, and for pictures
    level: Level  # for bots


def load_map(name: str, movement: Movement, item_types: Collection[str]) -> Map:
    """A map that has not changed is loaded once in a process."""
    path = find_map(name)
    try:
        status = path.stat()
        stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
    except OSError:
        stamp = (0, 0, 0)  # the reader says what is wrong
    return _load(path, stamp, movement, tuple(item_types))


@functools.lru_cache(maxsize=8)
def _load(path: Path, _stamp: tuple[int, ...], movement: Movement, item_types: tuple[str, ...]) -> Map:
    layout = read_map(path, movement, item_types)
    graph, terrain = _graph(layout), Terrain(layout.stage)
    return Map(
        layout, Level(layout.name, graph, layout.spawns, layout.spots, layout.bases, layout.posts, terrain)
    )


def _graph(layout: Layout) -> Graph:
    makers = source_key("fireteam.levels.generate.build"), source_key("fireteam.levels.mapfile")
    key = hashlib.sha256(repr((makers, layout.fingerprint, layout.stage.movement)).encode()).hexdigest()
    path = cache_folder() / "graphs" / f"{key[:32]}.npz"
    with contextlib.suppress(Exception):  # absent, or damaged in any of the ways that zip and numpy report
        return Graph.from_bytes(path.read_bytes())
    explain_wait(f"Making the navigation graph of {layout.name}. It is kept until the map changes.")
    from fireteam.levels.generate.build import build_graph

    graph = build_graph(layout)
    with contextlib.suppress(InputError):  # a full disk costs only time
        write_file(path, graph.to_bytes())
    return graph
