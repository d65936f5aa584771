"""One match: a world and two teams, tick by tick."""

import contextlib
import os
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, Self

from fireteam.common.arguments import without_numpy
from fireteam.common.errors import InputError, choose
from fireteam.game.flat.reading import GivenOrders
from fireteam.game.orders import Order
from fireteam.game.overview import Overview
from fireteam.game.settings import SIDES, Settings
from fireteam.game.sides import FURTHER_SIDES
from fireteam.game.world import PERSON, Briefing, World
from fireteam.isolation.precompile import precompiling
from fireteam.isolation.stopwatch import Stopwatch, playing_time
from fireteam.isolation.watchdog import watching
from fireteam.loading.lineup import Entrant, TeamSource, identify
from fireteam.match import commander_summary
from fireteam.match.account import AccountKeeper
from fireteam.match.result import Account, MatchResult, player_result
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.opening import Access, open_sides
from fireteam.match.sides.team_kernels import TEAM_KERNELS
from fireteam.match.stuck_meter import StuckMeter
from fireteam.worlds.catalogue import WORLDS, open_world, world_name

_KERNELS = (*TEAM_KERNELS, "fireteam.match.stuck_meter")  # that a match needs in any world


class Observer(Protocol):
    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        """On each tick, after the bots have decided; and once more, with no orders, at the end."""


class Match:
    def __init__(
        self,
        red: TeamSource | None,
        blue: TeamSource | None,
        settings: Mapping[str, Any],
        variables: Mapping[str, object] | None = None,
        also: Sequence[TeamSource] = (),
        *,
        access: Access | None = None,
        guests: Container[str] = (),
        person: str | None = None,
    ) -> None:
        """`variables` are plan variables, keyed as "red.name". `also` make it a free-for-all.

        The seats named in `guests` are driven from outside, and not by their teams. `person` is a side on
        which a person has a seat, and makes the world a `PersonArena`.
        """
        base = Settings().changed(settings)
        usual = base.traits.usual_teams
        red, blue = usual[0] if red is None else red, usual[1] if blue is None else blue
        self.entrants = _enter([red, blue, *also], base)
        self.settings = _with_own_skills(base, self.entrants)
        self.observers: list[Observer] = []
        self._accounts: Callable[[], dict[str, Account]] = dict
        by_side = split_by_side(variables or {}, self.settings.sides)
        self.stopwatch = Stopwatch(self.settings.timeout_seconds)
        with contextlib.ExitStack() as cleanup:
            kernels = WORLDS[world_name(self.settings.world)].kernels
            with precompiling(*kernels, *_KERNELS), watching(self.stopwatch):
                self.sides = open_sides(
                    self.entrants, by_side, self.settings, self.stopwatch, cleanup, access
                )
                natives = [side for side in self.entrants if side not in self.sides]
                self.world = _open_world(self.settings, natives, person)
                cleanup.callback(self.world.close)
                briefing, names = self.world.briefing, self.world.names
                fielded = {side: team.field(briefing, names, guests) for side, team in self.sides.items()}
            self._cleanup = cleanup.pop_all()
        self.warnings = [  # of what looks wrong before play begins
            f"{self.entrants[side].name} ({side}): {text}"
            for side, each in fielded.items()
            for text in each.warnings
        ]
        self.warnings += self.world.warnings
        self.team_names = {
            side: _name_of(side, each, briefing, guests) for side, each in self.entrants.items()
        }
        if person:
            has_bots = self.settings.size(person) > 1
            self.team_names[person] = f"{PERSON} + {self.team_names[person]}" if has_bots else PERSON
        self.commanded = [side for side, each in fielded.items() if each.has_commander]
        # These two are of the teams in this process alone.
        self.squads = {side: each.squad for side, each in self.sides.items() if isinstance(each, LocalSide)}
        self.commanders = {side: squad.commander for side, squad in self.squads.items() if squad.commander}
        self._remote = [each for side, each in self.sides.items() if side not in self.squads]
        self._records, self._has_perceived = [each.records for each in self.sides.values()], False
        self.stuck = StuckMeter(2 * self.world.briefing.rules.movement.radius)
        self._began = playing_time() + self.world.other_cpu_seconds()

    def keep_accounts(self) -> None:
        """For the result. Call it before the first tick."""
        self.observers.append(keeper := AccountKeeper(self.world))
        self._accounts = keeper.accounts

    def perceive(self) -> None:
        """Give every team this tick's percepts. `tick` does it, unless somebody needed them sooner."""
        if not self._has_perceived:
            self._has_perceived = True
            for records in self._records:
                self.world.perceive(records)

    def tick(self) -> None:
        world = self.world
        self.perceive()
        self._has_perceived = False
        for side in self._remote:
            side.begin_deciding()
        for side in self.sides.values():
            side.decide()
        if self.observers:
            self._show(GivenOrders(self._records, world.names))
        for records in self._records:
            self.stuck.observe(records)
            world.obey(records)
        world.advance()
        if self.observers and self.world.over:
            self._show({})

    def _show(self, orders: Mapping[int, Sequence[Order]]) -> None:
        overview = self.world.overview()
        for observer in self.observers:
            observer.observe(overview, orders)

    def play(self, on_tick: Callable[[float, Mapping[str, int]], object] | None = None) -> MatchResult:
        with watching(self.stopwatch):
            while not self.world.over:
                self.tick()
                if on_tick:
                    on_tick(self.world.time, self.world.scores)
        return self.result()

    def result(self) -> MatchResult:
        world, score, stuck = self.world, dict(self.world.scores), self.stuck.seconds
        players = [
            player_result(seat, tally, stuck[seat.id])
            for seat, tally in zip(world.briefing.roster, world.tallies(), strict=True)
            if seat.id not in world.unused_seats()
        ]
        commanded = {side: commander_summary.summarise(self.sides[side]) for side in self.commanded}
        warnings = (
            commander_summary.warning(self.entrants[side].name, side, each, self.settings.mode, world.time)
            for side, each in commanded.items()
        )
        elsewhere = world.other_cpu_seconds() + sum(side.other_cpu_seconds() for side in self._remote)
        return MatchResult(
            world=self.settings.world,
            mode=self.settings.mode,
            map=world.briefing.level.name,
            seed=self.settings.seed,
            teams=dict(self.team_names),
            game_seconds=world.time,
            cpu_seconds=round(playing_time() + elsewhere - self._began, 3),
            digest=world.digest(),
            score=score,
            winner=world.winner,
            players=sorted(players, key=lambda player: self.settings.sides.index(player.side)),
            commanders=commanded,
            warnings=[*self.warnings, *filter(None, warnings)],
            accounts=self._accounts(),
        )

    @contextlib.contextmanager
    def tracing(self, path: str | os.PathLike[str] | None) -> Iterator[None]:
        """Save the commanders' plans on leaving, also if a failure ends the match."""
        if path is None:
            yield
            return
        if not self.commanded:
            raise InputError("neither team has a commander, so there is no trace", cure="Leave it out")
        commander_summary.save_trace([], Path(path))  # a file that cannot be written shows now
        try:
            yield
        finally:
            commander_summary.save_trace([self.sides[side] for side in self.commanded], Path(path))

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _open_world(settings: Settings, natives: list[str], person: str | None) -> World:
    if person is None:
        return open_world(settings, natives)
    from fireteam.worlds.arena.person_world import PersonArena  # only now, as for any world

    return PersonArena(settings, natives, person)


def _enter(sources: list[TeamSource], settings: Settings) -> dict[str, Entrant]:
    sides = SIDES + FURTHER_SIDES
    if len(sources) > len(sides):
        raise InputError(f"a free-for-all has at most {len(sides)} players, not {len(sources)}")
    sources += ["stock"] * (len(settings.sides) - len(sources))
    return {side: identify(source, settings.mode) for side, source in zip(sides, sources, strict=False)}


def _name_of(side: str, entrant: Entrant, briefing: Briefing, guests: Container[str]) -> str:
    driven = [seat.name in guests for seat in briefing.roster if seat.side == side]
    return entrant.name if not any(driven) else "agents" if all(driven) else f"agents + {entrant.name}"


def _with_own_skills(settings: Settings, entrants: Mapping[str, Entrant]) -> Settings:
    """A further player with no skill of its own or in the settings has blue's."""
    skills = {side: settings.skill(side if side in settings.sides else "blue") for side in entrants}
    red, blue, *further = (
        skills[side] if each.skill is None else each.skill for side, each in entrants.items()
    )
    return settings.changed({"red_skill": red, "blue_skill": blue, "further_skills": further})


def split_by_side(variables: Mapping[str, object], sides: Sequence[str]) -> dict[str, dict[str, object]]:
    by_side: dict[str, dict[str, object]] = {side: {} for side in sides}
    for key, value in variables.items():
        side, _, name = key.partition(".")
        if not name:
            raise InputError(f"the variable {key!r} names no side", cure=f"Write red.{key} or blue.{key}")
        by_side[choose("side", side, sides)][name] = without_numpy(value)
    return by_side
