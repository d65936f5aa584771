"""The words that plans pass to primitives, and the results that most actions share."""

from typing import Literal

from fireteam.bots.flags import FlagBelief
from fireteam.bots.plan_bot import PlanBot
from fireteam.game.settings import FURTHER_SIDES, SIDES, other_side
from fireteam.geometry.vec import Vec
from fireteam.posh.primitives import Result

Whose = Literal["our", "enemy"]
Part = Literal["any", "our", "middle", "enemy"]
Role = Literal["Attacker", "Defender", "Roamer"]

_OTHER = {side: other_side(side) for side in SIDES + FURTHER_SIDES}
_NO_FLAG = FlagBelief("", Vec(0.0, 0.0, 0.0))
_NO_FLAG.position = None


def flag_of(bot: PlanBot, team: Whose) -> FlagBelief:
    """In a mode without flags, one that is always home and nowhere to be found."""
    return bot._mind.flags.get(bot.side if team == "our" else _OTHER[bot.side], _NO_FLAG)


def base_of(bot: PlanBot, team: Whose) -> Vec | None:
    flag = flag_of(bot, team)
    return None if flag is _NO_FLAG else flag.base


def running_if(possible: object) -> Result:
    return Result.RUNNING if possible else Result.FAILED


def once_if(possible: object) -> Result:
    return Result.RUNNING_ONCE if possible else Result.FAILED
