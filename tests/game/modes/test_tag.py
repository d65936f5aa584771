"""Tag, against the numbers of Pogamut's UT2004TagServer."""

import pytest

import fireteam as ft
from fireteam.game.modes.tag import Tag

HERE = ft.Vec(-2000, 0, 0)


def start(**settings):
    """Gives the scene, whoever is it, its teammates and its enemies. It stands at HERE, far from the rest."""
    scene = ft.Scenario(**{"mode": "tag", "size": 2} | settings)
    bots = [*scene.red, *scene.blue]
    it = next(bot for bot in bots if bot.id == scene.mode.it.id)
    for bot in bots:
        scene.place(bot, HERE if bot is it else (2000, -1000 + 300 * bot.id, 0))
    scene.step()
    mates = [bot for bot in bots if bot.side == it.side and bot is not it]
    return scene, it, mates, [bot for bot in bots if bot.side != it.side]


def test_the_first_holder_is_drawn_by_lot_and_pays_nothing():
    scenes = [start(seed=seed) for seed in range(12)]
    assert len({it.name for _, it, _, _ in scenes}) == 4
    assert all(scene.score == {"red": 0, "blue": 0} for scene, *_ in scenes)


@pytest.mark.parametrize(("gap", "cost"), [(79, -1), (82, 0)])
def test_the_tag_passes_within_80_and_costs_a_point(gap, cost):
    scene, it, _, (enemy, _) = start()
    scene.place(enemy, HERE + ft.Vec(0, gap, 0))
    scene.step(2)
    assert (scene.score[enemy.side], scene.score[it.side]) == (cost, 0)
    assert it.published["it"] == (enemy.id if cost else it.id)


def test_it_passes_to_the_nearest_enemy_and_never_to_a_teammate():
    scene, it, (mate,), (far, near) = start()
    for bot, offset in ((mate, (55, 0, 0)), (far, (0, 78, 0)), (near, (0, -70, 0))):
        scene.place(bot, HERE + offset)
    scene.step(2)
    assert (it.published["it"], it.published["its_side"]) == (near.id, near.side)


def test_the_passer_is_immune_until_the_tag_moves_on():
    scene, it, (mate,), (enemy, _) = start()
    scene.place(enemy, HERE + ft.Vec(0, 70, 0))
    scene.run(3)
    assert (it.published["it"], it.published["immune"]) == (enemy.id, it.id)
    scene.place(mate, HERE + ft.Vec(0, 140, 0))
    scene.step(2)
    assert (it.published["it"], it.published["immune"]) == (mate.id, enemy.id)


def test_it_passes_through_a_wall(tmp_path):
    path = tmp_path / "wall.toml"
    path.write_text("""rooms = [{ min = [-2400, -1200, 0], max = [2400, 1200, 300] }]
        boxes = [{ min = [-2200, 30, 0], max = [-1800, 40, 300] }]
        spawns = [{ at = [0, 0, 0] }, { at = [500, 0, 0] }]""")
    scene, _, _, (enemy,) = start(map=path, size=1)
    scene.place(enemy, HERE + ft.Vec(0, 75, 0))
    scene.step()
    assert scene.score[enemy.side] == -1


def test_holding_it_for_15_s_counts_as_a_tag_and_the_tenth_tag_ends_the_match():
    scene, it, _, (enemy, _) = start()
    scene.run(600)
    assert (scene.time, scene.score[it.side], scene.result().winner) == (150, -10, enemy.side)


def test_two_players_can_play_because_immunity_lapses_too():
    scene, it, _, (enemy,) = start(size=1)
    scene.place(enemy, HERE + ft.Vec(0, 70, 0))
    scene.run(16)
    assert (scene.score[enemy.side], scene.score[it.side]) == (-2, -1)


def test_dying_is_no_escape():
    scene, it, _, (enemy, _) = start()
    enemy.think = enemy.respawn
    scene.step(2)
    assert (scene.score[enemy.side], it.published["it"]) == (-1, enemy.id)


def test_nobody_is_armed_and_a_subclass_changes_the_numbers():
    class Short(Tag):
        limit, patience = 2, 1.0

    scene, it, *_ = start(mode=Short)
    assert scene.state(it).weapons == ()
    scene.run(10)
    assert scene.time == 2
