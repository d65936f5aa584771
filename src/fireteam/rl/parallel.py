"""The PettingZoo environment: an ordinary match, with some of its seats driven from outside."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, unknown
from fireteam.geometry.vec import Vec
from fireteam.loading.lineup import TeamSource
from fireteam.rl.episodes import Episodes, History
from fireteam.rl.interface import Interface
from fireteam.rl.layout import Observation
from fireteam.rl.learners import Arrays
from fireteam.rl.rendering import Frame, draw
from fireteam.rl.rewards import Rewards
from fireteam.rl.state import state_of
from fireteam.rl.task import RENDER_MODES, Maps, Task, as_seed, check_render_mode, make_task, read_options

Infos = dict[str, dict[str, Any]]

_METADATA = {"name": "fireteam_v0", "render_modes": list(RENDER_MODES)}


@checked
def parallel_env(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    agents: Sequence[str] | None = None,
    rewards: Rewards | None = None,
    also: Sequence[TeamSource | None] = (),
    variables: Mapping[str, object] | None = None,
    maps: Maps | None = None,
    interface: Interface | None = None,
    render_mode: str | None = None,
    **settings: Any,
) -> "ArenaEnv":
    """A PettingZoo parallel environment. The arguments that it shares with `ft.play` mean the same.

    `agents` names the players ("red-1") or sides that are driven from outside: by default, every side that
    is given no team. The other players belong to their side's team, or else to `stock`.
    `rewards` gives each count its weight, or is a function of an agent's name and its counts in a step.
    Each episode's seed chooses among `maps`. `interface` adds to the observations and actions.
    """
    check_render_mode(render_mode)
    teams = [red, blue, *also]
    return ArenaEnv(make_task(teams, agents, rewards, variables, maps, interface, settings), render_mode)


class ArenaEnv(ParallelEnv):  # type: ignore[misc]
    metadata: dict[str, Any] = _METADATA

    def __init__(self, task: Task, render_mode: str | None = None) -> None:
        self._task, self.render_mode, shape = task, render_mode, task.shape
        self.metadata = self.metadata | {"render_fps": task.render_fps}
        self._prepare(task.settings.get("seed"), None)
        self.agents: list[str] = []
        self.possible_agents = list(task.agents)
        self.observation_spaces = {
            agent: spaces.Box(-shape.bounds(), shape.bounds()) for agent in task.agents
        }
        self.action_spaces = {agent: spaces.MultiDiscrete(list(shape.sizes)) for agent in task.agents}
        self.state_names = task.state_names
        self.state_space = spaces.Box(-1.0, 1.0, (len(self.state_names),), np.float32)

    def _prepare(self, seed: int | None, history: History | None) -> None:
        self._arrays = Arrays.of(len(self._task.agents), self._task.shape)
        self._episodes = Episodes(self._task, self._arrays, seed, history)
        self.np_random = np.random.default_rng(seed)  # for wrappers; the matches do not draw from it

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_arrays": None, "_episodes": copy.deepcopy(self._episodes.history)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy goes on with the same match, and afterwards draws seeds of its own."""
        self.__dict__.update(state)
        self._prepare(None, state["_episodes"])

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begin the match of this seed; with none, of one drawn from the last that was given."""
        self._episodes.reset(seed, read_options(options))
        if seed is not None:
            self.np_random = np.random.default_rng(as_seed(seed))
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
        shape = self._task.shape
        carry_on = (0,) * len(shape.sizes)
        self._arrays.actions[:] = [shape.as_action(actions.get(name, carry_on), name) for name in agents]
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

    def state(self) -> Observation:
        """The whole truth, in the order of `state_names`."""
        return state_of(self._episodes.match)

    def render(self) -> Frame | None:
        return draw(self._episodes.match) if self.render_mode else None

    def close(self) -> None:
        self._episodes.close()
        self.agents = []

    def _look(self) -> tuple[dict[str, Observation], Infos]:
        names, arrays = self.possible_agents, self._arrays
        split, masks = self._task.shape.split, arrays.masks.copy()
        infos: list[dict[str, Any]] = [{"action_mask": split(mask), "action_masks": mask} for mask in masks]
        for info, published in zip(infos, self._episodes.published(), strict=True):
            if published:
                info["published"] = _copied(published)
        return dict(zip(names, arrays.observations.copy(), strict=True)), dict(zip(names, infos, strict=True))


def _copied(value: Any) -> Any:
    """Gymnasium wants no two infos to share an object, even one that cannot change."""
    if isinstance(value, Mapping):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, Vec):
        return Vec(*value)
    return tuple([_copied(each) for each in value]) if isinstance(value, tuple) else value
