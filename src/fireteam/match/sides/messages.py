"""What passes between a match and a team's process.

The match is trusted, and sends pickles. The team is not: it sends MessagePack, which is read by these types.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Raw, Struct

from fireteam.game.settings import Settings
from fireteam.geometry.vec import Triple

MAX_BYTES = 16_000_000  # of one message from a team
MAX_TEXT = 100_000  # characters of a failure's message, and of its traceback

Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Call = tuple[int, Callable[..., Any], tuple[Any, ...]]  # an attached object's number, a method, its arguments


class Start(NamedTuple):
    side: str
    entrant: bytes  # from `script.dumps`
    settings: Settings  # whose pickle has the traits of a user's mode
    memory_mb: int | None
    watched_folders: list[str] | None  # in which to tell of the files that it opens
    stays_awake: bool  # between ticks


class Message(Struct, array_like=True, tag=True, gc=False):
    pass


class Answer(Message):
    value: Raw


class Failure(Message):
    message: Text
    traceback: Text


class BadInput(Message):
    cause: Text
    place: tuple[Text, int, int] | None
    cure: Text


class Opened(Message):
    path: Annotated[str, Meta(max_length=4096, pattern="^[^\x00]*$")]
    written: bool


class Question(Message):
    """About a level whose geometry only a game's server knows."""

    method: Literal["can_see", "ray"]
    start: Triple
    end: Triple


class NeedsKernel(Message):
    """One is not in the cache. The match compiles it, off the team's time."""


FromTeam = Answer | Failure | BadInput | Opened | Question | NeedsKernel
