"""One match: a world and two teams, tick by tick."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import msgspec

from fireteam.bots.squad import Squad
from fireteam.common.errors import InputError, choose
from fireteam.game.orders import Order
from fireteam.game.settings import SIDES, Settings
from fireteam.game.world import World
from fireteam.lab import commanders
from fireteam.lab.lineup import TeamSource, identify, load_team
from fireteam.lab.namespace import Namespace
from fireteam.lab.result import MatchResult, PlayerResult
from fireteam.lab.stuck_meter import StuckMeter
from fireteam.lab.worlds import open_world

_USUAL_TEAMS = {"ctf": ("posh", "stock"), "dom": ("htn-dynamic", "dom-improved")}  # the theses' matches


class Match:
    def __init__(
        self,
        red: TeamSource | None,
        blue: TeamSource | None,
        settings: Mapping[str, Any],
        variables: Mapping[str, object] | None = None,
    ) -> None:
        """`variables` are plan variables, keyed as "red.name"."""
        base = Settings().changed(settings)
        usual = _USUAL_TEAMS.get(base.mode, ("stock", "stock"))
        red, blue = red or usual[0], blue or usual[1]
        self.entrants = {"red": identify(red, base.mode), "blue": identify(blue, base.mode)}
        skills = {
            f"{side}_skill": each.skill for side, each in self.entrants.items() if each.skill is not None
        }
        self.settings = base.changed(skills)
        by_side = _split_by_side(variables or {})
        with contextlib.ExitStack() as cleanup:
            teams = {
                side: load_team(
                    entrant, by_side[side], cleanup.enter_context(contextlib.closing(Namespace())), base.mode
                )
                for side, entrant in self.entrants.items()
            }
            natives = [side for side, team in teams.items() if team is None]
            self.world: World = cleanup.enter_context(contextlib.closing(open_world(self.settings, natives)))
            self.squads = {
                side: Squad(team, side, self.world.briefing) for side, team in teams.items() if team
            }
            self._cleanup = cleanup.pop_all()
        self.commanders = {side: squad.commander for side, squad in self.squads.items() if squad.commander}
        self.stuck = StuckMeter(2 * self.world.briefing.rules.movement.radius)
        self._began = time.process_time() + self.world.other_cpu_seconds()

    def tick(self) -> None:
        percepts = self.world.percepts()
        self.stuck.observe(percepts)
        orders: dict[int, list[Order]] = {}
        for squad in self.squads.values():
            squad.decide(percepts, orders)
        self.world.step(orders)

    def play(self, on_tick: Callable[[float, Mapping[str, int]], object] | None = None) -> MatchResult:
        while not self.world.over:
            self.tick()
            if on_tick:
                on_tick(self.world.time, self.world.scores)
        return self.result()

    def result(self) -> MatchResult:
        world, score = self.world, dict(self.world.scores)
        players = [
            PlayerResult(
                name=seat.name,
                side=seat.side,
                stuck_seconds=round(float(self.stuck.seconds[seat.id]), 2),
                **msgspec.structs.asdict(tally),
            )
            for seat, tally in zip(world.briefing.roster, world.tallies(), strict=True)
        ]
        commanded = {side: commanders.summarise(commander) for side, commander in self.commanders.items()}
        warnings = (
            commanders.warning(self.entrants[side].name, side, each, world.time)
            for side, each in commanded.items()
        )
        return MatchResult(
            world=self.settings.world,
            mode=self.settings.mode,
            map=world.briefing.level.name,
            seed=self.settings.seed,
            teams={side: entrant.name for side, entrant in self.entrants.items()},
            game_seconds=world.time,
            cpu_seconds=round(time.process_time() + world.other_cpu_seconds() - self._began, 3),
            digest=world.digest(),
            score=score,
            winner=None if score["red"] == score["blue"] else max(score, key=score.__getitem__),
            players=sorted(players, key=lambda player: SIDES.index(player.side)),
            commanders=commanded,
            warnings=list(filter(None, warnings)),
        )

    @contextlib.contextmanager
    def tracing(self, path: str | os.PathLike[str] | None) -> Iterator[None]:
        """Save the commanders' plans on leaving, also if a failure ends the match."""
        if path is None:
            yield
            return
        if not self.commanders:
            raise InputError("neither team has a commander, so there is no trace", cure="Leave it out")
        commanders.save_trace([], Path(path))  # a file that cannot be written shows now
        try:
            yield
        finally:
            commanders.save_trace(self.commanders.values(), Path(path))

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def play(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    variables: Mapping[str, object] | None = None,
    on_tick: Callable[[float, Mapping[str, int]], object] | None = None,
    trace: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> MatchResult:
    """Play one match. Keywords are its settings: `map`, `seed`, `minutes`, `size`, `skill` and the rest.

    The teams not given are `posh` and `stock`; in Domination `htn-dynamic` and `dom-improved`; else `stock`.
    `variables` sets plan variables, as in {"red.radio": False}. `on_tick` gets the game time and the score.
    `trace` is a file for the commanders' plans.
    """
    with Match(red, blue, settings, variables) as match, match.tracing(trace):
        return match.play(on_tick)


def _split_by_side(variables: Mapping[str, object]) -> dict[str, dict[str, object]]:
    by_side: dict[str, dict[str, object]] = {side: {} for side in SIDES}
    for key, value in variables.items():
        side, _, name = key.partition(".")
        if not name:
            raise InputError(f"the variable {key!r} names no side", cure=f"Write red.{key} or blue.{key}")
        plain: Any = value
        is_numpy = getattr(value, "shape", None) == ()
        by_side[choose("side", side, SIDES)][name] = plain.item() if is_numpy else value
    return by_side
