"""Where a body stands, for a place that somebody gave roughly."""

from fireteam.common.errors import InputError
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.physics.movement import Movement

_SETTLE = 4.0  # body half-heights by which a place may be above its floor


def standing_at(level: Level, body: Movement, place: object) -> Vec:
    """The place may be on the floor or just above it."""
    point, terrain = as_point(place), level.terrain
    if terrain is None:
        return point
    for lift in (0.5, body.half_height + 1.0, body.half_height + body.step_height):
        if position := terrain.floor_below(point.raised(lift), _SETTLE * body.half_height + lift):
            return position
    raise InputError(f"nobody can stand at {point} on {level.name}", cure="See `fireteam maps show`")
