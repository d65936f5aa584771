"""Pool the snapshots of all players. Each holds only its player's part of the map."""

from collections.abc import Sequence

import numpy as np

from fireteam.common.kernel import kernel
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.worlds.openarena.protocol import codes
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.client import Client

Entity = list[float]

_REUSE_MS = 1000  # for which the game leaves an entity's number unused after its end

_ENTITIES = 1024
_SEEN_AT = f.E_NUMBER + 1  # a further column


class Sightings:
    def __init__(self, clients: Sequence[Client]) -> None:
        self._clients = clients
        self._table = np.zeros((_ENTITIES, _SEEN_AT + 1))  # by number, as last seen
        self._table[:, _SEEN_AT] = -np.inf
        self._news = np.zeros((_ENTITIES, _SEEN_AT + 1))
        self._time = 0

    def update(self) -> list[Entity]:
        """The missiles, bursts and bullets that have come into view, in the order of their numbers."""
        count = 0
        for client in self._clients:
            time = client.inbox.time
            count = _pool(client.decoder.entities(), time, self._table, self._news, count)
            self._time = max(self._time, time)
        return sorted(self._news[:count].tolist(), key=lambda entity: entity[f.E_NUMBER]) if count else []

    def in_view(self, kind: int) -> Table:
        table = self._table
        found = table[(table[:, _SEEN_AT] == self._time) & (table[:, f.E_TYPE] == kind)]
        shown: Table = found[found[:, f.E_FLAGS].astype(int) & codes.UNDRAWN == 0]
        return shown


def course(entity: Entity, time: int, gravity: float) -> tuple[Vec, Vec]:
    """Its position and velocity. A snapshot gives where a path began, and when."""
    start = Vec(entity[f.E_X], entity[f.E_Y], entity[f.E_Z])
    if entity[f.E_PATH] not in (codes.STRAIGHT, codes.FALLING):
        return start, Vec(0.0, 0.0, 0.0)
    seconds = (time - entity[f.E_PATH_TIME]) / 1000
    velocity = Vec(entity[f.E_VX], entity[f.E_VY], entity[f.E_VZ])
    fall = gravity * seconds if entity[f.E_PATH] == codes.FALLING else 0.0
    return (start + velocity * seconds).raised(-fall * seconds / 2), velocity.raised(-fall)


@kernel
def _pool(entities: Table, time: int, table: Table, news: Table, count: int) -> int:
    for row in range(len(entities)):
        entity = entities[row]
        known, kind = table[int(entity[f.E_NUMBER])], entity[f.E_TYPE]
        if known[_SEEN_AT] >= time:
            continue
        fresh = kind != known[f.E_TYPE] or time - known[_SEEN_AT] > _REUSE_MS
        for column in range(_SEEN_AT):
            known[column] = entity[column]
        known[_SEEN_AT] = time
        if (
            fresh
            and int(kind) in (codes.BURST, codes.MISSILE, codes.BULLET_IN_FLESH, codes.BULLET_IN_WALL)
            and count < len(news)
        ):
            for column in range(_SEEN_AT + 1):
                news[count, column] = known[column]
            count += 1
    return count
