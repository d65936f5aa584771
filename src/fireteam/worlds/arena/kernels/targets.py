"""A mode's targets: cylinders that stop shots. Python keeps their health."""

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear, meet_cylinder
from fireteam.geometry.triples import ZERO, length, load, sub
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.damage import POWERUP_FACTOR, report
from fireteam.worlds.arena.kernels.state import STRUCK, Arena, Missile


@routine
def first_target(arena: Arena, start: Triple, end: Triple, before: float) -> tuple[float, int]:
    """The first target on a segment and how far along, if that is less than `before`."""
    fraction, found = before, NOTHING
    for index in range(arena.target_count):
        target = arena.targets[index]
        met = meet_cylinder(start, end, load(target.position), target.radius, target.half_height)
        if met < fraction:
            fraction, found = met, index
    return fraction, found


@routine
def strike(arena: Arena, target: int, attacker: int, cause: int, damage: float) -> None:
    if arena.fighters[attacker].life.powerup_until > arena.time:
        damage *= POWERUP_FACTOR
    report(arena, STRUCK, attacker, target, cause, int(damage + 0.5), ZERO)


@routine
def blast_targets(solid: Solid, arena: Arena, missile: Missile, radius: float) -> None:
    centre = load(missile.position)
    for index in range(arena.target_count):
        there = load(arena.targets[index].position)
        share = 1.0 - max(0.0, (length(sub(there, centre)) - arena.targets[index].radius) / radius)
        if share > 0.0 and is_clear(solid, centre, there):
            strike(arena, index, missile.owner, missile.mode, missile.damage * share)
