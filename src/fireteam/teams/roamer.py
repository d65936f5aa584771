"""The weapon paper's test bot: it roams, collects what it finds, and fires on sight."""

import fireteam as ft


class Roamer(ft.Bot):
    reports = False

    def think(self) -> None:
        present = self.target
        if enemy := present if present and present.visible else self.enemies.visible.nearest():
            self.shoot(enemy)
        item = self.items.useful.of("health", "weapon", "armor", "ammo").nearest()
        if not ((item and self.go_to(item)) or self.destination):
            self.go_to(self.random.choice(self.level.graph.nodes))
