"""Last Man Standing, against the numbers of UT2004's xLastManStandingGame."""

import fireteam as ft


class Doomed(ft.Bot):
    def think(self):
        self.respawn()


def test_each_life_starts_with_nine_weapons_at_full_ammunition_and_no_armour():
    scene = ft.Scenario(mode="lms")
    me = scene.state("red-1")
    assert set(me.weapons) == set(scene.rules.weapons) - {"sniper_rifle"}
    assert (me.ammo["rockets"], me.ammo["minigun"], me.ammo["flak"], me.armor) == (30, 300, 35, 0)
    assert not scene.rules.combos


def test_the_map_gives_nothing():
    scene = ft.Scenario(mode="lms")
    pack = next(spot for spot in scene.level.spots if spot.type == "health_pack")
    scene.place("red-1", pack.position, health=50)
    scene.run(1)
    assert scene.state("red-1").health == 50


def test_any_death_costs_one_of_three_lives_and_the_last_side_with_any_wins():
    result = ft.play(Doomed, ft.Bot, mode="lms", size=2)
    assert (result.score, result.winner) == ({"red": 0, "blue": 6}, "blue")
    assert [player.deaths for player in result.players if player.side == "red"] == [3, 3]
    assert result.game_seconds < 10


def test_a_player_with_no_lives_stays_out_and_at_the_time_limit_most_lives_win():
    scene = ft.Scenario(mode="lms", size=2, minutes=0.5)
    scene.blue[0].think = scene.blue[0].respawn
    scene.run(60)
    assert (scene.time, scene.state("blue-1"), scene.result().winner) == (30, None, "red")
    assert scene.red[0].published["lives"] == {"red-1": 3, "red-2": 3, "blue-1": 0, "blue-2": 3}


def test_each_for_itself_it_goes_on_until_one_is_left():
    settings = {"mode": "lms", "size": 1, "minutes": 0.5}
    two_left, one_left = (ft.play(Doomed, blue, also=[ft.Bot], **settings) for blue in (ft.Bot, Doomed))
    assert (two_left.game_seconds, two_left.winner) == (30, None)
    assert (one_left.game_seconds < 10, one_left.winner) == (True, "green")
