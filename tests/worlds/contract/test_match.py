"""Flags, scores, the end of a match, and playing it again."""

import random

import pytest

from fireteam.game.events import FlagChanged
from fireteam.game.orders import Shoot


def test_a_flag_is_taken_dropped_returned_and_captured_and_that_ends_the_match(playing):
    with playing(score_limit=1) as pilot:
        red, blue, world, bases = pilot.red, pilot.blue, pilot.world, pilot.level.bases

        def take():
            pilot.travel(red, bases["blue"], lambda: red in pilot.percepts and pilot.me(red).has_flag)

        def state():
            return pilot.percepts[blue].flags["blue"].state

        pilot.start_afresh()
        assert pilot.percepts[red].flags["blue"].position.distance(bases["blue"]) < 1
        take()
        pilot.wait(1)
        assert (state(), pilot.percepts[red].flags["blue"].holder) == ("taken", red)
        pilot.meet(blue, red)
        pilot.order(blue, Shoot(red))  # in some games a suicide sends the flag home
        pilot.until(lambda: state() == "dropped", 30)
        pilot.order(blue, Shoot())
        dropped_at = world.time
        pilot.until(lambda: state() == "home")
        assert world.time - dropped_at == pytest.approx(pilot.rules.flag_return_seconds, abs=2)
        take()
        assert not world.over
        pilot.travel(red, bases["red"], lambda: world.over)
        changes = ["taken", "dropped", "returned", "taken", "captured"]
        assert pilot.told(blue, FlagChanged) == [FlagChanged("blue", change) for change in changes]
        assert dict(world.scores) == {"red": 1, "blue": 0}
        tally = world.tallies()[red]
        assert (tally.flags_taken, tally.flags_captured) == (2, 1)
        world.close()  # and once more on leaving


@pytest.mark.needs("repeatable")
def test_the_same_seed_and_orders_give_the_same_match_and_another_seed_another(playing):
    def course(seed):
        dice = random.Random(0)
        with playing(size=2, seed=seed) as pilot:
            early = pilot.world.digest()
            while pilot.world.time < 30:
                pilot.step(pilot.brawl(dice))
            assert pilot.world.digest() != early
            return pilot.world.digest(), dict(pilot.percepts), list(pilot.world.tallies())

    first = course(2)
    assert course(2) == first
    assert course(4)[0] != first[0]
