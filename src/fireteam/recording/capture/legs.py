"""How a bot's journeys go: refusals, arrivals, stuck alarms, and what it has given up."""

import itertools
import math
from collections.abc import Callable, Iterator

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.kernels import navigation, tick
from fireteam.bots.kernels.state import MAX_TABOOS
from fireteam.bots.navigation.refusal import Refusal
from fireteam.bots.tactics import Tactics
from fireteam.game.flat.records import SPAWNED
from fireteam.geometry.places import as_point
from fireteam.physics.movement import Motion
from fireteam.recording.capture.plain import xyz
from fireteam.recording.capture.spelling import spell
from fireteam.recording.head import Xyz
from fireteam.recording.records import Legs, Navigation, Taboo

MAX_REFUSALS = 4  # of one bot in one tick
MAX_LISTED = 32  # taboos of each kind

_NEAR = 4  # body radii from its goal, within which a bot that no longer heads there has arrived
_REMEDIES = {
    tick.PLANNING_AFRESH: "plans its route again",
    tick.STEPPING_ASIDE: "steps aside",
    tick.HOPPING_ASIDE: "hops aside",
    tick.RESPAWNING: "respawns",
}


class LegsWatch:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._its_mind = bot, mind_of(bot)
        self._navigator = self._its_mind.navigator
        self.state = Legs("idle", 0.0, "", None)
        self._goal: tuple[str, Xyz] | None = None  # of this tick's last `go_to` that was accepted
        self._was_let_go = self._has_given_up = False
        self._refusals: dict[tuple[str, Refusal], Xyz | None] = {}
        self._last_refusals: set[Refusal] = set()
        self._alarms: list[tuple[str, str, Xyz]] = []

    def sent_to(self, place: object) -> str:
        """After a `go_to`. Gives why it was refused, if it was."""
        if (refusal := self._its_mind.refusal) is None:
            self._goal, self._was_let_go = (spell(place), xyz(as_point(place))), False
            return ""
        if refusal is not Refusal.UNDER_ORDERS and len(self._refusals) < MAX_REFUSALS:
            position = None if refusal is Refusal.UNKNOWN_PLACE else xyz(as_point(place))
            self._refusals[spell(place), refusal] = position
        return refusal.value

    def let_go(self) -> None:
        """After `stop` or `steer`."""
        self._goal, self._was_let_go = None, True

    def alarm(self, recover: Callable[[], int]) -> int:
        record, now = self._navigator.record, self._its_mind.now
        target, taboos = self._navigator.target, record.taboo_count
        if now.me.motion == Motion.FAILED:
            cause = "a move failed"
        elif now.time - record.moved_at > navigation._STILL_SECONDS:
            cause = "it is not moving"
        else:
            cause = "it is getting no nearer"
        stage = recover()
        remedy = _REMEDIES.get(stage, "tries to get free")
        self._alarms.append(("stuck", f"{cause}, so it {remedy}", xyz(now.me.position)))
        if target and record.taboo_count > taboos:
            self._has_given_up = True
            self._alarms.append(("gave up", "", xyz(target)))
        return stage

    def news(self, now: float) -> Iterator[Navigation]:
        """After the bot has decided. It also brings `state` up to date."""
        player, before = self._bot.id, self.state
        if self._its_mind.record.event_kinds >> SPAWNED & 1:
            before = Legs("idle", now, "", None)
        goal, place = self._goal or (before.goal, before.place)
        state = self._state(before.state, place)
        if target := self._navigator.target:
            place = xyz(target)
        elif state not in ("arrived", "gave up"):
            goal, place = "", None
        self.state = Legs(
            state, before.since if (state, goal) == (before.state, before.goal) else now, goal, place
        )
        for (refused, reason), position in self._refusals.items():
            if reason not in self._last_refusals:  # a bot asks again on every tick
                yield Navigation(now, player, "refused", refused, reason.value, position)
        for event, detail, position in self._alarms:
            yield Navigation(now, player, event, goal, detail, position)
        if state == "arrived" != before.state:
            yield Navigation(now, player, state, goal, "", place)
        self._last_refusals = {reason for _, reason in self._refusals}
        self._goal, self._refusals, self._alarms = None, {}, []
        self._was_let_go = self._has_given_up = False

    def _state(self, before: str, place: Xyz | None) -> str:
        record, me = self._navigator.record, self._its_mind.now.me
        if record.has_target:
            return "going"
        if self._has_given_up:
            return "gave up"
        if self._was_let_go:
            return "steering" if any(record.wish) else "stopped"
        if self._goal is None and before != "going":
            return before
        is_near = place and math.dist(place, me.position) < _NEAR * self._bot.rules.movement.radius
        return "arrived" if is_near or self._goal is not None or me.motion == Motion.ARRIVED else "stopped"

    def taboos(self, now: float) -> Iterator[Taboo]:
        for kind in (self._places, self._links, self._items, self._own):
            yield from itertools.islice(kind(now), MAX_LISTED)

    def _places(self, now: float) -> Iterator[Taboo]:
        record = self._navigator.record
        for index in range(min(record.taboo_count, MAX_TABOOS)):
            if (taboo := record.taboos[index]).until > now:
                yield Taboo("place", "", [xyz(taboo.place)], taboo.until)

    def _links(self, now: float) -> Iterator[Taboo]:
        for number, until in self._navigator.fixer.banned.items():
            link = self._bot.level.graph.links[number]
            yield Taboo("link", link.kind.name.lower(), [xyz(link.start), xyz(link.end)], until)

    def _items(self, now: float) -> Iterator[Taboo]:
        until = self._its_mind.items._spots["shunned_until"]
        for spot in (until > now).nonzero()[0].tolist():
            item = self._its_mind.tables.items[spot]
            yield Taboo("item", item.type, [xyz(item.position)], until.item(spot))

    def _own(self, now: float) -> Iterator[Taboo]:
        tactics = vars(self._bot).get("tactics")
        members = getattr(tactics.taboo, "_until", {}) if type(tactics) is Tactics else {}
        for thing, until in members.items():
            if until > now:
                yield Taboo(
                    "own", spell(thing), _places_of(thing), None if until == math.inf else float(until)
                )


def _places_of(thing: object) -> list[Xyz]:
    try:
        return [xyz(as_point(thing))]
    except Exception:  # anything may be taboo
        return []
