"""Routes that keep out of the enemy's lines of fire."""

import functools
import math
from collections import deque

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.bot import Bot
from fireteam.game.events import Kill
from fireteam.game.flat.records import KILL
from fireteam.game.settings import other_side
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.levels.routes import Routes

_WATCHERS = 48  # places from which the enemy is taken to look
_OPEN = 0.8  # share of the nodes that are less exposed than the one that counts as open ground
_DEATH_RANGE = 1.5  # seconds of running from a death, at which it no longer counts
_FADE = 60.0  # seconds in which its weight falls by a factor of e
_REMEMBERED = 30  # deaths


def _watchers(level: Level, side: str) -> list[Vec]:
    """Spread evenly along the enemy's ways from its spawns to both bases, so more where more of them pass."""
    routes, links = level.routes(), level.graph.links
    starts = [spawn.position for spawn in level.spawns if spawn.side in (other_side(side), None)]
    steps = [
        links[number]
        for start in starts
        for base in level.bases.values()
        for number in routes.links(level.anchor(start).node, level.anchor(base).node)
    ]
    run = np.cumsum([math.dist(link.start, link.end) for link in steps])
    return [steps[at].end for at in np.searchsorted(run, np.linspace(0, run[-1], _WATCHERS))] if steps else []


@functools.lru_cache(maxsize=8)
def exposure(level: Level, side: str) -> NDArray[np.float64]:
    """For each node, how much of the enemy's traffic sees it: 1 on open ground. All 0 with no geometry."""
    terrain, nodes = level.terrain, level.graph.nodes
    if terrain is None:
        return np.zeros(len(nodes))
    eyes = [place.raised(terrain.stage.movement.eye_height) for place in _watchers(level, side)]
    seen = [sum(terrain.can_see(eye, node) for eye in eyes) for node in nodes]
    return np.divide(seen, max(float(np.quantile(seen, _OPEN)), 1.0), dtype=np.float64)


class Pathfinder:
    """One bot's routes. They go round open ground, and round the places where its team has lately died."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._here = bot, bot.position
        self._deaths: deque[tuple[float, Vec]] = deque(maxlen=_REMEMBERED)
        self._choice = 0.0, 0.0  # the caution and the dread of the routes in use

    def observe(self) -> None:
        """Call on each tick."""
        bot = self._bot
        for event in bot._mind.now.reader.events(1 << KILL) if bot._mind.record.event_kinds else ():
            if type(event) is Kill and (victim := bot._mind.players.all[event.victim]).side == bot.side:
                self._deaths.append((bot.time, self._here if victim.id == bot.id else victim.position))
        self._here = bot.position

    def choose(self, caution: float, dread: float) -> None:
        """A second in the open costs `caution` seconds more, and one where somebody has just died, `dread`.

        The routes are made anew only when these change, so that a bot does not turn back halfway.
        """
        if (caution, dread) == self._choice:
            return
        self._choice, bot = (caution, dread), self._bot
        routes, graph = bot._mind.tables.routes, bot.level.graph
        if caution or dread:
            risk = caution * exposure(bot.level, bot.side) + dread * self._near_deaths()
            routes = Routes(graph, routes.costs * (1.0 + (risk[graph.starts] + risk[graph.ends]) / 2))
        bot._mind.navigator.use_routes(routes)

    def _near_deaths(self) -> NDArray[np.float64]:
        bot = self._bot
        points, reach = bot.level.graph.points, _DEATH_RANGE * bot.rules.movement.run_speed
        peril = np.zeros(len(points))
        for time, place in self._deaths:
            nearness = np.maximum(0.0, 1.0 - np.linalg.norm(points - place, axis=1) / reach)
            peril += nearness * math.exp((time - bot.time) / _FADE)
        return peril
