"""Find a map by name or path, and load it with its cached graph."""

import functools
from collections.abc import Collection
from pathlib import Path

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Layout
from fireteam.levels.level import Map, make_level
from fireteam.levels.loading.lookup import files_of, find_map
from fireteam.levels.mapfile.reader import read_map
from fireteam.levels.mesh.reader import read_mesh
from fireteam.levels.quake.pk3 import MapFiles
from fireteam.levels.quake.translate import translate
from fireteam.levels.reading.cache import cached_graph
from fireteam.levels.terrain import Terrain
from fireteam.levels.tools.check import refuse_lost_objectives
from fireteam.levels.trenchbroom.reader import read_drawn_map
from fireteam.levels.variant import Variant
from fireteam.physics.movement import Movement


def load_map(
    name: str, movement: Movement, item_types: Collection[str], variant: Variant | None = None
) -> Map:
    """A map that has not changed is loaded once in a process. A Quake map's entities differ by `variant`."""
    source = find_map(name)
    try:
        files = files_of(source) if isinstance(source, Path) else [source.bsp.path]
        stamp = tuple((each.st_ino, each.st_mtime_ns, each.st_size) for each in map(Path.stat, files))
    except OSError:
        stamp = ()  # the reader says what is wrong
    return _load_playable(source, stamp, movement, tuple(item_types), variant)


@functools.lru_cache(maxsize=8)
def _load_playable(
    source: Path | MapFiles,
    stamp: object,
    movement: Movement,
    item_types: tuple[str, ...],
    variant: Variant | None,
) -> Map:
    has_variants = not isinstance(source, Path) or _is_drawn(source)
    map = _load(source, stamp, movement, item_types, variant if has_variants else None)
    try:
        refuse_lost_objectives(map, variant.objectives if variant else None)
    except InputError as error:
        if isinstance(source, Path):
            raise
        explain_wait(f"{error.place}: warning: {error.cause}.")  # a compiled map cannot be edited
    return map


def _is_drawn(source: Path) -> bool:
    return source.suffix.lower() == ".map"


@functools.lru_cache(maxsize=8)
def _load(
    source: Path | MapFiles,
    _stamp: object,
    movement: Movement,
    item_types: tuple[str, ...],
    variant: Variant | None,
) -> Map:
    if not isinstance(source, Path):
        layout, reader = translate(source, variant, movement, item_types), translate.__module__
    elif _is_drawn(source):
        layout, reader = read_drawn_map(source, variant, movement, item_types), read_drawn_map.__module__
    elif source.suffix.lower() == ".obj":
        layout, reader = read_mesh(source, movement, item_types), read_mesh.__module__
    else:
        layout, reader = read_map(source, movement, item_types), read_map.__module__
    for note in layout.notes:
        explain_wait(note)
    return Map(layout, make_level(layout, _graph(layout, reader), Terrain(layout.stage)))


def _graph(layout: Layout, reader: str) -> Graph:
    def make() -> Graph:
        from fireteam.levels.generate.build import build_graph

        return build_graph(layout)

    makers = source_key("fireteam.levels.generate.build"), source_key(reader)
    return cached_graph(layout.name, (makers, layout.fingerprint, layout.stage.movement), make)
