"""Bots that chart a level: each stops here and there, looks all round, and asks the way to what is near."""

import itertools
from collections import Counter

from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link as Leg
from fireteam.physics.movement import LinkKind, Motion, Movement
from fireteam.worlds.gamebots.client.body.legs import Legs
from fireteam.worlds.gamebots.client.connection.link import Link
from fireteam.worlds.gamebots.client.connection.wire import Lost
from fireteam.worlds.gamebots.client.level.graph import make_graph
from fireteam.worlds.gamebots.client.ut99.chart import STEP, Chart, can_stop_at, class_of
from fireteam.worlds.gamebots.client.ut99.translator import BATCH_SECONDS
from fireteam.worlds.gamebots.protocol import commands, messages
from fireteam.worlds.gamebots.protocol.units import FULL_TURN, NO_TEAM, ZERO
from fireteam.worlds.gamebots.protocol.ut99 import lines
from fireteam.worlds.gamebots.protocol.values import Message, Rotator, Waypoint

_LOOKS = 5  # in a full turn; a bot's view is at least a quarter of one
_COVERS = 450.0  # uu within which a point that can be walked to from a stop needs no stop of its own
_AT_POINT = 60.0  # uu
_ASKS_WITHIN = 1100.0  # uu
_QUESTIONS = 16  # that may wait for an answer
_PATIENCE = 10  # batches for which an answer is awaited
_LONGEST_PATH = 16  # points; the server cuts a longer one short
_LAST_STEP = 600.0  # uu from the end of a path to a goal that it leaves out
_TRIES = 3  # to get to a point
_KEEP_OFF = 150.0  # uu from a flag or a point of Domination, so as not to take it


class Progress:
    """What the scouts share."""

    def __init__(self, body: Movement) -> None:
        self.chart, self.body = Chart(), body
        self.covered: set[str] = set()  # near a stop
        self.passed: set[str] = set()  # a path leads on from them
        self.stops: set[str] = set()
        self.failures = Counter[str]()
        self.scouts: list[Scout] = []
        self.overflow: Lost | None = None

    def wanted(self) -> list[str]:
        """The points that still need a stop: those far from any, and those beyond which nothing is known."""
        chart = self.chart
        objectives = [*chart.bases.values(), *(chart.points[id] for id in chart.dom_points)]
        return [
            id
            for id, place in chart.points.items()
            if not (id in self.stops or (id in self.covered and id in self.passed))
            and self.failures[id] < _TRIES
            and can_stop_at(id)
            and all(place.distance(prize) > _KEEP_OFF for prize in objectives)
        ]


class Scout:
    def __init__(self, progress: Progress, link: Link, name: str) -> None:
        self._progress, self._chart, self.link, self._name = progress, progress.chart, link, name
        self.batches = 0
        self.idle = False  # there is nowhere left for it to go
        self._numbers = itertools.count()
        self._me = messages.SLF()
        self._asked: dict[str, tuple[str, int]] = {}  # by request: the goal, and the batch at that time
        self._is_cut_short = False  # the path that it follows ends before the goal
        self._is_fresh = False
        self.lost()
        progress.scouts.append(self)
        link.attach(self, name)

    def joined(self) -> None:
        self.link.send(commands.INIT(self._name, NO_TEAM))

    def lost(self) -> None:
        self._lift_heights: dict[Vec, float] = {}
        self._legs = Legs(self._progress.body, self._lift_heights)
        self._no_way: set[str] = set()  # from where it is now
        self.goal: str | None = None
        self._stop()

    def hear(self, message: Message) -> None:
        try:
            self._hear(message)
        except Lost as overflow:
            self._progress.overflow = overflow

    def act(self) -> None:
        if not (self._is_fresh and (here := self._me.location)):
            return
        self._is_fresh = False
        self._asked = {id: asked for id, asked in self._asked.items() if self.batches < asked[1] + _PATIENCE}
        self._legs.sense(here, self._me.velocity or ZERO, BATCH_SECONDS)
        if self._legs.under_way:
            self._run()
        elif self.goal:
            self._travel(here, self.goal)
        elif self._looks <= _LOOKS or self._asked or self._to_ask(here):
            self._look(here)
        else:
            self._move_on(here)

    def _hear(self, message: Message) -> None:
        self._chart.see(message)
        match message:
            case messages.SLF():
                self._me = message
            case messages.END():
                self.batches += 1
                self._is_fresh = True
            case messages.DIE():
                self._progress.failures.update(filter(None, [self.goal]))
                self.lost()
            case (
                lines.NAV(id=str() as id, location=Vec() as at)
                | lines.DOM(id=str() as id, location=Vec() as at)
            ):
                if class_of(id) == "liftcenter":
                    self._lift_heights[self._chart.points[id]] = at.z
                if message.reachable and self._looks:
                    self._reachable.add(id)
            case lines.PTH(id=str() as id) if id in self._asked:
                self._answered(self._asked.pop(id)[0], message.points or [])

    def _stop(self) -> None:
        self._at: str | None = None  # the point at which it stands
        self._looks = 0
        self._reachable: set[str] = set()  # by a straight run from this stop
        self._settled: set[str] = set()  # asked for from this stop, or on the way to one that was
        self._asked = {}

    def _look(self, here: Vec) -> None:
        if not self._looks:
            points = self._chart.points
            nearest = min(points, key=lambda id: points[id].distance(here), default="")
            if nearest and points[nearest].distance(here) < _AT_POINT and can_stop_at(nearest):
                self._at = nearest
        if self._looks < _LOOKS:
            self.link.send(commands.TURNTO(rotation=Rotator(0, 1 + self._looks * FULL_TURN // _LOOKS)))
        self._looks += 1
        for id in self._to_ask(here)[: _QUESTIONS - len(self._asked)]:
            self._ask(id)

    def _to_ask(self, here: Vec) -> list[str]:
        """The furthest come first, since the way to them leads over nearer ones."""
        chart, settled = self._chart, self._settled
        gaps = {id: at.distance(here) for id, at in chart.points.items() if id not in settled}
        near = (id for id in gaps if gaps[id] < _ASKS_WITHIN or id in chart.dom_points)
        return sorted((id for id in near if can_stop_at(id)), key=gaps.__getitem__, reverse=True)

    def _ask(self, id: str) -> None:
        request = f"P{next(self._numbers)}"
        self._asked[request] = id, self.batches
        self._settled.add(id)
        self.link.send(commands.GETPATH(request, location=self._chart.points[id]))

    def _answered(self, goal: str, path: list[Waypoint]) -> None:
        chart, place = self._chart, self._chart.points[goal]
        if 0 < len(path) < _LONGEST_PATH and path[-1].id != goal and _is_a_step(path[-1].location, place):
            chart.add_link(goal, path[-1].id, "walk")
            path = [*path, Waypoint(goal, place)]
        self._progress.passed.update(point.id for point in path[:-1])
        start = [Waypoint(self._at, chart.points[self._at])] if self._at else []
        chart.add_path([*start, *path])  # the server leaves out the point that the bot is at
        chart.check_size()
        self._settled.update(point.id for point in path)
        if goal == self.goal:
            self._set_out(path or [Waypoint(goal, place)] * (goal in self._reachable))

    def _move_on(self, here: Vec) -> None:
        """Note what the stop has shown, and choose the next."""
        progress, chart, points = self._progress, self._chart, self._chart.points
        near = [id for id in self._reachable if points[id].distance(here) < _COVERS and can_stop_at(id)]
        progress.covered.update(near)
        if stop := self._at:
            progress.stops.add(stop)
            for id in near:
                chart.add_link(stop, id, "walk")
                if points[id].z > here.z - STEP:  # the way there was no drop
                    chart.add_link(id, stop, "walk")
        others = [points[each.goal] for each in progress.scouts if each.goal]
        free = [id for id in progress.wanted() if id not in self._no_way]
        self.idle = not free
        free = [id for id in free if all(points[id].distance(other) > _COVERS for other in others)]
        self.goal = min(
            free, key=lambda id: points[id].distance(here) + 3 * abs(points[id].z - here.z), default=None
        )
        if self.goal:
            self._looks = 0
            self._ask(self.goal)

    def _set_out(self, path: list[Waypoint]) -> None:
        assert self.goal
        if not path:
            self._no_way.add(self.goal)
            self.goal, self._looks = None, _LOOKS + 1
            return
        route, here = Chart(), self._legs.position
        route.add_path(path)
        graph = make_graph(route.as_handshake(messages.NFO(), route.points), self._progress.body)
        first = [Leg(LinkKind.WALK, here, node, here) for node in graph.nodes[:1]]
        self._legs.follow((*first, *graph.links))
        self._is_cut_short = len(path) >= _LONGEST_PATH
        self._no_way, self._at = set(), None
        self._run()

    def _run(self) -> None:
        if goals := self._legs.goals():
            self.link.send(lines.RUNTO(location=goals[0]))
        if leap := self._legs.leap:
            self._legs.leap = None
            self.link.send(leap)

    def _travel(self, here: Vec, goal: str) -> None:
        """The legs have stopped, or no path has come yet."""
        if self._asked:
            return
        failures, motion = self._progress.failures, self._legs.motion
        self._legs.follow(())
        arrived = here.distance(self._chart.points[goal]) < _AT_POINT
        failures[goal] += not (arrived or (motion is Motion.ARRIVED and self._is_cut_short))
        if arrived or failures[goal] >= _TRIES:
            self._progress.stops.add(goal)
            self.goal = None
            self._stop()
            self.link.send(commands.STOP())
        else:
            self.link.send(*[commands.JUMP()] * (motion is Motion.FAILED))
            self._reachable.clear()
            self._ask(goal)


def _is_a_step(one: Vec, other: Vec) -> bool:
    return abs(one.z - other.z) < 2 * STEP and one.distance(other) < _LAST_STEP
