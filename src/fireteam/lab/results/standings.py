"""The table of a tournament."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireteam.lab.results.team_records import Game, Record, split
from fireteam.lab.text_table import in_columns
from fireteam.stats.intervals import Estimate, spell
from fireteam.stats.ratings import Meeting, rate


class Standing(NamedTuple):
    """A forfeit is a loss for the team to blame, and a win for its opponent. It has no lead."""

    team: str
    wins: int
    draws: int
    losses: int
    win_rate: Estimate
    lead: Estimate
    rating: Estimate | None  # None if all its matches failed through nobody's fault
    group: int  # from 1; ratings compare only within one. 0 without a rating
    forfeits: int  # its own


@dataclass(frozen=True)
class Standings(Sequence[Standing]):
    """Best first. It prints as a table."""

    places: Sequence[Standing]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: int) -> Standing:  # type: ignore[override]
        return self.places[index]

    @property
    def groups(self) -> int:
        return max((place.group for place in self.places), default=0)

    def as_dicts(self) -> list[dict[str, object]]:
        """As `--json` prints it."""
        shown = ("team", "wins", "draws", "losses", "forfeits")
        return [{key: getattr(each, key) for key in shown} for each in self.places]

    def __str__(self) -> str:
        rows = [["team", "won-drawn-lost", "win rate", "mean lead", "rating", "forfeits", "group"]]
        for each in self.places:
            tally = f"{each.wins}-{each.draws}-{each.losses}"
            figures = spell(each.win_rate, ".0%"), spell(each.lead, "+.1f"), spell(each.rating, "+.0f")
            rows.append([each.team, tally, *figures, str(each.forfeits), str(each.group or "-")])
        shown = [True] * 5 + [any(each.forfeits for each in self.places), self.groups > 1]
        return in_columns([list(itertools.compress(row, shown)) for row in rows])


def rank(teams: Iterable[str], games: Iterable[Game], forfeits: Counter[str]) -> Standings:
    """`games` holds each match from both points of view."""
    records = split(games, lambda game: game.team)
    meetings = [
        Meeting(team, sample[0].opponent, sum(game.points for game in sample), len(sample))
        for team, record in records.items()
        for sample in record.samples
        if team < sample[0].opponent
    ]
    ratings = rate(meetings)
    places = []
    for team in teams:
        record = records.get(team, Record())
        rating, group = ratings.get(team, (None, -1))
        figures = record.rate(1), record.lead.estimate, rating
        places.append(Standing(team, *record.tally, *figures, group + 1, forfeits[team]))
    return Standings(sorted(places, key=_order))


def _order(place: Standing) -> tuple[object, ...]:
    rating = round(place.rating.value, 3) if place.rating else 0
    lead = 0 if math.isnan(place.lead.value) else place.lead.value
    return place.group or math.inf, -rating, -lead, place.forfeits, place.team
