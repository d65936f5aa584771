"""The words that plans pass to primitives, and the results that most actions share."""

from typing import Literal

from fireteam.bots.flags import FlagBelief
from fireteam.bots.plan_bot import PlanBot
from fireteam.posh.primitives import Result

Whose = Literal["our", "enemy"]
Part = Literal["any", "our", "middle", "enemy"]
Role = Literal["Attacker", "Defender", "Roamer"]


def flag_of(bot: PlanBot, team: Whose) -> FlagBelief:
    return bot.our_flag if team == "our" else bot.enemy_flag


def running_if(possible: object) -> Result:
    return Result.RUNNING if possible else Result.FAILED


def once_if(possible: object) -> Result:
    return Result.RUNNING_ONCE if possible else Result.FAILED
