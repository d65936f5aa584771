import pytest
from scenes import YARD, Puppet, yard
from served_arena import served_arena

import fireteam as ft
from fireteam.bots.library import shooter_registry
from fireteam.game.settings import MODES
from fireteam.posh import check_plans, format_plan, load_plan
from fireteam.teams.catalogue import SHIPPED

PLANS = sorted(SHIPPED["ace"].path.parent.glob("*.lap"))


def roles(scene):
    return [bot.role for bot in scene.red]


def test_the_checker_is_silent_on_the_plans_and_they_are_tidy():
    plans = [load_plan(path) for path in PLANS]
    assert check_plans(plans, shooter_registry()) == []
    assert [format_plan(plan) for plan in plans] == [path.read_text() for path in PLANS]


@pytest.mark.parametrize(
    ("mode", "size"), [*((mode, 1) for mode in MODES), ("ctf", 12), ("dom", 12), ("tdm", 12)]
)
def test_the_commander_always_has_a_plan_in_any_mode_and_team(mode, size):
    result = ft.play("ace", "stock", mode=mode, size=size, minutes=0.5)
    commander = result.commanders["red"]
    assert (commander.no_plan, commander.over_budget) == (0, 0)
    assert commander.share_under_orders > 0.9


def test_it_captures_a_flag_over_gamebots_with_no_geometry():
    with served_arena(control=False, mode="ctf", map=YARD) as address:
        result = ft.play("ace", Puppet, world=address, size="2:1", minutes=0.6)
    assert result.score["red"] >= 1
