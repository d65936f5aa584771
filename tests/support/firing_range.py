"""A match on a flat map, stepped 50 ms at a time, for checking the arena against UT2004's figures."""

from collections import defaultdict
from pathlib import Path

from fireteam.game.events import Damaged
from fireteam.game.flat.records import NOWHERE
from fireteam.game.orders import Shoot, StartCombo, Switch
from fireteam.game.settings import Settings
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.world import ArenaWorld

MAP = Path(__file__).with_name("range.toml")
RED, BLUE, RED_2, BLUE_2, RED_3 = range(5)  # the ids under an even seed
STEP = 0.05
STANDING = 44.04  # height of a body's centre
EYE = STANDING + 38
FAR_EAST = Vec(1e6, 0.0, EYE)


def at(x, y=0.0, z=0.0):
    """Where a body stands."""
    return Vec(float(x), float(y), STANDING + z)


class Range:
    """Red stands at the origin facing east. Nobody has any aim error unless `true_aim` is off."""

    def __init__(self, true_aim=True, **changes):
        usual = {"map": MAP, "size": 1, "skill": 7, "tick": STEP, "spawn_protection": 0}
        changes["seed"] = 2 * changes.get("seed", 0)
        self.world = ArenaWorld(Settings().changed(usual | changes))
        self.cheats, self.rules = self.world.cheats(), self.world.briefing.rules
        self.arena = self.world._state.arena
        for mode in self.arena.fire_modes if true_aim else ():
            mode.aim_error = 0.0
        self.log = defaultdict(list)  # each bot's events, with their times
        self.dummies = {}
        self.place(RED, at(0))

    @property
    def time(self):
        return self.world.time

    def percept(self, id=RED):
        return self.world.percepts()[id]

    def me(self, id=RED):
        return self.percept(id).me

    def alive(self, id):
        return id in self.world.percepts()

    def shots(self, id=RED):
        return self.world.tallies()[id].shots

    def told(self, id, kind):
        return [event for _, event in self.log[id] if isinstance(event, kind)]

    def times(self, id, kind):
        return [time for time, event in self.log[id] if isinstance(event, kind)]

    def wounds(self, id=BLUE):
        return [event.amount for event in self.told(id, Damaged)]

    def missiles(self):
        return self.arena.missiles[: self.arena.missile_count]

    def place(self, id, position, yaw=0.0):
        self.cheats.place(id, position, yaw)

    def vitals(self, id, health=None, armor=None, adrenaline=None):
        self.cheats.set_vitals(id, health, armor, adrenaline)

    def dummy(self, id, position, yaw=0.0):
        """A player that is put back and healed after every step."""
        self.dummies[id] = position, yaw
        self._mend_dummies()

    def no_spread(self):
        for mode in self.arena.fire_modes:
            mode.spread = mode.first_spread = 0.0
        return self

    def order(self, id, *given):
        self.step({id: given})

    def step(self, orders=None):
        self._log_events()
        self.world.step(orders or {})
        self._mend_dummies()
        self._log_events()

    def wait(self, seconds):
        self.until(lambda end=self.time + seconds: self.time >= end - 1e-6, seconds + 1)

    def until(self, done, seconds=15.0):
        """How long it took."""
        start = self.time
        while not done():
            assert self.time < start + seconds, f"not done after {seconds} s"
            self.step()
        return self.time - start

    def arm(self, weapon, id=RED):
        if weapon not in self.me(id).weapons:
            self.cheats.give(id, weapon)
        self.order(id, Switch(weapon))
        self.wait(1.5)
        return self

    def fire(self, target=BLUE, secondary=False, charge=0.0, id=RED):
        """One shot. Gives the time from the order to the shot."""
        before, start = self.shots(id), self.time
        self.order(id, Shoot(target, secondary, charge))
        self.until(lambda: self.shots(id) > before)
        took = self.time - STEP - start
        self.arena.fighters[id].life.shoot.kind = NOWHERE  # cease fire without taking a step
        return took

    def combo(self, name, id=RED):
        self.vitals(id, adrenaline=100)
        self.order(id, StartCombo(name))
        return self

    def kill(self, victim, killer=RED):
        """With one bullet, in the open."""
        self.place(killer, at(0))
        self.place(victim, at(100))
        self.vitals(victim, health=1, armor=0)
        self.fire(victim, id=killer)
        assert not self.alive(victim)

    def _log_events(self):
        for id, percept in self.world.percepts().items():
            self.log[id] += [(self.time, event) for event in percept.events]
            percept.events.clear()
            self.world._state.actors[id].events.clear()  # or a cheat would have them told again

    def _mend_dummies(self):
        for id, (position, yaw) in self.dummies.items():
            self.place(id, position, yaw)
            self.vitals(id, health=1000)


def facing_a_dummy(weapon, distance=500, **changes):
    """Red holds the weapon, and blue stands with its back to it."""
    scene = Range(**changes).arm(weapon)
    scene.dummy(BLUE, at(distance))
    return scene
