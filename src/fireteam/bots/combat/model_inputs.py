"""What a weapon model is told about a fight. Samples and decisions both get it from here."""

import math

from fireteam.bots.memory.contacts import Contact
from fireteam.game.percept import Self

# Lengths are in the world's units, speeds in units a second and the angle in radians.
INPUTS = ("distance", "angle", "speed", "sideways", "height", "own_speed", "skill")

Situation = tuple[float, float, float, float, float, float, float]  # in the order of INPUTS


def situation(me: Self, enemy: Contact, skill: int) -> Situation:
    (x, y, z), (to_x, to_y, to_z) = me.position, enemy.position
    x, y, height = to_x - x, to_y - y, to_z - z
    vx, vy, vz = enemy.velocity
    return (
        math.hypot(x, y, height),
        abs(math.remainder(enemy.yaw - me.yaw, math.tau)),
        math.hypot(vx, vy, vz),
        abs(vx * y - vy * x) / (math.hypot(x, y) or 1.0),
        height,
        math.hypot(*me.velocity),
        float(skill),
    )
