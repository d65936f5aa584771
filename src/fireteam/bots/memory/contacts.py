"""What a bot knows of other players."""

import copy
import math
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from fireteam.bots.kernels.contacts import nearest_player
from fireteam.bots.kernels.state import NEVER, ContactRecord, MindRecord
from fireteam.bots.memory.located import Located
from fireteam.common.kernel import bind
from fireteam.common.records import reader, share
from fireteam.game.flat.names import Names, Words
from fireteam.game.world import Seat
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING

_MOST_SETS = 256  # of players, kept as lists
_IS_VISIBLE, _HAS_FLAG = attrgetter("_record.visible"), attrgetter("_look.has_flag")
_read_position, _read_velocity = (reader(ContactRecord, f"look.{name}") for name in ("position", "velocity"))
_new = tuple.__new__  # makes a Vec without the cost of its own constructor


class Contact:
    """Another player, as last seen, heard or reported. The same object is used all through a match."""

    __slots__ = ("_look", "_record", "_roles", "_weapons", "id", "name", "side")

    def __init__(self, seat: Seat) -> None:
        self.id, self.name, self.side = seat.id, seat.name, seat.side
        self._attach(ContactRecord(), Words(), [""] * (seat.id + 1))
        self._record.known_at, self._look.weapon = NEVER, NOTHING

    def _attach(self, record: ContactRecord, weapons: Words, roles: list[str]) -> None:
        self._record, self._look, self._weapons, self._roles = record, record.look, weapons, roles

    @property
    def position(self) -> Vec:
        return _new(Vec, _read_position(self._record))

    @position.setter
    def position(self, position: Vec) -> None:
        self._look.position[:] = as_point(position)

    @property
    def known_at(self) -> float:
        """Game time of the latest information; minus infinity if there is none since it died."""
        return self._record.known_at

    @known_at.setter
    def known_at(self, time: float) -> None:
        self._record.known_at = time

    @property
    def visible(self) -> bool:
        return self._record.visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._record.visible = visible

    @property
    def role(self) -> str:
        """A teammate's, as it last reported it."""
        return self._roles[self.id]

    @role.setter
    def role(self, role: str) -> None:
        self._roles[self.id] = role

    @property
    def velocity(self) -> Vec:
        return _new(Vec, _read_velocity(self._record))

    @property
    def yaw(self) -> float:
        return self._look.yaw

    @property
    def weapon(self) -> str | None:
        return self._weapons.word(self._look.weapon)

    @property
    def firing(self) -> bool:
        return self._record.visible and self._look.firing

    @property
    def has_flag(self) -> bool:
        return self._look.has_flag

    def __copy__(self) -> "Contact":
        return copy.deepcopy(self)  # so that it stays as it is now

    def __repr__(self) -> str:
        return f"<{self.name} at {self.position}>"


class Contacts(list[Contact]):
    """A list of players that answers questions about them. Distances are straight lines."""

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

    def within(self, distance: float, of: Located | None = None) -> "Contacts":
        """The players no further than this from the bot, or from the place `of`."""
        origin = self._origin if of is None else as_point(of)
        return gather([each for each in self if math.dist(origin, each.position) <= distance], self._origin)

    def nearest(self, to: Located | None = None) -> Contact | None:
        """The player nearest to the bot, or to the place `to`. None if there is none."""
        return nearest_of(self, self._origin if to is None else as_point(to))


def gather(contacts: Iterable[Contact], origin: Vec) -> Contacts:
    """Twice as quick as an `__init__` would be."""
    found = Contacts(contacts)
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
    """A set of players has a bit for each id."""

    def __init__(self, mind: MindRecord, roster: Sequence[Seat], names: Names, roles: list[str]) -> None:
        self._mind, self._nearest = mind, bind(nearest_player, share(mind))
        self.all = [Contact(seat) for seat in roster]  # by id
        for contact in self.all:
            contact._attach(mind.contacts[contact.id], names.weapons, roles)
        self.enemy_set, self.teammate_set = mind.enemies, ~mind.enemies
        self._sets: dict[int, tuple[Contact, ...]] = {}
        self.enemies = self.of(self.enemy_set)

    def of(self, players: int) -> tuple[Contact, ...]:
        if (found := self._sets.get(players)) is None:
            if len(self._sets) == _MOST_SETS:
                self._sets.clear()
            found = self._sets[players] = tuple([each for each in self.all if players >> each.id & 1])
        return found

    def recent(self, among: int, origin: Vec) -> Contacts:
        found = Contacts(self.of(self._mind.recent & among))
        found._origin = origin
        return found

    def nearest(self, among: int, since: float = NEVER) -> tuple[Contact | None, float]:
        """In a straight line, of those known of after `since`; and how far it is."""
        id, distance = self._nearest(among, since)
        return None if id < 0 else self.all[id], distance
