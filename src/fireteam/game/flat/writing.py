"""Write objects into records. Kernels index by these numbers, so what is out of range is left out."""

from collections.abc import Iterable, Sequence
from typing import Any

from fireteam.common.records import bytes_of
from fireteam.game import events, orders
from fireteam.game.flat import reading, records
from fireteam.game.flat.names import FLAG_CHANGES, FLAG_STATES, Names
from fireteam.game.flat.records import MAX_EVENTS, OrdersRecord, PerceptRecord, SelfRecord
from fireteam.game.percept import Flag, Percept, Player, Point, Self
from fireteam.game.senses import SOUND_OF_NOISE, STEPS
from fireteam.game.sides import SIDES
from fireteam.geometry.triples import ZERO
from fireteam.geometry.vec import Vec
from fireteam.physics.state import NOTHING

_Row = tuple[Any, ...]
_LARGEST = 2**63 - 1


def write_percept(record: PerceptRecord, percept: Percept, names: Names) -> None:
    def is_player(id: int | None) -> bool:
        return id is None or 0 <= id < names.player_count

    def spots(listed: Iterable[int]) -> list[int]:
        return [spot for spot in listed if 0 <= spot < names.spot_count][: records.MAX_SPOTS]

    record.alive, record.time = True, percept.time
    _write_self(record.me, percept.me, names)
    stocked, empty = spots(percept.stocked_spots), spots(percept.empty_spots)
    record.stocked_count, record.stocked[: len(stocked)] = len(stocked), stocked
    record.empty_count, record.empty[: len(empty)] = len(empty), empty
    players = [_look(each, names) for each in percept.players if is_player(each.id)]
    projectiles = [
        (each.id, names.weapons.number(each.weapon), each.secondary, each.own, *each.position, *each.velocity)
        for each in percept.projectiles
        if names.weapons.number(each.weapon) < names.weapon_count
    ]
    loose = [
        (each.id, names.items.number(each.type), *each.position)
        for each in percept.loose_items
        if names.items.number(each.type) < names.type_count
    ]
    sounds = [
        (
            SOUND_OF_NOISE.index(each.kind, STEPS),
            _number(each.player) if is_player(each.player) else NOTHING,
            *each.position,
        )
        for each in percept.sounds
    ]
    flags = [flag_row(percept.flags[side]) for side in SIDES if percept.flags]
    for name in percept.points:
        names.points.number(name)
    points = [
        point_row(percept.points.get(name) or Point(name, None, None, False), names) for name in names.points
    ]
    scores = [(names.sides.number(side), score) for side, score in percept.scores.items()]
    record.player_count = reading.PLAYERS.write(record, players[: records.MAX_PLAYERS])
    record.projectile_count = reading.PROJECTILES.write(record, projectiles[: records.MAX_SEEN_PROJECTILES])
    record.loose_count = reading.LOOSE.write(record, loose[: records.MAX_SEEN_LOOSE])
    record.sound_count = reading.SOUNDS.write(record, sounds[: records.MAX_SOUNDS])
    record.flag_count = reading.FLAGS.write(record, flags)
    record.point_count = reading.POINTS.write(record, points[: records.MAX_POINTS])
    record.score_count = reading.SCORES.write(record, scores[: records.MAX_PLAYERS])
    write_events(record, [event for event in percept.events if _is_in_range(event, names)], names)


def write_events(record: PerceptRecord, told: Sequence[events.Event], names: Names) -> None:
    if len(told) > MAX_EVENTS:  # a new life must not go unnoticed
        told = sorted(told, key=lambda event: type(event) is events.Spawned)[-MAX_EVENTS:]
    record.event_count = reading.EVENTS.write(record, [_event_row(event, names) for event in told])


def flag_row(flag: Flag) -> _Row:
    state, located = FLAG_STATES.index(flag.state), flag.position is not None
    return state, _number(flag.holder), flag.visible, located, *(flag.position or ZERO)


def point_row(point: Point, names: Names) -> _Row:
    owner, located = names.sides.number(point.owner), point.position is not None
    return owner, point.visible, point.resting, located, *(point.position or ZERO)


def _number(value: int | None) -> int:
    return NOTHING if value is None else value


def _look(player: Player, names: Names) -> _Row:
    side, weapon = names.sides.number(player.side), names.weapons.number(player.weapon)
    motion = *player.position, *player.velocity, player.yaw
    return player.id, side, *motion, weapon, player.firing, player.has_flag


def _write_self(record: SelfRecord, me: Self, names: Names) -> None:
    reading.PLAYERS.layout.pack_into(bytes_of(record), 0, *_look(me, names))
    record.health, record.armor, record.adrenaline = me.health, me.armor, me.adrenaline
    record.on_ground, record.combo = me.on_ground, names.combos.number(me.combo)
    record.powerup_seconds, record.motion = me.powerup_seconds, me.motion
    record.links_done = max(me.links_done, 0)
    held = [
        each for each in map(names.weapons.number, dict.fromkeys(me.weapons)) if each < names.weapon_count
    ]
    record.weapons[:] = held + [NOTHING] * (records.MAX_WEAPONS - len(held))
    record.ammo[: len(names.ammo)] = [me.ammo.get(kind, 0) for kind in names.ammo]


def _is_in_range(event: events.Event, names: Names) -> bool:
    if type(event) is events.Kill:
        return 0 <= event.victim < names.player_count
    if type(event) is events.PickedUp:
        return names.items.number(event.type) < names.type_count and (
            event.spot is None or 0 <= event.spot < names.spot_count
        )
    return True


def _event_row(event: events.Event, names: Names) -> _Row:
    if type(event) is events.Damaged:
        row = records.DAMAGED, NOTHING, _number(event.attacker), event.amount, bool(event.direction)
        return row + tuple(event.direction or ZERO)
    if type(event) is events.Hit:
        row = records.HIT, event.victim, NOTHING, event.amount, False
    elif type(event) is events.PickedUp:
        row = records.PICKED_UP, _number(event.spot), NOTHING, names.items.number(event.type), event.gone
    elif type(event) is events.Kill:
        row = records.KILL, event.victim, _number(event.killer), names.causes.number(event.cause), False
    elif type(event) is events.FlagChanged:
        row = records.FLAG_CHANGED, SIDES.index(event.side), NOTHING, FLAG_CHANGES.index(event.change), False
    elif type(event) is events.PointTaken:
        row = records.POINT_TAKEN, names.points.number(event.point), names.sides.number(event.side), 0, False
    else:
        row = records.SPAWNED, NOTHING, NOTHING, 0, False
    return row + ZERO


def write_orders(record: OrdersRecord, given: Sequence[orders.Order], names: Names) -> None:
    """Of several moves, the last counts."""
    move = next((order for order in reversed(given) if type(order) is orders.Move), None)
    if move is not None:
        legs = [(link.kind, *link.start, *link.end, *link.via) for link in move.links]
        record.leg_count = reading.LEGS.write(record, legs)
    rows = [_order_row(order, names) for order in given if order is move or type(order) is not orders.Move]
    record.count = reading.ORDERS.write(record, [row for row in rows if row][: records.MAX_ORDERS])


def _order_row(order: orders.Order, names: Names) -> _Row | None:
    """None for one that means nothing to a world."""
    if (kind := _KINDS.get(type(order))) is None:
        return None
    name, charge = NOTHING, 0.0
    second, target = getattr(order, "double", False), getattr(order, "target", None)
    if target is None:
        aim = records.NOWHERE
    else:
        aim = records.AT_POINT if isinstance(target, Vec) else records.AT_PLAYER
    if type(order) is orders.Shoot:
        second, charge = order.secondary, order.charge
        aim = records.AT_PROJECTILE if aim == records.AT_PLAYER and order.at_projectile else aim
    elif type(order) is orders.Fire:
        aim, second, charge = records.ALONG_VIEW, order.secondary, order.charge
    elif type(order) is orders.Turn:
        aim, target = records.AT_ANGLES, Vec(order.yaw, order.pitch, 0.0)
    elif type(order) is orders.Dodge or type(order) is orders.Steer:
        target = order.direction
    elif type(order) is orders.Switch:
        name = names.weapons.numbers.get(order.weapon, NOTHING)
    elif type(order) is orders.StartCombo:
        name = names.combos.numbers.get(order.combo, NOTHING)
    if name == NOTHING and type(order) in (orders.Switch, orders.StartCombo):
        return None
    id = max(-1, min(target, _LARGEST)) if isinstance(target, int) else NOTHING
    return kind, name, second, charge, aim, id, *(target if isinstance(target, Vec) else ZERO)


_KINDS: dict[type, int] = {
    orders.Move: records.MOVE,
    orders.Steer: records.STEER,
    orders.Turn: records.FACE,
    orders.Fire: records.SHOOT,
    orders.Jump: records.JUMP,
    orders.Dodge: records.DODGE,
    orders.Respawn: records.RESPAWN,
    orders.Face: records.FACE,
    orders.Shoot: records.SHOOT,
    orders.Switch: records.SWITCH,
    orders.Throw: records.THROW,
    orders.StartCombo: records.START_COMBO,
}
