"""A batch of matches in which one policy plays itself and its past selves, in Stable-Baselines3's form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from fireteam.game.sides import SIDES
from fireteam.rl.batch import BatchEnv
from fireteam.rl.layout import OBSERVATION, Observation
from fireteam.rl.policy_file import Design, Policy, choices_in

_DISCOUNT = 0.993  # a tick
_GAINS = {"has_flag": 5.0, "arsenal": 4.0, "health": 3.0, "armor": 2.0, "number": 3.0}
_GAINS |= dict.fromkeys((".near", ".taken", ".dropped", ".has_flag"), 2.0)
_GAINS |= dict.fromkeys((".ahead", ".left", ".up"), 0.4)
_PAST_EVERY = 4  # one match in so many has a past self on one side
_ALIVE, _HAS_FLAG, _OUR_BASE, _ENEMY_BASE, _ARSENAL, _ARMOR, _POWERUP = map(
    OBSERVATION.index,
    ("alive", "has_flag", "our_base.near", "enemy_base.near", "arsenal", "armor", "powerup"),
)


def potential(observations: Observation) -> NDArray[np.float32]:
    """A rough worth of each one's equipment, and of its run to the enemy's flag and back.

    A first capture by chance is too rare to learn from, so a change in this is added to the reward.
    That leaves the best policy as it is (Ng, Harada and Russell, 1999).
    """
    ours, theirs = observations[:, _OUR_BASE], observations[:, _ENEMY_BASE]
    from_home, from_them = theirs * (1 - ours), ours * (1 - theirs)  # in proportion to the two distances
    across = from_home / np.maximum(from_home + from_them, 1e-9)  # 0 in a mode with no flags
    run = np.where(observations[:, _HAS_FLAG], 0.1 + 0.7 * (1 - across), 0.1 * across)
    weapons = np.clip(observations[:, _ARSENAL] - 0.2, 0, 0.25)  # beyond those of a new life
    return np.asarray(
        run + weapons + 0.3 * observations[:, _ARMOR] + 0.2 * observations[:, _POWERUP], np.float32
    )


def gain_of(name: str) -> float:
    """An input's factor while learning. What is rare or varies little is enlarged. Bearings are shrunk."""
    return _GAINS.get(name) or _GAINS.get(name[name.find(".") :], 1.0)


class SelfPlay(VecEnv):  # type: ignore[misc]
    """Its rows are the players that the learner drives. `pool` may change between steps."""

    def __init__(self, batch: BatchEnv, design: Design, pool: Sequence[Policy], seed: Sequence[int]) -> None:
        self._batch, self._hold, self._pool = batch, design.hold, pool
        self._dice = np.random.default_rng(seed)
        self._inputs = [*map(design.interface.observation.index, design.inputs)]
        self.gains = np.array([*map(gain_of, design.inputs)], np.float32)
        self._past_rows = [
            np.flatnonzero([each.startswith(SIDES[number % 2]) for each in batch.agents])
            + match * len(batch.agents)
            for number, match in enumerate(range(_PAST_EVERY - 1, batch.matches, _PAST_EVERY))
        ]
        self._rows = np.setdiff1d(np.arange(batch.num_envs), np.concatenate(self._past_rows))
        self._actions = np.zeros((batch.num_envs, len(design.interface.actions)), np.int64)
        self._rewards, self._ticks = 0.0, 0
        self.discount, self.render_mode = _DISCOUNT**design.hold, None
        seen = spaces.Box(-self.gains, self.gains)
        super().__init__(len(self._rows), seen, batch.single_action_space)

    def reset(self) -> Observation:
        self._observations, info = self._batch.reset(seed=int(self._dice.integers(2**32, 2**62)))
        self._masks, self._past = info["action_mask"], [self._draw() for _ in self._past_rows]
        self._terminated = self._truncated = np.zeros(self._batch.num_envs, bool)
        own = self._observations[self._rows]
        self._shown, self._potential = own[:, self._inputs] * self.gains, potential(own)
        return self._shown

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self._actions[self._rows] = actions
        for past, rows in zip(self._past, self._past_rows, strict=True):
            self._actions[rows] = past.choose(self._observations[rows], self._masks[rows], self._dice)

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        rewards, done, timed_out = self._play()
        own, before = self._observations[self._rows], self._shown
        # The dead observe nothing. Their last sight tells the critic how their side stands.
        self._shown = np.where(own[:, [_ALIVE]], own[:, self._inputs] * self.gains, before)
        self._shown[:, 0] = own[:, _ALIVE]
        had, self._potential = self._potential, potential(own)
        # At the time limit a match is valued as if it went on.
        rewards += self.discount * np.where(done, had * timed_out, self._potential) - had
        infos: list[dict[str, Any]] = [{}] * self.num_envs
        for row in np.flatnonzero(done):
            infos[row] = {"terminal_observation": before[row], "TimeLimit.truncated": timed_out[row]}
        return self._shown, rewards, done, infos

    def _play(self) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """The ticks of one action. Gives the rewards, who is in a new match, and whose old one timed out."""
        rewards = np.zeros(self.num_envs, np.float32)
        done, timed_out = np.zeros((2, self._batch.num_envs), bool)
        for _ in range(self._hold):
            done |= self._terminated | self._truncated  # the batch begins a match on the step after its last
            timed_out |= self._truncated
            self._observations, earned, self._terminated, self._truncated, info = self._batch.step(
                self._actions
            )
            rewards += earned[self._rows]
        self._masks = info["action_mask"]
        self._past = [
            self._draw() if done[rows[0]] else past
            for past, rows in zip(self._past, self._past_rows, strict=True)
        ]
        self._rewards += float(rewards.sum())
        self._ticks += self._hold * self.num_envs
        return rewards, done[self._rows], timed_out[self._rows]

    def take_mean_reward(self) -> float:
        """Of a player in a tick, since it was last asked."""
        mean, self._rewards, self._ticks = self._rewards / max(self._ticks, 1), 0.0, 0
        return float(mean)

    def _draw(self) -> Policy:
        return self._pool[int(self._dice.integers(len(self._pool)))]

    def action_masks(self) -> NDArray[np.int8]:
        return choices_in(self._masks[self._rows])

    # What is left of VecEnv is for a list of separate environments, which this is not.

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        return getattr(self, method_name)()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False]

    def close(self) -> None:
        self._batch.close()
