"""One connection to the observer port, which is told what one client's bot sees and does."""

from fireteam.game.modes.mode import SOON
from fireteam.game.percept import Percept
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol import observer as o
from fireteam.worlds.gamebots.protocol.classes import WEAPONS
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS
from fireteam.worlds.gamebots.protocol.values import Command, Line, Message
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.batches import Viewer
from fireteam.worlds.gamebots.server.clients import ClientBot
from fireteam.worlds.gamebots.server.game import ServedGame
from fireteam.worlds.gamebots.server.item_classes import rounds
from fireteam.worlds.gamebots.server.session import Session
from fireteam.worlds.gamebots.server.wire import Wire

_PASSED_ON = (
    *(m.SPW, m.DIE, m.KIL, m.DAM, m.HIT, m.AIN, m.IPK, m.CWP, m.THROWN, m.WAL, m.BMP, m.FAL, m.LAND),
    *(m.HRN, m.HRP, m.VMS, m.VMT, m.JOIN, m.LEFT, m.PAUSED, m.RESUMED, m.GAMERESTART),
)
_Part = type[Command]  # of a batch, by the command that asks for it alone
_encode = o.OBSERVER.encode


class ObserverSession(Session):
    def __init__(self, game: ServedGame, wire: Wire) -> None:
        super().__init__(game, wire)
        self._watched: ClientBot | None = None
        self._parts: dict[_Part, bool] = dict.fromkeys((o.GAME, o.SELF, o.SEE, o.SPECIAL), True)
        self._tells_news = True
        self._every, self._next_at = 1.0, 0.0  # game seconds
        self._adrenaline: int | None = None

    def take_turn(self) -> None:
        super().take_turn()
        if self.wire.closing:
            self._let_go()
        elif self._watched and self.game.bot_of(self._watched.player) is not self._watched:
            self._let_go()
            self.wire.send_bytes(o.LOST_CHILD)

    def after_step(self) -> None:
        if not self._watched:
            return
        if percept := self._percept():
            before, self._adrenaline = self._adrenaline, percept.me.adrenaline
            if before is not None and self._adrenaline > before:
                self._tell(o.ADG(amount=self._adrenaline - before))
        now = self.served.time
        if now >= self._next_at - SOON and any(self._parts.values()):
            self._next_at = now + self._every
            parts = (self._part(part, False) for part, wanted in self._parts.items() if wanted)
            self.wire.offer(b"".join([_encode([m.BEG(time=now)]), *parts, _encode([m.END(time=now)])]))

    def _shake_hands(self) -> None:
        self.wire.send(m.SHS(), self.game.info())
        self.wire.send_bytes(lists.players(self.served, with_bodies=True))
        self.wire.send(m.EHS())

    def _obey(self, command: Command) -> None:
        match command:
            case c.PING():
                self.wire.send(m.PONG())
            case c.GETPLRS():
                self.wire.send_bytes(lists.players(self.served, with_bodies=True))
            case o.INIT():
                self._watch(command)
            case o.CONF():
                self._configure(command)
            case o.DISC():
                self._let_go()
            case o.GAME() | o.SELF() | o.SEE() | o.SPECIAL():
                self.wire.send_bytes(self._part(type(command), True))
            case o.ALL():
                self.wire.send_bytes(b"".join(self._part(part, True) for part in (o.SELF, o.SEE, o.SPECIAL)))
            case _:
                super()._obey(command)

    def _watch(self, command: o.INIT) -> None:
        """As in the mod, the game's own bots cannot be observed."""
        id, name = (command.id or "").lower(), (command.name or "").lower()
        players = self.served.players.values()
        player = next((each for each in players if id == each.id.lower() or name == each.name.lower()), None)
        if player is None:
            self.wire.send_bytes(o.UNKNOWN_PLAYER)
            return
        self._let_go()
        if not (bot := self.game.bot_of(player)):
            self.wire.send(o.ERROR())
            return
        self._watched, self._next_at, self._adrenaline = bot, 0.0, None
        bot.observers.append(self._notice)
        if me := bot.body.state:
            self.wire.send(Viewer(bot.body).own_state(me))

    def _let_go(self) -> None:
        if self._watched:
            self._watched.observers.remove(self._notice)
        self._watched = None

    def _configure(self, command: o.CONF) -> None:
        for seconds in (command.update_time, command.update):
            self._every = self._every if seconds is None else seconds
        self._next_at = min(self._next_at, self.served.time + self._every)
        wishes = command.game, command.self_, command.see, command.special
        for part, wish in zip(self._parts, wishes, strict=True):
            if (wanted := wish if command.all is None else command.all) is not None:
                self._parts[part] = wanted
        self._tells_news = self._tells_news if command.async_ is None else command.async_

    def _notice(self, line: Line) -> None:
        """A line to or from the watched bot."""
        match line:
            case c.SHOOT():
                self._tell(o.SHOOT(alt=bool(line.alt)))
            case c.STOPSHOOT():
                self._tell(o.STOPSHOOT(alt=False))
            case c.JUMP():
                self._tell(o.JUMP(double_jump=bool(line.double_jump)))
            case c.COMBO():
                self._tell(o.COMBO(type=line.type))
            case Message() if isinstance(line, _PASSED_ON):
                self._tell(line)

    def _tell(self, message: Message) -> None:
        if self._tells_news:
            self.wire.offer(_encode([message]))  # a bot that floods the server must not bury its observer

    def _percept(self) -> Percept | None:
        return self.served.percepts.get(self._watched.body.seat) if self._watched else None

    def _part(self, part: _Part, asked: bool) -> bytes:
        """When it was asked for, each of its lists has a line before and after it."""
        served, percept = self.served, self._percept()
        if self._watched and part is o.GAME:
            return _encode([self.game.info()])
        if not (self._watched and percept):
            return b""
        viewer, me, first = Viewer(self._watched.body), percept.me, b""
        if part is o.SELF:
            first = _encode([viewer.own_state(me)])
            weapons = (
                o.MYINV(
                    served.inventory_id(WEAPONS[name]), WEAPONS[name], *rounds(served.rules, name, me.ammo)
                )
                for name in me.weapons
            )
            found = {"MYINV": _encode(weapons)}
        elif part is o.SEE:
            found = viewer.sights(percept) | {"VEH": b""}
        else:
            points = ((served.nav_graph.dom_points[name], each) for name, each in percept.points.items())
            owners = (
                o.DOM(point.id, point.position, True, TEAMS.get(each.owner or "", NO_TEAM))
                for point, each in points
                if each.visible
            )
            found = {"FLG": _encode(viewer.flags(percept)), "BOM": b"", "DOM": _encode(owners)}
        framed = (f"S{name}\r\n".encode() + lines + f"E{name}\r\n".encode() for name, lines in found.items())
        return first + b"".join(framed if asked else found.values())
