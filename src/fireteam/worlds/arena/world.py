"""The arena as a `World`."""

import hashlib
from collections.abc import Collection, Mapping, Sequence

import msgspec

from fireteam.common.errors import InputError, Place
from fireteam.common.records import memory_of
from fireteam.game.events import Damaged, Hit
from fireteam.game.orders import Order
from fireteam.game.overview import Overview
from fireteam.game.percept import Percept
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing, Cheats, Seat, World, level_as_told, make_roster
from fireteam.geometry.vec import Vec
from fireteam.levels.catalogue import load_map
from fireteam.physics.state import NOTHING, STEP
from fireteam.worlds.arena.adrenaline import run_combo
from fireteam.worlds.arena.cheats import ArenaCheats
from fireteam.worlds.arena.kernels.state import HURT, KILLED, Report
from fireteam.worlds.arena.kernels.step import advance
from fireteam.worlds.arena.lives import Lives
from fireteam.worlds.arena.mode_host import ModeHost
from fireteam.worlds.arena.obey import obey
from fireteam.worlds.arena.overview import build_overview, read_notes
from fireteam.worlds.arena.percepts import build_percepts
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.state import ArenaState
from fireteam.worlds.catalogue import WORLDS


class ArenaWorld(World):
    capabilities = WORLDS["arena"].capabilities

    def __init__(
        self, settings: Settings, native_sides: Collection[str] = (), spare_seats: Sequence[Seat] = ()
    ) -> None:
        _refuse_what_needs_a_real_game(settings, native_sides)
        rules, detail = load_rules()
        if not settings.adrenaline:
            rules = msgspec.structs.replace(rules, combos={}, max_adrenaline=0)
        mode = settings.traits
        level = load_map(settings.map or mode.default_map, rules.movement, rules.items, mode.variant()).level
        if fault := mode.fault_of(level):
            cure = f"Add some, or choose {mode.default_map}"
            raise InputError(f"the map has {fault}", Place(settings.map), cure)
        assert level.terrain is not None
        roster = (*make_roster(settings), *spare_seats)
        self.briefing = Briefing(settings, rules, level_as_told(level, settings), roster)
        self._state = state = ArenaState(self.briefing, detail, level.terrain)
        for seat in spare_seats:
            state.actors[seat.id].vacant = state.actors[seat.id].waits = True
        self._host = ModeHost(state, level)
        self._pickups = Pickups(state, reserved=len(self._host.by_pickup))
        self._mode = mode(self._host)
        self._lives = Lives(state, self._pickups, self._mode)
        self._drilling = False
        self._digest, self._bodies = hashlib.sha256(), memory_of(state.arena.scene.bodies, len(roster))
        self._percepts: dict[int, Percept] | None = None
        self._last_step = max(1, round(settings.seconds / STEP + 0.499))
        self._mode.on_start()
        self.time, self.scores = 0.0, state.scoreboard.scores
        self._lives.spawn_the_dead()

    def percepts(self) -> Mapping[int, Percept]:
        if self._percepts is None:
            self._percepts = build_percepts(self._state, self._pickups, self._host)
        return self._percepts

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        state, arena = self._state, self._state.arena
        self.percepts()  # aiming goes by what each player sees, whether or not anybody asked
        state.scoreboard.happenings = []
        self._obey(orders)
        until = arena.step + round(state.settings.tick / STEP)
        if arena.step < self._last_step:
            until = min(until, self._last_step)
        while arena.step < until:
            self._advance(until)
            if arena.report_count or arena.urgent:
                self._read_reports()
                if 0 < state.settings.score_limit <= max(state.scoreboard.scores.values()):
                    break
        self._finish_tick()

    def tallies(self) -> Sequence[Tally]:
        return [
            msgspec.structs.replace(actor.tally, shots=actor.fighter.shots, hits=actor.fighter.hits)
            for actor in self._state.actors
        ]

    def overview(self) -> Overview:
        self._state.arena.watched = True
        return build_overview(self._state, self.percepts(), self._pickups, self._host)

    def drill(self, player: int) -> None:
        self._state.actors[player].fighter.drilled = self._drilling = True
        self._lives.rearm_the_drilled()
        self._forget_percepts()

    def digest(self) -> str:
        return self._digest.hexdigest()[:32]

    def cheats(self) -> Cheats:
        return ArenaCheats(self._lives, self._mode, self._forget_percepts)

    def _obey(self, orders: Mapping[int, Sequence[Order]]) -> None:
        for id, given in orders.items():
            for order in given:
                if (actor := self._state.actors[id]).body.present:
                    obey(self._state, self._pickups, actor, order)

    def _advance(self, until_step: int) -> None:
        advance(*self._state.arrays, until_step)
        if self._state.arena.note_count:
            read_notes(self._state)

    def _finish_tick(self) -> None:
        state = self._state
        now = state.now
        for actor in state.actors:
            if actor.combo:
                run_combo(state, actor, actor.combo, now - self.time)
        self._pickups.update()
        self._mode.on_tick(now - self.time)
        self._lives.spawn_the_dead()
        if self._drilling:
            self._lives.rearm_the_drilled()
        self._digest.update(self._bodies)
        self._digest.update(state.arena.random.to_bytes(8))
        self.time, self.scores, self._percepts = now, state.scoreboard.scores, None

    def _forget_percepts(self) -> None:
        """After a cheat. Events that were put into percepts are kept for the new ones."""
        for id, percept in (self._percepts or {}).items():
            self._state.actors[id].events[:0] = percept.events
        self._percepts = None

    def _read_reports(self) -> None:
        state, arena = self._state, self._state.arena
        for report in arena.reports[: arena.report_count]:
            actor = state.actors[report.player]
            if report.kind == HURT:
                self._tell_of_damage(report)
            elif report.kind == KILLED:
                self._lives.died(
                    actor, None if report.other == NOTHING else state.actors[report.other], report.cause
                )
            elif objective := self._host.by_pickup.get(report.other):
                self._mode.on_touch(actor, objective)
            elif actor.picks_up:
                self._pickups.touch(actor, report.other)
        arena.report_count, arena.urgent = 0, False

    def _tell_of_damage(self, report: Report) -> None:
        victim, attacker = self._state.actors[report.player], report.other
        if attacker in (NOTHING, report.player):
            victim.events.append(Damaged(report.amount, None, None))
            return
        x, y, z = report.direction[:]
        seen = attacker if victim.outlook.sees[attacker] else None
        victim.events.append(Damaged(report.amount, seen, Vec(-x, -y, -z)))
        self._state.actors[attacker].events.append(Hit(report.player, report.amount))


def _refuse_what_needs_a_real_game(settings: Settings, native_sides: Collection[str]) -> None:
    wishes = {
        "native bots": native_sides,
        "demos": settings.demo,
        "real time": settings.realtime or settings.port,
    }
    for what, wished in wishes.items():
        if wished:
            raise InputError(f"the arena has no {what}", cure="Choose the world openarena")
