"""How `stock` plays Last Man Standing. It has every weapon and nothing to collect, so it only hunts."""

import fireteam as ft
from fireteam.teams.stock_fighter import StockFighter
from fireteam.teams.stock_judgement import thousands

# In thousands of units.
_SHORT, _LONG = 0.4, 4.0  # the ranges for which it picks its two weapons
_SWITCH = 1.4  # from the first of them to the second
_BACK = 0.3  # by which an enemy must come closer again before it switches back
_KEEP = 0.9  # from an enemy, clear of its own splash


class LastManPlay:
    def __init__(self, bot: StockFighter) -> None:
        self._bot, self._is_far = bot, False

    def think(self) -> None:
        bot = self._bot
        if self.react():
            return
        if quarry := bot.enemies.nearest():
            bot.go_to(quarry)
        if not bot.destination:
            bot.go_to(bot.random.choice(bot.posts))

    def react(self) -> bool:
        bot = self._bot
        bot.fight()
        bot.face(bot.enemies.nearest())
        distance = bot.distance_to(bot.enemy) if bot.enemy else 0.0
        choice = self._choose(distance)
        bot.use_weapon(choice.weapon)
        if not bot.enemy:
            return False
        bot.shoot(bot.enemy, secondary=choice.secondary)
        return bot.strafe(bot.enemy, thousands(bot, _KEEP))

    def _choose(self, distance: float) -> ft.Choice:
        """It keeps to two weapons, since each change costs it shots."""
        bot, weapons = self._bot, self._bot.rules.weapons
        self._is_far = distance > thousands(bot, _SWITCH - _BACK * self._is_far)
        ideal = thousands(bot, _LONG if self._is_far else _SHORT)
        loaded = ft.loaded_weapons(bot.rules, bot.me)
        name = max(loaded, key=lambda name: weapons[name].rating(ideal), default=bot.me.weapon)
        near, _, chance = weapons[name].secondary_when
        return ft.Choice(
            name, chance > 0.5 and distance > near and ft.is_loaded(bot.rules, bot.me, (name, True))
        )
