"""The batch environment: many matches, stepped by one call, with arrays in and out."""

import contextlib
import copy
from collections.abc import Container, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from msgspec import Meta
from numpy.typing import NDArray

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.isolation.workers import Remote, count_workers
from fireteam.loading.lineup import TeamSource
from fireteam.match.result import MatchResult
from fireteam.rl.episodes import Episodes, History
from fireteam.rl.interface import Interface
from fireteam.rl.layout import Observation
from fireteam.rl.learners import Arrays
from fireteam.rl.rendering import Frame, draw
from fireteam.rl.rewards import Rewards
from fireteam.rl.state import state_of
from fireteam.rl.task import (
    RENDER_MODES,
    Maps,
    Options,
    Task,
    as_seed,
    check_render_mode,
    make_task,
    read_options,
)

MAX_MATCHES = 100_000

Flags = NDArray[np.bool_]


@checked
def batch_env(
    matches: Annotated[int, Meta(ge=1, le=MAX_MATCHES)],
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
    jobs: int = 1,
    **settings: Any,
) -> "BatchEnv":
    """A Gymnasium vector environment of many matches, with a row for each driven player of each.

    The matches take `maps` in turn, and are shared out among `jobs` processes, of which this is one.
    The other arguments are those of `parallel_env`.
    """
    check_render_mode(render_mode)
    teams = [red, blue, *also]
    task = make_task(teams, agents, rewards, variables, maps, interface, settings)
    tasks = [task._replace(maps=[each]) for each in task.maps] or [task]
    return BatchEnv([tasks[at % len(tasks)] for at in range(matches)], count_workers(jobs), render_mode)


def make_vector(num_envs: int, *, agent: str = "red-1", **more: Any) -> "BatchEnv":
    """For `gymnasium.make_vec`."""
    return batch_env(num_envs, agents=[agent], **more)


class _Step(NamedTuple):
    observations: Observation
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    endings: dict[int, tuple[bool, MatchResult]]  # by match, as `Episodes.ending` gives them


class _Share:
    """The matches that one process plays."""

    def __init__(self, tasks: Sequence[Task], first: int, histories: Sequence[History | None]) -> None:
        self._size, self._first = len(tasks[0].agents), first
        self._arrays = Arrays.of(self._size * len(tasks), tasks[0].shape)
        starts = range(0, len(self._arrays.actions), self._size)
        self._runs = [
            Episodes(task, self._arrays.rows(at, at + self._size), None, history)
            for task, at, history in zip(tasks, starts, histories, strict=True)
        ]

    def reset(self, seeds: Sequence[int | None], options: Options) -> _Step:
        for at, (run, seed) in enumerate(zip(self._runs, seeds, strict=True), self._first):
            run.reset(seed, options._replace(record=None) if at else options)
        return _Step(self._arrays.observations, self._arrays.masks, np.zeros(0), {})

    def step(self, actions: NDArray[np.int64], ended: Container[int], options: Options) -> _Step:
        self._arrays.actions[:] = actions
        rewards, endings = np.zeros((len(self._runs), self._size)), {}
        for at, run in enumerate(self._runs):
            if at + self._first in ended:
                run.reset(None, options)
            elif earned := run.step():  # the last step always has a list
                rewards[at] = earned
                if ending := run.ending():
                    endings[at + self._first] = ending
        return _Step(self._arrays.observations, self._arrays.masks, rewards.ravel(), endings)

    def histories(self) -> list[History | None]:
        return [copy.deepcopy(run.history) for run in self._runs]

    def states(self) -> list[Observation]:
        return [state_of(run.match) for run in self._runs]

    def frames(self) -> list[Frame]:
        return [draw(run.match) for run in self._runs]

    def close(self) -> None:
        for run in self._runs:
            run.close()


class BatchEnv(VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """The rows go match by match, and within each in the order of `agents`.

    The step after a match's last begins its next match, and ignores the actions of its rows.
    """

    def __init__(self, tasks: Sequence[Task], jobs: int, render_mode: str | None = None) -> None:
        self._tasks, self._shape, self.render_mode = tasks, tasks[0].shape, render_mode
        self.metadata = {
            "autoreset_mode": AutoresetMode.NEXT_STEP,
            "render_modes": list(RENDER_MODES),
            "render_fps": tasks[0].render_fps,
        }
        self.matches, self.agents, self.state_names = len(tasks), tuple(tasks[0].agents), tasks[0].state_names
        self.num_envs = self.matches * len(self.agents)
        self.single_observation_space = spaces.Box(-self._shape.bounds(), self._shape.bounds())
        self.single_action_space = spaces.MultiDiscrete(list(self._shape.sizes))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.state_space = spaces.Box(-1.0, 1.0, (self.matches, len(self.state_names)), np.float32)
        self._first_seed, self._is_under_way = tasks[0].settings.get("seed"), False
        self._options, self._ended = Options(), set[int]()
        count = min(jobs, self.matches)
        self._spans = [
            (self.matches * job // count, self.matches * (job + 1) // count) for job in range(count)
        ]
        self._share_out([None] * self.matches)

    def _share_out(self, histories: Sequence[History | None]) -> None:
        own, *others = ((self._tasks[start:end], start, histories[start:end]) for start, end in self._spans)
        self._own = _Share(*own)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(self._own.close)
            self._others = [cleanup.enter_context(contextlib.closing(Remote(_Share, *it))) for it in others]
            self._cleanup = cleanup.pop_all()

    def __getstate__(self) -> dict[str, Any]:
        histories = self._gather("histories") if self._is_under_way else [None] * self.matches
        own = ("_others", "_cleanup", "_first_seed", "_np_random", "_np_random_seed")
        return vars(self) | dict.fromkeys(own) | {"_own": histories, "closed": False}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy goes on with the same matches, and afterwards draws seeds of its own."""
        self.__dict__.update(state)
        self._share_out(state["_own"])

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin every match. One seed is that of the first match, and the others count up from it."""
        chosen, seeds = read_options(options), self._seeds(self._first_seed if seed is None else seed)
        if chosen.changes:  # so that a wrong one leaves the matches under way as they are
            self._tasks[0].open(0, chosen.changes).close()
        self._first_seed, self._options = None, chosen._replace(record=None)
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        step = self._run("reset", [(seeds[start:end], chosen) for start, end in self._spans])
        return step.observations, self._info(step)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        """Play one tick of every match. `actions` has a row of whole numbers for each driven player."""
        self._require_matches()
        array, size = self._checked(actions), len(self.agents)
        parts = (array[start * size : end * size] for start, end in self._spans)
        step = self._run("step", [(part, self._ended, self._options) for part in parts])
        terminated, truncated = np.zeros((2, self.num_envs), bool)
        info = self._info(step)
        if step.endings:
            info["result"] = np.full(self.num_envs, None)
            for match, (at_limit, result) in step.endings.items():
                rows = slice(match * size, (match + 1) * size)
                terminated[rows], truncated[rows], info["result"][rows] = at_limit, not at_limit, result
            info["_result"] = terminated | truncated
        return step.observations, step.rewards, terminated, truncated, info

    def state(self) -> Observation:
        """The whole truth, with a row for each match, in the order of `state_names`."""
        return np.stack(self._gather("states"))

    def render(self) -> tuple[Frame, ...] | None:
        """A picture for each row. The rows of one match share theirs."""
        if not self.render_mode:
            return None
        return tuple(frame for frame in self._gather("frames") for _ in self.agents)

    def close_extras(self, **_: Any) -> None:
        self._is_under_way = False
        self._cleanup.close()

    def _require_matches(self) -> None:
        if not self._is_under_way:
            raise InputError("no match is under way", cure="Call reset() first")

    def _ask(self, method: str, arguments: Sequence[Sequence[object]]) -> list[Any]:
        """Of each process, with its own arguments."""
        for other, each in zip(self._others, arguments[1:], strict=True):
            other.ask(method, *each)
        return [getattr(self._own, method)(*arguments[0]), *(other.answer() for other in self._others)]

    def _gather(self, method: str) -> list[Any]:
        """Something of each match."""
        self._require_matches()
        return [each for share in self._ask(method, [()] * len(self._spans)) for each in share]

    def _run(self, method: str, arguments: Sequence[Sequence[object]]) -> _Step:
        if self.closed:
            raise InputError("the environment has been closed", cure="Make another")
        self._is_under_way = False  # unless every match gets through
        steps: list[_Step] = self._ask(method, arguments)
        endings = {match: end for step in steps for match, end in step.endings.items()}
        self._is_under_way, self._ended = True, set(endings)
        observations, masks, rewards = (np.concatenate(part) for part in list(zip(*steps, strict=True))[:3])
        return _Step(observations, masks, rewards, endings)

    def _info(self, step: _Step) -> dict[str, Any]:
        every, masks = np.ones(self.num_envs, bool), step.masks
        return {"action_mask": masks, "_action_mask": every, "action_masks": masks, "_action_masks": every}

    def _seeds(self, seed: Any) -> list[int | None]:
        """One for each match, all checked before any is begun."""
        if not isinstance(seed, list | tuple | np.ndarray):
            first = None if seed is None else as_seed(seed)
            seed = [None if first is None else first + number for number in range(self.matches)]
        if np.ndim(seed) != 1 or len(seed) != self.matches:
            raise InputError(
                f"there are {self.matches} matches, but {np.size(seed)} seeds",
                cure="Give one, or one a match",
            )
        return [None if each is None else as_seed(each) for each in seed]

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        cure = f"Give {self.num_envs} rows of {self._shape.cure}"
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"the actions are not an array: {error}", cure=cure) from None
        if array.shape != (self.num_envs, len(self._shape.sizes)):
            raise InputError(f"the actions have the shape {array.shape}", cure=cure)
        if array.dtype.kind not in "iu":
            raise InputError(f"the actions are of the type {array.dtype}", cure=cure)
        if (wrong := (array < 0) | (array >= self._shape.sizes)).any():
            row = int(wrong.any(axis=1).argmax())
            match, agent = divmod(row, len(self.agents))
            whose = f"row {row} ({self.agents[agent]} of match {match})"
            raise InputError(f"the action of {whose} cannot be {array[row].tolist()}", cure=cure)
        return array.astype(np.int64, copy=False)
