import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import YARD

import fireteam as ft
from fireteam.lab.comparison import judge
from fireteam.stats.sequential import SequentialTest

SHARES = [0, 0.25, 0.5, 0.75, 1]  # of a pair's points
SHORT = {"map": YARD, "size": 1, "minutes": 0.5}


def verdicts(chances, runs, error_rate=0.05):
    """As `compare` reaches them: it looks after each of 100 pairs."""
    found = []
    for samples in np.random.default_rng(0).choice(SHARES, (runs, 100), p=chances):
        looks = map(judge, map(SequentialTest(error_rate).add, samples))
        found.append(next((verdict for verdict in looks if verdict != "undecided"), "undecided"))
    return found


@pytest.mark.parametrize(
    "chances",
    [[0.25, 0, 0.5, 0, 0.25], [0.5, 0, 0, 0, 0.5], [1 / 3, 0, 0, 2 / 3, 0]],
    ids=["coin tosses", "the seed decides", "lopsided"],
)
def test_equal_teams_are_seldom_called_unequal(chances):
    found = verdicts(chances, 120, error_rate=0.2)  # at this rate a few runs tell much
    assert 0 < found.count("better") + found.count("worse") <= 0.2 * len(found)


def test_a_team_that_wins_seven_in_ten_is_found_better():
    found = verdicts([0.09, 0, 0.42, 0, 0.49], 60)
    assert found.count("better") >= 57 and "worse" not in found


@given(st.lists(st.sampled_from(SHARES), min_size=1, max_size=20))
def test_swapping_the_teams_mirrors_the_interval(samples):
    one, other = SequentialTest(0.05), SequentialTest(0.05)
    for sample in samples:
        ours, theirs = one.add(sample), other.add(1 - sample)
        assert ours.low <= ours.value <= ours.high
        assert (ours.low, ours.high) == pytest.approx((1 - theirs.high, 1 - theirs.low))


def test_it_stops_at_a_decision_whatever_the_number_of_workers(desk):
    idle = desk.bot("idle.py", "print('noise')")
    alone = ft.compare(idle, "stock", jobs=1, seed=5, **SHORT)
    assert alone.verdict == "worse" and len(alone.series.matches) < 40
    assert [each.result.seed for each in alone.series.matches[:3]] == [5, 5, 6]
    assert str(alone).startswith("stock is better than idle.py, as the test decided after")
    options = [f"--{key}={value}" for key, value in (SHORT | {"jobs": 2, "seed": 5}).items()]
    command = [sys.executable, "-m", "fireteam", "compare", idle, "stock", *options, "--json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout) == alone.as_dict()


def test_a_seed_on_all_the_maps_is_one_sample():
    states, short = [], {"maps": [YARD, "ramparts"], "size": 1, "minutes": 0.02, "jobs": 1}
    found = ft.compare("stock", "stock", max_matches=11, on_result=states.append, **short)
    assert [len(state.series.matches) for state in states] == [4, 8]
    played = [(each.result.seed, each.result.map) for each in found.series.matches[::2]]
    assert played == [(0, "yard"), (0, "ramparts"), (1, "yard"), (1, "ramparts")]
    with pytest.raises(ft.InputError, match="at least 4"):
        ft.compare("stock", "stock", max_matches=3, **short)


def test_two_files_of_one_name_go_by_their_paths(tmp_path):
    teams = [tmp_path / folder / "bot.py" for folder in ("old", "new")]
    for team in teams:
        team.parent.mkdir()
        team.write_text("import fireteam as ft\nclass Idle(ft.Bot): ...")
    assert ft.compare(*teams, max_matches=2, jobs=1, **SHORT).teams == tuple(map(str, teams))


def test_a_failure_names_the_team_and_the_seed(desk):
    bot = desk.bot("shy.py", "assert (self.side, self.settings.seed) != ('blue', 1)")
    with pytest.raises(ft.UserCodeError, match=r"shy\.py was blue, with seed 1"):
        ft.compare(bot, "stock", jobs=1, **SHORT | {"minutes": 0.02})


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_what_a_bot_starts_neither_holds_up_the_end_nor_outlives_it(desk):
    children = desk.folder / "children"
    bot = desk.bot(
        "busy.py",
        "if self.time == 1:",
        "    threading.Thread(target=time.sleep, args=[6000]).start()",
        f"    print(subprocess.Popen(['sleep', '6000']).pid, file=open({str(children)!r}, 'a'))",
        top="import subprocess, threading",
    )
    ft.play_series(bot, "stock", seeds=1, jobs=2, **SHORT | {"minutes": 0.05})
    first, second = map(int, children.read_text().split())
    desk.wait_for(lambda: desk.has_ended(first) and desk.has_ended(second))


def test_a_team_is_even_with_itself_and_a_cap_is_told():
    assert ft.compare("stock", "stock", jobs=1, **SHORT | {"minutes": 0.02}).verdict == "even"
    capped = ft.compare("posh", "posh", opponent_variables={"radio": False}, max_matches=4, jobs=1, **SHORT)
    assert str(capped).startswith("The cap of 4 matches was reached with no decision on posh and posh (radio")


@pytest.mark.parametrize(
    "options",
    [{"max_matches": 1}, {"error_rate": 0}, {"jobs": -1}, {"seed": -1}, {"variables": {"radoi": 1}}],
)
def test_bad_options(options):
    with pytest.raises(ft.InputError):
        ft.compare("posh", "stock", **SHORT, **options)
