"""What a person in the arena gets to know after a step: a bot's percept, and the shots and signs in sight."""

import math
from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fireteam.game import overview
from fireteam.game.events import Event
from fireteam.game.overview import Happening, Overview, seen_from_outside
from fireteam.game.percept import Percept, Player, Self
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.state import Actor, ArenaState

_STEEP = math.radians(40)  # of pitch, beyond which the screen can show what lies behind
_TRAIL = 200.0  # units of an unseen player's shot that show where it lands


class PersonView(NamedTuple):
    known: Overview  # the part of the truth that the person knows, which lacks other players' vitals
    percept: Percept | None  # None while dead
    events: Sequence[Event]
    burst: Sequence[int]  # the missiles of the last view that have ended since
    turned: int  # times that the world has turned the body
    next_weapon: str
    charge: float


class PersonSenses:
    def __init__(self, state: ArenaState, actor: Actor) -> None:
        self._state, self._actor = state, actor
        self._stocked: set[int] = set()  # as last seen
        self._missiles: set[int] = set()  # in the last view

    def aim_view(self) -> None:
        """The cone is wider than the screen, since the page turns before the world hears of it."""
        self._actor.fighter.view_cosine = -1.0 if abs(self._actor.life.pitch) > _STEEP else 0.0

    def burst(self, truth: Overview) -> list[int]:
        return sorted(self._missiles - {each.id for each in truth.missiles})

    def known(self, truth: Overview, percept: Percept | None) -> Overview:
        bodies = [percept.me, *(self._outside_of(each) for each in percept.players)] if percept else []
        seen = {self._actor.id, *(each.id for each in bodies)}
        if percept:
            self._stocked = self._stocked.difference(percept.empty_spots).union(percept.stocked_spots)
        missiles = [
            each if each.owner in seen else replace(each, owner=None)
            for each in truth.missiles
            if self._sees(each.position)
        ]
        self._missiles = {each.id for each in missiles}
        return Overview(
            truth.time,
            bodies,
            missiles,
            [spot.id for spot in self._state.level.spots if spot.id not in self._stocked],
            percept.loose_items if percept else (),
            percept.flags if percept else {},
            percept.points if percept else {},
            truth.scores,
            [told for each in truth.happenings if (told := self._told_of(each, seen))],
            [
                each
                for each in truth.markers
                if (self._sees(each.position) if each.player is None else each.player in seen)
            ],
            player_scores=truth.player_scores,
            lifts=truth.lifts,
        )

    def _outside_of(self, player: Player) -> Self:
        return seen_from_outside(player, self._state.actors[player.id].body.on_ground)

    def _sees(self, place: Vec) -> bool:
        actor, rules = self._actor, self._state.rules
        eye = actor.position.raised(rules.movement.eye_height)
        (x, y, _), yaw = place - eye, actor.life.yaw
        is_ahead = x * math.cos(yaw) + y * math.sin(yaw) >= actor.fighter.view_cosine * math.hypot(x, y)
        is_near = eye.distance(place) < rules.sight_range
        return actor.alive and is_ahead and is_near and self._state.terrain.can_see(eye, place)

    def _told_of(self, it: Happening, seen: Container[int | None]) -> Happening | None:
        match it:
            case overview.Fired(player=player) if player in seen:
                return it
            case overview.Fired(start=start, end=Vec() as end):
                back = (start - end) * (1 / start.distance(end))
                trail = end + back * min(_TRAIL, start.distance(end) / 2)
                if self._sees(end + back) and self._sees(trail):
                    return replace(it, player=-1, shot=0, start=trail)
            case overview.Died(victim=victim, position=place):
                return it if victim in seen or (place and self._sees(place)) else replace(it, position=None)
            case overview.FlagMoved(player=player) | overview.PointWon(player=player):
                return it if player in seen else replace(it, player=None)
            case overview.Announced():
                return it
        return None
