"""The machinery under one bot: it takes in percepts and messages, and gives out orders."""

import random
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from fireteam.bots.combat.gunner import Gunner
from fireteam.bots.memory import radio
from fireteam.bots.memory.contacts import PlayerMemory
from fireteam.bots.memory.flags import NO_FLAG, FlagBelief, hear_of_flag, observe_flags
from fireteam.bots.memory.items import ItemMemory
from fireteam.bots.memory.level_tables import Item, LevelTables
from fireteam.bots.memory.points import PointBelief, observe_points
from fireteam.bots.navigation.footwork import Footwork
from fireteam.bots.navigation.navigator import Navigator
from fireteam.bots.tactics import Tactics
from fireteam.game.events import Damaged, Event, FlagChanged, Hit, Kill, PickedUp, PointTaken, Spawned
from fireteam.game.orders import Order, Say
from fireteam.game.percept import Percept
from fireteam.game.settings import other_side
from fireteam.game.world import Briefing, Seat

if TYPE_CHECKING:
    from fireteam.bots.bot import Bot

_VAIN_SECONDS = 0.6  # on an item without getting it
_set = object.__setattr__  # past the guard on a bot's names
_HOOKS: dict[type, str] = {
    Damaged: "on_damage",
    Hit: "on_hit",
    PickedUp: "on_pickup",
    FlagChanged: "on_flag",
    PointTaken: "on_point",
}


class Mind:
    def __init__(self, bot: "Bot", seat: Seat, briefing: Briefing, tables: LevelTables) -> None:
        self.bot, self.seat, self.id, self.tables = bot, seat, seat.id, tables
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
        self.gunner = Gunner(self.rules)
        self.footwork = Footwork(self.level, self.rules, dice)
        self.orders: list[Order] = []  # that happen once
        self.outbox: list[Say | radio.Message] = []  # a bare message is for the whole team
        self.inbox: list[radio.Bulletin] = []
        self.unreported: list[radio.ItemTaken] = []
        self.act: Callable[[], None] | None = None  # a commander's stand-in for `think`
        self.legs_are_taken = False
        self.dodged_at = -1e9
        self._errand_at = 0.0
        self._started = False
        self._is_ahead = False  # this tick's percept has been taken in
        self._listens = type(bot).on_message.__module__ != "fireteam.bots.bot"  # most do not: save the calls

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self)

    def take_in(self, percept: Percept) -> None:
        """Bring the beliefs up to date. `decide` does it, unless somebody needed them sooner."""
        bot, players, inbox, events = self.bot, self.players, self.inbox, percept.events
        self._is_ahead, self.orders, self.unreported, self.inbox = True, [], [], []
        _set(bot, "percept", percept)
        _set(bot, "me", percept.me)
        _set(bot, "time", percept.time)
        self.navigator.observe(percept)
        self.items.observe(percept)
        if percept.points:
            self._observe_points(percept)
        for bulletin in inbox:
            players.hear(bulletin)
            if bulletin.others:
                self._receive(bulletin.others)
        for event in events:
            if type(event) is Kill:
                players.forget(event.victim)
        players.observe(percept)
        if self.flags:
            observe_flags(self.flags, percept, self.level, self.tables.speed)
        if events or self._listens or self.navigator.was_stuck or not self._started:
            for event in events:
                self._notice(event)
            self._call_hooks(percept, inbox)
        if self.items.errand is not None:
            self._check_errand(self.items.errand)

    def decide(self, percept: Percept) -> list[Order]:
        if not self._is_ahead:
            self.take_in(percept)
        bot, self._is_ahead = self.bot, False
        self.act() if self.act else bot.think()
        if bot.reports:
            self.report_all()
        orders: list[Order] = []
        self.navigator.steer(orders)
        self.gunner.work(percept, bot.choose_weapon, orders)
        return orders + self.orders if self.orders else orders

    def report_all(self) -> None:
        self.report_position()
        if self.players.visible_enemies:
            self.report_enemies()
        self.report_flags()
        if self.unreported:
            self.report_items()

    def report_position(self) -> None:
        bot = self.bot
        self.outbox.append(radio.Whereabouts(bot.time, bot.me, bot.role))

    def report_enemies(self) -> None:
        if self.players.visible_enemies:
            self.outbox.append(radio.EnemiesSeen(self.bot.time, tuple(self.players.enemy_looks)))

    def report_flags(self) -> None:
        for flag in self.bot.percept.flags.values():
            if flag.visible and flag.state != "home":
                self.outbox.append(radio.FlagSeen(self.bot.time, flag))

    def report_items(self) -> None:
        while self.unreported:
            self.outbox.append(self.unreported.pop())

    def _observe_points(self, percept: Percept) -> None:
        for point in observe_points(self.points, percept):
            if self.bot.reports and point.position and not self.settings.points_known:
                self.outbox.append(radio.PointFound(point.name, point.position))

    def _receive(self, letters: list[radio.Letter]) -> None:
        for sender, message in letters:
            if sender == self.id:
                continue
            if type(message) is radio.FlagSeen:
                hear_of_flag(self.flags[message.flag.side], message.flag, message.time)
            elif type(message) is radio.ItemTaken:
                self.items.taken(message.spot, message.returns_at)
            elif type(message) is radio.RoleRequest:
                self.bot.role = message.role
            elif type(message) is radio.PointFound:
                self.points[message.name].position = message.position

    def _notice(self, event: Event) -> None:
        if type(event) is Damaged:
            self.navigator.shake()
            if event.direction and event.attacker is None:
                source = self.bot.me.position + event.direction * self.rules.hearing_range
                self.gunner.glance(source, self.bot.time)
        elif type(event) is PickedUp:
            self._picked_up(event)
        elif type(event) is FlagChanged and event.change != "taken":
            self.players.forget_carrier(other_side(event.side))
        elif type(event) is Spawned:
            self._begin_life()

    def _call_hooks(self, percept: Percept, inbox: list[radio.Bulletin]) -> None:
        """Last of all, so that a hook sees this tick's beliefs, and its orders are for this life."""
        bot = self.bot
        if not self._started:
            self._started = True
            bot.on_start()
        for event in percept.events:
            if hook := _HOOKS.get(type(event)):
                getattr(bot, hook)(event)
            elif type(event) is Spawned:
                bot.on_spawn()
            elif type(event) is Kill and self.id in (event.victim, event.killer):
                (bot.on_death if event.victim == self.id else bot.on_kill)(event)
        for bulletin in inbox if self._listens else ():
            for sender, message in bulletin.letters:
                if sender != self.id:
                    bot.on_message(self.players.all[sender], message)
        if self.navigator.was_stuck:
            self.navigator.was_stuck = False
            bot.on_stuck()

    def _picked_up(self, event: PickedUp) -> None:
        item = self.rules.items[event.type]
        self.items.version += 1
        if not item.stacks:
            self.items.owned_once.add(event.type)
        if event.spot is not None and event.gone:
            news = radio.ItemTaken(event.spot, self.bot.time + item.respawn)
            self.items.taken(news.spot, news.returns_at)
            self.unreported.append(news)
        if self.items.errand and (self.items.errand.type, self.items.errand.spot) == (event.type, event.spot):
            if event.spot is None:
                self.items.shun(self.items.errand)
            self.items.errand = None

    def _check_errand(self, item: Item) -> None:
        """An item that the bot stands on and does not get is one that it cannot use, or one that is gone."""
        waiting = item.spot is not None and self.items.returns_at[item.spot] > self.bot.time
        if waiting or not self.navigator.is_at(item.position):
            self._errand_at = self.bot.time
        elif self.bot.time - self._errand_at > _VAIN_SECONDS:
            self.items.shun(item)
            self.items.errand = None

    def _begin_life(self) -> None:
        self.navigator.reset()
        self.gunner.reset()
        self.items.owned_once.clear()
        self.items.version += 1
        self.items.errand = None
