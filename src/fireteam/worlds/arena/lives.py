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
from fireteam.worlds.arena.state import Match, Player

_SPREE, _LONGEST_SPREE = 5, 30  # kills
_LONG_AGO = -1000.0  # seconds
# How UT2004 scores a spawn point. Distances are in units.
_LUCK, _JUST_USED, _WATCHED, _WATCHED_WITHIN, _OCCUPIED_WITHIN = 3000.0, -10_000.0, -10_000.0, 3000.0, 69.0


class Lives:
    def __init__(self, match: Match, pickups: Pickups, mode: GameMode) -> None:
        self.match, self.pickups, self._mode = match, pickups, mode
        self._last_used: dict[str, Spawn] = {}
        self._first_blood = True

    def spawn_the_dead(self) -> None:
        match = self.match
        due = [
            each
            for each in match.players
            if not each.waits and not each.body.present and each.respawn_at <= match.arena.time
        ]
        if len(due) > 1:
            match.random.shuffle(due)  # who chooses first sees fewer players about
        for player in due:
            self.spawn_anywhere(player)

    def spawn_anywhere(self, player: Player) -> None:
        if spawn := self._choose_spawn(player.side):
            self.spawn(player, spawn.position, spawn.yaw)

    def spawn(self, player: Player, position: Vec, yaw: float) -> None:
        match, life, body = self.match, player.life, player.body
        clear(life)
        place(body, position)
        body.present, body.on_ground, body.motion, body.leg = True, True, IDLE, 0
        life.health, life.yaw = match.rules.start_health, yaw
        life.protected_until = match.arena.time + match.settings.spawn_protection
        life.quarry = life.last_attacker = life.linked_to = NOTHING
        life.hurt_at = life.fired_at = life.quarry_found_at = _LONG_AGO
        life.moved_at = match.arena.time
        player.weapons = ()
        for name in match.rules.start_weapons:
            self.pickups.give(player, name)
        life.weapon = life.next_weapon = match.weapon_names.index(match.rules.start_weapons[-1])
        match.set_combo(player, None)
        player.events.append(Spawned())

    def rearm_the_drilled(self) -> None:
        match = self.match
        for player in match.players:
            if player.fighter.drilled and player.body.present:
                player.weapons = tuple(match.weapon_names)
                player.life.ammo[: len(match.ammo_names)] = list(match.rules.max_ammo.values())

    def died(self, victim: Player, killer: Player | None, cause: int) -> None:
        match = self.match
        by = killer.id if killer else None
        match.scoreboard.died(Died(match.now, victim.id, by, match.name_cause(cause), victim.position))
        if victim.combo:
            victim.adrenaline = 0.0
            match.set_combo(victim, None)
        if killer is None or killer is victim:
            reward(match, victim, "suicide")
        elif killer.side == victim.side:
            reward(match, killer, "team_kill")
        else:
            self._credit(killer, victim)
        victim.spree, victim.life.powerup_until = 0, 0.0
        victim.respawn_at = match.arena.time + match.random.uniform(*match.detail.respawn_delay)
        self._mode.on_kill(victim, killer)
        self.pickups.drop_weapon(victim, thrown=False)

    def _credit(self, killer: Player, victim: Player) -> None:
        alive = killer.body.present  # a kill from beyond the grave belongs to no spree
        killer.spree += alive
        deeds = ["ctf_kill" if self._mode.own_spawns else "kill"]
        deeds += ["first_blood"] * self._first_blood
        deeds += ["spree"] * (alive and killer.spree <= _LONGEST_SPREE and killer.spree % _SPREE == 0)
        deeds += ["spree"] * (victim.spree >= _SPREE)
        deeds += ["carrier_kill"] * victim.life.has_flag
        self._first_blood = False
        for deed in deeds:
            reward(self.match, killer, deed)

    def _choose_spawn(self, side: str) -> Spawn | None:
        """None while somebody stands on every one."""
        match = self.match
        living = [player.position for player in match.players if player.body.present]
        is_duel = sum(not player.vacant for player in match.players) == 2
        best, best_score = None, -float("inf")
        for spawn in match.level.spawns:
            if spawn.side not in (side, None) and self._mode.own_spawns:
                continue
            score = _JUST_USED if spawn is self._last_used.get(side) else _LUCK * match.random.random()
            for position in living:
                distance = position.distance(spawn.position)
                if distance < _OCCUPIED_WITHIN:
                    score = -float("inf")
                elif distance < _WATCHED_WITHIN and match.terrain.can_see(spawn.position, position):
                    score += _WATCHED + distance
                elif is_duel:
                    score += 2 * distance + _WATCHED * match.terrain.can_see(spawn.position, position)
            if score > best_score:
                best, best_score = spawn, score
        if best:
            self._last_used[side] = best
        return best
