"""Host a POSH plan outside any game: a day in a simulated greenhouse."""

import math
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from fireteam import posh

Bed = Literal["herbs", "tomatoes"]

TICK = 600  # seconds


@dataclass
class Greenhouse:
    seconds: int = 0
    moisture: dict[str, float] = field(default_factory=lambda: {"herbs": 45.0, "tomatoes": 60.0})
    vents: str = "closed"

    @property
    def hour(self) -> float:
        return self.seconds / 3600

    def say(self, text: str) -> None:
        print(f"{self.seconds // 3600:02}:{self.seconds // 60 % 60:02} {text}")

    def pass_time(self) -> None:
        self.seconds += TICK
        for bed in self.moisture:
            self.moisture[bed] -= 0.3


@posh.sense
def moisture(house: Greenhouse, bed: Bed) -> float:
    return house.moisture[bed]


@posh.sense
def temperature(house: Greenhouse) -> float:
    return 22 + 10 * math.sin(math.pi * (house.hour - 8) / 12)


@posh.sense
def night(house: Greenhouse) -> bool:
    return not 6 <= house.hour < 20


@posh.sense
def wind(house: Greenhouse) -> float:
    return 25 if 14 <= house.hour < 15 else 5


@posh.sense
def hail(house: Greenhouse) -> bool:
    return 14.5 <= house.hour < 15.5


@posh.action(channel="vents")
def move_vents(house: Greenhouse, position: Literal["open", "closed"]) -> posh.Result:
    if house.vents != position:
        house.vents = position
        house.say(f"vents {position}")
    return posh.Result.RUNNING_ONCE


@posh.action(channel="pump")
def pump(house: Greenhouse, bed: Bed):
    """A generator: each `yield` is one tick, and `finally` runs when the plan moves on."""
    house.say(f"pump on for the {bed}")
    try:
        while True:
            house.moisture[bed] += 6
            yield
    finally:
        house.say("pump off")


@posh.action
def report(house: Greenhouse) -> posh.Result:
    house.say(", ".join(f"{bed} {level:.0f}%" for bed, level in house.moisture.items()))
    return posh.Result.FINISHED


def main() -> None:
    plan = posh.load_plan(Path(__file__).with_suffix(".lap"))
    program = posh.compile_plan(plan, posh.Registry().add_module(sys.modules[__name__]))
    house = Greenhouse()
    engine = posh.Engine(program, house, clock=lambda: house.seconds)
    while house.hour < 24:
        engine.tick()
        house.pass_time()
    engine.reset()


if __name__ == "__main__":
    main()
