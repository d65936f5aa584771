"""What a handshake tells of the game."""

from collections.abc import Iterable

from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.ports import Ports, read_ports
from fireteam.worlds.gamebots.protocol.values import Message


def is_map(wanted: str, name: str) -> bool:
    """Whatever the case, and with or without the game type's prefix."""
    return wanted.casefold() in (name.casefold(), name.casefold().partition("-")[2])


class Handshake:
    def __init__(self, lines: Iterable[Message]) -> None:
        self.game = messages.NFO()
        self.ports: Ports | None = None  # only our own server tells them
        self.item_classes: list[messages.ITC] = []
        self.points: dict[str, messages.NAV] = {}  # by id; all have a location
        self.links: dict[str, list[messages.INGP]] = {}  # by the id of their start
        self.items: list[messages.INV] = []
        self.players: list[messages.PLR] = []
        leaving: list[messages.INGP] = []
        for message in lines:
            match message:
                case messages.NFO():
                    self.game = message
                case messages.MUT():
                    self.ports = read_ports(message) or self.ports
                case messages.ITC():
                    self.item_classes.append(message)
                case messages.NAV():
                    leaving = []
                    if message.id and message.location:
                        self.points[message.id], self.links[message.id] = message, leaving
                case messages.INGP():
                    leaving.append(message)
                case messages.INV():
                    self.items.append(message)
                case messages.PLR() if message.id and not message.spectator:
                    self.players.append(message)

    def placed_items(self) -> dict[str | None, messages.INV]:
        """The map's own, by the id of their navigation point."""
        return {item.nav_point_id: item for item in self.items if not item.dropped}

    def contradicts(self, other: "Handshake") -> bool:
        """Whether the two come from different servers, as far as both tell."""
        games = (self.game.level, other.game.level), (self.game.gametype, other.game.gametype)
        return self.ports != other.ports or any(one and two and one != two for one, two in games)
