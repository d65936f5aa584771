"""Step 1: a bot for capture the flag.

fireteam match --red examples/1_bot.py --blue stock@3
"""

import fireteam as ft


class Raider(ft.Bot):
    def think(self) -> None:
        # Hands and legs work side by side, so each gets its own order.
        if enemy := self.enemies.visible.nearest():
            self.shoot(enemy)

        detour = 2 * self.rules.movement.run_speed  # two seconds of running, in any game's units
        if self.me.has_flag:
            self.go_to(self.our_flag.base)
        elif item := self.items.useful.of("weapon", "health").within(detour).nearest():
            self.go_to(item)
        elif not self.go_to(self.enemy_flag):  # False while nobody knows where it is
            self.go_to(self.enemy_flag.base)
