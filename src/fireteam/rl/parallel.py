"""The PettingZoo environment: an ordinary match, with some of its seats driven from outside."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from fireteam.common.errors import InputError, unknown
from fireteam.loading.lineup import TeamSource
from fireteam.rl.episodes import Episodes, Task, make_task
from fireteam.rl.layout import OBSERVATION, SIZES, Observation, as_action, split_mask
from fireteam.rl.learners import Arrays
from fireteam.rl.rewards import Rewards

Infos = dict[str, dict[str, Any]]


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
    return ArenaEnv(make_task(teams, agents, rewards, variables, settings))


class ArenaEnv(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {"name": "fireteam_v0", "render_modes": []}
    render_mode = None

    def __init__(self, task: Task) -> None:
        self._arrays = Arrays.of(len(task.agents))
        self._episodes = Episodes(task, self._arrays)
        self.agents: list[str] = []
        self.possible_agents = list(task.agents)
        self.observation_spaces = {
            agent: spaces.Box(-1.0, 1.0, (len(OBSERVATION),), np.float32) for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.MultiDiscrete(list(SIZES)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begin the match of this seed; with none, of one drawn from the last that was given."""
        self._episodes.reset(seed)
        self.agents = list(self.possible_agents)
        return self._look()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play one tick. An agent that is left out carries on."""
        if not (agents := self.agents):
            raise InputError("no match is under way", cure="Call reset() first")
        if not isinstance(actions, Mapping):
            raise InputError(f"actions cannot be a {type(actions).__name__}", cure="Give a dict, by agent")
        if strangers := actions.keys() - set(agents):
            raise unknown("agent", min(map(str, strangers)), agents)
        self._arrays.actions[:] = [as_action(actions.get(name, (0, 0, 0)), name) for name in agents]
        self.agents = []  # unless the tick goes well, and is not the last
        rewards = self._episodes.step() or [0.0] * len(agents)
        observations, infos = self._look()
        at_limit, result = self._episodes.ending() or (False, None)
        self.agents = [] if result else agents
        for info in infos.values() if result else ():
            info["result"] = result
        return (
            observations,
            dict(zip(agents, rewards, strict=True)),
            dict.fromkeys(agents, at_limit),
            dict.fromkeys(agents, bool(result) and not at_limit),
            infos,
        )

    def render(self) -> None:
        """There are no render modes."""

    def close(self) -> None:
        self._episodes.close()
        self.agents = []

    def _look(self) -> tuple[dict[str, Observation], Infos]:
        names, arrays = self.possible_agents, self._arrays
        infos: list[dict[str, Any]] = [{"action_mask": split_mask(mask)} for mask in arrays.masks.copy()]
        for info, published in zip(infos, self._episodes.published(), strict=True):
            if published:
                info["published"] = dict(published)
        return dict(zip(names, arrays.observations.copy(), strict=True)), dict(zip(names, infos, strict=True))
