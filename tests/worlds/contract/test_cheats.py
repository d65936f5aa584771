"""Setting a scene."""

import pytest

from fireteam.game.events import PickedUp

pytestmark = pytest.mark.needs("cheats")


def test_a_player_can_be_placed_armed_and_wounded(duel):
    cheats, base = duel.world.cheats(), duel.level.bases["red"]
    weapon = next(name for name in duel.rules.weapons if name not in duel.me(duel.red).weapons)
    cheats.place(duel.red, base, 1.0)
    cheats.give(duel.red, weapon)
    cheats.set_vitals(duel.red, 37, 21, None)
    duel.step()
    me = duel.me(duel.red)
    assert me.position.distance(base) < duel.rules.movement.radius
    assert (me.yaw, me.health, me.armor) == (pytest.approx(1.0, abs=0.01), 37, 21)
    assert weapon in me.weapons


def test_a_flag_can_be_handed_over_dropped_and_sent_home(duel):
    for where, state in ((duel.red, "taken"), (duel.level.bases["red"], "dropped"), (None, "home")):
        duel.world.cheats().place_flag("blue", where)
        duel.step()
        assert duel.percepts[duel.blue].flags["blue"].state == state
        assert duel.me(duel.red).has_flag == (state == "taken")


def test_a_placed_item_can_be_picked_up(duel):
    weapon = next(name for name in duel.rules.weapons if name not in duel.me(duel.red).weapons)
    duel.world.cheats().place_item(weapon, duel.me(duel.red).position)
    duel.wait(0.5)
    assert duel.told(duel.red, PickedUp) == [PickedUp(weapon, None, True)]
