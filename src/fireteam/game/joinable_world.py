"""What a server needs of a world, beyond `World`: players who come and go, and finer control of a body."""

import abc
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from fireteam.game.events import Event
from fireteam.game.orders import Order
from fireteam.game.percept import Self, Sound
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import Settings
from fireteam.game.world import Seat, World
from fireteam.geometry.vec import Vec


class Handling(NamedTuple):
    """How a body departs from what its skill gives it."""

    pace: float = 1.0  # factor on its speed
    turn_rate: float = math.inf  # radians per second; the skill's own is the most
    careful: bool = False  # it stops at a ledge
    invulnerable: bool = False  # hits are still told of
    spawns_itself: bool = True
    picks_up: bool = True  # false leaves items to `pick_up`


class Obstacle(NamedTuple):
    position: Vec
    normal: Vec
    player: int | None  # None for the level


class Collision(NamedTuple):
    """What a body ran into. A "ledge" stops a careful body; any other has a "fall"."""

    kind: Literal["obstacle", "ledge", "fall", "landing"]
    obstacle: Obstacle


class Lift(NamedTuple):
    rest: Vec  # the middle of the platform's top, when it is down
    height: float  # above that
    speed: float  # upwards
    travel_seconds: float
    wait_seconds: float


class JoinableWorld(World):
    """A world whose roster has spare seats. A seat keeps its id and its side, whoever is in it.

    `step` plays `step_seconds`, however long the settings' tick. Players look at different rates, so
    percepts hold no events: those, and the sounds, are kept until they are taken.
    """

    step_seconds: float

    @abc.abstractmethod
    def vacancies(self) -> list[Seat]: ...

    @abc.abstractmethod
    def occupy(self, seat: Seat, tally: Tally | None = None) -> None:
        """Fill a vacant seat, with this name and skill. The player spawns in the next step."""

    @abc.abstractmethod
    def vacate(self, player: int) -> None: ...

    @abc.abstractmethod
    def change_settings(self, settings: Settings) -> None:
        """Take over the limits, and whether weapons stay and can be thrown."""

    @abc.abstractmethod
    def take_events(self, player: int) -> list[Event]:
        """All since the last call, whether the player is alive or dead."""

    @abc.abstractmethod
    def take_sounds(self, player: int) -> list[Sound]:
        """Since the last call: the latest of each kind from each player."""

    @abc.abstractmethod
    def take_collisions(self, player: int) -> list[Collision]:
        """Since the last call. Only a player who has been given a `Handling` has any."""

    @abc.abstractmethod
    def body(self, player: int) -> Self | None:
        """As it is just now; None while dead."""

    @abc.abstractmethod
    def small_armor(self, player: int) -> int:
        """The part of its armour that came from items that do not stack."""

    @abc.abstractmethod
    def lifts(self) -> list[Lift]: ...

    @abc.abstractmethod
    def trace(
        self, start: Vec, end: Vec, players: bool = False, spared: int | None = None
    ) -> Obstacle | None:
        """The first thing on a line: the level, or with `players` also anybody but `spared`."""

    @abc.abstractmethod
    def handle(self, player: int, handling: Handling) -> None: ...

    @abc.abstractmethod
    def spawn(self, player: int, position: Vec | None = None, yaw: float = 0.0) -> None:
        """Bring a dead player to life now, at a spawn point or else at `position` if there is room."""

    # These act at once, and do nothing for the dead.

    @abc.abstractmethod
    def order(self, player: int, order: Order) -> None: ...

    @abc.abstractmethod
    def run(self, player: int, points: Sequence[Vec]) -> None:
        """Run straight to each point in turn, into walls and over ledges if need be. With none, stop."""

    @abc.abstractmethod
    def hop(self, player: int, strength: float, second: float, delay: float) -> None:
        """A jump from the ground, and a second one if the body is still in the air `delay` seconds later.

        `strength` and `second` are shares of their full speeds, from 0 to 1.
        """

    @abc.abstractmethod
    def pick_up(self, player: int, spot: int | None, loose_item: int | None) -> None:
        """Take an item, if the body touches it."""

    @abc.abstractmethod
    def hand_over(self, giver: int, taker: int, weapon: str) -> bool:
        """With its ammunition, over any distance. False if it is in hand, or either player is dead."""

    @abc.abstractmethod
    def give(self, player: int, item_type: str) -> None:
        """As `Cheats.give`, and with the event of a pickup."""
