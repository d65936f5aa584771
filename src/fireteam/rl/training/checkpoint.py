"""All that a training needs to go on. It is MessagePack, since Stable-Baselines3's own files hold pickles."""

import math
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_bytes
from fireteam.neural.model_files import Count, Label

LABEL, VERSION = "fireteam checkpoint", 1
MAX_BYTES = 100_000_000
MAX_POOL = 16
MAX_MATCHES = 1024
MAX_WIDTH = 384  # a wider policy would not fit the limit on its file
AGAIN = "Choose another folder, or pass --force to start again"


class TrainingPoint(msgspec.Struct, forbid_unknown_fields=True):
    """One point of the learning curves."""

    steps: Count  # decisions of single players
    seconds: float  # of real time
    reward: float  # of a player in a game minute, since the point before
    entropy: float  # of its choices, in nats. It falls as the policy makes up its mind
    explained: float  # the share of the variance of returns that the critic explains
    leads: dict[str, float] = {}  # the mean against each opponent, where they were played

    def __post_init__(self) -> None:
        figures = self.seconds, self.reward, self.entropy, self.explained, *self.leads.values()
        if any(1e100 < abs(each) < math.inf for each in figures):  # a picture leaves out what is not finite
            raise ValueError("a figure is too large to draw")


class Checkpoint(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = LABEL
    version: int = VERSION
    recipe: dict[str, Any]  # whatever decides the course of the training
    points: list[TrainingPoint] = []
    # Little-endian float32, in the order of the network's parameters.
    weights: bytes = b""
    moments: tuple[bytes, bytes] = b"", b""  # Adam's two
    updates: Count = 0  # that Adam has made
    pool: Annotated[list[bytes], Meta(max_length=MAX_POOL)] = []  # past actors, layer by layer

    @property
    def steps(self) -> int:
        return self.points[-1].steps if self.points else 0


def read_checkpoint(path: Path) -> Checkpoint:
    data = read_bytes(path, MAX_BYTES)
    try:
        if msgspec.msgpack.decode(data, type=Label) == Label(LABEL, VERSION):
            return msgspec.msgpack.decode(data, type=Checkpoint)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise InputError("the checkpoint is damaged", Place(str(path)), AGAIN) from None
    raise InputError(f"this is not a checkpoint of version {VERSION}", Place(str(path)), AGAIN)
