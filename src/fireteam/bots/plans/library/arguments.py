"""The words that plans pass to primitives, and the results that most actions share."""

from typing import Literal

from fireteam.bots.memory.flags import NO_FLAG, FlagBelief
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.geometry.vec import Vec
from fireteam.posh.primitives import Result

Whose = Literal["our", "enemy"]
Part = Literal["any", "our", "middle", "enemy"]
Role = Literal["Attacker", "Defender", "Roamer"]

# Globals are read faster than enum members.
RUNNING, RUNNING_ONCE, FINISHED, FAILED = Result


def flag_of(bot: PlanBot, team: Whose) -> FlagBelief:
    """In a mode without flags, one that is always home and nowhere to be found."""
    return bot._mind.flag_of[team]


def base_of(bot: PlanBot, team: Whose) -> Vec | None:
    flag = bot._mind.flag_of[team]
    return None if flag is NO_FLAG else flag.base


def running_if(possible: object) -> Result:
    return RUNNING if possible else FAILED


def once_if(possible: object) -> Result:
    return RUNNING_ONCE if possible else FAILED
