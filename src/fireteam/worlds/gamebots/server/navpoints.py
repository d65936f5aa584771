"""A level as GameBots describes it: navigation points with ids and kinds, and the links between them.

A link of ours may pass over a take-off point or a device. Theirs are straight, so those become points too.
"""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fireteam.game.joinable_world import Lift
from fireteam.game.percept import Point
from fireteam.game.world import Briefing
from fireteam.geometry.vec import Vec
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link, LinkKind
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import PICKUPS
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS, Reach
from fireteam.worlds.gamebots.protocol.values import clean_id

_PREFIXES = {"dm": "DM", "tdm": "DM", "ctf": "CTF", "dom": "DOM", "ddom": "DOM"}
_POINT_CLASSES = {"ddom": ("xDomPointA", "xDomPointB")}
_JUMPS = (LinkKind.JUMP, LinkKind.DOUBLE_JUMP)
_NEIGHBOURHOOD = 600.0  # units within which a point off the graph is linked to nodes
_LIFT_REACH = 400.0  # units from a lift's centre, beyond which Pogamut gives up waiting for it
_DEVICES = {"jump_pad", "teleporter", "lift_center"}
_DEVICE_SIZE = 200.0  # units
_WIDEST = 120  # units; the size of body that a link is said to fit


def map_title(mode: str, name: str) -> str:
    return clean_id(f"{_PREFIXES[mode]}-{name}")


@dataclass(eq=False)
class NavPoint:
    position: Vec
    id: str = ""
    kind: dict[str, Any] = field(default_factory=dict)  # attributes of its NAV
    links: dict["NavPoint", dict[str, Any]] = field(default_factory=dict)  # with those of each INGP


class NavGraph:
    def __init__(self, briefing: Briefing, lifts: Sequence[Lift], points: Mapping[str, Point]) -> None:
        self._level = level = briefing.level
        self._movement = briefing.rules.movement
        # A real level keeps its name and its ids, since bots name them. Ids of our own then stand apart.
        self.title = (
            clean_id(level.name) if level.nav_points else map_title(briefing.settings.mode, level.name)
        )
        self._made_up = "Extra" if level.nav_points else ""
        self._real_names = {name for each in level.nav_points for name in (each.id, each.item_id)}
        self._counts = Counter[str]()
        self.nodes = [NavPoint(position) for position in level.graph.nodes]
        self.points = list(self.nodes)
        self._devices: dict[tuple[object, ...], NavPoint] = {}
        bases = level.bases if briefing.settings.traits.objectives == "flags" else {}
        for side, position in bases.items():
            self._mark(position, f"x{side.capitalize()}FlagBase", jump_spot=True)
        classes = _POINT_CLASSES.get(briefing.settings.mode) or itertools.repeat("ControlPoint")
        self.dom_points = {
            name: self._mark(point.position, kind, dom_point=True, dom_point_controller=NO_TEAM)
            for kind, (name, point) in zip(classes, points.items(), strict=False)
            if point.position is not None
        }
        real = {each.position: self._real_id(each.item_id) for each in level.nav_points if each.item_id}
        self.item_ids = [
            real.get(spot.position) or self._new_id(PICKUPS[spot.type].rpartition(".")[2])
            for spot in level.spots
        ]
        self.spots = [
            self._mark(spot.position, "InventorySpot", inv_spot=True, item=id, item_class=PICKUPS[spot.type])
            for spot, id in zip(level.spots, self.item_ids, strict=True)
        ]
        for spawn in level.spawns:
            team = TEAMS.get(spawn.side or "", 0)
            self._mark(spawn.position, "PlayerStart", player_start=True, team_number=team)
        self.mover_ids = [self._new_id("Mover") for _ in lifts]
        offset = Vec(0.0, 0.0, self._movement.half_height)
        self.lift_centres = [
            self._add(lift.rest + offset, "LiftCenter", lift_center=True, mover=id, lift_offset=offset)
            for lift, id in zip(lifts, self.mover_ids, strict=True)
        ]
        ends = zip(level.graph.starts.tolist(), level.graph.ends.tolist(), level.graph.links, strict=True)
        # For each link of the graph, the points after its start.
        self.stages = [self._join(self.nodes[start], self.nodes[end], link) for start, end, link in ends]
        for centre in self.lift_centres:
            self._settle_exits(centre)
        self._give_real_ids()
        for point in self.nodes:
            point.id = point.id or self._new_id("PathNode")
        self.by_id = {point.id: point for point in self.points}
        self.links = {point: _write_links(point) for point in self.points}
        self.spot_of_item = {id: spot for spot, id in enumerate(self.item_ids)}
        self._jumpless: dict[float, Routes] = {}  # by share of the run speed

    def point_at(self, place: Vec) -> NavPoint | None:
        nearest = min(self.points, key=lambda point: math.dist(point.position, place))
        return nearest if math.dist(nearest.position, place) < self._movement.radius else None

    def route(self, start: Vec, goal: Vec, speed_share: float, jumps: bool = True) -> list[NavPoint]:
        """Empty if there is none."""
        level = self._level
        first, last = level.anchor(start).node, level.anchor(goal).node
        links = (level.routes if jumps else self._routes_without_jumps)(speed_share).links(first, last)
        if not links and first != last:
            return []
        points = [self.nodes[first], *(point for link in links for point in self.stages[link])]
        if len(points) > 1 and not self._leaps(*points[:2]) and level.can_walk(start, points[1].position):
            del points[0]  # no need to go back for it
        return points

    def _routes_without_jumps(self, speed_share: float) -> Routes:
        if speed_share not in self._jumpless:
            jumps = (number for number, link in enumerate(self._level.graph.links) if link.kind in _JUMPS)
            self._jumpless[speed_share] = self._level.routes(speed_share).without(jumps)
        return self._jumpless[speed_share]

    @staticmethod
    def _leaps(start: NavPoint, end: NavPoint) -> bool:
        return bool(start.links.get(end, {}).get("flags") != Reach.WALK)

    def _new_id(self, kind: str) -> str:
        self._counts[kind] += 1
        name = f"{self._made_up}{kind}{self._counts[kind] - 1}"
        return self._new_id(kind) if name in self._real_names else f"{self.title}.{name}"

    def _real_id(self, name: str) -> str:
        return clean_id(f"{self.title}.{name}")

    def _give_real_ids(self) -> None:
        """A device's point lies only near the real one. A point that the mode has no use for is added."""
        unnamed = {point.position: point for point in self.nodes}
        unnamed |= {point.position: point for point in self.points if point.kind}
        devices = [point for point in self.points if point.kind.keys() & _DEVICES]
        for name, position, _ in self._level.nav_points:
            point = unnamed.pop(position, None)
            if point is None:
                point = min(devices, key=lambda each: each.position.distance(position), default=None)
                if point is None or point.position.distance(position) > _DEVICE_SIZE:
                    point = self._mark(position, "RealPoint")
            devices = [each for each in devices if each is not point]
            point.id = self._real_id(name)

    def _add(self, position: Vec, name: str, **kind: Any) -> NavPoint:
        self.points.append(NavPoint(position, self._new_id(name), kind))
        return self.points[-1]

    def _mark(self, position: Vec, name: str, **kind: Any) -> NavPoint:
        """The node at that place, or a new point if there is none. A point has one kind at the most."""
        nearest = self.nodes[self._level.anchor(position).node]
        if nearest.position == position and not nearest.kind:
            nearest.id, nearest.kind = self._new_id(name), kind
            return nearest
        point = self._add(position, name, **kind)
        for node in self.nodes:
            near = node.position.distance(position) < _NEIGHBOURHOOD
            if node is nearest or (near and self._level.can_walk(node.position, position)):
                node.links[point] = point.links[node] = {"flags": Reach.WALK}
        return point

    def _device(self, position: Vec, name: str, *key: object, **kind: Any) -> NavPoint:
        if (position, name, *key) not in self._devices:
            self._devices[position, name, *key] = self._add(position, name, **kind)
        return self._devices[position, name, *key]

    def _join(self, start: NavPoint, end: NavPoint, link: Link) -> list[NavPoint]:
        walk, special = {"flags": Reach.WALK}, {"flags": Reach.SPECIAL}
        stages: list[tuple[NavPoint, dict[str, Any]]]
        has_run_up = link.via.distance(link.start) > self._movement.radius
        match link.kind:
            case LinkKind.JUMP | LinkKind.DOUBLE_JUMP if has_run_up:
                stages = [(self._device(link.via, "TakeOff", start), walk), (end, self._jump_hints(link))]
            case LinkKind.JUMP | LinkKind.DOUBLE_JUMP:
                stages = [(end, self._jump_hints(link))]
            case LinkKind.PAD:
                stages = [(self._device(link.via, "JumpPad", jump_pad=True), walk), (end, special)]
            case LinkKind.TELEPORT:
                # The way out is no teleporter, since Pogamut dies of chasing a player who is nearest to one.
                stages = [(self._device(link.via, "Teleporter", teleporter=True), walk), (end, special)]
            case LinkKind.LIFT:
                centre = min(self.lift_centres, key=lambda centre: centre.position.distance(link.via))
                stages = [(centre, special), (end, special)]
            case _:
                stages = [(end, walk)]
        for point, attributes in stages:
            start.links.setdefault(point, attributes)
            start = point
        return [point for point, _ in stages]

    def _jump_hints(self, link: Link) -> dict[str, Any]:
        movement, double = self._movement, link.kind == LinkKind.DOUBLE_JUMP
        upward = math.hypot(movement.jump_speed, movement.double_jump_speed * double)  # for the same height
        return {
            "flags": Reach.WALK | Reach.JUMP,
            "force_double_jump": double,
            "needed_jump": ((link.end - link.via).flat().unit() * movement.run_speed).raised(upward),
            "calculated_gravity_z": -movement.gravity,
        }

    def _settle_exits(self, centre: NavPoint) -> None:
        """Keep the ways on and off that are near the lift, or else the nearest."""

        def remoteness(point: NavPoint) -> float:
            return (point.position - centre.position).flat().length

        ways_on, ways_off = [point for point in self.nodes if centre in point.links], list(centre.links)
        for ways in filter(None, (ways_on, ways_off)):
            reach = max(_LIFT_REACH, min(map(remoteness, ways)))
            for point in ways:
                if remoteness(point) > reach:
                    point.links.pop(centre) if ways is ways_on else centre.links.pop(point)
                elif not point.kind:
                    point.id = self._new_id("LiftExit")
                    point.kind = {"lift_exit": True, "mover": centre.kind["mover"]}
        if ways_on:  # Pogamut shuns a lift unless links lead off it at the bottom too
            centre.links[min(ways_on, key=remoteness)] = {"flags": Reach.SPECIAL}


def _write_links(point: NavPoint) -> bytes:
    lines = (
        m.INGP(id=end.id, collision_r=_WIDEST, collision_h=_WIDEST, **attributes)
        for end, attributes in point.links.items()
    )
    return encode([m.SNGP(), *lines, m.ENGP()])
