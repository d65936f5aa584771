"""Notice that a bot is not getting anywhere, and remember the places and links to blame."""

import math
from collections import Counter

from fireteam.bots.memory.level_tables import LevelTables
from fireteam.geometry.vec import Vec
from fireteam.levels.routes import Routes

_STILL_SECONDS = 1.0  # within one body's width
_LOST_SECONDS = 10.0  # without the way to the target getting any shorter
_ESCAPE = 0.7  # seconds of running away from where trouble began, that end it
_CALM_SECONDS = 20.0  # without a new alarm, that end it too
_HOPELESS_SECONDS, _HOPELESS_ALARMS = 10.0, 8  # of trouble in one place, after which the bot respawns
_TABOO_SECONDS = 15.0
_STRIKES = 2  # failures on a link before it is given up
_LINK_BAN_SECONDS = 120.0


class Detectors:
    """Two detectors, beside the world's own report that a move failed: position, and distance to go."""

    def __init__(self, body_width: float) -> None:
        self._width = body_width
        self.reset(Vec(0.0, 0.0, 0.0), 0.0)

    def reset(self, position: Vec, now: float) -> None:
        self._place, self._moved_at = position, now
        self.new_target(now)

    def new_target(self, now: float) -> None:
        self._least, self._gained_at = math.inf, now

    def alarm(self, position: Vec, to_go: float, now: float) -> bool:
        if math.dist(position, self._place) > self._width:
            self._place, self._moved_at = position, now
        if to_go < self._least:
            self._least, self._gained_at = to_go, now
        return now - self._moved_at > _STILL_SECONDS or now - self._gained_at > _LOST_SECONDS


class Trouble:
    """A run of alarms in one place. The longer it gets, the stronger the remedy."""

    def __init__(self, speed: float) -> None:
        self._escape = _ESCAPE * speed
        self.count = 0
        self._place = Vec(0.0, 0.0, 0.0)
        self._since = self._last = 0.0

    def add(self, position: Vec, now: float) -> None:
        if (
            not self.count
            or now - self._last > _CALM_SECONDS
            or position.distance(self._place) > self._escape
        ):
            self.count, self._place, self._since = 0, position, now
        self.count, self._last = self.count + 1, now

    @property
    def is_hopeless(self) -> bool:
        return self._last - self._since >= _HOPELESS_SECONDS and self.count >= _HOPELESS_ALARMS


class Taboos:
    """Targets that a bot failed to reach, and will not try again for a while."""

    def __init__(self, reach: float) -> None:
        self._reach = reach
        self._places: list[tuple[Vec, float]] = []

    def add(self, place: Vec, now: float) -> None:
        self._places = [entry for entry in self._places if entry[1] > now] + [(place, now + _TABOO_SECONDS)]

    def forbid(self, place: Vec, now: float) -> bool:
        if not self._places or self._places[-1][1] <= now:
            return False
        return any(until > now and math.dist(place, taboo) < self._reach for taboo, until in self._places)


class GraphFixer:
    """One bot's routes, less the links that keep failing it."""

    def __init__(self, tables: LevelTables) -> None:
        self._tables = tables
        self.routes = self._open = tables.routes
        self.banned: dict[int, float] = {}  # link, and the time when it gets another chance
        self._strikes: Counter[int] = Counter()

    def blame(self, link: int, now: float) -> None:
        self._strikes[link] += 1
        if self._strikes[link] < _STRIKES:
            return
        del self._strikes[link]
        before, after = self.routes, self._open.without([*self.banned, link])
        vital = self._tables.vital_nodes
        pairs = [(start, goal) for goal in vital for start in vital]
        pairs.append((int(before.graph.starts[link]), vital[0]))  # nor may the bot be cut off where it stands
        if all(after.distance(*pair) < math.inf or before.distance(*pair) == math.inf for pair in pairs):
            self.routes, self.banned[link] = after, now + _LINK_BAN_SECONDS

    def update(self, now: float) -> None:
        if self.banned and min(self.banned.values()) <= now:
            self.banned = {link: until for link, until in self.banned.items() if until > now}
            self.start_from(self._open)

    def start_from(self, routes: Routes) -> None:
        self._open = routes
        self.routes = routes.without(self.banned) if self.banned else routes
