"""The state that a team shares: what its bots have reported, and what they have been told to do."""

import random
from collections.abc import Sequence
from functools import cached_property

from fireteam.bots.bot import Bot
from fireteam.bots.commander.published import PublishedTerms
from fireteam.bots.kernels.state import RECENT
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.flags import FlagBelief
from fireteam.bots.memory.points import PointBelief
from fireteam.bots.skills.explorer import Explorer
from fireteam.geometry.vec import Vec


class CannotObey(Exception):
    """An order cannot be carried out. The argument says why."""


class TeamState:
    """The team's shared knowledge, which facts and orders receive. It holds only what some bot knows."""

    def __init__(self, bots: Sequence[Bot]) -> None:
        first = bots[0]
        self.side, self.settings = first.side, first.settings
        self.rules, self.level = first.rules, first.level
        self.random = random.Random(f"commander {self.settings.seed} {self.side}")
        self.bots = {bot.name: bot for bot in bots}  # by name
        self.living: list[Bot] = []
        self.time = 0.0
        self.places: dict[str, Vec] = {}  # the known positions, by name
        self.points: dict[str, PointBelief] = {}
        self.flags: dict[str, FlagBelief] = {}  # "our" and "enemy"
        self.orders: dict[str, tuple[object, ...]] = {}  # by bot: the name and arguments of the one under way
        self.headings: dict[str, str] = {}  # by bot: the place that its order is taking it to
        self.arrivals: dict[tuple[str, str], float] = {}  # by bot and place: when it last got there by order
        self.outcomes: list[tuple[str, str, bool]] = []  # since the last plan: bot, order, and if it was done
        self._told = first._mind.team_records.published
        self._terms = PublishedTerms(bots, ())
        self._tables = first._mind.tables
        self._anchors: dict[str, tuple[Vec, int]] = {}

    def hear_from(self, living: list[Bot]) -> None:
        """Take in what the bots know at the end of a tick."""
        self.living, self.time = living, living[0].time
        if (told := living[0]._mind.team_records.published) is not self._told:
            self._told = told
            self._take_in_published()
        for bot in living:
            self._merge_points(bot)
        for name, flag in (("our", "our_flag"), ("enemy", "enemy_flag")) if living[0]._mind.flags else ():
            beliefs: list[FlagBelief] = [getattr(bot, flag) for bot in living]
            belief = self.flags[name] = max(beliefs, key=lambda belief: belief.known_at)
            self.places[f"{name}-base"] = belief.base
            if belief.position is None:
                self.places.pop(f"{name}-flag", None)
            else:
                self.places[f"{name}-flag"] = belief.position

    @property
    def enemies(self) -> dict[str, Contact]:
        """By name, the latest information on each enemy that a bot has recently seen or heard."""
        latest: dict[str, Contact] = {}
        since = self.time - RECENT
        for bot in self.living:
            for enemy in bot._mind.players.enemies:
                if enemy.known_at > (latest[enemy.name].known_at if enemy.name in latest else since):
                    latest[enemy.name] = enemy
        return latest

    @cached_property
    def explorer(self) -> Explorer:
        return Explorer(next(iter(self.bots.values())))

    def locate(self, name: object) -> Vec:
        """Where a place, a teammate or an enemy is."""
        if isinstance(name, str):
            if name in self.places:
                return self.places[name]
            if (mate := self.bots.get(name)) in self.living and mate:
                return mate.position
            if enemy := self.enemies.get(name):
                return enemy.position
        raise CannotObey(f"the team knows of no place {name}")

    def node_of(self, place: str) -> int:
        """The node of the navigation graph at a place."""
        position, known = self.places[place], self._anchors.get(place)
        if known is None or known[0] != position:
            known = self._anchors[place] = position, self.level.anchor(position).node
        return known[1]

    def seconds(self, start: Vec, node: int, place: str) -> float:
        """The running time to a place, from a position and its node. Infinite if there is no route."""
        end, goal, nodes = self.places[place], self.node_of(place), self.level.graph.nodes
        if node == goal:
            return start.distance(end) / self._tables.speed
        ends = start.distance(nodes[node]) + nodes[goal].distance(end)
        return (ends + self._tables.routes.distance(node, goal)) / self._tables.speed

    def _take_in_published(self) -> None:
        for name in self._terms.places:
            self.places.pop(name, None)
        taken = {*self.level.points, *self.bots, "our-base", "our-flag", "enemy-base", "enemy-flag"}
        self._terms = PublishedTerms(list(self.bots.values()), taken)
        self.places.update(self._terms.places)

    def _merge_points(self, bot: Bot) -> None:
        searching = False
        for name, told in bot._mind.points.beliefs.items():
            point = self.points.get(name) or self.points.setdefault(name, PointBelief(name))
            if point.owner != told.owner:
                point.owner, point.since = told.owner, self.time
            if point.position is None and told.position is not None:
                point.position = self.places[name] = told.position
            searching |= point.position is None
        if searching:
            self.explorer.look(bot)
