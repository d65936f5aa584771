"""A team that `fireteam train` made. Every bot acts by the policy beside this file."""

from pathlib import Path

import numpy as np

from fireteam import rl

POLICY = rl.Policy(Path(__file__).with_name("policy.json"))
# With no need to explore, it decides sooner than in training, and leaves less to chance.
HOLD, TEMPERATURE = max(POLICY.hold // 2, 1), 0.1


class Learned(rl.PolicyBot, interface=POLICY.interface):
    def on_start(self) -> None:
        self.dice = np.random.default_rng(self.random.getrandbits(64))

    def on_spawn(self) -> None:
        self.ticks = 0

    def act(self, observation: np.ndarray, mask: tuple[np.ndarray, ...]) -> np.ndarray:
        if self.ticks % HOLD == 0:
            self.action = POLICY.choose(observation, mask, self.dice, TEMPERATURE)
        self.ticks += 1
        return self.action
