import pytest

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry
from fireteam.posh import check_plans, format_plan, load_plan
from fireteam.teams.catalogue import SHIPPED

TEAM = SHIPPED["posh-thesis"].path


def test_the_checker_is_silent_on_its_plans_and_they_are_tidy():
    paths = [TEAM.with_name("movement.lap"), TEAM.with_name("combat.lap")]
    plans = [load_plan(path) for path in paths]
    assert check_plans(plans, shooter_registry()) == []
    assert [format_plan(plan) for plan in plans] == [path.read_text() for path in paths]


@pytest.mark.parametrize(("map", "opponent"), [("gorge", "loners"), ("boilerworks", "stock")])
def test_it_plays_the_same_match_as_the_plan_that_the_thesis_prints(shared, tmp_path, map, opponent):
    (tmp_path / "movement.lap").write_bytes((shared / "data/posh/plans/thesis-ctf.lap").read_bytes())
    for name in ("combat.lap", "team.toml"):
        (tmp_path / name).write_bytes(TEAM.with_name(name).read_bytes())
    printed, ours = (ft.play(team, opponent, map=map, minutes=8) for team in (tmp_path / "team.toml", TEAM))
    assert sum(ours.score.values()) > 0
    assert ours.digest == printed.digest
