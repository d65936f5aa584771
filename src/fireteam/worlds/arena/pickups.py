"""Items: taking them, their return, and weapons that lie about."""

import heapq
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from fireteam.common.records import clear
from fireteam.game.events import PickedUp
from fireteam.game.overview import Took
from fireteam.game.percept import LooseItem
from fireteam.game.senses import PICKUP
from fireteam.geometry.vec import Vec
from fireteam.physics.state import HAZARD
from fireteam.worlds.arena.kernels.state import MAX_PICKUPS
from fireteam.worlds.arena.state import Actor, ArenaState

_THROW_DISTANCE = 200.0  # units
_THROWER_WAITS = 1.0  # seconds before a thrown weapon can be taken back
_DEEPEST_FALL = 10_000.0  # units


class _Loose(NamedTuple):
    item: LooseItem
    ammo: Mapping[str, int]
    expires: float


class Pickups:
    """The arena's pickups are the item spots, then `reserved` for flags and points, then loose items."""

    def __init__(self, state: ArenaState, reserved: int) -> None:
        self.state = state
        self.loose: dict[int, _Loose] = {}
        self._made = 0
        self._returns: list[tuple[float, int]] = []
        arena, spots = state.arena, state.level.spots
        arena.spot_count = len(spots)
        self._first_loose = arena.pickup_count = len(spots) + reserved
        self._can_deny = state.settings.traits.free_for_all  # alone, it pays to take what others need
        self.on_take: Callable[[Actor, str, int | None], None] | None = None
        self.reset()

    def reset(self) -> None:
        """As at the start of a match."""
        state, allowed = self.state, self.state.settings.traits.pickups
        self._returns.clear()
        for index in list(self.loose):
            self._discard(index)
        for spot in state.level.spots:
            item = state.rules.items[spot.type]
            self._lay(spot.id, spot.type, spot.position)
            is_off = item.category == "adrenaline" and not state.settings.adrenaline
            if is_off or (allowed is not None and item.category not in allowed):
                self._remove(spot.id, math.inf)
            elif item.first_appears:
                self._remove(spot.id, item.first_appears)

    def remove_for_good(self, spot: int) -> None:
        self._returns = sorted(each for each in self._returns if each[1] != spot)  # and so still a heap
        self._remove(spot, math.inf)

    def update(self) -> None:
        arena = self.state.arena
        while self._returns and self._returns[0][0] <= arena.time + 1e-6:
            arena.pickups[heapq.heappop(self._returns)[1]].active = True
        now = arena.time
        for index in [index for index, loose in self.loose.items() if loose.expires <= now]:
            self._discard(index)

    def empty_spots(self) -> list[int]:
        return sorted(index for _, index in self._returns)

    def touch(self, actor: Actor, index: int) -> None:
        state = self.state
        if not state.arena.pickups[index].active:
            return  # somebody was quicker in the same step
        if loose := self.loose.get(index):
            kind, spot, stays = loose.item.type, None, False
        else:
            kind, spot = state.level.spots[index].type, index
            stays = state.settings.weapons_stay and kind in state.rules.weapons
        if (stays and kind in actor.weapons) or not self.give(actor, kind, loose.ammo if loose else None):
            return
        actor.events.append(PickedUp(kind, spot, not stays))
        state.scoreboard.happenings.append(Took(state.now, actor.id, kind, spot))
        actor.life.noise = max(actor.life.noise, PICKUP)
        if loose:
            self._discard(index)
        elif not stays:
            self._remove(index, state.rules.items[kind].respawn)
        if self.on_take:
            self.on_take(actor, kind, spot)

    def give(self, actor: Actor, kind: str, ammo: Mapping[str, int] | None = None) -> bool:
        """Whether the player takes it. What would add nothing is left lying, but for pills and weapons."""
        state, life = self.state, actor.life
        item, can_deny = state.rules.items[kind], self._can_deny
        if item.category == "health":
            gain = int(min(item.amount, item.cap - life.health))
            life.health += max(gain, 0)
            return gain > 0 or (can_deny and item.cap > state.rules.start_health)
        if item.category == "armor":
            small = not item.stacks
            points = min(item.amount - (life.small_armor if small else 0.0), item.cap - life.armor)
            if points > 0:
                life.armor += points
                life.small_armor = item.amount if small else life.small_armor
            return points > 0 or can_deny
        if item.category == "powerup":
            life.powerup_until = state.arena.time + item.amount
        elif item.category == "adrenaline":
            actor.fighter.adrenaline = min(state.rules.max_adrenaline, actor.fighter.adrenaline + item.amount)
        elif item.category == "weapon" and kind not in actor.weapons:
            if not actor.weapons:
                life.weapon = life.next_weapon = state.weapon_names.index(kind)
            actor.weapons += (kind,)
        elif kind == state.detail.dual_wield:
            life.dual = True
        return self._add_ammo(actor, item.ammo if ammo is None else ammo) or item.category != "ammo"

    def drop_weapon(self, actor: Actor, *, thrown: bool) -> None:
        """Let go of the weapon in hand, with its ammunition."""
        state, life = self.state, actor.life
        name = state.weapon_names[life.weapon]
        if name == state.detail.never_dropped or name not in actor.weapons:
            return
        ammo = self._take_away(actor, name)
        toss = Vec(math.cos(life.yaw), math.sin(life.yaw), 0.0) * (_THROW_DISTANCE if thrown else 0.0)
        position = landing_place(state, actor.position, toss)
        if position and any(ammo.values()):
            index = self.add_loose(name, position, ammo, state.detail.dropped_weapon_seconds)
            state.arena.touches[index].ignore_until[actor.id] = state.arena.time + _THROWER_WAITS

    def hand_over(self, giver: Actor, taker: Actor, name: str) -> bool:
        state, life = self.state, giver.life
        in_hand = state.weapon_names[life.weapon], state.weapon_names[life.next_weapon]
        if name not in giver.weapons or name in (*in_hand, state.detail.never_dropped):
            return False
        return self.give(taker, name, self._take_away(giver, name))

    def add_loose(self, kind: str, position: Vec, ammo: Mapping[str, int], seconds: float) -> int:
        arena = self.state.arena
        free = (index for index in range(self._first_loose, MAX_PICKUPS) if index not in self.loose)
        index = next(free, None) or min(self.loose, key=lambda index: self.loose[index].expires)
        self._made += 1
        self.loose[index] = _Loose(LooseItem(self._made, kind, position), ammo, arena.time + seconds)
        self._lay(index, kind, position)
        arena.pickups[index].id, arena.pickups[index].type = self._made, self.state.names.items.number(kind)
        arena.pickup_count = max(arena.pickup_count, index + 1)
        return index

    def _take_away(self, actor: Actor, name: str) -> dict[str, int]:
        """Gives the ammunition that goes with the weapon."""
        state, life, ammo = self.state, actor.life, {}
        for kind in state.rules.items[name].ammo:
            slot = state.ammo_names.index(kind)
            ammo[kind], life.ammo[slot] = int(life.ammo[slot]), 0.0
        actor.weapons = tuple(weapon for weapon in actor.weapons if weapon != name)
        life.dual &= name != state.detail.dual_wield
        return ammo

    def _add_ammo(self, actor: Actor, ammo: Mapping[str, int]) -> bool:
        state, life, gained = self.state, actor.life, False
        doubled = state.rules.items[state.detail.dual_wield].ammo if life.dual else {}
        for kind, rounds in ammo.items():
            slot = state.ammo_names.index(kind)
            most = state.rules.max_ammo[kind] * (2 if kind in doubled else 1)
            gained |= life.ammo[slot] < most
            life.ammo[slot] = min(most, life.ammo[slot] + rounds)
        return gained

    def _lay(self, index: int, kind: str, position: Vec) -> None:
        pickup, item = self.state.arena.pickups[index], self.state.rules.items[kind]
        pickup.active, pickup.radius, pickup.half_height = True, item.radius, item.half_height
        pickup.position[:] = position
        clear(self.state.arena.touches[index])  # the slot may have held another loose item

    def _remove(self, index: int, seconds: float) -> None:
        self.state.arena.pickups[index].active = False
        heapq.heappush(self._returns, (self.state.arena.time + seconds, index))

    def _discard(self, index: int) -> None:
        self.state.arena.pickups[index].active = False
        del self.loose[index]


def landing_place(state: ArenaState, start: Vec, toss: Vec) -> Vec | None:
    """Where a thing tossed from a body's position comes to lie; None if it is lost in a deadly place."""
    terrain = state.terrain
    below = terrain.floor_below(start.raised(0.5), _DEEPEST_FALL)
    if below and toss.length and terrain.can_walk(below, below + toss):
        below = (
            terrain.floor_below((below + toss).raised(state.rules.movement.step_height), _DEEPEST_FALL)
            or below
        )
    if below is None or below.z < terrain.stage.deadly_below:
        return None
    for device in terrain.stage.devices:
        low, high = device.bounds.grown(state.rules.movement.half_height)
        over = low[0] < below.x < high[0] and low[1] < below.y < high[1]
        if device.kind == HAZARD and over and below.z < high[2] and start.z > low[2]:
            return None
    return below
