"""The arena's part in a mode's rules: its rounds, its end, and flags and points as data for the kernels."""

import math
import random
from collections.abc import Sequence

from msgspec.structs import replace

from fireteam.common.errors import choose
from fireteam.common.records import Rows
from fireteam.game.flags import unseen_flag
from fireteam.game.flat.records import FlagRecord, PointRecord
from fireteam.game.flat.writing import flag_row, point_row
from fireteam.game.modes.mode import GameMode, Participant, attach
from fireteam.game.percept import Flag, Point
from fireteam.game.settings import Settings
from fireteam.game.sides import SIDES
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.kernels.state import Arena
from fireteam.worlds.arena.lives import Lives
from fireteam.worlds.arena.mode_calls import ModeCalls
from fireteam.worlds.arena.mode_markers import ModeMarkers
from fireteam.worlds.arena.mode_player import ModePlayer
from fireteam.worlds.arena.pickups import Pickups, landing_place
from fireteam.worlds.arena.state import Actor, ArenaState

_FLAGS, _POINTS = Rows(Arena, "flags", FlagRecord), Rows(Arena, "points", PointRecord)
_TOSS_SECONDS = 0.3  # of the carrier's speed, at the most, that a dropped flag travels
_TOSS_KICK = 40.0  # units, at the most, along each axis


class ModeHost:
    """To the kernels a flag or a point is a pickup. Theirs follow those of the item spots."""

    def __init__(self, state: ArenaState, level: Level, kind: type[GameMode]) -> None:
        """`level` has its points, though the briefing's may hide them."""
        self._state, self.level, self.rules, self.scoreboard = state, level, state.rules, state.scoreboard
        self.random = random.Random(f"mode {state.settings.seed}")
        self.flags: dict[str, Flag] = {}
        self.points: dict[str, Point] = {}
        names = (*SIDES, *state.settings.traits.points_in_play(level))
        for name in names[len(SIDES) :]:
            state.names.points.number(name)  # in the order of their pickups
        self.by_pickup = dict(enumerate(names, len(level.spots)))  # a flag's side, or a point's name
        self._pickups = {name: state.arena.pickups[index] for index, name in self.by_pickup.items()}
        self.pickups, self.calls = Pickups(state, reserved=len(names)), ModeCalls(state, kind)
        self.mode, self.lives = self.calls.mode, Lives(state, self.pickups, self.calls)
        self.players: Sequence[Participant] = tuple(ModePlayer(each.id, self.lives) for each in state.actors)
        self.calls.players = self.players
        self.declared = attach(self.mode, self)
        self.markers = ModeMarkers(state, self.declared, self.calls)
        if self.calls.has("on_pickup"):
            self.pickups.on_take = self._tell_of_pickup

    def start(self) -> None:
        self._reset_lives()
        self.calls.run(self.mode.on_start)
        self.declared.wants_round = False
        self.calls.run(self.mode.on_round)

    def finish_tick(self, seconds: float) -> None:
        declared = self.declared
        if declared.markers:
            self.markers.touch_zones(seconds)
        if not declared.ended:
            self.calls.run(self.mode.on_tick, seconds)
        if declared.wants_round and not declared.ended:
            self._begin_round()

    def _begin_round(self) -> None:
        declared = self.declared
        declared.round, declared.round_began, declared.wants_round = declared.round + 1, self.now, False
        for actor in self._state.actors:
            self.lives.remove(actor)
            actor.fighter.adrenaline = 0.0
        self._state.arena.missile_count = 0
        self.pickups.reset()
        self._reset_lives()
        self.calls.run(self.mode.on_round)

    def _reset_lives(self) -> None:
        for actor in self._state.actors:
            actor.lives = self.mode.lives

    def _tell_of_pickup(self, actor: Actor, item_type: str, spot: int | None) -> None:
        self.calls.run(self.mode.on_pickup, self.players[actor.id], item_type, spot)

    @property
    def now(self) -> float:
        return self._state.now

    @property
    def settings(self) -> Settings:
        return self._state.settings

    def place_item(self, item_type: str, position: Vec) -> None:
        kind = choose("item", item_type, self.rules.items)
        self.pickups.add_loose(kind, position, self.rules.items[kind].ammo, math.inf)

    def remove_item(self, spot: int) -> None:
        self.pickups.remove_for_good(spot)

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
