"""What a player could see and hear of a snapshot, which also holds what is behind walls and its back."""

import math
from typing import Annotated

from fireteam.common.kernel import kernel, routine
from fireteam.common.records import Record, Xyz, record
from fireteam.game.senses import PICKUP, QUIET, SHOT, STEPS, in_cone, loudness
from fireteam.geometry.grid import Grid
from fireteam.geometry.lanes import Nodes
from fireteam.geometry.solid import Solid, Table
from fireteam.geometry.trace import is_clear
from fireteam.geometry.triples import along, flat_length, length, load, raised, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.limits import MAX_SPOTS
from fireteam.worlds.openarena.protocol import codes
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.codes import SLOTS
from fireteam.worlds.openarena.protocol.decoder import MAX_ENTITIES, Inbox
from fireteam.worlds.openarena.rules import CENTRE

HEAD = 0.9  # body half-heights above the centre

_INVISIBLE, _CARRIES_FLAG = 1 << codes.INVISIBILITY, 1 << codes.HOLDS_RED_FLAG | 1 << codes.HOLDS_BLUE_FLAG
_GLIMPSE = 200.0  # units within which an invisible player shows
_NEAR = 100.0  # units within which another body is felt to be in the way
_ITEM_RANGE, _ITEM_NEAR = 3600.0, 220.0  # units within which small things are noticed, and even behind
_ITEM_VIEW_COSINE = 0.7
AT_SPOT = 64.0  # units
ITEM_LIFT = 13.0  # units from an item's origin up to the centre of a body that stands there


@record
class Figure(Record):
    """Another player."""

    position: Xyz
    velocity: Xyz
    yaw: float
    weapon: int
    firing: bool
    has_flag: bool
    visible: bool
    event: int  # its last
    noise: int  # the loudest since the last tick
    heard_at: Xyz


@record
class Thing(Record):
    number: int
    kind: int  # an item's number, or a missile's weapon
    owner: int
    position: Xyz
    velocity: Xyz


@record
class Senses(Record):
    eye_height: float
    half_height: float
    gravity: float
    view_cosine: float
    sight_range: float
    hearing_range: float
    step_carry: float
    pickup_carry: float
    figures: Annotated[list[Figure], SLOTS]
    near_count: int
    near: Annotated[list[int], SLOTS]
    # Only at a tick.
    seen_count: int
    seen: Annotated[list[int], SLOTS]
    heard_count: int
    heard: Annotated[list[int], SLOTS]
    stocked_count: int
    stocked: Annotated[list[int], MAX_SPOTS]
    empty_count: int
    empty: Annotated[list[int], MAX_SPOTS]
    loose_count: int  # flags too, wherever they lie
    loose: Annotated[list[Thing], MAX_ENTITIES]
    missile_count: int
    missiles: Annotated[list[Thing], MAX_ENTITIES]


@kernel
def sense(
    tree: Table,
    planes: Table,
    grid: Grid,
    nodes: Nodes,
    spots: Table,
    all_senses: list[Senses],
    inboxes: list[Inbox],
    entities: Table,
    watched: int,
    everything: bool,
) -> None:
    """Between ticks, sight is traced to the `watched` slot only. A spot is a place and an item number."""
    solid, senses, state = Solid(tree, planes, grid, nodes), all_senses[0], inboxes[0].state
    eye = state[f.X], state[f.Y], state[f.Z] + CENTRE + senses.eye_height
    facing = math.cos(math.radians(state[f.YAW])), math.sin(math.radians(state[f.YAW]))
    senses.near_count = senses.seen_count = senses.heard_count = 0
    for slot in range(SLOTS):
        senses.figures[slot].visible = False
    for row in range(len(entities)):
        entity, slot = entities[row], int(entities[row, f.E_NUMBER])
        if slot >= SLOTS:
            break
        if entity[f.E_TYPE] == codes.PLAYER and not int(entity[f.E_FLAGS]) & (codes.DEAD | codes.UNDRAWN):
            _notice_player(solid, senses, entity, slot, eye, facing, everything or slot == watched)
    if everything:
        for slot in range(SLOTS):
            if senses.figures[slot].noise:
                senses.heard[senses.heard_count] = slot
                senses.heard_count += 1
        _notice_spots(solid, senses, spots, entities, eye, facing)
        _notice_things(solid, senses, entities, inboxes[0].time, eye, facing)


@routine
def _notice_player(
    solid: Solid,
    senses: Senses,
    entity: Table,
    slot: int,
    eye: Triple,
    facing: tuple[float, float],
    look: bool,
) -> None:
    figure, powerups = senses.figures[slot], int(entity[f.E_POWERUPS])
    centre = entity[f.E_X], entity[f.E_Y], entity[f.E_Z] + CENTRE
    store(figure.position, centre)
    store(figure.velocity, (entity[f.E_VX], entity[f.E_VY], entity[f.E_VZ]))
    figure.yaw, figure.weapon = math.radians(entity[f.E_YAW]), int(entity[f.E_WEAPON])
    figure.firing, figure.has_flag = int(entity[f.E_FLAGS]) & codes.FIRING != 0, powerups & _CARRIES_FLAG != 0
    offset = sub(centre, eye)
    distance = length(offset)
    if distance < _NEAR and abs(offset[2] + senses.eye_height) < 2 * senses.half_height:
        senses.near[senses.near_count] = slot
        senses.near_count += 1
    event = int(entity[f.E_EVENT]) & 255 if entity[f.E_EVENT] != figure.event else 0
    figure.event = int(entity[f.E_EVENT])
    noise = SHOT if event == codes.FIRE_EVENT else PICKUP if event == codes.PICKUP_EVENT else QUIET
    noise = STEPS if 0 < event <= codes.LAST_STEP_EVENT else noise
    reach = senses.hearing_range * loudness(noise, senses.step_carry, senses.pickup_carry)
    if noise >= figure.noise and distance < reach:
        figure.noise = noise
        store(figure.heard_at, centre)
    hidden = powerups & _INVISIBLE != 0 and not figure.has_flag and not figure.firing
    if look and distance < (_GLIMPSE if hidden else senses.sight_range):
        figure.visible = in_cone(offset, facing, senses.view_cosine) and (
            is_clear(solid, eye, raised(centre, HEAD * senses.half_height)) or is_clear(solid, eye, centre)
        )
    if figure.visible:
        senses.seen[senses.seen_count] = slot
        senses.seen_count += 1


@routine
def _notices(solid: Solid, eye: Triple, facing: tuple[float, float], point: Triple) -> bool:
    """Small things are noticed in a narrower cone than players are."""
    offset = sub(point, eye)
    distance = length(offset)
    in_view = distance < _ITEM_NEAR or (distance < _ITEM_RANGE and in_cone(offset, facing, _ITEM_VIEW_COSINE))
    return in_view and is_clear(solid, eye, point)


@routine
def _is_item(entity: Table) -> bool:
    return bool(entity[f.E_TYPE] == codes.ITEM and not int(entity[f.E_FLAGS]) & codes.UNDRAWN)


@routine
def _notice_spots(
    solid: Solid, senses: Senses, spots: Table, entities: Table, eye: Triple, facing: tuple[float, float]
) -> None:
    senses.stocked_count = senses.empty_count = 0
    for spot in range(len(spots)):
        point = spots[spot, 0], spots[spot, 1], spots[spot, 2]
        if not _notices(solid, eye, facing, point):
            continue
        stocked = False
        for row in range(len(entities)):
            entity = entities[row]
            if entity[f.E_ITEM] == spots[spot, 3] and _is_item(entity) and not entity[f.E_DROPPED]:
                offset = sub((entity[f.E_X], entity[f.E_Y], entity[f.E_Z] + ITEM_LIFT), point)
                stocked |= flat_length(offset) < AT_SPOT / 2 and abs(offset[2]) < AT_SPOT
        if stocked:
            senses.stocked[senses.stocked_count] = spot
            senses.stocked_count += 1
        else:
            senses.empty[senses.empty_count] = spot
            senses.empty_count += 1


@routine
def _notice_things(
    solid: Solid, senses: Senses, entities: Table, time: int, eye: Triple, facing: tuple[float, float]
) -> None:
    senses.loose_count = senses.missile_count = 0
    for row in range(len(entities)):
        entity = entities[row]
        is_flag = entity[f.E_ITEM] == codes.RED_FLAG or entity[f.E_ITEM] == codes.BLUE_FLAG
        if entity[f.E_TYPE] == codes.MISSILE:
            thing = senses.missiles[senses.missile_count]
            _place(thing, entity, f.E_WEAPON, time, senses.gravity, 0.0)
            senses.missile_count += _notices(solid, eye, facing, load(thing.position))
        elif _is_item(entity) and (is_flag or entity[f.E_DROPPED]):
            thing = senses.loose[senses.loose_count]
            _place(thing, entity, f.E_ITEM, time, senses.gravity, ITEM_LIFT)
            point = load(thing.position)
            if is_flag:
                in_view = in_cone(sub(point, eye), facing, senses.view_cosine)
                senses.loose_count += in_view and is_clear(solid, eye, point)
            else:
                senses.loose_count += _notices(solid, eye, facing, point)


@routine
def _place(thing: Thing, entity: Table, kind: int, time: int, gravity: float, lift: float) -> None:
    """A snapshot gives where a thing's path began, and when."""
    moves = entity[f.E_PATH] == codes.STRAIGHT or entity[f.E_PATH] == codes.FALLING
    seconds = (time - entity[f.E_PATH_TIME]) / 1000 if moves else 0.0
    velocity = (entity[f.E_VX], entity[f.E_VY], entity[f.E_VZ]) if moves else (0.0, 0.0, 0.0)
    fall = gravity * seconds if entity[f.E_PATH] == codes.FALLING else 0.0
    start = entity[f.E_X], entity[f.E_Y], entity[f.E_Z] + lift
    store(thing.position, raised(along(start, velocity, seconds), -fall * seconds / 2))
    store(thing.velocity, raised(velocity, -fall))
    thing.number, thing.kind, thing.owner = int(entity[f.E_NUMBER]), int(entity[kind]), int(entity[f.E_OTHER])
