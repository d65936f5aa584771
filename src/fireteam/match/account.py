"""Count what tells why a side won or lost: its flag runs, fights, power-ups, points and speed."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from fireteam.game.orders import Order
from fireteam.game.overview import Died, FlagMoved, Overview, Took
from fireteam.game.percept import Self
from fireteam.game.world import World
from fireteam.geometry.vec import Vec
from fireteam.match.result import Account
from fireteam.match.scoring import side_of

# Stored results have these words as keys.
RANGES = {"close": 1.0, "middle": 3.0, "long": math.inf}  # up to so many seconds of running
ENDINGS = ("captured", "killed at the enemy's end", "killed in the middle", "killed at its own end", "other")

_LOOK_EVERY = 0.7  # game seconds
_PRIZES = ("powerup", "armor")


class AccountKeeper:
    """An observer. Each side's account has sums by topic and name, so that those of matches can be added."""

    def __init__(self, world: World) -> None:
        self._world, self._looked = world, 0.0
        self._sums: defaultdict[tuple[str, str, str], float] = defaultdict(float)
        self._players: dict[int, Self] = {}  # as last seen alive
        self._runs: dict[str, tuple[int, float]] = {}  # by flag: its carrier, and since when

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        self._players.update((player.id, player) for player in overview.players)
        deaths = {each.victim: each for each in overview.happenings if type(each) is Died}
        for event in overview.happenings:
            if type(event) is Died:
                self._note_death(event)
            elif type(event) is FlagMoved:
                self._note_flag(event, deaths)
            elif type(event) is Took:
                item = self._world.briefing.rules.items.get(event.type)
                if item and item.category in _PRIZES:
                    self._add(event.player, "taken", event.type)
        if (seconds := overview.time - self._looked) >= _LOOK_EVERY or self._world.over:
            self._looked = overview.time
            self._look(overview, seconds)

    def accounts(self) -> dict[str, Account]:
        sums = self._sums.copy()
        for carrier, since in self._runs.values():
            sums[self._side(carrier), "runs", "other"] += 1
            sums[self._side(carrier), "seconds", "runs"] += self._world.time - since
        found: dict[str, Account] = {side: {} for side in self._world.briefing.settings.sides}
        for (side, topic, name), amount in sorted(sums.items()):
            if side in found:
                found[side].setdefault(topic, {})[name] = round(amount, 1)
        return found

    def _look(self, overview: Overview, seconds: float) -> None:
        for player in overview.players:
            distance = math.hypot(player.velocity[0], player.velocity[1]) * seconds
            for state in ("alive", "carrying")[: 1 + player.has_flag]:
                self._sums[player.side, "seconds", state] += seconds
                self._sums[player.side, "distance", state] += distance
            if player.powerup_seconds > 0:
                self._sums[player.side, "boosted", "a power-up"] += seconds
            if player.combo:
                self._sums[player.side, "boosted", player.combo] += seconds
        for name, point in overview.points.items():
            if point.owner:
                self._sums[point.owner, "held", name] += seconds

    def _note_death(self, death: Died) -> None:
        if death.killer is None or self._side(death.killer) == self._side(death.victim):
            self._add(death.victim, "deaths", "own")
            return
        killer, victim = self._players.get(death.killer), self._players.get(death.victim)
        self._add(death.killer, "won with", death.cause)
        if victim and victim.weapon:
            self._add(death.victim, "lost with", victim.weapon)
        if killer and (place := death.position or (victim and victim.position)):
            seconds = killer.position.distance(place) / self._world.briefing.rules.movement.run_speed
            self._add(death.killer, "won at", next(name for name, most in RANGES.items() if seconds <= most))

    def _note_flag(self, event: FlagMoved, deaths: Mapping[int, Died]) -> None:
        if run := self._runs.pop(event.side, None):
            (carrier, since), ending = run, "captured" if event.change == "captured" else "other"
            if ending == "other" and (death := deaths.get(carrier)) and death.position:
                ending = ENDINGS[1 + self._third(death.position, event.side, self._side(carrier))]
                self._add(carrier, "runs ended by", death.cause)
            self._add(carrier, "runs", ending)
            self._add(carrier, "seconds", "runs", event.time - since)
        if event.change == "taken" and event.player is not None:
            self._runs[event.side] = event.player, event.time

    def _third(self, place: Vec, start: str, end: str) -> int:
        """Of the way from one base to the other, in straight lines."""
        bases = self._world.briefing.level.bases
        if not {start, end} <= bases.keys():
            return 1
        gone, left = place.distance(bases[start]), place.distance(bases[end])
        return min(int(3 * gone / (gone + left or 1)), 2)

    def _add(self, player: int, topic: str, name: str, amount: float = 1.0) -> None:
        self._sums[self._side(player), topic, name] += amount

    def _side(self, player: int) -> str:
        return side_of(player, self._world.briefing.roster)
