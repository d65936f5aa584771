import pytest

import fireteam as ft


def start(**settings):
    scene = ft.Scenario(mode="collect", **settings)
    scene.step()
    return scene


def fetch(scene, bot, place):
    scene.place(bot, place)
    scene.step(2)


def test_the_list_holds_each_weapon_and_armour_of_the_map():
    scene = start(size="1:0")
    kinds = sorted(name.rsplit("-", 1)[0] for name in scene.red[0].published["left"])
    pairs = ["flak_cannon", "link_gun", "minigun", "shock_rifle"]
    assert kinds == sorted([*pairs, *pairs, "rocket_launcher", "shield_pack"])


def test_an_item_counts_once_for_a_side_and_stays_for_the_other():
    scene = start(size="2:1")
    first, second, rival = *scene.red, *scene.blue
    name, place = next(iter(first.published["left"].items()))
    for bot in (first, second):
        fetch(scene, bot, place)
        fetch(scene, bot, (0, 2350 + 100 * bot.number, 0))
    assert scene.score == {"red": 1, "blue": 0}
    assert (name in second.published["left"], name in rival.published["left"]) == (False, True)
    fetch(scene, rival, place)
    assert scene.score == {"red": 1, "blue": 1}


def test_the_last_item_ends_the_match_and_the_seconds_left_are_scored():
    scene = start(size="1:0")
    *most, last = scene.red[0].published["left"].values()
    for place in most:
        fetch(scene, "red-1", place)
    scene.run(20.25 - scene.time)
    assert scene.score["red"] == 9
    scene.place("red-1", last)
    scene.run(10)
    assert (scene.time, scene.score["red"]) == (20.5, 10 + 99)


def test_by_default_three_play_alone():
    assert [player.name for player in ft.play(mode="collect").players] == ["red-1", "red-2", "red-3"]


def test_a_map_with_nothing_to_fetch_is_refused(tmp_path):
    path = tmp_path / "bare.toml"
    path.write_text("""rooms = [{ min = [-300, -300, 0], max = [300, 300, 300] }]
        spawns = [{ at = [0, 0, 0] }]""")
    with pytest.raises(ft.InputError, match="the map has no item"):
        ft.play(mode="collect", map=path)
