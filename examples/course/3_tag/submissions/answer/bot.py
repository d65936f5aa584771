"""A model answer to assignment 3."""

import fireteam as ft

STRIDE = 900  # the furthest that it looks for a place to run to


class Player(ft.Bot):
    def on_start(self) -> None:
        self.explorer = ft.Explorer(self)

    def think(self) -> None:
        self.explorer.look(self)
        if self.published["it"] == self.id:
            self.chase()
        else:
            self.flee()

    def chase(self) -> None:
        self.face(None)
        if enemy := self.enemies.where(lambda each: each.id != self.published["immune"]).nearest():
            self.go_to(enemy)
            if enemy.visible and self.distance_to(enemy) < 350:
                self.dodge_towards(enemy)
        else:
            self.explorer.search(self)

    def flee(self) -> None:
        threat = self.enemies.where(lambda each: each.id == self.published["it"]).nearest()
        if threat := threat or self.enemies.nearest():
            self.face(threat)
            self.go_to(self.refuge(threat.position))
            if self.distance_to(threat) < 350:
                self.dodge_ahead()
        else:
            self.turn_by(1.0)

    def refuge(self, threat: ft.Vec) -> ft.Vec:
        """A place that we reach first, far from the threat. It avoids corners, where few edges meet."""
        graph, here = self.level.graph, self.position
        worths = {
            place: place.distance(threat) + 60 * min(len(graph.edges_from(node)), 10)
            for node, place in enumerate(graph.nodes)
            if place.distance(here) < min(STRIDE, place.distance(threat))
        }
        return max(worths, key=worths.get, default=here)
