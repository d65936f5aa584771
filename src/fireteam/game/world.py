"""What every world does. tests/worlds/contract holds each of them to it."""

import abc
from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from fireteam.game.capabilities import Capabilities
from fireteam.game.flat.names import Names
from fireteam.game.flat.reading import read_orders
from fireteam.game.flat.records import TeamRecords
from fireteam.game.flat.writing import write_percept
from fireteam.game.modes.mode import GameMode
from fireteam.game.orders import Order
from fireteam.game.overview import Happening, Overview
from fireteam.game.percept import Percept
from fireteam.game.rules import Rules
from fireteam.game.scoreboard import Tally, winner_of
from fireteam.game.settings import MAX_TEAM_SIZE, Settings
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level

PERSON = "person"  # the name of a seat in which somebody plays from the browser


class Seat(NamedTuple):
    """A player's place in a match. Its id is its index in the roster."""

    id: int
    name: str
    side: str
    skill: int
    driver: Literal["team", "native", "person"] = "team"  # only a team's bots get percepts


class Briefing(NamedTuple):
    """All that a team is told before the first tick."""

    settings: Settings
    rules: Rules
    level: Level
    roster: tuple[Seat, ...]


class Cheats(abc.ABC):
    """Ways to set a scene for a test. Teams never get these."""

    @abc.abstractmethod
    def place(self, player: int, position: Vec, yaw: float | None = None) -> None:
        """Move a player, bringing it to life if need be."""

    @abc.abstractmethod
    def give(self, player: int, item_type: str) -> None:
        """As if the player had picked one up."""

    @abc.abstractmethod
    def set_vitals(self, player: int, health: int | None, armor: int | None, adrenaline: int | None) -> None:
        """None leaves a value as it is."""

    @abc.abstractmethod
    def place_flag(self, side: str, where: Vec | int | None) -> None:
        """Drop a flag at a position, hand it to a player, or with None send it home."""

    @abc.abstractmethod
    def point_places(self) -> Mapping[str, Vec]:
        """Where the points of Domination are, though the level may hide them."""

    @abc.abstractmethod
    def set_point(self, name: str, side: str | None) -> None:
        """Hand a point to a side, or with None to nobody."""

    @abc.abstractmethod
    def place_item(self, item_type: str, position: Vec) -> None:
        """Lay down an item that stays until it is taken, and does not come back."""

    @abc.abstractmethod
    def mode(self) -> GameMode:
        """The object that runs the rules."""


class World(abc.ABC):
    """One match. On each tick, teams `perceive`, then `obey` takes their orders, and it is made to `advance`.

    `percepts` and `step` do the same with objects. A real game implements those, and has the records filled
    for it. The arena works on the records themselves.
    """

    briefing: Briefing
    capabilities: Capabilities
    time: float  # game seconds played
    scores: Mapping[str, int]
    warnings: Sequence[str] = ()  # of what looks wrong before play begins
    ended = False  # by the mode, before the limits of time and score

    @abc.abstractmethod
    def percepts(self) -> Mapping[int, Percept]:
        """This tick's percept for each living bot, by id. Asking again before `step` gives the same."""

    @abc.abstractmethod
    def step(self, orders: Mapping[int, Sequence[Order]]) -> None:
        """Take each bot's orders, in the order given, and play on to the next tick."""

    @cached_property
    def names(self) -> Names:
        _, rules, level, roster = self.briefing
        return Names(rules, [seat.side for seat in roster], len(level.spots))

    @cached_property
    def _orders(self) -> dict[int, list[Order]]:
        """Those taken on this tick."""
        return {}

    def perceive(self, team: TeamRecords) -> None:
        """Fill in a team's percepts. Asking again before `advance` gives the same."""
        percepts = self.percepts()
        for record in team.percepts:
            if percept := percepts.get(record.player):
                write_percept(record, percept, self.names)
            else:
                record.alive = False

    def obey(self, team: TeamRecords) -> None:
        """Take a team's orders, once every team has perceived."""
        self._orders.update(
            {each.player: read_orders(each, self.names) for each in team.orders if each.count}
        )

    def advance(self) -> None:
        """Play on to the next tick."""
        orders = self._orders.copy()
        self._orders.clear()
        self.step(orders)

    @abc.abstractmethod
    def tallies(self) -> Sequence[Tally]:
        """In the order of the roster."""

    def unused_seats(self) -> Collection[int]:
        """Those kept for players who never came. A result leaves them out."""
        return ()

    def overview(self) -> Overview:
        """The truth just now, for recordings and figures. It has no effect on play.

        Shots and damage are among its happenings only from the first call on.
        """
        raise NotImplementedError

    def happenings(self) -> Sequence[Happening]:
        """Those of the overview, which may be quicker to get alone."""
        return self.overview().happenings

    def drill(self, player: int) -> None:
        """For weapon practice: from now on the bot has every weapon, endless ammunition and no power-up.

        Hits leave its health alone, though the overview still tells of them.
        """
        raise NotImplementedError

    def digest(self) -> str | None:
        """A hash of the course of the match so far, if the world is repeatable."""
        return None

    def other_cpu_seconds(self) -> float:
        """Used so far by other processes that the world runs, such as a game server."""
        return 0.0

    def cheats(self) -> Cheats:
        raise NotImplementedError(f"the world {self.briefing.settings.world} allows no cheats")

    def close(self) -> None:  # noqa: B027
        """Let go of whatever the world holds. Closing twice is harmless."""

    @property
    def over(self) -> bool:
        return self.ended or self.time >= self.briefing.settings.seconds - 1e-6 or self.at_score_limit

    @property
    def at_score_limit(self) -> bool:
        return 0 < self.briefing.settings.score_limit <= max(self.scores.values())

    @property
    def winner(self) -> str | None:
        """The side that has won, or would if the match ended now. None for a draw."""
        return winner_of(self.scores)


def level_as_told(level: Level, settings: Settings) -> Level:
    """The level for a briefing. It holds points only where they are in play and their places are known."""
    return level.with_points(settings.traits.points_in_play(level) if settings.points_known else {})


def make_roster(settings: Settings, native_sides: Container[str] = ()) -> tuple[Seat, ...]:
    """The sides take seats in turn. The seed says which begins, since a real game may favour the first."""
    first = settings.seed % len(settings.sides)
    sides = settings.sides[first:] + settings.sides[:first]
    turns = [
        (side, number) for number in range(MAX_TEAM_SIZE) for side in sides if number < settings.size(side)
    ]
    return tuple(
        Seat(
            id,
            f"{side}-{number + 1}",
            side,
            settings.skill(side),
            "native" if side in native_sides else "team",
        )
        for id, (side, number) in enumerate(turns)
    )
