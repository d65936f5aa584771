"""Plans as a classic editor saves them before they are finished."""

import pytest
from support.scripted_plans import play, tick

from fireteam.posh import Registry, check_plans, format_plan, parse_plan
from fireteam.posh.check.checker import check_files

PLAN = """(
  (C later (seconds 5) (goal ()) (elements () ))
  (AP 1st (minutes 1.0) ())
  (C bare (elements))
  (SDC 3-Scouts (goal ()) (drives ((a (trigger ()) later)) () ((b 1st)) ((d bare)) ((e 2_steps))))
)"""


@pytest.mark.parametrize(("text", "did"), [(PLAN, "+2_steps 2_steps:R"), ("((DC life (drives)))", "idle")])
def test_what_is_empty_falls_through_and_survives_formatting(text, did):
    assert play(text, tick()) == [did]
    assert parse_plan(format_plan(parse_plan(text))) == parse_plan(text)


def test_the_checker_warns_of_each_empty_part(tmp_path):
    (path := tmp_path / "a.lap").write_text(PLAN.replace("2_steps", "DoNothing"))
    wanted = [("warning", f"{name!r} is empty, so it never acts") for name in ("later", "1st", "bare")]
    for findings in (check_files([path], None), check_plans([parse_plan(path.read_text())], Registry())):
        assert [(each.severity, each.cause) for each in findings] == wanted
