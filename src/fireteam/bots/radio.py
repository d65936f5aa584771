"""The messages of the yaPOSH thesis. Bots act on these by themselves; anything else can be sent too."""

from msgspec import Struct

from fireteam.game.percept import Flag, Player
from fireteam.geometry.vec import Vec


class Message(Struct, frozen=True, gc=False):
    pass


class Whereabouts(Message, frozen=True):
    """Where the sender is, and in which role."""

    time: float
    player: Player
    role: str


class EnemiesSeen(Message, frozen=True):
    time: float
    enemies: tuple[Player, ...]


class FlagSeen(Message, frozen=True):
    """A flag away from its base, which the sender carries or can see."""

    time: float
    flag: Flag


class PointFound(Message, frozen=True):
    name: str
    position: Vec


class ItemTaken(Message, frozen=True):
    spot: int
    returns_at: float


class RoleRequest(Message, frozen=True):
    """Asks the receiver to take over a role."""

    role: str
