"""What a match and its observers can ask of a team, wherever its code runs."""

import abc
from collections.abc import Callable, Container
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Meta, Struct

from fireteam.game.flat.names import Names
from fireteam.game.flat.records import TeamRecords
from fireteam.game.world import Briefing
from fireteam.loading.team_file import Variables

P = ParamSpec("P")
T = TypeVar("T")
W = TypeVar("W")

MAX_WARNINGS, MAX_WARNING = 20, 1_000  # and characters in each


class Fielded(Struct):
    """What is known of a team once its bots exist."""

    has_commander: bool
    warnings: Annotated[list[Annotated[str, Meta(max_length=MAX_WARNING)]], Meta(max_length=MAX_WARNINGS)]


class Side(abc.ABC):
    """Whatever its methods raise for the team's fault is marked with its `side`."""

    side: str
    records: TeamRecords  # once it is fielded

    @abc.abstractmethod
    def load(self, variables: Variables) -> None:
        """Read the team's files, and run those in Python."""

    @abc.abstractmethod
    def field(self, briefing: Briefing, names: Names, guests: Container[str] = ()) -> Fielded:
        """Make its bots."""

    def begin_deciding(self) -> None:  # noqa: B027
        """Let it think while others do, if it can."""

    @abc.abstractmethod
    def decide(self) -> None:
        """Turn the percepts in `records` into the orders there."""

    @abc.abstractmethod
    def dismiss(self, player: int) -> None:
        """Its bot gets no percept from now on, whoever takes its seat."""

    @abc.abstractmethod
    def attach(
        self, make: Callable[Concatenate[Any, P], W], *arguments: P.args, **_: P.kwargs
    ) -> "Handle[W]":
        """Make an object in the team's process from the `LocalSide` there, so that it can see the bots."""

    @abc.abstractmethod
    def call(self, number: int, method: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """For a `Handle`."""

    def call_later(self, number: int, method: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        self.call(number, method, arguments)

    @property
    def own(self) -> "Handle[Any]":
        """The `LocalSide` in the team's process."""
        return Handle(self, 0)

    def other_cpu_seconds(self) -> float:
        """Used in another process since it was fielded."""
        return 0.0

    @abc.abstractmethod
    def close(self) -> None: ...


class Handle(Generic[W]):
    """An object in a team's process.

    The team can forge what a method returns. Only its type is checked, by the method's annotation.
    """

    def __init__(self, side: Side, number: int) -> None:
        self._side, self._number = side, number

    def ask(self, method: Callable[Concatenate[W, P], T], *arguments: P.args, **_: P.kwargs) -> T:
        return self._side.call(self._number, method, arguments)

    def tell(self, method: Callable[Concatenate[W, P], None], *arguments: P.args, **_: P.kwargs) -> None:
        """With no wait: it is called before whatever the team is next asked."""
        self._side.call_later(self._number, method, arguments)
