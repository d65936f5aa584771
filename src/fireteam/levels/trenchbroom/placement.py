"""Put a map's entities on its floors."""

import itertools
import math

from fireteam.geometry.solid import Solid
from fireteam.geometry.vec import Vec
from fireteam.levels.terrain import Terrain
from fireteam.levels.trenchbroom.entities import Entity
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Stage

_FALL = 8192.0  # units, the furthest that an entity drops to its floor
_NUDGES = (0.0, 7.0, -7.0, 27.0, -27.0)  # units sideways, to make room for a body where an item just fits
_LIFTS = (1.0, 18.0, 36.0, -39.0)  # units from the origin to the feet: on a slope, or under a low ceiling
_OFFSETS = [
    Vec(x, y, z)
    for x, y in sorted(itertools.product(_NUDGES, _NUDGES), key=lambda pair: math.hypot(*pair))
    for z in _LIFTS
]


class Placement:
    def __init__(self, solid: Solid, movement: Movement, scale: float) -> None:
        self.movement, self.scale = movement, scale
        self.terrain = Terrain(Stage(solid, movement))

    def footing(self, entity: Entity) -> Vec | None:
        """The position of a body that stands under the entity, or right beside it."""
        terrain, centre = self.terrain, (entity.origin * self.scale).raised(self.movement.half_height)
        for offset in _OFFSETS:
            floor = terrain.floor_below(centre + offset, _FALL)
            if floor and self._in_sight(entity, floor) and terrain.has_footing(floor):
                return floor
        return None

    def stand(self, entity: Entity) -> Vec:
        if position := self.footing(entity):
            return position
        wide, tall = (2 * size / self.scale for size in (self.movement.radius, self.movement.half_height))
        cure = f"It needs a floor under it, and room {wide:.0f} wide and {tall:.0f} high"
        raise entity.error(f"is at {entity.origin}, where nobody can stand", cure)

    def _in_sight(self, entity: Entity, position: Vec) -> bool:
        """From just above the origin, or from knee height if that is sunk in a slope or a step."""
        origin = entity.origin * self.scale
        heights = (1.0, self.movement.step_height + 1.0)
        beside = Vec(position.x, position.y, origin.z)
        return any(self.terrain.can_see(beside.raised(height), position) for height in heights)
