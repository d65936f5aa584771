"""The manual's examples run, and its tables are whole."""

import inspect
import re
import runpy
import shlex

import msgspec
import pytest
from support.paths import DOCS, ROOT
from support.scenes import YARD, yard

import fireteam as ft
from fireteam.game.settings import Settings
from fireteam.loading.primitives import primitives_for
from fireteam.loading.starter import write_starter
from fireteam.posh import check_plans, load_plan

PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
commands = runpy.run_path(str(DOCS / "generate.py"))["commands"]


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


@pytest.mark.parametrize("code", blocks("guide/bots", "python") + blocks("reference/bots", "python"))
def test_each_bot_of_the_manual_plays(tmp_path, code):
    (tmp_path / "bot.py").write_text(code)
    result = ft.play(tmp_path / "bot.py", map=YARD, size="2:0", minutes=0.5)
    assert (result.winner == "red") == ("def think" in code)


@pytest.mark.parametrize(
    "code", blocks("guide/first-match", "python") + blocks("reference/matches", "python")
)
def test_each_script_of_the_manual_runs(tmp_path, capsys, code):
    (tmp_path / "script.py").write_text(code.replace("seeds=2", "seeds=1, jobs=1"))
    runpy.run_path(str(tmp_path / "script.py"), run_name="__main__")
    assert bool(capsys.readouterr().out) == ("print" in code)


def test_the_team_file_of_the_manual_loads(tmp_path):
    write_starter(tmp_path / "mine", "posh", force=False)
    (tmp_path / "mine" / "senses.py").touch()
    (tmp_path / "mine" / "team.toml").write_text(blocks("reference/teams", "toml")[0])
    assert [bot.role for bot in yard(tmp_path / "mine" / "team.toml", size="3:0").red].count("Attacker") == 2


def test_the_modes_of_the_guide_play(tmp_path):
    hill, king, race = paths = [tmp_path / name for name in ("hill.py", "king.py", "race.py")]
    for path, code in zip(paths, blocks("guide/modes", "python"), strict=True):
        path.write_text(code)
    assert ft.play(king, ft.Bot, mode=hill, size=1, minutes=0.5).winner == "red"
    assert ft.play(king, ft.Bot, mode=race).score["red"] == 5


def test_every_setting_is_listed():
    assert {field.name for field in msgspec.structs.fields(Settings)} <= names_in(page("reference/matches"))


def names_in(text):
    return set(re.findall(r"`(\w+)[`(]", text))


def test_a_functions_keywords_are_its_commands_options_or_else_in_the_reference():
    rows = re.findall(r"^\| `(\w+)\((.*?)\)` \| (?:`([\w ]+)` )?\|$", page("reference/api"), re.MULTILINE)
    listed = names_in(page("reference/api").split("### Keywords")[1].split("\n#")[0])
    assert len(rows) > 10
    for name, first, command in rows:
        options = commands()[f"fireteam {command}"].params if command else []
        flags = {flag.lstrip("-").replace("-", "_") for option in options for flag in option.opts}
        parameters, first = list(inspect.signature(getattr(ft, name)).parameters), first.split(", ")
        assert parameters[: len(first)] == first
        assert set(parameters[len(first) :]) - flags - listed <= {"settings"}, name


def test_the_reference_has_just_the_environment_variables_that_there_are():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    listed = re.findall(r"`(FIRETEAM_\w+)`", page("reference/files"))
    assert set(listed) == set(re.findall(r'"(FIRETEAM_\w+)"', source))


def test_every_command_line_names_a_command_and_options_that_it_has():
    known, text = commands(), "".join(path.read_text(encoding="utf-8") for path in PAGES)
    lines = re.findall(r"^ *(fireteam .*)", text.replace("\\\n", ""), re.MULTILINE)
    assert len(lines) > 50
    for line in lines:
        name = max((name for name in known if f"{line} ".startswith(f"{name} ")), key=len)
        flags = {flag for option in known[name].params for flag in (*option.opts, *option.secondary_opts)}
        assert {word for word in shlex.split(line, comments=True) if word.startswith("--")} <= flags, line


def test_the_reference_has_every_format_that_a_command_names():
    helps = [f"{option.help} {option.metavar}" for each in commands().values() for option in each.params]
    endings = set(re.findall(r"(?:^| |FILE|SCRIPT)(\.[a-z]\w+)", " ".join(helps))) - {".png", ".svg", ".pdf"}
    assert {".lap", ".ftrec", ".pk3"} <= endings <= set(re.findall(r"`(\.\w+)`", page("reference/files")))


def test_the_index_leads_to_every_page():
    linked = {DOCS / name for name in re.findall(r"\]\((\S+\.md)\)", page("index"))}
    assert linked == set(DOCS.glob("*/**/*.md"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_paths_in_the_repository_exist(path):
    named = re.findall(
        r"(?<![\w/])(?:src|tests|benchmarks|examples|docs)/[\w./-]*\w", path.read_text(encoding="utf-8")
    )
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                file
            )
