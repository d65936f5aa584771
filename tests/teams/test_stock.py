import pytest
from support.scenes import Puppet, yard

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


def ordered(folder, mode):
    """red-1 is ordered to the far end of a long hall. A minigun lies beside its way."""
    (folder / "hall.toml").write_text(
        "rooms = [{ min = [-3000, -600, 0], max = [3000, 600, 300] }]\n"
        "spawns = [{ at = [-2600, 0, 0], side = 'red' }, { at = [2600, 0, 0], side = 'blue' }]\n"
        "flags = [{ at = [-2800, 0, 0], side = 'red' }, { at = [2800, 0, 0], side = 'blue' }]\n"
        "points = [{ at = [2800, 400, 0] }]\n"
        "items = [{ type = 'minigun', at = [-2300, 450, 0] }]"
    )
    (folder / "a.py").write_text(
        "import fireteam as ft\n@ft.fact('place')\ndef end(team): team.places['end'] = ft.Vec(2500, 0, 44)"
    )
    (folder / "a.shop").write_text(
        "(defdomain a ((:operator (!go-to ?bot ?place) () () ()) (:method (win) () ((!go-to red-1 end)))))"
    )
    (folder / "team.toml").write_text('[commander]\ndomain = "a.shop"\nbot = "stock"')
    scene = ft.Scenario(folder / "team.toml", Puppet, mode=mode, size=1, map=folder / "hall.toml")
    scene.place("red-1", (-2600, 0, 0), facing=(0, 0, 0))
    scene.place("blue-1", (-2950, -550, 0))
    return scene


@pytest.mark.parametrize("mode", ["ctf", "dom", "tdm"])
def test_under_orders_it_steps_aside_for_a_weapon_and_then_goes_on(tmp_path, mode):
    with ordered(tmp_path, mode) as scene:
        assert scene.run(20, until=lambda: scene.state("red-1").position.x > 2000)
        assert "minigun" in scene.state("red-1").weapons


@pytest.mark.parametrize("mode", ["ctf", "dom", "tdm"])
def test_under_orders_it_strafes_in_a_fight_and_then_goes_on(tmp_path, mode):
    with ordered(tmp_path, mode) as scene:
        scene.give("red-1", "minigun")
        scene.place("blue-1", (-1900, 0, 0), health=199, armor=150)
        assert scene.run(4, until=lambda: abs(scene.state("red-1").position.y) > 150)
        assert scene.state("red-1").position.x < -1900
        assert scene.run(15, until=lambda: scene.result().players[0].frags)
        assert scene.run(8, until=lambda: scene.state("red-1").position.x > -1000)
