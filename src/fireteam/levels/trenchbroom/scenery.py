"""Which of a .map file's shapes are fixed geometry."""

from fireteam.geometry.brushes import Box, box_around
from fireteam.levels.reading.doors import DOOR, role_of
from fireteam.levels.trenchbroom.classes import SCENERY
from fireteam.levels.trenchbroom.entities import Entity, Shape
from fireteam.levels.trenchbroom.hull import hull_or_none

# In the editor's units.
_RIM = 8.0  # by which an effect may be wider than its trigger
_PLATE = 18.0  # the thickest that a pad's own plate can be


def fixed_shapes(entities: list[Entity]) -> list[Shape]:
    triggers = [
        box.grown(_RIM)
        for entity in entities
        if entity.kind in ("trigger_push", "trigger_teleport")
        for box in boxes_of(entity, 1.0)
    ]
    fixed = (entity for entity in entities if is_fixed(entity))
    return [shape for entity in fixed for shape in entity.shapes if not _is_effect(shape, triggers)]


def boxes_of(entity: Entity, scale: float) -> list[Box]:
    """Of each sound brush. An origin brush marks a place, and is no part of the entity."""
    shapes = [each for each in entity.shapes if each.controls is None]
    shapes = [each for each in shapes if not any(s.texture.endswith("origin") for s in each.surfaces)]
    return [brush.bounds for shape in shapes if (brush := hull_or_none(shape, scale))]


def is_fixed(entity: Entity) -> bool:
    if entity.kind in SCENERY:
        return True
    boxes = boxes_of(entity, 1.0) if entity.kind == DOOR else []
    return (
        bool(boxes) and role_of(entity, box_around(corner for box in boxes for corner in box), 1.0).is_floor
    )


def _is_effect(shape: Shape, triggers: list[Box]) -> bool:
    """A beam or a flare in a trigger. Only its shader, which is not read, says that it is not solid."""
    if shape.controls is not None or not any("/nodraw" in surface.texture for surface in shape.surfaces):
        return False
    if not (triggers and (brush := hull_or_none(shape, 1.0))):
        return False
    low, high = brush.bounds
    return any(
        all(box.low[axis] <= low[axis] and high[axis] <= box.high[axis] for axis in (0, 1))
        and low[2] < box.high[2]
        and high[2] > max(low[2], box.low[2] + _RIM) + _PLATE
        for box in triggers
    )
