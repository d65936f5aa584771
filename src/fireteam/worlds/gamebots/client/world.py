"""A GameBots2004 server as a `World`."""

import contextlib
import functools
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from fireteam.common.errors import InputError
from fireteam.common.progress import explain_wait
from fireteam.game.events import Damaged, Spawned
from fireteam.game.orders import Order
from fireteam.game.overview import Happening, Overview
from fireteam.game.percept import Percept, Player
from fireteam.game.rules import Rules
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing, World, level_as_told
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.catalogue import WORLDS
from fireteam.worlds.gamebots.client import joining, opening, percepts
from fireteam.worlds.gamebots.client.avatar import Avatar
from fireteam.worlds.gamebots.client.connection.address import parse_address, read_password
from fireteam.worlds.gamebots.client.connection.batch import Batch
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.connection.wire import WireLog
from fireteam.worlds.gamebots.client.control import Control
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.level.link_file import LinkFile
from fireteam.worlds.gamebots.client.objectives import Flags, Points
from fireteam.worlds.gamebots.client.overview import Spectator
from fireteam.worlds.gamebots.client.referee import Referee
from fireteam.worlds.gamebots.client.rules import with_item_classes
from fireteam.worlds.gamebots.client.seating import Seating
from fireteam.worlds.gamebots.client.shots import Shots
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.gamebots.protocol.messages import PLR

_EARLY = 0.04  # game seconds by which a tick may come early, since the server's beat is uneven
_LATE = 0.3  # game seconds for which a tick waits for a bot's batch
_MOST_DRAINS = 50  # rounds of reading to catch up with a server that has run ahead


class GameBotsWorld(World):
    """UT99's subclass replaces `_settle`, `_reach`, `_rules` and `_join`."""

    capabilities = WORLDS["gamebots"].capabilities

    def __init__(self, settings: Settings, native_sides: Collection[str] = ()) -> None:
        self._address = address = parse_address(settings.world)
        self._playing = False
        self._percepts: dict[int, Percept] = {}
        settings, password = self._settle(settings), read_password()
        link_file = LinkFile(address.links) if address.links else None
        with contextlib.ExitStack() as cleanup:
            if log := WireLog(settings.log_wire) if settings.log_wire else None:
                cleanup.callback(log.close)
            self._hub = Hub(address, password, log)
            cleanup.callback(self._hub.close)
            self._first, handshake, self._control = self._reach(settings, native_sides)
            # A server on which others play is not ours to restart or to pause.
            in_charge = self._control if not handshake.players else None
            # The game's pickups read whether they stay as the map loads. Only our own server can change it.
            stay = settings.weapons_stay if in_charge and handshake.ports else None
            if stay is None and handshake.game.weapon_stay is not None:
                settings = replace(settings, weapons_stay=handshake.game.weapon_stay)
            seating = Seating(settings, native_sides, handshake.players, address.guests)
            rules = self._rules(handshake)
            if link_file and handshake.points:
                link_file.edit(handshake, rules.movement)
            self._game = game = RemoteGame(settings, rules, handshake, seating)
            opening.check_level(game.map.level, settings.traits.objectives, self._first)
            self._referee = Referee(game)
            if self._control:
                self._control.game = game
                cleanup.callback(self._control.tidy)
            if in_charge and (handshake.game.game_paused or handshake.game.bots_paused):
                in_charge.pause(False)
            self._avatars = self._join()
            restarted = bool(in_charge and in_charge.restart(stay))
            joining.await_batches(self._hub, self._control, self._avatars, since=game.now)
            if self._control and address.speed:
                self._control.set_speed(address.speed)
            self._begin(from_zero=restarted)
            if self._control and (in_charge or address.pause):
                self._control.pause(True)  # while the teams are made
                self._hub.flush()
            self._cleanup = cleanup.pop_all()
        level = level_as_told(game.map.level, settings)
        self.briefing = Briefing(settings, game.rules, level, tuple(seating.roster))

    @property
    def over(self) -> bool:
        return super().over or self._ended

    def percepts(self) -> Mapping[int, Percept]:
        return self._percepts

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        game = self._game
        if self._control:
            self._control.resume()
        if not self._playing:  # the time that it took to make the teams does not count
            self._drain()
            self._playing, self._began, self._ticked_at = True, game.now, game.now
        for avatar in self._avatars:
            if avatar.seat.id in self._percepts and not avatar.died:
                avatar.obey(orders.get(avatar.seat.id, ()))
        self._send_requests()
        self._await_tick()
        if self._control and self._ended:
            self._control.await_batch()  # with the score that ended the game
        if self._control and self._address.pause:
            self._control.pause(True)
            self._hub.flush()
        self._tick()
        self.briefing = self.briefing._replace(roster=game.seating.played())
        if self._ended:
            explain_wait("The server ended the game before the match's time was up.")

    def tallies(self) -> Sequence[Tally]:
        """Only our own bots' shots are known."""
        tallies = [replace(tally) for tally in self._referee.scoreboard.tallies]
        for avatar in self._avatars:
            tally = tallies[avatar.seat.id]
            tally.shots, tally.hits = avatar.shots.count, avatar.shots.hits
        return [tallies[seat.id] for seat in self.briefing.roster]

    def unused_seats(self) -> Collection[int]:
        return self._game.seating.unused()

    def overview(self) -> Overview:
        view = self._control.view if self._control else None
        # The control connection lists the dead too, but with no weapon.
        players = view.all(PLR) if view else []
        dead = [self._game.seating.seat_of(each.id) for each in players if not each.weapon]
        return self._spectator.overview(
            self.time,
            self._percepts,
            self._living(view, dead) if view else (),
            dict(self._flags.flags),
            self._points.as_seen(None),
            self.scores,
            self._happenings,
        )

    def drill(self, player: int) -> None:
        """It takes a few ticks. Without a control connection, the server must allow cheats."""
        next(avatar for avatar in self._avatars if avatar.seat.id == player).drilled = True

    def close(self) -> None:
        self._cleanup.close()

    def _settle(self, settings: Settings) -> Settings:
        return opening.settle(settings)

    def _reach(self, settings: Settings, natives: Collection[str]) -> tuple[Link, Handshake, Control | None]:
        return opening.reach(self._hub, self._address, settings, natives)

    def _rules(self, handshake: Handshake) -> Rules:
        return with_item_classes(load_rules()[0], handshake)

    def _join(self) -> list[Avatar]:
        make = functools.partial(Avatar, self._game, self._referee)
        return joining.join(self._hub, self._first, self._control, self._game, make)

    @property
    def _ended(self) -> bool:
        links = [avatar.link for avatar in self._avatars] or self._hub.links
        return all(link.finished for link in links)

    def _begin(self, *, from_zero: bool) -> None:
        """Forget what happened while the bots were joining."""
        game, referee = self._game, self._referee
        batches = self._take_batches()
        referee.update(batches)
        referee.begin(from_zero=from_zero)
        self._flags, self._points = Flags(game, referee), Points(game, referee)
        self._spectator = Spectator(game)
        self._flags.update(batches[-1:], quietly=True)
        self._points.update(batches[-1:], quietly=True)
        for avatar in self._avatars:
            avatar.events, avatar.later, avatar.died = [Spawned()], [], False
            avatar.shots = Shots(game.rules, avatar.seat.id)
        self._began, self._ticked_at, self.time = game.now, game.now, 0.0
        self._shown: dict[int, Batch] = {}  # by bot, the batch of its last percept
        self._tick()

    def _send_requests(self) -> None:
        avatars, control = self._avatars, self._control
        master = control.link if control and control.link.ready else None
        if link := master or next((avatar.link for avatar in avatars if avatar.view), None):
            link.send(*self._game.traces.requests(self._game.now))
        for avatar in avatars:
            avatar.supply(master or avatar.link)
        # Now or never: a server that has restarted may give such an id to somebody else.
        abandoned, self._referee.abandoned = self._referee.abandoned, []
        if master:
            master.send(*(commands.KICK(id) for id in abandoned if not self._game.seating.is_here(id)))

    def _is_fresh(self, avatar: Avatar) -> bool:
        return avatar.view is not None and avatar.view[0] is not self._shown.get(avatar.seat.id)

    def _await_tick(self) -> None:
        game, hub = self._game, self._hub
        due, clock, moved_at = self._ticked_at + game.settings.tick, game.now, hub.now()
        while not self._ended:
            if game.now >= due - _EARLY and game.now > self._ticked_at:
                self._drain()
                living = [avatar for avatar in self._avatars if avatar.view]
                if game.now >= due + _LATE or all(map(self._is_fresh, living)):
                    return
            hub.pump()
            if game.now != clock or (game.paused and any(link.ready for link in hub.links)):
                clock, moved_at = game.now, hub.now()
            elif hub.now() - moved_at > hub.timeouts.outage:
                if link := next((link for link in hub.links if not link.ready), None):
                    error = link.error()
                    raise InputError(f"the server is lost: {error.cause}", link.place, error.cure)
                raise InputError("the game's clock has stopped", self._first.place, "See the server's log")

    def _drain(self) -> None:
        for _ in range(_MOST_DRAINS):
            if not self._hub.pump(0.0):
                return

    def _take_batches(self) -> list[Batch]:
        batches, self._game.batches = self._game.batches, []
        return sorted(batches, key=lambda batch: batch.time)

    def _tick(self) -> None:
        game, referee, batches, before = self._game, self._referee, self._take_batches(), self.time
        referee.update(batches)
        self._flags.update(batches)
        self._points.update(batches)
        self._ticked_at, self.time = game.now, round(game.now - self._began, 3)
        if before < game.settings.seconds < self.time:
            self.time = game.settings.seconds
        self.scores = dict(referee.scoreboard.scores)
        timed = (
            replace(each, time=min(max(each.time - self._began, before), self.time))
            for each in referee.scoreboard.happenings
        )
        self._happenings: list[Happening] = sorted(timed, key=lambda each: each.time)
        referee.scoreboard.happenings = []
        # The server respawns at once, but a death costs a tick, so that a bot's lives stay apart.
        present = [avatar for avatar in self._avatars if self._is_fresh(avatar) and not avatar.died]
        absent = {avatar.seat.id for avatar in self._avatars if avatar not in present}
        self._percepts = {avatar.seat.id: self._percept(avatar, absent) for avatar in present}
        for avatar in self._avatars:
            avatar.died = False
        self._spectator.note(self.time, self._percepts, self._happenings)

    def _living(self, batch: Batch, absent: Collection[int | None]) -> list[Player]:
        """The batch's players, less those who have died since."""
        died_at = self._referee.died_at
        seen = percepts.players(self._game, batch)
        return [each for each in seen if each.id not in absent and died_at.get(each.id, -1.0) < batch.time]

    def _percept(self, avatar: Avatar, absent: set[int]) -> Percept:
        assert avatar.view
        game, (batch, me) = self._game, avatar.view
        self._shown[me.id] = batch
        players = self._living(batch, absent | {me.id})
        events, avatar.events = avatar.events, []
        return Percept(
            min(max(round(batch.time - self._began, 3), 0.0), self.time),
            me,
            players,
            percepts.projectiles(game, batch, me.position),
            *percepts.items(game, batch),
            percepts.sounds(game, batch, me, players, any(type(event) is Damaged for event in events)),
            percepts.flags(game, batch, self._flags.flags, {me.id, *(player.id for player in players)}),
            dict(self.scores),
            events,
            self._points.as_seen(batch),
        )
