"""The weapon paper's test bot, drawing its weapon by lot at the moment when the networks would choose."""

import fireteam as ft
from fireteam.bots.combat.weapons import loaded_weapons
from fireteam.teams.roamer import Roamer

CLOSE = 1500.0  # units, as for the networks


class RandomOnSight(Roamer):
    """It draws once a fight. A draw on every tick would leave it no time to fire."""

    held = ""
    has_drawn = False

    def choose_weapon(self, distance: float) -> ft.Choice:
        loaded, enemy = loaded_weapons(self.rules, self.me), self.target
        guns = [name for name in loaded if self.rules.weapons[name].modes[0].kind != "melee"]
        is_due = bool(enemy and enemy.visible and distance <= CLOSE and not self.has_drawn)
        self.has_drawn = enemy is not None and (self.has_drawn or is_due)
        if is_due or self.held not in guns:
            self.held = self.random.choice(guns or loaded or [self.me.weapon])
        return ft.Choice(self.held)
