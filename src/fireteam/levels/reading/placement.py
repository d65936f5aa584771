"""Put what a map's source gives as a point on the floor under it."""

import itertools
import math

from fireteam.common.read_only import read_only
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Layout
from fireteam.levels.terrain import Terrain
from fireteam.physics.stage import Stage

_NUDGES = (0.0, 7.0, -7.0, 27.0, -27.0)  # units sideways, to make room for a body where an item just fits
_LIFTS = (1.0, 18.0, 36.0, -39.0)  # units from the point to the feet: on a slope, or under a low ceiling
_OFFSETS = [
    Vec(x, y, z)
    for x, y in sorted(itertools.product(_NUDGES, _NUDGES), key=lambda pair: math.hypot(*pair))
    for z in _LIFTS
]


def find_footing(terrain: Terrain, point: Vec, fall: float) -> Vec | None:
    """The position of a body that stands at most `fall` under the point, or right beside it."""
    rules = terrain.stage.movement
    for offset in _OFFSETS:
        floor = terrain.floor_below(point.raised(rules.half_height) + offset, fall)
        if floor and terrain.has_footing(floor):
            # In sight from just above the point, or from knee height if that is sunk in a slope or a step.
            beside = Vec(floor.x, floor.y, point.z)
            if any(terrain.can_see(beside.raised(up), floor) for up in (1.0, rules.step_height + 1.0)):
                return floor
    return None


def with_headroom(layout: Layout) -> Stage:
    """Floors are sought from the top of the solid's box down, which under an open sky misses the highest."""
    stage, places = layout.stage, layout.places()
    solid, terrain = stage.solid, Terrain(stage)
    top = solid.bounds.high[2] + 2 * stage.movement.half_height
    if len(solid.tree) == 1 or not any(terrain.can_see(place, (place.x, place.y, top)) for place in places):
        return stage
    tree = solid.tree.copy()
    tree[0, 5] = top  # the root is a branch, so its box stops nothing
    return stage._replace(solid=solid._replace(tree=read_only(tree)))
