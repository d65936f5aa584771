import pytest
from support.scenes import yard

import fireteam as ft


def test_orders_follow_the_order_of_joining():
    orders = [bot.role for bot in yard("stock", size="8:0").red]
    assert orders == ["attack", "defend", "attack", "attack", "attack", "defend", "freelance", "attack"]


def test_it_arms_itself_and_then_captures():
    scene = yard("stock", size="1:0")
    assert scene.run(60, until=lambda: scene.score["red"])
    assert len(scene.state("red-1").weapons) > 2


def test_the_defender_stays_home_until_the_flag_is_taken_and_then_chases():
    scene = yard("stock", size="2:1")
    defender = scene.red[1]
    scene.give(defender, "minigun")
    scene.place("blue-1", (700, 1000, 0), health=199, armor=150)
    scene.place("red-1", (-1100, 0, -400))
    assert not scene.run(8, until=lambda: defender.position.y > 0)
    scene.place_flag("red", "blue-1")
    assert scene.run(25, until=lambda: scene.flag_state("red") == "home")
    assert scene.result().players[1].frags == 1


def test_attackers_escort_the_carrier():
    scene = yard("stock", size="3:0")
    carrier, _, escort = scene.red
    scene.place(escort, (500, 1000, 0))
    scene.place(carrier, scene.level.bases["blue"])
    assert scene.run(15, until=lambda: scene.score["red"])
    assert escort.position.y < 0


@pytest.mark.parametrize("mode", ["dm", "tdm"])
def test_it_plays_deathmatch(mode):
    result = ft.play("stock", "stock", mode=mode, minutes=3)
    assert (result.map, len(result.players)) == ("crucible", {"dm": 2, "tdm": 10}[mode])
    assert all(
        sum(player.frags for player in result.players if player.side == side) for side in ("red", "blue")
    )
