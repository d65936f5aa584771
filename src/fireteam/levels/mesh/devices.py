"""Jump pads, teleporters and lifts, which a mesh lacks, from the nav points that mark them."""

import itertools
from collections.abc import Sequence

from fireteam.geometry.brushes import Box, box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.rays import cast
from fireteam.levels.reading.devices import pad_between
from fireteam.levels.terrain import Terrain
from fireteam.physics.stage import Device
from fireteam.physics.state import LIFT

PADS, TELEPORTER, LIFT_CENTRE = ("utjumppad", "jumppad"), "teleporter", "liftcenter"

_ARCS = (150.0, 75.0, 300.0, 500.0)  # units above the higher end at which a pad's flight may peak
_FLIGHT_PARTS = 16
_LIFT_REACH = 150.0  # units from a lift's centre to its edge, where no wall is nearer
_LIFT_SECONDS, _LIFT_WAIT = 1.0, 2.0


def pad(start: Vec, end: Vec, terrain: Terrain) -> Device:
    """With the first arc that nothing is in the way of."""
    rules = terrain.stage.movement

    def is_open(device: Device) -> bool:
        times = [part / _FLIGHT_PARTS for part in range(_FLIGHT_PARTS + 1)]
        bulge = rules.gravity * device.seconds**2 / 2
        path = [(start + (end - start) * time).raised(bulge * time * (1.0 - time)) for time in times]
        heights = (1.0 - rules.half_height, rules.half_height)
        legs = list(itertools.pairwise(path))
        return all(terrain.can_see(a.raised(up), b.raised(up)) for a, b in legs for up in heights)

    pads = [pad_between(start, end, arc, rules) for arc in _ARCS]
    return next(filter(is_open, pads), pads[0])


def lift(centre: Vec, exits: Sequence[Vec], terrain: Terrain) -> Device | None:
    """It fills its shaft, and runs from the height of its lowest exit to that of its highest."""
    rules, heights = terrain.stage.movement, [at.z for at in (centre, *exits)]
    top, rise = min(heights) - rules.half_height + 1.0, max(heights) - min(heights)
    if rise <= rules.step_height:
        return None
    edges = []
    for way in (Vec(1.0, 0.0, 0.0), Vec(-1.0, 0.0, 0.0), Vec(0.0, 1.0, 0.0), Vec(0.0, -1.0, 0.0)):
        starts = (Vec(centre.x, centre.y, z) for z in (top + rules.step_height, top + rise - 3.0))
        walls = (cast(terrain.stage.solid, at, at + way * _LIFT_REACH).distance for at in starts)
        # An exit at the bottom is where a bot waits, so it stays clear of the platform.
        waits = (
            (at - centre).dot(way) - rules.radius - 2.0 for at in exits if _lies_towards(at - centre, way)
        )
        edges.append(centre + way * max(min(*walls, *waits), rules.radius))
    (west, south, _), (east, north, _) = box_around(edges)
    platform = Box((west, south, top - rules.step_height), (east, north, top))
    return Device(LIFT, platform, seconds=_LIFT_SECONDS, wait=_LIFT_WAIT, rise=rise)


def _lies_towards(offset: Vec, way: Vec) -> bool:
    return offset.dot(way) >= max(abs(offset.x), abs(offset.y))
