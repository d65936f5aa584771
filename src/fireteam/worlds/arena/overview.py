"""The arena as a spectator sees it."""

from fireteam.common.records import Rows
from fireteam.game.flags import flags_as_seen
from fireteam.game.overview import Fired, Hurt, Missile, Overview
from fireteam.game.percept import Self
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.state import FIRED, NO_SHOT, Arena, Note
from fireteam.worlds.arena.kernels.state import Missile as MissileRecord
from fireteam.worlds.arena.mode_host import ModeHost
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import ArenaState

_MISSILES = Rows(Arena, "missiles", MissileRecord, "active", "id", "mode", "owner", "position", "velocity")
_NOTES = Rows(Arena, "notes", Note)
_new = tuple.__new__  # makes a Vec without the cost of its own constructor


def read_notes(state: ArenaState) -> None:
    """Turn what the kernels noted into happenings."""
    happenings = state.scoreboard.happenings
    for kind, time, player, cause, shot, victim, damage, *line in _NOTES.of(
        state.memory, state.arena.note_count
    ):
        time, name = round(time, 6), state.name_cause(cause)
        if kind == FIRED:
            start, end = _new(Vec, line[:3]), _new(Vec, line[3:])
            happenings.append(
                Fired(time, player, shot, name, cause % 2 == 1, start, None if end == start else end)
            )
        else:
            attacker = None if player == NOTHING else player
            happenings.append(Hurt(time, victim, attacker, None if shot == NO_SHOT else shot, name, damage))
    state.arena.note_count = 0


def _missiles(state: ArenaState) -> list[Missile]:
    return [
        Missile(
            id, owner, state.name_cause(mode), mode % 2 == 1, _new(Vec, motion[:3]), _new(Vec, motion[3:])
        )
        for active, id, mode, owner, *motion in _MISSILES.of(state.memory, state.arena.missile_count)
        if active
    ]


def build_overview(state: ArenaState, players: list[Self], pickups: Pickups, host: ModeHost) -> Overview:
    scores = [tally.score for tally in state.scoreboard.tallies]
    scene = state.arena.scene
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
        [each.drawn() for each in host.declared.markers.values() if each.is_present],
        host.declared.publications.by_player,
        scores if any(scores) else (),
        [lift.height for lift in scene.devices[: scene.lift_count]],
        {me.id: pitch for me in players if (pitch := state.actors[me.id].life.pitch)},
    )
