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
from fireteam.game.percept import Percept
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing, Capabilities, Tally, World, level_as_told
from fireteam.levels.quake.install import find_game
from fireteam.levels.quake.library import find_files
from fireteam.levels.quake.native import load_native_level
from fireteam.worlds.openarena import setup
from fireteam.worlds.openarena.domination import Domination, rules_for
from fireteam.worlds.openarena.gamelog import GameLog
from fireteam.worlds.openarena.people import Seating
from fireteam.worlds.openarena.percepts import Perceiver
from fireteam.worlds.openarena.pilot import Pilot
from fireteam.worlds.openarena.protocol.client import FRAME_MS, Controls
from fireteam.worlds.openarena.protocol.demo import Demo
from fireteam.worlds.openarena.referee import Referee
from fireteam.worlds.openarena.rules import item_types, load_rules
from fireteam.worlds.openarena.server import HOST
from fireteam.worlds.openarena.session import Session
from fireteam.worlds.openarena.watch import Watch

_SPECTATORS_ANSWER_MS = 250  # often enough for the server to keep sending them differences
_LOG_LEAD_MS = 1000  # by which the log may be ahead of the snapshots


class OpenArenaWorld(World):
    capabilities = Capabilities(repeatable=False, geometry=True, cheats=False)

    def __init__(self, settings: Settings, native_sides: Collection[str] = ()) -> None:
        if os.name != "posix":
            raise InputError(
                "Fireteam cannot run an OpenArena server on this system", cure="Use Linux, or WSL"
            )
        settings, install = setup.settle(settings, native_sides), find_game()
        rules, game = load_rules(settings.mode)
        name = settings.map or setup.DEFAULT_MAPS[settings.mode]
        level = load_native_level(name, settings.mode, rules.movement, item_types(rules))
        rules = rules_for(level, rules) if level.points else rules
        roster = setup.seats(settings, native_sides)
        self.briefing = briefing = Briefing(settings, rules, level_as_told(level, settings), roster)
        with contextlib.ExitStack() as cleanup:
            self._session = session = Session(settings.seed, realtime=settings.realtime)
            cleanup.callback(session.close)
            self.server = session.server
            session.start(install, settings.port, setup.variables(settings, roster), find_files(name))
            connections = setup.prepare(session, roster)
            if settings.demo:
                demo = Demo(Path(settings.demo))
                demo.save()  # a file that cannot be written shows now, not after the match
                cleanup.callback(demo.save)
                ours = (connections[seat.id] for seat in roster if seat.driver == "team")
                next(ours, connections[0]).on_message = demo.add
            seating = Seating(roster, session.tell)
            connections[0].on_configstring = seating.notice
            setup.join(session, settings, roster)
            self._log = cleanup.enter_context(contextlib.closing(GameLog(self.server.folder / "games.log")))
            domination = Domination(briefing, level.points, self._log.read())
            self.watches = [Watch(connection.inbox, rules, game) for connection in connections]  # by id
            spots = np.array([(*spot.position, game.item_numbers[spot.type]) for spot in level.spots], float)
            self._pilots = {
                seat.id: Pilot(briefing, game, seat, watch, connection, spots.reshape(-1, 4), seating.slots)
                for seat, watch, connection in zip(roster, self.watches, connections, strict=False)
                if seat.driver == "team"
            }
            self._spectators = [each for id, each in enumerate(connections) if id not in self._pilots]
            self._referee = Referee(briefing, game, seating, self.watches, connections[0], domination)
            self._perceiver = Perceiver(briefing, game, seating, self._referee)
            self.time, self.scores = 0.0, self._referee.scores
            self._began: int | None = None
            self._agreed_at = 0
            self._percepts: dict[int, Percept] | None = None
            self._cleanup = cleanup.pop_all()
        if settings.port:
            print(f"To join, run: openarena +connect {HOST}:{settings.port}", file=sys.stderr, flush=True)

    def percepts(self) -> Mapping[int, Percept]:
        if self._percepts is None:
            self._percepts = {
                id: self._perceiver.percept(pilot, self.time, self._session.time)
                for id, pilot in self._pilots.items()
                if pilot.watch.alive
            }
        return self._percepts

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        session, settings = self._session, self.briefing.settings
        for id, given in orders.items():
            if (pilot := self._pilots.get(id)) and pilot.watch.alive:
                for order in given:
                    pilot.obey(order)
        if self._began is None:
            session.tell("set bot_pause 0")
            if settings.realtime:
                self._frame()  # the server has run on while the teams were made
            self._began = self._agreed_at = session.time
        until = session.time + FRAME_MS * round(settings.tick * 1000 / FRAME_MS)
        end = self._began + FRAME_MS * max(1, math.ceil(settings.seconds * 1000 / FRAME_MS - 1e-6))
        until = min(until, end) if session.time < end else until
        while session.time < until:
            self._frame()
            if 0 < settings.score_limit <= max(self._referee.scores.values()):
                break
        self.time, self.scores = (session.time - self._began) / 1000, self._referee.scores
        self._percepts = None
        self._check_score()

    def tallies(self) -> Sequence[Tally]:
        """A person's shots are not counted."""
        tallies = [msgspec.structs.replace(tally) for tally in self._referee.tallies]
        for tally, watch in zip(tallies, self.watches, strict=False):
            tally.shots, tally.hits = watch.shots.total(), watch.hits.total()
        return tallies

    def other_cpu_seconds(self) -> float:
        return self.server.cpu_seconds()

    def close(self) -> None:
        self._cleanup.close()

    def _frame(self) -> None:
        session = self._session
        for pilot in self._pilots.values():
            pilot.act(session.time)
        if session.time % _SPECTATORS_ANSWER_MS < FRAME_MS:
            for spectator in self._spectators:
                spectator.send(spectator.packet(Controls(), session.time + FRAME_MS))
        session.advance()
        for watch in self.watches:
            watch.update()
        for pilot in self._pilots.values():
            if pilot.watch.spawned:
                pilot.begin_life()
        self._referee.update(self._log.read())

    def _check_score(self) -> None:
        """The two records may differ for a moment, since a long snapshot comes a frame late."""
        if self._referee.agrees_with_log:
            self._agreed_at = self._session.time
            return
        if self.over:
            for _ in range(_LOG_LEAD_MS // FRAME_MS):
                self._frame()
                if self._referee.agrees_with_log:
                    return
        if (
            self.over
            or self._session.time - self._agreed_at > _LOG_LEAD_MS + 1000 * self.briefing.settings.tick
        ):
            raise self._referee.disagreement()
