"""The PettingZoo environment: an ordinary match, with some of its seats driven from outside."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from msgspec import structs
from pettingzoo import ParallelEnv

from fireteam.common.errors import InputError, choose, unknown
from fireteam.game.settings import SIDES, Settings
from fireteam.game.sides import FURTHER_SIDES
from fireteam.game.world import Seat
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.rl.actions import ACTIONS, CARRY_ON, as_action, as_mask
from fireteam.rl.observation import OBSERVATION, Observation, blank
from fireteam.rl.policy import Agent
from fireteam.rl.rewards import Paymaster, Rewards
from fireteam.worlds.catalogue import capabilities_of

Infos = dict[str, dict[str, Any]]

_DRAWN_SEEDS = (2**32, 2**62)  # far from any that somebody would choose for an evaluation


def parallel_env(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    agents: str | Sequence[str] | None = None,
    rewards: Rewards | None = None,
    also: Sequence[TeamSource | None] = (),
    variables: Mapping[str, object] | None = None,
    render_mode: None = None,
    **settings: Any,
) -> "ArenaEnv":
    """A PettingZoo parallel environment. The arguments that it shares with `ft.play` mean the same.

    `agents` names the players ("red-1") or sides that are driven from outside: by default, every side that
    is given no team. The other players belong to their side's team, or else to `stock`.
    `rewards` gives each count its weight, or is a function of an agent's name and its counts in a step.
    """
    if render_mode is not None:
        cure = "To watch a policy, play it as a team with `fireteam match --watch`"
        raise InputError(f"there is no render mode {render_mode!r}", cure=cure)
    teams = [red, blue, *([also] if isinstance(also, str) else also)]
    return ArenaEnv(teams, agents, Paymaster(rewards), variables, settings)


class ArenaEnv(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"name": "fireteam_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        teams: Sequence[TeamSource | None],
        agents: str | Sequence[str] | None,
        paymaster: Paymaster,
        variables: Mapping[str, object] | None,
        settings: Mapping[str, Any],
    ) -> None:
        base = Settings().changed(settings)
        if capabilities_of(base.world).real_game:
            cure = "Train in the arena, and play the policy as a team in any world"
            raise InputError(f"an environment cannot run in the world {base.world}", cure=cure)
        self._teams, self._variables = [team or "stock" for team in teams], dict(variables or {})
        self._settings, self._paymaster = dict(settings), paymaster
        self._first_seed = base.seed if "seed" in settings else None
        self._seeds = np.random.default_rng()
        self._match: Match | None = None
        self._bots: dict[str, Agent] = {}
        self._seats: list[Seat] = []
        self.agents: list[str] = []
        self.possible_agents: list[str] = []
        with self._open(base.seed) as match:  # bad input shows now, and not in some worker's first reset
            sides = {side for side, team in zip(SIDES + FURTHER_SIDES, teams, strict=False) if team}
            self.possible_agents = _choose_agents(agents, match, sides)
        sizes = [len(names) for names in ACTIONS.values()]
        self.observation_spaces = {
            agent: spaces.Box(-1.0, 1.0, (len(OBSERVATION),), np.float32) for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.MultiDiscrete(sizes) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begin the match of this seed; with none, of one drawn from the last that was given."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        match = self._open(int(self._seeds.integers(*_DRAWN_SEEDS)) if seed is None else seed)
        if seed is not None:
            self._seeds = np.random.default_rng(match.settings.seed)
        self.close()
        self._match, self.agents = match, list(self.possible_agents)
        self._drivers = {each.bot.name: each for squad in match.squads.values() for each in squad.drivers}
        self._bots = {name: bot for name in self.agents if isinstance(bot := self._drivers[name].bot, Agent)}
        self._seats = [self._drivers[name].mind.seat for name in self._bots]
        self._paymaster.begin(match.world)
        return self._look(match)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play one tick. An agent that is left out carries on."""
        match = self._match
        if match is None or not self.agents:
            raise InputError("no match is under way", cure="Call reset() first")
        if not isinstance(actions, Mapping):
            raise InputError(f"actions cannot be a {type(actions).__name__}", cure="Give a dict, by agent")
        if strangers := actions.keys() - self._bots.keys():
            raise unknown("agent", min(map(str, strangers)), self._bots)
        for name, bot in self._bots.items():
            bot._harness.given = as_action(actions[name], name) if name in actions else CARRY_ON
        try:
            match.tick()
        except BaseException:
            self.close()  # half a tick has been played
            raise
        world, agents = match.world, self.agents
        rewards = self._paymaster.pay(world, self._seats)
        observations, infos = self._look(match)
        at_limit = 0 < match.settings.score_limit <= max(world.scores.values())
        if over := world.over:
            self.agents, result = [], structs.replace(match.result(), cpu_seconds=0.0)  # a seed repeats all
            for info in infos.values():
                info["result"] = result
        return (
            observations,
            rewards,
            dict.fromkeys(agents, at_limit),
            dict.fromkeys(agents, over and not at_limit),
            infos,
        )

    def render(self) -> None:
        """There are no render modes."""

    def close(self) -> None:
        if self._match:
            self._match.close()
        self._match, self._bots, self.agents = None, {}, []

    def _open(self, seed: int) -> Match:
        red, blue, *also = self._teams
        guests = dict.fromkeys(self.possible_agents, Agent)
        return Match(red, blue, self._settings | {"seed": seed}, self._variables, also, guests=guests)

    def _look(self, match: Match) -> tuple[dict[str, Observation], Infos]:
        percepts, observations, infos = match.world.percepts(), {}, {}
        for name, bot in self._bots.items():
            if percept := percepts.get(bot.id):
                self._drivers[name].take_in(percept)
                observations[name], mask = bot._harness.look()
            else:
                observations[name], mask = blank(), as_mask()
            infos[name] = {"action_mask": mask}
        return observations, infos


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
