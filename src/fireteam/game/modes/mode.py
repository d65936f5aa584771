"""What a mode is, and what it needs of the world that runs its rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Protocol

from fireteam.game.percept import Flag, Point
from fireteam.game.rules import Rules
from fireteam.game.scoreboard import Scoreboard, Tally
from fireteam.geometry.vec import Vec
from fireteam.levels.variant import Objectives, Variant

if TYPE_CHECKING:  # settings import the modes, and must not wait for numba
    from fireteam.levels.level import Level

SOON = 1e-6  # seconds; sums of steps are not exact


class Participant(Protocol):
    """A player as the rules know it."""

    id: int
    side: str
    tally: Tally

    @property
    def alive(self) -> bool: ...

    @property
    def position(self) -> Vec: ...

    @property
    def has_flag(self) -> bool: ...


class Host(Protocol):
    """The world's part. It shows flags and points to those who can see them, and reports who touches one."""

    level: Level
    rules: Rules
    scoreboard: Scoreboard
    players: Sequence[Participant]  # by id
    flags: dict[str, Flag]  # as they are, by side; one that is held has no position
    points: dict[str, Point]  # as they are, by name

    @property
    def now(self) -> float: ...

    @property
    def score_limit(self) -> int: ...

    def set_flag(self, flag: Flag) -> None: ...

    def set_point(self, point: Point) -> None: ...

    def reward(self, player: Participant, deed: str) -> None:
        """Give the adrenaline that a deed earns."""

    def toss(self, player: Participant) -> Vec | None:
        """Where a thing that the player lets go of comes to lie; None if it is lost in a deadly place."""


class GameMode:
    """The class holds the traits, which any code may ask for. An instance runs the rules of one arena match.

    A real game runs its own rules, and uses the traits alone.
    """

    title: ClassVar[str] = ""
    objectives: ClassVar[Objectives] = None  # which of a map's are in play
    free_for_all: ClassVar[bool] = False  # each player is a side
    own_spawns: ClassVar[bool] = False  # each side has a base, and spawns only there
    default_map: ClassVar[str] = "crucible"  # in the arena
    usual_teams: ClassVar[tuple[str, str]] = ("stock", "stock")  # red and blue, where none are given

    @classmethod
    def variant(cls) -> Variant:
        return Variant(cls.objectives, cls.free_for_all)

    @classmethod
    def points_in_play(cls, level: Level) -> Mapping[str, Vec]:
        return level.points if cls.objectives == "points" else {}

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        """Why the mode cannot be played on a level, in words that follow "the map has"."""
        present = level.bases if cls.objectives == "flags" else level.points
        return f"no {cls.objectives}" if cls.objectives and not present else None

    def __init__(self, host: Host) -> None:
        self.host, self.level, self.rules, self.players = host, host.level, host.rules, host.players
        self._fractions: dict[str, float] = defaultdict(float)

    def score(self, side: str, amount: float) -> None:
        """Scores are whole numbers, so a fraction is kept until it adds up to one."""
        whole = int((total := self._fractions[side] + amount) + (SOON if total > 0 else -SOON))
        self._fractions[side] = total - whole
        self.host.scoreboard.score(side, whole)

    def on_start(self) -> None:
        """Before anybody has spawned."""

    def on_tick(self, seconds: float) -> None:
        """At the end of each tick, which lasted `seconds`."""

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        """At any death. The killer may be the victim, and is None for a fall that nobody caused."""

    def on_leave(self, player: Participant) -> None:
        """When a client of a served match gives up its seat."""

    def on_touch(self, player: Participant, objective: str, /) -> None:
        """While a player touches a point or a flag that nobody holds. A flag goes by its side."""
