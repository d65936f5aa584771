"""Plays in any world with nothing but the flat records and the world's own rules and level."""

import math
from collections import defaultdict

from fireteam.game import orders
from fireteam.game.flat.reading import PerceptReader
from fireteam.game.flat.records import TeamRecords
from fireteam.game.flat.writing import write_orders
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.physics.state import MAX_LEGS

_PATIENCE = 240.0  # game seconds that any errand may take


def walk(start, end):
    return Link(LinkKind.WALK, start, end, start)


def heading(yaw):
    return Vec(math.cos(yaw), math.sin(yaw), 0.0)


class Pilot:
    def __init__(self, world):
        self.world = world
        self.settings, self.rules, self.level, self.roster = world.briefing
        self.red, self.blue = (next(s.id for s in self.roster if s.side == side) for side in ("red", "blue"))
        self.log = defaultdict(list)  # each bot's events
        self._goals = {}
        self._team = TeamRecords([seat.id for seat in self.roster if seat.driver == "team"])  # of both sides
        self._look()

    def me(self, id):
        return self.percepts[id].me

    def sees(self, id, other):
        return id in self.percepts and any(player.id == other for player in self.percepts[id].players)

    def told(self, id, kind):
        return [event for event in self.log[id] if isinstance(event, kind)]

    def step(self, given=None):
        for record in self._team.orders:
            write_orders(record, (given or {}).get(record.player, ()), self.world.names)
        self.world.obey(self._team)
        self.world.advance()
        self._look()

    def order(self, id, *given):
        self._goals.pop(id, None)
        self.step({id: given})

    def wait(self, seconds):
        end = self.world.time + seconds
        self.until(lambda: self.world.time >= end - 1e-6, seconds + 10)

    def until(self, done, seconds=_PATIENCE, each_tick=dict):
        end = self.world.time + seconds
        while not done():
            assert self.world.time < end, f"not done after {seconds} game seconds"
            self.step(each_tick())

    def start_afresh(self):
        """New lives for all, which also ends their standing orders."""
        self.until(self._all_alive)
        self.log.clear()
        self._goals.clear()
        self.step({id: [orders.Respawn()] for id in self.percepts})
        self.wait(0.5)
        self.until(self._all_alive)
        self.wait(1.0)
        self.log.clear()

    def route(self, id, goal):
        """The first links of the way to a point."""
        level, here = self.level, self.me(id).position
        start, end = level.anchor(here).node, level.anchor(goal).node
        routes = level.routes(self.rules.skills[self.roster[id].skill].speed)
        links = [level.graph.links[number] for number in routes.links(start, end, MAX_LEGS)]
        last = links[-1].end if links else level.graph.nodes[start]
        return (walk(here, level.graph.nodes[start]), *links, walk(last, goal))[:MAX_LEGS]

    def steer(self, id, goal):
        """The orders, if any, that keep a bot on its way."""
        if id not in self.percepts:
            return []
        me = self.me(id)
        if not me.on_ground or (me.motion in (Motion.MOVING, Motion.WAITING) and self._goals.get(id) == goal):
            return []
        self._goals[id] = goal
        return [orders.Move(self.route(id, goal)), *[orders.Jump()] * (me.motion == Motion.FAILED)]

    def travel(self, id, goal, done):
        self.until(done, each_tick=lambda: {id: self.steer(id, goal)})

    def meet(self, id, other):
        """Bring one bot to a stand near another, and turn them to each other."""
        goal, near = self.me(other).position, self.rules.movement.run_speed

        def there():
            return (
                self.sees(id, other) and self.me(id).on_ground and self.me(id).position.distance(goal) < near
            )

        self.step({id: [orders.Face(goal)]})
        self.travel(id, goal, there)
        self.order(id, orders.Move())
        self.wait(0.5)
        self.step({a: [orders.Face(self.me(b).position)] for a, b in ((id, other), (other, id))})
        self.wait(1.5)

    def nearest_spot(self, id, wanted):
        spots = [spot for spot in self.level.spots if wanted(spot.type, self.rules.items[spot.type])]
        return min(spots, key=lambda spot: self.level.distance(self.me(id).position, spot.position))

    def _all_alive(self):
        return len(self.percepts) == len(self.roster)

    def _look(self):
        self.world.perceive(self._team)
        living = (record for record in self._team.percepts if record.alive)
        self.percepts = {record.player: PerceptReader(record, self.world.names).read() for record in living}
        for id, percept in self.percepts.items():
            self.log[id] += percept.events

    # Random play.

    def brawl(self, dice):
        """Everybody makes for the enemy's base and shoots at what it meets."""
        given = {}
        for id, percept in self.percepts.items():
            me = percept.me
            enemy = next((player.id for player in percept.players if player.side != me.side), None)
            goal = next(base for side, base in self.level.bases.items() if (side == me.side) == me.has_flag)
            given[id] = [*self.steer(id, goal), orders.Shoot(enemy)]
            if dice.random() < 0.05:
                given[id].append(orders.Switch(dice.choice(me.weapons)))
        return given

    def nonsense(self, dice):
        """Any orders that can be made, for the living and the dead."""
        return {seat.id: [self._any_order(dice) for _ in range(dice.randrange(3))] for seat in self.roster}

    def _any_order(self, dice):
        def point():
            anywhere = Vec(*(dice.uniform(-1e8, 1e8) for _ in range(3)))
            own = [percept.me.position for percept in self.percepts.values()]
            return dice.choice([dice.choice(self.level.graph.nodes), Vec(0, 0, 0), anywhere, *own[:1]])

        def target():
            return dice.choice([None, point(), dice.randrange(len(self.roster)), -1, 10**30])

        def link():
            made_up = Link(dice.choice(list(LinkKind)), point(), point(), point())
            return dice.choice([made_up, dice.choice(self.level.graph.links)])

        def coin():
            return dice.random() < 0.5

        makers = [
            lambda: orders.Move(tuple(link() for _ in range(dice.randrange(MAX_LEGS + 1)))),
            lambda: orders.Steer(point()),
            lambda: orders.Turn(dice.uniform(-1e8, 1e8), dice.choice([0, 1, -1]) * math.pi / 2),
            lambda: orders.Fire(coin(), dice.choice([0, 0.5, 1e6])),
            lambda: orders.Jump(coin()),
            lambda: orders.Dodge(point(), coin()),
            lambda: orders.Face(target()),
            lambda: orders.Shoot(target(), coin(), dice.choice([0, 0.5, 1e6]), coin()),
            lambda: orders.Switch(dice.choice([*self.rules.weapons, "no such weapon"])),
            lambda: orders.StartCombo(dice.choice([*self.rules.combos, "no such combo"])),
            lambda: orders.Throw() if dice.random() < 0.2 else orders.Move(),
            lambda: orders.Respawn() if dice.random() < 0.1 else orders.Shoot(),
        ]
        return dice.choice(makers)()
