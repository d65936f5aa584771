"""Run one bot's own code on each tick: its hooks, then `think` or an order."""

from collections.abc import Callable

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.combat.weapons import USUAL_PREFERENCES
from fireteam.bots.kernels.state import EVERYTHING
from fireteam.bots.memory.radio import RadioOrder, RoleRequest
from fireteam.bots.skills.obedience import Obedience
from fireteam.game import events
from fireteam.game.flat import records

_set = object.__setattr__  # past the guard on a bot's names
_HOOKS: list[tuple[int, type, str]] = [  # with the kind of event, as a record and as an object
    (records.DAMAGED, events.Damaged, "on_damage"),
    (records.HIT, events.Hit, "on_hit"),
    (records.PICKED_UP, events.PickedUp, "on_pickup"),
    (records.FLAG_CHANGED, events.FlagChanged, "on_flag"),
    (records.POINT_TAKEN, events.PointTaken, "on_point"),
    (records.SPAWNED, events.Spawned, "on_spawn"),
    (records.KILL, events.Kill, "on_kill"),
    (records.KILL, events.Kill, "on_death"),
]
_HOOK_FOR = {kind: name for _, kind, name in _HOOKS}
_AMONG = [  # for each set of kinds: their bits, their hooks, and what a bot inherits for those
    [(1 << kind, name, getattr(Bot, name)) for kind, _, name in _HOOKS if kinds >> kind & 1]
    for kinds in range(2 << records.POINT_TAKEN)
]
_USUAL_CHOICE = Bot.choose_weapon


class Driver:
    def __init__(self, bot: Bot, obey: Callable[[], None] | None = None) -> None:
        """`obey` is called in place of the bot's `think`."""
        self.bot, self.mind, self._obey = bot, mind_of(bot), obey
        self._started = self._has_own_chooser = False
        self._obedience: Obedience | None = None
        self._navigator = self.mind.navigator.record
        self._listens = type(bot).on_message is not Bot.on_message
        self._inbox = self.mind.radio.inboxes[bot.id] = []
        self.mind.radio.has_listeners |= self._listens
        self._has_points = bot.settings.traits.objectives == "points"

    def refresh(self) -> None:
        """Bring the bot's attributes up to date with its mind."""
        now = self.mind.now
        now.refresh()
        _set(self.bot, "me", now.me)
        _set(self.bot, "time", now.time)
        if self._has_points:
            self.mind.points.refresh()

    def run(self) -> None:
        """Once the bot's mind has taken in its percept, and before it gives its orders."""
        self.refresh()
        bot, mind = self.bot, self.mind
        record = mind.record
        if record.event_kinds or self._inbox or self._navigator.was_stuck or not self._started:
            self._call_hooks(record.event_kinds)
        if not (self._obedience and self._obedience.act()):
            (self._obey or bot.think)()
        if bot.reports:
            mind.report(EVERYTHING, bot.role)
        # The kernel chooses by itself, until the bot has some other way.
        if not self._has_own_chooser and (
            bot.weapon_preferences is not USUAL_PREFERENCES
            or getattr(bot.choose_weapon, "__func__", None) is not _USUAL_CHOICE
        ):
            self._has_own_chooser = mind.gunner.record.has_own_chooser = True

    def _call_hooks(self, kinds: int) -> None:
        """A hook sees this tick's beliefs, and its orders are for this life."""
        bot, mind, letters = self.bot, self.mind, self._inbox.copy()
        self._inbox.clear()
        for sender, message in letters:
            if type(message) is RoleRequest:
                bot.role = message.role
            elif type(message) is RadioOrder:
                mind.radio_order = order = None if message.kind == "free" else message
                self._obedience = Obedience(bot, order, mind.players.all[sender]) if order else None
        if not self._started:
            self._started = True
            bot.on_start()
        wanted = 0  # an event is made into an object only for a hook that does something
        for bit, name, inherited in _AMONG[kinds]:
            if getattr(getattr(bot, name), "__func__", None) is not inherited:
                wanted |= bit
        for event in mind.now.reader.events(wanted) if wanted else ():
            if type(event) is events.Spawned:
                bot.on_spawn()
            elif type(event) is not events.Kill:
                getattr(bot, _HOOK_FOR[type(event)])(event)
            elif mind.id in (event.victim, event.killer):
                (bot.on_death if event.victim == mind.id else bot.on_kill)(event)
        for sender, message in letters if self._listens else ():
            bot.on_message(mind.players.all[sender], message)
        if self._navigator.was_stuck:
            self._navigator.was_stuck = False
            bot.on_stuck()
