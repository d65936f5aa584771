"""Spawning and dying."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from fireteam.common.errors import choose
from fireteam.common.records import clear
from fireteam.game.events import Spawned
from fireteam.game.modes.markers import within
from fireteam.game.modes.mode_file import place_of
from fireteam.game.overview import Died
from fireteam.geometry.places import FAR, as_point
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Spawn
from fireteam.levels.standing import standing_at
from fireteam.physics.body import place
from fireteam.physics.state import FAILED, IDLE, NOTHING
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.kernels.state import BY_MODE
from fireteam.worlds.arena.mode_calls import ModeCalls
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import Actor, ArenaState

_SPREE, _LONGEST_SPREE = 5, 30  # kills
_LONG_AGO = -1000.0  # seconds
# How UT2004 scores a spawn point. Distances are in units.
_LUCK, _JUST_USED, _WATCHED, _WATCHED_WITHIN, _OCCUPIED_WITHIN = 3000.0, -10_000.0, -10_000.0, 3000.0, 69.0
_PATIENCE = 2.0  # seconds for which a side waits for a free spawn, before it uses the floor beside one
_BESIDE = sorted(itertools.product(range(-4, 5), repeat=2), key=lambda steps: math.hypot(*steps))[1:]


class Lives:
    def __init__(self, state: ArenaState, pickups: Pickups, calls: ModeCalls) -> None:
        self.state, self.pickups, self.calls, self._mode = state, pickups, calls, calls.mode
        self._equipment = _equipment_of(state)
        self._given_spawns: dict[tuple[Vec, float], Spawn] = {}  # by the mode
        self._last_used: dict[str, Spawn] = {}
        self._blocked_since: dict[str, float] = {}  # by side, while somebody stands on each of its spawns
        self._first_blood = True

    def spawn_the_dead(self) -> None:
        state = self.state
        due = [
            each
            for each in state.actors
            if not each.waits and not each.body.present and each.respawn_at <= state.arena.time
        ]
        if len(due) > 1:
            state.random.shuffle(due)  # who chooses first sees fewer players about
        for actor in due:
            if actor.lives != 0 and self.calls.run(self._may_spawn, actor):
                self.spawn_anywhere(actor)

    def spawn_anywhere(self, actor: Actor) -> None:
        spawns, now = self.calls.run(self._spawns_for, actor), self.state.arena.time
        if spawn := self._choose_spawn(actor.side, spawns):
            self._blocked_since.pop(actor.side, None)
        elif spawns and now - self._blocked_since.setdefault(actor.side, now) >= _PATIENCE:
            spawn = next(self._free_beside(spawns), None)
        if spawn:
            self.spawn(actor, spawn.position, spawn.yaw)

    def spawn(self, actor: Actor, position: Vec, yaw: float) -> None:
        state, life, body = self.state, actor.life, actor.body
        clear(life)
        place(body, position)
        body.present, body.on_ground, body.motion, body.leg = True, True, IDLE, 0
        life.health, life.yaw = state.rules.start_health, yaw
        life.protected_until = state.arena.time + state.settings.spawn_protection
        life.quarry = life.last_attacker = life.linked_to = NOTHING
        life.hurt_at = life.fired_at = life.quarry_found_at = _LONG_AGO
        life.moved_at = state.arena.time
        actor.weapons = ()
        for name in self._equipment:
            self.pickups.give(actor, name)
        if actor.weapons:
            life.weapon = life.next_weapon = state.weapon_names.index(actor.weapons[-1])
        state.set_combo(actor, None)
        actor.events.append(Spawned())
        self.calls.run(self._mode.on_spawn, self.calls.players[actor.id])

    def move(self, actor: Actor, position: Vec, yaw: float | None) -> None:
        place(actor.body, position)
        actor.body.on_ground = self.state.terrain.floor_below(position, 1.0) is not None
        if actor.is_under_way:
            actor.body.motion = FAILED
        actor.life.yaw = actor.life.yaw if yaw is None else yaw

    def kill(self, actor: Actor) -> None:
        if actor.body.present:
            actor.body.present, actor.life.health = False, 0
            self.died(actor, None, BY_MODE)

    def remove(self, actor: Actor) -> None:
        """Off the map with no death, and due to spawn at once."""
        actor.body.present, actor.respawn_at, actor.spree = False, 0.0, 0
        self.state.set_combo(actor, None)

    def fill_ammo(self, actor: Actor) -> None:
        actor.life.ammo[: len(self.state.ammo_names)] = list(self.state.rules.max_ammo.values())

    def rearm_the_drilled(self) -> None:
        state = self.state
        for actor in state.actors:
            if actor.fighter.drilled and actor.body.present:
                actor.weapons = tuple(state.weapon_names)
                self.fill_ammo(actor)

    def died(self, victim: Actor, killer: Actor | None, cause: int) -> None:
        state = self.state
        by = killer.id if killer else None
        state.scoreboard.died(Died(state.now, victim.id, by, state.name_cause(cause), victim.position))
        if victim.combo:
            victim.fighter.adrenaline = 0.0
            state.set_combo(victim, None)
        if killer is None or killer is victim:
            reward(state, victim, "suicide")
        elif killer.side == victim.side:
            reward(state, killer, "team_kill")
        else:
            self._credit(killer, victim)
        victim.spree, victim.life.powerup_until = 0, 0.0
        victim.respawn_at = state.arena.time + state.random.uniform(*state.detail.respawn_delay)
        victim.lives = victim.lives and victim.lives - 1
        players = self.calls.players
        self.calls.run(self._mode.on_kill, players[victim.id], players[killer.id] if killer else None)
        self.pickups.drop_weapon(victim, thrown=False)

    def _credit(self, killer: Actor, victim: Actor) -> None:
        alive = killer.body.present  # a kill from beyond the grave belongs to no spree
        killer.spree += alive
        deeds = ["ctf_kill" if self._mode.own_spawns else "kill"]
        deeds += ["first_blood"] * self._first_blood
        deeds += ["spree"] * (alive and killer.spree <= _LONGEST_SPREE and killer.spree % _SPREE == 0)
        deeds += ["spree"] * (victim.spree >= _SPREE)
        deeds += ["carrier_kill"] * victim.life.has_flag
        self._first_blood = False
        for deed in deeds:
            reward(self.state, killer, deed)

    def _may_spawn(self, actor: Actor) -> bool:
        if (answer := self._mode.may_spawn(self.calls.players[actor.id])) is None:
            raise TypeError("may_spawn must return True or False, and returned nothing")
        return bool(answer)

    def _spawns_for(self, actor: Actor) -> Sequence[Spawn]:
        spawns, places = self.state.level.spawns, self._mode.spawn_places(self.calls.players[actor.id])
        if places is not None:
            return [self._as_spawn(each) for each in ([places] if isinstance(places, Vec) else places)]
        return (
            [each for each in spawns if each.side in (actor.side, None)] if self._mode.own_spawns else spawns
        )

    def _as_spawn(self, place: Any) -> Spawn:
        """The same object each time, since the one just used is known by that."""
        state, point = self.state, as_point(place)
        has_yaw = hasattr(place, "yaw") and not isinstance(place, Vec)
        # Facing the origin is fair on a mirrored map.
        key = point, within(place.yaw, "yaw", -FAR, FAR) if has_yaw else (point * -1.0).yaw
        if key not in self._given_spawns:
            self._given_spawns[key] = Spawn(
                standing_at(state.level, state.rules.movement, key[0]), key[1], None
            )
        return self._given_spawns[key]

    def _free_beside(self, spawns: Sequence[Spawn]) -> Iterator[Spawn]:
        """Places that nobody stands on and that can be walked to from a spawn, the nearest first."""
        state, terrain = self.state, self.state.terrain
        living = [actor.position for actor in state.actors if actor.body.present]
        apart = max(_OCCUPIED_WITHIN, 2 * state.rules.movement.radius) + 1.0
        for (x, y), spawn in itertools.product(_BESIDE, spawns):
            rise = apart * math.hypot(x, y)  # of the steepest ramp
            for lift in (state.rules.movement.step_height, 1.0, rise):
                above = spawn.position + Vec(x * apart, y * apart, lift)
                floor = terrain.floor_below(above, lift + rise)
                if not floor or any(floor.distance(position) < apart - 1.0 for position in living):
                    continue
                if terrain.can_walk(spawn.position, floor) and terrain.has_footing(floor):
                    yield Spawn(floor, spawn.yaw, spawn.side)

    def _choose_spawn(self, side: str, spawns: Sequence[Spawn]) -> Spawn | None:
        """None while somebody stands on every one."""
        state = self.state
        living = [actor.position for actor in state.actors if actor.body.present]
        is_duel = sum(not actor.vacant for actor in state.actors) == 2
        best, best_score = None, -math.inf
        for spawn in spawns:
            score = _JUST_USED if spawn is self._last_used.get(side) else _LUCK * state.random.random()
            for position in living:
                distance = position.distance(spawn.position)
                if distance < _OCCUPIED_WITHIN:
                    score = -math.inf
                elif distance < _WATCHED_WITHIN and state.terrain.can_see(spawn.position, position):
                    score += _WATCHED + distance
                elif is_duel:
                    score += 2 * distance + _WATCHED * state.terrain.can_see(spawn.position, position)
            if score > best_score:
                best, best_score = spawn, score
        if best:
            self._last_used[side] = best
        return best


def _equipment_of(state: ArenaState) -> Sequence[str]:
    if (names := state.settings.traits.equipment) is None:
        return state.rules.start_weapons
    place = place_of(state.settings.mode, "equipment")
    return [choose("item", name, state.rules.items, place) for name in names]
