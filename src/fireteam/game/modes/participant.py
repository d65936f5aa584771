"""A player, as a mode's rules know it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from fireteam.game.scoreboard import Tally
    from fireteam.geometry.vec import Triple, Vec


class Participant(Protocol):
    """A player, as a mode knows it. A change to its body has no effect while it is dead."""

    health: int  # setting it to 0 or less kills the player
    armor: int
    score: int  # its own, which is apart from its side's
    lives: int | None  # left in this round, the present one included; None is endless
    speed: float  # a factor from 0.1 to 3, which lasts until it is changed

    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def side(self) -> str: ...

    @property
    def alive(self) -> bool: ...

    @property
    def position(self) -> Vec:
        """Where it is, or where it last was."""

    @property
    def velocity(self) -> Vec: ...

    @property
    def yaw(self) -> float:
        """In radians, from +x towards +y."""

    @property
    def weapons(self) -> tuple[str, ...]: ...

    @property
    def has_flag(self) -> bool: ...

    @property
    def tally(self) -> Tally:
        """Its frags and deaths so far."""

    def sees(self, other: Participant) -> bool:
        """Whether both are alive, and the other was in view in the player's latest percept."""

    def near(self, distance: float) -> list[Participant]:
        """The other living players within this distance in a straight line, nearest first."""

    def give(self, *item_types: str) -> None:
        """As if it had picked these up."""

    def fill_ammo(self) -> None:
        """Give it all the ammunition that it can carry."""

    def disarm(self) -> None:
        """Take all its weapons away."""

    def move_to(self, position: Triple, yaw: float | None = None) -> None:
        """Stand it at a position, at once."""

    def kill(self) -> None:
        """A death with no killer, whose cause is "mode"."""

    def take_out(self) -> None:
        """Take it off the map with no death. It has no lives left until the next round."""
