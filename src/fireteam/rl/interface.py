"""What a learner sees and may do: the fixed layout, and whatever its author adds to the end of it."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike, NDArray

from fireteam.bots.bot import Bot
from fireteam.common.arguments import in_brief, take
from fireteam.common.errors import InputError
from fireteam.rl.layout import ACTIONS, OBSERVATION, Mask

MAX_RAYS = 360

_WAYS = ("ahead", "ahead_left", "left", "back_left", "back", "back_right", "right", "ahead_right")
_TURNS = (2, 10, 30, 90, -2, -10, -30, -90)  # degrees to the left
_STEERING = {
    "steer": ("carry_on", *_WAYS),
    "turn": ("carry_on", *(f"{'left' if each > 0 else 'right'}_{abs(each)}" for each in _TURNS)),
    "trigger": ("carry_on", "release", "fire", "fire_secondary"),
}


@dataclass(frozen=True, kw_only=True)
class Interface:
    """Additions to a learner's observations and actions. Give the same one to its `PolicyBot`."""

    rays: Annotated[int, Meta(ge=0, le=MAX_RAYS)] = 0  # that see walls, evenly spread from straight ahead
    steering: bool = False  # whether an action has three more parts: `steer`, `turn` and `trigger`
    observe: Callable[[Bot], ArrayLike] | None = None  # gives a living bot's further numbers
    observed: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # how many numbers `observe` gives

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, take(field.name, getattr(self, field.name), field.type))
        if (self.observe is None) != (self.observed == 0):
            cure = "Give a function of a bot as `observe`, and how many numbers it gives as `observed`"
            raise InputError(f"observe is {self.observe!r} and observed is {self.observed}", cure=cure)

    @property
    def observation(self) -> tuple[str, ...]:
        """The names of an observation's numbers, which begin with `OBSERVATION`."""
        rays = (f"ray{number + 1}" for number in range(self.rays))
        return (*OBSERVATION, *rays, *(f"own{number + 1}" for number in range(self.observed)))

    @property
    def actions(self) -> Mapping[str, tuple[str, ...]]:
        """The names of the choices in each part of an action, which begin with `ACTIONS`."""
        return {**ACTIONS, **(_STEERING if self.steering else {})}


class Shape:
    """The sizes that follow from an interface, and the checks of what a user's code gives."""

    def __init__(self, interface: Interface | None) -> None:
        self.interface: Interface = take("interface", interface, Interface | None) or Interface()
        self.width = len(self.interface.observation)
        self.first_own = self.width - self.interface.observed
        self.sizes = tuple(map(len, self.interface.actions.values()))
        self.spans = [slice(*each) for each in pairwise(accumulate(self.sizes, initial=0))]

    @cached_property
    def cure(self) -> str:
        parts = (f"{part} from 0 to {len(names) - 1}" for part, names in self.interface.actions.items())
        return f"{'six' if self.interface.steering else 'three'} whole numbers: {', '.join(parts)}"

    def bounds(self) -> NDArray[np.float32]:
        """How far each number of an observation may be from 0."""
        bounds = np.ones(self.width, np.float32)
        bounds[self.first_own :] = np.finfo(np.float32).max
        return bounds

    def as_action(self, value: Any, whose: str) -> Sequence[int]:
        try:
            parts = list(map(operator.index, value.tolist() if type(value) is np.ndarray else value))
        except (TypeError, ValueError):
            parts = []
        if len(parts) != len(self.sizes) or min(parts) < 0 or any(map(operator.ge, parts, self.sizes)):
            cause = f"the action of {whose} cannot be {in_brief(value)}"
            raise InputError(cause, cure=f"Give {self.cure}")
        return parts

    def split(self, flat: NDArray[np.int8]) -> Mask:
        return tuple([flat[span] for span in self.spans])

    def own_numbers(self, bot: Bot) -> NDArray[np.float32]:
        assert self.interface.observe
        given, count = self.interface.observe(bot), self.interface.observed
        try:
            with np.errstate(over="ignore"):
                values = np.asarray(given, np.float32).ravel()
        except (TypeError, ValueError):
            values = np.zeros(0, np.float32)
        if len(values) != count or not np.isfinite(values).all():
            cause = f"observe gave {in_brief(given)} for {bot.name} at {bot.time:g} s"
            raise InputError(cause, cure=f"Give {count} finite numbers, as `observed` says")
        return values


def steer(bot: Bot, way: int, turn: int, trigger: int) -> None:
    """The last three parts of an action. They overrule the first three."""
    if way:
        heading = bot.me.yaw + (way - 1) * math.tau / len(_WAYS)
        Bot.steer(bot, (math.cos(heading), math.sin(heading), 0.0))  # a subclass may use these names itself
    if turn:
        Bot.turn_by(bot, math.radians(_TURNS[turn - 1]))
    if trigger == 1:
        Bot.cease_fire(bot)
    elif trigger:
        Bot.shoot_ahead(bot, secondary=trigger == 3)
