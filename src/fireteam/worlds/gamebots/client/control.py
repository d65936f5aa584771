"""The control connection: the spectator's view, and the say over the server."""

from fireteam.common.errors import InputError, unknown
from fireteam.game.world import Seat
from fireteam.worlds.gamebots.client.connection.batch import Batch, Batcher
from fireteam.worlds.gamebots.client.connection.handshake import is_map
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.protocol import commands, messages
from fireteam.worlds.gamebots.protocol.values import Message

_UPDATE_SECONDS = 0.1
_NO_LIMIT = 99_999  # points, and minutes; the mod ignores a limit of 0


class Control:
    def __init__(self, hub: Hub, link: Link) -> None:
        self._hub, self.link = hub, link
        self.game: RemoteGame | None = None
        self.view: Batch | None = None
        self._batcher = Batcher(_UPDATE_SECONDS)
        self._maps: list[str] = []
        self._maps_listed = self._paused = self._sped = False
        self._natives: list[Seat] = []
        link.attach(self, "control")

    def joined(self) -> None:
        self.link.send(commands.STARTPLRS(humans=True, gb_bots=True, unreal_bots=True))

    def hear(self, message: Message) -> None:
        if batch := self._batcher.feed(message):
            if self.game and not (self.game.paused and self.view and batch.time == self.view.time):
                self.view = batch
                self.game.add(batch)
        elif isinstance(message, messages.IMAP):
            self._maps += [message.name] if message.name and not self._maps_listed else []
        elif isinstance(message, messages.EMAP):
            self._maps_listed = True
        elif self.game:
            self.game.hear(message)

    def act(self) -> None:
        pass

    def lost(self) -> None:
        self.view = None

    def await_batch(self) -> None:
        """One that is later than all so far, unless the connection has ended."""
        game, link = self.game, self.link
        assert game
        since = game.now
        self._hub.until(lambda: game.now > since or link.finished or not link.ready, self._hub.timeouts.brief)

    def change_map(self, wanted: str) -> None:
        """The server then closes every connection."""
        self.link.send(commands.GETMAPS())
        if not self._hub.until(lambda: self._maps_listed, self._hub.timeouts.answer):
            cure = "Start it on the map instead"
            raise InputError("the server does not list its maps", self.link.place, cure)
        name = next((name for name in self._maps if is_map(wanted, name)), None)
        if name is None:  # the server would ignore it in silence
            raise unknown("map", wanted, self._maps, self.link.place)
        self.link.send(commands.CHANGEMAP(name))
        if not self._hub.until(lambda: self.link.finished or not self.link.ready, self._hub.timeouts.outage):
            cure = "Start it on the map instead"
            raise InputError("the server did not change its map", self.link.place, cure)

    def add_native(self, seat: Seat) -> None:
        assert self.game
        seating = self.game.seating
        seating.expected[seat.name] = seat.id
        self._natives.append(seat)
        self.link.send(commands.ADDBOT(seat.name, skill=seat.skill, team=seating.team_of(seat)))
        if not self._hub.until(lambda: seating.id_of(seat.id), self._hub.timeouts.answer):
            cure = "Lower the size, or raise the server's MaxPlayers"
            raise InputError(f"the server did not add the native bot {seat.name}", self.link.place, cure)

    def restart(self, weapons_stay: bool | None) -> bool:
        """The limits are ours to keep, since the server's clock includes joining and it plays a tie on."""
        game = self.game
        assert game
        settings, before = game.settings, game.restarts
        rules = commands.CONFGAME(goal_score=_NO_LIMIT, time_limit=_NO_LIMIT)
        rules.weapon_stay, rules.weapon_throwing = weapons_stay, settings.weapon_throwing
        self.link.send(rules, commands.CONFGAME(restart=True))  # in one command, the restart would come first
        return self._hub.until(lambda: game.restarts > before, self._hub.timeouts.answer)

    def set_speed(self, speed: float) -> None:
        self._sped = True
        self.link.send(commands.SETGAMESPEED(speed))

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self.link.send(commands.PAUSE(pause_bots=False, pause_all=paused))

    def resume(self) -> None:
        """End a pause of our own."""
        if self._paused:
            self.pause(False)

    def tidy(self) -> None:
        """Leave the server running, at its usual speed and without our native bots."""
        self.resume()
        if self._sped:
            self.link.send(commands.SETGAMESPEED(1.0))
        for seat in self._natives:
            if self.game and (id := self.game.seating.id_of(seat.id)):
                self.link.send(commands.KICK(id))
