"""What counts in a step, and what it is worth. Unlike an observation, this comes from the truth."""

import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from fireteam.common.errors import InputError, choose
from fireteam.game.world import Seat, World
from fireteam.match.scoring import CREDITS, credits_for, lead_of

Rewards = Mapping[str, float] | Callable[[str, Mapping[str, float]], float]

_OF_THE_SIDE = ("lead", "score", "win", "loss")
COUNTS = (*_OF_THE_SIDE, *CREDITS)


class RewardCounter:
    def __init__(self, rewards: Rewards | None) -> None:
        self._function = rewards if callable(rewards) else None
        self._weights = {} if callable(rewards) else _checked({"lead": 1.0} if rewards is None else rewards)
        # Noting shots and damage takes time, so it is asked for only where it can matter.
        self._watches = callable(rewards) or any(name not in _OF_THE_SIDE for name in self._weights)
        self._scores: Mapping[str, int] = {}

    def begin(self, world: World) -> None:
        self._scores = world.scores
        if self._watches:
            world.happenings()  # from now on it tells of damage

    def rewards(self, world: World, seats: Sequence[Seat]) -> list[float] | None:
        """For the step that was just played. None where it was worth nothing to anybody."""
        before, self._scores, over = self._scores, world.scores, world.over
        if not (self._watches or over or before != self._scores):
            return None
        counts: defaultdict[int, dict[str, float]] = defaultdict(dict)
        if over or before != self._scores:
            for id, _, side, *_ in seats:
                lead = lead_of(self._scores, side)
                has_lost = world.winner not in (side, None) or (lead < 0 and len(before) > 2)
                counts[id] = {
                    "lead": lead - lead_of(before, side),
                    "score": self._scores[side] - before[side],
                    "win": int(over and world.winner == side),
                    "loss": int(over and has_lost),
                }
        for happening in world.happenings() if self._watches else ():
            for id, name, amount in credits_for(happening, world.briefing.roster):
                counts[id][name] = counts[id].get(name, 0) + amount
        return [self._worth(seat.name, counts.get(seat.id, {})) for seat in seats]

    def _worth(self, agent: str, counts: dict[str, float]) -> float:
        if self._function:
            return _finite(self._function(agent, dict.fromkeys(COUNTS, 0) | counts), f"the reward of {agent}")
        if not counts:
            return 0.0
        return float(sum(weight * counts.get(name, 0) for name, weight in self._weights.items()))


def _checked(weights: Mapping[str, float]) -> dict[str, float]:
    return {
        choose("reward", str(name), COUNTS): _finite(weight, f"the weight of {name}")
        for name, weight in weights.items()
    }


def _finite(value: object, what: str) -> float:
    if not (isinstance(value, numbers.Real) and math.isfinite(value)):
        raise InputError(f"{what} cannot be {value!r}", cure="Expected a finite number")
    return float(value)
