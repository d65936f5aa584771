"""A team's tick: take in the percepts, and once the bots have said what they want, give the orders.

Both kernels take the minds of a team, and a bit for each one that they are to work on.
"""

from fireteam.bots.kernels.contacts import forget_carrier, observe_players
from fireteam.bots.kernels.course import set_one, straight
from fireteam.bots.kernels.hands import choose_weapon, glance, reset_gunner, work_hands
from fireteam.bots.kernels.items import check_errand, observe_items, picked_up, work_out_needs
from fireteam.bots.kernels.navigation import find_link, is_at, plan, reset_navigator, send, steer
from fireteam.bots.kernels.objectives import observe_flags, observe_points
from fireteam.bots.kernels.orders import new_order
from fireteam.bots.kernels.radio import hear_reports, send_reports
from fireteam.bots.kernels.state import OFF_GRAPH, MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import copy_record, record_at
from fireteam.game.flat.records import (
    DAMAGED,
    FLAG_CHANGED,
    FLAG_TAKEN,
    JUMP,
    PICKED_UP,
    RESPAWN,
    SPAWNED,
    EventRecord,
    PerceptRecord,
)
from fireteam.geometry.triples import ZERO, along, load
from fireteam.physics.state import DROP, NOTHING, WALK

# The stages of giving a bot's orders. At one that asks for Python, the kernel stops until that moves it on.
(
    STEERING,
    BAN_ENDED,  # asks
    ALARMED,  # asks for one of the next four
    PLANNING_AFRESH,
    STEPPING_ASIDE,  # to the navigator's `swerve`
    HOPPING_ASIDE,  # likewise
    RESPAWNING,
    CHOOSING,
    ASKING_CHOOSER,  # asks
    AIMING,
    DONE,
) = range(11)


@kernel
def take_in(minds: list[MindRecord], chosen: int) -> int:
    """Bring the beliefs up to date, once a tick. Gives a bit for each bot that has `missed` a flag."""
    missed = 0
    for index in range(len(minds)):
        mind = minds[index]
        if chosen >> index & 1 and mind.tick != record_at(mind.radio).tick:
            missed |= _take_in(mind, record_at(mind.percept)) << index
    return missed


@kernel
def give_orders(minds: list[MindRecord], chosen: int) -> int:
    """Gives the index of a bot whose `stage` asks for Python, to be called again after; or else NOTHING."""
    for index in range(len(minds)):
        mind = minds[index]
        if chosen >> index & 1 and mind.stage != DONE:
            _give_orders(mind, record_at(mind.percept))
            if mind.stage != DONE:
                return index
    return NOTHING


@routine
def _take_in(mind: MindRecord, percept: PerceptRecord) -> bool:
    mind.tick, mind.stage = record_at(mind.radio).tick, STEERING if percept.alive else DONE
    record_at(mind.orders).count = mind.once_count = mind.to_report = mind.event_kinds = 0
    if percept.alive:
        observe_points(mind, percept)
    hear_reports(mind)
    if not percept.alive:
        return False
    find_link(mind.navigator, percept.me)
    observe_items(mind, percept)
    observe_players(mind, percept)
    missed = observe_flags(mind, percept)
    for index in range(percept.event_count):
        _notice(mind, percept, percept.events[index])
    work_out_needs(mind.items, record_at(mind.tables), percept.me)
    if mind.items.errand.type != NOTHING:
        check_errand(mind.items, is_at(mind, load(mind.items.errand.position)), percept.time)
    return missed


@routine
def _notice(mind: MindRecord, percept: PerceptRecord, event: EventRecord) -> None:
    mind.event_kinds |= 1 << event.kind
    if event.kind == DAMAGED:
        mind.navigator.shaken_at = percept.time
        if event.mark and event.by == NOTHING:
            here, reach = load(percept.me.look.position), record_at(mind.tables).hearing_range
            glance(mind.gunner, along(here, load(event.direction), reach), percept.time)
    elif event.kind == PICKED_UP:
        picked_up(mind, event, percept.time)
    elif event.kind == FLAG_CHANGED and event.what != FLAG_TAKEN:
        forget_carrier(mind, event.subject)
    elif event.kind == SPAWNED:
        reset_navigator(mind.navigator)
        reset_gunner(mind.gunner)
        mind.items.owned_once, mind.items.errand.type = 0, NOTHING
        mind.items.version += 1


@routine
def _give_orders(mind: MindRecord, percept: PerceptRecord) -> None:
    if mind.stage == STEERING and percept.time >= mind.navigator.ban_ends:
        mind.stage = BAN_ENDED
    elif mind.stage < CHOOSING:
        mind.stage = CHOOSING if _work_legs(mind, percept) else ALARMED
    if mind.stage == CHOOSING:
        mind.stage = AIMING if choose_weapon(mind, percept) else ASKING_CHOOSER
    if mind.stage == AIMING:
        work_hands(mind, percept)
        for index in range(mind.once_count):
            copy_record(new_order(mind, NOTHING), mind.once[index])
        send_reports(mind, percept)
        mind.stage = DONE


@routine
def _work_legs(mind: MindRecord, percept: PerceptRecord) -> bool:
    if mind.stage == STEERING:
        return steer(mind)
    if mind.stage == PLANNING_AFRESH:
        return plan(mind, straight(WALK, ZERO, ZERO, OFF_GRAPH))
    if mind.stage == RESPAWNING:
        new_order(mind, RESPAWN)
        return True
    navigator, kind = mind.navigator, DROP if mind.stage == HOPPING_ASIDE else WALK
    set_one(
        navigator.course,
        straight(kind, load(percept.me.look.position), load(navigator.swerve), OFF_GRAPH),
        False,
    )
    navigator.escaping = send(mind)
    if mind.stage == HOPPING_ASIDE:
        new_order(mind, JUMP).second = True
    return True
