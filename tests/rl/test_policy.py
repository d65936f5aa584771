"""What observations say and what actions do, in scenes whose answers can be worked out by hand."""

import hashlib
import math
import re
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.paths import DOCS, ROOT
from support.scenes import YARD, Puppet

import fireteam as ft
from fireteam import rl
from fireteam.common.errors import InputError
from fireteam.levels.quake.install import find_game
from fireteam.rl.rewards import COUNTS

PAGE = (DOCS / "reference/rl.md").read_text(encoding="utf-8")
GUIDE = (DOCS / "guide/learning.md").read_text(encoding="utf-8").split("for reinforcement learning\n")[1]
SCRIPTS = re.findall(r"```python\n(.*?)```", GUIDE + PAGE, re.DOTALL)
HERE, NORTH = (0, -1000, 0), (0, 0, 44)


class Probe(rl.PolicyBot):
    """Does what it is told, and keeps what it saw, by name."""

    def __init__(self):
        self.told = {}

    def act(self, observation, mask):
        self.sees = dict(zip(rl.OBSERVATION, observation.tolist(), strict=True))
        self.may = {
            name
            for names, part in zip(rl.ACTIONS.values(), mask, strict=True)
            for name, allowed in zip(names, part, strict=True)
            if allowed
        }
        return [names.index(self.told.get(channel, names[0])) for channel, names in rl.ACTIONS.items()]

    def place(self, name):
        return [self.sees[f"{name}.{field}"] for field in ("near", "ahead", "left", "up")]


def scene_with(enemy=None, **settings):
    """The probe stands in the open and faces north, to the yard's middle wall."""
    scene = ft.Scenario(Probe, Puppet, map=YARD, **settings)
    scene.place("red-1", HERE, facing=NORTH)
    if enemy:
        scene.place("blue-1", enemy, facing=HERE)
    scene.step()
    return scene, scene.red[0]


def test_the_layout_that_trained_policies_depend_on_has_not_changed():
    layout = repr((rl.OBSERVATION, dict(rl.ACTIONS)))
    assert (len(rl.OBSERVATION), hashlib.sha256(layout.encode()).hexdigest()[:16]) == (
        158,
        "7a30a9838196944d",
    )


def test_places_are_told_from_the_bots_own_point_of_view():
    scene, bot = scene_with(enemy=(-300, -600, 0))
    assert bot.place("enemy1") == pytest.approx([880 / (880 + 500), 0.8, 0.6, 0], abs=0.01)
    assert [bot.sees[f"enemy1.{field}"] for field in ("visible", "fresh", "facing")] == pytest.approx([1] * 3)
    assert bot.place("our_base") == pytest.approx([880 / (880 + 500), -1, 0, 0], abs=0.01)
    assert bot.place("enemy_flag") == pytest.approx([880 / (880 + 2500), 1, 0, 0], abs=0.01)
    assert bot.place("enemy2") == bot.place("teammate1") == bot.place("health_item") == [0] * 4
    own = {
        "health": 100 / 199,
        "ammo": 0.5,
        "arsenal": 0.2,
        "holds_instant": 1,
        "heading_y": 1,
        "time_left": 1,
    }
    assert {name: bot.sees[name] for name in own} == pytest.approx(own)
    scene.place("red-1", health=50, armor=75)
    scene.place_flag("blue", "red-1")
    scene.place_flag("red", (400, -700, 0))
    scene.run(1.25)
    assert bot.place("health_item") == pytest.approx([880 / (880 + 800), 1, 0, 0], abs=0.03)
    assert bot.place("our_flag")[1:3] == pytest.approx([0.6, -0.8], abs=0.01)
    own = {"armor": 0.5, "has_flag": 1, "enemy_flag.taken": 1, "our_flag.dropped": 1, "our_flag.taken": 0}
    assert {name: bot.sees[name] for name in own} == own
    assert "to_our_flag" in bot.may and "to_enemy_flag" not in bot.may


def test_an_observation_tells_nothing_that_the_bot_could_not_know():
    def sees(enemy, health=100):
        scene, bot = scene_with(enemy)
        scene.place("blue-1", health=health)
        scene.step()
        return bot.sees, bot.may

    assert sees((0, 1000, 0)) == sees((300, 1800, 0))  # behind the wall
    assert sees((0, -500, 0)) == sees((0, -500, 0), health=10) != sees((0, 1000, 0))


def test_a_blow_and_a_projectile_show_with_their_directions():
    scene, bot = scene_with(enemy=(-600, -400, 0))
    scene.give("blue-1", "link_gun")
    scene.blue[0].script = lambda enemy: (
        enemy.use_weapon("link_gun"),
        enemy.shoot(bot.position, secondary=False),
    )
    assert scene.run(3, until=lambda: bot.sees["hurt"])
    assert bot.sees["projectile.closing"] > 0.9 and bot.sees["projectile.left"] > 0.5
    assert bot.sees["hurt"] == pytest.approx(1 - bot.health / 100)
    assert [bot.sees["hurt_ahead"], bot.sees["hurt_left"]] == pytest.approx([0.71, 0.71], abs=0.15)


@pytest.mark.parametrize(
    ("order", "way"),
    [
        *(("forward", (0, 1)), ("back", (0, -1)), ("left", (-1, 0)), ("right", (1, 0))),
        *(
            ("dodge_left", (-1, 0)),
            ("dodge_right", (1, 0)),
            ("to_our_base", (0, -1)),
            ("to_enemy1", (0.6, 0.8)),
        ),
    ],
)
def test_the_legs_go_the_way_that_they_are_told(order, way):
    scene, bot = scene_with(enemy=(300, -600, 0))
    start, bot.told = bot.position, {"legs": order}
    scene.step()
    bot.told = {}
    scene.run(1)
    moved = (bot.position - start).flat()
    assert moved.length > 150 and moved.unit()[:2] == pytest.approx(way, abs=0.1)


def test_stop_also_ends_steering():
    scene, bot = scene_with()
    bot.steer((1, 0, 0))
    scene.run(0.5)
    assert bot.me.velocity.length > 100
    bot.told = {"legs": "stop"}
    scene.run(1)
    assert bot.me.velocity.length < 1


def test_orders_to_places_capture_a_flag_and_fetch_a_weapon():
    scene, bot = scene_with()
    for order, done in (
        ("to_weapon_item", lambda: bot.sees["arsenal"] > 0.25),
        ("to_enemy_flag", lambda: bot.sees["has_flag"]),
        ("to_our_base", lambda: bot.sees["lead"] == 0.25),
    ):
        bot.told = {"legs": order}
        assert scene.run(30, until=done), order


def test_points_are_told_by_name_and_taken_by_order():
    scene = ft.Scenario(Probe, mode="dom")
    bot = scene.red[0]
    scene.set_point("point1", "blue")
    bot.told = {"legs": "to_point2"}
    assert scene.run(30, until=lambda: bot.sees["point2.ours"])
    assert scene.point_owner("point2") == "red" and bot.sees["point2.near"] > 0.8
    assert (bot.sees["point1.theirs"], bot.sees["point3.theirs"], bot.sees["point4.near"]) == (1, 0, 0)
    assert bot.place("open_point") == max(bot.place("point1"), bot.place("point3"))
    assert "to_point4" not in bot.may and "to_enemy_base" not in bot.may


def test_the_hands_turn_shoot_and_hold_fire():
    scene, bot = scene_with(enemy=(0, -700, 0))
    bot.told = {"hands": "shoot_enemy1"}
    assert scene.run(2, until=lambda: bot.sees["dealt"])
    assert bot.sees["dealt"] == pytest.approx(1 - scene.blue[0].health / 100)
    for order, yaw in (("look_left", math.pi), ("face_enemy1", math.pi / 2), ("look_right", 0)):
        bot.told = {"hands": order}
        scene.step()
        bot.told = {}
        scene.run(1)
        assert not bot.sees["firing"]
        assert [bot.sees["heading_x"], bot.sees["heading_y"]] == pytest.approx(
            [math.cos(yaw), math.sin(yaw)], abs=0.2
        )


def test_a_kind_of_weapon_and_a_combo_are_offered_only_when_they_can_be_had():
    scene, bot = scene_with()
    assert not {"projectile", "speed", "shoot_enemy1", "strafe", "evade", "to_teammate1"} & bot.may
    bot.told = {"legs": "strafe", "hands": "speed", "weapon": "projectile"}
    start = bot.position
    scene.run(2)
    assert (bot.position, bot.me.weapon, bot.me.combo) == (start, "assault_rifle", None)
    scene.give("red-1", "rocket_launcher", "minigun")
    scene.place("red-1", adrenaline=100)
    scene.run(2)
    assert (bot.me.weapon, bot.me.combo, bot.sees["combo"]) == ("rocket_launcher", "speed", 1)
    for kind, weapon in (("instant", "minigun"), ("melee", "shield_gun")):
        bot.told = {"weapon": kind}
        scene.run(2.5)
        assert (bot.me.weapon, bot.sees[f"holds_{kind}"]) == (weapon, 1)


def test_a_policy_that_gives_no_action_fails_with_the_reason():
    class Mute(rl.PolicyBot):
        def act(self, observation, mask):
            pass

    with pytest.raises(ft.UserCodeError, match="action of red-1 cannot be None"):
        ft.play(Mute, map=YARD)


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    """The example, after two episodes."""
    pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python before 3.15")
    path = Path(shutil.copy(ROOT / "examples" / "more" / "learner.py", tmp_path_factory.mktemp("learner")))
    example = runpy.run_path(str(path))
    example["MATCH"]["minutes"] = 0.2
    weights = example["train"](2, 0)
    assert weights.any() and np.isfinite(weights).all()
    np.save(example["WEIGHTS"], weights)
    return path


def test_the_examples_file_plays_in_a_tournament(learner):
    cup = learner.with_name("cup.toml")
    cup.write_text(
        'mode = "tdm"\nteams = ["learner.py", "stock"]\nmaps = ["crucible"]\nmatches = 1\nminutes = 0.1'
    )
    rows = ft.run_tournament(cup, cup.with_suffix(""), jobs=1, report=False)
    assert [row.status for row in rows] == ["ok", "ok"]


def test_the_examples_file_plays_in_openarena(learner):
    try:
        find_game()
    except InputError as error:
        pytest.skip(str(error))
    result = ft.play(learner, learner, world="openarena", mode="tdm", map="aggressor", size=3, minutes=0.25)
    assert any(player.hits for player in result.players)


def test_the_manual_names_every_field_order_and_count():
    named = set(re.findall(r"`([\w.]+)`", PAGE))
    fields = {part for field in rl.OBSERVATION for part in field.split(".")}
    orders = {name for names in rl.ACTIONS.values() for name in names}
    assert {*fields, *orders, *COUNTS, *rl.__all__} - named == set()
    for first, name in re.findall(r"^\| (\d+)[^|]*\| `([\w.]+)`", PAGE, re.MULTILINE):
        tables = [*rl.ACTIONS.values(), [field.split(".")[0] for field in rl.OBSERVATION]]
        assert any(name in names and names.index(name) == int(first) for names in tables), name


@pytest.mark.parametrize("code", SCRIPTS, ids=lambda code: "")
def test_the_manuals_scripts_run(code, capsys):
    if "_env(" in code:
        pytest.importorskip("pettingzoo", reason="PettingZoo needs a Python before 3.15")
    exec(code.replace("minutes=2", "minutes=0.05"), {"__name__": "script"})
    assert capsys.readouterr().out


def test_a_roaming_bot_keeps_to_one_destination():
    scene, bot = scene_with()
    bot.told = {"legs": "roam"}
    scene.step()
    first = bot.destination
    scene.step(2)
    assert bot.destination == first is not None
