"""`dom-standard`: the plainer of our own two state machines. It explores, dominates or fights."""

import fireteam as ft


class StandardBot(ft.Bot):
    reports = False

    def on_start(self) -> None:
        self.explorer = ft.Explorer(self)

    def on_spawn(self) -> None:
        self.goal: ft.PointBelief | None = None
        self.explorer.leave(self)

    def think(self) -> None:
        self.explorer.look(self)
        if self.fight() or self.dominate():
            self.explorer.leave(self)
        else:
            self.explorer.search(self)

    def fight(self) -> bool:
        """Drop everything, and run at the enemy."""
        enemy = self.enemies.visible.nearest()
        if enemy:
            self.shoot(enemy)
        return enemy is not None and self.go_to(enemy)

    def dominate(self) -> bool:
        """Pick any known point that is not ours, and keep to it until it is."""
        wanted = self.points.known.not_ours
        if self.goal not in wanted:
            self.goal = self.random.choice(wanted) if wanted else None
        return self.goal is not None and self.go_to(self.goal)
