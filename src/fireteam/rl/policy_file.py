"""A trained policy: its file, and its choice of actions with numpy alone."""

import functools
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.neural.model_files import Count, Format, Units, read_model_file, shortened
from fireteam.rl.interface import MAX_RAYS, Interface, Shape
from fireteam.rl.layout import FIRST_HAND, HANDS, LEGS

FORMAT = Format("policy", 1, "Make one with `fireteam train`")
MAX_LAYERS = 8
MAX_HOLD = 40

_LARGEST_GAIN = 1e30  # from an input to an output, so that float32 cannot overflow
# An action lasts some ticks, so these may be chosen ahead of the moment at which they become possible.
_IN_ADVANCE = [
    *map(LEGS.index, ("jump", "dodge_left", "dodge_right", "evade")),
    FIRST_HAND + HANDS.index("shoot_enemy1"),
]
_STOP = LEGS.index("stop")  # which is allowed just to the living

Layer = NDArray[np.float32]  # a row for each unit: its weights, and then its bias


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    steps: Count
    hold: Annotated[int, Meta(ge=1, le=MAX_HOLD)]
    rays: Annotated[int, Meta(ge=0, le=MAX_RAYS)]
    steering: bool
    inputs: Annotated[list[Annotated[str, Meta(max_length=64)]], Meta(min_length=1)]
    layers: Annotated[list[Units], Meta(min_length=1, max_length=MAX_LAYERS)]


class Design(NamedTuple):
    """What stays the same throughout a training."""

    interface: Interface
    inputs: Sequence[str]
    hold: int


def choices_in(mask: NDArray[Any]) -> NDArray[Any]:
    """What a policy may choose, from rows of flat masks."""
    allowed = mask.copy()
    allowed[..., _IN_ADVANCE] = mask[..., [_STOP]]
    return allowed


class Policy:
    """A network from observations to actions, as `fireteam train` writes it."""

    interface: Interface  # with which it was trained
    inputs: Sequence[str]  # the numbers of an observation that it reads
    hold: int  # the ticks for which it was trained to repeat each action
    steps: int  # of its training

    @checked
    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            stamp = os.stat(path).st_mtime_ns, os.stat(path).st_ino
        except OSError:
            stamp = 0, 0  # reading it says why
        self._set_up(*_read(Path(path).absolute(), stamp))

    @classmethod
    def _of(cls, design: Design, layers: Sequence[Layer], steps: int) -> Self:
        policy = cls.__new__(cls)
        policy._set_up(design, layers, steps)
        return policy

    def _set_up(self, design: Design, layers: Sequence[Layer], steps: int) -> None:
        (self.interface, self.inputs, self.hold), self.steps, self._layers = design, steps, layers
        self._columns = np.array([*map(self.interface.observation.index, self.inputs)])
        self._shape = Shape(self.interface)
        self._parts = [(layer[:, :-1].T.copy(), layer[:, -1].copy()) for layer in layers]

    def choose(
        self,
        observation: NDArray[Any],
        mask: NDArray[Any] | Sequence[NDArray[Any]],
        dice: np.random.Generator,
        temperature: float = 1.0,
    ) -> NDArray[np.int64]:
        """Draw an action by the network's odds. Rows of observations give rows of actions.

        A `temperature` below 1 favours the likelier choices, and 0 always takes the likeliest.
        """
        allowed = np.concatenate(mask) if isinstance(mask, tuple | list) else np.asarray(mask)
        if (observation.shape[-1], allowed.shape[-1]) != (self._shape.width, sum(self._shape.sizes)):
            cure = "Write `class Mine(rl.PolicyBot, interface=policy.interface)`"
            raise InputError("the policy was trained for other observations or actions", cure=cure)
        values = observation[..., self._columns]
        for weights, bias in self._parts[:-1]:
            values = np.maximum(values @ weights + bias, 0)
        weights, bias = self._parts[-1]
        noisy = np.where(
            choices_in(allowed), values @ weights + bias + dice.gumbel(0, temperature, allowed.shape), -np.inf
        )
        return np.array([noisy[..., span].argmax(-1) for span in self._shape.spans]).T

    def _as_json(self) -> bytes:
        layers = [[shortened(unit) for unit in layer] for layer in self._layers]
        rays, steering = self.interface.rays, self.interface.steering
        file = _File(
            FORMAT.label, FORMAT.version, self.steps, self.hold, rays, steering, list(self.inputs), layers
        )
        return msgspec.json.encode(file).replace(b"],", b"],\n") + b"\n"


@functools.lru_cache(maxsize=8)  # a team's file is run afresh for every match
def _read(path: Path, stamp: object) -> tuple[Design, Sequence[Layer], int]:
    file, place = read_model_file(path, FORMAT, _File), Place(str(path))
    interface = Interface(rays=file.rays, steering=file.steering)
    for name in set(file.inputs).difference(interface.observation):
        raise InputError(f"the policy reads {name!r}, which no observation has", place, FORMAT.remake)
    width = len(file.inputs)
    for number, layer in enumerate(file.layers, 1):
        if any(len(unit) != width + 1 for unit in layer):
            raise InputError(f"each unit of layer {number} needs {width + 1} numbers", place, FORMAT.remake)
        width = len(layer)
    if width != (choices := sum(Shape(interface).sizes)):
        raise InputError(f"the last layer has {width} units, for {choices} choices", place, FORMAT.remake)
    layers = [np.array(layer, np.float32) for layer in file.layers]
    if math.prod(max(float(np.abs(layer).sum(axis=1).max()), 1.0) for layer in layers) > _LARGEST_GAIN:
        raise InputError("the weights are too large to compute with", place, FORMAT.remake)
    return Design(interface, tuple(file.inputs), file.hold), layers, file.steps
