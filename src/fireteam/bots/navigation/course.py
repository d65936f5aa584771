"""Make the links of one move order: the next stretch of a route, from wherever the bot stands."""

import math
from collections.abc import Sequence

from msgspec import Struct

from fireteam.bots.memory.level_tables import LevelTables
from fireteam.bots.navigation.footwork import zigzag
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Anchor
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link, LinkKind
from fireteam.physics.state import MAX_LEGS

OFF_GRAPH = -1  # in place of a link's number
BEELINE = 1.5  # seconds of running within which a straight walk is tried before the graph

_LINKS_AHEAD = 6  # in one order
_WALK, _DROP = LinkKind.WALK, LinkKind.DROP

Lead = tuple[Link, int, int]  # a first link, its number, and the node that it leads to


class Course(Struct, frozen=True, gc=False):
    links: tuple[Link, ...] = ()
    numbers: Sequence[int] = ()  # of those links in the graph
    complete: bool = False  # it leads all the way


def straight(start: Vec, end: Vec, kind: LinkKind = _WALK) -> Link:
    return Link(kind, start, end, start)


class Plotter:
    def __init__(self, tables: LevelTables) -> None:
        self._level, self._graph, self._speed = tables.level, tables.level.graph, tables.speed
        self._body = tables.rules.movement
        self._tack = 1.0  # the side of the last zigzag

    def reset(self) -> None:
        self._tack = 1.0

    def beeline(self, here: Vec, goal: Vec) -> Course | None:
        if math.dist(here, goal) < BEELINE * self._speed and self._level.can_walk(here, goal):
            return Course((straight(here, goal),), (OFF_GRAPH,), True)
        return None

    def join_graph(self, routes: Routes, here: Vec, anchor: Anchor, goal: int) -> Lead:
        """From where the bot stands, past the nearest node if there is a straight way."""
        graph, (node, walkable, floor) = self._graph, anchor
        for number in routes.links(node, goal, 1):
            link = graph.links[number]
            if link.kind is _WALK and self._level.can_walk(floor, link.end):
                return straight(here, link.end), number, graph.end_nodes[number]
        is_level = walkable or graph.nodes[node].z > floor.z - self._body.step_height
        return straight(floor, graph.nodes[node], _WALK if is_level else _DROP), OFF_GRAPH, node

    def onward(self, routes: Routes, lead: Lead, goal: Anchor) -> Course | None:
        """None if there is no route."""
        graph, (link, number, node) = self._graph, lead
        if routes.distance(node, goal.node) == math.inf:
            return None
        onward = routes.links(node, goal.node, _LINKS_AHEAD)
        links, numbers = (link, *map(graph.links.__getitem__, onward)), (number, *onward)
        if onward and graph.end_nodes[onward[-1]] != goal.node:
            return Course(links, numbers, False)
        if math.dist(last := graph.nodes[goal.node], goal.floor) > self._body.radius:
            return Course((*links, straight(last, goal.floor)), (*numbers, OFF_GRAPH), True)
        return Course(links, numbers, True)

    def weave(self, course: Course, done: int, here: Vec, threat: Vec) -> Course | None:
        """The rest of a course with a swerve to the other side first, if that is of use and there is room."""
        turn = zigzag(self._level, here, course.links[done:], threat, -self._tack * self._speed)
        if turn is None:
            return None
        self._tack = -self._tack
        aside, index = turn[0], done + turn[1]
        links = straight(here, aside), straight(aside, course.links[index].end), *course.links[index + 1 :]
        numbers = OFF_GRAPH, *course.numbers[index:]
        return Course(links[:MAX_LEGS], numbers[:MAX_LEGS], course.complete and len(links) <= MAX_LEGS)

    def is_on_the_way(self, routes: Routes, number: int, goal: int) -> bool:
        if number == OFF_GRAPH:
            return False
        to_goal = routes.table(goal)
        through = routes.costs.item(number) + to_goal[self._graph.end_nodes[number]]
        return bool(through <= to_goal[self._graph.starts.item(number)] + 2 * self._body.radius)

    def has_lost_the_line(self, here: Vec, link: Link) -> bool:
        """Whether a blow or a dodge has put something between the bot and the end of its walk."""
        (x, y, _), (to_x, to_y, _) = link.start, link.end
        aside = abs((to_x - x) * (here[1] - y) - (to_y - y) * (here[0] - x))
        is_off = aside > self._body.radius * math.hypot(to_x - x, to_y - y)
        return is_off and link.kind is _WALK and self._level.can_walk(here, link.end) is False
