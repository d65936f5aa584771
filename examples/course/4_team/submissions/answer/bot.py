"""A model answer to assignment 4."""

import fireteam as ft


class Member(ft.Bot):
    def on_start(self) -> None:
        self.finder = ft.ItemFinder(self)

    def think(self) -> None:
        enemies = self.enemies.visible
        if enemy := enemies.where(lambda each: each.has_flag).nearest() or enemies.nearest():
            self.shoot(enemy)
        if self.me.has_flag:
            self.go_to(self.our_flag.base)
            ft.leap(self)
        elif self.our_flag.state != "home" and self.go_to(self.our_flag):
            ft.leap(self)
        else:
            self.do_job()

    def do_job(self) -> None:
        """Whatever the role asks for while no flag needs the bot."""


class Attacker(Member):
    def do_job(self) -> None:
        goal = self.enemy_flag.position or self.enemy_flag.base
        self.go_to(self.finder.on_the_way(goal, 2 * self.rules.movement.run_speed) or goal)
        ft.leap(self)


class Defender(Member):
    def do_job(self) -> None:
        base = self.our_flag.base
        if self.our_flag.state != "home":
            self.go_to(self.enemy_flag.base)  # where the thief has to go
        elif item := self.items.useful.of("weapon").within(1200, of=base).nearest():
            self.go_to(item)
        else:
            ft.guard(self, base)


class Trio(ft.Team):
    roles = {"attack": 2, "defend": 1}

    def create_bot(self, number: int, role: str) -> ft.Bot:
        return Defender() if role == "defend" else Attacker()
