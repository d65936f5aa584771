"""What a mode needs of the world that runs its rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:  # settings import the modes, and must not wait for numba
    import random

    from fireteam.game.modes.participant import Participant
    from fireteam.game.percept import Flag, Point
    from fireteam.game.rules import Rules
    from fireteam.game.scoreboard import Scoreboard
    from fireteam.geometry.vec import Vec
    from fireteam.levels.level import Level


class Host(Protocol):
    """It shows flags and points to those who can see them, and reports who touches one."""

    level: Level
    rules: Rules
    scoreboard: Scoreboard
    random: random.Random
    players: Sequence[Participant]  # by id
    flags: dict[str, Flag]  # as they are, by side; one that is held has no position
    points: dict[str, Point]  # as they are, by name

    @property
    def now(self) -> float: ...

    @property
    def settings(self) -> Any:
        """The match's `Settings`, whose module imports this one."""

    def set_flag(self, flag: Flag) -> None: ...

    def set_point(self, point: Point) -> None: ...

    def reward(self, player: Participant, deed: str) -> None:
        """Give the adrenaline that a deed earns."""

    def toss(self, player: Participant) -> Vec | None:
        """Where a thing that the player lets go of comes to lie; None if it is lost in a deadly place."""

    def place_item(self, item_type: str, position: Vec) -> None: ...

    def remove_item(self, spot: int) -> None: ...
