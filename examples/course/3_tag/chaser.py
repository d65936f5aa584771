"""An opponent that runs straight after the nearest enemy that it knows of."""

import fireteam as ft


class Chaser(ft.Bot):
    def think(self) -> None:
        if enemy := self.enemies.nearest():
            self.go_to(enemy)
