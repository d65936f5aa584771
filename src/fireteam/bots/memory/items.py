"""What a bot believes about items, and the questions that it can ask about them."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.kernels.search import ALL_FOUND, RESOLVE, find_items
from fireteam.bots.kernels.state import Found, ItemRecord, MindRecord
from fireteam.bots.memory.level_tables import PARTS, Item, LevelTables
from fireteam.bots.memory.located import Located
from fireteam.common.errors import choose
from fireteam.common.kernel import bind
from fireteam.common.records import allocate, reader, refer, share
from fireteam.game.flat.records import MAX_SPOTS
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING

_read_item = reader(ItemRecord, "type", "spot", "position")


class ItemMemory:
    def __init__(self, mind: MindRecord, tables: LevelTables) -> None:
        self.tables, self.record, self._minds = tables, mind.items, share(mind)
        self._gains = self.record.gains
        self._spots = tables.first_memory.copy()
        self.returns_at: NDArray[np.float64] = self._spots["returns_at"]  # game time, for each spot
        refer(self.record.spots, self._spots)

    @property
    def errand(self) -> Item | None:
        """The item that the bot is going for."""
        return self._item(self.record.errand)

    def numbers_of(self, item: Item) -> tuple[int, int]:
        """Its type and spot, as kernels take them. One that is not of this level counts as a mere place."""
        tables, spot = self.tables, item.spot
        if spot is None or (type(spot) is int and 0 <= spot < len(tables.items)):
            return tables.type_numbers.get(item.type, NOTHING), NOTHING if spot is None else spot
        return NOTHING, NOTHING

    def gain(self, type: str) -> float:
        """What a type of item would add just now: points, or else a share of 1."""
        number = self.tables.type_numbers.get(type)
        return 0.0 if number is None else self._gains[number]

    def find(
        self, types: int, parts: int, available: bool, reach: float, most: int
    ) -> list[tuple[float, Item]]:
        """With their distances, the nearest first."""
        find, answers, distances, numbers = self._search
        if not (count := find(answers, types, parts, available, reach, most)):
            return []
        items = self.tables.items
        found = [items[each] if each < MAX_SPOTS else self._loose(each) for each in numbers[:count]]
        return list(zip(distances[:count], found))  # noqa: B905

    @cached_property
    def _search(self) -> tuple[Callable[..., int], list[Found], list[float], list[int]]:
        answers = allocate(Found)
        return bind(find_items, self._minds), share(answers), answers[0].distances, answers[0].items

    def _loose(self, number: int) -> Item:
        item = self._item(self.record.loose[number - MAX_SPOTS].item)
        assert item is not None
        return item

    def _item(self, record: ItemRecord) -> Item | None:
        type, spot, *position = _read_item(record)
        if type == NOTHING or spot != NOTHING:
            return None if type == NOTHING else self.tables.items[spot]
        name = self.tables.type_names[type]
        return Item(name, self.tables.rules.items[name].category, Vec(*position), None)


class Items:
    """A selection of items. Each filter gives a new one; going through it gives the nearest first.

    Distances run along routes. Items that cannot be reached are left out.
    """

    __slots__ = ("_available", "_memory", "_near", "_parts", "_reach", "_types")

    def __init__(
        self,
        memory: ItemMemory,
        types: int = -1,
        parts: int = 0,
        available: bool = False,
        reach: float = math.inf,
        near: tuple[tuple[Vec, float], ...] = (),
    ) -> None:
        self._memory = memory
        self._types = types
        self._parts = parts
        self._available = available
        self._reach = reach
        self._near = near  # other places than the bot's, each with its reach

    @property
    def available(self) -> "Items":
        """The items that should be there by the time that the bot could arrive."""
        return Items(self._memory, self._types, self._parts, True, self._reach, self._near)

    @property
    def useful(self) -> "Items":
        """The available items that would give the bot something."""
        return Items(
            self._memory, self._types & self._memory.record.useful, self._parts, True, self._reach, self._near
        )

    def of(self, *kinds: str) -> "Items":
        """Those of any of these categories (weapon, ammo, health, armor, powerup, adrenaline) or types."""
        known, types = self._memory.tables.types_of, 0
        for kind in kinds:
            types |= known[kind if kind in known else choose("kind of item", kind, known)]
        return Items(self._memory, self._types & types, self._parts, self._available, self._reach, self._near)

    def in_part(self, part: str) -> "Items":
        """Those in a region of the map: "our", "middle", "enemy" or "any"."""
        number = PARTS.index(part if part in PARTS else choose("part of the map", part, PARTS))
        if not number:
            return self
        return Items(
            self._memory, self._types, self._parts | 1 << number, self._available, self._reach, self._near
        )

    def within(self, distance: float, of: Located | None = None) -> "Items":
        """The items no further than this along a route from the bot, or from the place `of`."""
        if of is None:
            reach, near = min(distance, self._reach), self._near
        else:
            reach, near = self._reach, (*self._near, (as_point(of), distance))
        return Items(self._memory, self._types, self._parts, self._available, reach, near)

    def nearest(self, to: Located | None = None) -> Item | None:
        """The item that is nearest along a route from the bot, or from the place `to`; or None."""
        if to is not None or self._near:
            return next((item for _, item in self.with_distances(to)), None)
        found = self._memory.find(self._types, self._parts, self._available, self._reach, 1)
        return found[0][1] if found else None

    def best(self, worth: Callable[[Item], float]) -> Item | None:
        """The item with the highest `worth` for the time that it takes to reach."""
        if not (found := self._all()):
            return None
        second, errand = self._memory.tables.speed, self._memory.errand
        best, most = None, 0.0
        for distance, item in found:
            rate = worth(item) * (RESOLVE if item == errand else 1.0) / (distance + second)
            if rate > most:
                best, most = item, rate
        return best

    def with_distances(self, start: Located | None = None) -> Iterator[tuple[float, Item]]:
        """Each item with its distance from the bot, or from the place `start`, nearest first."""
        if start is None:
            return iter(self._all())
        origin, between = as_point(start), self._memory.tables.distance
        found = [(between(origin, item.position), item) for _, item in self._all()]
        return iter(sorted((each for each in found if each[0] < math.inf), key=itemgetter(0)))

    def _all(self) -> list[tuple[float, Item]]:
        found = self._memory.find(self._types, self._parts, self._available, self._reach, ALL_FOUND)
        for place, reach in self._near:
            found = [each for each in found if self._memory.tables.distance(place, each[1].position) <= reach]
        return found

    def __iter__(self) -> Iterator[Item]:
        return (item for _, item in self._all())

    def __bool__(self) -> bool:
        return self.nearest() is not None

    def __len__(self) -> int:
        return len(self._all())
