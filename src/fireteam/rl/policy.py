"""Bots that play by observations and actions. Training and play share all but where the action comes from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import structs
from numpy.typing import NDArray

from fireteam.bots.bot import Bot
from fireteam.bots.combat.weapons import Choice, WeaponPreferences
from fireteam.rl.actions import CARRY_ON, Action, Controls, Mask, as_action
from fireteam.rl.focus import Focus
from fireteam.rl.observation import Eyes, Observation

_WITHIN_KIND = WeaponPreferences()


class _Harness:
    def __init__(self, bot: Bot) -> None:
        self.focus = Focus(bot)
        self.eyes, self.controls = Eyes(self.focus), Controls(self.focus)
        self.given: Action = CARRY_ON  # from outside

    def look(self) -> tuple[Observation, Mask]:
        self.focus.update()
        return self.eyes.observe(), self.controls.offer()


class PolicyBot(Bot):
    """Fill in `act`, and the file that holds it is a team like any other."""

    _reserved = Bot._reserved | {"_harness"}

    def act(self, observation: Observation, mask: Mask) -> Sequence[int] | NDArray[Any]:
        """The action for this tick of a life. Use `self.random` for any chance in it."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, observation, mask)")

    def think(self) -> None:
        harness = self._harness
        harness.controls.carry_out(as_action(self.act(*harness.look()), self.name))

    def choose_weapon(self, distance: float) -> Choice:
        harness = self._harness
        if weapons := harness.focus.weapons.get(harness.controls.weapon_kind):
            return _WITHIN_KIND(self.rules, structs.replace(self.me, weapons=tuple(weapons)), distance)
        return super().choose_weapon(distance)

    @cached_property
    def _harness(self) -> _Harness:
        return _Harness(self)


class Agent(PolicyBot):
    """One that an environment drives: that has looked for it, and been given its action, before the tick."""

    def think(self) -> None:
        harness = self._harness
        harness.controls.carry_out(harness.given)
