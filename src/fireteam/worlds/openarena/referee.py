"""Keep the score, the flags and the tallies as the server reports them, and tell what happens."""

import math
from collections.abc import Sequence

from fireteam.game.events import Damaged, Event, FlagChange, Hit, PickedUp, Spawned
from fireteam.game.overview import Died, Took
from fireteam.game.percept import FlagState
from fireteam.game.scoreboard import Scoreboard
from fireteam.game.settings import SIDES, other_side
from fireteam.game.world import Briefing
from fireteam.geometry.vec import Vec
from fireteam.worlds.openarena.domination import PAID, TAKEN, Domination
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.client import Client
from fireteam.worlds.openarena.protocol.codes import FLAG_STATES, SCORES
from fireteam.worlds.openarena.rules import GameConstants, item_types
from fireteam.worlds.openarena.seating import Seating
from fireteam.worlds.openarena.server.gamelog import Entry
from fireteam.worlds.openarena.server.process import ServerError
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker, Wound

_STATE_OF_DIGIT: dict[str, FlagState] = {"0": "home", "1": "taken", "2": "dropped"}
_TAKEN, _CAPTURED, _RETURNED = range(3)  # in the log
_DEEDS = {"taken": _TAKEN, "dropped": _TAKEN, "captured": _CAPTURED, "returned": _RETURNED}  # who did it
_EARLY = 0.5  # seconds by which an item may seem to be back too soon, in real time
_REACH = 90.0  # units from a spot within which a pickup is that spot's item


class Referee:
    """It counts from when it is made, so that nothing that happened during the joining is scored."""

    def __init__(
        self,
        briefing: Briefing,
        game: GameConstants,
        seating: Seating,
        trackers: Sequence[PlayerTracker],
        client: Client,
        domination: Domination,
    ) -> None:
        """`client` is any of ours: all are told the scores and the flags."""
        self._mode, self._level, self._roster = briefing.settings.traits, briefing.level, briefing.roster
        self._game, self._seating, self._trackers, self._client = game, seating, trackers, client
        self.domination = domination
        self._items, self._rules = item_types(briefing.rules), briefing.rules
        side_of = [seat.side for seat in self._roster]
        self.scoreboard = Scoreboard(briefing.settings.sides, side_of, self._announce)
        self.events: dict[int, list[Event]] = {
            seat.id: [Spawned()] if trackers[seat.id].alive else []
            for seat in self._roster
            if seat.driver == "team"
        }
        has_flags = self._mode.objectives == "flags"
        self.flags: dict[str, FlagState] = dict.fromkeys(SIDES if has_flags else (), "home")
        self.flag_places: dict[str, Vec] = {}  # where each last lay
        self.restocked_at: dict[int, float] = {}  # by spot, for those that have been emptied
        self._now = 0.0
        self._doers: dict[tuple[str, int], int | None] = {}  # by flag and deed
        self._logged = dict(self.scoreboard.scores)  # the score according to the log
        self._at_start = self._reported()

    def update(self, entries: Sequence[Entry], now: float) -> None:
        """After each frame, with what it added to the log."""
        self._now, self.scoreboard.happenings = now, []
        for id, tracker in enumerate(self._trackers):
            if tracker.wound:
                self._tell_of_wound(id, tracker.wound)
        for entry in entries:
            self._read(entry)
        for id, events in self.events.items():
            if self._trackers[id].spawned:
                events.append(Spawned())
        scores = {side: points - self._at_start[side] for side, points in self._reported().items()}
        for side, digit in zip(self.flags, self._client.configstrings.get(FLAG_STATES, "00"), strict=False):
            taker = other_side(side)
            self._set_flag(side, _STATE_OF_DIGIT[digit], scores[taker] > self.scoreboard.scores[taker])
        if scores != self.scoreboard.scores:
            self.scoreboard.scores = scores  # a new one, as percepts keep the old

    @property
    def agrees_with_log(self) -> bool:
        return self.scoreboard.scores == self._logged

    def disagreement(self) -> ServerError:
        told, logged = (":".join(map(str, each.values())) for each in (self.scoreboard.scores, self._logged))
        cause = f"the OpenArena server reports a score of {told}, but its games.log gives {logged}"
        return ServerError(cause)

    def _reported(self) -> dict[str, int]:
        if not self._mode.free_for_all:
            return {side: int(self._client.configstrings.get(index) or 0) for side, index in SCORES.items()}
        scores = dict(self._logged)  # only the log tells a person's points
        for seat, tracker in zip(self._roster, self._trackers, strict=True):
            if seat.driver != "person":
                scores[seat.side] = int(tracker.state[f.SCORE])
        return scores

    def _announce(self, event: Event) -> None:
        for events in self.events.values():
            events.append(event)

    def _set_flag(self, side: str, state: FlagState, scored: bool) -> None:
        if scored:
            self._move_flag(side, "captured")
            self.flags[side] = "home"
        if state != self.flags[side]:
            self.flags[side] = state
            self._move_flag(side, "returned" if state == "home" else state)

    def _move_flag(self, side: str, change: FlagChange) -> None:
        player = self._doers.get((side, _DEEDS[change]))
        self._doers.pop((side, _RETURNED), None)  # the next return may be the clock's
        if change == "dropped" and player is not None:
            self.flag_places[side] = self._trackers[player].position
        self.scoreboard.flag_moved(self._now, side, change, player)

    def _tell_of_wound(self, victim: int, wound: Wound) -> None:
        """The attacker is named here; the percept takes the name away unless it is in view."""
        attacker = self._seating.ids.get(wound.attacker)
        attacker = None if attacker == victim else attacker
        if victim in self.events:
            self.events[victim].append(Damaged(wound.amount, attacker, wound.direction))
        if attacker in self.events:
            self.events[attacker].append(Hit(victim, wound.amount))

    def _read(self, entry: Entry) -> None:
        id = self._seating.ids.get(entry.numbers[0])
        match entry.kind, entry.numbers:
            case "Kill", (_, victim, cause) if victim in self._seating.ids:
                self._kill(self._seating.ids[victim], id, self._game.cause(cause))
            case "Item", _ if id is not None and entry.item in self._items:
                self._pick_up(id, self._items[entry.item])
            case "CTF", (_, flag, deed):
                self._logged[other_side(SIDES[flag - 1])] += deed == _CAPTURED
                self._doers[SIDES[flag - 1], deed] = id
                if id is not None:
                    tally = self.scoreboard.tallies[id]
                    tally.flags_taken += deed == _TAKEN
                    tally.flags_captured += deed == _CAPTURED
                    tally.flags_returned += deed == _RETURNED
            case "DOM", (_, point, deed, team) if deed == TAKEN:
                taken = self.domination.take(point, team)
                self.scoreboard.point_taken(self._now, taken.point, taken.side, id)
            case "DOM", (_, _, deed, team) if deed == PAID and team in (1, 2):
                self._logged[SIDES[team - 1]] += 1
            case "TeamScore", (team, points) if self._mode.objectives is None and team in (1, 2):
                self._logged[SIDES[team - 1]] = points - self._at_start[SIDES[team - 1]]
            case "PlayerScore", (_, points) if self._mode.free_for_all and id is not None:
                self._log_points(self._roster[id].side, points)

    def _log_points(self, side: str, points: int) -> None:
        """In a duel a suicide costs nothing but gives the other player a point, which is not logged."""
        points -= self._at_start[side]
        if points == self._logged[side]:
            for other in (self._roster[id].side for id in self._seating.ids.values()):
                self._logged[other] += other != side
        self._logged[side] = points

    def _kill(self, victim: int, killer: int | None, cause: str) -> None:
        self.scoreboard.died(Died(self._now, victim, killer, cause, self._trackers[victim].position))

    def _pick_up(self, id: int, kind: str) -> None:
        here = self._trackers[id].position
        spots = ((here.distance(spot.position), spot.id) for spot in self._level.spots if spot.type == kind)
        distance, nearest = min(spots, default=(math.inf, 0))
        spot = nearest if distance < _REACH else None
        if id in self.events:
            self.events[id].append(PickedUp(kind, spot, True))
        if spot is not None and self.restocked_at.get(spot, 0.0) > self._now + _EARLY:
            spot = None  # a dropped one that lay near the empty spot
        if spot is not None:
            self.restocked_at[spot] = self._now + self._rules.items[kind].respawn
        self.scoreboard.happenings.append(Took(self._now, id, kind, spot))
