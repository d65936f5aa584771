"""Play a trained policy as a team."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import structs
from numpy.typing import NDArray

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.combat.weapons import USUAL_PREFERENCES, Choice
from fireteam.rl.interface import Interface, Shape
from fireteam.rl.layout import Mask, Observation
from fireteam.rl.learners import Arrays, Learners


class PolicyBot(Bot):
    """Fill in `act`, and the file that holds it is a team like any other.

    If it was trained with an `Interface`, write `class Mine(rl.PolicyBot, interface=...)`.
    """

    _reserved = Bot._reserved | {"_harness"}
    __shape: ClassVar[Shape] = Shape(None)

    def __init_subclass__(cls, interface: Interface | None = None, **more: Any) -> None:
        super().__init_subclass__(**more)
        if interface is not None:
            cls.__shape = Shape(interface)

    def act(self, observation: Observation, mask: Mask) -> Sequence[int] | NDArray[Any]:
        """The action for this tick of a life. Use `self.random` for any chance in it."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, observation, mask)")

    def think(self) -> None:
        learner, shape = self._harness, self.__shape
        observations, masks, actions = learner.arrays
        learner.observe()
        actions[0] = shape.as_action(
            self.act(observations[0].copy(), shape.split(masks[0].copy())), self.name
        )
        learner.records[0].legs_are_taken = mind_of(self).legs_are_taken
        learner.act()

    def choose_weapon(self, distance: float) -> Choice:
        if favoured := mind_of(self).gunner.record.favoured:
            weapons = tuple(name for number, name in enumerate(self.rules.weapons) if favoured >> number & 1)
            return USUAL_PREFERENCES(self.rules, structs.replace(self.me, weapons=weapons), distance)
        return super().choose_weapon(distance)

    @cached_property
    def _harness(self) -> Learners:
        return Learners([self], Arrays.of(1, self.__shape), self.__shape)
