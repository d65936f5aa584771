"""Record a hosted match."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

import msgspec

from fireteam.game.flat.records import TeamRecords
from fireteam.game.orders import Order
from fireteam.game.overview import Overview
from fireteam.game.scoreboard import winner_of
from fireteam.game.world import Briefing
from fireteam.isolation.stopwatch import playing_time
from fireteam.match.match import Match, Observer
from fireteam.match.result import MatchResult, player_result
from fireteam.match.stuck_meter import StuckMeter
from fireteam.recording.recorder import Recorder
from fireteam.running.serving.hosting import HostedMatch


def record(match: HostedMatch, path: Path) -> None:
    """Until the match is closed."""
    view = _View(match)
    match.cleanup.enter_context(Recorder(cast(Match, view), path))
    match.observers.append(view)


class _View:
    """What a recorder reads of a `Match` and its world, without the seats that nobody has needed."""

    def __init__(self, match: HostedMatch) -> None:
        self.world, self._world = self, match.world
        self.settings, self.entrants = match.world.briefing.settings, match.entrants
        self.sides, self.squads, self.commanded = match.sides, match.squads, match.commanded
        self.team_names = {side: entrant.name for side, entrant in match.entrants.items()}
        self.observers: list[Observer] = []
        self._used = set(range(len(match.world.briefing.roster) - len(match.world.vacancies())))  # seats
        self._stuck = StuckMeter(2 * match.world.briefing.rules.movement.radius)
        self._everybody = TeamRecords(range(len(match.world.briefing.roster)))
        self._began = playing_time()

    @property
    def briefing(self) -> Briefing:
        briefing = self._world.briefing
        return briefing._replace(roster=briefing.roster[: max(self._used, default=-1) + 1])

    @property
    def time(self) -> float:
        return self._world.time

    @property
    def over(self) -> bool:
        return self._world.over

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        self._used.update(player.id for player in overview.players)
        self._world.perceive(self._everybody)
        self._stuck.observe(self._everybody)
        for observer in self.observers:
            observer.observe(msgspec.structs.replace(overview, scores=self._scores()), orders)

    def result(self) -> MatchResult:
        score, settings = self._scores(), self.settings
        players = [
            player_result(seat, tally, self._stuck.seconds[seat.id])
            for seat, tally in zip(self.briefing.roster, self._world.tallies(), strict=False)
            if seat.id in self._used
        ]
        return MatchResult(
            world=settings.world,
            mode=settings.mode,
            map=self.briefing.level.name,
            seed=settings.seed,
            teams={side: self.team_names.get(side, "clients") for side in score},
            game_seconds=self.time,
            cpu_seconds=round(playing_time() - self._began, 3),
            digest=None,
            score=score,
            winner=winner_of(score),
            players=players,
        )

    def _scores(self) -> dict[str, int]:
        sides = (*self.settings.sides, *(seat.side for seat in self.briefing.roster))
        return {side: self._world.scores[side] for side in sides}
