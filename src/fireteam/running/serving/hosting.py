"""The matches that a server hosts: the arena, with our teams in it and seats to spare."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping, Sequence

import msgspec

from fireteam.bots.bot import Bot
from fireteam.bots.memory.radio import Radio
from fireteam.bots.squad import Lineup, Squad
from fireteam.game.flat.reading import GivenOrders
from fireteam.game.flat.records import TeamRecords
from fireteam.game.flat.writing import write_percept
from fireteam.game.joinable_world import JoinableWorld
from fireteam.game.orders import Order
from fireteam.game.overview import Happening
from fireteam.game.settings import Settings
from fireteam.game.world import Seat
from fireteam.isolation.process_state import ProcessState
from fireteam.isolation.stopwatch import Stopwatch
from fireteam.loading.lineup import Entrant
from fireteam.match.match import Observer
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.opening import open_sides
from fireteam.teams.stock import Stock
from fireteam.worlds.arena.joinable_world import JoinableArena


class _Latecomer(Stock):
    """One bot, with the role that it would have behind so many others."""

    def __init__(self, number: int) -> None:
        self._number = number

    def create_bot(self, number: int, role: str) -> Bot:
        return super().create_bot(self._number, role)


class HostedMatch:
    def __init__(
        self,
        settings: Settings,
        entrants: Mapping[str, Entrant],
        variables: Mapping[str, Mapping[str, object]],
    ) -> None:
        self.entrants = entrants
        self.observers: list[Observer] = []
        with contextlib.ExitStack() as cleanup:
            self.sides = open_sides(entrants, variables, settings, Stopwatch(None), cleanup, any_thread=True)
            self.world: JoinableWorld = cleanup.enter_context(contextlib.closing(JoinableArena(settings)))
            briefing, names = self.world.briefing, self.world.names
            self.commanded = [
                side for side, team in self.sides.items() if team.field(briefing, names).has_commander
            ]
            self.cleanup = cleanup.pop_all()
        self.squads = {side: team.squad for side, team in self.sides.items() if isinstance(team, LocalSide)}
        # The script that started the server runs meanwhile, and what it changes is not to pass for a team's.
        for team in self.sides.values():
            if isinstance(team, LocalSide) and not team.process_state.changed:
                team.process_state = ProcessState(needed=False)
        self._happenings: list[Happening] = []  # since the last tick
        self._added: dict[int, Squad] = {}  # by player: a squad for each latecomer
        self._radios: defaultdict[str, Radio] = defaultdict(Radio)  # which they share, by side
        self._steps, self._steps_a_tick = 0, max(1, round(settings.tick / self.world.step_seconds))

    def step(self) -> None:
        orders: dict[int, Sequence[Order]] = {}
        if self._steps % self._steps_a_tick == 0:
            added = [*self._added.values()]
            records = [each.records for each in self.sides.values()] + [squad.records for squad in added]
            for each in records:
                self._perceive(each)
            for side in self.sides.values():
                side.decide()
            for squad in added:
                squad.think()
            for radio in self._radios.values():
                radio.carry()
            orders = dict(GivenOrders(records, self.world.names))
            self._show(orders)
        self._steps += 1
        self.world.step(orders)
        if self.observers:
            self._happenings += self.world.overview().happenings
            if self.world.over:
                self._show({})

    def add_bot(self, seat: Seat) -> None:
        briefing, radio = self.world.briefing, self._radios[seat.side]
        roster = tuple(
            each if each.id == seat.id else each._replace(driver="person") for each in briefing.roster
        )
        lineup = Lineup(_Latecomer(sum(squad.radio is radio for squad in self._added.values())))
        self._added[seat.id] = Squad(
            lineup, seat.side, briefing._replace(roster=roster), self.world.names, radio=radio
        )

    def remove_bot(self, player: int) -> None:
        if squad := self._added.pop(player, None):
            del squad.radio.inboxes[player]
        for side in self.sides.values():
            side.dismiss(player)

    def close(self) -> None:
        self.cleanup.close()

    def _show(self, orders: Mapping[int, Sequence[Order]]) -> None:
        """Observers look once a tick, as in any match."""
        happenings, self._happenings = self._happenings, []
        for observer in self.observers:
            observer.observe(msgspec.structs.replace(self.world.overview(), happenings=happenings), orders)

    def _perceive(self, team: TeamRecords) -> None:
        """The world steps several times in a tick, so events and sounds are gathered over those."""
        world, now = self.world, self.world.percepts()
        for record in team.percepts:
            record.alive = False
            if percept := now.get(id := record.player):
                gathered = {"events": world.take_events(id), "sounds": world.take_sounds(id)}
                write_percept(record, msgspec.structs.replace(percept, **gathered), world.names)
