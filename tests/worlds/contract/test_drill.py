"""A drilled bot has every weapon, never runs out, and comes to no harm."""

import pytest

from fireteam.game.events import Kill
from fireteam.game.orders import Shoot, Switch
from fireteam.game.overview import Fired, Hurt

pytestmark = pytest.mark.uses("drill")


@pytest.fixture(scope="module")
def drilled(playing):
    with playing() as pilot:
        pilot.world.drill(pilot.red)
        pilot.wait(1)
        pilot.until(lambda: len(pilot.percepts) == 2)
        yield pilot


def play(pilot, seconds):
    """What happens, and red as it was on each tick."""
    pilot.world.overview()
    happenings, selves, end = [], [], pilot.world.time + seconds
    while pilot.world.time < end:
        pilot.step()
        happenings += pilot.world.overview().happenings
        selves.append(pilot.me(pilot.red))
    return happenings, selves


def fire_at_own_feet(pilot, weapon, seconds):
    me = pilot.me(pilot.red)
    pilot.order(pilot.red, Switch(weapon))
    pilot.until(lambda: pilot.me(pilot.red).weapon == weapon, 10)
    pilot.order(pilot.red, Shoot(me.position.raised(-100 * pilot.rules.movement.half_height)))
    played = play(pilot, seconds)
    pilot.order(pilot.red, Shoot())
    pilot.wait(2)
    return played


def test_it_has_every_weapon_and_the_other_bot_has_not(drilled):
    assert set(drilled.me(drilled.red).weapons) == set(drilled.rules.weapons)
    assert set(drilled.me(drilled.blue).weapons) < set(drilled.rules.weapons)


def test_blows_are_told_and_leave_its_health_alone(drilled):
    red, blue = drilled.red, drilled.blue
    drilled.meet(red, blue)
    health = drilled.me(red).health
    drilled.order(blue, Shoot(red))
    happenings, selves = play(drilled, 10)
    drilled.order(blue, Shoot())
    assert sum(each.damage for each in happenings if isinstance(each, Hurt) and each.victim == red) > health
    assert {me.health for me in selves} == {health}
    assert all(kill.victim != red for kill in drilled.told(red, Kill))


def test_its_own_splash_is_told_and_its_ammunition_lasts(drilled):
    red, modes = drilled.red, {name: weapon.modes[0] for name, weapon in drilled.rules.weapons.items()}
    bursting = [name for name, mode in modes.items() if mode.speed and not mode.falls]
    weapon = max(bursting, key=lambda name: modes[name].splash)
    before = drilled.me(red)
    happenings, selves = fire_at_own_feet(drilled, weapon, 6)
    shots = {each.shot for each in happenings if isinstance(each, Fired) and each.player == red}
    own = [each for each in happenings if isinstance(each, Hurt) and each.victim == each.attacker == red]
    assert len(shots) >= 3
    assert own
    assert all(each.cause == weapon and each.shot in {*shots, min(shots) - 1, None} for each in own)
    assert {me.health for me in selves} == {before.health}
    assert drilled.me(red).ammo[modes[weapon].ammo] >= before.ammo[modes[weapon].ammo] > 0
    assert not any(me.powerup_seconds for me in selves)
