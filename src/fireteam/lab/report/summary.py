"""One pass over a tournament's rows, which keeps only what the report shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from fireteam.game.settings import SIDES
from fireteam.lab.report import results_csv
from fireteam.lab.report.heat_maps import MapHeat
from fireteam.lab.results.bot_totals import BotTotals, add_side
from fireteam.lab.results.rows import Row
from fireteam.lab.results.side_by_side import SideBySide
from fireteam.lab.results.standings import rank
from fireteam.lab.results.team_records import Game, forfeits_of, games_of, split
from fireteam.lab.text_table import as_csv


class Listed(NamedTuple):
    red: str
    blue: str
    map: str
    skill: int
    seed: int
    outcome: str
    winner: str | None
    command: str
    recording: str


class Trouble(NamedTuple):
    """The matches that one team forfeited, or that ended by nobody's fault."""

    opponents: Counter[str]
    examples: dict[str, Row]  # by message


class Summary:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.settings: dict[str, Any] = {}  # of the first match
        self.games: list[Game] = []  # each match twice, once for each team
        self.listed: defaultdict[frozenset[str], list[Listed]] = defaultdict(list)
        self.bots: defaultdict[str, list[BotTotals]] = defaultdict(list)
        self.accounts: dict[str, SideBySide] = {}  # of each team, beside all its opponents
        self.heat: dict[str, MapHeat] = {}
        self.troubles: dict[str | None, Trouble] = {}  # by the team to blame
        self.warnings: defaultdict[str, list[str]] = defaultdict(list)  # by team
        self.csv = as_csv(results_csv.COLUMNS, map(self._take, rows))
        forfeits = Counter({team: each.opponents.total() for team, each in self.troubles.items() if team})
        self.standings = rank({team for pair in self.listed for team in pair}, self.games, forfeits)
        self.records = split(self.games, lambda game: game.team)
        self.meetings = split(self.games, lambda game: (game.team, game.opponent))
        self.teams = [place.team for place in self.standings]

    def _take(self, row: Row) -> list[object]:
        self.settings = self.settings or row.settings
        names, result = (row.red.name, row.blue.name), row.result
        if result:
            outcome = f"{result.score['red']} : {result.score['blue']}"
            self._take_played(row)
        else:
            outcome = f"{row.blamed} forfeits" if row.blamed else "error"
            self.games += forfeits_of(row)
            self._take_trouble(row)
        command = results_csv.replay_command(row)
        listed = Listed(*names, row.map, row.skill, row.seed, outcome, row.winner, command, row.recording)
        self.listed[frozenset(names)].append(listed)
        return results_csv.as_line(row, command)

    def _take_played(self, row: Row) -> None:
        assert row.result
        self.games += games_of(row)
        for side in SIDES:
            team = row.entry(side).name
            players = [player for player in row.result.players if player.side == side]
            figures = row.figures.bots if row.figures else ()
            add_side(self.bots[team], players, figures, row.result.game_seconds)
            self.warnings[team] += [text for text in row.result.warnings if _side_of(text) == side]
            if row.result.accounts:  # which earlier versions did not keep
                table = self.accounts.setdefault(team, SideBySide((team, "the opposition")))
                table.add(row.result, side)
            if row.figures:
                if row.map not in self.heat:
                    self.heat[row.map] = MapHeat(row.figures)
                self.heat[row.map].add(row.figures, side, team)

    def _take_trouble(self, row: Row) -> None:
        team = row.entry(row.blamed).name if row.blamed else None
        trouble = self.troubles.setdefault(team, Trouble(Counter(), {}))
        trouble.opponents[(row.blue if row.blamed == "red" else row.red).name] += 1
        if len(trouble.examples) < 3:
            trouble.examples.setdefault(row.traceback or row.message, row)


def _side_of(warning: str) -> str | None:
    """It is named first. What follows may be the team's own words."""
    found = re.search(r"\((red|blue)\)", warning)
    return found and found[1]
