"""The arena as a `World`."""

import hashlib
import operator
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import msgspec

from fireteam.common.errors import InputError, Place
from fireteam.common.hooks import misspelt_hooks
from fireteam.common.kernel import bind, entry_point
from fireteam.common.records import Rows, memory_of
from fireteam.game.events import Damaged, Hit
from fireteam.game.flat.reading import PerceptReader, SelfReader
from fireteam.game.flat.records import TeamRecords
from fireteam.game.flat.writing import write_events, write_orders
from fireteam.game.modes.lookup import class_of
from fireteam.game.modes.mode import DRAW, GameMode
from fireteam.game.modes.mode_file import HOOKS, mode_failure
from fireteam.game.orders import Order
from fireteam.game.overview import Happening, Overview
from fireteam.game.percept import Percept, Self
from fireteam.game.scoreboard import Tally
from fireteam.game.settings import Settings
from fireteam.game.world import Briefing, Cheats, Seat, World, level_as_told, make_roster
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.physics.state import NOTHING, STEP
from fireteam.worlds.arena.adrenaline import run_combo
from fireteam.worlds.arena.cheats import ArenaCheats
from fireteam.worlds.arena.kernels.orders import obey as obey_kernel
from fireteam.worlds.arena.kernels.percepts import describe_everybody, write_percepts
from fireteam.worlds.arena.kernels.senses import sense
from fireteam.worlds.arena.kernels.state import HURT, KILLED, STRUCK, Arena, Report
from fireteam.worlds.arena.kernels.step import advance
from fireteam.worlds.arena.mode_host import ModeHost
from fireteam.worlds.arena.obey import obey
from fireteam.worlds.arena.overview import build_overview, read_notes
from fireteam.worlds.arena.rules_file.maps import map_under
from fireteam.worlds.arena.rules_file.reader import arena_rules
from fireteam.worlds.arena.state import Actor, ArenaState
from fireteam.worlds.catalogue import WORLDS

_REPORTS = Rows(Arena, "reports", Report)


class ArenaWorld(World):
    capabilities = WORLDS["arena"].capabilities

    def __init__(
        self, settings: Settings, native_sides: Collection[str] = (), spare_seats: Sequence[Seat] = ()
    ) -> None:
        _refuse_what_needs_a_real_game(settings, native_sides)
        game = arena_rules(settings.rules)
        rules, detail = game.rules, game.detail
        if not settings.adrenaline:
            rules = msgspec.structs.replace(rules, combos={}, max_adrenaline=0)
        mode = class_of(settings.mode)
        name, variant = settings.map or mode.default_map, mode.variant()
        level = map_under(game, name, variant).level
        if fault := _fault_of(mode, level, settings):
            cure = f"Add some, or choose {mode.default_map}"
            as_drawn = map_under(game._replace(swaps={}), name, variant).level
            if not _fault_of(mode, as_drawn, settings):
                cure = f"The mode needs what {game.file} removes or replaces"
            raise InputError(f"the map has {fault}", Place(name), cure)
        assert level.terrain is not None
        roster = (*self._seats(settings), *spare_seats)
        self.briefing = Briefing(settings, rules, level_as_told(level, settings), roster)
        self._state = state = ArenaState(self.briefing, self.names, detail, level.terrain)
        for seat in spare_seats:
            state.actors[seat.id].vacant = state.actors[seat.id].waits = True
        self._host = host = ModeHost(state, level, mode)
        self._pickups, self._lives = host.pickups, host.lives
        self._mode, self._declared = host.mode, host.declared
        self._first_published = self._declared.publications.by_player
        self._tells_of_damage, self._awaits_end = host.calls.has("on_damage"), host.calls.has("on_end")
        self.warnings = misspelt_hooks(mode, HOOKS)
        self._drilling = False
        self._digest, self._bodies = hashlib.sha256(), memory_of(state.arena.scene.bodies, len(roster))
        self._sense, self._write_percepts, self._play_until = (
            bind(each, state.shared) for each in (sense, write_percepts, advance)
        )
        entry_point(obey_kernel)  # compiled now, like those, and not during play
        self._has_sensed = self._is_stepping = False
        self._percepts: dict[int, Percept] | None = None
        self._scores_told: object = None
        self._last_step = max(1, round(settings.seconds / STEP + 0.499))
        host.start()
        self._lives.spawn_the_dead()
        self._settle(0.0)

    @property
    def winner(self) -> str | None:
        named = self._declared.winner
        return None if named == DRAW else named or super().winner

    def perceive(self, team: TeamRecords) -> None:
        self._look()
        self._write_percepts(team.shared_percepts, self.time)
        self._tell_events(team)
        if (by_player := self._declared.publications.by_player) is not self._first_published:
            told = tuple(by_player[player] for player in team.players)
            if not all(map(operator.is_, told, team.published)):
                team.published = told

    def obey(self, team: TeamRecords) -> None:
        self._begin_step()
        obey(self._state, self._pickups, team)

    def percepts(self) -> Mapping[int, Percept]:
        if self._percepts is None:
            team, readers = self._everybody
            self.perceive(team)
            self._percepts = {each.record.player: each.read() for each in readers if each.record.alive}
        return self._percepts

    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        self._begin_step()
        self._obey(orders)
        self.advance()

    def advance(self) -> None:
        state, arena = self._state, self._state.arena
        self._begin_step()
        until = arena.step + round(state.settings.tick / STEP)
        if arena.step < self._last_step:
            until = min(until, self._last_step)
        if self._declared.markers or arena.target_count:
            self._host.markers.begin_tick()
        while arena.step < until:
            self._advance(until)
            if arena.report_count or arena.urgent:
                self._read_reports()
                at_limit = 0 < state.settings.score_limit <= max(state.scoreboard.scores.values())
                if at_limit or self._declared.ended:
                    break
        self._finish_tick()

    def tallies(self) -> Sequence[Tally]:
        return [
            msgspec.structs.replace(actor.tally, shots=actor.fighter.shots, hits=actor.fighter.hits)
            for actor in self._state.actors
        ]

    def overview(self) -> Overview:
        self._state.arena.watched = True
        self._look()
        return build_overview(self._state, self._selves(), self._pickups, self._host)

    def happenings(self) -> Sequence[Happening]:
        self._state.arena.watched = True
        return self._state.scoreboard.happenings

    def drill(self, player: int) -> None:
        self._state.actors[player].fighter.drilled = self._drilling = True
        self._lives.rearm_the_drilled()
        self._forget_percepts()

    def digest(self) -> str:
        return self._digest.hexdigest()[:32]

    def cheats(self) -> Cheats:
        return ArenaCheats(self._lives, self._mode, self._forget_percepts)

    def _seats(self, settings: Settings) -> Sequence[Seat]:
        return make_roster(settings)

    @cached_property
    def _everybody(self) -> tuple[TeamRecords, list[PerceptReader]]:
        """For those who deal in objects."""
        team = TeamRecords(range(len(self._state.actors)))
        return team, [PerceptReader(each, self.names) for each in team.percepts]

    @cached_property
    def _self_readers(self) -> list[SelfReader]:
        return [SelfReader(actor.fighter.me, self.names) for actor in self._state.actors]

    def _selves(self) -> list[Self]:
        entry_point(describe_everybody)(self._state.shared, self.time)
        return [self._self_readers[actor.id].read() for actor in self._state.actors if actor.body.present]

    def _look(self) -> None:
        """Once a tick, unless a cheat changes things."""
        if not self._has_sensed:
            self._has_sensed = True
            self._sense(NOTHING)
            if (scores := self._state.scoreboard.scores) is not self._scores_told:
                arena, self._scores_told = self._state.arena, scores
                for row, (side, score) in zip(arena.scores, scores.items(), strict=False):
                    row.side, row.score = self.names.sides.number(side), score
                arena.score_count = min(len(scores), len(arena.scores))

    def _tell_events(self, team: TeamRecords) -> None:
        actors = self._state.actors
        for number, player in enumerate(team.players):
            if actors[player].events and team.percepts[number].alive:
                write_events(team.percepts[number], actors[player].events, self.names)

    def _begin_step(self) -> None:
        if not self._is_stepping:
            self._is_stepping = True
            self._look()  # aiming goes by what each player sees, whether or not anybody asked
            self._state.scoreboard.happenings = []
            for actor in self._state.actors:
                if actor.events and actor.body.present:  # the dead are told when they are back
                    actor.events = []

    @cached_property
    def _one_player(self) -> TeamRecords:
        return TeamRecords([0])

    def _obey(self, orders: Mapping[int, Sequence[Order]]) -> None:
        team = self._one_player
        for team.orders[0].player, given in orders.items():
            write_orders(team.orders[0], given, self.names)
            obey(self._state, self._pickups, team)

    def _advance(self, until_step: int) -> None:
        self._play_until(until_step)
        if self._state.arena.note_count:
            read_notes(self._state)

    def _finish_tick(self) -> None:
        state = self._state
        now = state.now
        for actor in state.actors:
            if actor.combo:
                run_combo(state, actor, actor.combo, now - self.time)
        self._pickups.update()
        self._host.finish_tick(now - self.time)
        self._lives.spawn_the_dead()
        if self._drilling:
            self._lives.rearm_the_drilled()
        self._digest.update(self._bodies)
        self._digest.update(state.arena.random.to_bytes(8))
        self._settle(now)
        self._is_stepping = False
        self._forget_percepts()

    def _settle(self, now: float) -> None:
        self.time, self.scores, self.ended = now, self._state.scoreboard.scores, self._declared.ended
        if self._awaits_end and self.over:
            self._awaits_end, self.ended = False, self.ended or self.at_score_limit
            self._host.calls.run(self._mode.on_end)
            self.scores = self._state.scoreboard.scores

    def _forget_percepts(self) -> None:
        self._has_sensed, self._percepts = False, None

    def _read_reports(self) -> None:
        state, arena, host, calls = self._state, self._state.arena, self._host, self._host.calls
        for kind, player, other, cause, amount, x, y, z in _REPORTS.of(state.memory, arena.report_count):
            actor = state.actors[player]
            if kind == HURT:
                self._tell_of_damage(actor, other, amount, Vec(-x, -y, -z))
                if self._tells_of_damage:
                    calls.run(self._mode.on_damage, host.players[player], calls.player(other), amount)
            elif kind == KILLED:
                self._lives.died(actor, None if other == NOTHING else state.actors[other], cause)
            elif kind == STRUCK:
                host.markers.strike(actor, other, cause, amount)
            elif objective := host.by_pickup.get(other):
                calls.run(self._mode.on_touch, host.players[player], objective)
            elif actor.picks_up:
                self._pickups.touch(actor, other)
        arena.report_count, arena.urgent = 0, False
        if self._declared.markers or arena.target_count:
            host.markers.lay_targets()

    def _tell_of_damage(self, victim: Actor, attacker: int, amount: int, source: Vec) -> None:
        if attacker in (NOTHING, victim.id):
            victim.events.append(Damaged(amount, None, None))
            return
        victim.events.append(Damaged(amount, attacker if victim.outlook.sees[attacker] else None, source))
        self._state.actors[attacker].events.append(Hit(victim.id, amount))


def _fault_of(mode: type[GameMode], level: Level, settings: Settings) -> str | None:
    try:
        return mode.fault_of(level)
    except (Exception, SystemExit) as error:
        raise mode_failure(settings.mode, 0.0, error) from error


def _refuse_what_needs_a_real_game(settings: Settings, native_sides: Collection[str]) -> None:
    wishes = {
        "native bots": native_sides,
        "demos": settings.demo,
        "real time": settings.realtime or settings.port,
    }
    for what, wished in wishes.items():
        if wished:
            raise InputError(f"the arena has no {what}", cure="Choose the world openarena")
