"""Search a level, preferring places that have not been seen."""

import functools
import math
from collections.abc import Collection

from fireteam.bots.bot import Bot
from fireteam.bots.kernels.state import NEVER
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level

# In seconds of running.
_SPACING = 1.0  # between lookouts that see each other
_SIGHT = 3.0  # within which a lookout in view counts as seen; from further off, its surroundings are hidden
_AT = 0.4  # within which it counts as visited
_COMPANY = 8.0  # within which another searcher's goal makes a lookout less attractive


@functools.lru_cache(maxsize=8)
def _lookouts(level: Level, places: tuple[Vec, ...], spacing: float) -> list[Vec]:
    """Few enough places to keep track of, with every one of `places` near one and in its sight."""
    chosen: list[Vec] = []
    for place in places:
        if not any(
            math.dist(place, other) < spacing and level.can_see(place, other) is not False for other in chosen
        ):
            chosen.append(place)
    return chosen


class Explorer:
    """Searches a level. Call `look` and `search` on each tick. Bots that share one split the work."""

    def __init__(self, bot: Bot) -> None:
        tables = bot._mind.tables
        self._level, self._routes, self._second = bot.level, tables.routes, tables.speed
        self._places = _lookouts(
            bot.level, tuple(tables.places_of_part["any"]), _SPACING * bot.rules.movement.run_speed
        )
        self._nodes = [bot.level.anchor(place).node for place in self._places]
        self._unseen = set(range(len(self._places)))
        self._visited_at = [NEVER] * len(self._places)
        # By bot: its lookout, whether that is still unseen, and when it was chosen.
        self._goals: dict[int, tuple[int, bool, float]] = {}

    def look(self, bot: Bot) -> None:
        """Note what the bot has in view."""
        here, cosine = bot.position, bot.rules.skills[bot.skill].view_cosine
        ahead_x, ahead_y = math.cos(bot.me.yaw), math.sin(bot.me.yaw)
        at, sight = _AT * self._second, _SIGHT * self._second
        for index, place in enumerate(self._places):
            distance = math.dist(here, place)
            if distance < at:
                self._visit(index, bot.time)
            elif (
                distance < sight
                and index in self._unseen
                and (place[0] - here[0]) * ahead_x + (place[1] - here[1]) * ahead_y >= cosine * distance
                and self._level.can_see(here, place)
            ):
                self._unseen.discard(index)

    def search(self, bot: Bot) -> bool:
        """Head for the nearest place not yet seen, else the longest unvisited. False if there is no way."""
        goal, was_unseen, chosen_at = self._goals.pop(bot.id, (None, False, NEVER))
        if goal is None or self._visited_at[goal] >= chosen_at or was_unseen != (goal in self._unseen):
            goal, chosen_at = self._choose(bot, [other for other, _, _ in self._goals.values()]), bot.time
        if goal is None:
            return False
        if not bot.go_to(self._places[goal]) or bot.destination is None:
            self._visit(goal, bot.time)
        self._goals[bot.id] = goal, goal in self._unseen, chosen_at
        return True

    def leave(self, bot: Bot) -> None:
        """The bot has died or turned to something else, so its next search starts from where it is then."""
        self._goals.pop(bot.id, None)

    def _visit(self, index: int, now: float) -> None:
        self._visited_at[index] = now
        self._unseen.discard(index)

    def _choose(self, bot: Bot, claimed: Collection[int]) -> int | None:
        start, nodes, company = bot._mind.navigator.node(), self._nodes, _COMPANY * self._second

        def cost(index: int) -> float:
            apart = (self._routes.distance(nodes[other], nodes[index]) for other in claimed)
            crowding = sum(max(0.0, company - distance) for distance in apart)
            return (self._routes.distance(start, nodes[index]) + crowding) * bot.random.uniform(0.8, 1.2)

        rated = [
            (index not in self._unseen, self._visited_at[index], length, index)
            for index in range(len(nodes))
            if (length := cost(index)) < math.inf
        ]
        return min(rated)[-1] if rated else None
