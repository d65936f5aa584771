"""The manual's examples run, and its tables are whole."""

import importlib
import inspect
import re
import runpy

import msgspec
import pytest
import typer
from support.paths import DOCS, ROOT
from support.scenes import YARD, yard

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry
from fireteam.cli.main import app
from fireteam.game.settings import Settings
from fireteam.loading.primitives import primitives_for
from fireteam.loading.starter import write_starter
from fireteam.posh import check_plans, load_plan


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize(("step", "plan"), list(enumerate(blocks("guide/plans", "lisp"))))
def test_each_round_of_designing_a_plan_is_sound_and_all_but_the_first_capture(tmp_path, step, plan):
    path = write_starter(tmp_path / "raiders", "posh", force=False)[0]
    assert (plan in path.read_text()) == (step == 0)
    path.write_text(plan)
    assert check_plans([load_plan(path)], primitives_for(path)) == []
    result = ft.play(path, map=YARD, size="5:0", minutes=1.5)
    assert any(player.flags_taken for player in result.players)
    assert bool(result.score["red"]) == (step > 0)


@pytest.mark.parametrize("code", blocks("guide/bots", "python"))
def test_each_bot_of_the_manual_plays(tmp_path, code):
    (tmp_path / "bot.py").write_text(code)
    result = ft.play(tmp_path / "bot.py", map=YARD, size="2:0", minutes=0.5)
    assert (result.winner == "red") == ("def think" in code)


@pytest.mark.parametrize("code", blocks("reference/matches", "python"))
def test_each_script_of_the_manual_runs(tmp_path, capsys, code):
    (tmp_path / "script.py").write_text(code.replace("seeds=2", "seeds=1, jobs=1"))
    runpy.run_path(str(tmp_path / "script.py"), run_name="__main__")
    assert bool(capsys.readouterr().out) == ("print" in code)


def test_the_team_file_of_the_manual_loads(tmp_path):
    write_starter(tmp_path / "mine", "posh", force=False)
    (tmp_path / "mine" / "senses.py").touch()
    (tmp_path / "mine" / "team.toml").write_text(blocks("reference/teams", "toml")[0])
    assert [bot.role for bot in yard(tmp_path / "mine" / "team.toml", size="3:0").red].count("Attacker") == 2


def test_every_primitive_setting_and_member_of_bot_is_listed():
    registry = shooter_registry()
    tables = {
        "reference/primitives": registry.names("sense") + registry.names("action"),
        "reference/matches": [field.name for field in msgspec.structs.fields(Settings)],
        "guide/bots": [name for name in {*dir(ft.Bot), *ft.Bot._reserved} if not name.startswith("_")],
    }
    assert [
        name for doc, names in tables.items() for name in names if not re.search(rf"`{name}[`(]", page(doc))
    ] == []


def names_in(text):
    return set(re.findall(r"`(\w+)[`(]", text))


def commands(command=None, name="fireteam"):
    """Each that can be run, by the words that run it."""
    command = command or typer.main.get_command(app)
    below = getattr(command, "commands", {})
    found = {name: command} if not below or command.invoke_without_command else {}
    for word, each in below.items():
        found |= commands(each, f"{name} {word}")
    return found


@pytest.mark.parametrize("module", ["fireteam", "fireteam.posh", "fireteam.htn", "fireteam.rl"])
def test_the_reference_has_every_public_name(module):
    section = page("reference/api").split(f"## `{module}`\n")[1].split("\n## ")[0]
    assert set(importlib.import_module(module).__all__) - names_in(section) == set()


def test_the_reference_has_every_member_of_a_vector():
    assert {name for name in vars(ft.Vec) if not name.startswith("_")} - names_in(
        page("reference/api")
    ) == set()


def test_a_functions_keywords_are_its_commands_options_or_else_in_the_reference():
    rows = re.findall(
        r"^\| `(\w+)\((.*?)\)` \|.*\| (?:`([\w ]+)` )?\| \[", page("reference/api"), re.MULTILINE
    )
    listed = names_in(page("reference/api").split("### Keywords")[1].split("\n#")[0])
    assert len(rows) > 10
    for name, first, command in rows:
        options = commands()[f"fireteam {command}"].params if command else []
        flags = {flag.lstrip("-").replace("-", "_") for option in options for flag in option.opts}
        parameters, first = list(inspect.signature(getattr(ft, name)).parameters), first.split(", ")
        assert parameters[: len(first)] == first
        assert set(parameters[len(first) :]) - flags - listed <= {"settings"}, name


def test_the_reference_has_just_the_commands_and_variables_that_there_are():
    assert set(re.findall(r"`(fireteam [a-z ]+)`", page("reference/commands"))) == set(commands())
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    assert set(re.findall(r"`(FIRETEAM_\w+)`", page("reference/commands"))) == set(
        re.findall(r'"(FIRETEAM_\w+)"', source)
    )


def test_every_option_is_in_the_manual():
    manual = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*/*.md"))
    options = [option for each in commands().values() for option in each.params]
    flags = {(option.secondary_opts or option.opts)[0] for option in options}
    assert {flag for flag in flags if flag.startswith("--")} - set(re.findall(r"--[a-z-]+", manual)) == set()


def test_the_reference_has_every_format_that_a_command_names():
    helps = [f"{option.help} {option.metavar}" for each in commands().values() for option in each.params]
    endings = set(re.findall(r"(?:^| |FILE|SCRIPT)(\.[a-z]\w+)", " ".join(helps))) - {".png", ".svg", ".pdf"}
    assert {".lap", ".ftrec", ".pk3"} <= endings <= set(re.findall(r"`(\.\w+)`", page("reference/commands")))


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [
        path.name for path in ROOT.glob("docs/*/*.md") if f"({path.relative_to(ROOT)}" not in readme
    ] == []


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                file
            )
