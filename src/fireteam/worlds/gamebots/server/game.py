"""The server's state, and whatever concerns more than one connection. It knows no clock."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, Self

import msgspec

from fireteam.game.orders import Respawn
from fireteam.game.settings import Settings
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import item_of
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.observer import HELLO_OBSERVER
from fireteam.worlds.gamebots.protocol.ports import BOT_PORT, CONTROL_PORT, Ports
from fireteam.worlds.gamebots.protocol.units import radians
from fireteam.worlds.gamebots.protocol.values import Message, Rotator
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.batches import scores
from fireteam.worlds.gamebots.server.chat import relay
from fireteam.worlds.gamebots.server.clients import Client, ClientBot
from fireteam.worlds.gamebots.server.navpoints import map_title
from fireteam.worlds.gamebots.server.served_match import Hosted, ServedMatch, ServedPlayer
from fireteam.worlds.gamebots.server.wire import Wire

MOST_BOTS, MOST_CONTROLS, MOST_OBSERVERS = 32, 10, 16  # connections, as in the game


class Host(Protocol):
    """Whoever supplies the matches."""

    settings: Settings  # of the first
    maps: Sequence[str]  # that a client may change to

    def open(self, settings: Settings) -> Hosted: ...


class ServedGame:
    def __init__(
        self,
        host: Host,
        speed: float = 1.0,
        password: str = "",
        cheats: bool = True,
        log: Callable[[str], object] = lambda _: None,
        wait_for: int = 0,
    ) -> None:
        self.speed, self.password, self.cheats, self._log = speed, password, cheats, log
        self._host, self._wait_for = host, wait_for
        self.ports = Ports(BOT_PORT, CONTROL_PORT)  # as told in the handshake
        self.served = ServedMatch(host.open, host.settings)
        # A name from the wire is only ever a key of this table.
        self.maps = {map_title(host.settings.mode, name): name for name in host.maps}
        self.maps[self.served.nav_graph.title] = host.settings.map
        self.bot_sessions: list[Client] = []
        self.control_sessions: list[Client] = []
        self._observers: list[Client] = []
        self.bots_locked = self.controls_locked = False
        self._all_paused = self._bots_paused = False
        self._leaving: list[Wire] = []  # with last words to send

    @property
    def paused(self) -> bool:
        return self._all_paused or self._bots_paused

    @property
    def waiting(self) -> bool:
        """For enough clients to begin the match."""
        return not self.served.time and sum(1 for _ in self._bots()) < self._wait_for

    def connect_bot(self, open_session: Callable[[Self, Wire], Client], wire: Wire) -> None:
        if self.bots_locked:
            wire.drop()
        elif len(self.bot_sessions) >= MOST_BOTS or not self.served.world.vacancies():
            wire.send(m.HELLO_BOT(server_full=True))
            self._close(wire, "the server is full. Try again when somebody has left")
        else:
            wire.send(m.HELLO_BOT())
            self.bot_sessions.append(open_session(self, wire))

    def connect_control(self, open_session: Callable[[Self, Wire], Client], wire: Wire) -> None:
        if self.controls_locked or len(self.control_sessions) >= MOST_CONTROLS:
            wire.drop()
        else:
            wire.send(m.HELLO_CONTROL_SERVER())
            self.control_sessions.append(open_session(self, wire))

    def connect_observer(self, open_session: Callable[[Self, Wire], Client], wire: Wire) -> None:
        if len(self._observers) >= MOST_OBSERVERS:
            wire.drop()
        else:
            wire.send(HELLO_OBSERVER())
            self._observers.append(open_session(self, wire))

    def listen(self) -> None:
        """Give each connection its turn."""
        for session in self._sessions():
            session.take_turn()
        self._remove_closing()

    def step(self) -> None:
        for bot in self._bots():
            bot.body.before_step()
        self.served.step()
        for session in self._sessions():
            session.after_step()
        if self.served.world.over:
            self._end_match()

    def flush(self) -> None:
        for wire in (*(session.wire for session in self._sessions()), *self._leaving):
            wire.flush()
        self._leaving = [wire for wire in self._leaving if not wire.closed]

    def close(self) -> None:
        self._close_all([m.FIN()])
        self.flush()
        for wire in self._leaving:
            wire.drop()
        self.served.hosted.close()

    def info(self) -> m.NFO:
        info = lists.game_info(self.served)
        info.game_paused, info.bots_paused = self._all_paused, self._bots_paused
        return info

    def bot_of(self, player: ServedPlayer) -> ClientBot | None:
        return next((bot for bot in self._bots() if bot.player is player), None)

    def _tell_controls(self, data: bytes) -> None:
        for session in self.control_sessions:
            if session.trusted:
                session.wire.send_bytes(data)

    def offer_to_controls(self, data: bytes) -> None:
        for session in self.control_sessions:
            if session.trusted:
                session.wire.offer(data)

    def admit(
        self, name: str | None, team: int | None, skill: int | None, address: str | None
    ) -> ServedPlayer | None:
        """A client from `address`, or with None one of the host's own bots."""
        player = self.served.admit(name, team, skill, is_client=address is not None)
        if player:
            self._announce(m.JOIN(id=player.id, name=player.name))
            team_name = f" on {player.seat.side}" if self.served.has_teams else ""
            self._log(f"{player.name} joined{team_name}" + (f", from {address}." if address else "."))
        return player

    def kick(self, player: ServedPlayer) -> None:
        for session in self.bot_sessions:
            if session.bot and session.bot.player is player:
                session.wire.send(m.FIN())
                session.wire.close()
                session.forget_bot()
        self._dismiss(player)

    def kill(self, player: ServedPlayer) -> None:
        self.served.world.order(player.seat.id, Respawn())
        self._tell_news(player)

    def respawn(self, player: ServedPlayer, position: Vec | None, rotation: Rotator | None) -> None:
        self.kill(player)
        place = position if position and any(position) else None
        self.served.world.spawn(player.seat.id, place, radians(rotation.yaw) if rotation else 0.0)
        self._tell_news(player)

    def give(self, player: ServedPlayer, pickup_class: str | None) -> None:
        if (item := item_of(pickup_class)) in self.served.rules.items:
            self.served.world.give(player.seat.id, item)
            self._tell_news(player)

    def hand_over(self, giver: ServedPlayer, command: c.GIVEINV) -> None:
        served, bot = self.served, self.bot_of(giver)
        taker, weapon = served.players.get(command.target or ""), served.weapon_with_id(command.item_id)
        if bot and taker and weapon and served.world.hand_over(giver.seat.id, taker.seat.id, weapon):
            bot.lose_weapon(weapon)
            self._tell_news(taker)

    def set_vitals(self, player: ServedPlayer, health: int | None, adrenaline: int | None) -> None:
        rules, world = self.served.rules, self.served.world
        if world.capabilities.cheats and world.body(player.seat.id):
            health = health if health and 1 <= health <= rules.max_health else None
            adrenaline = adrenaline if adrenaline and 1 <= adrenaline <= rules.max_adrenaline else None
            world.cheats().set_vitals(player.seat.id, health, None, adrenaline)

    def change_team(self, player: ServedPlayer, team: int | None) -> None:
        if team is None or not self.served.has_teams:
            return
        stays, bot = team == self.served.team_of(player), self.bot_of(player)
        self._tell_news(player)
        success = stays or self.served.change_team(player, team)
        if bot:
            if success and not stays:
                bot.lose_body()
            bot.send([m.TEAMCHANGE(success=success, desired_team=team)])
        self._tell_controls(encode([m.TEAMCHANGE(id=player.id, success=success, desired_team=team)]))

    def chat(self, command: c.MESSAGE, sender: ServedPlayer | None) -> None:
        relay(self.served, self._bots(), command, sender)

    def pause(self, command: c.PAUSE) -> None:
        """With no people to play on, pausing the bots pauses everything."""
        before = self.paused
        if command.pause_all is not None:
            self._all_paused = command.pause_all
        if command.pause_bots is not None:
            self._bots_paused = command.pause_bots
        if self.paused != before:
            self._announce(m.PAUSED() if self.paused else m.RESUMED(), self.info())

    def restart(self) -> None:
        self._announce(m.GAMERESTART(started=True))
        self.served.restart()
        for bot in self._bots():
            bot.lose_body()
        self._announce(m.GAMERESTART(finished=True))

    def change_map(self, title: str) -> None:
        if title in self.maps:
            self._log(f"The map changes to {title}.")
            self._start_afresh(self.maps[title], m.MAPCHANGE(map_name=title))

    def _end_match(self) -> None:
        served = self.served
        names = {each.seat.side: each.name for each in served.players.values() if not served.has_teams}
        sides = names or {side: side for side in served.settings.sides}
        score = ", ".join(f"{name} {served.world.scores[side]}" for side, name in sides.items())
        self._log(f"The match is over: {score}.")
        last = encode([m.BEG(time=served.time)]) + scores(served) + encode([m.END(time=served.time)])
        self._tell_controls(last)
        self._start_afresh(served.settings.map)

    def _start_afresh(self, map: str, *last_words: Message) -> None:
        """A new match, to which everybody must connect again."""
        self._close_all([*last_words, m.FIN()])
        self.flush()
        served = ServedMatch(self._host.open, msgspec.structs.replace(self._host.settings, map=map))
        self.served.hosted.close()
        self.served = served
        self._all_paused = self._bots_paused = self.bots_locked = self.controls_locked = False

    def _close_all(self, last_words: Sequence[Message]) -> None:
        for session in self._sessions():
            session.wire.send(*last_words)
            self._close(session.wire)
        self.bot_sessions, self.control_sessions, self._observers = [], [], []

    def _remove_closing(self) -> None:
        for session in self._sessions():
            if session.wire.closing:
                self._close(session.wire)
                if session.bot:
                    self._dismiss(session.bot.player)
        for sessions in (self.bot_sessions, self.control_sessions, self._observers):
            sessions[:] = [session for session in sessions if not session.wire.closing]

    def _close(self, wire: Wire, fault: str = "") -> None:
        wire.close(fault)
        self._leaving.append(wire)
        if wire.fault:
            self._log(f"The client at {wire.address} was dropped: {wire.fault}.")

    def _dismiss(self, player: ServedPlayer) -> None:
        self.served.dismiss(player)
        self._announce(m.LEFT(id=player.id, name=player.name))
        self._log(f"{player.name} left.")

    def _tell_news(self, player: ServedPlayer) -> None:
        if bot := self.bot_of(player):
            bot.tell_news()

    def _announce(self, *messages: Message) -> None:
        for bot in self._bots():
            bot.send(messages)
        self._tell_controls(encode(messages))

    def _bots(self) -> Iterable[ClientBot]:
        return [session.bot for session in self.bot_sessions if session.bot]

    def _sessions(self) -> list[Client]:
        return [*self.control_sessions, *self.bot_sessions, *self._observers]
