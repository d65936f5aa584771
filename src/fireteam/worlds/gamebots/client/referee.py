"""Deaths, hits and scores, pieced together from what each connection hears."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import replace

from fireteam.game.events import Event, Kill
from fireteam.game.overview import Died, Hurt
from fireteam.game.percept import Self
from fireteam.game.scoreboard import Scoreboard
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.connection.batch import Batch
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.classes import cause_of, weapon_of
from fireteam.worlds.gamebots.protocol.units import SIDE_OF_TEAM

_SAME = 0.5  # seconds within which two connections tell of the same death or hit


class Witness(Protocol):
    """One of our bots, as far as the referee knows it."""

    seat: Seat
    events: list[Event]  # up to its last batch
    later: list[Event]  # since then
    view: tuple[Batch, Self] | None


@dataclass
class _Death:
    """A stranger's. Every bot is told of it, but only those who saw it are told the cause."""

    time: float
    victim: int
    killer: int | None
    cause: str
    witnesses: set[int] = field(default_factory=set)


class Referee:
    def __init__(self, game: RemoteGame) -> None:
        self._game = game
        self.witnesses: list[Witness] = []
        self.abandoned: list[str] = []  # ids of our bots whose links were lost, which the server may hold
        self.positions: dict[int, Vec] = {}  # by seat, as last seen by anybody
        self.died_at: dict[int, float] = {}
        self._weapons: dict[int, str] = {}
        self._last_deaths: dict[int, _Death] = {}
        self._untold: list[_Death] = []
        self._hurts: list[Hurt] = []  # on our bots, as they felt them
        self._struck: dict[int, dict[int, tuple[float, str]]] = {}  # by victim and attacker: time and cause
        self._standings: dict[str, int] = {}  # the server's figures, by team or player
        self._scored_at, self._restarts = -math.inf, 0
        self.begin(from_zero=False)

    def begin(self, *, from_zero: bool) -> None:
        """Count from now. Unless the server's scores are known to be zero, the first that it tells are."""
        side_of = [seat.side for seat in self._game.seating.roster]
        # Its times are on the server's clock.
        self.scoreboard = Scoreboard(self._game.settings.sides, side_of, self._announce)
        self._from_zero, self._restarts = from_zero, self._game.restarts
        if from_zero:
            self._standings.clear()

    def _announce(self, event: Event) -> None:
        for witness in self.witnesses:
            witness.events.append(event)

    def left_behind(self, id: str | None) -> None:
        self.abandoned += [id] if id else []
        self._game.seating.leave(id)

    def struck(self, attacker: int, victim: int, cause: str, time: float) -> None:
        self._struck.setdefault(victim, {})[attacker] = time, cause

    def suffered(self, hurt: Hurt) -> None:
        self._hurts.append(hurt)

    def own_death(self, witness: Witness, told: messages.DIE, place: Vec, time: float) -> None:
        killer = self._game.seating.seat_of(told.killer)
        self.positions[witness.seat.id] = place
        kill = self._count(_Death(time, witness.seat.id, killer, cause_of(told.damage_type)))
        witness.events += [*witness.later, kill]
        witness.later = []
        for other in self.witnesses:
            other.later += [kill] if other is not witness else []

    def other_death(self, witness: Witness, told: messages.KIL, time: float) -> None:
        seating = self._game.seating
        victim = seating.seat_of(told.id)
        if victim is None or seating.roster[victim].driver == "team":
            return
        death = self._last_deaths.get(victim)
        is_old = death is not None and abs(self._game.now - death.time) > 4 * _SAME
        if death is None or is_old or witness.seat.id in death.witnesses:
            death = _Death(max(time, self._game.now), victim, seating.seat_of(told.killer), "")
            self._last_deaths[victim] = death
            self._untold.append(death)
        death.cause = death.cause or cause_of(told.damage_type)
        death.witnesses.add(witness.seat.id)

    def update(self, batches: Iterable[Batch]) -> None:
        """Once a tick, with its batches in order of time."""
        if self._restarts != self._game.restarts:  # somebody else's: the match's score runs on
            self._restarts, self._from_zero, self._standings = self._game.restarts, True, {}
            self._scored_at = self._game.now + 1e-3
        for batch in batches:
            self._read(batch)
        for witness in self.witnesses:
            if witness.view:
                self.positions[witness.seat.id] = witness.view[1].position
                self._weapons[witness.seat.id] = witness.view[1].weapon
        for death in self._untold:
            self._announce(self._count(death))
        for hurt in self._hurts:
            strikes = self._struck.get(hurt.victim, {}).values()
            told_twice = any(
                abs(at - hurt.time) < _SAME and hurt.cause in ("", cause) for at, cause in strikes
            )
            if hurt.attacker == hurt.victim or not told_twice:
                self.scoreboard.happenings.append(replace(hurt, cause=hurt.cause or "unknown"))
        self._untold, self._hurts = [], []

    def _count(self, death: _Death) -> Kill:
        victim, killer = death.victim, death.killer
        cause = death.cause or self._likely_cause(victim, killer)
        self.died_at[victim] = death.time
        return self.scoreboard.count(Died(death.time, victim, killer, cause, self.positions.get(victim)))

    def _likely_cause(self, victim: int, killer: int | None) -> str:
        if killer is None or killer == victim:
            return "unknown" if killer is None else "suicide"
        strike = self._struck.get(victim, {}).get(killer)
        return (strike[1] if strike else self._weapons.get(killer)) or "unknown"

    def _read(self, batch: Batch) -> None:
        seating, mode, board = self._game.seating, self._game.settings.traits, self.scoreboard
        for player in batch.all(messages.PLR):
            # The control connection lists the dead too, with no weapon, at a place that means nothing.
            if (seat := seating.seat_of(player.id)) is not None and player.location and player.weapon:
                self.positions[seat], self._weapons[seat] = player.location, weapon_of(player.weapon)
        if batch.time < self._scored_at or not batch.lines.keys() & {messages.TES, messages.PLS}:
            return
        self._scored_at = batch.time
        for team in batch.all(messages.TES):
            if team.team in SIDE_OF_TEAM and not (self._game.counts_down or mode.free_for_all):
                board.score(SIDE_OF_TEAM[team.team], self._gain(f"team {team.team}", team.score, False))
        for standing in batch.all(messages.PLS):
            if (seat := seating.seat_of(standing.id)) is None:
                continue
            side, is_new = seating.roster[seat].side, seating.roster[seat].driver != "person"
            gain = self._gain(f"score {standing.id}", standing.score, is_new)
            if mode.free_for_all and side in board.scores:
                board.score(side, gain)
            if not self.witnesses:  # only a bot is told of kills
                board.tallies[seat].deaths += self._gain(f"deaths {standing.id}", standing.deaths, is_new)
                board.tallies[seat].frags += max(gain, 0) if mode.objectives is None else 0

    def _gain(self, key: str, figure: int | None, is_new: bool) -> int:
        if figure is None:
            return 0
        before = self._standings.get(key, 0 if is_new or self._from_zero else figure)
        self._standings[key] = figure
        return figure - before
