"""Assignment 3: play tag. From now on you may use `go_to` and everything else.

The mode publishes the ids of the player who is "it" and of the one who is "immune".
"""

import fireteam as ft


class Player(ft.Bot):
    def think(self) -> None:
        if self.published["it"] == self.id:
            self.chase()
        else:
            self.flee()

    def chase(self) -> None:
        # To do: leave the immune player alone, and search when you know of nobody else.
        if enemy := self.enemies.nearest():
            self.go_to(enemy)

    def flee(self) -> None:
        # To do: keep away from whoever is it, and out of the corners.
        self.stop()
