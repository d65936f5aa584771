"""One connection to the control port."""

import math

import msgspec

from fireteam.game.modes.mode import SOON
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import item_of
from fireteam.worlds.gamebots.protocol.units import FASTEST, SLOWEST
from fireteam.worlds.gamebots.protocol.values import Command
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.batches import control_batch
from fireteam.worlds.gamebots.server.served_match import ServedPlayer
from fireteam.worlds.gamebots.server.session import Session, control_message

_BATCH_SECONDS, _HEARTBEAT_SECONDS = 0.1, 1.0  # of game time


class ControlSession(Session):
    _next_at = math.inf  # until READY
    _export: c.STARTPLRS | None = c.STARTPLRS()  # None after ENDPLRS

    def after_step(self) -> None:
        now = self.served.time
        if now >= self._next_at - SOON:
            self._next_at = now + (_HEARTBEAT_SECONDS if self._export is None else _BATCH_SECONDS)
            if self._export is None:
                self.wire.send(m.ALIVE(time=now))
            else:
                self.wire.offer(control_batch(self.served, self._shows))

    def _shows(self, player: ServedPlayer) -> bool:
        assert self._export is not None
        return (self._export.gb_bots if player.is_client else self._export.unreal_bots) is not False

    def _shake_hands(self) -> None:
        game = self.game
        self.wire.send_bytes(lists.handshake(self.served, game.info(), game.ports, for_control=True))
        self._next_at = 0.0

    def _obey(self, command: Command) -> None:
        game = self.game
        match command:
            case c.PING():
                self.wire.send(m.PONG())
            case c.GETMAPS():
                self.wire.send(m.SMAP(), *(m.IMAP(name=title) for title in game.maps), m.EMAP())
            case c.CHANGEMAP():
                game.change_map(command.map_name or "")
            case c.GETPLRS():
                self.wire.send_bytes(lists.players(self.served, with_bodies=True))
            case c.STARTPLRS():
                self._export, self._next_at = command, 0.0
            case c.ENDPLRS():
                self._export = None
            case c.ADDBOT():
                self._add_bot(command)
            case c.CLEAR():
                for client in [each for each in self.served.players.values() if each.is_client]:
                    game.kick(client)
            case c.SPAWNACTOR() if command.location and (item := item_of(command.type)):
                self.served.world.cheats().place_item(item, command.location)
            case c.PAUSE():
                game.pause(command)
            case c.SETGAMESPEED() if command.speed and 0.01 <= command.speed <= FASTEST:
                game.speed = max(command.speed, SLOWEST)
            case c.CONFGAME():
                self._configure_game(command)
            case c.SETPASS():
                game.password = command.password or ""
            case c.SETLOCK():
                if command.bot_server is not None:
                    game.bots_locked = command.bot_server
                if command.control_server is not None:
                    game.controls_locked = command.control_server
            case c.MESSAGE():
                game.chat(command, None)
            case c.SENDCTRLMSG():
                for session in game.bot_sessions:
                    if session.bot and (command.send_all or command.bot_id == session.bot.player.id):
                        session.wire.offer(control_message(command))
            case c.TRACE() | c.FTRACE():
                self._trace(command, command.from_, None)
            case _ if player := self.served.players.get(getattr(command, "id", None) or ""):
                self._handle_player(player, command)
            case _:
                super()._obey(command)

    def _handle_player(self, player: ServedPlayer, command: Command) -> None:
        game = self.game
        match command:
            case c.CONF() if bot := game.bot_of(player):
                bot.configure(command, from_control=True)
            case c.ADDINV():
                game.give(player, command.type)
            case c.CHATRR():
                game.set_vitals(player, command.health, command.adrenaline)
            case c.RESPAWN():
                game.respawn(player, command.start_location, command.start_rotation)
            case c.CHANGETEAM():
                game.change_team(player, command.team)
            case c.KILL():
                game.kill(player)
            case c.KICK():
                game.kick(player)

    def _add_bot(self, command: c.ADDBOT) -> None:
        usual = self.served.settings.blue_skill if command.team == 1 else self.served.settings.red_skill
        skills = range(1, len(self.served.rules.skills))
        skill = command.skill if command.skill and command.skill in skills else usual
        if player := self.game.admit(command.name, command.team, skill, None):
            self.game.respawn(player, command.start_location, command.start_rotation)

    def _configure_game(self, command: c.CONFGAME) -> None:
        goal, minutes = command.goal_score or 0, command.time_limit or 0
        changes = {
            "weapons_stay": command.weapon_stay,
            "weapon_throwing": command.weapon_throwing,
            "score_limit": goal if goal > 0 else None,
            "minutes": min(minutes, lists.ENDLESS) if minutes > 0 else None,
        }
        given = {name: value for name, value in changes.items() if value is not None}
        self.served.world.change_settings(msgspec.structs.replace(self.served.settings, **given))
        if command.restart:
            self.game.restart()
