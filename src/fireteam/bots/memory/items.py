"""What a bot believes about items, and the questions that it can ask about them."""

import bisect
import math
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from fireteam.bots.memory.level_tables import PARTS, Item, LevelTables
from fireteam.bots.memory.needs import Needs
from fireteam.common.errors import choose
from fireteam.game.percept import LooseItem, Percept
from fireteam.game.settings import Settings
from fireteam.geometry.vec import Vec

_EARLY = 1.0  # seconds that a bot will wait for an item
_FORESIGHT = 8.0  # seconds of travel, at the most, that count towards an item's return
_SHUNNED = 20.0  # seconds for which an item is left alone after a vain attempt
_RESOLVE = 1.5  # factor on worth and reach for the item already chosen, so that a bot does not dither
_LOOSE_SECONDS = 4.0  # for which a loose item is remembered out of view
_HEARD_WITHIN = 0.3  # seconds of running between a pickup's sound and its spot
_DISTANCE = itemgetter(0)


class ItemMemory:
    def __init__(self, tables: LevelTables, settings: Settings, where: Callable[[], int]) -> None:
        self.tables, self.where = tables, where
        types = [tables.rules.items[item.type] for item in tables.items]
        self.returns_at = [kind.first_appears for kind in types]  # game time, for each spot
        self.shunned_until = [0.0] * len(types)
        self.loose: list[Item] = []  # replaced and never changed, since selections keep it
        self.owned_once: set[str] = set()  # types that do not stack, taken in this life
        self.errand: Item | None = None  # the item that the bot is going for
        self.version = 0  # goes up when earlier choices of item may no longer hold
        self.percept: Percept
        self._respawn = [kind.respawn for kind in types]
        self._prizes = [
            item for item in tables.items if item.type in tables.rules.prizes
        ]  # worth listening for
        self._missing = {spot for spot, time in enumerate(self.returns_at) if time}
        self._loose: dict[int, Item] = {}  # by id
        self._forget_at: dict[int, float] = {}  # likewise
        self._judge = Needs(tables.rules, tables.of_type, weapons_stay=settings.weapons_stay)
        self._needs_for: tuple[object, ...] = ()
        self._needs: tuple[dict[str, float], int] = ({}, 0)

    def observe(self, percept: Percept) -> None:
        self.percept, now, returns_at = percept, percept.time, self.returns_at
        for spot in percept.empty_spots:
            if returns_at[spot] <= now - _EARLY:  # somebody took it, nobody knows when
                self.taken(spot, now + self._respawn[spot] / 2)
        if not self._missing.isdisjoint(percept.stocked_spots):
            for spot in self._missing.intersection(percept.stocked_spots):
                self._missing.discard(spot)
                returns_at[spot] = 0.0
        for sound in percept.sounds:
            if sound.kind == "pickup":
                self._hear(sound.position, now)
        if self.loose or percept.loose_items:
            self._observe_loose(percept.loose_items, now)

    def taken(self, spot: int, returns_at: float) -> None:
        self.returns_at[spot] = returns_at
        self._missing.add(spot)

    def shun(self, item: Item) -> None:
        self.version += 1
        if item.spot is not None:
            self.shunned_until[item.spot] = self.percept.time + _SHUNNED
        self._forget([id for id, each in self._loose.items() if each == item])

    def needs(self) -> tuple[dict[str, float], int]:
        """What each type of item would add just now, and the spots of the types that would add anything."""
        me = self.percept.me
        state = (me.health, me.armor, me.weapons, me.ammo, me.adrenaline)
        if state != self._needs_for:
            self._needs_for, self._needs = state, self._judge.of(me, self.owned_once)
        return self._needs

    def _observe_loose(self, seen: Sequence[LooseItem], now: float) -> None:
        forget_at = self._forget_at
        if forget_at and min(forget_at.values()) <= now:
            self._forget([id for id, time in forget_at.items() if time <= now])
        for each in seen:
            forget_at[each.id] = now + _LOOSE_SECONDS
            known = self._loose.get(each.id)
            if known is None or known.position != each.position or known.type != each.type:
                category = self.tables.rules.items[each.type].category
                self._loose[each.id] = Item(each.type, category, each.position, None)
                self.loose = list(self._loose.values())

    def _forget(self, ids: list[int]) -> None:
        for id in ids:
            del self._loose[id], self._forget_at[id]
        self.loose = list(self._loose.values())

    def _hear(self, position: Vec, now: float) -> None:
        for _, _, place, spot in self._prizes:
            near = math.dist(place, position) < _HEARD_WITHIN * self.tables.speed
            if near and spot is not None and self.returns_at[spot] <= now + _EARLY:
                self.taken(spot, now + self._respawn[spot])


class Items:
    """A selection of items. Each filter gives a new one; going through it gives the nearest first.

    Distances run along routes. Items that cannot be reached are left out.
    """

    __slots__ = ("_available", "_loose", "_memory", "_reach", "_spots")

    def __init__(
        self, memory: ItemMemory, spots: int, loose: list[Item], available: bool, reach: float
    ) -> None:
        self._memory, self._spots, self._loose, self._available, self._reach = (
            memory,
            spots,
            loose,
            available,
            reach,
        )

    @property
    def available(self) -> "Items":
        """The items that should be there by the time that the bot could arrive."""
        return Items(self._memory, self._spots, self._loose, True, self._reach)

    @property
    def useful(self) -> "Items":
        """The available items that would give the bot something."""
        types, spots = self._memory.needs()
        loose = self._loose and [item for item in self._loose if item.type in types]
        return Items(self._memory, self._spots & spots, loose, True, self._reach)

    def of(self, *kinds: str) -> "Items":
        """Those of any of these categories (weapon, ammo, health, armor, powerup, adrenaline) or types."""
        tables, spots = self._memory.tables, 0
        for kind in kinds:
            found = tables.of_category.get(kind, tables.of_type.get(kind))
            if found is None:
                return self.of(
                    *(choose("kind of item", each, tables.of_category | tables.of_type) for each in kinds)
                )
            spots |= found
        loose = self._loose and [item for item in self._loose if item.type in kinds or item.category in kinds]
        return Items(self._memory, self._spots & spots, loose, self._available, self._reach)

    def in_part(self, part: str) -> "Items":
        """Those in a region of the map: "our", "middle", "enemy" or "any"."""
        if part == "any":
            return self
        tables = self._memory.tables
        part = part if part in PARTS else choose("part of the map", part, PARTS)
        loose = self._loose and [
            item
            for item in self._loose
            if tables.level.anchor(item.position).node in tables.nodes_of_part[part]
        ]
        return Items(self._memory, self._spots & tables.of_part[part], loose, self._available, self._reach)

    def within(self, distance: float) -> "Items":
        """The items no further than this along a route."""
        return Items(self._memory, self._spots, self._loose, self._available, min(distance, self._reach))

    def nearest(self) -> Item | None:
        """The nearest item along a route, or None."""
        for _, item in self.with_distances():
            return item
        return None

    def best(self, worth: Callable[[Item], float]) -> Item | None:
        """The item with the highest `worth` for the time that it takes to reach."""
        second, errand = self._memory.tables.speed, self._memory.errand
        best, most = None, 0.0
        for distance, item in self.with_distances():
            rate = worth(item) * (_RESOLVE if item == errand else 1.0) / (distance + second)
            if rate > most:
                best, most = item, rate
        return best

    def with_distances(self) -> Iterator[tuple[float, Item]]:
        """Each item with its distance, nearest first."""
        memory, spots, reach = self._memory, self._spots, self._reach
        tables, now, here = memory.tables, memory.percept.time, memory.percept.me.position
        loose = []  # the nearest last
        for item in self._loose:
            loose.append((math.dist(here, item.position), item))
        loose.sort(key=_DISTANCE, reverse=True)
        if spots:
            order, distances = tables.spots_by_distance(memory.where())
            bits = tables.bits
            end = bisect.bisect(distances, reach * _RESOLVE + tables.speed)
            for index, spot in enumerate(order[:end]):
                if not spots & bits[spot]:
                    continue
                distance = distances[index]
                if distance > reach and memory.errand is not tables.items[spot]:
                    continue
                if self._available:
                    travel = distance / tables.speed
                    arrival = now + _EARLY + (travel if travel < _FORESIGHT else _FORESIGHT)
                    if memory.returns_at[spot] > arrival or memory.shunned_until[spot] > now:
                        continue
                while loose and loose[-1][0] < distance:
                    yield loose.pop()
                yield distance, tables.items[spot]
        while loose and loose[-1][0] <= reach:
            yield loose.pop()

    def __iter__(self) -> Iterator[Item]:
        return (item for _, item in self.with_distances())

    def __bool__(self) -> bool:
        return self.nearest() is not None

    def __len__(self) -> int:
        return sum(1 for _ in self.with_distances())
