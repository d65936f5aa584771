"""The mode of the first assignment. It publishes a goal to run to and a target to shoot, or None."""

import fireteam as ft


class Drills(ft.GameMode):
    default_map = "playground"
    defaults = {"tick": 0.1}
    equipment, pickups = ("shock_rifle",), ()

    def on_start(self) -> None:
        self.publish(goal=None, target=None)

    def set_goal(self, place: ft.Vec) -> None:
        self.add_zone("goal", place, 100, label="Goal")
        self.publish(goal=place)

    def set_target(self, place: ft.Vec) -> None:
        self.add_target("target", place, health=100, label="Target")
        self.publish(target=place)

    def on_destroy(self, player: ft.Participant, name: str) -> None:
        self.score(player, 1)
        self.publish(target=None)
