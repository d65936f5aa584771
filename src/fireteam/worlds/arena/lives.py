"""Spawning and dying."""

from fireteam.common.records import clear
from fireteam.game.events import Spawned
from fireteam.game.modes.mode import GameMode
from fireteam.game.overview import Died
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Spawn
from fireteam.physics.body import place
from fireteam.physics.state import IDLE, NOTHING
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import Actor, ArenaState

_SPREE, _LONGEST_SPREE = 5, 30  # kills
_LONG_AGO = -1000.0  # seconds
# How UT2004 scores a spawn point. Distances are in units.
_LUCK, _JUST_USED, _WATCHED, _WATCHED_WITHIN, _OCCUPIED_WITHIN = 3000.0, -10_000.0, -10_000.0, 3000.0, 69.0


class Lives:
    def __init__(self, state: ArenaState, pickups: Pickups, mode: GameMode) -> None:
        self.state, self.pickups, self._mode = state, pickups, mode
        self._last_used: dict[str, Spawn] = {}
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
            self.spawn_anywhere(actor)

    def spawn_anywhere(self, actor: Actor) -> None:
        if spawn := self._choose_spawn(actor.side):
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
        for name in state.rules.start_weapons:
            self.pickups.give(actor, name)
        life.weapon = life.next_weapon = state.weapon_names.index(state.rules.start_weapons[-1])
        state.set_combo(actor, None)
        actor.events.append(Spawned())

    def rearm_the_drilled(self) -> None:
        state = self.state
        for actor in state.actors:
            if actor.fighter.drilled and actor.body.present:
                actor.weapons = tuple(state.weapon_names)
                actor.life.ammo[: len(state.ammo_names)] = list(state.rules.max_ammo.values())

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
        self._mode.on_kill(victim, killer)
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

    def _choose_spawn(self, side: str) -> Spawn | None:
        """None while somebody stands on every one."""
        state = self.state
        living = [actor.position for actor in state.actors if actor.body.present]
        is_duel = sum(not actor.vacant for actor in state.actors) == 2
        best, best_score = None, -float("inf")
        for spawn in state.level.spawns:
            if spawn.side not in (side, None) and self._mode.own_spawns:
                continue
            score = _JUST_USED if spawn is self._last_used.get(side) else _LUCK * state.random.random()
            for position in living:
                distance = position.distance(spawn.position)
                if distance < _OCCUPIED_WITHIN:
                    score = -float("inf")
                elif distance < _WATCHED_WITHIN and state.terrain.can_see(spawn.position, position):
                    score += _WATCHED + distance
                elif is_duel:
                    score += 2 * distance + _WATCHED * state.terrain.can_see(spawn.position, position)
            if score > best_score:
                best, best_score = spawn, score
        if best:
            self._last_used[side] = best
        return best
