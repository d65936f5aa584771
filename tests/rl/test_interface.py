"""Rays, steering and observations of the user's own."""

import math
import random

import numpy as np
import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam import rl

pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python before 3.15")

SMALL = {"map": YARD, "size": 1, "minutes": 0.2}


def pose(bot):
    return [*bot.position, bot.me.yaw]


def eight_rays(bot):
    reach, yaws = 4 * bot.rules.movement.run_speed, bot.me.yaw + np.arange(8) * math.tau / 8
    ends = (bot.position + ft.Vec(math.cos(yaw), math.sin(yaw), 0) * reach for yaw in yaws)
    return [1 - bot.level.ray(bot.position, end).distance / reach for end in ends]


WHOLE = rl.Interface(rays=8, steering=True, observe=eight_rays, observed=8)


def choose(dice, mask):
    return [dice.choice(np.flatnonzero(part)) for part in mask]


def test_rays_agree_with_the_levels_and_a_policy_plays_the_same_match():
    class Chance(rl.PolicyBot, interface=WHOLE):
        steer = rays = observe = "names of its own"
        dice = random.Random(0)

        def act(self, observation, mask):
            return choose(self.dice, mask)

    env, dice, rays = rl.single_env(blue="stock", interface=WHOLE, **SMALL), random.Random(0), []
    (observation, info), is_over = env.reset(seed=2), False
    while not is_over:
        assert observation in env.observation_space and len(observation) == len(WHOLE.observation) == 174
        assert observation[158:166] == pytest.approx(observation[166:], abs=1e-5)
        rays += list(observation[158:166])
        action = choose(dice, info["action_mask"]) if observation[0] else [0] * 6
        observation, _, _, is_over, info = env.step(action)
    assert np.ptp(rays) > 0.5
    assert ft.play(Chance, "stock", seed=2, **SMALL).digest == info["result"].digest


def test_additions_leave_the_released_numbers_as_they_are():
    plain, more = (rl.batch_env(2, interface=each, **SMALL) for each in (None, WHOLE))
    plain.reset(seed=0), more.reset(seed=0)
    for _ in range(10):
        first, second = plain.step([[6, 5, 0]] * 4), more.step([[6, 5, 0, 0, 0, 0]] * 4)
        assert np.array_equal(first[0], second[0][:, :158])
        assert np.array_equal(first[-1]["action_masks"], second[-1]["action_masks"][:, :45])


def test_it_steers_turns_fires_and_stops():
    interface = rl.Interface(steering=True, observe=pose, observed=4)
    env = rl.single_env(blue=ft.Bot, interface=interface, **SMALL)

    def do(**orders):
        action = [names.index(orders.get(part, names[0])) for part, names in interface.actions.items()]
        return [env.step(each)[0] for each in (action, [0] * 6)][-1]

    start = env.reset(seed=0)[0]
    turned = do(turn="left_30")
    assert (turned[-1] - start[-1]) % math.tau == pytest.approx(math.radians(30), abs=0.01)
    east, north = (do(steer="right") - turned)[-4:-2]
    assert (turned[-1] - math.atan2(north, east)) % math.tau == pytest.approx(math.pi / 2, abs=0.01)
    assert np.array_equal(do(legs="stop")[-4:], do()[-4:])
    firing = rl.OBSERVATION.index("firing")
    assert [do(trigger=each)[firing] for each in ("fire", "release")] == [1, 0]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rl.Interface(rays=-1), "rays cannot be -1"),
        (lambda: rl.Interface(rays=2.5), "rays cannot be 2.5"),
        (lambda: rl.Interface(observe=pose), "how many numbers"),
        (lambda: 16, "interface cannot be 16"),
        (lambda: rl.Interface(observe=pose, observed=3), "Give 3 finite numbers"),
        (lambda: rl.Interface(observe=lambda bot: [math.nan], observed=1), r"gave \[nan\] for red-1 at 0 s"),
        (lambda: rl.Interface(steering=True), "six whole numbers.*trigger from 0 to 3"),
    ],
)
def test_a_wrong_interface_or_action_is_named(make, message):
    with pytest.raises(ft.InputError, match=message):
        env = rl.single_env(interface=make(), **SMALL)
        env.reset()
        env.step([0, 0, 0])
