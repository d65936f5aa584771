"""A bot's objects are views of records. Those of an earlier tick stay as they were, and none is shared."""

import copy
import math

import pytest

import fireteam as ft
from fireteam.game.world import Seat

MATCH = {"size": 3, "minutes": 1, "mode": "tdm", "seed": 2}


class Fighter(ft.Bot):
    def think(self):
        if enemy := self.enemies.nearest():
            self.shoot(enemy)
        self.go_to(enemy or self.items.useful.nearest() or self.position)


def test_what_a_bot_keeps_does_not_change_under_it():
    kept = []

    class Hoarder(Fighter):
        def think(self):
            super().think()
            self.keep(self.me, self.percept, self.destination, list(self.items.useful)[:3])
            self.keep(*((each.position, copy.copy(each)) for each in self.enemies))

        def keep(self, *things):
            kept.extend((thing, repr(thing)) for thing in things)

        on_damage = on_hit = on_pickup = on_kill = on_death = keep

        def on_message(self, sender, message):
            self.keep(message)

    ft.play(Hoarder, "stock", **MATCH)
    assert {"Damaged", "Hit", "PickedUp", "Kill", "Whereabouts", "EnemiesSeen"} <= {
        type(each).__name__ for each, _ in kept
    }
    assert [then for thing, then in kept if repr(thing) != then] == []


def test_a_bot_that_empties_its_percept_changes_nobodys_play():
    class Vandal(Fighter):
        def think(self):
            super().think()
            percept = self.percept
            for part in (
                percept.scores,
                percept.flags,
                percept.points,
                percept.players,
                percept.events,
                self.me.ammo,
            ):
                part.clear()

    assert ft.play(Vandal, "stock", **MATCH).digest == ft.play(Fighter, "stock", **MATCH).digest


def test_looking_at_the_world_between_ticks_leaves_a_bots_percept_alone():
    with ft.Scenario(Fighter, "stock", **MATCH) as scene:
        scene.step(8)
        bot = scene.red[0]
        assert scene.state(bot).position != bot.position == bot.percept.me.position
        assert bot.percept.time == bot.time < scene.time


def test_a_hook_that_is_assigned_in_play_is_called():
    class Late(Fighter):
        def on_start(self):
            self.taken = []
            self.on_pickup = self.taken.append

    with ft.Scenario(Late, **MATCH) as scene:
        scene.run(10)
        assert scene.red[0].taken[0].type in scene.rules.items


def test_a_bot_may_correct_its_own_beliefs():
    with ft.Scenario(Fighter, "stock", size=3) as scene:
        scene.step(2)
        bot, other = scene.red[:2]
        mate, flag = bot.teammates[0], bot.enemy_flag
        mate.position, mate.known_at, mate.visible = (1, 2, 3), 0.125, True
        flag.state, flag.position, flag.holder = "taken", None, other.id
        assert (mate.position, mate.known_at, mate.visible) == (ft.Vec(1, 2, 3), 0.125, True)
        assert (flag.state, flag.position, flag.holder) == ("taken", None, other.id)
        assert other.enemy_flag.state == "home"
        with pytest.raises(ValueError, match="finite"):
            flag.position = (math.nan, 0, 0)


def test_beliefs_can_be_made_outside_a_match():
    contact, flag = ft.Contact(Seat(3, "red-2", "red", 4)), ft.FlagBelief("red", ft.Vec(1, 2, 3))
    assert (contact.known_at, contact.weapon, contact.role, contact.visible) == (-math.inf, None, "", False)
    assert (flag.state, flag.position, flag.holder) == ("home", (1, 2, 3), None)
