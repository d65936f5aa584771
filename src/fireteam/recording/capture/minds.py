"""What a bot means to do, what it says, and what it believes."""

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.kernels.state import (
    ENEMIES,
    EVERYTHING,
    FLAGS,
    POSITION,
    RECENT,
    ContactRecord,
    MindRecord,
)
from fireteam.bots.memory import radio
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.common.records import Rows, bytes_of
from fireteam.game.flat import records as flat
from fireteam.game.flat.reading import LEGS, ORDERS
from fireteam.game.orders import Say
from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.recording import records
from fireteam.recording.capture.commanders import task_reader
from fireteam.recording.capture.plain import MAX_TEXT, as_text, maybe_xyz, xyz
from fireteam.recording.head import Xyz

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander

MAX_MESSAGES = 32  # from one bot in one tick

_VERBS = {flat.JUMP: "jump", flat.DODGE: "dodge", flat.RESPAWN: "respawn", flat.THROW: "throw"}
_CONTACTS = Rows(MindRecord, "contacts", ContactRecord, "look.position", "known_at", "visible")
_PATH = itemgetter(1)  # of a plan's name and path
_ROUTINE = [  # by the bits of the automatic reports
    tuple(name for bit, name in ((POSITION, "position"), (ENEMIES, "enemies"), (FLAGS, "flag")) if bits & bit)
    for bits in range(EVERYTHING + 1)
]


class MindWatch:
    def __init__(self, bot: Bot, commander: "Commander | None", roster: Sequence[Seat]) -> None:
        self.bot, self.id = bot, bot.id
        self._roster, self._state = roster, mind_of(bot)
        self._navigator, self._gunner = mind_of(bot).navigator, mind_of(bot).gunner
        self._paths = bot.engine.active_paths if isinstance(bot, PlanBot) else list
        self._tasks = task_reader(commander, bot)
        graph = bot.level.graph
        self._nodes: dict[tuple[float, ...], Xyz] = {node: xyz(node) for node in graph.nodes}
        self._link_ends = [self._nodes[link.end] for link in graph.links]
        self._route: tuple[Xyz, ...] = ()  # from the start of the standing move
        self._standing: dict[int, str] = {}  # by kind of order
        self._orders = self._state.orders
        self._memory = bytes_of(self._orders)

    def mind(self, now: float, messages: list[records.Message]) -> records.Mind:
        """After the bot has decided. What it has said is added to `messages`."""
        bot, mind, standing = self.bot, self._state, self._standing
        me, role = bot.me, bot.role
        done, texts = me.links_done, []
        if mind.record.event_kinds >> flat.SPAWNED & 1:
            self._route = ()
            standing.clear()
        for row in ORDERS.of(self._memory, self._orders.count):
            if (kind := row[0]) == flat.MOVE:
                self._route, done = self._route_of_move(), 0
                standing.pop(flat.STEER, None)
                texts.append("move" if self._route else "stop")
                continue
            texts.append(text := self._describe(*row))
            if kind in (flat.SHOOT, flat.FACE, flat.STEER):
                standing[kind] = text
                if row[4] == flat.NOWHERE and kind != flat.STEER:
                    del standing[kind]
        if mind.has_messages:
            messages += self._messages(now, [*mind.said(), *map(Say, mind.news())])
        destination, target = self._navigator.target, self._gunner.target
        return records.Mind(
            now,
            self.id,
            role if type(role) is str and len(role) <= MAX_TEXT else as_text(role),
            tuple(map(_PATH, self._paths())),
            None if destination is None else xyz(destination),
            () if destination is None else self._route[done:],
            target.id if type(target) is Contact else None,
            tuple(texts),
            tuple(standing.values()),
            self._tasks(),
            _ROUTINE[mind.record.to_report],
            me.weapons,
            dict(me.ammo),
        )

    def _route_of_move(self) -> tuple[Xyz, ...]:
        """A move holds only the next few links, so the rest is looked up as the navigator will."""
        navigator, nodes = self._navigator, self._nodes
        ends = [row[4:7] for row in LEGS.of(self._memory, self._orders.leg_count)]
        route = [nodes.get(end) or xyz(end) for end in ends]
        if route and navigator.record.has_target and not navigator.record.course.complete:
            last = self.bot.level.anchor(Vec(*ends[-1])).node
            route += map(
                self._link_ends.__getitem__, navigator.fixer.routes.links(last, navigator.record.goal)
            )
        return tuple(route)

    def _messages(self, now: float, said: Sequence[Say]) -> Iterator[records.Message]:
        for say in said[:MAX_MESSAGES]:
            yield records.Message(now, self.id, say.to, *self._wording(say.message))
        if len(said) > MAX_MESSAGES:
            yield records.Message(now, self.id, None, "user", f"… and {len(said) - MAX_MESSAGES} more")

    def _wording(self, message: object) -> tuple[str, str]:
        if type(message) is radio.ItemTaken:
            return (
                "item",
                f"took {self.bot.level.spots[message.spot].type}, back at {message.returns_at:.0f} s",
            )
        if type(message) is radio.PointFound:
            return "point", f"found {message.name}"
        if type(message) is radio.RoleRequest:
            return "role", f"take the role {as_text(message.role)}"
        if type(message) is radio.RadioOrder:
            return "order", message.kind
        return "user", as_text(message)

    def _describe(
        self, kind: int, name: int, second: bool, _: float, aim: int, id: int, *point: float
    ) -> str:
        if kind == flat.STEER:
            return f"steer to {math.degrees(math.atan2(point[1], point[0])) % 360:.0f}°"
        if aim == flat.AT_ANGLES:
            return f"turn to {math.degrees(point[0]):.0f}°, pitch {math.degrees(point[1]):.0f}°"
        if aim == flat.ALONG_VIEW:
            return f"shoot ahead{', secondary' * second}"
        if kind == flat.FACE:
            return f"face {self._name(aim, id, point)}"
        if kind == flat.SHOOT:
            return (
                "cease fire"
                if aim == flat.NOWHERE
                else f"shoot at {self._name(aim, id, point)}{', secondary' * second}"
            )
        if kind == flat.SWITCH:
            return f"switch to {self._state.names.weapons[name]}"
        if kind == flat.START_COMBO:
            return f"combo {self._state.names.combos[name]}"
        return "double " * second + _VERBS[kind]

    def _name(self, aim: int, id: int, point: Sequence[float]) -> str:
        if aim == flat.AT_PLAYER:
            return self._roster[id].name if id < len(self._roster) else f"player-{id}"
        if aim == flat.AT_POINT:
            return "({}, {}, {})".format(*xyz(point))
        return "a projectile" if aim == flat.AT_PROJECTILE else "ahead"


def beliefs_of(bot: Bot, now: float) -> records.Beliefs:
    mind = mind_of(bot)
    scores = mind.gunner.scores(bot.weapon_preferences)
    contacts = _CONTACTS.of(bytes_of(mind.record), len(mind.players.all))
    return records.Beliefs(
        now,
        bot.id,
        [
            records.Contact(id, xyz((x, y, z)), known_at, visible)
            for id, (x, y, z, known_at, visible) in enumerate(contacts)
            if known_at > now - RECENT and id != bot.id
        ],
        [records.Flag(it.side, it.state, maybe_xyz(it.position), it.holder) for it in mind.flags.values()],
        [
            records.Point(it.name, it.owner, maybe_xyz(it.position), it.resting)
            for it in mind.points.beliefs.values()
        ],
        [(spot, time) for spot, time in enumerate(mind.items.returns_at.tolist()) if time > now],
        [(it.weapon, it.secondary, float(f"{score:.4g}")) for it, score in scores.items()],
    )
