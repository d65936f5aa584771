"""Travel by dodges and dodge-jumps, which outrun a runner."""

import math

from fireteam.bots.bot import Bot
from fireteam.bots.kernels.flights import find_leap
from fireteam.common.kernel import bind
from fireteam.common.records import share
from fireteam.physics.movement import LinkKind, Movement
from fireteam.physics.state import NOTHING

_LINKS_AHEAD = 8
_ENOUGH = 0.8  # share of a leap that must bring the bot along its route
_MARGIN = 1.15  # times a leap's length for which there must be floor


def dodge_jump_distance(body: Movement) -> float:
    """How far a dodge carries on flat ground, with a second jump at its top; 0 if the game has none."""
    if not body.double_jump_speed:
        return 0.0
    lifts = body.dodge_lift, body.double_jump_speed
    return body.dodge_speed * (sum(lifts) + math.hypot(*lifts)) / body.gravity


def leap(bot: Bot, *, long: bool = True) -> bool:
    """Dodge along the route, cutting its corners; if `long`, with a second jump where there is room.

    Call it on each tick, after `go_to`. False if the bot cannot dodge now, or the route bends too soon.
    """
    navigator, level, body, here = bot._mind.navigator, bot.level, bot.rules.movement, bot.position
    if navigator.target is None or not bot.can_dodge or not level.terrain:
        return False
    haste = bot.rules.combos[bot.me.combo].speed if bot.me.combo else 1.0
    lengths = [(haste * body.dodge_distance, False)]
    if long and haste == 1.0 and body.double_jump_speed:
        lengths.insert(0, (dodge_jump_distance(body), True))
    ahead = []
    for number in navigator.links_ahead(_LINKS_AHEAD):
        link = level.graph.links[number]
        if link.kind is not LinkKind.WALK:
            break
        ahead.append((number, link.end, math.dist(here, link.end)))
        if ahead[-1][2] > lengths[0][0]:
            break
    for number, end, distance in reversed(ahead):
        if distance < _ENOUGH * lengths[-1][0] or not level.can_walk(here, end):
            continue
        for length, double in lengths:
            climb = (end.z - here.z) * min(1.0, length / distance)
            if distance < _ENOUGH * length or climb > body.step_height * (2 if double else 0.5):
                continue
            reach = _MARGIN * length - 2 * min(climb, 0.0)  # a leap downhill goes further
            if distance >= reach or level.can_walk(end, here + (end - here) * (reach / distance)):
                bot.dodge(end - here, double)
                navigator.cut_to(number)
                return True
    return False


def best_leap(bot: Bot) -> bool:
    """Like `leap`, but it tries many flights, and so also leaps along walls, up slopes and off ledges.

    Call it on each tick, after `go_to`. False if the bot cannot dodge now, or running is as quick.
    """
    mind, body = bot._mind, bot.rules.movement
    if mind.navigator.target is None or not bot.can_dodge or not bot.level.terrain:
        return False
    combo = bot.rules.combos.get(bot.me.combo or "")
    speed, jump = (combo.speed, combo.jump) if combo else (1.0, 1.0)
    second_jump = body.double_jump_speed and body.double_jump_speed + body.jump_speed * (jump - 1.0)
    yaw, double, link = bind(find_leap, share(mind.record))(speed, second_jump)
    if math.isnan(yaw):
        return False
    bot.dodge((math.cos(yaw), math.sin(yaw), 0.0), double)
    if link == NOTHING:
        mind.navigator.record.replan = True
    else:
        mind.navigator.cut_to(link)
    return True
