"""Turn the kernels' views into percepts. This runs for every decision, so it shares what it can."""

from typing import Literal

from fireteam.game.percept import Flag, Percept, Player, Point, Projectile, Self, Sound
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion
from fireteam.worlds.arena import ctf
from fireteam.worlds.arena.domination import Domination
from fireteam.worlds.arena.kernels.senses import perceive
from fireteam.worlds.arena.match import Match
from fireteam.worlds.arena.match import Player as Actor
from fireteam.worlds.arena.pickups import Pickups

_MOTIONS = tuple(Motion)
_NOISES: tuple[Literal["step", "pickup", "shot"], ...] = ("step", "step", "pickup", "shot")
_STILL_FIRING = 0.3  # seconds after a shot
_new = tuple.__new__  # makes a Vec without the cost of its own constructor


def build_percepts(
    match: Match, pickups: Pickups, game: ctf.CaptureTheFlag, domination: Domination
) -> dict[int, Percept]:
    perceive(*match.arrays)
    time = round(match.arena.time, 6)
    living = [actor for actor in match.players if actor.body.present]
    selves = {actor.seat.id: describe(match, actor, time) for actor in living}
    looks = {
        id: Player(id, me.side, me.position, me.velocity, me.yaw, me.weapon, me.firing, me.has_flag)
        for id, me in selves.items()
    }
    sounds = {
        id: Sound(_NOISES[actor.fighter.made_noise], me.position, id)
        for actor, (id, me) in zip(living, selves.items(), strict=True)
    }
    unseen = {
        side: Flag(side, flag.state, flag.position if flag.state == "home" else None, None, False)
        for side, flag in game.flags.items()
    }
    carried = [(flag.holder.seat.id, side) for side, flag in game.flags.items() if flag.holder]
    percepts, scores = {}, dict(match.scores)  # a copy, since bots can write to it
    for actor in living:
        id, view = actor.seat.id, actor.fighter.outlook
        players = view.players[: view.player_count]
        flags, points, loose = unseen, domination.unseen, []
        for holder, side in carried:
            if holder == id or holder in players:
                flags = flags | {side: Flag(side, "taken", selves[holder].position, holder, True)}
        for index in view.loose[:count] if (count := view.loose_count) else ():
            if flag := game.by_pickup.get(index):
                flags = flags | {flag.side: Flag(flag.side, flag.state, flag.position, None, True)}
            elif point := domination.by_pickup.get(index):
                points = points | {
                    point.name: Point(point.name, point.owner, point.position, True, domination.resting)
                }
            else:
                loose.append(pickups.loose[index].item)
        events, actor.events = actor.events, []
        percepts[id] = Percept(
            time,
            selves[id],
            [looks[other] for other in players] if players else (),
            [_projectile(match, index, id) for index in view.projectiles[:count]]
            if (count := view.projectile_count)
            else (),
            view.stocked[: view.stocked_count],
            view.empty[: view.empty_count],
            loose,
            [sounds[other] for other in view.heard[:count]] if (count := view.heard_count) else (),
            flags,
            scores,
            events,
            points,
        )
    return percepts


def describe(match: Match, actor: Actor, time: float) -> Self:
    life, body, seat = actor.life, actor.body, actor.seat
    rounds = life.ammo[:]
    rounds[match.arena.recharging_ammo] //= 1  # so that the counts change, and are copied, only now and then
    if rounds != actor.rounds:
        actor.rounds, actor.ammo = rounds, dict(zip(match.ammo_names, map(int, rounds), strict=False))
    powerup_seconds = life.powerup_until - time
    return Self(
        seat.id,
        seat.side,
        _new(Vec, body.position[:]),
        _new(Vec, body.velocity[:]),
        life.yaw,
        match.weapon_names[life.weapon],
        time - life.fired_at < _STILL_FIRING,
        life.has_flag,
        life.health,
        int(life.armor),
        int(actor.adrenaline),
        body.on_ground,
        actor.weapons,
        actor.ammo,
        actor.combo,
        powerup_seconds if powerup_seconds > 0.0 else 0.0,
        _MOTIONS[body.motion],
        body.leg,
    )


def _projectile(match: Match, index: int, viewer: int) -> Projectile:
    missile = match.arena.missiles[index]
    weapon, secondary = divmod(missile.mode, 2)
    position, velocity = _new(Vec, missile.position[:]), _new(Vec, missile.velocity[:])
    return Projectile(
        missile.id, match.weapon_names[weapon], secondary == 1, position, velocity, missile.owner == viewer
    )
