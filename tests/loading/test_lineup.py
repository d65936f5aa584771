import sys

import pytest
from support.paths import SAMPLES
from support.scenes import YARD, yard

import fireteam as ft
from fireteam.loading.primitives import primitives_for

COUNTING_BOT = """
import fireteam as ft
import helpers

class Counter(ft.Bot):
    def think(self):
        from tools.deep import TAG
        helpers.ticks += 1
        self.seen = (helpers.NAME, helpers.ticks, TAG)
"""
PLAN = '(vars($low=40) (DC life (drives ((rest (trigger ((tired($low)))) note("rest"))) ((go note("go"))))))'
PRIMITIVES = """
import fireteam as ft

@ft.sense
def tired(bot, low: int) -> bool:
    return bot.health < low

@ft.action(channel="legs")
def note(bot, text: str):
    bot.noted = text
"""


def write(folder, **files):
    for name, text in files.items():
        path = folder / name.replace("__", "/").replace("_py", ".py").replace("_lap", ".lap").replace(
            "_toml", ".toml"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def student(folder, name):
    files = {
        "helpers_py": f"NAME = {name!r}\nticks = 0",
        "tools__deep_py": "from .tag import TAG",
        "tools__tag_py": f"TAG = {name * 2!r}",
    }
    return write(folder / name, bot_py=COUNTING_BOT, **files) / "bot.py"


def test_teams_with_files_of_the_same_names_share_nothing(tmp_path):
    modules = set(sys.modules)
    with yard(student(tmp_path, "a"), student(tmp_path, "b")) as scene:
        assert (scene.red[0].seen, scene.blue[0].seen) == (("a", 1, "aa"), ("b", 1, "bb"))
    assert not [name for name in set(sys.modules) - modules if name == "helpers" or "_team_" in name]


def test_a_team_against_itself_and_in_a_later_match_starts_afresh(tmp_path):
    bot = student(tmp_path, "a")
    for _ in range(2):
        with yard(bot, bot) as scene:
            assert scene.red[0].seen == scene.blue[0].seen == ("a", 1, "aa")


def test_a_file_may_hold_a_team_of_several_kinds_of_bot_and_dataclasses(tmp_path):
    text = """
from __future__ import annotations
import dataclasses
import fireteam as ft

@dataclasses.dataclass
class Note:
    text: str

class Runner(ft.Bot): ...
class Guard(ft.Bot): ...

class Mine(ft.Team):
    roles = {"run": 2, "guard": 1}
    def create_bot(self, number, role):
        return Guard() if role == "guard" else Runner()
"""
    scene = yard(write(tmp_path, team_py=text) / "team.py", size="3:0")
    assert [(type(bot).__name__, bot.role) for bot in scene.red] == [
        ("Runner", "run"),
        ("Guard", "guard"),
        ("Runner", "run"),
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x = 1", "has no bot"),
        ("import fireteam as ft\nclass A(ft.Bot): ...\nclass B(ft.Bot): ...", "which of A, B should play"),
        ("import fireteam as ft\nclass A(ft.Bot)\n", r"bot\.py:2:\d+: not valid Python"),
    ],
)
def test_a_file_that_is_no_team_says_why(tmp_path, text, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        yard(write(tmp_path, bot_py=text) / "bot.py")


def test_a_plans_own_file_of_senses_points_to_the_plan(tmp_path):
    with pytest.raises(ft.InputError, match=r"Give raid\.lap as the team"):
        yard(write(tmp_path, raid_py="", raid_lap="") / "raid.py")


def test_a_skill_can_follow_a_name_or_a_path(tmp_path):
    scene = yard("STOCK@3", f"{student(tmp_path / 'me@school', 'a')}@7")
    assert (scene.red[0].skill, scene.blue[0].skill) == (3, 7)


@pytest.mark.parametrize("beside", ["plan_py", "primitives_py"])
def test_primitives_beside_a_plan_are_found_and_its_variables_can_be_set(tmp_path, beside):
    plan = write(tmp_path, plan_lap=PLAN, **{beside: PRIMITIVES}) / "plan.lap"
    scene = yard(plan, plan, variables={"red.low": "101"})
    assert (scene.red[0].noted, scene.blue[0].noted) == ("rest", "go")
    assert primitives_for(plan).find("sense", "Tired")


def test_a_team_file_sets_plans_primitives_roles_and_variables(tmp_path):
    team = '\ufeffPlans = ["plans/a.lap", "Combat"]\r\nprimitives = ["mine.py"]\r\n'
    team += "[Roles]\r\nscout = 1\r\n[variables]\r\nlow = 101\r\n"
    path = write(tmp_path, plans__a_lap=PLAN, mine_py=PRIMITIVES, team_toml=team) / "team.toml"
    scene = yard(path, path, variables={"blue.LOW": 5})
    assert (scene.red[0].role, scene.red[0].noted, scene.blue[0].noted) == ("scout", "rest", "go")


def test_a_team_file_of_version_1_opens():
    scene = yard(SAMPLES / "team-v1.toml", size="3:0")
    assert sorted(bot.role for bot in scene.red) == ["Defender", "Defender", "Roamer"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('plans = ["combat", "gone.lap"]', r"team\.toml:1:20: there is no file gone\.lap"),
        ('plans = ["combot"]', r"team\.toml:1:10: .*Did you mean 'combat'"),
        ('plans = ["radio"]\n[variables]\nradoi = true', r"team\.toml:3:1: .*Did you mean 'radio'"),
        (
            'plans = ["radio"]\n[variables]\nradio = "loud"',
            r"team\.toml:3:1: \$radio cannot be set to 'loud'",
        ),
        ('plans = ["radio"]\nversion = 2', r"team\.toml:2:1: .*version 2"),
        ('plans = ["radio"]\nroles = { a = 0 }', r"team\.toml:2:1: every role"),
        ("plan = []", r"team\.toml:1:1: .*Did you mean 'plans'"),
    ],
)
def test_a_broken_team_file_names_the_place(tmp_path, text, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        yard(write(tmp_path, team_toml=text) / "team.toml")


def test_a_sense_that_raises_names_the_bot_the_time_and_the_plan_line(tmp_path):
    write(tmp_path, plan_lap="\n\n" + PLAN, plan_py=PRIMITIVES.replace("bot.health < low", "1 / 0"))
    with pytest.raises(
        ft.UserCodeError, match=r"red-1 failed at 0\.00 s.*plan\.lap:3:.*ZeroDivisionError"
    ) as caught:
        ft.play(tmp_path / "plan.lap", map=YARD)
    assert "plan.py" in caught.value.user_traceback


def test_a_plan_that_tests_the_thesiss_roles_gets_them_and_no_misspelt_ones(tmp_path):
    plan = '((DC life (drives ((stay (trigger ((current_role "Defender"))) defend_base)))))'
    path = write(tmp_path, a_lap=plan, team_toml='plans = ["a.lap"]') / "team.toml"
    assert [bot.role for bot in yard(path, size="5:0").red].count("Defender") == 1
    path.write_text('plans = ["a.lap"]\nroles = { Defnder = 2 }')
    with pytest.raises(ft.InputError, match=r"team\.toml:2:11: .*Did you mean 'Defender'"):
        yard(path)
