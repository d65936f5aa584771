"""The limits that skill puts on a client, which could otherwise turn at once and never miss."""

import math
import random
import statistics

import pytest

from fireteam.worlds.openarena.body.hands import Hands, Target
from fireteam.worlds.openarena.body.legs import FRAME
from fireteam.worlds.openarena.rules import load_rules

RULES, GAME = load_rules()
EYE = (0.0, 0.0, 22.0)


class OpenField:
    def can_see(self, start, end):
        return True


def track(skill, mark, weapon="railgun", yaw=0.0, frames=2000):
    """Each frame's yaw, pitch and trigger."""
    hands, pitch, course = Hands(RULES, GAME, skill, OpenField(), random.Random(1)), 0.0, []
    for frame in range(frames):
        yaw, pitch, fire = hands.aim(frame * FRAME, EYE, yaw, pitch, mark, RULES.weapons[weapon].modes[0])
        course.append((yaw, pitch, fire))
    return course


@pytest.mark.parametrize("skill", [0, 5, 7])
def test_a_bot_turns_no_faster_than_its_skill_allows_and_fires_only_once_it_has(skill):
    course = track(skill, Target((600.0, 0.0, 0.0)), yaw=3.0, frames=60)
    most = RULES.skills[skill].turn_rate * FRAME
    assert 3.0 - course[0][0] == pytest.approx(most)
    assert 2.5 / most < [fire for _, _, fire in course].index(True) + 1 < 3.0 / most + 5


@pytest.mark.parametrize("skill", [3, 5, 7])
def test_the_first_shot_at_a_player_waits_for_the_reaction_time(skill):
    course = track(skill, Target((600.0, 0.0, 0.0), player=1), frames=40)
    assert [fire for _, _, fire in course].index(True) * FRAME == pytest.approx(
        GAME.reaction[skill], abs=0.04
    )


def test_aim_improves_with_every_skill_and_is_what_the_rules_say():
    far = Target((8000.0, 0.0, 0.0), player=1)
    errors = [statistics.pstdev(yaw for yaw, _, _ in track(skill, far)) for skill in range(8)]
    assert errors == sorted(errors, reverse=True)
    assert errors[5] == pytest.approx(RULES.weapons["railgun"].modes[0].aim_error, rel=0.15)


def test_a_missile_is_aimed_ahead_of_a_runner():
    course = track(7, Target((900.0, 0.0, 0.0), (0.0, 320.0, 0.0), 1), "rocketlauncher")
    assert statistics.mean(yaw for yaw, _, _ in course) == pytest.approx(math.atan2(320, 900), abs=0.04)


def test_a_bot_holds_its_fire_beyond_a_weapons_range():
    assert any(fire for _, _, fire in track(5, Target((700.0, 0.0, 0.0), player=1), "lightning"))
    assert not any(fire for _, _, fire in track(5, Target((900.0, 0.0, 0.0), player=1), "lightning"))
