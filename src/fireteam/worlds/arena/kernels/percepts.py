"""Write what each player has sensed into its percept. Python adds the events."""

from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import copy_record
from fireteam.game.flat.records import (
    MAX_AMMO_KINDS,
    MAX_SEEN_LOOSE,
    MAX_WEAPONS,
    PerceptRecord,
    PlayerRecord,
    SelfRecord,
)
from fireteam.geometry.triples import load, store
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.state import Arena, View

_STILL_FIRING = 0.3  # seconds after a shot


@kernel
def write_percepts(arenas: list[Arena], percepts: list[PerceptRecord], time: float) -> None:
    arena = arenas[0]
    for percept in percepts:
        player = percept.player
        percept.alive = 0 <= player < arena.scene.body_count and arena.scene.bodies[player].present
        if percept.alive:
            percept.time, percept.event_count = time, 0
            _describe(arena, player, time, percept.me)
            _write_players(arena, arena.fighters[player].outlook, percept)
            _write_objectives(arena, percept)
            _write_things(arena, arena.fighters[player].outlook, percept)


@kernel
def describe_everybody(arenas: list[Arena], time: float) -> None:
    """For a spectator."""
    for player in range(arenas[0].scene.body_count):
        _describe(arenas[0], player, time, arenas[0].fighters[player].me)


@routine
def _look(arena: Arena, player: int, time: float, look: PlayerRecord) -> None:
    fighter, body = arena.fighters[player], arena.scene.bodies[player]
    life = fighter.life
    look.id, look.side, look.yaw, look.weapon = player, fighter.side, life.yaw, life.weapon
    look.firing, look.has_flag = time - life.fired_at < _STILL_FIRING, life.has_flag
    store(look.position, load(body.position))
    store(look.velocity, load(body.velocity))


@routine
def _describe(arena: Arena, player: int, time: float, me: SelfRecord) -> None:
    fighter, body = arena.fighters[player], arena.scene.bodies[player]
    life = fighter.life
    _look(arena, player, time, me.look)
    me.health, me.armor, me.adrenaline = life.health, int(life.armor), int(fighter.adrenaline)
    me.on_ground, me.motion, me.links_done = body.on_ground, body.motion, body.leg
    me.combo, me.powerup_seconds = fighter.combo, max(life.powerup_until - time, 0.0)
    for slot in range(MAX_WEAPONS):
        me.weapons[slot] = life.weapons[slot]
    for kind in range(MAX_AMMO_KINDS):
        me.ammo[kind] = int(life.ammo[kind])


@routine
def _write_players(arena: Arena, view: View, percept: PerceptRecord) -> None:
    percept.player_count, percept.sound_count = view.player_count, view.heard_count
    for index in range(view.player_count):
        _look(arena, view.players[index], percept.time, percept.players[index])
    for index in range(view.heard_count):
        sound, player = percept.sounds[index], view.heard[index]
        sound.noise, sound.player = arena.fighters[player].made_noise, player
        store(sound.position, load(arena.scene.bodies[player].position))


@routine
def _write_objectives(arena: Arena, percept: PerceptRecord) -> None:
    percept.flag_count, percept.point_count, percept.score_count = (
        arena.flag_count,
        arena.point_count,
        arena.score_count,
    )
    for side in range(arena.flag_count):
        flag, holder = percept.flags[side], arena.flags[side].holder
        copy_record(flag, arena.flags[side])
        if holder == percept.player or (
            holder != NOTHING and arena.fighters[percept.player].outlook.sees[holder]
        ):
            flag.visible = flag.located = True
            store(flag.position, load(arena.scene.bodies[holder].position))
        else:
            flag.holder = NOTHING
    for index in range(arena.point_count):
        copy_record(percept.points[index], arena.points[index])
    for index in range(arena.score_count):
        copy_record(percept.scores[index], arena.scores[index])


@routine
def _write_things(arena: Arena, view: View, percept: PerceptRecord) -> None:
    percept.stocked_count, percept.empty_count, percept.loose_count = view.stocked_count, view.empty_count, 0
    for index in range(view.stocked_count):
        percept.stocked[index] = view.stocked[index]
    for index in range(view.empty_count):
        percept.empty[index] = view.empty[index]
    for index in range(view.loose_count):
        pickup, number = arena.pickups[view.loose[index]], view.loose[index] - arena.spot_count
        if number < 2:
            percept.flags[number].visible = percept.flags[number].located = True
            store(percept.flags[number].position, load(pickup.position))
        elif pickup.is_flag:
            percept.points[number - 2].visible = percept.points[number - 2].located = True
            store(percept.points[number - 2].position, load(pickup.position))
        elif percept.loose_count < MAX_SEEN_LOOSE:
            loose = percept.loose[percept.loose_count]
            loose.id, loose.type = pickup.id, pickup.type
            store(loose.position, load(pickup.position))
            percept.loose_count += 1
    percept.projectile_count = view.projectile_count
    for index in range(view.projectile_count):
        missile, seen = arena.missiles[view.projectiles[index]], percept.projectiles[index]
        seen.id, seen.weapon, seen.secondary = missile.id, missile.mode // 2, missile.mode % 2 == 1
        seen.own = missile.owner == percept.player
        store(seen.position, load(missile.position))
        store(seen.velocity, load(missile.velocity))
