"""One team in one match: it hands out percepts, gathers orders and carries the radio."""

import random
from collections.abc import Mapping

from fireteam.bots.atlas import Atlas
from fireteam.bots.bot import Bot
from fireteam.bots.mind import Mind
from fireteam.bots.team import Team, deal_roles
from fireteam.common.blame import blame
from fireteam.game.orders import Order
from fireteam.game.percept import Percept
from fireteam.game.world import Briefing, Seat


class Squad:
    def __init__(self, team: Team, side: str, briefing: Briefing) -> None:
        seats = [seat for seat in briefing.roster if seat.side == side and seat.driver == "team"]
        atlas = Atlas(briefing, side, briefing.settings.skill(side))
        self.bots: list[Bot] = []
        for number, seat in enumerate(seats):
            try:
                role = deal_roles(team.roles, number + 1)[-1]
                bot = team.create_bot(number, role)
                if not isinstance(bot, Bot):
                    raise TypeError(f"create_bot must return a Bot, not {bot!r}")
                bot.number = number
                _enlist(bot, seat, role, briefing, atlas)
            except (Exception, SystemExit) as error:
                raise blame(f"{seat.name} could not be created", error) from error
            self.bots.append(bot)
        self._minds = [bot._mind for bot in self.bots]

    def decide(self, percepts: Mapping[int, Percept], orders: dict[int, list[Order]]) -> None:
        """Add the orders of this team's living bots."""
        for mind in self._minds:
            if percept := percepts.get(mind.seat.id):
                try:
                    orders[mind.seat.id] = mind.decide(percept)
                except (Exception, SystemExit) as error:
                    raise blame(
                        f"{mind.seat.name} failed at {percept.time:.2f} s of game time", error
                    ) from error
        for mind in self._minds:
            if mind.outbox:
                self._deliver(mind)

    def _deliver(self, sender: Mind) -> None:
        for say in sender.outbox:
            letter = (sender.seat.id, say.message)
            for mind in self._minds:
                if mind is not sender and (say.to is None or say.to == mind.seat.id):
                    mind.inbox.append(letter)
        sender.outbox.clear()


def _enlist(bot: Bot, seat: Seat, role: str, briefing: Briefing, atlas: Atlas) -> None:
    bot.id, bot.name, bot.side, bot.skill, _ = seat
    bot.settings, bot.rules, bot.level, _ = briefing
    bot.role = role or bot.role
    bot.random = random.Random(f"bot {briefing.settings.seed} {seat.name}")
    bot._mind = Mind(bot, seat, briefing, atlas)
