"""The learned senses that ship. docs/results/learning.md has the commands that make their models."""

import functools
from collections.abc import Callable
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.plans.library import shooter_registry
from fireteam.posh.primitives import sense


@sense
def fight_odds(bot: Bot) -> float:
    """Learned odds, from 0 to 1, that a bot which sees an enemy frags one within 8 s and before it dies."""
    return _shipped("fight_odds")(bot)


@sense
def capture_odds(bot: Bot) -> float:
    """Learned odds, from 0 to 1, that a bot which has the flag captures within 60 s and before it dies."""
    return _shipped("capture_odds")(bot)


@functools.cache
def _shipped(name: str) -> Callable[[Bot], float]:
    from fireteam.bots.plans.learned.odds import Odds  # only now, since most teams have no use for it

    folder = Path(__file__).with_name("models")
    return Odds([folder / world / f"{name}.json" for world in ("arena", "openarena")], shooter_registry())
