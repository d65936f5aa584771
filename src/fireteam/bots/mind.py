"""What the platform keeps for one bot: a record that the kernels work on, and Python's views of it."""

import random
from collections.abc import Callable, Iterator

from fireteam.bots.combat.gunner import Gunner
from fireteam.bots.combat.weapons import Choice
from fireteam.bots.kernels import state, tick
from fireteam.bots.kernels.dodging import try_dodge
from fireteam.bots.kernels.orders import order_once
from fireteam.bots.kernels.state import MindRecord
from fireteam.bots.memory import radio
from fireteam.bots.memory.contacts import PlayerMemory
from fireteam.bots.memory.flags import NO_FLAG, FlagBelief, look_for
from fireteam.bots.memory.items import ItemMemory
from fireteam.bots.memory.level_tables import tables_for
from fireteam.bots.memory.now import Now
from fireteam.bots.memory.points import PointMemory
from fireteam.bots.navigation.footwork import Footwork
from fireteam.bots.navigation.navigator import Navigator
from fireteam.bots.navigation.refusal import Refusal
from fireteam.bots.setup import compile_tables, start_mind
from fireteam.common.kernel import bind
from fireteam.common.records import refer, share
from fireteam.game.flat.names import Names
from fireteam.game.flat.records import OrdersRecord, PerceptRecord, TeamRecords
from fireteam.game.orders import Say
from fireteam.game.published import Published
from fireteam.game.sides import SIDES, other_side
from fireteam.game.world import Briefing, Seat
from fireteam.geometry.vec import Vec

_LONG_AFTER = 3600.0  # seconds after the match, at which an item that the mode leaves out is said to return


class Mind:
    team_records: TeamRecords  # these two are set by its squad
    number: int

    def __init__(
        self,
        records: tuple[MindRecord, PerceptRecord, OrdersRecord],
        seat: Seat,
        briefing: Briefing,
        names: Names,
        team_radio: radio.Radio,
    ) -> None:
        record, percept, self.orders = records
        self.record, self.seat, self.id, self.names, self.radio = record, seat, seat.id, names, team_radio
        self.settings, self.rules, self.level, roster = briefing
        self.tables = tables_for(self.level, self.rules, seat.side, seat.skill)
        self._compiled_tables = compile_tables(self.tables)
        start_mind(record, seat, briefing, names)
        refer(record.percept, percept)
        refer(record.orders, self.orders)
        refer(record.radio, team_radio.record)
        refer(record.tables, self._compiled_tables[0])
        # The platform rolls its own dice, so that its needs do not shift an author's random numbers.
        dice = random.Random(f"mind {self.settings.seed} {seat.name}")
        self.now = Now(percept, names)
        self.players = PlayerMemory(record, roster, names, team_radio.roles)
        self.items = ItemMemory(record, self.tables)
        if (categories := self.settings.traits.pickups) is not None:
            absent = [at for at, each in enumerate(self.tables.items) if each.category not in categories]
            self.items.returns_at[absent] = self.settings.seconds + _LONG_AFTER
        self.flags = {
            side: FlagBelief(side, self.level.bases[side], flag)
            for side, flag in zip(SIDES, record.flags[: record.flag_count], strict=False)
        }
        self.flag_of = {  # by whose it is
            "our": self.flags.get(seat.side, NO_FLAG),
            "enemy": self.flags.get(other_side(seat.side), NO_FLAG),
        }
        self.points = PointMemory(record, names)
        self.navigator = Navigator(record, self.tables, self.now, dice)
        self.footwork = Footwork(self.level, self.rules, dice)
        self.gunner = Gunner(record, briefing, seat, self.now, self.players.all)
        self.order_once, self.try_dodge = bind(order_once, share(record)), bind(try_dodge, share(record))
        self.legs_are_taken = False
        self.radio_order: radio.RadioOrder | None = None  # that stands
        self.refusal: Refusal | None = None  # of the last `go_to`
        self._said: tuple[int, list[Say]] = -1, []  # and on which tick of the radio
        self._told_role = ""

    @property
    def published(self) -> Published:
        return self.team_records.published[self.number]

    def look_for_flags(self) -> None:
        """Settle the ones that the kernel has missed."""
        for flag in self.flags.values():
            look_for(flag, self.level, Vec(*self.now.record.me.look.position))

    def answer(self, choose_weapon: Callable[[float], Choice]) -> None:
        """Do what the stage of giving orders asks of Python."""
        record = self.record
        if (stage := record.stage) == tick.ASKING_CHOOSER:
            self.gunner.ask(choose_weapon)
            record.stage = tick.AIMING
        elif stage == tick.ALARMED:
            record.stage = self.navigator.recover()
        else:
            self.navigator.fixer.lift_bans(self.now.time)
            record.stage = tick.STEERING

    def report(self, reports: int, role: str) -> None:
        """Send these of the automatic reports at the end of this tick."""
        self.record.to_report |= reports
        if role is not self._told_role and reports & state.POSITION:
            self.radio.new_roles[self.id] = self._told_role = role

    def say(self, say: Say) -> None:
        self.radio.sent.append((self.id, say))
        if self._said[0] != self.record.tick:
            self._said = self.record.tick, []
        self._said[1].append(say)

    @property
    def has_messages(self) -> bool:
        """Whether `said` or `news` has any."""
        record = self.record
        return bool(self._said[0] == record.tick or record.to_report & state.ITEMS or record.points_found)

    def said(self) -> list[Say]:
        """The bot's own messages of its last tick."""
        return self._said[1] if self._said[0] == self.record.tick else []

    def news(self) -> Iterator[radio.Message]:
        """As messages, its last tick's reports of points that it found and items that it took."""
        record = self.record
        for index, point in enumerate(self.points.beliefs.values() if record.points_found else ()):
            if record.points_found >> index & 1 and point.position:
                yield radio.PointFound(point.name, point.position)
        for taken in (
            record.picked_up.reports[: record.picked_up.count] if record.to_report & state.ITEMS else ()
        ):
            yield radio.ItemTaken(taken.spot, taken.returns_at)

    def sightings(self) -> Iterator[radio.Message]:
        """As messages, its last tick's reports of itself, of enemies and of flags."""
        sent, now = self.record.to_report, self.now
        if sent & state.POSITION:
            yield radio.Whereabouts(now.time, now.me, self._told_role)
        if sent & state.ENEMIES:
            yield radio.EnemiesSeen(
                now.time, tuple(each for each in now.reader.players() if each.side != now.me.side)
            )
        for flag in now.reader.flags().values() if sent & state.FLAGS else ():
            if flag.visible and flag.state != "home":
                yield radio.FlagSeen(now.time, flag)
