"""Turn "go there" into move orders, a few links at a time, and notice when the bot is stuck."""

import math

from fireteam.bots.kernels.course import (
    Step,
    has_lost_the_line,
    is_on_the_way,
    plot,
    set_one,
    straight,
    zigzag,
)
from fireteam.bots.kernels.items import set_item, shun
from fireteam.bots.kernels.orders import new_order
from fireteam.bots.kernels.state import MAX_TABOOS, OFF_GRAPH, MindRecord, NavigatorRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import array_at, copy_record, record_at
from fireteam.game.flat.records import MOVE, STEER, SelfRecord
from fireteam.geometry.places import FAR
from fireteam.geometry.triples import ZERO, flat_length, length, load, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.ground import anchor, node_at
from fireteam.levels.routes import distance
from fireteam.physics.state import ARRIVED, FAILED, MOVING, NOTHING, WAITING, WALK

SHAKEN = 1.5  # seconds after a hit or a dodge in which a failure is not the link's fault
GOING, NO_ROUTE, GIVEN_UP = range(3)  # answers to "go there"
_REFILL_AT = 2  # links left
_STILL_SECONDS = 1.0  # within one body's width
_HANG_SECONDS = 2.0  # the same in a leap, which may go straight up and down
_LOST_SECONDS = 10.0  # without the way to the target getting any shorter


@kernel
def head_for(minds: list[MindRecord], place: Triple, type: int, spot: int) -> int:
    """`go_to` with one of the answers, or NOTHING if `place` is not finite."""
    if not length(place) < FAR:
        return NOTHING
    return (
        GOING if go_to(minds[0], place, type, spot) else GIVEN_UP if _is_taboo(minds[0], place) else NO_ROUTE
    )


@kernel
def current_node(minds: list[MindRecord]) -> int:
    return node_of(minds[0])


@kernel
def route_length(minds: list[MindRecord], place: Triple) -> float:
    mind = minds[0]
    ground, here = record_at(record_at(mind.tables).ground), load(record_at(mind.percept).me.look.position)
    start, goal = node_of(mind), anchor(ground, place)[0]
    if start == goal:
        return length(sub(place, here))
    between = distance(record_at(mind.navigator.routes), start, goal)
    return length(sub(node_at(ground, start), here)) + between + length(sub(place, node_at(ground, goal)))


@kernel
def leads_on(minds: list[MindRecord]) -> bool:
    return is_on_the_way(minds[0].navigator, record_at(minds[0].tables))


@routine
def node_of(mind: MindRecord) -> int:
    """The node that the bot is at, or is about to reach."""
    ground = record_at(record_at(mind.tables).ground)
    if mind.navigator.number == OFF_GRAPH:
        return anchor(ground, load(record_at(mind.percept).me.look.position))[0]
    return array_at(ground.ends)[mind.navigator.number]


@routine
def is_at(mind: MindRecord, place: Triple) -> bool:
    body, offset = record_at(mind.tables).body, sub(place, load(record_at(mind.percept).me.look.position))
    return flat_length(offset) < 2 * body.radius and abs(offset[2]) < body.half_height + body.step_height


@routine
def go_to(mind: MindRecord, place: Triple, type: int, spot: int) -> bool:
    """False if no route is known, or the place is taboo. The bot then carries on as it was.

    `type` and `spot` are those of the item that lies there, which is given up if it cannot be had.
    """
    if _aim_for(mind, place):
        set_item(mind.items.errand, type, spot, place)
        store(mind.navigator.wish, ZERO)
        return True
    if type != NOTHING:
        shun(mind.items, type, spot, place, record_at(mind.percept).time)
    return False


@routine
def _aim_for(mind: MindRecord, place: Triple) -> bool:
    navigator, tables, now = mind.navigator, record_at(mind.tables), record_at(mind.percept).time
    if navigator.has_target and length(sub(place, load(navigator.target))) < tables.body.radius:
        return True
    if _is_taboo(mind, place):
        return False
    if is_at(mind, place):
        navigator.has_target = False
        return True
    (goal, _, floor), start = anchor(record_at(tables.ground), place), node_of(mind)
    if distance(record_at(navigator.routes), start, goal) == math.inf and array_at(tables.is_safe)[start]:
        return False
    navigator.replan |= not navigator.has_target or navigator.course.complete or goal != navigator.goal
    navigator.has_target, navigator.goal = True, goal
    store(navigator.target, place)
    store(navigator.goal_floor, (place[0], place[1], floor))
    navigator.least_to_go, navigator.gained_at = math.inf, now
    return True


@routine
def _is_taboo(mind: MindRecord, place: Triple) -> bool:
    now, reach = record_at(mind.percept).time, 3 * record_at(mind.tables).body.radius
    for index in range(min(mind.navigator.taboo_count, MAX_TABOOS)):
        taboo = mind.navigator.taboos[index]
        if taboo.until > now and length(sub(place, load(taboo.place))) < reach:
            return True
    return False


@routine
def reset_navigator(navigator: NavigatorRecord) -> None:
    """For a new life."""
    navigator.has_target = navigator.replan = navigator.escaping = navigator.weaves = navigator.swerves = (
        False
    )
    navigator.course.count, navigator.course.complete, navigator.alarms, navigator.tack = 0, False, 0, 1.0
    navigator.link, navigator.number, navigator.shortcut = NOTHING, OFF_GRAPH, NOTHING
    store(navigator.wish, ZERO)
    store(navigator.wish_sent, ZERO)


@routine
def find_link(navigator: NavigatorRecord, me: SelfRecord) -> None:
    if (me.motion == MOVING or me.motion == WAITING) and me.links_done < navigator.course.count:
        navigator.link, navigator.number = me.links_done, navigator.course.numbers[me.links_done]
    else:
        navigator.link, navigator.number = NOTHING, OFF_GRAPH


@routine
def is_walking(navigator: NavigatorRecord, me: SelfRecord) -> bool:
    """On plain ground, with no leap or device just ahead."""
    return me.on_ground and (navigator.link == NOTHING or navigator.course.legs[navigator.link].kind == WALK)


@routine
def steer(mind: MindRecord) -> bool:
    """Give whatever order the legs need on this tick. False raises an alarm, which Python deals with."""
    navigator, tables, percept = mind.navigator, record_at(mind.tables), record_at(mind.percept)
    me, now, here, course = percept.me, percept.time, load(percept.me.look.position), navigator.course
    weaves, swerves, shortcut = navigator.weaves, navigator.swerves, navigator.shortcut
    navigator.weaves, navigator.swerves, navigator.shortcut = False, False, NOTHING
    under_way, leg = navigator.link != NOTHING, course.legs[max(navigator.link, 0)]
    first = straight(WALK, ZERO, ZERO, OFF_GRAPH)
    if not (navigator.has_target or swerves) and load(navigator.wish) != ZERO:
        reset_detectors(navigator, here, now)
        return _send_wish(mind)
    if me.motion == WAITING or length(sub(here, load(navigator.leap_place))) > 2 * tables.body.radius:
        _reset_hanging(navigator, here, now)
    if under_way and leg.kind != WALK and (not me.on_ground or me.motion == WAITING):
        _reset_progress(navigator, here, now)  # in the air or on a lift, a change of plan would do harm
        # In a crevice a body keeps leaving the ground without going anywhere.
        return now - navigator.leap_moved_at <= _HANG_SECONDS
    if swerves:
        set_one(course, straight(WALK, here, load(navigator.swerve), OFF_GRAPH), False)
        return send(mind)
    if not navigator.has_target:
        reset_detectors(navigator, here, now)
        if under_way or me.motion == FAILED or load(navigator.wish_sent) != ZERO:
            course.count, course.complete = 0, False
            return send(mind)
        return True
    if me.motion == FAILED or (under_way and _is_stuck(mind, here, now)):
        return False
    if shortcut != NOTHING:
        ground = record_at(tables.ground)
        first = straight(WALK, here, node_at(ground, array_at(ground.ends)[shortcut]), shortcut)
    elif not under_way:
        if course.complete and not navigator.replan and me.motion == ARRIVED:
            navigator.has_target, navigator.alarms = False, 0
            return True
    elif navigator.escaping:
        return True
    elif not (now - navigator.shaken_at < SHAKEN and me.on_ground and has_lost_the_line(tables, here, leg)):
        if not (navigator.replan or (not course.complete and course.count - me.links_done <= _REFILL_AT)):
            if weaves and navigator.number != OFF_GRAPH and me.on_ground and zigzag(navigator, tables, here):
                send(mind)
            return True
        if is_on_the_way(navigator, tables):
            first = leg.kind, load(leg.start), load(leg.end), load(leg.via), navigator.number
    return plan(mind, first)


@routine
def plan(mind: MindRecord, first: Step) -> bool:
    mind.navigator.replan = mind.navigator.escaping = False
    return plot(mind, first) and send(mind)


@routine
def send(mind: MindRecord) -> bool:
    course, orders = mind.navigator.course, record_at(mind.orders)
    find_link(mind.navigator, record_at(mind.percept).me)
    new_order(mind, MOVE)
    store(mind.navigator.wish_sent, ZERO)
    orders.leg_count = course.count
    for index in range(course.count):
        copy_record(orders.legs[index], course.legs[index])
    return True


@routine
def _send_wish(mind: MindRecord) -> bool:
    navigator = mind.navigator
    if load(navigator.wish) != load(navigator.wish_sent):
        store(navigator.wish_sent, load(navigator.wish))
        store(new_order(mind, STEER).target.point, load(navigator.wish))
        navigator.course.count, navigator.course.complete = 0, False
        navigator.link, navigator.number = NOTHING, OFF_GRAPH
    return True


@routine
def reset_detectors(navigator: NavigatorRecord, here: Triple, now: float) -> None:
    _reset_progress(navigator, here, now)
    _reset_hanging(navigator, here, now)


@routine
def _reset_hanging(navigator: NavigatorRecord, here: Triple, now: float) -> None:
    store(navigator.leap_place, here)
    navigator.leap_moved_at = now


@routine
def _reset_progress(navigator: NavigatorRecord, here: Triple, now: float) -> None:
    store(navigator.place, here)
    navigator.moved_at, navigator.least_to_go, navigator.gained_at = now, math.inf, now


@routine
def _is_stuck(mind: MindRecord, here: Triple, now: float) -> bool:
    """Two detectors, beside the world's own report that a move failed: position, and distance to go."""
    navigator = mind.navigator
    if length(sub(here, load(navigator.place))) > 2 * record_at(mind.tables).body.radius:
        store(navigator.place, here)
        navigator.moved_at = now
    if navigator.number != OFF_GRAPH:
        to_go = distance(record_at(navigator.routes), node_of(mind), navigator.goal)
        if to_go < navigator.least_to_go:
            navigator.least_to_go, navigator.gained_at = to_go, now
    return now - navigator.moved_at > _STILL_SECONDS or now - navigator.gained_at > _LOST_SECONDS
