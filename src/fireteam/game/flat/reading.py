"""Make objects of records. The objects are copies, so they do not change when the records do."""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fireteam.common.records import Rows, bytes_of, layout_of
from fireteam.game import events, orders
from fireteam.game.events import Event
from fireteam.game.flat import records
from fireteam.game.flat.names import FLAG_CHANGES, FLAG_STATES, Names
from fireteam.game.flat.records import OrdersRecord, PerceptRecord, SelfRecord, TeamRecords
from fireteam.game.percept import Flag, LooseItem, Percept, Player, Point, Projectile, Self, Sound
from fireteam.game.senses import SOUND_OF_NOISE
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.physics.state import NOTHING, Leg

_new = tuple.__new__  # makes a Vec without the cost of its own constructor
_MOTIONS, _LINK_KINDS = tuple(Motion), tuple(LinkKind)
_LOOK = ("id", "side", "position", "velocity", "yaw", "weapon", "firing", "has_flag")
_VITALS = ("health", "armor", "adrenaline", "on_ground", "combo", "powerup_seconds", "motion", "links_done")
# Its weapons and ammunition come as bytes, which tell quickly that they are as they were.
_read_self = struct.Struct(
    layout_of(SelfRecord, *(f"look.{name}" for name in _LOOK), *_VITALS).format
    + f"{8 * records.MAX_WEAPONS}s{8 * records.MAX_AMMO_KINDS}s"
).unpack_from
_read_rounds = struct.Struct(f"{records.MAX_AMMO_KINDS}q").unpack

PLAYERS = Rows(PerceptRecord, "players", records.PlayerRecord)
PROJECTILES = Rows(PerceptRecord, "projectiles", records.ProjectileRecord)
LOOSE = Rows(PerceptRecord, "loose", records.LooseRecord)
SOUNDS = Rows(PerceptRecord, "sounds", records.SoundRecord)
FLAGS = Rows(PerceptRecord, "flags", records.FlagRecord)
POINTS = Rows(PerceptRecord, "points", records.PointRecord)
SCORES = Rows(PerceptRecord, "scores", records.ScoreRecord)
EVENTS = Rows(PerceptRecord, "events", records.EventRecord)
LEGS = Rows(OrdersRecord, "legs", Leg)
_ORDER = ("kind", "name", "second", "charge", "target.kind", "target.id", "target.point")
ORDERS = Rows(OrdersRecord, "orders", records.OrderRecord, *_ORDER)


class SelfReader:
    def __init__(self, record: SelfRecord, names: Names) -> None:
        self._memory, self._names = bytes_of(record), names
        self._held = self._rounds = b""  # as bytes
        self._weapons: tuple[str, ...] = ()
        self._ammo: dict[str, int] = {}

    def read(self) -> Self:
        names = self._names
        (
            id, side, x, y, z, speed_x, speed_y, speed_z, yaw, weapon, firing, has_flag,
            health, armor, adrenaline, on_ground, combo, powerup_seconds, motion, links_done, held, rounds,
        ) = _read_self(self._memory)  # fmt: skip
        if held != self._held:
            self._held = held
            self._weapons = tuple([names.weapons[each] for each in memoryview(held).cast("q") if each >= 0])
        if rounds != self._rounds:
            self._rounds, self._ammo = rounds, dict(zip(names.ammo, _read_rounds(rounds)))  # noqa: B905
        return Self(
            id, names.sides[side], _new(Vec, (x, y, z)), _new(Vec, (speed_x, speed_y, speed_z)), yaw,
            names.weapons[weapon], firing, has_flag, health, armor, adrenaline, on_ground, self._weapons,
            self._ammo, None if combo < 0 else names.combos[combo], powerup_seconds, _MOTIONS[motion],
            links_done,
        )  # fmt: skip


class PerceptReader:
    """Reads one bot's record, whole or in part."""

    def __init__(self, record: PerceptRecord, names: Names) -> None:
        self.record, self._memory, self._names = record, bytes_of(record), names
        self.read_self = SelfReader(record.me, names).read

    def read(self, me: Self | None = None) -> Percept:
        record, memory, names = self.record, self._memory, self._names
        return Percept(
            record.time,
            me or self.read_self(),
            self.players(),
            self.projectiles(),
            record.stocked[: record.stocked_count],
            record.empty[: record.empty_count],
            [
                LooseItem(id, names.items[kind], Vec(*at))
                for id, kind, *at in LOOSE.of(memory, record.loose_count)
            ],
            [
                Sound(SOUND_OF_NOISE[kind], Vec(*at), _or_none(player))
                for kind, player, *at in SOUNDS.of(memory, record.sound_count)
            ],
            self.flags(),
            self.scores(),
            self.events(),
            self.points(),
        )

    def players(self) -> list[Player]:
        sides, weapons = self._names.sides, self._names.weapons
        return [
            Player(
                row[0],
                sides[row[1]],
                _new(Vec, row[2:5]),
                _new(Vec, row[5:8]),
                row[8],
                weapons[row[9]],
                *row[10:],
            )
            for row in PLAYERS.of(self._memory, self.record.player_count)
        ]

    def projectiles(self) -> list[Projectile]:
        return [
            Projectile(id, self._names.weapons[weapon], secondary, Vec(*motion[:3]), Vec(*motion[3:]), own)
            for id, weapon, secondary, own, *motion in PROJECTILES.of(
                self._memory, self.record.projectile_count
            )
        ]

    def flags(self) -> dict[str, Flag]:
        rows = zip(self._names.sides, FLAGS.of(self._memory, self.record.flag_count), strict=False)
        return {
            side: Flag(side, FLAG_STATES[state], Vec(*at) if located else None, _or_none(holder), visible)
            for side, (state, holder, visible, located, *at) in rows
        }

    def points(self) -> dict[str, Point]:
        rows = zip(self._names.points, POINTS.of(self._memory, self.record.point_count), strict=False)
        return {
            name: Point(name, self._names.sides.word(owner), Vec(*at) if located else None, visible, resting)
            for name, (owner, visible, resting, located, *at) in rows
        }

    def scores(self) -> dict[str, int]:
        return {
            self._names.sides[side]: score for side, score in SCORES.of(self._memory, self.record.score_count)
        }

    def events(self, kinds: int = -1) -> list[Event]:
        """`kinds` has a bit for each kind that is wanted."""
        rows = EVENTS.of(self._memory, self.record.event_count)
        return [self._event(*row) for row in rows if kinds >> row[0] & 1]

    def _event(self, kind: int, subject: int, by: int, what: int, mark: bool, *direction: float) -> Event:
        names = self._names
        match kind:
            case records.DAMAGED:
                return events.Damaged(what, _or_none(by), Vec(*direction) if mark else None)
            case records.HIT:
                return events.Hit(subject, what)
            case records.PICKED_UP:
                return events.PickedUp(names.items[what], _or_none(subject), mark)
            case records.KILL:
                return events.Kill(subject, _or_none(by), names.causes[what])
            case records.FLAG_CHANGED:
                return events.FlagChanged(names.sides[subject], FLAG_CHANGES[what])
            case records.POINT_TAKEN:
                return events.PointTaken(names.points[subject], names.sides[by])
        return events.Spawned()


def _or_none(number: int) -> int | None:
    return None if number == NOTHING else number


def read_link(row: tuple[Any, ...]) -> Link:
    return Link(_LINK_KINDS[row[0]], _new(Vec, row[1:4]), _new(Vec, row[4:7]), _new(Vec, row[7:]))


def read_orders(record: OrdersRecord, names: Names) -> list[orders.Order]:
    memory = bytes_of(record)
    found: list[orders.Order] = []
    for kind, name, second, charge, aim, id, *point in ORDERS.of(memory, record.count):
        target = None if aim == records.NOWHERE else Vec(*point) if aim == records.AT_POINT else id
        match kind:
            case records.MOVE:
                found.append(orders.Move(tuple(map(read_link, LEGS.of(memory, record.leg_count)))))
            case records.STEER:
                found.append(orders.Steer(Vec(*point)))
            case records.FACE if aim == records.AT_ANGLES:
                found.append(orders.Turn(*point[:2]))
            case records.SHOOT if aim == records.ALONG_VIEW:
                found.append(orders.Fire(second, charge))
            case records.FACE:
                found.append(orders.Face(target))
            case records.SHOOT:
                found.append(orders.Shoot(target, second, charge, aim == records.AT_PROJECTILE))
            case records.SWITCH:
                found.append(orders.Switch(names.weapons[name]))
            case records.JUMP:
                found.append(orders.Jump(second))
            case records.DODGE:
                found.append(orders.Dodge(Vec(*point), second))
            case records.START_COMBO:
                found.append(orders.StartCombo(names.combos[name]))
            case _:
                found.append(orders.Throw() if kind == records.THROW else orders.Respawn())
    return found


class GivenOrders(Mapping[int, Sequence[orders.Order]]):
    """The orders of this tick, by living bot. They are read only if somebody looks."""

    def __init__(self, teams: Iterable[TeamRecords], names: Names) -> None:
        pairs = (pair for team in teams for pair in zip(team.percepts, team.orders, strict=True))
        self.records, self._names = {given.player: given for percept, given in pairs if percept.alive}, names

    def __getitem__(self, player: int) -> Sequence[orders.Order]:
        return read_orders(self.records[player], self._names)

    def __contains__(self, player: object) -> bool:
        return player in self.records

    def __iter__(self) -> Iterator[int]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)
