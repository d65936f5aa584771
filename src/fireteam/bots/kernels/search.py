"""Find the items of a selection, the nearest first."""

import math

from fireteam.bots.kernels.items import EARLY
from fireteam.bots.kernels.navigation import node_of
from fireteam.bots.kernels.state import MAX_LOOSE, Found, MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import array_at, record_at, table_at
from fireteam.game.flat.records import MAX_SPOTS
from fireteam.geometry.triples import length, load, sub
from fireteam.levels.ground import anchor
from fireteam.physics.state import NOTHING

RESOLVE = 1.5  # factor on worth and reach for the item already chosen, so that a bot does not dither
ALL_FOUND = MAX_SPOTS + MAX_LOOSE
_FORESIGHT = 8.0  # seconds of travel, at the most, that count towards an item's return


@kernel
def find_items(
    minds: list[MindRecord],
    answers: list[Found],
    types: int,
    parts: int,
    available: bool,
    reach: float,
    most: int,
) -> int:
    return search(minds[0], answers[0], types, parts, available, reach, most)


@routine
def search(
    mind: MindRecord, found: Found, types: int, parts: int, available: bool, reach: float, most: int
) -> int:
    """Gives their count. An item must be of one of the `types`, and lie in all of the `parts`.

    A spot's distance runs along routes, and a loose item's is straight.
    """
    tables, percept, items = record_at(mind.tables), record_at(mind.percept), mind.items
    spots, memory, now, count = array_at(tables.spots), array_at(items.spots), percept.time, 0
    node = node_of(mind) if types and len(spots) else 0
    for rank in range(len(spots) if types else 0):
        spot, distance = (
            table_at(tables.nearest_spots)[node, rank],
            table_at(tables.spot_distances)[node, rank],
        )
        if distance == math.inf or distance > reach * RESOLVE + tables.speed or count == most:
            break
        is_errand = items.errand.type != NOTHING and items.errand.spot == spot
        if (
            not types >> spots[spot].type & 1
            or parts & ~spots[spot].parts
            or (distance > reach and not is_errand)
        ):
            continue
        arrival = now + EARLY + min(distance / tables.speed, _FORESIGHT)
        if not available or (memory[spot].returns_at <= arrival and memory[spot].shunned_until <= now):
            found.distances[count], found.items[count] = distance, spot
            count += 1
    # A loose item may lie beyond reach if it comes before the errand.
    furthest = found.distances[count - 1] if count else 0.0
    for index in range(items.loose_count - 1, -1, -1):
        item = items.loose[index].item
        distance = length(sub(load(item.position), load(percept.me.look.position)))
        if not types >> item.type & 1 or (distance > reach and distance >= furthest):
            continue
        if (
            parts
            and parts & ~array_at(tables.node_parts)[anchor(record_at(tables.ground), load(item.position))[0]]
        ):
            continue
        at, count = count, count + 1
        while at > 0 and found.distances[at - 1] > distance:
            found.distances[at], found.items[at] = found.distances[at - 1], found.items[at - 1]
            at -= 1
        found.distances[at], found.items[at] = distance, MAX_SPOTS + index
    return min(count, most)
