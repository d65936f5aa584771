from support.scenes import yard

import fireteam as ft


def test_it_fires_without_leaving_its_way_to_the_flag_and_captures():
    scene = yard("rush")
    scene.place("red-1", (0, -1900, 0), facing=(0, 0, 0))
    scene.place("blue-1", (100, -1700, 0))
    scene.step()
    assert scene.red[0].target.name == "blue-1"
    assert scene.red[0].destination.distance(scene.level.bases["blue"]) < 50
    assert scene.run(40, until=lambda: scene.score["red"])


def test_it_takes_every_point_even_if_it_must_find_them():
    with ft.Scenario("rush", "rush", mode="dom", size="1:0", points_known=False) as scene:
        scene.step()
        assert scene.run(240, until=lambda: len(scene.red[0].points.ours) == 3)


def test_in_a_deathmatch_it_finds_the_enemy():
    result = ft.play("rush", "rush", mode="tdm", minutes=1)
    assert min(result.score.values()) > 0
