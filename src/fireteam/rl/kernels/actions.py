"""An action is an order for the legs, one for the hands and a kind of weapon. A mask says which may be."""

import math
from typing import Any

from fireteam.bots.kernels.dodging import can_dodge, dodge_towards, evade
from fireteam.bots.kernels.hands import shoot
from fireteam.bots.kernels.navigation import go_to, is_at
from fireteam.bots.kernels.orders import add_once, set_target
from fireteam.bots.kernels.state import MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import array_at, record_at
from fireteam.game.flat.records import AT_PLAYER, AT_POINT, HOME, JUMP, NOWHERE, START_COMBO
from fireteam.geometry.triples import ZERO, load, store
from fireteam.geometry.vec import Triple
from fireteam.levels.ground import NO, can_walk
from fireteam.physics.state import NOTHING
from fireteam.rl.kernels.focus import Learner, count_points, point_at
from fireteam.rl.layout import ENEMIES, FIRST_HAND, FIRST_WEAPON, HANDS, LEGS, MASK_SIZE

_STOP, _FORWARD, ROAM, _JUMP, _DODGE_LEFT, _DODGE_RIGHT, _EVADE, STRAFE = map(
    LEGS.index, ("stop", "forward", "roam", "jump", "dodge_left", "dodge_right", "evade", "strafe")
)
_TO_ENEMY, _TO_TEAMMATE, _TO_ITEM, _TO_OUR_BASE, _TO_OPEN_POINT = (
    LEGS.index(f"to_{name}") for name in ("enemy1", "teammate1", "health_item", "our_base", "open_point")
)
_LOOK_LEFT, _LOOK_RIGHT, _FACE_ENEMY, _SHOOT, _COMBO = map(
    HANDS.index, ("look_left", "look_right", "face_enemy1", "shoot_enemy1", "speed")
)
_STRIDE = 0.5  # seconds of running in one step forward, back or aside
_STEPS = (0.0, math.pi, math.pi / 2, -math.pi / 2)  # radians from ahead
_FAR_OFF = 1000.0  # seconds of running to a place that the bot looks at, so that running does not turn it


@routine
def write_mask(learner: Learner, mind: MindRecord) -> None:
    allowed, percept = learner.allowed, record_at(mind.percept)
    for index in range(MASK_SIZE):
        always = index < _JUMP or FIRST_HAND <= index < FIRST_HAND + _FACE_ENEMY
        allowed[index] = index in (0, FIRST_HAND, FIRST_WEAPON) or (percept.alive and always)
    if percept.alive:
        me, has_enemy = percept.me, learner.enemies[0] != NOTHING
        allowed[_JUMP], allowed[STRAFE], allowed[FIRST_HAND + _FACE_ENEMY] = (
            me.on_ground,
            has_enemy,
            has_enemy,
        )
        allowed[_DODGE_LEFT] = allowed[_DODGE_RIGHT] = can_dodge(mind)
        allowed[_EVADE] = allowed[_DODGE_LEFT] == 1 and learner.projectile != NOTHING
        for legs in range(_TO_ENEMY, FIRST_HAND):
            allowed[legs] = _place(learner, mind, legs)[0]
        for index in range(ENEMIES):
            enemy = learner.enemies[index]
            allowed[FIRST_HAND + _SHOOT + index] = enemy != NOTHING and mind.contacts[enemy].visible
        charged = me.adrenaline >= record_at(mind.tables).max_adrenaline and me.combo == NOTHING
        for index in range(len(learner.combos)):
            allowed[FIRST_HAND + _COMBO + index] = charged and learner.combos[index] != NOTHING
        for index in range(len(learner.weapons)):
            allowed[FIRST_WEAPON + 1 + index] = learner.weapons[index] != 0
    mask: Any = array_at(learner.mask)
    for index in range(MASK_SIZE):
        mask[index] = allowed[index]


@routine
def _place(learner: Learner, mind: MindRecord, legs: int) -> tuple[bool, Triple]:
    """Where an order to go to something leads, if it leads anywhere."""
    if legs < _TO_ITEM:
        player = learner.enemies[0] if legs == _TO_ENEMY else learner.teammates[0]
        return player != NOTHING, load(mind.contacts[max(player, 0)].look.position)
    if legs < _TO_OUR_BASE:
        item = learner.items[legs - _TO_ITEM]
        return item.type != NOTHING, load(item.position)
    if legs < _TO_OPEN_POINT:
        whose, is_flag = divmod(legs - _TO_OUR_BASE, 2)
        flag = mind.flags[(mind.side + whose) & 1]
        if not is_flag or not mind.flag_count:
            return mind.flag_count > 0, load(flag.base)
        is_worth_it = not record_at(mind.percept).me.look.has_flag if whose else flag.state != HOME
        return flag.located and is_worth_it, load(flag.position)
    index = learner.open_point if legs == _TO_OPEN_POINT else legs - _TO_OPEN_POINT - 1
    point = point_at(learner, mind, max(index, 0))
    return 0 <= index < count_points(learner, mind) and point.located, load(point.position)


@kernel
def act(learners: list[Learner]) -> int:
    """Carry out each one's action. A part that is out of range, or that the mask ruled out, counts as 0.

    Gives a bit for each learner that must roam or strafe, which takes dice and so is left to Python.
    """
    left = 0
    for index in range(len(learners)):
        learner = learners[index]
        mind, action = record_at(learner.mind), array_at(learner.action)
        if record_at(mind.percept).alive:
            left |= (not _move(learner, mind, _if_allowed(learner, action[0], 0, FIRST_HAND))) << index
            _use_hands(learner, mind, _if_allowed(learner, action[1], FIRST_HAND, FIRST_WEAPON))
            kind = _if_allowed(learner, action[2], FIRST_WEAPON, MASK_SIZE)
            mind.gunner.favoured = learner.weapons[kind - 1] if kind else 0
    return left


@routine
def _if_allowed(learner: Learner, part: int, first: int, end: int) -> int:
    return part if 0 <= part < end - first and learner.allowed[first + part] else 0


@routine
def _move(learner: Learner, mind: MindRecord, legs: int) -> bool:
    """False if it is left to Python."""
    if legs == _JUMP:
        add_once(mind, JUMP, NOTHING, False, ZERO)
    elif legs in (_DODGE_LEFT, _DODGE_RIGHT):
        dodge_towards(mind, _aside(mind, math.pi / 2 if legs == _DODGE_LEFT else -math.pi / 2, _STRIDE))
    elif legs == _EVADE:
        evade(mind)
    elif legs == 0 or learner.legs_are_taken:
        pass
    elif legs == _STOP:
        mind.navigator.has_target = False
        store(mind.navigator.wish, ZERO)
    elif legs == STRAFE or (legs == ROAM and (not learner.roams or is_at(mind, load(learner.roam_to)))):
        return False
    elif legs == ROAM:
        learner.roams = go_to(mind, load(learner.roam_to), NOTHING, NOTHING)
    elif legs < ROAM:
        here, place = (
            load(record_at(mind.percept).me.look.position),
            _aside(mind, _STEPS[legs - _FORWARD], _STRIDE),
        )
        if can_walk(record_at(record_at(mind.tables).ground), here, place) != NO:
            go_to(mind, place, NOTHING, NOTHING)
    elif _TO_ITEM <= legs < _TO_OUR_BASE:
        item = learner.items[legs - _TO_ITEM]
        go_to(mind, load(item.position), item.type, item.spot)
    else:
        go_to(mind, _place(learner, mind, legs)[1], NOTHING, NOTHING)
    return True


@routine
def _use_hands(learner: Learner, mind: MindRecord, hands: int) -> None:
    gunner = mind.gunner
    if hands >= _COMBO:
        add_once(mind, START_COMBO, learner.combos[hands - _COMBO], False, ZERO)
    elif hands:
        set_target(gunner.facing, NOWHERE, NOTHING, ZERO)
        if hands >= _SHOOT:
            shoot(gunner, AT_PLAYER, learner.enemies[hands - _SHOOT], ZERO, record_at(mind.percept).time)
            gunner.secondary, gunner.charge = NOTHING, 0.0
            return
        gunner.target.kind = NOWHERE
        if hands == _FACE_ENEMY:
            set_target(gunner.facing, AT_PLAYER, learner.enemies[0], ZERO)
        elif hands in (_LOOK_LEFT, _LOOK_RIGHT):
            place = _aside(mind, math.pi / 2 if hands == _LOOK_LEFT else -math.pi / 2, _FAR_OFF)
            set_target(gunner.facing, AT_POINT, NOTHING, place)


@routine
def _aside(mind: MindRecord, angle: float, seconds: float) -> Triple:
    look, reach = record_at(mind.percept).me.look, seconds * record_at(mind.tables).body.run_speed
    (x, y, z), heading = load(look.position), look.yaw + angle
    return x + reach * math.cos(heading), y + reach * math.sin(heading), z
