"""`rush`: it runs for the objective and shoots what it sees. A team that does no better has shown nothing."""

import fireteam as ft


class Rusher(ft.Bot):
    def think(self) -> None:
        if enemy := self.enemies.visible.nearest():
            self.shoot(enemy)
        if not (self.run_for_objective() or self.destination):
            self.go_to(self.random.choice(self.level.graph.nodes))

    def run_for_objective(self) -> bool:
        objectives = self.settings.traits.objectives
        if objectives == "flags":
            if self.me.has_flag:
                return self.go_to(self.our_flag.base)
            return self.go_to(self.enemy_flag) or self.go_to(self.enemy_flag.base)
        goal = self.points.not_ours.nearest() if objectives == "points" else self.enemies.visible.nearest()
        return goal is not None and self.go_to(goal)
