"""`ft.learned_sense`: a model's file as a sense, a fact and a function."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.commander.vocabulary import mark_as_fact
from fireteam.bots.plans.learned.odds import Odds
from fireteam.bots.plans.library import shooter_registry
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.posh.primitives import primitive_of, sense


@checked
def learned_sense(
    model: str | os.PathLike[str], *more: str | os.PathLike[str], senses: Iterable[object] = ()
) -> Callable[[Bot], float]:
    """A function that gives a living bot's odds, from 0 to 1. `more` are models for other games.

    Kept in a file of primitives it is a sense of the model's name, and in a strategy's it is a fact.
    `senses` are those of your own that the model has as inputs.
    """
    if not all(map(primitive_of, senses)):
        raise InputError(f"senses cannot be {senses!r}", cure="Give functions marked with @ft.sense")
    odds = Odds([Path(each) for each in (model, *more)], shooter_registry().add(*senses))

    def learned(bot: Bot) -> float:
        return odds(bot)

    learned.__name__ = learned.__qualname__ = odds.model.name
    learned.__doc__ = f"Learned odds, from 0 to 1, of {odds.model.outcome} within {odds.model.seconds:g} s."
    mark_as_fact(learned, ("bot", "odds"), lambda team: [(bot.name, odds(bot)) for bot in team.living])
    return sense(learned)
