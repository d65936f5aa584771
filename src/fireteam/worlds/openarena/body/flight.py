"""Steering in the air, where the game gives a tenth of the control that it gives on the ground."""

import math

from fireteam.geometry.vec import Triple, Vec
from fireteam.physics.movement import LinkKind, Movement
from fireteam.physics.stage import Stage

_ON_COURSE = 80.0  # units per second by which a flight may be off and still be meant for its goal
_NEAR_MISS = 48.0  # units by which a flight may miss a device and still be meant for it
_PROBE, _LONGEST = 0.04, 4.0  # seconds: between the points of a flight that are tried, and to the last


def correction(offset: Vec, velocity: Triple, rules: Movement) -> Vec | None:
    """The change of velocity that brings a body down at `offset`; None if it will not get that high."""
    x, y, up = velocity
    spare = up * up - 2 * rules.gravity * offset.z
    if spare <= 0.0:
        return None
    seconds = max((up + math.sqrt(spare)) / rules.gravity, _PROBE)
    return Vec(offset.x / seconds - x, offset.y / seconds - y, 0.0)


def next_device(stage: Stage, here: Vec, velocity: Triple, goal: Vec) -> tuple[Vec, float] | None:
    """Where a flight from a pad meets another pad or a teleporter on its way to `goal`, and in how long."""
    rules = stage.movement
    error = correction(goal - here, velocity, rules)
    if error is not None and error.length < _ON_COURSE:
        return None
    others = [
        device._replace(bounds=device.bounds.grown(_NEAR_MISS))
        for device in stage.devices
        if device.kind in (LinkKind.PAD, LinkKind.TELEPORT) and not device.touches(here, rules)
    ]
    for step in range(1, int(_LONGEST / _PROBE)):
        seconds = step * _PROBE
        point = (here + Vec(*velocity) * seconds).raised(-rules.gravity * seconds**2 / 2)
        if error is not None and point.z < goal.z and velocity[2] < rules.gravity * seconds:
            break
        for device in others:
            if device.touches(point, rules):
                return (Vec(*device.bounds.low) + device.bounds.high) * 0.5, seconds
    return None
