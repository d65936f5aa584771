"""What a bot knows of other players."""

import math
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from msgspec import structs

from fireteam.bots.memory.radio import Bulletin
from fireteam.game.percept import Percept, Player
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec

NEVER = -math.inf
RECENT = 7.0  # seconds for which a player's last known position is worth acting on
_STILL = Vec(0.0, 0.0, 0.0)
_IS_VISIBLE, _HAS_FLAG = attrgetter("visible"), attrgetter("has_flag")


class Contact:
    """Another player, as last seen, heard or reported. The same object is used all through a match."""

    __slots__ = ("_look", "id", "known_at", "name", "position", "role", "side", "visible")

    def __init__(self, seat: Seat) -> None:
        self.id, self.name, self.side = seat.id, seat.name, seat.side
        self.position = _STILL
        self.known_at = NEVER  # game time of the latest information; NEVER if there is none since it died
        self.visible = False
        self.role = ""  # a teammate's, as it last reported it
        self._look: Player | None = None

    @property
    def velocity(self) -> Vec:
        return self._look.velocity if self._look else _STILL

    @property
    def yaw(self) -> float:
        return self._look.yaw if self._look else 0.0

    @property
    def weapon(self) -> str | None:
        return self._look.weapon if self._look else None

    @property
    def firing(self) -> bool:
        return self.visible and self._look is not None and self._look.firing

    @property
    def has_flag(self) -> bool:
        return self._look is not None and self._look.has_flag

    def __repr__(self) -> str:
        return f"<{self.name} at {self.position}>"


class Contacts(list[Contact]):
    """A list of players that answers questions about them. Distances are straight lines from the bot."""

    __slots__ = ("_origin",)
    _origin: Vec

    def where(self, test: Callable[[Contact], object]) -> "Contacts":
        """The players for whom `test` is true."""
        return gather(filter(test, self), self._origin)

    @property
    def visible(self) -> "Contacts":
        return gather(filter(_IS_VISIBLE, self), self._origin)

    @property
    def with_flag(self) -> "Contacts":
        return gather(filter(_HAS_FLAG, self), self._origin)

    def within(self, distance: float) -> "Contacts":
        """The players no further away than this."""
        origin = self._origin
        return gather([each for each in self if math.dist(origin, each.position) <= distance], origin)

    def nearest(self) -> Contact | None:
        """The nearest player, or None."""
        return nearest_of(self, self._origin)


def gather(contacts: Iterable[Contact], origin: Vec) -> Contacts:
    """Twice as quick as an `__init__` would be."""
    found = Contacts(contacts)
    found._origin = origin
    return found


def recent(contacts: Iterable[Contact], now: float, origin: Vec) -> Contacts:
    found, since = Contacts(), now - RECENT
    for contact in contacts:
        if contact.known_at > since:
            found.append(contact)
    found._origin = origin
    return found


def nearest_of(contacts: Sequence[Contact], origin: Vec) -> Contact | None:
    if len(contacts) == 1:
        return contacts[0]
    found, least = None, math.inf
    for contact in contacts:
        if (distance := math.dist(origin, contact.position)) < least:
            found, least = contact, distance
    return found


class PlayerMemory:
    def __init__(self, roster: Iterable[Seat], me: Seat) -> None:
        self.all = [Contact(seat) for seat in roster]  # by id
        self.enemies = [contact for contact in self.all if contact.side != me.side]
        self.teammates = [contact for contact in self.all if contact.side == me.side and contact.id != me.id]
        self.visible_enemies: list[Contact] = []
        self.enemy_looks: list[Player] = []  # of those
        self._visible: list[Contact] = []
        self._id, self._side = me.id, me.side

    def observe(self, percept: Percept) -> None:
        everyone, now = self.all, percept.time
        for sound in percept.sounds:
            if sound.player is not None:
                contact = everyone[sound.player]
                contact.position, contact.known_at = sound.position, now
        if not (self._visible or percept.players):
            return
        for contact in self._visible:
            contact.visible = False
        self._visible, self.visible_enemies, self.enemy_looks = [], [], []
        for look in percept.players:
            contact = everyone[look.id]
            contact.position, contact.known_at, contact._look = look.position, now, look
            contact.visible = True
            self._visible.append(contact)
            if look.side != self._side:
                self.visible_enemies.append(contact)
                self.enemy_looks.append(look)

    def hear(self, bulletin: Bulletin) -> None:
        everyone, me = self.all, self._id
        for sender, time, look, role in bulletin.whereabouts:
            if sender != me:
                contact = everyone[look.id]
                contact.position, contact.known_at, contact._look = look.position, time, look
                contact.role = role
        for sender, time, look in bulletin.sightings:
            contact = everyone[look.id]
            if sender != me and time >= contact.known_at:
                contact.position, contact.known_at, contact._look = look.position, time, look

    def forget_carrier(self, side: str) -> None:
        """The flag that this side was carrying is no longer carried."""
        for contact in self.all:
            if contact.side == side and contact._look and not contact.visible and contact.has_flag:
                contact._look = structs.replace(contact._look, has_flag=False)

    def forget(self, player: int) -> None:
        contact = self.all[player]
        contact.known_at, contact._look = NEVER, None
