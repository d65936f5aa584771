"""One team in one match: it hands out percepts, gathers orders and carries the radio."""

import inspect
import random
from collections.abc import Mapping
from typing import TYPE_CHECKING

from fireteam.bots.bot import Bot
from fireteam.bots.memory.level_tables import LevelTables
from fireteam.bots.memory.radio import Bulletin, Letter
from fireteam.bots.mind import Mind
from fireteam.bots.team import Team, deal_roles
from fireteam.common.blame import blame
from fireteam.common.errors import nearest
from fireteam.game.orders import Order, Say
from fireteam.game.percept import Percept
from fireteam.game.world import Briefing, Seat

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander


class Squad:
    def __init__(
        self, team: Team, side: str, briefing: Briefing, guests: Mapping[str, type[Bot]] | None = None
    ) -> None:
        """`guests` take the seats of these names. They share the radio, but no commander leads them."""
        guests = guests or {}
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
        self._minds = [bot._mind for bot in self.bots]
        self.commander: Commander | None = None
        if team._strategy and (own := [bot for bot in self.bots if bot.name not in guests]):
            from fireteam.bots.commander import commander

            self.commander = commander.Commander(team._strategy, own)

    def decide(self, percepts: Mapping[int, Percept], orders: dict[int, list[Order]]) -> None:
        """Add the orders of this team's living bots."""
        for mind in self._minds:
            if (percept := percepts.get(mind.id)) is not None:
                try:
                    orders[mind.id] = mind.decide(percept)
                except (Exception, SystemExit) as error:
                    raise blame(
                        f"{mind.seat.name} failed at {percept.time:.2f} s of game time", error
                    ) from error
        self._carry_radio()
        if self.commander:
            self.commander.command(percepts)

    def _carry_radio(self) -> None:
        letters: list[Letter] = []
        addressed: dict[int, int] = {}  # by place among the letters: the one bot that it is for
        for mind in self._minds:
            if mind.outbox:
                for each in mind.outbox:
                    if type(each) is Say and each.to is not None:
                        addressed[len(letters)] = each.to
                    letters.append((mind.id, each.message if type(each) is Say else each))
                mind.outbox.clear()
        if addressed:
            for mind in self._minds:
                own = [each for at, each in enumerate(letters) if addressed.get(at, mind.id) == mind.id]
                mind.inbox.append(Bulletin(own))
        elif letters:
            bulletin = Bulletin(letters)
            for mind in self._minds:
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
    bot._set(_mind=Mind(bot, seat, briefing, tables))
