"""The Gymnasium environment: the parallel one, with one agent."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from fireteam.common.errors import InputError
from fireteam.loading.lineup import TeamSource
from fireteam.rl.layout import Observation
from fireteam.rl.parallel import ArenaEnv, parallel_env
from fireteam.rl.rendering import Frame
from fireteam.rl.task import RENDER_MODES


def single_env(
    red: TeamSource | None = None, blue: TeamSource | None = None, *, agent: str = "red-1", **more: Any
) -> "SingleEnv":
    """A Gymnasium environment for one player. The rest belong to their side's team, or else to `stock`.

    Other keywords are those of `parallel_env`.
    """
    if "agents" in more:
        raise InputError("single_env has one agent", cure='Write agent="red-1", or use parallel_env')
    env = SingleEnv(parallel_env(red, blue, agents=[agent], **more))
    arguments = {"red": red, "blue": blue, "agent": agent, **more}
    env.spec = EnvSpec("Fireteam-v0", "fireteam.rl:single_env", kwargs=arguments)
    return env


# From this, `gymnasium.make` builds its other render modes.
vars(single_env)["metadata"] = {"render_modes": list(RENDER_MODES)}


class SingleEnv(gymnasium.Env[Observation, NDArray[np.integer[Any]]]):
    def __init__(self, env: ArenaEnv) -> None:
        self._env, (self._agent, *others) = env, env.possible_agents
        if others:
            raise InputError("the agent is a whole side", cure=f"Name one player, such as {self._agent}")
        self.metadata = {key: value for key, value in env.metadata.items() if key != "name"}
        self.render_mode = env.render_mode
        self.state_names, self.state_space = env.state_names, env.state_space
        self.observation_space = env.observation_space(self._agent)
        self.action_space = env.action_space(self._agent)
        sizes = env.action_spaces[self._agent].nvec
        self._mask = tuple(np.eye(1, size, dtype=np.int8)[0] for size in sizes)  # that of the dead

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_np_random": None, "_np_random_seed": None}  # a copy draws its own numbers

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observations, infos = self._env.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._mask = infos[self._agent]["action_mask"]
        return observations[self._agent], infos[self._agent]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        agent = self._agent
        observations, rewards, terminated, truncated, infos = self._env.step({agent: action})
        self._mask = infos[agent]["action_mask"]
        return observations[agent], rewards[agent], terminated[agent], truncated[agent], infos[agent]

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest masks end to end, under the name by which maskable learners ask for them."""
        return np.concatenate(self._mask).astype(np.bool_)

    def state(self) -> Observation:
        """The whole truth, in the order of `state_names`."""
        return self._env.state()

    def render(self) -> Frame | None:
        return self._env.render()

    def close(self) -> None:
        self._env.close()
