"""What a rubric's scenario may answer."""

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.match.match import Match
from fireteam.running.scenario_file import run_script


def run(desk, body):
    path = desk.write("scenes.py", f"import numpy\ndef check(scene):\n    {body}")
    with Match(ft.Bot, ft.Bot, {"map": YARD, "size": 1, "minutes": 0.01}) as match:
        return run_script(f"{path}:check", match, None, lambda: None)


@pytest.mark.parametrize(
    ("body", "measure", "message"),
    [
        ("pass", True, ""),
        ("return numpy.float64(1) > 2", False, ""),
        ("return numpy.int64(0)", 0.0, ""),
        ("scene.step(2); return scene.time", 0.5, ""),
        ("assert scene.over, 'not yet'", False, "not yet"),
    ],
)
def test_a_verdict(desk, body, measure, message):
    found = run(desk, body)
    assert found == (measure, message) and type(found.measure) is type(measure)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 'yes'", "returned 'yes'"),
        ("return numpy.nan", "returned nan"),
        ("scene.place('red-9')", "scenes.py:3: the scenario failed.*unknown bot"),
        ("while True: scene.step()", "scenes.py:3: .*the match is over"),
        ("raise SystemExit", "scenes.py:3: the scenario failed"),
    ],
)
def test_a_fault_is_no_teams(desk, body, words):
    with pytest.raises((ft.InputError, ft.UserCodeError), match=words) as caught:
        run(desk, body)
    assert not vars(caught.value).get("side")
