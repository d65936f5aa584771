"""Turn the kernels' views into percepts. This runs for every decision, so it shares what it can."""

import math

from fireteam.common.records import reader
from fireteam.game.flags import flags_as_seen
from fireteam.game.percept import Percept, Player, Projectile, Self, Sound
from fireteam.game.senses import SOUND_OF_NOISE
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion
from fireteam.physics.state import Body
from fireteam.worlds.arena.kernels.senses import perceive
from fireteam.worlds.arena.kernels.state import Life, Missile, View
from fireteam.worlds.arena.mode_host import ModeHost
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import Actor, ArenaState

_MOTIONS = tuple(Motion)
_STILL_FIRING = 0.3  # seconds after a shot
_new = tuple.__new__  # makes a Vec without the cost of its own constructor
_read_missile = reader(Missile, "id", "mode", "owner", "position", "velocity")
_read_body = reader(Body, "position", "velocity", "on_ground", "motion", "leg")
_read_life = reader(Life, "health", "armor", "weapon", "has_flag", "powerup_until", "yaw", "fired_at")
_read_counts = reader(
    View, "player_count", "heard_count", "projectile_count", "stocked_count", "empty_count", "loose_count"
)


def build_percepts(state: ArenaState, pickups: Pickups, host: ModeHost) -> dict[int, Percept]:
    perceive(*state.arrays)
    time = state.now
    living: list[tuple[Actor, Self]] = []
    looks: dict[int, Player] = {}
    sounds: dict[int, Sound] = {}
    for actor in state.actors:
        if actor.body.present:
            me = describe(state, actor, time)
            id, position = me.id, me.position
            living.append((actor, me))
            looks[id] = Player(id, me.side, position, me.velocity, me.yaw, me.weapon, me.firing, me.has_flag)
            if noise := actor.fighter.made_noise:
                sounds[id] = Sound(SOUND_OF_NOISE[noise], position, id)
    holders = {flag.holder for flag in host.flags.values()} - {None}
    unseen, scores = (
        host.unseen_flags.copy(),
        state.scoreboard.scores.copy(),
    )  # copies, since bots can write to them
    percepts = {}
    for actor, me in living:
        id, view = me.id, actor.view
        seen, heard, flying, stocked, empty, lying = _read_counts(actor.outlook)
        players = view.players[:seen]
        others = [looks[each] for each in players] if seen else ()
        flags, points, loose = unseen, host.unseen_points, []
        if holders and (id in holders or not holders.isdisjoint(players)):
            flags = flags_as_seen(flags, {}, (me, *others))
        for index in view.loose[:lying] if lying else ():
            if (name := host.by_pickup.get(index)) is None:
                loose.append(pickups.loose[index].item)
            elif name in flags:
                flags = flags | {name: host.flags[name]}
            else:
                points = points | {name: host.points[name]}
        events, actor.events = actor.events, []
        percepts[id] = Percept(
            time,
            me,
            others,
            _projectiles(state, view.projectiles[:flying], id) if flying else (),
            view.stocked[:stocked],
            view.empty[:empty],
            loose,
            [sounds[each] for each in view.heard[:heard]] if heard else (),
            flags,
            scores,
            events,
            points,
        )
    return percepts


def describe(state: ArenaState, actor: Actor, time: float) -> Self:
    x, y, z, speed_x, speed_y, speed_z, on_ground, motion, leg = _read_body(actor.body)
    health, armor, weapon, has_flag, powerup_until, yaw, fired_at = _read_life(actor.life)
    if (rounds := actor.magazines.tobytes()) != actor.rounds:
        actor.rounds = rounds
        actor.ammo = dict(zip(state.ammo_names, map(math.floor, actor.magazines)))  # noqa: B905
    return Self(  # keywords would take four times as long
        actor.id,
        actor.side,
        _new(Vec, (x, y, z)),
        _new(Vec, (speed_x, speed_y, speed_z)),
        yaw,
        state.weapon_names[weapon],
        time - fired_at < _STILL_FIRING,
        has_flag,
        health,
        int(armor),
        int(actor.adrenaline),
        on_ground,
        actor.weapons,
        actor.ammo,
        actor.combo,
        powerup_until - time if powerup_until > time else 0.0,
        _MOTIONS[motion],
        leg,
    )


def _projectiles(state: ArenaState, indices: list[int], viewer: int) -> list[Projectile]:
    missiles, found = state.arena.missiles, []
    for index in indices:
        id, mode, owner, x, y, z, speed_x, speed_y, speed_z = _read_missile(missiles[index])
        position, velocity = _new(Vec, (x, y, z)), _new(Vec, (speed_x, speed_y, speed_z))
        weapon = state.weapon_names[mode // 2]
        found.append(Projectile(id, weapon, mode % 2 == 1, position, velocity, owner == viewer))
    return found
