"""OpenArena as a spectator sees it."""

import math
from collections.abc import Container, Sequence

from fireteam.game.flags import flags_as_seen
from fireteam.game.overview import Happening, Missile, Overview
from fireteam.game.percept import Flag, LooseItem, Self
from fireteam.game.world import Briefing
from fireteam.geometry.vec import Vec
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.codes import FLAG_SIDES, ITEM
from fireteam.worlds.openarena.referee import Referee
from fireteam.worlds.openarena.rules import GameConstants
from fireteam.worlds.openarena.senses import AT_SPOT, ITEM_LIFT
from fireteam.worlds.openarena.tracking.sightings import Sightings, course

_LATEST = 15.0  # seconds after the usual time by which a power-up has first appeared


class Spectator:
    def __init__(
        self,
        briefing: Briefing,
        game: GameConstants,
        referee: Referee,
        sightings: Sightings,
        banned: Container[str],
    ) -> None:
        """`banned` types of item never appear."""
        self._level, self._rules = briefing.level, briefing.rules
        self._referee, self._sightings, self._numbers = referee, sightings, game.item_numbers
        self._items = game.item_names
        self._spots = {spot.id: spot for spot in self._level.spots}
        self._awaited = {  # the time by which each is there
            spot.id: math.inf if spot.type in banned else first + _LATEST
            for spot in self._level.spots
            if (first := self._rules.items[spot.type].first_appears) and spot.id not in referee.restocked_at
        }

    def overview(
        self,
        now: float,
        time: int,
        players: Sequence[Self],
        missiles: Sequence[Missile],
        happenings: Sequence[Happening],
    ) -> Overview:
        """`now` is on the match's clock, and `time` on the server's."""
        referee, items, loose = self._referee, self._sightings.in_view(ITEM), []
        for entity in items[items[:, f.E_DROPPED] != 0].tolist():
            place = course(entity, time, self._rules.movement.gravity)[0].raised(ITEM_LIFT)
            if side := FLAG_SIDES.get(entity[f.E_ITEM]):
                referee.flag_places[side] = place
            elif kind := self._items.get(entity[f.E_ITEM]):
                loose.append(LooseItem(int(entity[f.E_NUMBER]), kind, place))
        for id, due in list(self._awaited.items()):
            spot = self._spots[id]
            alike = items[items[:, f.E_ITEM] == self._numbers[spot.type]].tolist()
            places = (Vec(each[f.E_X], each[f.E_Y], each[f.E_Z]) for each in alike)
            is_seen = any(spot.position.distance(each) < AT_SPOT for each in places)
            if now >= due or id in referee.restocked_at or is_seen:
                del self._awaited[id]
        empty = [id for id, due in referee.restocked_at.items() if now < due]
        return Overview(
            now,
            players,
            missiles,
            sorted([*empty, *self._awaited]),
            loose,
            flags_as_seen({side: self._flag(side) for side in referee.flags}, {}, players),
            referee.domination.as_they_are(),
            referee.scoreboard.scores,
            happenings,
        )

    def _flag(self, side: str) -> Flag:
        state, home = self._referee.flags[side], self._level.bases[side]
        place = home if state == "home" else self._referee.flag_places.get(side, home)
        return Flag(side, state, place, None, True)
