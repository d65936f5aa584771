"""The odds that a model gives a bot."""

from collections.abc import Sequence
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.plans.learned.model_file import SenseModel, read_sense
from fireteam.bots.plans.learned.readings import Reading
from fireteam.common.errors import InputError, Place
from fireteam.neural.network import Panel
from fireteam.posh.registry import Registry

_OWN_SENSES = "Pass your own as senses=[...], or list their file before the model's."


class Odds:
    """It has a model for each game, and uses the first in any other."""

    def __init__(self, paths: Sequence[Path], registry: Registry) -> None:
        models = [(path, read_sense(path)) for path in paths]
        self.model: SenseModel = models[0][1]
        self._by_game: dict[str, tuple[list[Reading], Panel]] = {}
        for path, model in models:
            if model.game in self._by_game:
                raise InputError(
                    f"this is a second model for {model.game!r}", Place(str(path)), "Leave one out"
                )
            if (model.outcome, model.seconds) != (self.model.outcome, self.model.seconds):
                raise InputError("this model foretells something else", Place(str(path)), "Load it by itself")
            try:
                readings = [Reading(each.sense, registry, Place(str(path))) for each in model.inputs]
            except InputError as error:
                raise InputError(error.cause, error.place, f"{_OWN_SENSES} {error.cure}") from None
            self._by_game[model.game] = readings, Panel([model.network], model.scales, len(readings))

    def __call__(self, bot: Bot) -> float:
        readings, panel = self._by_game.get(bot.rules.name) or self._by_game[self.model.game]
        (output,) = panel([min(max(each(bot), -1e30), 1e30) for each in readings])
        return round(min(max((output + 1) / 2, 0.0), 1.0), 3)
