import os
import subprocess
import sys
import time

import pytest
from scipy import stats
from support.scenes import YARD

import fireteam as ft
from fireteam.game.scoreboard import winner_of
from fireteam.game.settings import SIDES
from fireteam.lab.results.team_records import Game, Record
from fireteam.lab.series import Played
from fireteam.stats import intervals

SHORT = {"maps": [YARD], "minutes": 0.5, "size": 2}


def test_each_seed_is_played_from_both_sides_and_workers_change_nothing():
    alone, shared = (ft.play_series("posh", "stock@2", seeds=[3, 8], jobs=jobs, **SHORT) for jobs in (1, 2))
    assert [(match.result.seed, match.side) for match in alone.matches] == [
        (3, "red"),
        (3, "blue"),
        (8, "red"),
        (8, "blue"),
    ]
    assert [match.result.teams[match.side] for match in alone.matches] == ["posh"] * 4
    assert [match.result.digest for match in alone.matches] == [
        match.result.digest for match in shared.matches
    ]
    assert alone.wins == sum(match.result.winner == match.side for match in alone.matches)
    assert alone.wins + alone.draws + alone.losses == 4


def test_a_failure_in_a_worker_keeps_the_users_traceback(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "import fireteam as ft\nclass B(ft.Bot):\n    def think(self):\n        1 / (2 - self.time)\n"
    )
    with pytest.raises(ft.UserCodeError, match=r"failed at 2\.00 s") as caught:
        ft.play_series(bot, "stock", seeds=1, jobs=2, **SHORT)
    assert "1 / (2 - self.time)" in caught.value.user_traceback


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (47, 54), (54, 54)])
def test_a_share_has_wilsons_interval(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert intervals.share(successes, trials)[1:] == pytest.approx(tuple(expected), abs=1e-9)


def test_a_mean_has_students_interval():
    samples = [3, -1, 4, 1.5, 5, 9]
    assert intervals.mean(samples)[1:] == pytest.approx(
        tuple(stats.ttest_1samp(samples, 0).confidence_interval())
    )


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="needs /proc to look for processes")
def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = tmp_path / "run.py"
    script.write_text(
        "import os, time\nfrom fireteam.isolation.workers import run_all\n"
        "def work(job):\n    os.write(1, b'%d\\n' % os.getpid())\n    time.sleep(600)\n"
        "if __name__ == '__main__':\n    list(run_all(work, [1, 2], 2))\n"
    )
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        parent.kill()

    def is_running(pid):
        try:
            with open(f"/proc/{pid}/stat") as status:
                return status.read().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_running, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, workers))


def test_uneven_sides_follow_the_teams_and_seeds_count_from_the_first():
    series = ft.play_series(
        "stock", "posh", seeds=1, seed=9, jobs=1, **SHORT | {"size": "1:3", "skill": "2:6"}
    )
    assert [match.result.seed for match in series.matches] == [9, 9]
    for match in series.matches:
        assert (match.skill, sum(player.side == match.side for player in match.result.players)) == (2, 1)


@pytest.mark.parametrize(
    "twice", [{"seeds": [1, 1]}, {"skills": [1, 7]}, {"seeds": [1], "seed": 2}, {"map": "ramparts"}]
)
def test_what_is_given_twice_is_refused(twice):
    with pytest.raises(ft.InputError):
        ft.play_series("posh@5", "stock@3", **SHORT | twice)


def series_of(leads):
    idle = dict.fromkeys(ft.MatchResult.__struct_fields__) | {
        "teams": {"red": "a", "blue": "b"},
        "warnings": [],
    }
    scores = [{"red": lead, "blue": 0} for lead in leads]
    results = [ft.MatchResult(**idle | {"score": score, "winner": winner_of(score)}) for score in scores]
    return ft.Series([Played("red", 5, result) for result in results])


@pytest.mark.parametrize("leads", [[3, 1, -1, -2, 0, 4, 2, 2], [1, 3, 2, 2]])
def test_a_series_has_the_intervals_of_a_tournaments_report(leads):
    games = [Game("a", "b", SIDES[n % 2], "yard", 5, n // 2, lead, 0) for n, lead in enumerate(leads)]
    series, record = series_of(leads), Record(games)
    assert (series.win_rate, series.mean_lead) == (record.rate(1), record.lead.estimate)


def test_two_seeds_that_are_won_alike_are_two_samples_and_bound_no_lead():
    assert str(series_of([2] * 4)).endswith("win rate 100% (34% to 100%); mean lead +2.0")


def test_a_series_writes_over_no_file(tmp_path):
    with pytest.raises(ft.InputError, match="`demo` is for a single match"):
        ft.play_series("stock", "stock", demo=tmp_path / "demo")
