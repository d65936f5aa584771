"""Each bot's figures, summed over matches."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from fireteam.match.metrics import BotFigures
from fireteam.match.result import PlayerResult

COUNTS = (
    *("frags", "deaths", "shots", "hits"),
    *("flags_taken", "flags_returned", "flags_captured", "points_taken", "stuck_seconds"),
)


class BotTotals:
    def __init__(self) -> None:
        self.matches = 0
        self.seconds = 0.0  # of its matches
        self.alive = 0.0  # seconds
        self.counts: defaultdict[str, float] = defaultdict(float)  # those of `COUNTS`
        self.shots: Counter[str] = Counter()  # by weapon
        self.hits: Counter[str] = Counter()
        self.frags: Counter[str] = Counter()
        self.items: Counter[str] = Counter()
        self.roles: defaultdict[str, float] = defaultdict(float)  # seconds
        self.branches: defaultdict[str, float] = defaultdict(float)

    def add(self, player: PlayerResult, figures: BotFigures | None, seconds: float) -> None:
        self.matches += 1
        self.seconds += seconds
        for name in COUNTS:
            self.counts[name] += getattr(player, name)
        if not figures:
            return
        self.alive += figures.seconds
        for weapon, each in figures.weapons.items():
            self.shots[weapon] += each.shots
            self.hits[weapon] += each.hits
            self.frags[weapon] += each.frags
        self.items.update(figures.items)
        for totals, times in ((self.roles, figures.roles), (self.branches, figures.branches)):
            for name, time in times.items():
                totals[name] += time


def add_side(
    totals: list[BotTotals], players: Iterable[PlayerResult], figures: Iterable[BotFigures], seconds: float
) -> None:
    """A bot is known by its number in the team, whichever side that plays."""
    by_name = {bot.name: bot for bot in figures}
    for number, player in enumerate(players):
        if number == len(totals):
            totals.append(BotTotals())
        totals[number].add(player, by_name.get(player.name), seconds)
