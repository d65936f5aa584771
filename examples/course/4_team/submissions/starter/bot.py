"""Assignment 4: a team of three for capture the flag."""

import fireteam as ft


class Attacker(ft.Bot):
    def think(self) -> None:
        # To do: shoot at enemies, and pick up weapons on the way.
        self.go_to(self.our_flag.base if self.me.has_flag else self.enemy_flag.base)


class Defender(ft.Bot):
    def think(self) -> None:
        # To do: guard our flag, chase whoever takes it, and return it when it is dropped.
        self.stop()


class Trio(ft.Team):
    roles = {"attack": 3, "defend": 0}  # To do: share the work.

    def create_bot(self, number: int, role: str) -> ft.Bot:
        return Defender() if role == "defend" else Attacker()
