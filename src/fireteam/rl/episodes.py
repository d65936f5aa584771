"""A run of matches in which some seats are driven from outside. Every environment is made of these."""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from fireteam.common.errors import InputError
from fireteam.match.match import Match
from fireteam.match.result import MatchResult
from fireteam.rl.learners import Arrays, Learners
from fireteam.rl.rewards import RewardCounter
from fireteam.rl.task import Options, Task

_DRAWN_SEEDS = (2**32, 2**62)  # far from any that somebody would choose for an evaluation


class History(NamedTuple):
    """Enough to play a match again up to where it stands. A match itself cannot be copied."""

    seed: int
    changes: Mapping[str, Any]  # of the settings
    actions: bytearray  # a byte for each part, tick after tick


class Episodes:
    """One match after another. The agents' rows of `arrays` are in the order of the task's."""

    def __init__(self, task: Task, arrays: Arrays, first_seed: int | None, history: History | None) -> None:
        """With a history, it goes on from there, and plays up to that point only once it has to."""
        self._task, self._arrays, self._counter = task, arrays, RewardCounter(task.rewards)
        self._first_seed, self._seeds, self.history = first_seed, np.random.default_rng(), history
        self._match: Match | None = None  # under way, or just ended
        self._recording = contextlib.ExitStack()

    @property
    def match(self) -> Match:
        if self._match:
            return self._match
        if not self.history:
            raise InputError("no match is under way", cure="Call reset() first")
        (seed, changes, past), actions = self.history, self._arrays.actions
        wanted, match = actions.copy(), self._begin(seed, Options(changes))
        for each in np.frombuffer(past, np.int8).reshape(-1, *actions.shape):
            actions[:] = each
            self._play_tick(match)
        actions[:] = wanted
        self._counter.begin(match.world)
        return match

    def reset(self, seed: int | None, options: Options) -> None:
        """Begin the match of this seed; with none, of one drawn from the last that was given."""
        seed = self._first_seed if seed is None else seed
        match = self._begin(int(self._seeds.integers(*_DRAWN_SEEDS)) if seed is None else seed, options)
        if seed is not None:
            self._first_seed, self._seeds = None, np.random.default_rng(match.settings.seed)

    def _begin(self, seed: int, options: Options) -> Match:
        with contextlib.ExitStack() as on_failure:  # the match under way is left as it is
            match = on_failure.enter_context(self._task.open(seed, options.changes))
            if options.record is not None:
                from fireteam.recording.recorder import Recorder  # only now, since most go unrecorded

                self._recording.close()  # it may be the same file
                recorder = Recorder(match, options.record)
            on_failure.pop_all()
        self.close()
        if options.record is not None:
            self._recording.enter_context(recorder)
        self._match, self.history = match, History(match.settings.seed, options.changes, bytearray())
        agents, interface = self._task.agents, self._task.shape.interface
        self._are_bots_read = bool(options.record or interface.observe or interface.steering)
        bots = {bot.name: bot for squad in match.squads.values() for bot in squad.bots}
        self._bots = [bots[name] for name in agents]
        self._learners = Learners(self._bots, self._arrays, self._task.shape)
        self._seats = [match.world.briefing.roster[bots[name].id] for name in agents]
        self._driven = [  # each squad, with a bit for each of its agents
            (squad, sum(1 << bot.number for bot in squad.bots if bot.name in agents))
            for squad in match.squads.values()
        ]
        self._counter.begin(match.world)
        self._observe(match)
        return match

    def step(self) -> list[float] | None:
        """Play one tick with the actions in the arrays. Gives the rewards, or None if all are 0."""
        match = self.match
        try:
            self._play_tick(match)
            return self._counter.rewards(match.world, self._seats)
        except BaseException as error:
            self._recording.__exit__(type(error), error, None)  # which notes the cause
            self.close()  # half a tick has been played
            raise

    def _play_tick(self, match: Match) -> None:
        assert self.history
        self.history.actions.extend(self._arrays.actions.astype(np.int8).data)
        self._learners.act()
        match.tick()
        self._observe(match)

    def ending(self) -> tuple[bool, MatchResult] | None:
        """None while the match goes on; then whether it ended other than by the clock, and the result."""
        if not (match := self.match).world.over:
            return None
        self._recording.close()
        at_limit = match.world.ended or match.world.at_score_limit
        return at_limit, structs.replace(match.result(), cpu_seconds=0.0)  # so that a seed repeats all

    def published(self) -> list[Mapping[str, Any]]:
        """To each agent."""
        return [bot.published for bot in self._bots]

    def close(self) -> None:
        self._recording.close()
        if self._match:
            self._match.close()
        self._match = self.history = None

    def _observe(self, match: Match) -> None:
        match.perceive()
        for squad, agents in self._driven:
            squad.take_in(agents)
            if self._are_bots_read:
                squad.refresh(agents)
        self._learners.observe()
