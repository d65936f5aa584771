"""A bot that explains itself: it notes its reasons, and draws the danger that it keeps away from.

fireteam match --red examples/more/explainer.py --watch
"""

import fireteam as ft


class Explainer(ft.Bot):
    def think(self) -> None:
        if enemy := self.enemies.visible.nearest():
            self.shoot(enemy)
        # A generator is run only when the match is recorded with its decisions.
        ft.draw_heat(((node, self.danger(node)) for node in self.level.graph.nodes), "danger")
        ft.note("danger here", self.danger(self.position))
        if self.me.has_flag:
            self.go_to(self.our_flag.base)
        elif self.health > 60 or not self.heal():
            self.attack()

    def danger(self, place: ft.Vec) -> float:
        reach = 3 * self.rules.movement.run_speed
        return sum(max(0.0, 1 - place.distance(enemy.position) / reach) for enemy in self.enemies)

    def heal(self) -> bool:
        pack = self.items.useful.of("health").best(lambda item: 1 / (1 + self.danger(item.position)))
        if pack is None:
            ft.note("hurt, but there is no health to be had")
            return False
        ft.draw_line([self.position, pack], "safest health", color="lightgreen")
        return self.go_to(pack)

    def attack(self) -> None:
        if not self.go_to(self.enemy_flag):
            ft.note("the flag is lost, so I try its base")
            self.go_to(self.enemy_flag.base)
