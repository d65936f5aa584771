"""Travel by strafe-jumping, where the game lets a body gain speed in the air."""

import math

from fireteam.bots.bot import Bot
from fireteam.geometry.triples import wrap
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import LinkKind

_LINKS_AHEAD = 12
_SIGHT = 3.5  # seconds of running, beyond which the route is not looked at
_ROOM = 1.0  # share of a jump's length for which the way must be straight
_BRAKING = 0.3  # seconds of flight from the end of the straight, at which the route takes over
_IN_LINE = 0.45  # radians between the velocity and the way, within which a jump is made
_PACE = 0.85  # share of the run speed from which a jump is made
_MARGIN = 4.0  # body radii to each side of a landing in which there must be no pit


def strafe_jump(bot: Bot) -> bool:
    """Jump along the route where it is straight, and push sideways in the air, which adds speed in Quake.

    Call it on each tick, after `go_to`, whose order it replaces with a `steer`. False if it leaves that order
    alone, as it always does in a game with dodges.
    """
    body, me, terrain = bot.rules.movement, bot.me, bot.level.terrain
    speed = math.hypot(me.velocity.x, me.velocity.y)
    if body.dodge_speed or not terrain or bot.destination is None or speed < _PACE * body.run_speed:
        return False
    link, flight = bot._mind.navigator.link, 2 * body.jump_speed / body.gravity
    here = terrain.floor_below(me.position.raised(1.0), body.jump_speed * flight / 2)
    if here is None or (link and link.kind is not LinkKind.WALK) or terrain.in_water(here):
        return False
    end = _end_of_straight(bot, here, speed * (_ROOM * flight if me.on_ground else _BRAKING))
    if end is None:
        return False
    heading = me.velocity.yaw
    turn = wrap((end - here).yaw - heading)
    if abs(turn) > _IN_LINE * (1 if me.on_ground else 2):
        return False
    if me.on_ground:
        if _is_by_a_pit(bot, here, (end - here).flat().unit(), speed * flight):
            return False
        bot.jump()
    # The game adds speed only until the part along the push is the run speed, so push nearly sideways.
    gain = body.acceleration * body.air_control * bot.settings.tick
    push = heading + math.copysign(math.acos(max(0.0, min(1.0, (body.run_speed - gain) / speed))), turn)
    bot.steer((math.cos(push), math.sin(push), 0.0))
    return True


def _end_of_straight(bot: Bot, here: Vec, least: float) -> Vec | None:
    """The furthest place on the route to which the bot could walk straight, if that is far enough."""
    level, places = bot.level, []
    for number in bot._mind.navigator.links_ahead(_LINKS_AHEAD):
        link = level.graph.links[number]
        if link.kind is not LinkKind.WALK:
            break
        places.append(link.end)
        if here.distance(link.end) > _SIGHT * bot.rules.movement.run_speed:
            break
    far = (place for place in reversed(places) if here.distance(place) > least)
    return next((place for place in far if level.can_walk(here, place)), None)


def _is_by_a_pit(bot: Bot, here: Vec, heading: Vec, length: float) -> bool:
    """A hit pushes a body much further in the air than on the ground."""
    body = bot.rules.movement
    for side in (-_MARGIN, _MARGIN):
        place = here + heading * length + heading.sideways() * (side * body.radius)
        if bot.level.can_see(place, place.raised(-6 * body.half_height)):
            return True
    return False
