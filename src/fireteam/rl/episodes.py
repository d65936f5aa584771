"""A run of matches in which some seats are driven from outside. Every environment is made of these."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from fireteam.common.errors import InputError, choose
from fireteam.game.settings import Settings
from fireteam.game.sides import FURTHER_SIDES, SIDES
from fireteam.isolation.precompile import precompiling
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.match.result import MatchResult
from fireteam.rl.learners import Arrays, Learners
from fireteam.rl.rewards import RewardCounter, Rewards
from fireteam.worlds.catalogue import capabilities_of

_DRAWN_SEEDS = (2**32, 2**62)  # far from any that somebody would choose for an evaluation


class Task(NamedTuple):
    """What an environment plays."""

    teams: list[TeamSource]
    agents: list[str]
    rewards: Rewards | None
    variables: dict[str, object]
    settings: dict[str, Any]

    def open(self, seed: int) -> Match:
        red, blue, *also = self.teams
        return Match(red, blue, self.settings | {"seed": seed}, self.variables, also, guests=self.agents)


def make_task(
    teams: Sequence[TeamSource | None],
    agents: str | Sequence[str] | None,
    rewards: Rewards | None,
    variables: Mapping[str, object] | None,
    settings: Mapping[str, Any],
) -> Task:
    """It tries a match, so that bad input shows now and not in some worker's first reset."""
    RewardCounter(rewards)
    base = Settings().changed(settings)
    if capabilities_of(base.world).real_game:
        cure = "Train in the arena, and play the policy as a team in any world"
        raise InputError(f"an environment cannot run in the world {base.world}", cure=cure)
    task = Task([team or "stock" for team in teams], [], rewards, dict(variables or {}), dict(settings))
    with precompiling("fireteam.rl.kernels"), task.open(base.seed) as match:
        sides = {side for side, team in zip(SIDES + FURTHER_SIDES, teams, strict=False) if team}
        return task._replace(agents=_choose_agents(agents, match, sides))


class Episodes:
    """One match after another. The agents' rows of `arrays` are in the order of the task's."""

    def __init__(self, task: Task, arrays: Arrays) -> None:
        self._task, self._arrays, self._counter = task, arrays, RewardCounter(task.rewards)
        self._first_seed = task.settings.get("seed")
        self._seeds = np.random.default_rng()
        self.match: Match | None = None  # under way, or just ended

    def reset(self, seed: int | None) -> None:
        """Begin the match of this seed; with none, of one drawn from the last that was given."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        match = self._task.open(int(self._seeds.integers(*_DRAWN_SEEDS)) if seed is None else seed)
        if seed is not None:
            self._seeds = np.random.default_rng(match.settings.seed)
        self.close()
        self.match, agents = match, self._task.agents
        bots = {bot.name: bot for squad in match.squads.values() for bot in squad.bots}
        self._bots = [bots[name] for name in agents]
        self._learners = Learners(self._bots, self._arrays)
        self._seats = [match.world.briefing.roster[bots[name].id] for name in agents]
        self._driven = [  # each squad, with a bit for each of its agents
            (squad, sum(1 << bot.number for bot in squad.bots if bot.name in agents))
            for squad in match.squads.values()
        ]
        self._counter.begin(match.world)
        self._observe(match)

    def step(self) -> list[float] | None:
        """Play one tick with the actions in the arrays. Gives the rewards, or None if all are 0."""
        match = self.match
        assert match
        try:
            self._learners.act()
            match.tick()
            rewards = self._counter.rewards(match.world, self._seats)
        except BaseException:
            self.close()  # half a tick has been played
            raise
        self._observe(match)
        return rewards

    def ending(self) -> tuple[bool, MatchResult] | None:
        """None while the match goes on; then whether it ended other than by the clock, and the result."""
        if (match := self.match) is None or not match.world.over:
            return None
        at_limit = match.world.ended or match.world.at_score_limit
        return at_limit, structs.replace(match.result(), cpu_seconds=0.0)  # so that a seed repeats all

    def published(self) -> list[Mapping[str, Any]]:
        """To each agent."""
        return [bot.published for bot in self._bots]

    def close(self) -> None:
        if self.match:
            self.match.close()
        self.match = None

    def _observe(self, match: Match) -> None:
        match.perceive()
        for squad, agents in self._driven:
            squad.take_in(agents)
        self._learners.observe()


def _choose_agents(wanted: str | Sequence[str] | None, match: Match, sides_with_team: set[str]) -> list[str]:
    """Red's first, whatever the order in which they were named."""
    sides = match.settings.sides
    seats = sorted(match.world.briefing.roster, key=lambda seat: sides.index(seat.side))
    if wanted is None:
        wanted = [side for side in sides if side not in sides_with_team]
    known = [*(seat.name for seat in seats), *sides]
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    names = {choose("agent", str(each), known) for each in (wanted if several else [wanted])}
    agents = [seat.name for seat in seats if seat.name in names or seat.side in names]
    if not agents:
        cure = 'Leave a side without a team, or name some, as in agents=["red-1"]'
        raise InputError("no player is left to be an agent", cure=cure)
    return agents
