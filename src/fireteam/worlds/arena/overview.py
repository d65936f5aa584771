"""The arena as a spectator sees it."""

from fireteam.common.records import reader
from fireteam.game.flags import flags_as_seen
from fireteam.game.overview import Fired, Hurt, Missile, Overview
from fireteam.game.percept import Self
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.state import FIRED, NO_SHOT
from fireteam.worlds.arena.kernels.state import Missile as MissileRecord
from fireteam.worlds.arena.mode_host import ModeHost
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import ArenaState

_read_missile = reader(MissileRecord, "active", "id", "mode", "owner", "position", "velocity")


def read_notes(state: ArenaState) -> None:
    """Turn what the kernels noted into happenings."""
    arena = state.arena
    for note in arena.notes[: arena.note_count]:
        time, player, name = round(note.time, 6), note.player, state.name_cause(note.cause)
        if note.kind == FIRED:
            start, end = Vec(*note.start[:]), Vec(*note.end[:])
            shot = Fired(
                time, player, note.shot, name, note.cause % 2 == 1, start, None if end == start else end
            )
            state.scoreboard.happenings.append(shot)
        else:
            attacker, number = (
                None if player == NOTHING else player,
                None if note.shot == NO_SHOT else note.shot,
            )
            state.scoreboard.happenings.append(Hurt(time, note.victim, attacker, number, name, note.damage))
    arena.note_count = 0


def _missiles(state: ArenaState) -> list[Missile]:
    found = []
    for each in state.arena.missiles[: state.arena.missile_count]:
        active, id, mode, owner, x, y, z, speed_x, speed_y, speed_z = _read_missile(each)
        if active:
            position, velocity = Vec(x, y, z), Vec(speed_x, speed_y, speed_z)
            found.append(Missile(id, owner, state.name_cause(mode), mode % 2 == 1, position, velocity))
    return found


def build_overview(state: ArenaState, players: list[Self], pickups: Pickups, host: ModeHost) -> Overview:
    return Overview(
        state.now,
        players,
        _missiles(state),
        pickups.empty_spots(),
        [loose.item for loose in pickups.loose.values()],
        flags_as_seen(host.flags, {}, players),
        host.points.copy(),
        state.scoreboard.scores,
        state.scoreboard.happenings,
    )
