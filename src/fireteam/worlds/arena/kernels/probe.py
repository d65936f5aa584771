"""A trace for a server's clients."""

from fireteam.common.kernel import kernel
from fireteam.common.refs import record_at
from fireteam.geometry.triples import along, flat_unit, load, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.terrain import solid_of
from fireteam.physics.body import sweep
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.missiles import first_body
from fireteam.worlds.arena.kernels.state import Arena


@kernel
def probe(
    arenas: list[Arena],
    start: Triple,
    end: Triple,
    radius: float,
    players: bool,
    spared: int,
) -> tuple[float, Triple, int]:
    """How far a flat disc gets, the normal of what it meets, and the player if it is one."""
    arena = arenas[0]
    fraction, normal, _ = sweep(solid_of(record_at(arenas[0].terrain)), arena.scene, start, end, radius, 0.0)
    if players:
        met, player = first_body(arena, start, end, radius, spared, spared)
        if met < fraction:
            outwards = sub(along(start, sub(end, start), met), load(arena.scene.bodies[player].position))
            return met, flat_unit(outwards), player
    return fraction, normal, NOTHING
