"""Turn "go there" into move orders, a few links at a time, and get the bot out of trouble on the way."""

import math
import random

from fireteam.bots.atlas import Atlas
from fireteam.bots.footwork import zigzag
from fireteam.bots.stuck import Detectors, GraphFixer, Taboos, Trouble
from fireteam.game.orders import Jump, Move, Order, Respawn
from fireteam.game.percept import Percept, Self
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Anchor
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.physics.state import MAX_LEGS

_LINKS_AHEAD = 6  # in one order
_REFILL_AT = 2  # links left
_BEELINE = 1.5  # seconds of running within which a straight walk is tried before the graph
_SHAKEN = 1.5  # seconds after a blow or a dodge in which a failure is not the link's fault
_GIVE_UP_AT = 4  # alarms in one place, after which the target is taboo
_OFF_GRAPH = -1  # in place of a link's number

_WALK, _DROP = LinkKind.WALK, LinkKind.DROP
_MOVING, _WAITING, _FAILED = Motion.MOVING, Motion.WAITING, Motion.FAILED


class Navigator:
    def __init__(self, atlas: Atlas, dice: random.Random) -> None:
        self._atlas, self._level, self._dice = atlas, atlas.level, dice
        self.was_stuck = False  # until the bot has been told
        self._radius = atlas.rules.movement.radius
        self._level_gap = atlas.rules.movement.half_height + atlas.rules.movement.step_height
        self._ends: list[int] = self._level.graph.ends.tolist()
        self._starts: list[int] = self._level.graph.starts.tolist()
        self.fixer = GraphFixer(atlas)
        self._detectors = Detectors(2 * self._radius)
        self._trouble = Trouble(atlas.speed)
        self._taboos = Taboos(3 * self._radius)
        self._me: Self
        self._now = 0.0
        self._anchor: tuple[Vec, Anchor] | None = None
        self.shaken_at = -math.inf
        self.reset()

    def reset(self) -> None:
        """For a new life."""
        self.target: Vec | None = None
        self._goal: Anchor
        self._links: tuple[Link, ...] = ()  # the standing order
        self._numbers: list[int] = []  # of those links in the graph
        self._complete = False  # the standing order leads all the way
        self._replan = self._escaping = False
        self._threat: Vec | None = None
        self._shortcut: int | None = None  # a link whose end the next order makes straight for
        self._tack = 1.0  # the side of the last zigzag
        self._trouble.count = 0

    def observe(self, percept: Percept) -> None:
        self._me, self._now = percept.me, percept.time

    @property
    def link(self) -> Link | None:
        """The link that is under way."""
        me = self._me
        under_way = (me.motion is _MOVING or me.motion is _WAITING) and me.links_done < len(self._links)
        return self._links[me.links_done] if under_way else None

    @property
    def is_committed(self) -> bool:
        """In the air or on a lift, where a change of plan would do harm."""
        return not self._me.on_ground or self._me.motion is _WAITING

    @property
    def is_walking(self) -> bool:
        """On plain ground, with no leap or device just ahead."""
        link = self.link
        return self._me.on_ground and (link is None or link.kind is _WALK)

    def straight_ahead(self, distance: float) -> Vec | None:
        """The end of the link under way, if the bot has at least this far to run on it, and not uphill."""
        link = self.link
        far = link and link.kind is _WALK and math.dist(self._me.position, link.end) >= distance
        return link.end if link and far and link.end.z < self._me.position.z + self._radius / 2 else None

    def links_ahead(self, most: int) -> list[int]:
        """The numbers of the route's next links, beginning with the one under way if that leads on."""
        number = self._numbers[self._me.links_done] if self.link else _OFF_GRAPH
        first = [number] if number != _OFF_GRAPH and self._is_on_the_way(number) else []
        start = self._ends[number] if first else self._here().node
        return first + self.fixer.routes.links(start, self._goal.node, most)

    def node(self) -> int:
        """The node that the bot is at, or is about to reach."""
        if self.link and (number := self._numbers[self._me.links_done]) != _OFF_GRAPH:
            return self._ends[number]
        return self._here().node

    def distance(self, place: Vec) -> float:
        nodes, start, goal = self._level.graph.nodes, self.node(), self._level.anchor(place).node
        if start == goal:
            return math.dist(self._me.position, place)
        between = self.fixer.routes.distance(start, goal)
        return math.dist(self._me.position, nodes[start]) + between + math.dist(nodes[goal], place)

    def is_at(self, place: Vec) -> bool:
        x, y, z = self._me.position
        return (
            math.hypot(place[0] - x, place[1] - y) < 2 * self._radius and abs(place[2] - z) < self._level_gap
        )

    def go_to(self, place: Vec) -> bool:
        """False if no route is known, or the place is taboo. The bot then carries on as it was."""
        if self.target is not None and math.dist(place, self.target) < self._radius:
            return True
        if self._taboos.forbid(place, self._now):
            return False
        if self.is_at(place):
            self.stop()
            return True
        goal, start = self._level.anchor(place), self.node()
        if self.fixer.routes.distance(start, goal.node) == math.inf and self._atlas.is_safe[start]:
            return False
        self._replan |= self.target is None or self._complete or goal.node != self._goal.node
        self.target, self._goal = place, goal
        self._detectors.new_target(self._now)
        return True

    def stop(self) -> None:
        self.target = None

    def use_routes(self, routes: Routes) -> None:
        self.fixer.start_from(routes)
        self._replan = True
        self._detectors.new_target(self._now)
        if self.target is not None and routes.distance(self.node(), self._goal.node) == math.inf:
            self.stop()

    def weave(self, threat: Vec) -> None:
        """For this tick, zigzag along the route if it runs towards or away from a threat."""
        self._threat = threat

    def cut_to(self, number: int) -> None:
        """On this tick, make straight for the end of a link further along the route."""
        self._shortcut = number

    def shake(self) -> None:
        """The bot has been thrown off its line, so the link under way may no longer be its way."""
        self.shaken_at = self._now

    def steer(self, orders: list[Order]) -> None:
        """Add whatever order the legs need on this tick."""
        me, link = self._me, self.link
        threat, self._threat = self._threat, None
        shortcut, self._shortcut = self._shortcut, None
        if self.fixer.banned:
            self.fixer.update(self._now)
        if link and link.kind is not _WALK and self.is_committed:
            self._detectors.reset(me.position, self._now)
        elif self.target is None:
            self._detectors.reset(me.position, self._now)
            if link or me.motion is _FAILED:
                self._send(orders, [], [], complete=False)
        elif me.motion is _FAILED or (link and self._detectors.alarm(me.position, self._to_go(), self._now)):
            self._recover(orders)
        elif shortcut is not None:
            self._plan(
                orders, Link(_WALK, me.position, self._level.graph.links[shortcut].end, me.position), shortcut
            )
        elif self._escaping and link:
            return
        elif link and self._now - self.shaken_at < _SHAKEN and self._has_lost_the_line(link):
            self._plan(orders, None)
        elif not link and self._complete and not self._replan and me.motion is Motion.ARRIVED:
            self.target, self._trouble.count = None, 0
        elif (
            not link
            or self._replan
            or (not self._complete and len(self._links) - me.links_done <= _REFILL_AT)
        ):
            self._plan(orders, link)
        elif threat and self._numbers[me.links_done] != _OFF_GRAPH and me.on_ground:
            self._zigzag(orders, threat)

    def _here(self) -> Anchor:
        position = self._me.position
        if self._anchor is None or self._anchor[0] != position:
            self._anchor = position, self._level.anchor(position)
        return self._anchor[1]

    def _has_lost_the_line(self, link: Link) -> bool:
        """Whether a blow or a dodge has put something between the bot and the end of its walk."""
        here, (x, y, _), (to_x, to_y, _) = self._me.position, link.start, link.end
        aside = abs((to_x - x) * (here[1] - y) - (to_y - y) * (here[0] - x))
        is_off = aside > self._radius * math.hypot(to_x - x, to_y - y)
        return (
            is_off
            and link.kind is _WALK
            and self._me.on_ground
            and self._level.can_walk(here, link.end) is False
        )

    def _to_go(self) -> float:
        number = self._numbers[self._me.links_done]
        return (
            self.fixer.routes.distance(self._ends[number], self._goal.node)
            if number != _OFF_GRAPH
            else math.inf
        )

    def _plan(self, orders: list[Order], current: Link | None, shortcut: int | None = None) -> None:
        self._replan = self._escaping = False
        here, goal, routes, graph = self._me.position, self._goal, self.fixer.routes, self._level.graph
        if math.dist(here, goal.floor) < _BEELINE * self._atlas.speed and self._level.can_walk(
            here, goal.floor
        ):
            self._send(orders, [Link(_WALK, here, goal.floor, here)], [_OFF_GRAPH], complete=True)
            return
        number = self._numbers[self._me.links_done] if current and shortcut is None else _OFF_GRAPH
        if current and shortcut is not None:
            links, numbers, node = [current], [shortcut], self._ends[shortcut]
        elif current and number != _OFF_GRAPH and self._is_on_the_way(number):
            links, numbers, node = [current], [number], self._ends[number]
        else:
            links, numbers, node = self._join_graph()
        if routes.distance(node, goal.node) == math.inf:
            self._recover(orders)
            return
        onward = routes.links(node, goal.node, _LINKS_AHEAD)
        links += [graph.links[number] for number in onward]
        numbers += onward
        complete = not onward or self._ends[onward[-1]] == goal.node
        last = graph.nodes[goal.node]
        if complete and math.dist(last, goal.floor) > self._radius:
            links.append(Link(_WALK, last, goal.floor, last))
            numbers.append(_OFF_GRAPH)
        self._send(orders, links, numbers, complete=complete)

    def _zigzag(self, orders: list[Order], threat: Vec) -> None:
        here, done = self._me.position, self._me.links_done
        turn = zigzag(self._level, here, self._links[done:], threat, -self._tack * self._atlas.speed)
        if turn:
            self._tack = -self._tack
            aside, index = turn[0], done + turn[1]
            links = [Link(_WALK, here, aside, here), Link(_WALK, aside, self._links[index].end, aside)]
            self._send(
                orders,
                [*links, *self._links[index + 1 :]][:MAX_LEGS],
                [_OFF_GRAPH, *self._numbers[index:]][:MAX_LEGS],
                complete=self._complete and len(self._links) - index < MAX_LEGS,
            )

    def _is_on_the_way(self, number: int) -> bool:
        routes, goal = self.fixer.routes, self._goal.node
        through = routes.costs.item(number) + routes.distance(self._ends[number], goal)
        return bool(through <= routes.distance(self._starts[number], goal) + 2 * self._radius)

    def _join_graph(self) -> tuple[list[Link], list[int], int]:
        """A first link from where the bot stands, past the nearest node if there is a straight way."""
        here, graph = self._me.position, self._level.graph
        node, walkable, floor = self._here()
        for number in self.fixer.routes.links(node, self._goal.node, 1):
            link = graph.links[number]
            if link.kind is _WALK and self._level.can_walk(floor, link.end):
                return [Link(_WALK, here, link.end, here)], [number], self._ends[number]
        kind = (
            _WALK
            if walkable or graph.nodes[node].z > floor.z - self._atlas.rules.movement.step_height
            else _DROP
        )
        return [Link(kind, floor, graph.nodes[node], floor)], [_OFF_GRAPH], node

    def _recover(self, orders: list[Order]) -> None:
        """Plan afresh; then hop aside; then give the target up; and if nothing helps, respawn."""
        me, now, trouble = self._me, self._now, self._trouble
        trouble.add(me.position, now)
        self._detectors.reset(me.position, now)
        number = self._numbers[me.links_done] if me.links_done < len(self._numbers) else _OFF_GRAPH
        if number != _OFF_GRAPH and now - self.shaken_at > _SHAKEN:
            self.fixer.blame(number, now)
        if trouble.count == 1:
            self._links = ()
            self._plan(orders, None)
            return
        self.was_stuck = True
        if trouble.is_hopeless:
            orders.append(Respawn())
            return
        here = self._here()
        is_free = here.walkable and self._atlas.is_safe[here.node]  # if not, no other target would help
        if (
            trouble.count % _GIVE_UP_AT == 0
            and self.target is not None
            and (is_free or not self._level.terrain)
        ):
            self._taboos.add(self.target, now)
            if me.position.distance(self.target) < _BEELINE * self._atlas.speed:
                trouble.count = 0  # the place was at fault, not the bot
            self.target = None
        self._hop_aside(orders)

    def _hop_aside(self, orders: list[Order]) -> None:
        here, desperate = self._me.position, self._trouble.count > 2
        for _ in range(6):
            angle = self._dice.uniform(0, math.tau)
            aside = here + Vec(math.cos(angle), math.sin(angle), 0.0) * (5 * self._radius)
            if self._level.can_walk(here, aside) is not False:
                break
        else:
            desperate = True
        self._escaping = True
        self._send(
            orders, [Link(_DROP if desperate else _WALK, here, aside, here)], [_OFF_GRAPH], complete=False
        )
        if desperate:
            orders.append(Jump(double=True))

    def _send(self, orders: list[Order], links: list[Link], numbers: list[int], *, complete: bool) -> None:
        self._links, self._numbers, self._complete = tuple(links), numbers, complete
        orders.append(Move(self._links))
