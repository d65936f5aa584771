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


Letter = tuple[int, object]  # the sender's id, and a message


class Bulletin:
    """What a team said in one tick, sorted once for all its listeners. Each skips what it said itself."""

    __slots__ = ("letters", "others", "sightings", "whereabouts")

    def __init__(self, letters: list[Letter]) -> None:
        self.letters = letters
        self.whereabouts: list[tuple[int, float, Player, str]] = []  # sender, time, look and role
        self.others: list[Letter] = []
        latest: dict[int, tuple[int, float, Player]] = {}  # by enemy: sender, time and look
        for letter in letters:
            sender, message = letter
            if type(message) is Whereabouts:
                self.whereabouts.append((sender, message.time, message.player, message.role))
            elif type(message) is EnemiesSeen:
                time = message.time
                for look in message.enemies:
                    if look.id not in latest or time >= latest[look.id][1]:
                        latest[look.id] = sender, time, look
            else:
                self.others.append(letter)
        self.sightings = latest.values()
