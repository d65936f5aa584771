"""Set a scene and step through it, to test one behaviour."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

from fireteam.bots.bot import Bot, Where
from fireteam.common.arguments import checked, take
from fireteam.common.errors import ArgumentError, InputError, choose
from fireteam.game.modes.mode import GameMode
from fireteam.game.percept import Self as State
from fireteam.game.rules import Rules
from fireteam.game.settings import SIDES
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.levels.standing import standing_at
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.match.result import MatchResult
from fireteam.running.play import log_warnings

if TYPE_CHECKING:
    from fireteam.bots.commander.record import Decision

DEFAULTS = {"size": 1, "spawn_protection": 0}


class Scenario:
    """A match of one against one, unless `size` says otherwise. With no team given, a side does nothing.

    Bots go by their names ("red-1") or their objects. A place may be on the floor or just above it.
    """

    red: list[Bot]  # the side's bots; empty if they are in another process
    blue: list[Bot]
    level: Level
    rules: Rules

    @checked
    def __init__(
        self,
        red: TeamSource = Bot,
        blue: TeamSource = Bot,
        *,
        variables: Mapping[str, object] | None = None,
        **settings: Any,
    ) -> None:
        self._adopt(Match(red, blue, DEFAULTS | settings, variables))
        log_warnings(self._match)

    def _adopt(self, match: Match) -> None:
        self._match, self._world, squads = match, match.world, match.squads
        self.red, self.blue = (squads[side].bots if side in squads else [] for side in SIDES)
        self.level, self.rules = self._world.briefing.level, self._world.briefing.rules

    @property
    def time(self) -> float:
        return self._world.time

    @property
    def score(self) -> dict[str, int]:
        return dict(self._world.scores)

    @property
    def mode(self) -> GameMode:
        """The object that runs the rules, for a test of a mode."""
        return self._world.cheats().mode()

    @property
    def over(self) -> bool:
        return self._world.over

    def state(self, bot: Bot | str) -> State | None:
        """A bot's body just now; None while it is dead."""
        percept = self._world.percepts().get(self._id(bot))
        return percept.me if percept else None

    def flag_state(self, side: str) -> str | None:
        """Whether a flag is "home", "taken" or "dropped"; None while everybody is dead."""
        side = choose("side", side, SIDES)
        return next((percept.flags[side].state for percept in self._world.percepts().values()), None)

    @property
    def points(self) -> dict[str, Vec]:
        """Where the points of Domination are, whether or not the bots know."""
        return dict(self.level.points or self._world.cheats().point_places())

    def point_owner(self, name: str) -> str | None:
        """A side; None while the point is nobody's, or everybody is dead."""
        told = (percept.points for percept in self._world.percepts().values())
        return next((points[choose("point", name, points)].owner for points in told), None)

    def place(
        self,
        bot: Bot | str,
        at: Where | None = None,
        *,
        facing: Where | None = None,
        health: int | None = None,
        armor: int | None = None,
        adrenaline: int | None = None,
    ) -> None:
        """Move a bot, turn it, or set its health, armour or adrenaline. Moving a dead bot revives it."""
        id, cheats, state = self._id(bot), self._world.cheats(), self.state(bot)
        limits = (1, self.rules.max_health), (0, self.rules.max_armor), (0, self.rules.max_adrenaline)
        vitals = {"health": health, "armor": armor, "adrenaline": adrenaline}
        for (name, value), (least, most) in zip(vitals.items(), limits, strict=True):
            if value is not None and not (
                least <= take(name, value, float) <= most and float(value).is_integer()
            ):
                raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
        if at is None and state is None:
            raise InputError("the bot is dead", cure="Give a place, to bring it back there")
        position = state.position if state and at is None else self._standing(at)
        if at is not None or facing is not None:
            cheats.place(id, position, None if facing is None else (_point(facing) - position).yaw)
        cheats.set_vitals(id, *(None if value is None else int(float(value)) for value in vitals.values()))

    @checked
    def give(self, bot: Bot | str, *item_types: str) -> None:
        """Give a bot items, as if it had picked them up."""
        for item_type in item_types:
            self._world.cheats().give(self._id(bot), item_type)

    def place_flag(self, side: str, at: Where | Bot | str | None) -> None:
        """Drop a side's flag at a place, hand it to a bot, or with None send it home."""
        where = None if at is None else self._id(at) if isinstance(at, Bot | str) else self._standing(at)
        self._world.cheats().place_flag(choose("side", side, SIDES), where)

    def set_point(self, name: str, side: str | None) -> None:
        """Hand a point to a side, or with None to nobody."""
        self._world.cheats().set_point(
            take("name", name, str), None if side is None else choose("side", side, SIDES)
        )

    def place_item(self, item_type: str, at: Where) -> None:
        """Put down a loose item. Bots learn of it when they see it, and it does not respawn."""
        self._world.cheats().place_item(take("item_type", item_type, str), self._standing(at))

    @checked
    def step(self, ticks: int = 1) -> None:
        """Play this many ticks."""
        for _ in range(ticks):
            if not self._world.over:
                self._match.tick()

    @checked
    def run(self, seconds: float, until: Callable[[], object] | None = None) -> bool:
        """Play for this long, or until the condition is true or the match ends. True if it came true."""
        end = self.time + seconds
        if not math.isfinite(end):
            raise InputError(f"seconds cannot be {seconds}")
        while self.time < end - 1e-6 and not self._world.over:
            self.step()
            if until and until():
                return True
        return False

    def trace(self, side: str) -> "list[Decision]":
        """Each run of a side's planner so far."""
        if (commander := self._match.commanders.get(choose("side", side, SIDES))) is None:
            self._refuse_if_apart(side)
            raise InputError(f"the {side} team has no commander")
        return list(commander.record.trace)

    def order(self, bot: Bot | str) -> tuple[object, ...] | None:
        """The order that a bot is under, such as ("go-to", "point1")."""
        seat = self._world.briefing.roster[self._id(bot)]
        self._refuse_if_apart(seat.side)
        commander = self._match.commanders.get(seat.side)
        return commander.team.orders.get(seat.name) if commander else None

    def result(self) -> MatchResult:
        """The result so far."""
        return self._match.result()

    def close(self) -> None:
        """End the match. A `with` statement does this for you."""
        self._match.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _refuse_if_apart(self, side: str) -> None:
        if side in self._match.commanded and side not in self._match.commanders:
            raise InputError(
                f"the {side} team's commander is in another process", cure="Leave out `isolation`"
            )

    def _id(self, bot: Bot | str) -> int:
        ids = {seat.name: seat.id for seat in self._world.briefing.roster}
        return bot.id if isinstance(bot, Bot) else ids[choose("bot", bot, ids)]

    def _standing(self, place: object) -> Vec:
        return standing_at(self.level, self.rules.movement, _point(place))


def _point(place: object) -> Vec:
    try:
        return as_point(place)
    except (TypeError, ValueError) as error:
        raise ArgumentError(str(error)) from None
