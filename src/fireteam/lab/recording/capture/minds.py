"""What a bot means to do, what it says, and what it believes."""

from collections.abc import Sequence

from fireteam.bots import radio
from fireteam.bots.bot import Bot
from fireteam.bots.contacts import RECENT, Contact
from fireteam.bots.plan_bot import PlanBot
from fireteam.bots.weapons import weapon_scores
from fireteam.game import orders
from fireteam.game.events import Spawned
from fireteam.game.orders import Face, Move, Order, Say, Shoot
from fireteam.geometry.vec import Vec
from fireteam.lab.match import Match
from fireteam.lab.recording import records
from fireteam.lab.recording.capture.commanders import task_reader
from fireteam.lab.recording.capture.plain import as_text, maybe_xyz, xyz
from fireteam.lab.recording.head import Xyz

MAX_MESSAGES = 32  # from one bot in one tick; as many of its orders are kept

_ROUTINE: dict[type, str] = {
    radio.Whereabouts: "position",
    radio.EnemiesSeen: "enemies",
    radio.FlagSeen: "flag",
}


class _Outbox(list[Say]):
    """Keeps a copy of what is said, since the squad has emptied the outbox before observers look."""

    def __init__(self) -> None:
        self.said: list[Say] = []

    def clear(self) -> None:
        self.said += self
        super().clear()


class MindWatch:
    def __init__(self, bot: Bot, match: Match) -> None:
        self.bot, self.id = bot, bot.id
        self._world = match.world
        self._outbox = bot._mind.outbox = _Outbox()
        self._tasks = task_reader(match.commanders.get(bot.side), bot)
        nodes = [xyz(node) for node in bot.level.graph.nodes]
        self._link_ends = [nodes[end] for end in bot.level.graph.ends.tolist()]
        self._route: list[Xyz] = []  # from the start of the standing move
        self._standing: dict[type, str] = {}

    def mind(self, now: float, given: Sequence[Order], messages: list[records.Message]) -> records.Mind:
        """After the bot has decided. What it has said is added to `messages`."""
        bot, me, standing = self.bot, self.bot.me, self._standing
        done, texts = me.links_done, []
        if Spawned in map(type, bot.percept.events):
            self._route = []
            standing.clear()
        for order in given:
            texts.append(text := self._describe(order))
            if type(order) is Move:
                self._route, done = self._route_of(order), 0
            elif type(order) is Shoot or type(order) is Face:
                standing[type(order)] = text
                if order.target is None:
                    del standing[type(order)]
        destination, target = bot._mind.navigator.target, bot._mind.gunner.target
        return records.Mind(
            now,
            self.id,
            as_text(bot.role),
            [path for _, path in bot.engine.active_paths()] if isinstance(bot, PlanBot) else [],
            maybe_xyz(destination),
            [] if destination is None else self._route[done:],
            target.id if type(target) is Contact else None,
            texts[:MAX_MESSAGES],
            list(standing.values()),
            self._tasks(),
            self._sort_mail(now, messages),
            me.weapons,
            dict(me.ammo),
        )

    def _route_of(self, move: Move) -> list[Xyz]:
        """A move holds only the next few links, so the rest is looked up as the navigator will."""
        route, navigator = [xyz(link.end) for link in move.links], self.bot._mind.navigator
        if route and navigator.target is not None and not navigator._complete:
            last = self.bot.level.anchor(move.links[-1].end).node
            route += [
                self._link_ends[link] for link in navigator.fixer.routes.links(last, navigator._goal.node)
            ]
        return route

    def _sort_mail(self, now: float, messages: list[records.Message]) -> list[str]:
        reports, count = [], 0
        for say in self._outbox.said:
            if routine := _ROUTINE.get(type(say.message)):
                if routine not in reports:
                    reports.append(routine)
            elif (count := count + 1) <= MAX_MESSAGES:
                messages.append(records.Message(now, self.id, say.to, *self._wording(say.message)))
        if count > MAX_MESSAGES:
            messages.append(records.Message(now, self.id, None, "user", f"… and {count - MAX_MESSAGES} more"))
        self._outbox.said.clear()
        return reports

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
        return "user", as_text(message)

    def _describe(self, order: Order) -> str:
        match order:
            case Move():
                return "move" if order.links else "stop"
            case Shoot(target=None):
                return "cease fire"
            case Shoot():
                target = "a projectile" if order.at_projectile else self._name(order.target)
                return f"shoot at {target}{', secondary' * order.secondary}"
            case Face():
                return f"face {self._name(order.target)}"
            case orders.Switch():
                return f"switch to {order.weapon}"
            case orders.StartCombo():
                return f"combo {order.combo}"
            case orders.Jump(double=True) | orders.Dodge(double=True):
                return f"double {type(order).__name__.lower()}"
        return type(order).__name__.lower()

    def _name(self, target: int | Vec | None) -> str:
        if target is None:
            return "ahead"
        return self._world.briefing.roster[target].name if isinstance(target, int) else str(xyz(target))


def beliefs_of(bot: Bot, now: float) -> records.Beliefs:
    mind = bot._mind
    return records.Beliefs(
        now,
        bot.id,
        [
            records.Contact(each.id, xyz(each.position), each.known_at, each.visible)
            for each in mind.players.all
            if each.known_at > now - RECENT and each.id != bot.id
        ],
        [records.Flag(it.side, it.state, maybe_xyz(it.position), it.holder) for it in mind.flags.values()],
        [records.Point(it.name, it.owner, maybe_xyz(it.position), it.resting) for it in mind.points.values()],
        [(spot, time) for spot, time in enumerate(mind.items.returns_at) if time > now],
        [(it.weapon, it.secondary, float(f"{score:.4g}")) for it, score in weapon_scores(bot).items()],
    )
