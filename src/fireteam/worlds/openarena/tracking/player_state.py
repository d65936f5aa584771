"""Follow one player's state from frame to frame: its lives, its wounds, and its shots and hits.

Our bots and the game's own are counted by this same code, from the same fields.
"""

import math
from collections import Counter
from typing import NamedTuple

from fireteam.game.rules import Rules
from fireteam.geometry.triples import from_angles
from fireteam.geometry.vec import Vec
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.codes import FIRE_EVENT, HARD_LANDINGS, SPECTATOR
from fireteam.worlds.openarena.protocol.decoder import Inbox
from fireteam.worlds.openarena.rules import CENTRE, GameConstants

_NO_DIRECTION = 255
_DECAYS_ABOVE = 100  # points of health or armour
_FLIGHT_MS = 3000  # after a missile's launch, for which a hit may be its work


class Wound(NamedTuple):
    amount: int
    attacker: int  # a slot, or a larger number for the world
    direction: Vec | None  # towards where it came from


class PlayerTracker:
    def __init__(self, inbox: Inbox, rules: Rules, game: GameConstants) -> None:
        self._inbox, self._names = inbox, game.weapon_names
        self._throws = {name for name, weapon in rules.weapons.items() if weapon.modes[0].speed}
        self.state, self.time = inbox.state[:], inbox.time
        self.alive = _is_alive(self.state)
        self.shots: Counter[str] = Counter()  # by weapon
        self.hits: Counter[str] = Counter()
        self.view = 0.0, 0.0  # yaw and pitch in degrees, as they last were in life: a death turns the head
        # What the last frame brought.
        self.spawned = self.landed = False
        self.fired = ""  # the weapon
        self.dealt = 0  # wounds to enemies, less those to teammates
        self.wound: Wound | None = None
        self._missile, self._missile_at, self._in_flight = "", 0, 0

    @property
    def position(self) -> Vec:
        return Vec(self.state[f.X], self.state[f.Y], self.state[f.Z] + CENTRE)

    def update(self) -> None:
        old, new = self.state, self._inbox.state[:]
        if new[f.CLIENT] != old[f.CLIENT]:  # a spectator has turned to another player
            old = new
        self.state, self.time, self.alive = new, self._inbox.time, _is_alive(new)
        if self.alive:
            self.view = new[f.YAW], new[f.PITCH]
        self.fired, self.landed, self.dealt = "", False, int(new[f.HITS] - old[f.HITS])
        self.spawned, self.wound = new[f.SPAWNS] != old[f.SPAWNS], None
        if new[f.HEALTH] < old[f.HEALTH] and old[f.HEALTH] > 0 and not self.spawned:
            self.wound = _wound(old, new)
        if new[f.EVENT_COUNT] != old[f.EVENT_COUNT] or new[f.HITS] > old[f.HITS]:
            self._count(old, new)

    def _count(self, old: list[float], new: list[float]) -> None:
        """A frame in which the player hurt an enemy is one hit, whatever the pellets and the victims."""
        weapon, time, count = self._names[int(new[f.WEAPON])], self._inbox.time, int(new[f.EVENT_COUNT])
        fresh = min((count - int(old[f.EVENT_COUNT])) & 0xFFFF, len(f.EVENTS))
        events = [new[f.EVENTS[number & 1]] for number in range(count - fresh, count)]
        fired, self.landed = FIRE_EVENT in events, any(event in HARD_LANDINGS for event in events)
        if time - self._missile_at > _FLIGHT_MS:
            self._in_flight = 0
        if fired:
            self.fired = weapon
            self.shots[weapon] += 1
            if weapon in self._throws:
                self._in_flight = self._in_flight + 1 if weapon == self._missile else 1
                self._missile, self._missile_at = weapon, time
        if new[f.HITS] <= old[f.HITS]:
            return
        if fired and weapon not in self._throws:
            self.hits[weapon] += 1
        elif self._in_flight:
            self.hits[self._missile] += 1
            self._in_flight -= 1


def _is_alive(state: list[float]) -> bool:
    return state[f.HEALTH] > 0 and state[f.TEAM] != SPECTATOR


def _wound(old: list[float], new: list[float]) -> Wound | None:
    lost = int(old[f.HEALTH] - new[f.HEALTH])
    if lost == 1 and old[f.HEALTH] > _DECAYS_ABOVE and old[f.ARMOR] - new[f.ARMOR] <= 1:
        return None
    yaw, pitch = new[f.DAMAGE_YAW], new[f.DAMAGE_PITCH]  # the way that it travelled
    aimless = yaw == pitch == _NO_DIRECTION or new[f.HEALTH] <= 0
    direction = None if aimless else -Vec(*from_angles(yaw * math.tau / 256, -pitch * math.tau / 256))
    return Wound(min(lost, int(old[f.HEALTH])), int(new[f.ATTACKER]), direction)
