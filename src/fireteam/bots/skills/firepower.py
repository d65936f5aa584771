"""How much harm a bot can do, and at which range: by the rules, and by its weapon model if it has one."""

import math

from fireteam.bots.bot import Bot
from fireteam.bots.combat.weapons import Choice, damage_rate

_RANGES = (0.6, 1.0, 1.6, 2.4, 3.5)  # seconds of running at which most fights are fought
_FIGHT = 5.0  # seconds of firing that count as enough ammunition
_WASTE = 0.2  # share of its harm at a second's run, below which a weapon is not worth its ammunition
_SWITCH_FACTOR = 1.25  # how much better another weapon must be, since changing takes time


class Firepower:
    def __init__(self, bot: Bot) -> None:
        self._bot, rules, picker = bot, bot.rules, bot._mind.gunner.picker_for(bot.weapon_preferences)
        self.distances = [seconds * rules.movement.run_speed for seconds in _RANGES]
        self._rates = {name: [0.0] * len(_RANGES) for name in rules.weapons}  # of its best mode, by range
        for index, distance in enumerate(self.distances):
            learnt = picker.damage_rates(distance) if picker else {}
            for name, weapon in rules.weapons.items():
                for number, mode in enumerate(weapon.modes):
                    # A model knows little of ranges at which it seldom fired, so the rules temper it.
                    guess = damage_rate(rules, mode, distance)
                    rate = math.sqrt(guess * max(0.0, learnt.get(Choice(name, number == 1), guess)))
                    self._rates[name][index] = max(self._rates[name][index], rate)
        self._means = {name: sum(rates) / len(rates) for name, rates in self._rates.items()}

    def of(self, weapon: str, more_rounds: int = 0) -> float:
        """Damage a second over all ranges, less if the bot's ammunition would not last a fight."""
        mode = self._bot.rules.weapons[weapon].modes[0]
        if not mode.ammo_cost:
            return self._means[weapon]
        seconds = (self._bot.me.ammo[mode.ammo] + more_rounds) / mode.ammo_cost * mode.refire
        return self._means[weapon] * min(1.0, seconds / _FIGHT)

    def best(self) -> float:
        """Of the weapons that the bot owns."""
        return max(map(self.of, self._bot.me.weapons), default=0.0)

    def for_long_shot(self, distance: float, spare: float) -> Choice | None:
        """The best mode that still does harm so far off, and has more than `spare` seconds of ammunition."""
        rules, me, rated = self._bot.rules, self._bot.me, []
        for name in me.weapons:
            for number, mode in enumerate(rules.weapons[name].modes):
                if mode.ammo_cost and me.ammo[mode.ammo] / mode.ammo_cost * mode.refire > spare:
                    rate = damage_rate(rules, mode, distance)
                    if rate > _WASTE * damage_rate(rules, mode, rules.movement.run_speed):
                        rated.append(
                            (rate * (_SWITCH_FACTOR if name == me.weapon else 1.0), Choice(name, number == 1))
                        )
        return max(rated)[1] if rated else None

    def best_range(self, theirs: str | None) -> float:
        """The distance at which the weapon in hand does most better than an enemy's."""
        ours = self._rates[self._bot.me.weapon]
        other = self._rates.get(theirs or "", ours)
        return self.distances[max(range(len(ours)), key=lambda at: ours[at] / (other[at] + 1.0))]
