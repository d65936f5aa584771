import json
import shlex
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support.scenes import YARD

import fireteam as ft
from fireteam.lab.series import Played
from fireteam.lab.tuning.evaluation import Evaluation
from fireteam.lab.tuning.ranges import read_range
from fireteam.lab.tuning.result import Tuning
from fireteam.lab.tuning.search import Search

# It captures only if it dares, and then only if it sets out while there is time.
RAIDER = """
((version 1) vars($dare=false, $start=20, $base="our", $idle=1.5)
 (DC raid (drives
   ((home (trigger ((my_bot_holds_enemy_flag))) go_to_base("our")))
   ((out (trigger (($dare) (clock $start >))) go_to_base($base)))
   ((wait DoNothing)))))
"""
CLOCK = """
import fireteam as ft

@ft.sense
def clock(bot):
    {}
    return bot.time
"""
SHORT = {"maps": YARD, "size": 1, "minutes": 0.5, "seeds": 1, "test_seeds": 6, "jobs": 1}
VARY = {"dare": None, "start": (0, 20, 4), "base": ["our", "enemy"]}


@pytest.fixture
def raider(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    desk.bot("idle.py")
    desk.write("raider.py", CLOCK.format("pass"))
    return desk.write("raider.lap", RAIDER).name


def command(*words):
    return subprocess.run([sys.executable, "-m", "fireteam", *words], capture_output=True, text=True)


def test_it_finds_values_that_capture_and_an_interrupted_search_ends_as_a_whole_one_does(raider):
    def interrupt(stage, done, total):
        if done == 9:
            raise KeyboardInterrupt

    whole = ft.tune(raider, "idle.py", VARY, trials=12, **SHORT | {"jobs": 2})
    assert whole.verdict == "better" and (whole.tuned.wins, whole.untuned.draws) == (12, 12)
    assert whole.defaults == {"dare": False, "start": 20, "base": "our"}
    assert (whole.values["dare"], whole.values["base"]) == (True, "enemy")
    assert {match.result.seed for match in whole.tuned.matches} == set(range(6))

    with pytest.raises(KeyboardInterrupt):
        ft.tune(raider, "idle.py", VARY, trials=12, out="out", on_progress=interrupt, **SHORT)
    resumed = ft.tune(raider, "idle.py", VARY, trials=12, out="out", **SHORT)
    assert resumed.as_dict() == whole.as_dict() | {"played": whole.played - 9}

    played = json.loads(command(*shlex.split(whole.command)[1:], "--json").stdout)
    assert played["digest"] == whole.tuned.matches[0].result.digest


def test_the_command_says_when_no_gain_is_shown(raider):
    short = ["--map", "yard.toml", "--size", "1", "--minutes", "0.05", "--jobs", "1", "--seeds", "1"]
    words = ["tune", raider, "idle.py", "stock@0", "--vary", "idle", "--trials", "2", "--test-seeds", "6"]
    run = command(*words, *short, "--json")
    found = json.loads(run.stdout)
    assert (found["verdict"], found["gain"]) == ("not shown", {"value": 0, "low": 0, "high": 0})
    assert found["sentence"].startswith("No gain is shown") and found["tuned"]["draws"] == 24
    assert run.returncode == 0 and "changed nothing" in run.stderr


def test_values_that_break_the_team_lose_but_a_broken_opponent_ends_the_search(raider, desk):
    desk.write("raider.py", CLOCK.format("1 / 0"))  # read only by one who dares
    quick = SHORT | {"minutes": 0.02, "trials": 8}
    found = ft.tune(raider, "idle.py", {"dare": None, "idle": None}, **quick)
    assert {trial.score is None for trial in found.trials} == {True, False}
    assert all(trial.values["dare"] == (trial.score is None) for trial in found.trials)
    assert not found.values["dare"] and "ZeroDivisionError" in found.warnings[0]
    with pytest.raises(ft.UserCodeError, match=r"broken\.py was"):
        ft.tune(raider, desk.bot("broken.py", "1 / 0"), {"idle": None}, **quick)


def test_a_mode_that_raises_ends_the_search_with_its_line(raider, desk, monkeypatch):
    monkeypatch.setattr("fireteam.lab.jobs.supervisor.ATTEMPTS", 1)
    desk.write(
        "late.py",
        """\
        from fireteam.game.modes.capture_the_flag import CaptureTheFlag
        class Late(CaptureTheFlag):
            def on_end(self):
                1 / 0
        """,
    )
    with pytest.raises(ft.UserCodeError, match=r"late\.py:4: the mode") as caught:
        ft.tune(raider, "idle.py", {"idle": None}, mode="late.py", **SHORT | {"minutes": 0.02, "trials": 2})
    assert caught.value.side is None and "1 / 0" in caught.value.user_traceback


def test_editing_the_team_ends_the_search(raider, desk):
    def edit(*_):
        desk.write("raider.lap", RAIDER + "; edited")

    with pytest.raises(ft.InputError, match="edited during the search"):
        ft.tune(raider, "idle.py", {"idle": None}, on_progress=edit, **SHORT | {"minutes": 0.02})


@pytest.mark.parametrize(
    ("vary", "more", "complaint"),
    [
        ({}, {}, r"nothing to tune.*dare \(false\), start \(20\)"),
        ({"strat": "1..2"}, {}, "unknown plan variable 'strat'. Did you mean 'start'"),
        ({"start": "9..2"}, {}, "start=9..2: the range is empty"),
        ({"start": "1..many"}, {}, "'many' is not a usable number"),
        ({"start": "1..inf"}, {}, "'inf' is not a usable number"),
        ({"start": "nan..1"}, {}, "'nan' is not a usable number"),
        ({"start": "1..5:0"}, {}, "a step of 0 does not fit"),
        ({"start": "1..5:9"}, {}, "a step of 9 does not fit"),
        ({"start": "1-5"}, {}, "that is 1 choice"),
        ({"start": "1,2,1.0"}, {}, "a choice is given twice"),
        ({"start": "1,soon"}, {}, "cannot be set to 'soon'"),
        ({"start": 3}, {}, "this is no range"),
        ({"start": None, "Start": None}, {}, "varied twice"),
        ({"dare": "0..3"}, {}, "false, is not a number"),
        ({"base": None}, {}, "suggests no range"),
        ({"start": None}, {"variables": {"dear": True}}, "unknown plan variable 'dear'"),
        ({"start": None}, {"goal": "frags"}, "unknown goal"),
        ({"start": None}, {"test_seeds": 2}, "test seeds cannot be 2"),
        ({"start": None}, {"size": "1:2"}, "swap sides"),
        ({"start": None}, {"maps": ["ramprats"]}, "Did you mean 'ramparts'"),
    ],
)
def test_bad_input_is_refused_before_any_match(raider, desk, vary, more, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        ft.tune(raider, "idle.py", vary, out=desk.out, **SHORT | more)
    assert not desk.out.exists()


def test_a_commander_has_variables_and_a_python_team_has_none():
    with pytest.raises(ft.InputError, match="interval cannot be 0"):
        ft.tune("htn-dynamic", "dom-improved", {"interval": "0..8"}, mode="dom")
    with pytest.raises(ft.InputError, match="stock has no plan"):
        ft.tune("stock", "posh", {"late": None})


def test_without_optuna_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    monkeypatch.delitem(sys.modules, "fireteam.lab.tuning.search")
    with pytest.raises(ft.InputError, match=r"pip install .*\[tune\]"):
        ft.tune("posh", "stock", {"late": None})


@pytest.mark.parametrize(
    ("text", "default", "first", "last"),
    [
        ("1..4", 2, [1, 2, 3], 4),
        ("1..4", 2.0, [1.0, 1.01, 1.02], 4.0),
        ("-1..1:0.1", 0, [-1.0, -0.9, -0.8], 1.0),
        (" 0 .. 10 : 4", 2, [0, 4, 8], 8),
        (None, 180, [90, 91, 92], 360),
        (None, -0.3, [-0.6, -0.599, -0.598], -0.15),
    ],
)
def test_ranges_hold_the_numbers_that_a_person_would_write(text, default, first, last):
    span = read_range("x", text, default)
    assert repr([span.at(index) for index in (0, 1, 2, span.steps)]) == repr([*first, last])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.floats(), st.floats(), st.floats(0, 1))
def test_any_range_is_refused_or_keeps_within_its_ends(low, high, share):
    try:
        span = read_range("x", (low, high), 1.0)
    except ft.InputError:
        assert not -1e12 <= low < high <= 1e12
    else:
        assert low == span.at(0) <= span.at(round(share * span.steps)) <= high


class Hill:
    """Stands in for the matches: the lead peaks at x = 70, under noise."""

    def __init__(self):
        self.played = []

    def play(self, candidates, seeds):
        self.played += [(each["x"], seed) for each in candidates for seed in seeds]
        noise = stats.norm(0, 5).rvs((len(candidates), len(seeds)), random_state=len(self.played))
        return [
            Evaluation(list(row - abs(each["x"] - 70)), None)
            for each, row in zip(candidates, noise, strict=True)
        ]


def test_the_search_climbs_a_noisy_hill_and_never_counts_a_match_twice():
    hill = Hill()
    found = Search(hill, {"x": read_range("x", "0..100:5", 10)}, {"x": 10}, float, range(500, 502)).run(40)
    assert abs(found[0].values["x"] - 70) <= 5 and hill.played[0] == (10, 500)
    assert len(set(hill.played)) == len(hill.played) == (40 + 4 * 2) * 2
    assert sum(abs(x - 70) <= 10 for x, _ in hill.played[16:80]) > 32  # blind draws would give 15


def test_the_interval_is_that_of_a_paired_t_test():
    def series(leads):
        def result(seed, lead):
            idle = dict.fromkeys(ft.MatchResult.__struct_fields__)
            return ft.MatchResult(**idle | {"seed": seed, "score": {"red": lead, "blue": 0}})

        return ft.Series([Played("red", 5, result(index // 2, lead)) for index, lead in enumerate(leads)])

    tuned, untuned = [3, 1, 0, 2, 5, 4, -1, 2], [1, 1, 1, 0, 2, 0, 0, -2]
    found = Tuning("a", "lead", {}, {}, series(tuned), series(untuned), [], 0, "", [])
    expected = stats.ttest_rel([2, 1, 4.5, 0.5], [1, 0.5, 1, -1]).confidence_interval()
    assert found.gain[1:] == pytest.approx(expected) and found.verdict == "not shown"
