"""Turn "shoot at that" into orders for the hands: choose the weapon, and cease fire in the end."""

from collections.abc import Sequence

from fireteam.bots.kernels.orders import is_target, new_order, set_target
from fireteam.bots.kernels.state import NEVER, GunnerRecord, MindRecord
from fireteam.bots.kernels.tables import RANGES, loaded, owned
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import copy_record, record_at
from fireteam.game.flat.records import (
    ALONG_VIEW,
    AT_PLAYER,
    AT_POINT,
    AT_PROJECTILE,
    FACE,
    NOWHERE,
    SHOOT,
    SWITCH,
    PerceptRecord,
)
from fireteam.geometry.triples import ZERO, length, load, store, sub
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING

TO_SHOOT, TO_FACE, TO_GLANCE = range(3)  # what a target is for

_OUT_OF_SIGHT = 1.0  # seconds after which fire ceases
_GLANCE = 1.0  # seconds for which the bot looks where a hit came from
_READY_RANGE = 2.5  # seconds of running at which the next fight is expected
_IDLE_CHOICE = 1.0  # seconds between choices of weapon outside a fight
_LOYALTY = 1.25  # how much better another weapon must be, since changing takes time


@kernel
def take_target(
    minds: list[MindRecord], purpose: int, kind: int, id: int, point: Triple, secondary: int, charge: float
) -> None:
    gunner, now = minds[0].gunner, record_at(minds[0].percept).time
    if purpose == TO_SHOOT:
        shoot(gunner, kind, id, point, now)
        gunner.secondary, gunner.charge = secondary, charge
    elif purpose == TO_FACE:
        set_target(gunner.facing, kind, id, point)
    else:
        glance(gunner, point, now)


@routine
def shoot(gunner: GunnerRecord, kind: int, id: int, point: Triple, now: float) -> None:
    if not (kind == AT_PLAYER == gunner.target.kind and id == gunner.target.id):
        gunner.seen_at = now
    set_target(gunner.target, kind, id, point)


@routine
def glance(gunner: GunnerRecord, place: Triple, now: float) -> None:
    store(gunner.glance, place)
    gunner.glance_until = now + _GLANCE


@routine
def reset_gunner(gunner: GunnerRecord) -> None:
    """For a new life."""
    for target in (gunner.target, gunner.facing, gunner.faced, gunner.shooting.target):
        set_target(target, NOWHERE, NOTHING, ZERO)
    gunner.secondary = gunner.weapon = gunner.asked_for = NOTHING
    gunner.glance_until = gunner.seen_at = gunner.chosen_at = NEVER
    gunner.charge, gunner.options = 0.0, 0


@routine
def prefer(choices: Sequence[int], worths: Sequence[float], count: int, options: int, in_hand: int) -> int:
    """The first of a ranking that is among the `options`, unless the weapon in hand is nearly as good."""
    best, least = NOTHING, 0.0
    for rank in range(count):
        if worths[rank] < least:
            break
        if options >> choices[rank] & 1:
            if choices[rank] >> 1 == in_hand:
                return choices[rank]
            if best == NOTHING:
                best, least = choices[rank], worths[rank] / _LOYALTY
    return 2 * in_hand if best == NOTHING else best


@routine
def choose_weapon(mind: MindRecord, percept: PerceptRecord) -> bool:
    """Set `choice`, or NOTHING if none is due. False if the bot's own chooser must be asked."""
    gunner, tables, me, now = mind.gunner, record_at(mind.tables), percept.me, percept.time
    target, distance, gunner.choice = gunner.target, _READY_RANGE * tables.body.run_speed, NOTHING
    _keep_track(mind, percept)
    if target.kind not in (NOWHERE, ALONG_VIEW):
        place = mind.contacts[target.id].look.position if target.kind == AT_PLAYER else target.point
        distance = length(sub(load(place), load(me.look.position)))
    elif (
        target.kind == NOWHERE
        and now - gunner.chosen_at < _IDLE_CHOICE
        and gunner.weapon in (NOTHING, gunner.asked_for)
    ):
        return True
    weapons, gunner.chosen_at = owned(me), now
    options, own_choice = loaded(tables, me, weapons), 2 * gunner.weapon + (gunner.secondary == 1)
    if gunner.weapon != NOTHING and options >> own_choice & 1:
        gunner.choice = own_choice
        return True
    gunner.distance, gunner.options = distance, options
    if gunner.has_own_chooser:
        return False
    for index in range(RANGES):
        ranking = tables.preferences[index]
        if distance <= ranking.far:
            options = loaded(tables, me, gunner.favoured & weapons) if gunner.favoured else options
            gunner.choice = prefer(ranking.choices, ranking.worths, ranking.count, options, me.look.weapon)
            break
    return True


@routine
def _keep_track(mind: MindRecord, percept: PerceptRecord) -> None:
    gunner, target, is_lost = mind.gunner, mind.gunner.target, False
    if target.kind == AT_PLAYER:
        contact = mind.contacts[target.id]
        gunner.seen_at = percept.time if contact.visible else gunner.seen_at
        is_lost = contact.known_at == NEVER or percept.time - gunner.seen_at > _OUT_OF_SIGHT
    elif target.kind == AT_PROJECTILE:
        is_lost = True
        for index in range(percept.projectile_count):
            is_lost &= percept.projectiles[index].id != target.id
    if is_lost:
        target.kind = NOWHERE


@routine
def work_hands(mind: MindRecord, percept: PerceptRecord) -> None:
    """Give the orders that differ from the standing ones."""
    gunner, target, shooting = mind.gunner, mind.gunner.target, mind.gunner.shooting
    weapon = gunner.choice >> 1
    if gunner.choice != NOTHING and (weapon != gunner.asked_for or not owned(percept.me) >> weapon & 1):
        new_order(mind, SWITCH).name = gunner.asked_for = weapon
    kind, id, point = NOWHERE, NOTHING, ZERO
    secondary, charge = False, 0.0
    if target.kind != NOWHERE:
        kind, id, point = target.kind, target.id, load(target.point) if target.kind == AT_POINT else ZERO
        secondary = (gunner.choice & 1 if gunner.secondary == NOTHING else gunner.secondary) == 1
        charge = gunner.charge
    is_same = kind == NOWHERE or (shooting.second == secondary and shooting.charge == charge)
    if not (is_same and is_target(shooting.target, kind, id, point)):
        order = new_order(mind, SHOOT)
        order.second, order.charge = secondary, charge
        set_target(order.target, kind, id, point)
        copy_record(shooting, order)
    look = target if target.kind == AT_PLAYER else gunner.facing
    kind, id, point = look.kind, look.id, load(look.point)
    if kind == NOWHERE and percept.time < gunner.glance_until and target.kind != ALONG_VIEW:
        kind, id, point = AT_POINT, NOTHING, load(gunner.glance)
    elif kind == AT_PLAYER and not mind.contacts[id].visible:
        kind, id, point = AT_POINT, NOTHING, load(mind.contacts[id].look.position)
    if not is_target(gunner.faced, kind, id, point):
        set_target(gunner.faced, kind, id, point)
        set_target(new_order(mind, FACE).target, kind, id, point)
