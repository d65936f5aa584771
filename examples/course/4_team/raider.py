"""An opponent that runs for the flag and back, and never shoots."""

import fireteam as ft


class Raider(ft.Bot):
    def think(self) -> None:
        self.go_to(self.our_flag.base if self.me.has_flag else self.enemy_flag.base)
