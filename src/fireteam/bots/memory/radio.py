"""The messages of the yaPOSH thesis. Bots act on these by themselves; anything else can be sent too."""

from operator import itemgetter

from msgspec import Struct
from msgspec.structs import force_setattr

from fireteam.bots.kernels.state import RadioRecord
from fireteam.common.errors import choose
from fireteam.common.records import allocate
from fireteam.game.flat.records import MAX_PLAYERS
from fireteam.game.orders import Say
from fireteam.game.percept import Flag, Player
from fireteam.geometry.vec import Vec

RADIO_ORDERS = ("attack", "defend", "follow", "free")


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


class RadioOrder(Message, frozen=True):
    """A message that orders a teammate about, until the next one. Send it with `say`."""

    kind: str  # "attack", "defend", "follow", or "free" to end an order

    def __post_init__(self) -> None:
        force_setattr(self, "kind", choose("radio order", str(self.kind), RADIO_ORDERS))


class Radio:
    """What the bots of one side share. The automatic reports go through its record."""

    def __init__(self) -> None:
        self.record = allocate(RadioRecord)[0]
        self.record.tick = 1
        self.roles = [""] * MAX_PLAYERS  # as each player last told it
        self.new_roles: dict[int, str] = {}  # told on this tick
        self.sent: list[tuple[int, Say]] = []  # on this tick, with the sender
        self.inboxes: dict[int, list[tuple[int, object]]] = {}  # by player: each message with its sender
        self.has_listeners = False  # who want the automatic reports as messages too

    def carry(self) -> None:
        """End the tick. What was sent arrives on the next."""
        self.record.tick += 1
        while self.new_roles:
            player, self.roles[player] = self.new_roles.popitem()
        if self.sent:
            for sender, say in sorted(self.sent, key=itemgetter(0)):
                for player, inbox in self.inboxes.items():
                    if player != sender and say.to in (None, player):
                        inbox.append((sender, say.message))
            self.sent = []
