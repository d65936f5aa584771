"""The arena's part in a mode's rules. It keeps flags and points as data, which changes on rare events."""

from collections.abc import Sequence

from msgspec.structs import replace

from fireteam.common.records import Rows
from fireteam.game.flags import unseen_flag
from fireteam.game.flat.records import FlagRecord, PointRecord
from fireteam.game.flat.writing import flag_row, point_row
from fireteam.game.modes.mode import Participant
from fireteam.game.percept import Flag, Point
from fireteam.game.sides import SIDES
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.kernels.state import Arena
from fireteam.worlds.arena.pickups import landing_place
from fireteam.worlds.arena.state import ArenaState

_FLAGS, _POINTS = Rows(Arena, "flags", FlagRecord), Rows(Arena, "points", PointRecord)
_TOSS_SECONDS = 0.3  # of the carrier's speed, at the most, that a dropped flag travels
_TOSS_KICK = 40.0  # units, at the most, along each axis


class ModeHost:
    """To the kernels a flag or a point is a pickup. Theirs follow those of the item spots."""

    def __init__(self, state: ArenaState, level: Level) -> None:
        """`level` has its points, though the briefing's may hide them."""
        self._state, self.level, self.rules, self.scoreboard = state, level, state.rules, state.scoreboard
        self.players: Sequence[Participant] = state.actors
        self.flags: dict[str, Flag] = {}
        self.points: dict[str, Point] = {}
        names = (*SIDES, *state.settings.traits.points_in_play(level))
        for name in names[len(SIDES) :]:
            state.names.points.number(name)  # in the order of their pickups
        self.by_pickup = dict(enumerate(names, len(level.spots)))  # a flag's side, or a point's name
        self._pickups = {name: state.arena.pickups[index] for index, name in self.by_pickup.items()}

    @property
    def now(self) -> float:
        return self._state.now

    @property
    def score_limit(self) -> int:
        return self._state.settings.score_limit

    def set_flag(self, flag: Flag) -> None:
        actors, detail, old = self._state.actors, self._state.detail, self.flags.get(flag.side)
        if old and old.holder is not None:
            actors[old.holder].life.has_flag = False
        if flag.holder is not None:
            life = actors[flag.holder].life
            life.has_flag, life.protected_until = True, 0.0
        self.flags[flag.side] = flag
        told = replace(unseen_flag(flag.side, flag.state, self.level.bases[flag.side]), holder=flag.holder)
        _FLAGS.write(self._state.arena, [flag_row(told)], SIDES.index(flag.side))
        self._state.arena.flag_count = len(self.flags)
        radius = detail.flag_radius if flag.state == "home" else detail.dropped_flag_radius
        self._lay(flag.side, flag.position, radius, detail.flag_half_height)

    def set_point(self, point: Point) -> None:
        detail = self._state.detail
        self.points[point.name] = point
        told = replace(point, position=self._state.level.points.get(point.name), visible=False)
        arena, names = self._state.arena, self._state.names
        _POINTS.write(arena, [point_row(told, names)], names.points.number(point.name))
        arena.point_count = len(self.points)
        self._lay(point.name, point.position, detail.point_radius, detail.point_half_height)

    def reward(self, player: Participant, deed: str) -> None:
        reward(self._state, self._state.actors[player.id], deed)

    def toss(self, player: Participant) -> Vec | None:
        dice, velocity = self._state.random, Vec(*self._state.actors[player.id].body.velocity)
        kick = Vec(dice.uniform(-1, 1), dice.uniform(-1, 1), 0.0) * _TOSS_KICK
        toss = velocity.flat() * (_TOSS_SECONDS * dice.random()) + kick
        return landing_place(self._state, player.position, toss)

    def _lay(self, name: str, position: Vec | None, radius: float, half_height: float) -> None:
        pickup = self._pickups[name]
        pickup.active, pickup.is_flag = position is not None, True
        pickup.radius, pickup.half_height = radius, half_height
        if position:
            pickup.position[:] = position
