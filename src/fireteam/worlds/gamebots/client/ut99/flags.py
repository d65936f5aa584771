"""The state of each flag, which UT99 tells only in part while the flag is out of view."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.units import TEAMS
from fireteam.worlds.gamebots.protocol.ut99 import lines


class _State(NamedTuple):
    name: str = "home"
    holder: str | None = None
    since: float = 0.0


class FlagWatch:
    """All of our bots add to it."""

    def __init__(self, return_seconds: float) -> None:
        self._return_seconds = return_seconds
        self._states = dict.fromkeys(TEAMS.values(), _State())
        self._scores: Mapping[str, float] = {}
        self._time = -math.inf

    def report(
        self, time: float, me: messages.SLF, game: lines.GAM, seen: Mapping[int, lines.FLG]
    ) -> list[messages.FLG]:
        """Both flags, for one bot's batch."""
        if time >= self._time and me.team is not None and me.team in self._states:
            self._time = time
            self._infer(me.team, me.id, game)
            for team, flag in seen.items():
                self._set(team, (flag.state or self._states[team].name).lower(), flag.holder)
        reports = []
        for team, (state, holder, _) in self._states.items():
            place = (
                seen[team].location if team in seen else me.location if holder and holder == me.id else None
            )
            reports.append(messages.FLG(None, place, holder if place else None, team, bool(place), state))
        return reports

    def let_go(self, player: str | None) -> None:
        """That player has no flag now."""
        for team, state in self._states.items():
            if player and state.holder == player:
                self._set(team, "dropped")

    def _infer(self, own: int, me: str | None, game: lines.GAM) -> None:
        scores = game.team_scores or self._scores
        for team, state in self._states.items():
            enemy = str(1 - team)
            captured = scores.get(enemy, 0.0) > self._scores.get(enemy, math.inf)
            if captured or (state.name == "dropped" and self._time > state.since + self._return_seconds):
                self._set(team, "home")
        self._scores = scores
        if game.have_flag is not None:
            self._set(1 - own, "held", me)
        else:
            self.let_go(me)
        if game.enemy_has_flag is not None:
            self._set(own, "held")
        elif self._states[own].name == "held":
            self._set(own, "dropped")

    def _set(self, team: int, name: str, holder: str | None = None) -> None:
        old = self._states[team]
        holder = (holder or old.holder) if name == "held" else None
        self._states[team] = _State(name, holder, old.since if name == old.name else self._time)
