"""Weapon choosers that need more than a distance: by chance, and by a trained model."""

import math
import os
import random
import sys
from collections.abc import Mapping
from pathlib import Path

from fireteam.bots.combat.gunner import Gunner, Picker, PickerMaker
from fireteam.bots.combat.model_file import Model, read_model, scales_of
from fireteam.bots.combat.model_inputs import INPUTS, situation
from fireteam.bots.combat.weapons import (
    Choice,
    WeaponPreferences,
    choice_name,
    has_mode,
    is_loaded,
    loaded_weapons,
)
from fireteam.bots.kernels.state import NEVER
from fireteam.bots.memory.contacts import Contact
from fireteam.common.arguments import take
from fireteam.common.errors import InputError, Place, choose
from fireteam.game.percept import Self
from fireteam.game.rules import Rules
from fireteam.neural.network import Panel

SHIPPED_MODELS = {
    name: [Path(__file__).parent / "models" / f"{game}-{method}.json" for game in ("ut2004", "openarena")]
    for name, method in (("neural", "expected"), ("neural-paper", "paper"))
}

_REDRAW = 5.0  # seconds for which a weapon drawn at random is kept, at the least
_Files = list[str | os.PathLike[str]]
_FIGHT = 0.6  # seconds in which the chance that an enemy is still there to be shot falls by a factor of e
_NEXT_RANGES = (0.25, 0.45, 0.65, 0.9, 1.3)  # shares of the distance at which an enemy is expected to appear
_MARGIN = 1.1  # how much better another weapon or mode must be, apart from the time that changing takes
_SETTLE = 1.5  # seconds after a change in which a weapon that can fire is not changed again
_CLOSE = 1500.0  # units. The paper does not say what "close by" is, but ends its scale of distance here
_DISTANCE, _SKILL = INPUTS.index("distance"), INPUTS.index("skill")


class RandomWeapon(PickerMaker):
    """Chooses a loaded weapon at random between fights, when switching is free. Fires primary modes."""

    def picker(self, gunner: Gunner) -> Picker:
        return _RandomPicker(gunner)


class _RandomPicker(Picker):
    def __init__(self, gunner: Gunner) -> None:
        self._gunner = gunner
        self._dice = random.Random(f"weapons {gunner.seed} {gunner.seat.name}")
        self._choice, self._drawn_at = Choice(""), NEVER
        self._me: Self | None = None

    def __call__(self, distance: float) -> Choice:
        gunner = self._gunner
        me = self._me = gunner.now.me
        is_due = gunner.now.time - self._drawn_at >= _REDRAW and gunner.target is None
        if is_due or not is_loaded(gunner.rules, me, self._choice) or self._is_melee(self._choice.weapon):
            self._choice = self._dice.choice(self._candidates(me) or [Choice(me.weapon)])
            self._drawn_at = gunner.now.time
        return self._choice

    def scores(self) -> dict[Choice, float]:
        candidates = self._candidates(self._me) if self._me else []
        return {choice: 1 / len(candidates) for choice in candidates}

    def _is_melee(self, weapon: str) -> bool:
        return self._gunner.rules.weapons[weapon].modes[0].kind == "melee"

    def _candidates(self, me: Self) -> list[Choice]:
        """A melee weapon is a last resort, as it is for the other choosers."""
        loaded = [Choice(name) for name in loaded_weapons(self._gunner.rules, me)]
        return [choice for choice in loaded if not self._is_melee(choice.weapon)] or loaded


class WeaponModel(PickerMaker):
    """Chooses by trained networks: "neural", "neural-paper", or files from `fireteam weapons train`.

    Give a file for each game that the bot plays. A relative path is looked for beside the calling file first.
    """

    def __init__(self, model: str | os.PathLike[str] = "neural", *more: str | os.PathLike[str]) -> None:
        caller = Path(sys._getframe(1).f_globals.get("__file__") or ".").parent
        models = take("model", model, _Files) + take("more", more, _Files)
        paths = [path for each in models for path in model_paths(each, caller)]
        self._models = {path: read_model(path) for path in paths}

    def picker(self, gunner: Gunner) -> Picker:
        model = model_for(gunner.rules, self._models)
        return (_PaperPicker if model.method == "paper" else _ExpectedPicker)(gunner, model)


def model_for(rules: Rules, models: Mapping[Path, Model]) -> Model:
    """The first whose weapons the game has."""
    complaints = []
    for path, model in models.items():
        missing = [choice_name(each.choice) for each in model.networks if not has_mode(rules, each.choice)]
        if not missing:
            return model
        cause, cure = f"{rules.name} has no {', '.join(missing)}", "Mend that in the samples, and train again"
        if model.game != rules.name:
            cause = f"the model is for {model.game or 'another game'}, and {cause}"
            cure = "Train one on samples from this world"
        complaints.append(InputError(cause, Place(str(path)), cure))
    raise complaints[0]


def model_paths(model: str | os.PathLike[str], beside: Path) -> list[Path]:
    """The files that a user means by a name or a path."""
    path = Path(model)
    if isinstance(model, str) and path.name == model and not path.suffix:
        return SHIPPED_MODELS[choose("shipped model", model, SHIPPED_MODELS)]
    return [beside / path if os.path.isfile(beside / path) else path]


class _ModelPicker(Picker):
    """Asks a model's networks. A subclass decides what to do with their answers."""

    def __init__(self, gunner: Gunner, model: Model) -> None:
        self._gunner, self._model, weapons = gunner, model, gunner.rules.weapons
        networks = [model.network(entry) for entry in model.networks]
        self._panel = Panel(networks, scales_of(model.inputs), len(INPUTS))
        modes = [weapons[entry.weapon].modes[entry.secondary] for entry in model.networks]
        self._reaches = [mode.range or math.inf for mode in modes]
        # For each weapon, its modes: (network, choice, kind of ammunition, cost).
        self._modes: dict[str, list[tuple[int, Choice, str, int]]] = {name: [] for name in weapons}
        for index, (entry, mode) in enumerate(zip(model.networks, modes, strict=True)):
            self._modes[entry.weapon].append((index, entry.choice, mode.ammo, mode.ammo_cost))
        self._fallback = WeaponPreferences()
        self._choice = Choice("")
        self._last: tuple[Self, float, list[float]] | None = None

    def scores(self) -> dict[Choice, float]:
        if self._last is None:
            return {}
        me, distance, answers = self._last
        return {
            choice: self._model.unit * answers[index] if distance <= self._reaches[index] else 0.0
            for weapon in me.weapons
            for index, choice, _, _ in self._modes[weapon]
            if is_loaded(self._gunner.rules, me, choice)
        }

    def damage_rates(self, distance: float) -> dict[Choice, float]:
        answers = zip(self._model.networks, self._usual(distance), strict=True)
        return {entry.choice: self._model.unit * answer for entry, answer in answers}

    def _against(self, enemy: Contact, distance: float) -> list[float]:
        return self._panel((distance, *situation(self._gunner.now.me, enemy, self._gunner.seat.skill)[1:]))

    def _usual(self, distance: float) -> list[float]:
        usual = self._model.usual_situation()
        usual[_DISTANCE], usual[_SKILL] = distance, self._gunner.seat.skill
        answers = zip(self._panel(usual), self._reaches, strict=True)
        return [answer if distance <= reach else 0.0 for answer, reach in answers]


class _PaperPicker(_ModelPicker):
    """The plain maximum while an enemy is in sight and close. Otherwise it keeps a weapon that can fire."""

    def __call__(self, distance: float) -> Choice:
        gunner = self._gunner
        me, target = gunner.now.me, gunner.target
        enemy = target if type(target) is Contact and target.visible else None
        answers = self._against(enemy, distance) if enemy else self._usual(distance)
        self._last = me, 0.0, answers  # the paper knows nothing of a weapon's range
        if not (scores := self.scores()):
            return self._fallback(gunner.rules, me, distance)
        if (enemy and distance <= _CLOSE) or self._choice not in scores:
            self._choice = max(scores, key=scores.__getitem__)
        return self._choice


class _ExpectedPicker(_ModelPicker):
    """Weighs the time that a change of weapon takes, and gets ready between fights."""

    def __init__(self, gunner: Gunner, model: Model) -> None:
        super().__init__(gunner, model)
        weapons = gunner.rules.weapons
        # The chance that the enemy is still there after changing from one weapon to another.
        self._chance = {
            old: {
                new: math.exp(-(weapons[old].lower_time + weapons[new].raise_time) / _FIGHT)
                for new in weapons
            }
            | {old: 1.0}
            for old in weapons
        }
        self._ready: tuple[float, list[float]] = math.nan, []
        self._changed_at = NEVER

    def __call__(self, distance: float) -> Choice:
        gunner = self._gunner
        me, target, held = gunner.now.me, gunner.target, self._choice
        if type(target) is Contact:
            answers, gap = self._against(target, distance), distance
        else:  # these already allow for range
            answers, gap = self._for_next_fight(distance) if target is None else self._usual(distance), 0.0
        self._last = me, gap, answers
        chance, reaches = None if target is None else self._chance.get(me.weapon), self._reaches
        best, most, can_stay = None, -math.inf, False
        for weapon in me.weapons:
            for index, choice, kind, cost in self._modes[weapon]:
                worth = answers[index] if gap <= reaches[index] else 0.0
                if (worth <= most and choice is not held) or (cost and me.ammo[kind] < cost):
                    continue
                if worth > 0.0:
                    if choice is held:
                        worth, can_stay = worth * _MARGIN, True
                    if chance:
                        worth *= chance[weapon]
                if worth > most:
                    best, most = choice, worth
        if best is None:  # nothing that the model knows is loaded
            return self._fallback(gunner.rules, me, distance)
        if best.weapon != held.weapon:
            if can_stay and gunner.now.time - self._changed_at < _SETTLE:
                return held
            self._changed_at = gunner.now.time
        self._choice = best
        return best

    def _for_next_fight(self, distance: float) -> list[float]:
        """Means over the ranges at which it may be fought, since there is seldom time to change then."""
        if distance != self._ready[0]:
            table = [self._usual(share * distance) for share in _NEXT_RANGES]
            self._ready = distance, [sum(column) / len(table) for column in zip(*table, strict=True)]
        return self._ready[1]
