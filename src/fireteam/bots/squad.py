"""One team in one match: it hands out percepts, gathers orders and carries the radio."""

import functools
import inspect
import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.combat.gunner import PickerMaker
from fireteam.bots.combat.weapons import Chooser
from fireteam.bots.driver import Driver
from fireteam.bots.memory.level_tables import LevelTables
from fireteam.bots.memory.radio import Bulletin, Letter, Message
from fireteam.bots.mind import Mind
from fireteam.bots.team import Team, deal_roles
from fireteam.common.blame import blame
from fireteam.common.errors import nearest
from fireteam.game.orders import Order, Say
from fireteam.game.percept import Percept
from fireteam.game.world import Briefing, Seat

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander, Strategy


class Lineup(NamedTuple):
    """All that a side fields."""

    team: Team
    strategy: "Strategy | None" = None  # of its commander
    chooser: Chooser | PickerMaker | None = None  # in place of however its bots choose weapons


class Squad:
    def __init__(
        self, lineup: Lineup, side: str, briefing: Briefing, guests: Mapping[str, type[Bot]] | None = None
    ) -> None:
        """`guests` take the seats of these names. They share the radio, but are no part of the lineup."""
        team, guests = lineup.team, guests or {}
        seats = [seat for seat in briefing.roster if seat.side == side and seat.driver == "team"]
        tables = LevelTables(briefing, side, briefing.settings.skill(side))
        self.bots: list[Bot] = []
        for number, seat in enumerate(seats):
            try:
                role = deal_roles(team.roles, number + 1)[-1]
                bot = guests[seat.name]() if seat.name in guests else team.create_bot(number, role)
                if not isinstance(bot, Bot):
                    raise TypeError(f"create_bot must return a Bot, not {bot!r}")
                _check(bot, type(team))
                _enlist(bot, number, seat, role, briefing, tables)
            except (Exception, SystemExit) as error:
                raise blame(f"{seat.name} could not be created", error) from error
            self.bots.append(bot)
        self.commander: Commander | None = None
        if lineup.strategy and (own := [bot for bot in self.bots if bot.name not in guests]):
            from fireteam.bots.commander import commander

            self.commander = commander.Commander(lineup.strategy, own)
        duties = self.commander.duties if self.commander else {}
        self.drivers = [
            Driver(bot, duties[bot.name].act if bot.name in duties else None) for bot in self.bots
        ]
        for bot in self.bots:
            if lineup.chooser and bot.name not in guests:
                usual = functools.partial(Bot.choose_weapon, bot)  # whatever its class makes of it
                bot._set(weapon_preferences=lineup.chooser, choose_weapon=usual)
            # A model for another game is refused now. A property may need the match begun, so none is run.
            bot._mind.gunner.picker_for(inspect.getattr_static(bot, "weapon_preferences"))
        # For observers.
        self.deciding: int | None = None  # the player whose code is running
        self.said: dict[int, list[Say | Message]] = {}  # on the last tick, by player

    def decide(self, percepts: Mapping[int, Percept], orders: dict[int, list[Order]]) -> None:
        """Add the orders of this team's living bots."""
        for driver in self.drivers:
            if (percept := percepts.get(id := driver.mind.id)) is not None:
                self.deciding = id
                try:
                    orders[id] = driver.decide(percept)
                except (Exception, SystemExit) as error:
                    name = driver.mind.seat.name
                    raise blame(f"{name} failed at {percept.time:.2f} s of game time", error) from error
        self.deciding = None
        self._carry_radio()
        if self.commander:
            self.commander.command(percepts)

    def _carry_radio(self) -> None:
        minds, self.said = [driver.mind for driver in self.drivers], {}
        letters: list[Letter] = []
        addressed: dict[int, int] = {}  # by place among the letters: the one bot that it is for
        for mind in minds:
            if mind.outbox:
                for each in mind.outbox:
                    if type(each) is Say and each.to is not None:
                        addressed[len(letters)] = each.to
                    letters.append((mind.id, each.message if type(each) is Say else each))
                self.said[mind.id], mind.outbox = mind.outbox, []
        if addressed:
            for mind in minds:
                own = [each for at, each in enumerate(letters) if addressed.get(at, mind.id) == mind.id]
                mind.inbox.append(Bulletin(own))
        elif letters:
            bulletin = Bulletin(letters)
            for mind in minds:
                mind.inbox.append(bulletin)


def _check(bot: Bot, team: type[Team]) -> None:
    """Catch the slips that would leave a bot standing still for a whole match."""
    kind = type(bot)
    if hasattr(bot, "_mind"):
        raise TypeError("create_bot must make a new bot each time")
    if inspect.isgeneratorfunction(kind.think) or inspect.iscoroutinefunction(kind.think):
        raise TypeError(f"{kind.__name__}.think must be a plain method: it is called afresh on every tick")
    if kind is Bot and team is not Team and team.create_bot is Team.create_bot:
        raise TypeError("the team names no bot. Set its `bot`, or define create_bot")
    if kind.think is Bot.think and (slip := nearest("think", vars(kind).keys() - dir(Bot))):
        raise TypeError(f"{kind.__name__} has no think method. Is {slip!r} meant to be it?")


def _enlist(bot: Bot, number: int, seat: Seat, role: str, briefing: Briefing, tables: LevelTables) -> None:
    bot._set(
        id=seat.id, number=number, name=seat.name, side=seat.side, skill=seat.skill, role=role or bot.role
    )
    bot._set(settings=briefing.settings, rules=briefing.rules, level=briefing.level)
    bot._set(random=random.Random(f"bot {briefing.settings.seed} {seat.name}"))
    bot._set(_mind=Mind(seat, briefing, tables))
