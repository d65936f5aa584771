"""Tell the compiled navigator where to go, ask it how that goes, and get the bot out of trouble."""

import math
import random

from fireteam.bots.kernels import navigation, tick
from fireteam.bots.kernels.course import BEELINE
from fireteam.bots.kernels.state import MAX_TABOOS, OFF_GRAPH, MindRecord, NavigatorRecord
from fireteam.bots.memory.level_tables import LevelTables
from fireteam.bots.memory.now import Now
from fireteam.bots.navigation.stuck import GraphFixer, Trouble
from fireteam.common.kernel import bind
from fireteam.common.records import bytes_of, reader, share
from fireteam.game.flat.reading import LEGS, read_link
from fireteam.geometry.triples import ZERO
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.routes import Routes
from fireteam.physics.movement import Link, LinkKind
from fireteam.physics.state import NOTHING

_GIVE_UP_AT = 4  # alarms in one place, after which the target is taboo
_TABOO_SECONDS = 15.0
_read_target = reader(NavigatorRecord, "target")
_new = tuple.__new__  # makes a Vec without the cost of its own constructor


class Navigator:
    def __init__(self, mind: MindRecord, tables: LevelTables, now: Now, dice: random.Random) -> None:
        self.record, self._minds = mind.navigator, share(mind)
        self._tables, self._level, self._now, self._dice = tables, tables.level, now, dice
        self.fixer = GraphFixer(tables, self.record)
        self._trouble = Trouble(tables.speed)
        self.head_for = bind(navigation.head_for, self._minds)
        self.node = bind(navigation.current_node, self._minds)  # that the bot is at, or is about to reach
        self.distance = bind(navigation.route_length, self._minds)  # to a place

    @property
    def target(self) -> Vec | None:
        return _new(Vec, _read_target(self.record)) if self.record.has_target else None

    @property
    def link(self) -> Link | None:
        """That of the standing order which is under way."""
        if (index := self.record.link) == NOTHING:
            return None
        return read_link(LEGS.layout.unpack_from(bytes_of(self.record.course.legs[index])))

    @property
    def is_walking(self) -> bool:
        """On plain ground, with no leap or device just ahead."""
        link = self.link
        return self._now.me.on_ground and (link is None or link.kind is LinkKind.WALK)

    def links_ahead(self, most: int) -> list[int]:
        """The numbers of the route's next links, beginning with the one under way if that leads on."""
        routes, number, goal = self.fixer.routes, self.record.number, self.record.goal
        if bind(navigation.leads_on, self._minds)():
            return [number, *routes.links(self._level.graph.end_nodes[number], goal, most)]
        return routes.links(self._level.anchor(self._now.me.position).node, goal, most)

    def steer(self, wish: Triple) -> None:
        self.record.has_target, self.record.wish[:] = False, wish

    def stop(self) -> None:
        self.steer(ZERO)

    def use_routes(self, routes: Routes) -> None:
        record = self.record
        self.fixer.start_from(routes)
        record.replan, record.least_to_go, record.gained_at = True, math.inf, self._now.time
        if record.has_target and routes.distance(self.node(), record.goal) == math.inf:
            self.stop()

    def weave(self, threat: Vec) -> None:
        """For this tick, zigzag along the route if it runs towards or away from a threat."""
        self.record.weaves, self.record.threat[:] = True, threat

    def cut_to(self, number: int) -> None:
        """On this tick, make straight for the end of a link further along the route."""
        self.record.shortcut = number

    def swerve(self, place: Vec) -> None:
        """For this tick, run straight at a place instead of along the route."""
        self.record.swerves, self.record.swerve[:] = True, place

    def recover(self) -> int:
        """After an alarm: plan afresh; then step aside; then give the target up; and at last respawn.

        Gives the stage of `tick` that does it.
        """
        record, me, now = self.record, self._now.me, self._now.time
        count = record.alarms = self._trouble.add(record.alarms, me.position, now)
        navigation.reset_detectors(record, me.position, now)
        number = record.course.numbers[me.links_done] if me.links_done < record.course.count else OFF_GRAPH
        if number != OFF_GRAPH and now - record.shaken_at > navigation.SHAKEN:
            self.fixer.blame(number, now)
        if count == 1:
            return tick.PLANNING_AFRESH
        record.was_stuck = True
        if self._trouble.is_hopeless(count):
            return tick.RESPAWNING
        if count % _GIVE_UP_AT == 0 and (target := self.target):
            here = self._level.anchor(me.position)
            if not self._level.terrain or (here.walkable and self._tables.is_safe[here.node]):
                self._give_up(target)  # elsewhere, no other target would help
        return tick.STEPPING_ASIDE if self._find_room() and record.alarms <= 2 else tick.HOPPING_ASIDE

    def _give_up(self, target: Vec) -> None:
        record = self.record
        taboo = record.taboos[record.taboo_count % MAX_TABOOS]
        taboo.place[:], taboo.until = target, self._now.time + _TABOO_SECONDS
        record.taboo_count, record.has_target = record.taboo_count + 1, False
        if self._now.me.position.distance(target) < BEELINE * self._tables.speed:
            record.alarms = 0  # the place was at fault, not the bot

    def _find_room(self) -> bool:
        """Choose a place aside. False if none was found that can be walked to."""
        here, reach = self._now.me.position, 5 * self._tables.rules.movement.radius
        for _ in range(6):
            angle = self._dice.uniform(0, math.tau)
            self.record.swerve[:] = aside = here + Vec(math.cos(angle), math.sin(angle), 0.0) * reach
            if self._level.can_walk(here, aside) is not False:
                return True
        return False
