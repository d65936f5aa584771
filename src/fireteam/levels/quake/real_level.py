"""A map as it is in the real game, with a graph made from the game's own navigation data."""

from collections.abc import Mapping

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.levels.graph import Graph
from fireteam.levels.level import Level, make_level
from fireteam.levels.quake.aas import Aas
from fireteam.levels.quake.bsp import WATER, Bsp
from fireteam.levels.quake.game_maps import find_files
from fireteam.levels.quake.layout import build_layout
from fireteam.levels.reading.cache import cached_graph
from fireteam.levels.terrain import Terrain
from fireteam.levels.variant import Variant
from fireteam.physics.movement import Movement


def load_native_level(
    name: str, variant: Variant, movement: Movement, item_types: Mapping[str, str]
) -> Level:
    """In Quake units. `item_types` gives the world's item for each entity class that it has."""
    files = find_files(name)
    bsp = Bsp(files.bsp.read(), files.bsp.place)
    layout = build_layout(bsp, files.name, variant, movement, item_types, swimming=True)
    if files.aas is None:
        cause = f"the map {files.name} comes with no navigation data for bots (an AAS file)"
        raise InputError(cause, None, "Choose another map, or play this one with `--world arena`")
    aas = Aas(files.aas.read(), files.aas.place)

    def make() -> Graph:
        from fireteam.levels.quake.waypoints import build_graph

        return build_graph(aas, layout)

    places = [landmark.position for landmark in layout.landmarks]
    inputs = source_key(__name__), bsp.fingerprint, aas.fingerprint, movement, places, layout.stage.devices
    terrain = Terrain(layout.stage, list(bsp.brushes(0, WATER, Vec(0.0, 0.0, 0.0), 1.0)))
    return make_level(layout, cached_graph(layout.name, inputs, make), terrain)
