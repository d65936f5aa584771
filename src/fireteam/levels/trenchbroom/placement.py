"""Put a map's entities on its floors."""

from fireteam.geometry.solid import Solid
from fireteam.geometry.vec import Vec
from fireteam.levels.reading.placement import find_footing
from fireteam.levels.terrain import Terrain
from fireteam.levels.trenchbroom.entities import Entity
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Stage

FLOOR_UNDER = "Put a floor under it"

_FALL = 8192.0  # units, the furthest that an entity drops to its floor


class Placement:
    def __init__(self, solid: Solid, movement: Movement, scale: float) -> None:
        self.movement, self.scale = movement, scale
        self.terrain = Terrain(Stage(solid, movement))

    def footing(self, entity: Entity) -> Vec | None:
        """The position of a body that stands under the entity, or right beside it."""
        return find_footing(self.terrain, entity.origin * self.scale, _FALL)

    def stand(self, entity: Entity) -> Vec:
        if position := self.footing(entity):
            return position
        point = (entity.origin * self.scale).raised(1.0)
        if self.terrain.can_see(point, point.raised(-_FALL)):
            raise entity.error(f"is at {entity.origin}, where it hangs over nothing", FLOOR_UNDER)
        wide, tall = (2 * size / self.scale for size in (self.movement.radius, self.movement.half_height))
        cure = f"It needs a floor under it, and room {wide:.0f} wide and {tall:.0f} high"
        raise entity.error(f"is at {entity.origin}, where nobody can stand", cure)
