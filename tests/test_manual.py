"""The manual's examples run, and its tables are whole."""

import re
import runpy
from pathlib import Path

import msgspec
import pytest
from scenes import YARD, yard

import fireteam as ft
from fireteam.bots.library import shooter_registry
from fireteam.game.settings import Settings
from fireteam.lab.primitives import primitives_for
from fireteam.lab.starter import write_starter
from fireteam.posh import check_plans, load_plan

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize(("step", "plan"), list(enumerate(blocks("tutorial", "lisp"))))
def test_each_plan_of_the_tutorial_is_sound_and_all_but_the_first_capture(tmp_path, step, plan):
    path = write_starter(tmp_path / "raiders", "posh", force=False)[0]
    assert (plan in path.read_text()) == (step == 0)
    path.write_text(plan)
    assert check_plans([load_plan(path)], primitives_for(path)) == []
    result = ft.play(path, map=YARD, size="5:0", minutes=1.5)
    assert any(player.flags_taken for player in result.players)
    assert bool(result.score["red"]) == (step > 0)


@pytest.mark.parametrize("code", blocks("bots", "python"))
def test_each_bot_of_the_manual_plays(tmp_path, code):
    (tmp_path / "bot.py").write_text(code)
    result = ft.play(tmp_path / "bot.py", map=YARD, size="2:0", minutes=0.5)
    assert (result.winner == "red") == ("def think" in code)


@pytest.mark.parametrize("code", blocks("matches", "python"))
def test_each_script_of_the_manual_runs(tmp_path, capsys, code):
    (tmp_path / "script.py").write_text(code.replace("seeds=2", "seeds=1, jobs=1"))
    runpy.run_path(str(tmp_path / "script.py"), run_name="__main__")
    assert bool(capsys.readouterr().out) == ("print" in code)


def test_the_team_file_of_the_manual_loads(tmp_path):
    write_starter(tmp_path / "mine", "posh", force=False)
    (tmp_path / "mine" / "senses.py").touch()
    (tmp_path / "mine" / "team.toml").write_text(blocks("teams", "toml")[0])
    assert [bot.role for bot in yard(tmp_path / "mine" / "team.toml", size="3:0").red].count("Attacker") == 2


def test_every_primitive_setting_and_member_of_bot_is_listed():
    registry = shooter_registry()
    tables = {
        "primitives": registry.names("sense") + registry.names("action"),
        "matches": [field.name for field in msgspec.structs.fields(Settings)],
        "bots": [name for name in {*dir(ft.Bot), *ft.Bot._reserved} if not name.startswith("_")],
    }
    assert [
        name for doc, names in tables.items() for name in names if not re.search(rf"`{name}[`(]", page(doc))
    ] == []


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
