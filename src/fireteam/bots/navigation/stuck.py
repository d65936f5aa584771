"""Remember where a bot has been stuck, and the links to blame."""

import math
from collections import Counter

from fireteam.bots.kernels.state import NavigatorRecord
from fireteam.bots.memory.level_tables import LevelTables
from fireteam.common.records import refer
from fireteam.geometry.vec import Vec
from fireteam.levels.routes import Routes

_ESCAPE = 0.7  # seconds of running away from where trouble began, that end it
_CALM_SECONDS = 20.0  # without a new alarm, that end it too
_HOPELESS_SECONDS, _HOPELESS_ALARMS = 10.0, 8  # of trouble in one place, after which the bot respawns
_STRIKES = 2  # failures on a link before it is given up
_LINK_BAN_SECONDS = 120.0


class Trouble:
    """A run of alarms in one place. The longer it gets, the stronger the remedy."""

    def __init__(self, speed: float) -> None:
        self._escape = _ESCAPE * speed
        self._place = Vec(0.0, 0.0, 0.0)
        self._since = self._last = 0.0

    def add(self, count: int, position: Vec, now: float) -> int:
        """The count of alarms with one more, which begins a new run unless it belongs to the last."""
        if not count or now - self._last > _CALM_SECONDS or position.distance(self._place) > self._escape:
            count, self._place, self._since = 0, position, now
        self._last = now
        return count + 1

    def is_hopeless(self, count: int) -> bool:
        return self._last - self._since >= _HOPELESS_SECONDS and count >= _HOPELESS_ALARMS


class GraphFixer:
    """One bot's routes, less the links that keep failing it."""

    def __init__(self, tables: LevelTables, record: NavigatorRecord) -> None:
        self._tables, self._record = tables, record
        self.banned: dict[int, float] = {}  # link, and the time when it gets another chance
        self._strikes: Counter[int] = Counter()
        self.start_from(tables.routes)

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
            self.banned[link] = now + _LINK_BAN_SECONDS
            self._use(after)

    def lift_bans(self, now: float) -> None:
        self.banned = {link: until for link, until in self.banned.items() if until > now}
        self.start_from(self._open)

    def start_from(self, routes: Routes) -> None:
        self._open = routes
        self._use(routes.without(self.banned) if self.banned else routes)

    def _use(self, routes: Routes) -> None:
        self.routes, self._record.ban_ends = routes, min(self.banned.values(), default=math.inf)
        refer(self._record.routes, routes._record)
