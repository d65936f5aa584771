"""Tournaments on this machine: resuming, stale results and the folder."""

import csv
import json
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from support.paths import DOCS, SAMPLES

import fireteam as ft
from fireteam.lab.tournament import store
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.forecast import forecast
from fireteam.lab.tournament.schedule import Schedule
from fireteam.lab.tournament.store import Store, claim

SAMPLE = SAMPLES / "results-v1"
COMMAND = [sys.executable, "-m", "fireteam", "tournament"]


def run(path, out, **options):
    played = []
    results = ft.run_tournament(path, out, jobs=1, report=False, on_result=played.append, **options)
    return results, [(row.red.name, row.blue.name) for row in played]


def stored(out):
    with Store(out) as found:
        return [key for (key,) in found._db.execute("SELECT key FROM results ORDER BY key")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_runner_that_is_killed_and_then_interrupted_goes_on_each_time(desk, tmp_path, monkeypatch):
    """The bot waits at a gate in the first match of each seed for which the gate is shut."""
    gates = tmp_path / "gates"
    gates.mkdir()
    desk.bot(
        "a.py",
        f"gate = pathlib.Path({str(gates)!r}, str(self.settings.seed))",
        "if gate.exists():",
        "    child = subprocess.Popen(['sleep', '600'], start_new_session=True)",
        "    gate.write_text(f'{os.getpid()} {child.pid}')",
        "    sum(itertools.count())",
        "print('noise')",
        top="import subprocess",
    )
    path = desk.tournament('["stock", "a.py"]', "matches = 3")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    command = [*COMMAND, path, "--out", desk.out, "--jobs", "1", "--json"]
    for seed, ending, status in ((1, signal.SIGKILL, -signal.SIGKILL), (2, signal.SIGINT, 130)):
        (gates / str(seed)).touch()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as runner:
            try:
                started = list(map(int, desk.wait_for((gates / str(seed)).read_text).split()))
                desk.wait_for(lambda seed=seed: len(stored(desk.out)) == 2 * seed)
                with pytest.raises(ft.InputError, match="another runner is using the folder"):
                    run(path, desk.out, force=True)
                runner.send_signal(ending)
                assert runner.wait(300) == status
            finally:
                runner.kill()
        desk.wait_for(lambda started=started: all(map(desk.has_ended, started)))
        desk.wait_for(lambda: not list(scratch.glob("fireteam-worker-*")))
        (gates / str(seed)).unlink()
    assert len((desk.out / "results.csv").read_text().splitlines()) == 1 + 4
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (summary["matches"], summary["played"], summary["ok"]) == (6, 2, 6)
    with (desk.out / "results.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [(row["seed"], row["red"]) for row in rows] == [(s, r) for s in "012" for r in ("stock", "a.py")]
    alone = ft.play(desk.folder / "a.py", "stock", map=desk.folder / "yard.toml", size=1, minutes=0.1, seed=2)
    assert rows[-1]["digest"] == alone.digest


def test_only_what_is_new_or_changed_is_played_and_nothing_stale_is_shown(desk):
    here = "pathlib.Path(__file__)"
    desk.bot("a.py", f"assert {here}.with_name('mood' + str(1)).read_text() == 'good', 'sulks'")
    desk.bot("b.py", f"with {here}.with_name('diary.txt').open('a') as diary: diary.write('x')")
    desk.write("mood1", "good")
    path = desk.tournament('["stock", "*.py"]', "record = true")
    first, _ = run(path, desk.out)
    assert [row.status for row in first] == ["ok"] * 6
    assert all(ft.Recording(desk.out / row.recording) for row in first)
    assert run(path, desk.out)[1] == []

    desk.write("mood1", "bad")
    desk.bot("late.py")
    plan = forecast(path, desk.out, jobs=1)
    results, played = run(path, desk.out)
    assert (plan.matches, plan.to_play) == (len(results), len(played)) == (12, 10)
    assert plan.seconds > 0
    assert all({"a.py", "late.py"} & set(pair) for pair in played)
    assert [row.entry(row.blamed).name for row in results if "sulks" in row.message] == ["a.py"] * 6

    assert len(run(desk.tournament('["stock", "b.py"]'), desk.out)[0]) == 2


def test_results_depend_on_the_rules_file_beside_the_tournaments(desk):
    desk.bot("a.py", "assert self.rules.start_health == 50 and not self.level.spots")
    path = desk.tournament('["stock", "a.py"]', 'rules = "own/frail.toml"')
    with pytest.raises(ft.InputError, match=r"cup.toml:5:1: own/frail.toml: there is no such file"):
        run(path, desk.out)
    desk.write("own/frail.toml", "start_health = 500")
    with pytest.raises(ft.InputError, match=r"frail.toml:1:1: start_health"):
        run(path, desk.out)
    desk.write("own/frail.toml", 'start_health = 50\nremove = ["weapon", "ammo", "health", "armor"]')
    assert [row.status for row in run(path, desk.out)[0]] == ["ok"] * 2
    assert run(path, desk.out)[1] == []
    desk.write("own/frail.toml", "start_health = 60")
    assert [row.status for row in run(path, desk.out)[0]] == ["forfeit"] * 2


def test_a_file_that_changes_during_the_run_is_not_mixed_up_with_its_former_self(desk):
    desk.bot("a.py")
    path = desk.tournament('["stock", "a.py"]', "matches = 2")
    edits = [lambda: desk.bot("a.py", "raise KeyError('new')")]

    def edit_at_start(stage, done, total):
        if edits:
            edits.pop()()

    results = ft.run_tournament(path, desk.out, jobs=1, report=False, on_progress=edit_at_start)
    assert [row.status for row in results] == ["forfeit"] * 4
    desk.bot("a.py")
    assert [row.status for row in store.StoredRows(desk.out, Schedule(read_tournament(path)))] == [
        "error"
    ] * 4


def test_teams_that_do_not_load_are_all_reported_first_and_may_forfeit(desk):
    desk.write("a.py", "def think(:")
    desk.bot("b.py", top="import no_such_library")
    path = desk.tournament('["stock", "posh", "*.py"]')
    with pytest.raises(
        ft.InputError, match=r"(?s)2 of the teams.*a\.py:1:11.*no_such_library.*--forfeit-broken"
    ):
        run(path, desk.out)
    assert stored(desk.out) == []
    results, _ = run(path, desk.out, forfeit_broken=True)
    blamed = [row.entry(row.blamed).name if row.blamed else row.status for row in results]
    assert sorted(blamed) == ["a.py"] * 5 + ["b.py"] * 5 + ["ok"] * 2


def test_forfeits_stand_unless_they_are_replayed(desk, tmp_path):
    desk.bot("a.py", f"assert os.path.exists({str(tmp_path / 'library')!r})")
    path = desk.tournament('["stock", "posh", "a.py"]')
    assert run(path, desk.out)[0].rows.count() == {"ok": 2, "forfeit": 4}
    (tmp_path / "library").touch()
    assert run(path, desk.out)[1] == []
    results, played = run(path, desk.out, replay_forfeits=True)
    assert (results.rows.count(), len(played)) == ({"ok": 6}, 4)


def test_with_no_room_for_a_worker_the_run_stops_with_a_message(desk, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(desk.folder / "gone"))
    with pytest.raises(ft.InputError, match="cannot start a worker"):
        run(desk.tournament('["stock", "posh"]'), desk.out)


def test_a_map_that_does_not_fit_the_mode_is_reported_first(desk):
    path = desk.write("cup.toml", 'teams = ["stock", "posh"]\nmaps = ["ramparts", "crucible"]')
    with pytest.raises(ft.InputError, match="crucible: the map has no flags"):
        run(path, desk.out)
    assert stored(desk.out) == []


def test_the_folder_of_another_tournament_is_refused_unless_both_have_moved(desk, tmp_path):
    with claim(desk.out, desk.folder / "cup.toml", force=False) as found:
        found.set_owner(desk.folder / "cup.toml")
    other = desk.tournament('["stock", "posh"]', name="other.toml")
    with pytest.raises(ft.InputError, match=r"belongs to another tournament, .*cup\.toml"):
        run(other, desk.out)
    moved = Path(shutil.move(desk.folder, tmp_path / "moved"))
    with claim(moved / "out", moved / "cup.toml", force=False), Store(moved / "out") as found:
        found.check_owner(moved / "cup.toml")


@pytest.mark.parametrize(
    ("name", "complaint"), [("results.csv", "has a results.csv already"), (store.FILE, "damaged")]
)
def test_a_file_that_is_not_ours_is_left_alone(desk, name, complaint):
    precious = desk.write(f"out/{name}", "precious " * 100)
    with pytest.raises(ft.InputError, match=complaint):
        run(desk.tournament('["stock", "posh"]'), desk.out)
    assert precious.read_text() == "precious " * 100


def test_the_sample_of_version_1_opens_and_a_newer_one_is_refused(tmp_path):
    out = shutil.copytree(SAMPLE, tmp_path / "out")
    with Store(out) as sample:
        rows = sorted(map(sample.row, stored(out)), key=lambda row: row.status)
    assert [(row.status, row.blamed) for row in rows] == [("forfeit", "blue"), ("ok", None)]
    assert "ZeroDivisionError" in rows[0].traceback
    assert (rows[1].result.game_seconds, len(rows[1].figures.bots)) == (6, 2)
    with sqlite3.connect(out / store.FILE) as database:
        database.execute("PRAGMA user_version = 3")
    database.close()
    with pytest.raises(ft.InputError, match="of version 3, and this Fireteam reads version 2"):
        Store(out)


def test_a_full_disk_loses_no_stored_result(tmp_path):
    out = shutil.copytree(SAMPLE, tmp_path / "out")
    before = stored(out)
    with Store(out) as full:
        rows = [full.row(key) for key in before]
        full._db.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk
        with pytest.raises(ft.InputError, match=r"disk is full.*stored so far are safe"):
            for number in range(100):
                full.put(f"new {number}", rows[0], {})
    with Store(out) as after:
        assert [after.row(key) for key in before] == rows


def test_the_script_of_the_manual(desk, monkeypatch, capsys):
    page = (DOCS / "reference/tournaments.md").read_text(encoding="utf-8")
    code = page.partition("```python")[2].partition("```")[0]
    code = code.replace("minutes=5", "minutes=0.02, max_matches=2, jobs=1").replace(
        '"cup")', '"cup", jobs=1)'
    )
    desk.tournament('["stock", { team = "posh", name = "=1+1" }]')
    monkeypatch.chdir(desk.folder)
    runpy.run_path(str(desk.write("script.py", code)), run_name="__main__")
    assert "=1+1 stock yard.toml 0 ok" in capsys.readouterr().out
    assert "\n'=1+1,stock," in Path("cup/results.csv").read_text()
