"""OpenArena as a `World`."""

import contextlib
import math
import os
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np

from fireteam.common.errors import InputError
from fireteam.game.orders import Order
from fireteam.game.overview import Happening, Overview
from fireteam.game.percept import Percept
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing, World, level_as_told
from fireteam.levels.quake.game_maps import find_files
from fireteam.levels.quake.install import find_game
from fireteam.levels.quake.real_level import load_native_level
from fireteam.worlds.catalogue import WORLDS
from fireteam.worlds.openarena.body.pilot import Pilot
from fireteam.worlds.openarena.domination import Domination, rules_for
from fireteam.worlds.openarena.drill import POWERUPS, Drill
from fireteam.worlds.openarena.overview import Spectator
from fireteam.worlds.openarena.percepts import Perceiver
from fireteam.worlds.openarena.protocol.client import FRAME_MS, Controls
from fireteam.worlds.openarena.protocol.demo import Demo
from fireteam.worlds.openarena.referee import Referee
from fireteam.worlds.openarena.rules import item_types, load_rules
from fireteam.worlds.openarena.seating import Seating
from fireteam.worlds.openarena.server import setup
from fireteam.worlds.openarena.server.gamelog import DamageLog, GameLog
from fireteam.worlds.openarena.server.process import HOST
from fireteam.worlds.openarena.server.session import Session
from fireteam.worlds.openarena.tracking.gunfire import Gunfire
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker
from fireteam.worlds.openarena.tracking.sightings import Sightings

_SPECTATORS_ANSWER_MS = 250  # often enough for the server to keep sending them differences
_CROWD = 10  # players beyond which those differences would often need two packets, and come late
_LOG_LEAD_MS = 1000  # by which the log may be ahead of the snapshots


class OpenArenaWorld(World):
    capabilities = WORLDS["openarena"].capabilities

    def __init__(self, settings: Settings, native_sides: Collection[str] = ()) -> None:
        if os.name != "posix":
            cure = "Use Linux, or WSL"
            raise InputError("Fireteam cannot run an OpenArena server on this system", cure=cure)
        settings, install = setup.settle(settings, native_sides), find_game()
        rules, game = load_rules(settings.traits.variant())
        name = settings.map or WORLDS["openarena"].default_maps[settings.mode]
        level = load_native_level(name, settings.traits.variant(), rules.movement, item_types(rules))
        rules = rules_for(level, rules) if level.points else rules
        roster = setup.seats(settings, native_sides)
        self.briefing = Briefing(settings, rules, level_as_told(level, settings), roster)
        self._game, self._install, self._files, self._points = game, install, find_files(name), level.points
        self._banned: Sequence[str] = ()  # types of item
        self._earlier_cpu_seconds = 0.0  # of a server that a drill replaced
        self._open()
        if settings.port:
            print(f"To join, run: openarena +connect {HOST}:{settings.port}", file=sys.stderr, flush=True)

    def _open(self) -> None:
        briefing, game = self.briefing, self._game
        settings, rules, level, roster = briefing
        with contextlib.ExitStack() as cleanup:
            self._session = session = Session(settings.seed, realtime=settings.realtime)
            cleanup.callback(session.close)
            self.server = session.server
            bans = {f"disable_item_{name}": 1 for name in self._banned}
            variables = setup.variables(settings, roster) | bans
            session.start(self._install, settings.port, variables, self._files)
            connections = setup.prepare(session, roster)
            if settings.demo:
                demo = Demo(Path(settings.demo))
                demo.save()  # a file that cannot be written shows now, not after the match
                cleanup.callback(demo.save)
                ours = (connections[seat.id] for seat in roster if seat.driver == "team")
                next(ours, connections[0]).on_message = demo.add
            seating = self._seating = Seating(roster, connections, session.tell)
            connections[0].on_configstring = seating.notice
            setup.join(session, settings, roster)
            self._log = cleanup.enter_context(contextlib.closing(GameLog(self.server.folder / "games.log")))
            domination = Domination(briefing, self._points, self._log.read())
            self.trackers = [PlayerTracker(each.inbox, rules, game) for each in connections]  # by id
            spots = np.array([(*spot.position, game.item_numbers[spot.type]) for spot in level.spots], float)
            self._pilots = {
                seat.id: Pilot(briefing, game, seat, tracker, connection, spots.reshape(-1, 4), seating.slots)
                for seat, tracker, connection in zip(roster, self.trackers, connections, strict=True)
                if seat.driver == "team"
            }
            self._spectators = [each for id, each in enumerate(connections) if id not in self._pilots]
            self._referee = Referee(briefing, game, seating, self.trackers, connections[0], domination)
            self._perceiver = Perceiver(briefing, game, seating, self._referee)
            self.time, self.scores = 0.0, self._referee.scoreboard.scores
            self._drills: dict[int, Drill] = {}
            self._onlookers: tuple[Gunfire, Spectator] | None = None
            self._happenings: list[Happening] = []
            self._began: int | None = None
            self._agreed_at = 0
            self._percepts: dict[int, Percept] | None = None
            self._cleanup = cleanup.pop_all()

    def percepts(self) -> Mapping[int, Percept]:
        if self._percepts is None:
            self._percepts = {
                id: self._perceiver.percept(pilot, self.time, self._session.time)
                for id, pilot in self._pilots.items()
                if pilot.tracker.alive
            }
        return self._percepts

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        session, settings = self._session, self.briefing.settings
        for id, given in orders.items():
            if (pilot := self._pilots.get(id)) and pilot.tracker.alive:
                for order in given:
                    pilot.obey(order)
        self._happenings = []
        if self._began is None:
            setup.release(session, settings)
            if settings.realtime:
                self._frame()  # the server has run on while the teams were made
            self._began = self._agreed_at = session.time
        until = session.time + FRAME_MS * round(settings.tick * 1000 / FRAME_MS)
        end = self._began + FRAME_MS * max(1, math.ceil(settings.seconds * 1000 / FRAME_MS - 1e-6))
        until = min(until, end) if session.time < end else until
        while session.time < until:
            self._frame()
            if 0 < settings.score_limit <= max(self._referee.scoreboard.scores.values()):
                break
        self.time, self.scores = (session.time - self._began) / 1000, self._referee.scoreboard.scores
        self._percepts = None
        self._check_score()
        if self._onlookers and self.over:
            self._happenings += self._onlookers[0].tell(session.time, self.time)

    def tallies(self) -> Sequence[Tally]:
        tallies = [msgspec.structs.replace(tally) for tally in self._referee.scoreboard.tallies]
        for tally, tracker in zip(tallies, self.trackers, strict=True):
            tally.shots, tally.hits = tracker.shots.total(), tracker.hits.total()
        return tallies

    def overview(self) -> Overview:
        gunfire, spectator = self._onlookers = self._onlookers or self._look_on()
        time, legs = self._session.time, {id: pilot.legs for id, pilot in self._pilots.items()}
        players = [
            self._perceiver.describe(seat, tracker, legs.get(seat.id), time)
            for seat, tracker in zip(self.briefing.roster, self.trackers, strict=True)
            if tracker.alive and self._seating.slots[seat.id] is not None
        ]
        return spectator.overview(self.time, time, players, gunfire.missiles(time), self._happenings)

    def drill(self, player: int) -> None:
        """Only before the first step, since it takes a new server to rid a map of its power-ups."""
        if self.briefing.settings.port:
            raise InputError("a drill needs cheats, which are off where people can join", cure="Give no port")
        if player not in self._pilots:
            raise InputError(f"player {player} is not a bot of a team", cure="Drill one that is")
        if self._began is not None:
            cure = "Begin it before the first step"
            raise InputError("in OpenArena a drill cannot begin during a match", cure=cure)
        if not self._drills:
            self._ban_powerups()
        connection, tracker = self._session.connections[player], self.trackers[player]
        self._drills[player] = Drill(self.briefing.rules, self._game, tracker, connection)
        self._drills[player].mend()
        for id, percept in (self._percepts or {}).items():  # new ones will be made
            self._referee.events[id][:0] = percept.events
        self._percepts = None

    def other_cpu_seconds(self) -> float:
        return self._earlier_cpu_seconds + self.server.cpu_seconds()

    def close(self) -> None:
        self._cleanup.close()

    def _look_on(self) -> tuple[Gunfire, Spectator]:
        """Until now, no work was done for an overview."""
        for spectator in self._spectators:
            spectator.decoder.begin_entities()
            spectator.send(spectator.packet(Controls(), self._session.time + FRAME_MS))
        log = self._cleanup.enter_context(contextlib.closing(DamageLog(self.server.output_path)))
        log.skip()
        sightings = Sightings(self._session.connections)
        sightings.update()
        return (
            Gunfire(self.briefing, self._game, self._seating.ids, self.trackers, sightings, log),
            Spectator(self.briefing, self._game, self._referee, sightings, self._banned),
        )

    def _ban_powerups(self) -> None:
        content, watched = self._files.bsp.read().lower(), self._onlookers is not None
        if any(f"item_{name}".encode() in content for name in POWERUPS):
            self.close()
            self._banned, self._earlier_cpu_seconds = POWERUPS, self.server.cpu_seconds()
            self._open()
            self._onlookers = self._look_on() if watched else None

    def _frame(self, latest: float = math.inf) -> None:
        """What happens is dated no later than `latest`."""
        session = self._session
        for pilot in self._pilots.values():
            pilot.act(session.time)
        if session.time % _SPECTATORS_ANSWER_MS < FRAME_MS or len(self.trackers) > _CROWD:
            for spectator in self._spectators:
                spectator.send(spectator.packet(Controls(), session.time + FRAME_MS))
        session.advance()
        for tracker in self.trackers:
            tracker.update()
        for pilot in self._pilots.values():
            if pilot.tracker.spawned:
                pilot.begin_life()
        now = 0.0 if self._began is None else min(latest, (session.time - self._began) / 1000)
        self._referee.update(self._log.read(), now)
        told = self._referee.scoreboard.happenings
        self._happenings += self._onlookers[0].update(session.time, now, told) if self._onlookers else told
        for drill in self._drills.values():
            drill.mend()

    def _check_score(self) -> None:
        """The two records may differ for a moment, since a long snapshot comes a frame late."""
        if self._referee.agrees_with_log:
            self._agreed_at = self._session.time
            return
        if self.over:
            for _ in range(_LOG_LEAD_MS // FRAME_MS):
                self._frame(self.time)
                if self._referee.agrees_with_log:
                    return
        patience = _LOG_LEAD_MS + 1000 * self.briefing.settings.tick
        if self.over or self._session.time - self._agreed_at > patience:
            raise self._referee.disagreement()
