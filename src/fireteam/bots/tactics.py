"""`bot.tactics`: cover, rays, routes at the author's own costs, and moving with others."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from fireteam.bots.kernels.state import NEVER
from fireteam.bots.knowledge import Where
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.taboo import Taboo
from fireteam.bots.mind import Mind
from fireteam.geometry.places import as_number, as_point
from fireteam.geometry.vec import Vec
from fireteam.levels.rays import Ray
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link

_FEW = 8  # places tried where each look is a request to a server
_STALE = 1.0  # seconds after which the answer to an earlier ray is of no use
_LEAD = 0.5  # seconds by which a follower anticipates its leader
_PACE = 0.1  # share of the run speed below which a leader's heading is where it looks


class Tactics:
    def __init__(self, mind: Mind, go_to: Callable[[Where], bool]) -> None:
        self._mind, self._go_to, self._level = mind, go_to, mind.level
        self._body = mind.rules.movement
        self._outward: tuple[Routes, Routes] | None = None  # the bot's routes, and the same ones reversed
        self._felt: dict[tuple[float, ...], list[tuple[float, Vec, Vec]]] = {}  # by ray: time, start and end
        self.taboo = Taboo(lambda: mind.now.time)

    def is_hidden(self, place: Where, threat: Where) -> bool | None:
        """Whether a body there shows neither head nor shoulder to a player at `threat`. None if unknown."""
        point, eye = as_point(place), self._eye(threat)
        x, y, _ = point - eye
        shoulder = Vec(-y, x, 0.0) * (self._body.radius / (math.hypot(x, y) or 1.0))
        known = True
        for part in (point.raised(self._body.half_height - 1.0), point + shoulder, point - shoulder):
            if seen := self._level.can_see(eye, part):
                return False
            known &= seen is not None
        return True if known else None

    def cover(self, *threats: Where, within: float = math.inf) -> Vec | None:
        """The nearest place along routes that is hidden from all of them. It may be where the bot is."""
        points = [as_point(threat) for threat in threats]
        return self._nearest(lambda place: all(self.is_hidden(place, each) for each in points), within)

    def vantage(self, target: Where, within: float = math.inf) -> Vec | None:
        """The nearest place along routes from which the target can be seen."""
        point = as_point(target)
        return self._nearest(lambda place: self._level.can_see(self._eye(place), point), within)

    def places_in_view(self, viewer: Where) -> list[Vec]:
        """The graph's nodes in line of sight of a player there, whichever way it faces."""
        eye = self._eye(viewer)
        nodes = self._level.graph.nodes if self._level.terrain else ()
        return [node for node in nodes if self._level.can_see(eye, node)]

    def feel(self, length: float, yaw: float = 0.0, pitch: float = 0.0) -> Ray | None:
        """A ray from the bot's centre, at radians from the way it faces: left and up are positive.

        Where a server must be asked, it is the newest answer to the same ray, from where the bot was then.
        """
        me = self._mind.now.me
        heading, flat = me.yaw + as_number(yaw, "yaw"), math.cos(as_number(pitch, "pitch"))
        direction = Vec(flat * math.cos(heading), flat * math.sin(heading), math.sin(pitch))
        end = me.position + direction * as_number(length, "length")
        if (ray := self._level.ray(me.position, end)) or self._level.terrain:
            return ray
        now = self._mind.now.time
        self._felt = {key: asked for key, asked in self._felt.items() if now - asked[-1][0] <= _STALE}
        earlier = [each for each in self._felt.get((length, yaw, pitch), ()) if now - each[0] <= _STALE]
        self._felt[length, yaw, pitch] = [*earlier, (now, me.position, end)]
        return next(filter(None, (self._level.ray(*line) for _, *line in reversed(earlier))), None)

    def route(self, place: Where) -> list[Link] | None:
        """The links of the graph that `go_to` would follow, or None if there is no way."""
        navigator = self._mind.navigator
        start, goal = navigator.node(), self._level.anchor(as_point(place)).node
        if navigator.fixer.routes.distance(start, goal) == math.inf:
            return None
        return [self._level.graph.links[number] for number in navigator.fixer.routes.links(start, goal)]

    def weigh_links(self, factor: Callable[[Link], float] | None) -> None:
        """Multiply each link's cost in this bot's routes, until the next call. Infinity closes a link."""
        routes = self._mind.tables.routes
        if factor is not None:
            factors = np.array([as_number(factor(link), "a link's factor") for link in routes.graph.links])
            if not (factors > 0).all():
                raise ValueError(f"a link's factor must be above 0, not {factors[~(factors > 0)][0]}")
            routes = Routes(routes.graph, np.where(factors == math.inf, math.inf, routes.costs) * factors)
        self._mind.navigator.use_routes(routes)

    def avoid(self, place: Where, radius: float, factor: float = 10.0) -> None:
        """`weigh_links` for the links that pass within `radius` of a place."""
        centre, reach = as_point(place), as_number(radius, "radius")
        self.weigh_links(lambda link: factor if _gap(centre, link) <= reach else 1.0)

    def follow(self, leader: Contact, distance: float, bearing: float = math.pi) -> bool:
        """Keep a distance from a player, at a bearing in radians from its heading: by default, behind it.

        Call it on each tick. False if the leader's place is unknown, or there is no way.
        """
        if not isinstance(leader, Contact):
            raise TypeError(f"a leader is a player, not {leader!r}")
        if leader.known_at == NEVER:
            return False
        velocity = leader.velocity.flat()
        moving = velocity.length > _PACE * self._body.run_speed
        angle = (math.atan2(velocity.y, velocity.x) if moving else leader.yaw) + as_number(bearing, "bearing")
        offset = Vec(math.cos(angle), math.sin(angle), 0.0) * as_number(distance, "distance")
        # In a corridor or at a ledge, the formation closes up.
        for station in (offset + velocity * _LEAD, offset, offset * 0.5):
            if self._level.can_walk(leader.position, leader.position + station) is not False:
                return self._go_to(leader.position + station)
        return self._go_to(leader)

    def _eye(self, player: Where) -> Vec:
        return as_point(player).raised(self._body.eye_height)

    def _nearest(self, fits: Callable[[Vec], object], within: float) -> Vec | None:
        return next(filter(fits, self._places_by_distance(as_number(within, "within"))), None)

    def _places_by_distance(self, within: float) -> Iterator[Vec]:
        navigator, nodes = self._mind.navigator, self._level.graph.nodes
        routes, start, here = navigator.fixer.routes, navigator.node(), self._mind.now.me.position
        if self._outward is None or self._outward[0] is not routes:
            self._outward = routes, routes.reversed()
        distances = self._outward[1].distances_to(start) + here.distance(nodes[start])
        near = np.flatnonzero(np.isfinite(distances) & (distances <= within))
        yield here
        for node in near[np.argsort(distances[near], kind="stable")][: None if self._level.terrain else _FEW]:
            if self._mind.tables.is_safe[node]:
                yield nodes[node]


def _gap(point: Vec, link: Link) -> float:
    along, offset = link.end - link.start, point - link.start
    share = sum(a * b for a, b in zip(along, offset, strict=True)) / (along.length**2 or 1.0)
    return point.distance(link.start + along * min(1.0, max(0.0, share)))
