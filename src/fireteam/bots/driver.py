"""Run one bot's own code on each tick: its hooks, then `think` or its commander's order."""

from collections.abc import Callable

from fireteam.bots.bot import Bot, mind_of
from fireteam.game.events import Damaged, FlagChanged, Hit, Kill, PickedUp, PointTaken, Spawned
from fireteam.game.orders import Order
from fireteam.game.percept import Percept

_set = object.__setattr__  # past the guard on a bot's names
_HOOKS: dict[type, str] = {
    Damaged: "on_damage",
    Hit: "on_hit",
    PickedUp: "on_pickup",
    FlagChanged: "on_flag",
    PointTaken: "on_point",
}


class Driver:
    def __init__(self, bot: Bot, obey: Callable[[], None] | None = None) -> None:
        """`obey` is called in place of the bot's `think`."""
        self.bot, self.mind, self._obey = bot, mind_of(bot), obey
        self._started = False
        self._is_ahead = False  # this tick's percept has been taken in
        self._listens = type(bot).on_message is not Bot.on_message

    def take_in(self, percept: Percept) -> None:
        """Update the beliefs and call the hooks. `decide` does it, unless somebody needed them sooner."""
        bot, mind, self._is_ahead = self.bot, self.mind, True
        _set(bot, "percept", percept)
        _set(bot, "me", percept.me)
        _set(bot, "time", percept.time)
        mind.take_in(percept, reports=bot.reports)
        if mind.asked_role is not None:
            bot.role, mind.asked_role = mind.asked_role, None
        if percept.events or self._listens or mind.navigator.was_stuck or not self._started:
            self._call_hooks(percept)
        if mind.items.errand is not None:
            mind.check_errand(mind.items.errand)

    def decide(self, percept: Percept) -> list[Order]:
        if not self._is_ahead:
            self.take_in(percept)
        bot, self._is_ahead = self.bot, False
        (self._obey or bot.think)()
        if bot.reports:
            self.mind.report_all(bot.role)
        return self.mind.give_orders(bot.choose_weapon)

    def _call_hooks(self, percept: Percept) -> None:
        """Last of all, so that a hook sees this tick's beliefs, and its orders are for this life."""
        bot, mind = self.bot, self.mind
        if not self._started:
            self._started = True
            bot.on_start()
        for event in percept.events:
            if hook := _HOOKS.get(type(event)):
                getattr(bot, hook)(event)
            elif type(event) is Spawned:
                bot.on_spawn()
            elif type(event) is Kill and mind.id in (event.victim, event.killer):
                (bot.on_death if event.victim == mind.id else bot.on_kill)(event)
        for bulletin in mind.heard if self._listens else ():
            for sender, message in bulletin.letters:
                if sender != mind.id:
                    bot.on_message(mind.players.all[sender], message)
        if mind.navigator.was_stuck:
            mind.navigator.was_stuck = False
            bot.on_stuck()
