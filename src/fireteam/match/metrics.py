"""What a report needs to know of a match beyond its result. It is stored with each result of a tournament."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from fireteam.common.packed import inflate
from fireteam.game.orders import Order
from fireteam.game.overview import Died, Fired, Happening, Hurt, Overview, Took
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.match.floor_plan import FloorPlan, floor_plan
from fireteam.match.match import Match
from fireteam.match.scoring import are_foes, side_of
from fireteam.match.sides.local import LocalSide
from fireteam.posh.run.engine import Engine

HEAT_CELL = 2  # cells of the floor plan along a side of one of a heat map
_LOOK_EVERY = 0.7  # game seconds; out of step with a plan's periods of half or whole seconds
_BRANCH_DEPTH = 3  # a drive, and two choices under it
_SCORES_KEPT = 120
_MAX_NAMES, _MAX_NAME = 200, 300  # of one bot's roles, and of its branches; and characters in each

_Times = Annotated[
    dict[Annotated[str, Meta(max_length=_MAX_NAME)], Annotated[float, Meta(ge=0, le=1e9)]],
    Meta(max_length=_MAX_NAMES),
]


class WeaponFigures(Struct, array_like=True, gc=False):
    shots: int = 0
    hits: int = 0  # shots that hurt an enemy
    frags: int = 0


class BotFigures(Struct, frozen=True, array_like=True):
    """Times are game seconds alive, sampled a little more often than once a second."""

    name: str
    side: str
    seconds: float
    weapons: dict[str, WeaponFigures]
    items: dict[str, int]  # taken, by type
    roles: dict[str, float]
    branches: dict[str, float]  # as "plan > drive > choice"; plans that run side by side each count


class Heat(Struct, frozen=True, array_like=True):
    """Where one side was and died, as counts that `unpack` reads."""

    movement: bytes
    deaths: bytes


class Figures(Struct, frozen=True, kw_only=True):
    bots: list[BotFigures]
    score_times: list[float]  # when the score changed; thinned evenly if that was often
    scores: dict[str, list[int]]  # by side, at those times
    floor: FloorPlan
    marks: dict[str, tuple[int, int]]  # x and y of each side's flag stand, and of each point by its name
    heat: dict[str, Heat]  # by side


def heat_shape(floor: FloorPlan) -> tuple[int, int]:
    return -(-floor.rows // HEAT_CELL), -(-floor.columns // HEAT_CELL)


def unpack(counts: bytes, floor: FloorPlan) -> NDArray[np.int64]:
    """Rows from the bottom, with the floor plan's corner."""
    cells = np.zeros(heat_shape(floor), np.int64)
    if counts:
        steps, values = np.frombuffer(inflate(counts, 8 * cells.size), "<u4").reshape(2, -1)
        if steps.sum() >= cells.size:
            raise ValueError("a heat map is larger than its floor")
        cells.flat[steps.cumsum()] = values
    return cells


def _pack(counts: Mapping[int, int]) -> bytes:
    cells = sorted(counts)
    steps = [cell - before for before, cell in zip([0, *cells], cells, strict=False)]
    table = np.array([steps, [counts[cell] for cell in cells]], "<u4")
    return zlib.compress(table.tobytes()) if cells else b""


class _Tally:
    """One player's figures, as they grow."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.weapons: defaultdict[str, WeaponFigures] = defaultdict(WeaponFigures)
        self.items: defaultdict[str, int] = defaultdict(int)
        self.unanswered: dict[int, WeaponFigures] = {}  # shots that have hurt no enemy yet


class _TeamWatch:
    """In the team's process: the seconds that each bot spends in each role and branch."""

    def __init__(self, side: LocalSide) -> None:
        self._bots = {bot.id: bot for bot in side.squad.bots}
        self._roles = {id: defaultdict[str, float](float) for id in self._bots}
        self._branches = {id: defaultdict[tuple[str, ...], float](float) for id in self._bots}

    def look(self, living: list[int], seconds: float) -> None:
        for bot in filter(None, map(self._bots.get, living)):
            if bot.role:
                self._roles[bot.id][str(bot.role)] += seconds
            if isinstance(engine := getattr(bot, "engine", None), Engine):
                for plan, path in engine.active_paths():
                    if path:
                        self._branches[bot.id][plan, *path[:_BRANCH_DEPTH]] += seconds

    def times(self) -> dict[int, tuple[_Times, _Times]]:
        """By player, those of its roles and those of its branches."""
        found = {}
        for id, paths in self._branches.items():
            branches = [
                (" > ".join([PurePath(plan).stem, *path]), time)
                for (plan, *path), time in sorted(paths.items())
            ]
            found[id] = _summed(sorted(self._roles[id].items())), _summed(branches)
        return found


def _summed(times: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums: defaultdict[str, float] = defaultdict(float)
    for name, seconds in times:
        sums[name[:_MAX_NAME]] += seconds
    longest = sorted(sums, key=sums.__getitem__)[-_MAX_NAMES:]
    return {name: round(seconds, 1) for name, seconds in sums.items() if name in longest}


class MetricsObserver:
    """An observer: append it to `match.observers`, and ask for `figures()` at the end."""

    def __init__(self, match: Match) -> None:
        briefing = match.world.briefing
        self._world = match.world
        self._teams = {side: each.attach(_TeamWatch) for side, each in match.sides.items()}
        self._floor = floor_plan(briefing.level)
        self._rows, self._columns = heat_shape(self._floor)
        self._tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
        self._movement: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._deaths: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._scores = [(0.0, dict.fromkeys(briefing.settings.sides, 0))]
        self._marks = dict(briefing.level.bases) if briefing.settings.traits.objectives == "flags" else {}
        self._looked = 0.0
        self._last: Overview | None = None

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        self._last = overview
        for happening in overview.happenings:
            self._note(happening, self._world.briefing.roster)
        if overview.scores != self._scores[-1][1]:
            self._scores.append((round(overview.time, 2), dict(overview.scores)))
        if overview.time - self._looked >= _LOOK_EVERY:
            self._look(overview)

    def figures(self) -> Figures:
        if self._last:
            self._look(self._last)
            self._marks |= {name: each.position for name, each in self._last.points.items() if each.position}
        changes, sides, roster = self._scores[1:], self._scores[0][1], self._world.briefing.roster
        if len(changes) > _SCORES_KEPT:
            changes = [changes[(n + 1) * len(changes) // _SCORES_KEPT - 1] for n in range(_SCORES_KEPT)]
        told = {side: team.ask(_TeamWatch.times) for side, team in self._teams.items()}
        return Figures(
            bots=[_sum_up(self._tallies[seat.id], seat, told.get(seat.side, {})) for seat in roster],
            score_times=[time for time, _ in changes],
            scores={side: [scores.get(side, 0) for _, scores in changes] for side in sides},
            floor=self._floor,
            marks={name: (round(place.x), round(place.y)) for name, place in self._marks.items()},
            heat={side: Heat(_pack(self._movement[side]), _pack(self._deaths[side])) for side in sides},
        )

    def _look(self, overview: Overview) -> None:
        seconds, self._looked = overview.time - self._looked, overview.time
        if seconds <= 0:
            return
        for player in overview.players:
            tally = self._tallies[player.id]
            tally.seconds += seconds
            self._mark(self._movement[player.side], player.position)
        for side, team in self._teams.items():
            team.tell(_TeamWatch.look, [each.id for each in overview.players if each.side == side], seconds)

    def _note(self, event: Happening, roster: Sequence[Seat]) -> None:
        if isinstance(event, Fired):
            tally = self._tallies[event.player]
            weapon = tally.unanswered[event.shot] = tally.weapons[event.weapon]
            weapon.shots += 1
            tally.unanswered.pop(event.shot - 1000, None)  # no projectile flies so long
        elif isinstance(event, Hurt):
            attacker = event.attacker
            if attacker is None or event.shot is None or not are_foes(attacker, event.victim, roster):
                return
            if answered := self._tallies[attacker].unanswered.pop(event.shot, None):
                answered.hits += 1
        elif isinstance(event, Took):
            self._tallies[event.player].items[event.type] += 1
        elif isinstance(event, Died):
            if event.position:
                self._mark(self._deaths[side_of(event.victim, roster)], event.position)
            if event.killer is not None and are_foes(event.killer, event.victim, roster):
                self._tallies[event.killer].weapons[event.cause].frags += 1

    def _mark(self, counts: Counter[int], place: Vec) -> None:
        floor = self._floor
        size = floor.cell * HEAT_CELL
        column, row = int((place[0] - floor.left) // size), int((place[1] - floor.bottom) // size)
        if 0 <= column < self._columns and 0 <= row < self._rows:
            counts[row * self._columns + column] += 1


def _sum_up(tally: _Tally, seat: Seat, times: Mapping[int, tuple[_Times, _Times]]) -> BotFigures:
    return BotFigures(
        seat.name,
        seat.side,
        round(tally.seconds, 1),
        {weapon: WeaponFigures(f.shots, f.hits, f.frags) for weapon, f in sorted(tally.weapons.items())},
        dict(sorted(tally.items.items())),
        *times.get(seat.id, ({}, {})),
    )
