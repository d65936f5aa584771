"""The batch environment: many matches, stepped by one call, with arrays in and out."""

import contextlib
import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.isolation.workers import Remote, count_workers
from fireteam.loading.lineup import TeamSource
from fireteam.match.result import MatchResult
from fireteam.rl.episodes import Episodes, Task, make_task
from fireteam.rl.layout import OBSERVATION, RANGES, SIZES, Observation
from fireteam.rl.learners import Arrays
from fireteam.rl.rewards import Rewards

MAX_MATCHES = 100_000

Flags = NDArray[np.bool_]


def batch_env(
    matches: int,
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    agents: str | Sequence[str] | None = None,
    rewards: Rewards | None = None,
    also: Sequence[TeamSource | None] = (),
    variables: Mapping[str, object] | None = None,
    maps: Sequence[str | os.PathLike[str]] | None = None,
    jobs: int = 1,
    **settings: Any,
) -> "BatchEnv":
    """A Gymnasium vector environment of many matches, with a row for each driven player of each.

    The matches take `maps` in turn, and are shared out among `jobs` processes, of which this is one.
    The other arguments are those of `parallel_env`.
    """
    if not (_is_whole(matches) and 1 <= matches <= MAX_MATCHES):
        raise InputError(
            f"matches cannot be {matches!r}", cure=f"Give a whole number from 1 to {MAX_MATCHES:,}"
        )
    if not _is_whole(jobs):
        raise InputError(f"jobs cannot be {jobs!r}", cure="Give a whole number, or 0 for one a core")
    if maps is not None and ("map" in settings or not isinstance(maps, list | tuple) or not maps):
        raise InputError(f"maps cannot be {maps!r}", cure="Give a list of maps, or else one as `map`")
    teams = [red, blue, *([also] if isinstance(also, str) else also)]
    each_map = [settings] if maps is None else [settings | {"map": name} for name in maps]
    tasks = [make_task(teams, agents, rewards, variables, each) for each in each_map]
    return BatchEnv([tasks[number % len(tasks)] for number in range(matches)], count_workers(jobs))


class _Step(NamedTuple):
    observations: Observation
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    endings: dict[
        int, tuple[bool, MatchResult]
    ]  # by match: whether it reached the score limit, and its result


class _Share:
    """The matches that one process plays."""

    def __init__(self, tasks: Sequence[Task], first: int) -> None:
        self._size, self._first = len(tasks[0].agents), first
        self._arrays = Arrays.of(self._size * len(tasks))
        starts = range(0, len(self._arrays.actions), self._size)
        self._runs = [
            Episodes(task, self._arrays.rows(at, at + self._size))
            for task, at in zip(tasks, starts, strict=True)
        ]
        self._ended: Mapping[int, object] = {}

    def reset(self, seeds: Sequence[int | None]) -> _Step:
        self._ended = {}
        for run, seed in zip(self._runs, seeds, strict=True):
            run.reset(seed)
        return _Step(self._arrays.observations, self._arrays.masks, np.zeros(0), {})

    def step(self, actions: NDArray[np.int64]) -> _Step:
        self._arrays.actions[:] = actions
        rewards, endings = np.zeros((len(self._runs), self._size)), {}
        for at, run in enumerate(self._runs):
            if at + self._first in self._ended:
                run.reset(None)
            elif earned := run.step():  # the last step always has a list
                rewards[at] = earned
                if ending := run.ending():
                    endings[at + self._first] = ending
        self._ended = endings
        return _Step(self._arrays.observations, self._arrays.masks, rewards.ravel(), endings)

    def close(self) -> None:
        for run in self._runs:
            run.close()


class BatchEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """The rows go match by match, and within each in the order of `agents`.

    The step after a match's last begins its next match, and ignores the actions of its rows.
    """

    def __init__(self, tasks: Sequence[Task], jobs: int) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.matches, self.agents = len(tasks), tuple(tasks[0].agents)
        self.num_envs = self.matches * len(self.agents)
        self.single_observation_space = spaces.Box(-1.0, 1.0, (len(OBSERVATION),), np.float32)
        self.single_action_space = spaces.MultiDiscrete(list(SIZES))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._first_seed, self._is_under_way = tasks[0].settings.get("seed"), False
        count = min(jobs, self.matches)
        self._spans = [
            (self.matches * job // count, self.matches * (job + 1) // count) for job in range(count)
        ]
        self._own = _Share(tasks[: self._spans[0][1]], 0)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self._own.close)
            self._others = [
                cleanup.enter_context(contextlib.closing(Remote(_Share, tasks[start:end], start)))
                for start, end in self._spans[1:]
            ]
            self._cleanup = cleanup.pop_all()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin every match. One seed is that of the first match, and the others count up from it."""
        if options:
            raise InputError(
                f"reset takes no options, but got {', '.join(map(str, options))}", cure="Leave them out"
            )
        seeds = self._seeds(self._first_seed if seed is None else seed)
        self._first_seed = None
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        step = self._run("reset", [seeds[start:end] for start, end in self._spans])
        return step.observations, self._info(step)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Play one tick of every match. `actions` has a row of three whole numbers for each driven player."""
        if not self._is_under_way:
            raise InputError("no match is under way", cure="Call reset() first")
        checked, size = self._checked(actions), len(self.agents)
        step = self._run("step", [checked[start * size : end * size] for start, end in self._spans])
        terminated, truncated = np.zeros((2, self.num_envs), bool)
        info = self._info(step)
        if step.endings:
            info["result"] = np.full(self.num_envs, None)
            for match, (at_limit, result) in step.endings.items():
                rows = slice(match * size, (match + 1) * size)
                terminated[rows], truncated[rows], info["result"][rows] = at_limit, not at_limit, result
            info["_result"] = terminated | truncated
        return step.observations, step.rewards, terminated, truncated, info

    def close_extras(self, **_: Any) -> None:
        self._is_under_way = False
        self._cleanup.close()

    def _run(self, method: str, arguments: Sequence[object]) -> _Step:
        if self.closed:
            raise InputError("the environment has been closed", cure="Make another")
        self._is_under_way = False  # unless every match gets through
        for other, argument in zip(self._others, arguments[1:], strict=True):
            other.ask(method, argument)
        steps: list[_Step] = [
            getattr(self._own, method)(arguments[0]),
            *(other.answer() for other in self._others),
        ]
        self._is_under_way = True
        observations, masks, rewards = (np.concatenate(part) for part in list(zip(*steps, strict=True))[:3])
        return _Step(
            observations,
            masks,
            rewards,
            {match: end for step in steps for match, end in step.endings.items()},
        )

    def _info(self, step: _Step) -> dict[str, Any]:
        return {"action_mask": step.masks, "_action_mask": np.ones(self.num_envs, bool)}

    def _seeds(self, seed: Any) -> list[int | None]:
        """One for each match, all checked before any is begun."""
        if not isinstance(seed, list | tuple | np.ndarray):
            first = None if seed is None else _as_seed(seed)
            seed = [None if first is None else first + number for number in range(self.matches)]
        if np.ndim(seed) != 1 or len(seed) != self.matches:
            raise InputError(
                f"there are {self.matches} matches, but {np.size(seed)} seeds",
                cure="Give one, or one a match",
            )
        return [None if each is None else _as_seed(each) for each in seed]

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        cure = f"Give {self.num_envs} rows of three whole numbers: {RANGES}"
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"the actions are not an array: {error}", cure=cure) from None
        if array.shape != (self.num_envs, len(SIZES)):
            raise InputError(f"the actions have the shape {array.shape}", cure=cure)
        if array.dtype.kind not in "iu":
            raise InputError(f"the actions are of the type {array.dtype}", cure=cure)
        if (wrong := (array < 0) | (array >= SIZES)).any():
            row = int(wrong.any(axis=1).argmax())
            match, agent = divmod(row, len(self.agents))
            whose = f"row {row} ({self.agents[agent]} of match {match})"
            raise InputError(f"the action of {whose} cannot be {array[row].tolist()}", cure=cure)
        return array.astype(np.int64, copy=False)


def _is_whole(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def _as_seed(value: object) -> int:
    return Settings().changed({"seed": value}).seed
