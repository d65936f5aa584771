"""What has been learned of a level, and its place in the cache."""

import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from fireteam.common.cache import cache_folder, keep, recall
from fireteam.game.flat.records import MAX_SPOTS
from fireteam.geometry.places import FAR
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.connection.wire import Lost
from fireteam.worlds.gamebots.protocol import classes, messages
from fireteam.worlds.gamebots.protocol.units import TEAMS, Reach
from fireteam.worlds.gamebots.protocol.ut99 import classes as ut99_classes
from fireteam.worlds.gamebots.protocol.ut99 import lines
from fireteam.worlds.gamebots.protocol.values import Message, Waypoint

VERSION = 1
MAX_NAV_POINTS = 4000
MAX_LINKS = 100_000
MAX_BYTES = 16_000_000

STEP = 35.0  # uu that a body climbs without a jump
_SAME_PLACE = 8.0  # uu
_ON_SPOT = 60.0  # uu from an item to its navigation point

Way = Literal["walk", "jump", "device"]
_DEVICES = ("liftcenter", "teleporter", "jumppad")


def class_of(id: str) -> str:
    """In lower case. The game names a thing by its map, its class and a number."""
    return id.rpartition(".")[2].rstrip("0123456789").lower()


def can_stop_at(id: str) -> bool:
    """Our own server adds points at which jumps take off."""
    return not class_of(id).endswith((*_DEVICES, "takeoff"))


class Item(Struct, array_like=True):
    id: str
    type: str  # UT99's class
    location: Vec


class Chart(Struct):
    """Everything is under the server's ids."""

    version: int = VERSION
    points: Annotated[dict[str, Vec], Meta(max_length=MAX_NAV_POINTS)] = {}
    links: dict[str, dict[str, Way]] = {}  # by start, and then by end
    items: dict[str, Item] = {}  # by navigation point
    dom_points: list[str] = []
    bases: dict[int, Vec] = {}  # by team

    @property
    def link_count(self) -> int:
        return sum(map(len, self.links.values()))

    def see(self, line: Message) -> None:
        """Take in a line of a batch."""
        match line:
            case lines.NAV(id=str() as id, location=Vec() as location):
                self._add_point(id, location)
            case lines.DOM(id=str() as id, location=Vec() as location):
                self._add_point(id, location)
                self.dom_points = sorted({*self.dom_points, id}, key=_in_order)
            case lines.FLG(team=0 | 1 as team, location=Vec() as at) if (line.state or "").lower() == "home":
                self.bases[team] = at
            case lines.INV():
                self.add_item(line)

    def add_item(self, seen: lines.INV) -> None:
        """An item that lies on no free spot has been dropped by somebody."""
        if not (seen.id and seen.type and (at := seen.location)) or len(self.items) >= MAX_SPOTS:
            return
        if all(item.id != seen.id for item in self.items.values()):
            near = (id for id, point in self.points.items() if point.distance(at) < _ON_SPOT)
            spots = [id for id in near if class_of(id) == "inventoryspot" and id not in self.items]
            if spots:
                nearest = min(spots, key=lambda id: self.points[id].distance(at))
                self.items[nearest] = Item(seen.id, seen.type, at)

    def add_path(self, path: Sequence[Waypoint]) -> None:
        """A path's points are linked in order, but the server does not say how."""
        for point in path:
            self._add_point(*point)
        teleported = None  # whether the last link did; unknown at the start
        for (start, here), (end, there) in itertools.pairwise(path):
            if start == end:
                continue
            kind = class_of(start)
            if kind.endswith("teleporter"):
                if teleported is not None or class_of(end) == kind:
                    self.add_link(start, end, "walk" if teleported else "device")
                teleported = not teleported
                continue
            teleported, offset = False, there - here
            if kind.endswith(_DEVICES) or class_of(end) == "liftcenter":
                self.add_link(start, end, "device")
            elif kind == "takeoff" or abs(offset.z) > max(STEP, offset.flat().length):
                self.add_link(start, end, "jump")
            else:
                self.add_link(start, end, "walk")

    def add_link(self, start: str, end: str, way: Way) -> None:
        if start != end:
            self.links.setdefault(start, {}).setdefault(end, way)

    def check_size(self) -> None:
        if self.link_count > MAX_LINKS:
            raise Lost(f"the level has more than {MAX_LINKS:,} links", "Choose a smaller map")

    def contradicts(self, seen: lines.NAV) -> bool:
        """Whether a point has moved, which only that of a lift may do."""
        known = self.points.get(seen.id or "")
        moved = known and seen.location and known.distance(seen.location) > _SAME_PLACE
        return bool(moved) and class_of(seen.id or "") != "liftcenter"

    def connected(self) -> set[str]:
        """The points from which links lead to the best linked one. A bot would be stranded at the others."""
        arrivals = defaultdict(list)
        for start, ends in self.links.items():
            for end in ends:
                arrivals[end].append(start)
        waiting = [max(self.links, key=lambda id: len(self.links[id]))] if self.links else []
        found = set(waiting)
        while waiting:
            waiting += (new := set(arrivals[waiting.pop()]) - found)
            found |= new
        return found

    def as_handshake(self, game: messages.NFO, ids: Iterable[str]) -> Handshake:
        """What a GameBots2004 server would have told of these points."""
        red, blue = (self.bases.get(team) for team in TEAMS.values())
        told: list[Message] = [msgspec.structs.replace(game, red_base_location=red, blue_base_location=blue)]
        for id in ids:
            told.append(self._describe(id))
            told += (messages.INGP(end, _FLAGS[way]) for end, way in self.links.get(id, {}).items())
        return Handshake(told)

    def _describe(self, id: str) -> messages.NAV:
        kind, point = class_of(id), messages.NAV(id, self.points[id], dom_point=id in self.dom_points)
        point.lift_center, point.teleporter, point.jump_pad = map(kind.endswith, _DEVICES)
        point.player_start, point.ai_marker = kind == "playerstart", kind in ("defensepoint", "ambushpoint")
        if item := self.items.get(id):
            point.item, point.item_class = item.id, classes.PICKUPS.get(ut99_classes.item_of(item.type))
        return point

    def _add_point(self, id: str, location: Vec) -> None:
        if id not in self.points and len(self.points) >= MAX_NAV_POINTS:
            raise Lost(
                f"the level has more than {MAX_NAV_POINTS:,} navigation points", "Choose a smaller map"
            )
        if location.z < self.points.setdefault(id, location).z:  # a lift is boarded at the bottom
            self.points[id] = location


_FLAGS: Mapping[Way, int] = {"walk": Reach.WALK, "jump": Reach.WALK | Reach.JUMP, "device": Reach.SPECIAL}


def _in_order(id: str) -> tuple[int, str]:
    """So that the point numbered 10 follows that numbered 9."""
    return len(id), id


def cache_name(host: str, game: messages.NFO) -> str:
    key = hashlib.sha256(f"{host}\n{game.gametype}\n{game.level}".encode()).hexdigest()[:16]
    return f"charts/{re.sub(r'[^A-Za-z0-9-]', '_', game.level or '')[:40]}-{key}.json"


def recall_chart(name: str) -> Chart | None:
    """None if it is absent, damaged, too large or of another version, since it can be made again."""
    data = recall(cache_folder(), name) or b""
    try:
        chart = msgspec.json.decode(data if len(data) <= MAX_BYTES else b"", type=Chart)
    except (ValueError, RecursionError):
        return None
    named = {*chart.links, *chart.dom_points, *(end for ends in chart.links.values() for end in ends)}
    is_whole = chart.points and named <= chart.points.keys() and chart.link_count <= MAX_LINKS
    places = (*chart.points.values(), *chart.bases.values(), *(it.location for it in chart.items.values()))
    is_in_range = all(sum(map(abs, place)) < FAR for place in places)  # as a line's are
    return chart if chart.version == VERSION and is_whole and is_in_range else None


def keep_chart(name: str, chart: Chart) -> None:
    keep(cache_folder(), name, msgspec.json.encode(chart))
