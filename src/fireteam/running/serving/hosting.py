"""The matches that a server hosts: the arena, with our teams in it and seats to spare."""

import contextlib
from collections.abc import Mapping, Sequence

import msgspec

from fireteam.bots.bot import Bot
from fireteam.bots.squad import Lineup, Squad
from fireteam.game.joinable_world import JoinableWorld
from fireteam.game.orders import Order
from fireteam.game.overview import Happening
from fireteam.game.percept import Percept
from fireteam.game.settings import Settings
from fireteam.game.world import Seat
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.loading.lineup import Entrant, load_team
from fireteam.match.match import Observer
from fireteam.teams.stock import Stock
from fireteam.worlds.arena.joinable_world import JoinableArena


class OpenSquad(Squad):
    """A squad whose bots come and go."""

    def absorb(self, other: "OpenSquad") -> None:
        """They share one radio from now on."""
        self.bots += other.bots
        self.drivers += other.drivers

    def dismiss(self, player: int) -> None:
        self.bots = [bot for bot in self.bots if bot.id != player]
        self.drivers = [driver for driver in self.drivers if driver.bot.id != player]


class _Latecomer(Stock):
    """One bot, with the role that it would have behind so many others."""

    def __init__(self, number: int) -> None:
        self._number = number

    def create_bot(self, number: int, role: str) -> Bot:
        return super().create_bot(self._number, role)


class _OneSkill(Settings, frozen=True):
    """For a latecomer, whose skill is not its side's."""

    def skill(self, side: str) -> int:
        return self.red_skill


class HostedMatch:
    def __init__(
        self,
        settings: Settings,
        entrants: Mapping[str, Entrant],
        variables: Mapping[str, Mapping[str, object]],
    ) -> None:
        self.entrants = entrants
        self.observers: list[Observer] = []
        process_state = {
            side: ProcessState(any_thread=True) for side in entrants
        }  # a server has a thread of its own
        with contextlib.ExitStack() as cleanup:
            teams: dict[str, Lineup | None] = {}
            for side, entrant in entrants.items():
                namespace = cleanup.enter_context(contextlib.closing(Namespace()))
                with process_state[side]:
                    teams[side] = load_team(entrant, variables[side], namespace, settings.mode)
            self.world: JoinableWorld = cleanup.enter_context(contextlib.closing(JoinableArena(settings)))
            self.squads: dict[str, OpenSquad] = {}
            for side, team in teams.items():
                if team:
                    with process_state[side]:
                        self.squads[side] = OpenSquad(team, side, self.world.briefing)
            self.cleanup = cleanup.pop_all()
        # The script that started the server runs meanwhile, and what it changes is not to pass for a team's.
        self._process_states = {
            squad: process_state[side] for side, squad in self.squads.items() if process_state[side].changed
        }
        self._happenings: list[Happening] = []  # since the last tick
        self._added: dict[str, OpenSquad] = {}  # by side
        self._steps, self._steps_a_tick = 0, max(1, round(settings.tick / self.world.step_seconds))

    def step(self) -> None:
        orders: dict[int, list[Order]] = {}
        if self._steps % self._steps_a_tick == 0:
            for squad in self._all_squads():
                with self._process_states.get(squad) or contextlib.nullcontext():
                    squad.decide(self._percepts_for(squad), orders)
            self._show(orders)
        self._steps += 1
        self.world.step(orders)
        if self.observers:
            self._happenings += self.world.overview().happenings
            if self.world.over:
                self._show({})

    def add_bot(self, seat: Seat) -> None:
        briefing, squad = self.world.briefing, self._added.get(seat.side)
        roster = tuple(
            each if each.id == seat.id else each._replace(driver="person") for each in briefing.roster
        )
        settings = msgspec.structs.replace(
            _OneSkill(**msgspec.structs.asdict(briefing.settings)), red_skill=seat.skill
        )
        team = _Latecomer(len(squad.bots) if squad else 0)
        newcomer = OpenSquad(Lineup(team), seat.side, briefing._replace(settings=settings, roster=roster))
        if squad:
            squad.absorb(newcomer)
        else:
            self._added[seat.side] = newcomer

    def remove_bot(self, player: int) -> None:
        for squad in self._all_squads():
            squad.dismiss(player)

    def close(self) -> None:
        self.cleanup.close()

    def _show(self, orders: Mapping[int, Sequence[Order]]) -> None:
        """Observers look once a tick, as in any match."""
        happenings, self._happenings = self._happenings, []
        for observer in self.observers:
            observer.observe(msgspec.structs.replace(self.world.overview(), happenings=happenings), orders)

    def _all_squads(self) -> Sequence[OpenSquad]:
        return [*self.squads.values(), *self._added.values()]

    def _percepts_for(self, squad: OpenSquad) -> dict[int, Percept]:
        world, now = self.world, self.world.percepts()
        return {
            bot.id: msgspec.structs.replace(
                now[bot.id], events=world.take_events(bot.id), sounds=world.take_sounds(bot.id)
            )
            for bot in squad.bots
            if bot.id in now
        }
