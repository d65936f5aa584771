"""Items: taking them, their return, and weapons that lie about."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

from fireteam.game.events import PickedUp
from fireteam.game.overview import Took
from fireteam.game.percept import LooseItem
from fireteam.game.senses import PICKUP
from fireteam.geometry.vec import Vec
from fireteam.physics.state import HAZARD, MAX_BODIES
from fireteam.worlds.arena.kernels.state import MAX_PICKUPS
from fireteam.worlds.arena.state import Match, Player

_THROW_DISTANCE = 200.0  # units
_THROWER_WAITS = 1.0  # seconds before a thrown weapon can be taken back
_DEEPEST_FALL = 10_000.0  # units


class _Loose(NamedTuple):
    item: LooseItem
    ammo: Mapping[str, int]
    expires: float


class Pickups:
    """The arena's pickups are the item spots, then `reserved` for flags and points, then loose items."""

    def __init__(self, match: Match, reserved: int) -> None:
        self.match = match
        self.loose: dict[int, _Loose] = {}
        self._made = 0
        self._returns: list[tuple[float, int]] = []
        arena, spots = match.arena, match.level.spots
        arena.spot_count = len(spots)
        self._first_loose = arena.pickup_count = len(spots) + reserved
        for spot in spots:
            item = match.rules.items[spot.type]
            self._lay(spot.id, spot.type, spot.position)
            if item.first_appears:
                self._remove(spot.id, item.first_appears)
            if item.category == "adrenaline" and not match.settings.adrenaline:
                self._remove(spot.id, math.inf)

    def update(self) -> None:
        arena = self.match.arena
        while self._returns and self._returns[0][0] <= arena.time + 1e-6:
            arena.pickups[heapq.heappop(self._returns)[1]].active = True
        now = arena.time
        for index in [index for index, loose in self.loose.items() if loose.expires <= now]:
            self._discard(index)

    def empty_spots(self) -> list[int]:
        return sorted(index for _, index in self._returns)

    def touch(self, player: Player, index: int) -> None:
        match = self.match
        if not match.arena.pickups[index].active:
            return  # somebody was quicker in the same step
        if loose := self.loose.get(index):
            kind, spot, stays = loose.item.type, None, False
        else:
            kind, spot = match.level.spots[index].type, index
            stays = match.settings.weapons_stay and kind in match.rules.weapons
        if (stays and kind in player.weapons) or not self.give(player, kind, loose.ammo if loose else None):
            return
        player.events.append(PickedUp(kind, spot, not stays))
        match.scoreboard.happenings.append(Took(match.now, player.id, kind, spot))
        player.life.noise = max(player.life.noise, PICKUP)
        if loose:
            self._discard(index)
        elif not stays:
            self._remove(index, match.rules.items[kind].respawn)

    def give(self, player: Player, kind: str, ammo: Mapping[str, int] | None = None) -> bool:
        """Whether the player takes it. What would add nothing is left lying, but for pills and weapons."""
        match, life = self.match, player.life
        item = match.rules.items[kind]
        can_deny = match.settings.traits.free_for_all  # with no teammates, it pays to take what others need
        if item.category == "health":
            gain = int(min(item.amount, item.cap - life.health))
            life.health += max(gain, 0)
            return gain > 0 or (can_deny and item.cap > match.rules.start_health)
        if item.category == "armor":
            small = not item.stacks
            points = min(item.amount - (life.small_armor if small else 0.0), item.cap - life.armor)
            if points > 0:
                life.armor += points
                life.small_armor = item.amount if small else life.small_armor
            return points > 0 or can_deny
        if item.category == "powerup":
            life.powerup_until = match.arena.time + item.amount
        elif item.category == "adrenaline":
            player.adrenaline = min(match.rules.max_adrenaline, player.adrenaline + item.amount)
        elif item.category == "weapon" and kind not in player.weapons:
            player.weapons += (kind,)
        elif kind == match.detail.dual_wield:
            life.dual = True
        return self._add_ammo(player, item.ammo if ammo is None else ammo) or item.category != "ammo"

    def drop_weapon(self, player: Player, *, thrown: bool) -> None:
        """Let go of the weapon in hand, with its ammunition."""
        match, life = self.match, player.life
        name = match.weapon_names[life.weapon]
        if name == match.detail.never_dropped:
            return
        ammo = self._take_away(player, name)
        toss = Vec(math.cos(life.yaw), math.sin(life.yaw), 0.0) * (_THROW_DISTANCE if thrown else 0.0)
        position = landing_place(match, player.position, toss)
        if position and any(ammo.values()):
            index = self.add_loose(name, position, ammo, match.detail.dropped_weapon_seconds)
            match.arena.pickups[index].ignore_until[player.id] = match.arena.time + _THROWER_WAITS

    def hand_over(self, giver: Player, taker: Player, name: str) -> bool:
        match, life = self.match, giver.life
        in_hand = match.weapon_names[life.weapon], match.weapon_names[life.next_weapon]
        if name not in giver.weapons or name in (*in_hand, match.detail.never_dropped):
            return False
        return self.give(taker, name, self._take_away(giver, name))

    def add_loose(self, kind: str, position: Vec, ammo: Mapping[str, int], seconds: float) -> int:
        arena = self.match.arena
        free = (index for index in range(self._first_loose, MAX_PICKUPS) if index not in self.loose)
        index = next(free, None) or min(self.loose, key=lambda index: self.loose[index].expires)
        self._made += 1
        self.loose[index] = _Loose(LooseItem(self._made, kind, position), ammo, arena.time + seconds)
        self._lay(index, kind, position)
        arena.pickup_count = max(arena.pickup_count, index + 1)
        return index

    def _take_away(self, player: Player, name: str) -> dict[str, int]:
        """Gives the ammunition that goes with the weapon."""
        match, life, ammo = self.match, player.life, {}
        for kind in match.rules.items[name].ammo:
            slot = match.ammo_names.index(kind)
            ammo[kind], life.ammo[slot] = int(life.ammo[slot]), 0.0
        player.weapons = tuple(weapon for weapon in player.weapons if weapon != name)
        life.dual &= name != match.detail.dual_wield
        return ammo

    def _add_ammo(self, player: Player, ammo: Mapping[str, int]) -> bool:
        match, life, gained = self.match, player.life, False
        doubled = match.rules.items[match.detail.dual_wield].ammo if life.dual else {}
        for kind, rounds in ammo.items():
            slot, most = (
                match.ammo_names.index(kind),
                match.rules.max_ammo[kind] * (2 if kind in doubled else 1),
            )
            gained |= life.ammo[slot] < most
            life.ammo[slot] = min(most, life.ammo[slot] + rounds)
        return gained

    def _lay(self, index: int, kind: str, position: Vec) -> None:
        pickup, item = self.match.arena.pickups[index], self.match.rules.items[kind]
        pickup.active, pickup.radius, pickup.half_height = True, item.radius, item.half_height
        pickup.position[:] = position
        pickup.ignore_until[:] = [0.0] * MAX_BODIES  # the slot may have held another loose item

    def _remove(self, index: int, seconds: float) -> None:
        self.match.arena.pickups[index].active = False
        heapq.heappush(self._returns, (self.match.arena.time + seconds, index))

    def _discard(self, index: int) -> None:
        self.match.arena.pickups[index].active = False
        del self.loose[index]


def landing_place(match: Match, start: Vec, toss: Vec) -> Vec | None:
    """Where a thing tossed from a body's position comes to lie; None if it is lost in a deadly place."""
    terrain = match.terrain
    below = terrain.floor_below(start.raised(0.5), _DEEPEST_FALL)
    if below and toss.length and terrain.can_walk(below, below + toss):
        below = (
            terrain.floor_below((below + toss).raised(match.rules.movement.step_height), _DEEPEST_FALL)
            or below
        )
    if below is None or below.z < terrain.stage.deadly_below:
        return None
    for device in terrain.stage.devices:
        low, high = device.bounds.grown(match.rules.movement.half_height)
        over = low[0] < below.x < high[0] and low[1] < below.y < high[1]
        if device.kind == HAZARD and over and below.z < high[2] and start.z > low[2]:
            return None
    return below
