"""Turn "go there" into move orders, a few links at a time, and get the bot out of trouble on the way."""

import math
import random

from fireteam.bots.memory.level_tables import LevelTables
from fireteam.bots.navigation.course import BEELINE, OFF_GRAPH, Course, Lead, Plotter, straight
from fireteam.bots.navigation.stuck import Detectors, GraphFixer, Taboos, Trouble
from fireteam.game.orders import Jump, Move, Order, Respawn
from fireteam.game.percept import Percept, Self
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Anchor
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link, LinkKind, Motion

_REFILL_AT = 2  # links left
_SHAKEN = 1.5  # seconds after a blow or a dodge in which a failure is not the link's fault
_GIVE_UP_AT = 4  # alarms in one place, after which the target is taboo
_STAND = Course()

_WALK, _DROP = LinkKind.WALK, LinkKind.DROP
_MOVING, _WAITING, _ARRIVED, _FAILED = Motion.MOVING, Motion.WAITING, Motion.ARRIVED, Motion.FAILED


class Navigator:
    def __init__(self, tables: LevelTables, dice: random.Random) -> None:
        self._tables, self._level, self._dice = tables, tables.level, dice
        self.was_stuck = False  # until the bot has been told
        self._radius = tables.rules.movement.radius
        self._level_gap = tables.rules.movement.half_height + tables.rules.movement.step_height
        self._ends = self._level.graph.end_nodes
        self._plotter = Plotter(tables)
        self.fixer = GraphFixer(tables)
        self._detectors = Detectors(2 * self._radius)
        self._trouble = Trouble(tables.speed)
        self._taboos = Taboos(3 * self._radius)
        self._me: Self
        self._now = 0.0
        self._anchor: tuple[Vec, Anchor] | None = None
        self.shaken_at = -math.inf
        self.reset()

    def reset(self) -> None:
        """For a new life."""
        self.target: Vec | None = None
        self.goal: Anchor  # of the target
        self.course = _STAND  # the standing order
        self.link: Link | None = None  # of it, that is under way
        self._number = OFF_GRAPH  # of that link
        self._replan = self._escaping = False
        self._threat: Vec | None = None
        self._shortcut: int | None = None  # a link whose end the next order makes straight for
        self._plotter.reset()
        self._swerve: Vec | None = None  # a place that the next order runs at, whatever the route
        self._trouble.count = 0

    def observe(self, percept: Percept) -> None:
        self._me, self._now = percept.me, percept.time
        self._find_link()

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
        routes, number = self.fixer.routes, self._number
        if self._plotter.is_on_the_way(routes, number, self.goal.node):
            return [number, *routes.links(self._ends[number], self.goal.node, most)]
        return routes.links(self._here().node, self.goal.node, most)

    def node(self) -> int:
        """The node that the bot is at, or is about to reach."""
        return self._here().node if self._number == OFF_GRAPH else self._ends[self._number]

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
        if self.fixer.routes.distance(start, goal.node) == math.inf and self._tables.is_safe[start]:
            return False
        self._replan |= self.target is None or self.course.complete or goal.node != self.goal.node
        self.target, self.goal = place, goal
        self._detectors.new_target(self._now)
        return True

    def stop(self) -> None:
        self.target = None

    def use_routes(self, routes: Routes) -> None:
        self.fixer.start_from(routes)
        self._replan = True
        self._detectors.new_target(self._now)
        if self.target is not None and routes.distance(self.node(), self.goal.node) == math.inf:
            self.stop()

    def weave(self, threat: Vec) -> None:
        """For this tick, zigzag along the route if it runs towards or away from a threat."""
        self._threat = threat

    def cut_to(self, number: int) -> None:
        """On this tick, make straight for the end of a link further along the route."""
        self._shortcut = number

    def swerve(self, place: Vec) -> None:
        """For this tick, run straight at a place instead of along the route."""
        self._swerve = place

    def shake(self) -> None:
        """The bot has been thrown off its line, so the link under way may no longer be its way."""
        self.shaken_at = self._now

    def steer(self, orders: list[Order]) -> None:
        """Add whatever order the legs need on this tick."""
        me, link, course = self._me, self.link, self.course
        threat, self._threat = self._threat, None
        shortcut, self._shortcut = self._shortcut, None
        swerve, self._swerve = self._swerve, None
        if self.fixer.banned:
            self.fixer.update(self._now)
        if link and link.kind is not _WALK and self.is_committed:
            self._detectors.reset(me.position, self._now)
        elif swerve:
            self._send(orders, Course((straight(me.position, swerve),), (OFF_GRAPH,)))
        elif self.target is None:
            self._detectors.reset(me.position, self._now)
            if link or me.motion is _FAILED:
                self._send(orders, _STAND)
        elif me.motion is _FAILED or (link and self._detectors.alarm(me.position, self._to_go(), self._now)):
            self._recover(orders)
        elif shortcut is not None:
            self._plan(orders, straight(me.position, self._level.graph.links[shortcut].end), shortcut)
        elif not link:
            if course.complete and not self._replan and me.motion is _ARRIVED:
                self.target, self._trouble.count = None, 0
            else:
                self._plan(orders)
        elif self._escaping:
            return
        elif (
            self._now - self.shaken_at < _SHAKEN
            and me.on_ground
            and self._plotter.has_lost_the_line(me.position, link)
        ):
            self._plan(orders)
        elif self._replan or (not course.complete and len(course.links) - me.links_done <= _REFILL_AT):
            leads_on = self._plotter.is_on_the_way(self.fixer.routes, self._number, self.goal.node)
            self._plan(orders, link if leads_on else None, self._number)
        elif threat and self._number != OFF_GRAPH and me.on_ground:
            swerving = self._plotter.weave(course, me.links_done, me.position, threat)
            if swerving:
                self._send(orders, swerving)

    def _find_link(self) -> None:
        me, course = self._me, self.course
        if (me.motion is _MOVING or me.motion is _WAITING) and (done := me.links_done) < len(course.links):
            self.link, self._number = course.links[done], course.numbers[done]
        else:
            self.link, self._number = None, OFF_GRAPH

    def _here(self) -> Anchor:
        position = self._me.position
        if self._anchor is None or self._anchor[0] != position:
            self._anchor = position, self._level.anchor(position)
        return self._anchor[1]

    def _to_go(self) -> float:
        if self._number == OFF_GRAPH:
            return math.inf
        return self.fixer.routes.distance(self._ends[self._number], self.goal.node)

    def _plan(self, orders: list[Order], first: Link | None = None, number: int = OFF_GRAPH) -> None:
        """`first` is a link to begin with, which ends where the graph's link of that `number` does."""
        self._replan = self._escaping = False
        here, goal, routes, plotter = self._me.position, self.goal, self.fixer.routes, self._plotter
        if (course := plotter.beeline(here, goal.floor)) is None:
            lead: Lead
            if first:
                lead = first, number, self._ends[number]
            else:
                lead = plotter.join_graph(routes, here, self._here(), goal.node)
            course = plotter.onward(routes, lead, goal)
        if course:
            self._send(orders, course)
        else:
            self._recover(orders)

    def _recover(self, orders: list[Order]) -> None:
        """Plan afresh; then hop aside; then give the target up; and if nothing helps, respawn."""
        me, now, trouble = self._me, self._now, self._trouble
        trouble.add(me.position, now)
        self._detectors.reset(me.position, now)
        numbers = self.course.numbers
        number = numbers[me.links_done] if me.links_done < len(numbers) else OFF_GRAPH
        if number != OFF_GRAPH and now - self.shaken_at > _SHAKEN:
            self.fixer.blame(number, now)
        if trouble.count == 1:
            self._plan(orders)
            return
        self.was_stuck = True
        if trouble.is_hopeless:
            orders.append(Respawn())
            return
        here = self._here()
        is_free = here.walkable and self._tables.is_safe[here.node]  # if not, no other target would help
        if (
            trouble.count % _GIVE_UP_AT == 0
            and self.target is not None
            and (is_free or not self._level.terrain)
        ):
            self._taboos.add(self.target, now)
            if me.position.distance(self.target) < BEELINE * self._tables.speed:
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
        self._send(orders, Course((straight(here, aside, _DROP if desperate else _WALK),), (OFF_GRAPH,)))
        if desperate:
            orders.append(Jump(double=True))

    def _send(self, orders: list[Order], course: Course) -> None:
        self.course = course
        self._find_link()
        orders.append(Move(course.links))
