"""Flags and points. The server announces no change of either, so each is found by comparing states."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from fireteam.game.events import FlagChange
from fireteam.game.modes.double_domination import Countdown
from fireteam.game.percept import Flag, FlagState, Point
from fireteam.game.settings import other_side
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.connection.batch import Batch
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.percepts import flag_reports
from fireteam.worlds.gamebots.client.referee import Referee
from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.units import SIDE_OF_TEAM

_TOUCH = 250.0  # uu from a flag or a point within which a player is taken to have touched it
_JUST_DIED = 0.6  # seconds
_GRACE = 2.0  # seconds by which the server's countdown may run over ours


def _nearest(game: RemoteGame, referee: Referee, side: str, place: Vec | None) -> int | None:
    gaps = [
        (position.distance(place), seat)
        for seat, position in referee.positions.items()
        if place and game.seating.roster[seat].side == side
    ]
    return min(gaps)[1] if gaps and min(gaps)[0] < _TOUCH else None


class Flags:
    def __init__(self, game: RemoteGame, referee: Referee) -> None:
        self._game, self._referee, self._bases = game, referee, game.map.level.bases
        self.flags = {side: Flag(side, "home", base, None, True) for side, base in self._bases.items()}
        self._time = -math.inf
        self._scores = dict(referee.scoreboard.scores)

    def update(self, batches: Sequence[Batch], *, quietly: bool = False) -> None:
        """After the referee's."""
        reports = [(batch.time, flag_reports(batch)) for batch in batches if batch.time >= self._time]
        for index, (time, told) in enumerate(reports):
            self._time = time
            for side in [side for side in self.flags if side in told]:
                state, old = told[side][0], self.flags[side]
                # Only some connections are told where it is and who has it.
                fuller = [each[side][1] for _, each in reports[index:] if each.get(side, ("",))[0] == state]
                holders = (self._game.seating.seat_of(each.holder) for each in fuller if each.holder)
                holder = next(holders, old.holder) if state == "taken" else None
                position = self._bases[side] if state == "home" else told[side][1].location or old.position
                self.flags[side] = Flag(side, state, position, holder, True)
                if not quietly:
                    self._changed(old, state, holder, time)
        self._scores = dict(self._referee.scoreboard.scores)

    def _changed(self, old: Flag, state: FlagState, holder: int | None, time: float) -> None:
        side, tallies = old.side, self._referee.scoreboard.tallies
        if holder is not None and holder != old.holder:
            tallies[holder].flags_taken += 1
        if state == old.state:
            return
        if state == "taken" or old.state == "home":
            self._tell(side, "taken", holder, time)
        if state == "dropped":
            self._tell(side, "dropped", old.holder, time)
        elif state == "home" and old.state == "taken" and self._was_captured(old, time):
            self._tell(side, "captured", old.holder, time)
            if old.holder is not None:
                tallies[old.holder].flags_captured += 1
        elif state == "home":
            was_dropped = old.state == "dropped"
            returner = _nearest(self._game, self._referee, side, old.position) if was_dropped else None
            self._tell(side, "returned", returner, time)
            if returner is not None:
                tallies[returner].flags_returned += 1

    def _was_captured(self, flag: Flag, time: float) -> bool:
        """The score may lag. A carried flag also goes home when its carrier dies in a pit."""
        side, seating = other_side(flag.side), self._game.seating
        if self._referee.scoreboard.scores[side] > self._scores[side]:
            return True
        if flag.holder is not None and seating.id_of(flag.holder) is None:
            return False
        return not any(
            time - died < _JUST_DIED
            and (seat == flag.holder or (flag.holder is None and seating.roster[seat].side == side))
            for seat, died in self._referee.died_at.items()
        )

    def _tell(self, side: str, change: FlagChange, player: int | None, time: float) -> None:
        self._referee.scoreboard.flag_moved(time, side, change, player)


class Points:
    """Their owners, and the score of Double Domination, which the server does not send."""

    def __init__(self, game: RemoteGame, referee: Referee) -> None:
        self._game, self._referee, self._places = game, referee, game.map.level.points
        self.owners: dict[str, str | None] = dict.fromkeys(self._places)
        rules = game.rules
        self._countdown = Countdown(replace(rules, point_hold_seconds=rules.point_hold_seconds + _GRACE))
        self._time = self._rests_until = -math.inf
        self._restarts = game.restarts

    def update(self, batches: Sequence[Batch], *, quietly: bool = False) -> None:
        if self._restarts != self._game.restarts:
            self._restarts, self.owners = self._game.restarts, dict.fromkeys(self._places)
            self._time = self._game.now + 1e-3
        for batch in batches if self._places else ():
            if batch.time >= self._time:
                self._time, before = batch.time, self.owners
                self.owners = before | {name: owner for name, (owner, _) in self._reports(batch).items()}
                if not quietly:
                    self._changed(before, batch.time)

    def as_seen(self, batch: Batch | None) -> dict[str, Point]:
        """With None, as a spectator sees them."""
        known, resting = self._game.settings.points_known, self._time < self._rests_until
        reports = self._reports(batch) if batch else {}
        seen = [name for name, (_, visible) in reports.items() if visible] if batch else self._places
        told = {name: place if known or name in seen else None for name, place in self._places.items()}
        return {name: Point(name, self.owners[name], told[name], name in seen, resting) for name in told}

    def _reports(self, batch: Batch) -> dict[str, tuple[str | None, bool]]:
        names = self._game.map.point_of
        return {
            names[point.id]: (SIDE_OF_TEAM.get(point.dom_point_controller), bool(point.visible))
            for point in batch.all(messages.NAV)
            if point.id in names and point.dom_point_controller is not None
        }

    def _changed(self, before: dict[str, str | None], time: float) -> None:
        referee, rules = self._referee, self._game.rules
        for name, owner in self.owners.items():
            if owner and owner != before[name]:
                taker = _nearest(self._game, referee, owner, self._places[name])
                referee.scoreboard.point_taken(time, name, owner, taker)
        if not self._game.counts_down:
            return
        # Only a score takes both points from a side at once. That beats our countdown, which starts late.
        scorer = self._countdown.update(time, self.owners.values())
        if not any(self.owners.values()) and len(set(before.values())) == 1:
            scorer = next(iter(before.values()))
        if scorer and time >= self._rests_until:
            referee.scoreboard.score(scorer, 1)
            self._rests_until = time + rules.point_rest_seconds
