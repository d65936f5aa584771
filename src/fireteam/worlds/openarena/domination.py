"""Who owns the points of Domination, and which of them a bot has in view."""

import math
from collections.abc import Iterable, Mapping

import msgspec

from fireteam.common.errors import InputError
from fireteam.game.events import PointTaken
from fireteam.game.percept import Point, Self
from fireteam.game.rules import Rules
from fireteam.game.senses import in_cone
from fireteam.game.settings import SIDES
from fireteam.game.world import Briefing
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.worlds.openarena.server.gamelog import Entry

TAKEN, PAID = range(2)  # in the log

_MAX_POINTS = 6
_FEW, _RATE = 3, 0.5  # score a second for each point; half as much on a map with more than a few


def rules_for(level: Level, rules: Rules) -> Rules:
    if len(level.points) > _MAX_POINTS:
        cause = f"the map {level.name} has {len(level.points)} points, and OpenArena plays with {_MAX_POINTS}"
        raise InputError(cause, cure="Choose another map, or play this one with `--world arena`")
    return msgspec.structs.replace(rules, point_rate=_RATE if len(level.points) <= _FEW else _RATE / 2)


class Domination:
    """In other modes there are no points."""

    def __init__(self, briefing: Briefing, places: Mapping[str, Vec], earlier: Iterable[Entry]) -> None:
        """`earlier` is the log so far, since a player may have joined on top of a point."""
        self._rules, self._level, self._roster = briefing.rules, briefing.level, briefing.roster
        self._places = places
        self._owners: dict[str, str | None] = dict.fromkeys(places)
        for entry in earlier:
            if entry.kind == "DOM" and entry.numbers[2] == TAKEN:
                self.take(entry.numbers[1], entry.numbers[3])

    def take(self, index: int, team: int) -> PointTaken:
        """The game numbers the points in the order of the map's entities, as the level does."""
        event = PointTaken(list(self._places)[index], SIDES[team - 1])
        self._owners[event.point] = event.side
        return event

    def as_they_are(self) -> dict[str, Point]:
        return {name: Point(name, self._owners[name], place, True) for name, place in self._places.items()}

    def as_seen_by(self, me: Self) -> dict[str, Point]:
        points = {}
        for name, place in self._places.items():
            visible = self._is_in_view(me, place)
            position = place if visible else self._level.points.get(name)
            points[name] = Point(name, self._owners[name], position, visible)
        return points

    def _is_in_view(self, me: Self, place: Vec) -> bool:
        cosine = self._rules.skills[self._roster[me.id].skill].view_cosine
        ahead = in_cone(place - me.position, (math.cos(me.yaw), math.sin(me.yaw)), cosine)
        return ahead and bool(self._level.can_see(me.position.raised(self._rules.movement.eye_height), place))
