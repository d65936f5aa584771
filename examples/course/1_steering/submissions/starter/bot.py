"""Assignment 1: run to the goal, stop there, and shoot the target.

Move with `steer` and `stop`, and shoot with `turn_to` and `shoot_ahead`. Do not use `go_to` or `shoot`.
"""

import fireteam as ft


class Runner(ft.Bot):
    def think(self) -> None:
        if goal := self.published["goal"]:
            self.steer(goal - self.position)
            # To do: slow down near the goal, and stop on it.
            # To do: go round whatever is in the way.

        # To do: if self.published["target"] is a position, turn to it and fire.
