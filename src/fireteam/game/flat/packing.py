"""A team's records as bytes for another process. Only the part of each list that is in use is sent."""

import ctypes
import math
from typing import Any

import numpy as np

from fireteam.common.kernel import entry_point, kernel, routine
from fireteam.common.refs import copy_record
from fireteam.game.flat import records
from fireteam.game.flat.names import Names
from fireteam.game.flat.records import OrderRecord, OrdersRecord, PerceptRecord, TeamRecords
from fireteam.geometry.places import FAR
from fireteam.geometry.triples import ZERO, length, load, store
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING, TELEPORT, WALK

_WORD = 8  # bytes; everything here is counted in words
_ORDER_KINDS, _TARGET_KINDS = records.STEER + 1, records.ALONG_VIEW + 1
_COUNTS = {  # the field that has the length of each list
    PerceptRecord: {
        name: f"{name.removesuffix('s')}_count"
        for name in "flags points scores players projectiles loose sounds stocked empty events".split()  # noqa: SIM905
    },
    OrdersRecord: {"legs": "leg_count", "orders": "count"},
}


class Packer:
    def __init__(self, shared: list[Any], kind: Any) -> None:
        """`shared` is an array of records of that `kind`, as a kernel takes it."""
        self._words = np.asarray(shared).view(np.int64)
        self._parts, self._packed = _parts_of(kind), np.empty_like(self._words)
        self._bytes, self._move = self._packed.data.cast("B"), entry_point(_move)

    def pack(self) -> bytes:
        return bytes(self._bytes[: _WORD * self._move(self._words, self._parts, self._packed, NOTHING)])

    def unpack(self, data: bytes) -> bool:
        """False if these are not such records. Every count is then still within its limits."""
        if len(data) % _WORD or len(data) > len(self._bytes):
            return False
        if data:
            self._bytes[: len(data)] = data
        size = len(data) // _WORD
        is_whole: bool = self._move(self._words, self._parts, self._packed, size) == size
        if not is_whole:
            self._words[:] = 0
        return is_whole


def _parts_of(kind: Any) -> Any:
    """The record's size. Then for each part: its start, an item's size, their limit, where their count is."""
    parts: list[int] = []
    done = 0
    for name, layout in kind._fields_:
        if count := _COUNTS[kind].get(name):
            start, item = getattr(kind, name).offset // _WORD, ctypes.sizeof(layout._type_) // _WORD
            parts += done, start - done, 1, NOTHING
            parts += start, item, layout._length_, getattr(kind, count).offset // _WORD
            done = start + item * layout._length_
    size = ctypes.sizeof(kind) // _WORD
    return np.array([size, *parts, done, size - done, 1, NOTHING], np.int64)


@kernel
def _move(words: list[int], parts: list[int], packed: list[int], size: int) -> int:
    """Unpack `size` words, or pack if that is NOTHING. Gives how many were moved, or NOTHING for nonsense."""
    moved = 0
    for first in range(0, len(words), parts[0]):
        for part in range(1, len(parts), 4):
            start, count = (
                first + parts[part],
                1 if parts[part + 3] == NOTHING else words[first + parts[part + 3]],
            )
            if not 0 <= count <= parts[part + 2]:
                return NOTHING
            end = moved + count * parts[part + 1]
            if size == NOTHING:
                for at in range(moved, end):
                    packed[at] = words[start + at - moved]
            elif end > size:
                return NOTHING
            else:
                for at in range(moved, end):
                    words[start + at - moved] = packed[at]
            moved = end
    return moved


def mend_orders(team: TeamRecords, names: Names) -> None:
    """Make an untrusted team's orders its own bots', and leave out what means nothing."""
    limits = names.player_count, len(names.weapons), len(names.combos)
    entry_point(_mend)(team.shared_percepts, team.shared_orders, limits)


@kernel
def _mend(percepts: list[PerceptRecord], team: list[OrdersRecord], limits: tuple[int, int, int]) -> None:
    players, weapons, combos = limits
    for bot in range(len(team)):
        given, kept = team[bot], 0
        given.player, can_move = percepts[bot].player, _has_sound_legs(given)
        for index in range(given.count if percepts[bot].alive else 0):
            order = given.orders[index]
            names = weapons if order.kind == records.SWITCH else combos
            if order.kind == records.MOVE:
                is_kept, can_move = can_move, False
            elif order.kind == records.SWITCH or order.kind == records.START_COMBO:
                is_kept = 0 <= order.name < names
            else:
                is_kept = 0 <= order.kind < _ORDER_KINDS
            if is_kept:
                _mend_order(order, players)
                if kept < index:
                    copy_record(given.orders[kept], order)
                kept += 1
        given.count = kept


@routine
def _has_sound_legs(given: OrdersRecord) -> bool:
    is_sound = True
    for index in range(given.leg_count):
        leg = given.legs[index]
        is_sound &= _is_place(load(leg.start)) and _is_place(load(leg.end)) and _is_place(load(leg.via))
        is_sound &= WALK <= leg.kind <= TELEPORT
    return is_sound


@routine
def _is_place(point: Triple) -> bool:
    """Within what an `Order` takes, however its length is rounded. A real game's world makes those."""
    return length(point) < FAR - 1.0


@routine
def _mend_order(order: OrderRecord, players: int) -> None:
    target = order.target
    order.second = True if order.second else False  # noqa: SIM210  (its byte may be neither 0 nor 1)
    order.charge = order.charge if 0.0 <= order.charge < FAR else 0.0
    if not _is_place(load(target.point)):
        target.kind = records.NOWHERE
        store(target.point, ZERO)
    if target.kind == records.AT_ANGLES and abs(target.point[1]) > math.pi / 2:
        target.kind = records.NOWHERE
    if not 0 <= target.kind < _TARGET_KINDS or (
        target.kind == records.AT_PLAYER and not 0 <= target.id < players
    ):
        target.kind = records.NOWHERE
