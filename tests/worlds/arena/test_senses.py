import math
import random

import pytest

from fireteam.common.records import allocate
from fireteam.worlds.arena.kernels.senses import _catches_the_eye, _glimpse
from fireteam.worlds.arena.kernels.state import MAX_PICKUPS, Arena


@pytest.mark.parametrize("half_angle", [0.1, 0.74, math.pi / 2, 2.5])
def test_a_glimpse_leaves_out_no_spot_at_the_very_edge_of_the_view(half_angle):
    dice, arena, yaw = random.Random(0), allocate(Arena)[0], 1.0
    arena.item_near, arena.item_sight_range, arena.item_view_cosine = 300, 5000, math.cos(half_angle)
    arena.spot_count = arena.pickup_count = MAX_PICKUPS
    for pickup in arena.pickups:
        angle = yaw + dice.choice([half_angle, -half_angle, dice.uniform(-math.pi, math.pi)])
        distance = dice.choice([300, 5000, dice.uniform(0, 6000)])
        pickup.position[:] = distance * math.cos(angle), distance * math.sin(angle), dice.choice([0, 50])
    facing = math.cos(yaw), math.sin(yaw)
    count = _glimpse(arena, (0.0, 0.0, 0.0), facing)
    glimpsed = set(arena.glimpsed[:count])
    seen = {
        n for n, pickup in enumerate(arena.pickups) if _catches_the_eye(arena, pickup.position[:], facing)
    }
    assert seen and seen <= glimpsed < set(range(MAX_PICKUPS))
