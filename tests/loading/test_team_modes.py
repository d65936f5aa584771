"""A team file's tables for single modes."""

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.bots.combat.choosers import RandomWeapon, WeaponModel
from fireteam.loading.team_file import read_variants

PLAN = '(vars($job="{}", $spare=1) (DC life (drives ((work take_role($job))))))'
TEAM = """plans = ["usual.lap"]
weapons = "neural"
variables = { job = "cook", spare = 2 }

[modes.TDM]
plans = ["other.lap"]
weapons = "random"

[modes.dm]
variables = { job = "duellist" }
"""


@pytest.fixture
def team(tmp_path):
    for name in ("usual", "other"):
        (tmp_path / f"{name}.lap").write_text(PLAN.format(name))

    def write(text):
        (tmp_path / "team.toml").write_text(text)
        return tmp_path / "team.toml"

    return write


@pytest.mark.parametrize(
    ("mode", "plan", "chooser", "role"),
    [
        ("ctf", "usual.lap", WeaponModel, "cook"),
        ("tdm", "other.lap", RandomWeapon, "cook"),
        ("dm", "usual.lap", WeaponModel, "duellist"),
    ],
)
def test_a_mode_replaces_the_keys_that_it_gives_and_adds_to_the_variables(team, mode, plan, chooser, role):
    with ft.Scenario(team(TEAM), map=YARD, mode=mode) as scene:
        scene.step()
        [bot] = scene.red
        [program] = bot.engine._programs
        assert program.plan.name.endswith(plan)
        assert (type(bot.weapon_preferences), bot.role, program.variables["spare"]) == (chooser, role, 2)


@pytest.mark.parametrize(
    ("text", "mode", "line", "complaint"),
    [
        (TEAM.replace("modes.dm", "modes.dn"), "ctf", 9, "unknown mode"),
        (TEAM.replace("modes.dm", "modes.tdm"), "ctf", 5, "given twice"),
        (TEAM.replace("other.lap", "absent.lap"), "tdm", 6, "there is no file absent.lap"),
        (TEAM.replace('job = "duellist"', "jab = 1"), "dm", 10, "jab"),
        (TEAM.replace("spare = 2", "spore = 2"), "dm", 3, "spore"),
        (TEAM + "version = 1", "dm", 11, "unknown key"),
        ('\n[modes.tdm]\nplans = ["other.lap"]', "ctf", 2, "does not play ctf"),
        ('\n\n[modes.tdm]\nweapons = "random"', "tdm", 3, "missing key `plans`"),
    ],
)
def test_a_fault_is_placed_in_the_table_that_holds_it(team, text, mode, line, complaint):
    with pytest.raises(ft.InputError, match=complaint) as caught:
        ft.Scenario(team(text), map=YARD, mode=mode)
    assert caught.value.place.line == line


def test_the_variants_of_a_team_name_the_files_of_every_mode(team):
    variants = [each for _, each in read_variants(team(TEAM))]
    assert {name for each in variants for name in each.plans} == {"usual.lap", "other.lap"}
