"""Watch a team's bots in one match: what their senses read, and whether the outcome followed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.bot import Bot
from fireteam.bots.plans.learned.readings import Reading
from fireteam.common.blame import blame
from fireteam.common.errors import InputError
from fireteam.game.orders import Order
from fireteam.game.overview import Died, Overview
from fireteam.loading.lineup import TeamSource
from fireteam.loading.primitives import registry_apart
from fireteam.match.match import Match
from fireteam.match.scoring import credits_for

EVENTS = ("frag", "death", "pickup", "flag_taken", "flag_returned", "flag_captured", "point_taken")

_EVERY = 1.0  # game seconds between one bot's samples; closer ones would tell little more


class Question(NamedTuple):
    inputs: Sequence[str]
    outcome: str  # one of EVENTS, or a sense
    seconds: float
    when: Sequence[str]
    primitives: list[Path]


class MatchToSample(NamedTuple):
    question: Question
    side: str
    teams: tuple[TeamSource | None, TeamSource | None]  # red and blue
    settings: dict[str, Any]


class Samples(NamedTuple):
    game: str
    inputs: NDArray[np.float64]  # a row for each
    outcomes: NDArray[np.bool_]


def sample_match(wanted: MatchToSample) -> Samples:
    with Match(*wanted.teams, wanted.settings) as match:
        if wanted.side not in match.squads:
            cure = "Give a team of Fireteam's or your own, with no isolation"
            raise InputError(f"the senses of {match.entrants[wanted.side].name} cannot be read", cure=cure)
        match.observers.append(sampler := _Sampler(wanted.question, match, wanted.side))
        match.play()
        return sampler.samples()


class _Sampler:
    def __init__(self, question: Question, match: Match, side: str) -> None:
        registry = registry_apart(question.primitives)
        self._inputs = [Reading(text, registry) for text in question.inputs]
        self._conditions = [Reading(text, registry) for text in question.when]
        self._sensed = None if question.outcome in EVENTS else Reading(question.outcome, registry)
        self._question, self._world = question, match.world
        self._bots = {bot.id: bot for bot in match.squads[side].bots}
        self._rows: list[list[float]] = []
        self._times: list[float] = []
        self._came: list[bool] = []
        self._waiting: defaultdict[int, list[int]] = defaultdict(list)  # by bot: its rows of this life
        self._due: defaultdict[int, float] = defaultdict(float)

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        for event in overview.happenings:
            for player, name, _ in () if self._sensed else credits_for(event, self._world.briefing.roster):
                if name == self._question.outcome:
                    self._settle(player, event.time)
            if type(event) is Died:
                self._waiting.pop(event.victim, None)
        for bot in (bot for id, bot in self._bots.items() if id in orders):  # those that are alive
            try:
                self._look_at(bot)
            except InputError:
                raise
            except Exception as error:
                raise blame(f"a sense failed for {bot.name} at {bot.time:.2f} s", error) from error

    def _look_at(self, bot: Bot) -> None:
        if self._sensed and self._sensed(bot):  # no sample is taken then, since there is nothing to foretell
            self._settle(bot.id, bot.time)
        elif bot.time >= self._due[bot.id] and all(holds(bot) for holds in self._conditions):
            self._due[bot.id] = bot.time + _EVERY
            self._waiting[bot.id].append(len(self._rows))
            self._rows.append([read(bot) for read in self._inputs])
            self._times.append(bot.time)
            self._came.append(False)

    def _settle(self, player: int, time: float) -> None:
        for row in self._waiting.pop(player, ()):
            self._came[row] = time - self._times[row] <= self._question.seconds

    def samples(self) -> Samples:
        """Without those whose seconds the end of the match cut short, whatever came of them."""
        whole = np.array(self._times) + self._question.seconds <= self._world.time
        inputs = np.array(self._rows).reshape(-1, len(self._inputs))
        return Samples(self._world.briefing.rules.name, inputs[whole], np.array(self._came, bool)[whole])
