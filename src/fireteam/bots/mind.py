"""What the platform keeps for one bot: it takes in percepts and messages, and gives out orders."""

import random
from collections.abc import Callable

from fireteam.bots.combat.gunner import Gunner
from fireteam.bots.combat.weapons import Choice
from fireteam.bots.memory import radio
from fireteam.bots.memory.contacts import PlayerMemory
from fireteam.bots.memory.flags import NO_FLAG, FlagBelief, hear_of_flag, observe_flags
from fireteam.bots.memory.items import ItemMemory
from fireteam.bots.memory.level_tables import Item, LevelTables
from fireteam.bots.memory.points import PointBelief, observe_points
from fireteam.bots.navigation.footwork import Footwork
from fireteam.bots.navigation.navigator import Navigator
from fireteam.game.events import Damaged, Event, FlagChanged, Kill, PickedUp, Spawned
from fireteam.game.orders import Order, Say
from fireteam.game.percept import Percept, Self
from fireteam.game.settings import other_side
from fireteam.game.world import Briefing, Seat

_VAIN_SECONDS = 0.6  # on an item without getting it


class Mind:
    # Of the bot's last tick.
    time: float
    me: Self
    percept: Percept

    def __init__(self, seat: Seat, briefing: Briefing, tables: LevelTables) -> None:
        self.seat, self.id, self.tables = seat, seat.id, tables
        self.settings, self.rules, self.level, roster = briefing
        # The platform rolls its own dice, so that its needs do not shift an author's random numbers.
        dice = random.Random(f"mind {self.settings.seed} {seat.name}")
        self.players = PlayerMemory(roster, seat)
        self.navigator = Navigator(tables, dice)
        self.items = ItemMemory(tables, self.settings, self.navigator.node)
        bases = self.level.bases if self.settings.traits.objectives == "flags" else {}
        self.flags = {side: FlagBelief(side, base) for side, base in bases.items()}
        self.flag_of = {  # by whose it is
            "our": self.flags.get(seat.side, NO_FLAG),
            "enemy": self.flags.get(other_side(seat.side), NO_FLAG),
        }
        self.points: dict[str, PointBelief] = {}
        self.gunner = Gunner(self.rules, seat, self.settings.seed)
        self.footwork = Footwork(self.level, self.rules, dice)
        self.orders: list[Order] = []  # that happen once
        self.outbox: list[Say | radio.Message] = []  # a bare message is for the whole team
        self.inbox: list[radio.Bulletin] = []
        self.unreported: list[radio.ItemTaken] = []
        self.heard: list[radio.Bulletin] = []  # on this tick
        self.asked_role: str | None = None  # by a teammate, until the bot takes it
        self.legs_are_taken = False
        self.dodged_at = -1e9
        self._errand_at = 0.0

    def take_in(self, percept: Percept, *, reports: bool) -> None:
        """Bring the beliefs up to date. If it `reports`, it tells the team of a point that it finds."""
        players, events = self.players, percept.events
        self.percept = self.gunner.percept = percept
        self.me, self.time = percept.me, percept.time
        self.orders, self.unreported, self.heard, self.inbox = [], [], self.inbox, []
        self.navigator.observe(percept)
        self.items.observe(percept)
        for point in observe_points(self.points, percept) if percept.points else ():
            if reports and point.position and not self.settings.points_known:
                self.outbox.append(radio.PointFound(point.name, point.position))
        for bulletin in self.heard:
            players.hear(bulletin)
            if bulletin.others:
                self._receive(bulletin.others)
        for event in events:
            if type(event) is Kill:
                players.forget(event.victim)
        players.observe(percept)
        if self.flags:
            observe_flags(self.flags, percept, self.level, self.tables.speed)
        for event in events:
            self._notice(event)

    def give_orders(self, choose_weapon: Callable[[float], Choice]) -> list[Order]:
        """What the legs and the hands need on this tick, once the bot has said what it wants."""
        orders: list[Order] = []
        self.navigator.steer(orders)
        self.gunner.work(self.percept, choose_weapon, orders)
        return orders + self.orders if self.orders else orders

    def report_all(self, role: str) -> None:
        self.report_position(role)
        if self.players.visible_enemies:
            self.report_enemies()
        self.report_flags()
        if self.unreported:
            self.report_items()

    def report_position(self, role: str) -> None:
        self.outbox.append(radio.Whereabouts(self.time, self.me, role))

    def report_enemies(self) -> None:
        if self.players.visible_enemies:
            self.outbox.append(radio.EnemiesSeen(self.time, tuple(self.players.enemy_looks)))

    def report_flags(self) -> None:
        for flag in self.percept.flags.values():
            if flag.visible and flag.state != "home":
                self.outbox.append(radio.FlagSeen(self.time, flag))

    def report_items(self) -> None:
        while self.unreported:
            self.outbox.append(self.unreported.pop())

    def _receive(self, letters: list[radio.Letter]) -> None:
        for sender, message in letters:
            if sender == self.id:
                continue
            if type(message) is radio.FlagSeen:
                hear_of_flag(self.flags[message.flag.side], message.flag, message.time)
            elif type(message) is radio.ItemTaken:
                self.items.taken(message.spot, message.returns_at)
            elif type(message) is radio.RoleRequest:
                self.asked_role = message.role
            elif type(message) is radio.PointFound:
                self.points[message.name].position = message.position

    def _notice(self, event: Event) -> None:
        if type(event) is Damaged:
            self.navigator.shake()
            if event.direction and event.attacker is None:
                source = self.me.position + event.direction * self.rules.hearing_range
                self.gunner.glance(source, self.time)
        elif type(event) is PickedUp:
            self._picked_up(event)
        elif type(event) is FlagChanged and event.change != "taken":
            self.players.forget_carrier(other_side(event.side))
        elif type(event) is Spawned:
            self._begin_life()

    def _picked_up(self, event: PickedUp) -> None:
        item = self.rules.items[event.type]
        self.items.version += 1
        if not item.stacks:
            self.items.owned_once.add(event.type)
        if event.spot is not None and event.gone:
            news = radio.ItemTaken(event.spot, self.time + item.respawn)
            self.items.taken(news.spot, news.returns_at)
            self.unreported.append(news)
        if self.items.errand and (self.items.errand.type, self.items.errand.spot) == (event.type, event.spot):
            if event.spot is None:
                self.items.shun(self.items.errand)
            self.items.errand = None

    def check_errand(self, item: Item) -> None:
        """An item that the bot stands on and does not get is one that it cannot use, or one that is gone."""
        waiting = item.spot is not None and self.items.returns_at[item.spot] > self.time
        if waiting or not self.navigator.is_at(item.position):
            self._errand_at = self.time
        elif self.time - self._errand_at > _VAIN_SECONDS:
            self.items.shun(item)
            self.items.errand = None

    def _begin_life(self) -> None:
        self.navigator.reset()
        self.gunner.reset()
        self.items.owned_once.clear()
        self.items.version += 1
        self.items.errand = None
