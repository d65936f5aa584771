"""The half of `Bot` that answers questions."""

import math
import random
from collections.abc import Mapping
from typing import Any

from fireteam.bots.memory.contacts import Contact, Contacts
from fireteam.bots.memory.flags import NO_FLAG, FlagBelief
from fireteam.bots.memory.items import Items
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.memory.points import PointBelief, Points
from fireteam.bots.mind import Mind
from fireteam.bots.reserved_names import Guarded, yielding
from fireteam.game.percept import Percept, Projectile, Self
from fireteam.game.rules import Rules
from fireteam.game.settings import Settings
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.level import Level

Where = Triple | Contact | Item | FlagBelief | PointBelief | Projectile


class Knowledge(Guarded):
    __slots__ = ("_mind", "level", "me", "rules", "time")  # which are read most

    # Set when the match begins, so not yet in `__init__`: use `on_start`.
    id: int  # unique among all players
    number: int  # unique within its team, counted from 0
    name: str
    side: str
    skill: int
    role: str = ""  # as the team assigned it; the bot may change it
    rules: Rules  # the game's weapons, items and speeds
    level: Level
    settings: Settings
    random: random.Random  # seeded by the match
    time: float  # game seconds since the match began
    me: Self  # its own body

    _mind: Mind

    @property
    def percept(self) -> Percept:
        """What it sees and hears on this tick, including projectiles and sounds."""
        return self._mind.now.percept

    @property
    def position(self) -> Vec:
        return self.me.position

    @property
    def health(self) -> int:
        return self.me.health

    @property
    def enemies(self) -> Contacts:
        """The enemies seen, heard or reported in the last few seconds."""
        players = self._mind.players
        return players.recent(players.enemy_set, self.me.position)

    @property
    def teammates(self) -> Contacts:
        """The teammates seen or heard from in the last few seconds."""
        players = self._mind.players
        return players.recent(players.teammate_set, self.me.position)

    @property
    def items(self) -> Items:
        """The map's item spots, and the loose items seen recently."""
        return Items(self._mind.items)

    @property
    def our_flag(self) -> FlagBelief:
        if (flag := self._mind.flag_of["our"]) is NO_FLAG:
            raise self._no_flags()
        return flag

    @property
    def enemy_flag(self) -> FlagBelief:
        if (flag := self._mind.flag_of["enemy"]) is NO_FLAG:
            raise self._no_flags()
        return flag

    @property
    def points(self) -> Points:
        """The control points of Domination, whether found or not. Empty in other modes."""
        mind = self._mind
        return Points(mind.points.beliefs.values(), self.side, mind.navigator.distance, mind.tables.distance)

    @property
    def lead(self) -> int:
        """Our score minus theirs, or in a free-for-all minus the best other score."""
        scores = self._mind.now.reader.scores()
        return scores.pop(self.side) - max(scores.values())

    @property
    def time_left(self) -> float:
        return self.settings.seconds - self.time

    @yielding
    def published(self) -> Mapping[str, Any]:
        """The values that the mode has published to this bot, by name."""
        return self._mind.published

    @yielding
    def destination(self) -> Vec | None:
        """Where the bot is going; None once it has arrived or given up."""
        return self._mind.navigator.target

    @yielding
    def target(self) -> Contact | None:
        """The player that the bot is shooting at."""
        target = self._mind.gunner.target
        return target if type(target) is Contact else None

    def distance_to(self, place: Where) -> float:
        """The distance in a straight line."""
        return math.dist(self.me.position, as_point(place))

    def route_length(self, place: Where) -> float:
        """The distance along the shortest route, or infinity if there is none."""
        return self._mind.navigator.distance(as_point(place))

    def seconds_until(self, item: Item) -> float:
        """The time until an item is believed to return, or 0 if it should be there now."""
        return 0.0 if item.spot is None else max(0.0, self._mind.items.returns_at.item(item.spot) - self.time)

    def gain(self, item: Item) -> float:
        """What an item would add: points of health, armour or adrenaline, or else a share from 0 to 1."""
        return self._mind.items.gain(item.type)

    def _no_flags(self) -> LookupError:
        return LookupError(f"there are no flags in the mode {self.settings.mode}")


_COMPUTED = {name for name, member in vars(Knowledge).items() if isinstance(member, property)}
Knowledge._reserved = frozenset(_COMPUTED | Knowledge.__annotations__.keys()) - {"role"}
