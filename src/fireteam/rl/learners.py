"""Bots that play by observations and actions, in training and as a team alike."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.kernels.navigation import GOING
from fireteam.bots.kernels.state import Found
from fireteam.bots.memory.published import positions_in
from fireteam.common.kernel import bind
from fireteam.common.records import allocate, refer, share
from fireteam.game.flat.records import TeamRecords
from fireteam.game.rules import Rules
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.physics.state import NOTHING
from fireteam.rl.interface import Shape, steer
from fireteam.rl.kernels.actions import STRAFE, act
from fireteam.rl.kernels.focus import Learner
from fireteam.rl.kernels.observation import observe
from fireteam.rl.layout import COMBOS, MASK_SIZE, SIZES, Observation


class Arrays(NamedTuple):
    """A row for each learner."""

    observations: Observation
    masks: NDArray[np.int8]
    actions: NDArray[np.int64]

    @staticmethod
    def of(count: int, shape: Shape) -> "Arrays":
        masks = np.zeros((count, sum(shape.sizes)), np.int8)
        actions = np.zeros((count, len(shape.sizes)), np.int64)
        return Arrays(np.zeros((count, shape.width), np.float32), masks, actions)

    def rows(self, start: int, end: int) -> "Arrays":
        return Arrays(self.observations[start:end], self.masks[start:end], self.actions[start:end])


def extent_of(level: Level, rules: Rules) -> tuple[list[float], list[float]]:
    """The centre and the reach from it, by which positions are brought to between -1 and 1."""
    nodes, margin = level.graph.points, rules.movement.run_speed / 2
    low, high = nodes.min(axis=0) - margin, nodes.max(axis=0) + margin
    return ((low + high) / 2).tolist(), ((high - low) / 2).tolist()


class Learners:
    """Bots of one match. `observe` fills in their observations and masks, and `act` reads their actions."""

    def __init__(self, bots: Sequence[Bot], arrays: Arrays, shape: Shape) -> None:
        self._bots, self._shape, self._interface = bots, shape, shape.interface
        self.arrays, self._minds, self._found = arrays, [mind_of(bot) for bot in bots], allocate(Found)
        records = allocate(Learner, len(bots))
        self.records = list(records)
        self._told: dict[TeamRecords, object] = dict.fromkeys(mind.team_records for mind in self._minds)
        self._observe, self._act = bind(observe, share(records)), bind(act, share(records))
        # Not the bots' own dice, so that a policy which rolls those plays as it does from outside.
        self._dice = [random.Random(f"roam {bot.settings.seed} {bot.name}") for bot in bots]
        centre, reach = extent_of(bots[0].level, bots[0].rules)
        for row, (bot, mind, learner) in enumerate(zip(bots, self._minds, self.records, strict=True)):
            refer(learner.mind, mind.record)
            refer(learner.found, self._found)
            refer(learner.observation, arrays.observations[row])
            refer(learner.mask, arrays.masks[row])
            refer(learner.action, arrays.actions[row])
            learner.centre[:], learner.reach[:], learner.items_version = centre, reach, NOTHING
            learner.rays = self._interface.rays
            learner.rank = bot.number / max(bot.settings.size(bot.side) - 1, 1)
            learner.seconds = bot.settings.seconds
            learner.combos[:] = [
                mind.names.combos.number(name) if name in bot.rules.combos else NOTHING for name in COMBOS
            ]

    def observe(self) -> None:
        for team, told in self._told.items():
            if team.published is not told:
                self._told[team] = team.published
                self._note_places()
        self._observe()
        observations, masks, _ = self.arrays
        if self._interface.steering:  # the dead can only carry on
            only_first = np.concatenate([np.arange(size) == 0 for size in self._shape.sizes[len(SIZES) :]])
            masks[:, MASK_SIZE:] = only_first | (observations[:, :1] > 0)
        if self._interface.observe:
            for row in self._living():
                observations[row, self._shape.first_own :] = self._shape.own_numbers(self._bots[row])

    def _living(self) -> list[int]:
        return [row for row, mind in enumerate(self._minds) if mind.now.record.alive]

    def _note_places(self) -> None:
        for mind, learner in zip(self._minds, self.records, strict=True):
            places = positions_in(mind.published)[: len(learner.places)]
            learner.place_count = len(places)
            for point, (_, _, position) in zip(learner.places, places, strict=False):
                point.owner, point.located, point.position[:] = NOTHING, True, position

    def act(self) -> None:
        left = self._act() & (1 << len(self.records)) - 1
        while left:
            row = left.bit_length() - 1
            left ^= 1 << row
            self._strafe(row) if self.arrays.actions[row, 0] == STRAFE else self._roam(row)
        if self._interface.steering:
            for row in self._living():
                steer(self._bots[row], *self.arrays.actions[row, len(SIZES) :].tolist())

    def _strafe(self, row: int) -> None:
        mind, enemy = self._minds[row], self.records[row].enemies[0]
        here, now = Vec(*mind.now.record.me.look.position[:]), mind.now.record.time
        if place := mind.footwork.strafe_to(here, now, mind.players.all[enemy].position, None):
            mind.navigator.head_for(place, NOTHING, NOTHING)

    def _roam(self, row: int) -> None:
        mind, learner = self._minds[row], self.records[row]
        learner.roam_to[:] = place = self._dice[row].choice(mind.tables.places_of_part["any"])
        learner.roams = mind.navigator.head_for(place, NOTHING, NOTHING) == GOING
