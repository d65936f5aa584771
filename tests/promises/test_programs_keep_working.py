"""What the last release offered still works. `released` holds its surface, its examples and its `ace`."""

import importlib
import json
import runpy
import shutil
from pathlib import Path

import pytest
from promises.surface import surface

import fireteam as ft
from fireteam.old_names import MOVED

RELEASED = Path(__file__).with_name("released")
THEN = json.loads((RELEASED / "surface.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def now():
    return surface()


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def takes_every_old_call(old, new):
    def split(spelt):
        first_star = next((at for at, each in enumerate(spelt) if each.startswith("*")), len(spelt))
        return spelt[:first_star], set(spelt[first_star:]) - {"*"}

    (old_placed, old_named), (new_placed, new_named) = split(old), split(new)
    # A parameter that had to be given may gain a default.
    new_placed = [name if (name := each.split("=")[0]) in old_placed else each for each in new_placed]
    added = (set(new_placed) | new_named) - set(old_placed) - old_named
    return (
        new_placed[: len(old_placed)] == old_placed
        and old_named <= new_named | set(new_placed)
        and all("=" in each or each.startswith("*") for each in added)
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b=1 * c=2", True),
        ("a b=1 d=0 * c=2 **more", True),
        ("a=0 b=1 c=2", True),
        ("b=1 a * c=2", False),
        ("a b=2 * c=2", False),
        ("a * b=1 c=2", False),
        ("a b=1", False),
        ("a b=1 * c=2 d", False),
    ],
)
def test_the_comparison_of_parameters_tells_a_break_from_an_addition(new, fits):
    assert takes_every_old_call(["a", "b=1", "*", "c=2"], new.split()) == fits


def test_every_public_name_is_there_and_takes_the_same_calls(now):
    assert THEN["python"].keys() - now["python"].keys() == set()
    changed = {
        name: (old, now["python"][name])
        for name, old in THEN["python"].items()
        if old and not takes_every_old_call(old, now["python"][name] or [])
    }
    assert changed == {}


def test_every_command_has_its_arguments_in_order_and_its_flags(now):
    for command, old in THEN["commands"].items():
        arguments = [each for each in old if not each.startswith("-")]
        assert now["commands"][command][: len(arguments)] == arguments
        assert set(old) <= set(now["commands"][command])


def test_every_route_of_the_studio_is_served(now):
    assert set(THEN["routes"]) <= set(now["routes"])


def test_a_bot_may_use_any_name_that_was_free():
    new = {name for name in {*dir(ft.Bot), *ft.Bot._reserved} if not name.startswith("__")}
    new -= set(THEN["names of Bot"])

    class Borrower(ft.Bot):
        def think(self):
            for name in {*new, "mind", "driver", "_driver", "leap", "guard", "note"}:
                setattr(self, name, "mine")
                assert getattr(self, name) == "mine"
            self.go_to(self.enemy_flag.base)

    with ft.Scenario(Borrower) as scene:
        start = scene.state("red-1").position
        scene.run(2)
        assert scene.state("red-1").position.distance(start) > 200


@pytest.mark.parametrize("mode", ["ctf", "dom", "ddom", "tdm", "dm"])
def test_a_copy_of_ace_plays_under_its_commander(mode):
    shutil.copytree(RELEASED / "ace", "mine")
    result = ft.play("mine/team.toml", "stock", mode=mode, size=1 if mode == "dm" else 3, minutes=0.75)
    assert result.warnings == []
    assert result.commanders["red"].orders > 0
    assert sum(player.hits for player in result.players if player.side == "red") > 0


@pytest.mark.parametrize(
    ("name", "mode"), [("1_bot.py", "ctf"), ("2_plan.lap", "ctf"), ("3_strategy.shop", "dom")]
)
def test_the_example_teams_score(name, mode):
    assert ft.play(RELEASED / "examples" / name, mode=mode, size="2:0", minutes=2).score["red"] > 0


@pytest.mark.parametrize(
    ("name", "short", "printed"),
    [
        ("4_why.py", {"minutes": 1}, "guarded them"),
        ("6_compare.py", {"minutes": 0.25, "max_matches": 2, "jobs": 1}, "5_guard.shop and dom-improved"),
        ("more/greenhouse.py", {}, "%"),
    ],
)
def test_the_example_scripts_run(capsys, name, short, printed):
    runpy.run_path(str(RELEASED / "examples" / name))  # as an import, which must do nothing
    assert capsys.readouterr().out == ""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend((RELEASED / "examples" / name).parent)
        __import__(Path(name).stem).main(**short)
    assert printed in capsys.readouterr().out


def test_the_example_learner_learns_something():
    learner = runpy.run_path(str(RELEASED / "examples" / "more" / "learner.py"))
    assert (learner["train"](1, 0) != learner["UNTRAINED"]).any()


# All that the released teams import, which their copies do too.
IMPORTED = """
    bots.atlas:Item bots.bot:Bot bots.choosers:RandomWeapon,WeaponModel bots.command.state:TeamState
    bots.command.vocabulary:fact bots.contacts:Contact bots.explorer:Explorer bots.flags:FlagBelief
    bots.guard:guard bots.points:PointBelief bots.shopper:Shopper,worth bots.team:Team bots.ways:crossings
    bots.weapons:Choice,is_loaded,loaded_weapons game.settings:MODES,POINT_MODES,other_side geometry.vec:Vec
    levels.level:Level levels.routes:Routes physics.movement:Movement teams.roamer:Roamer
    teams.stock_domination:PointPlay teams.stock_judgement:GOOD_WEAPON,thousands lab.result:MatchResult
"""


@pytest.mark.parametrize("entry", IMPORTED.split())
def test_an_old_import_gives_the_very_object_of_today(entry):
    module, names = entry.split(":")
    for name in names.split(","):
        found = getattr(importlib.import_module(f"fireteam.{module}"), name)
        assert found is getattr(ft, name, found)


def test_every_old_module_name_leads_to_a_module():
    for old, new in MOVED.items():
        assert importlib.import_module(f"fireteam.{old}").__name__ == f"fireteam.{new}"
