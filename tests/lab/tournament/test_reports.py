"""A folder's reports from its rows alone, and what an upgrade keeps."""

import csv
import json
import shutil

import pytest
from support.paths import SAMPLES
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.lab.tournament import reports, schedule
from fireteam.lab.tournament.forecast import forecast


def lines(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def upgrade(monkeypatch, version):
    for module in (reports, schedule):
        monkeypatch.setattr(module, "own_version", lambda: version)


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_version_is_reported_and_left_as_it_is(tmp_path, version):
    out = shutil.copytree(SAMPLES / f"results-v{version}", tmp_path / "out")
    before = (out / "tournament.sqlite").read_bytes()
    printed = json.loads(CliRunner().invoke(app, ["report", str(out), "--json"]).stdout)
    assert (printed["matches"], printed["earlier"]) == (2, [])
    assert sorted(line["status"] for line in lines(out / "results.csv")) == ["forfeit", "ok"]
    assert sum(each["wins"] for each in printed["standings"]) >= 1
    assert "ZeroDivisionError" in (out / "report.html").read_text(encoding="utf-8")
    assert (out / "tournament.sqlite").read_bytes() == before


def test_the_report_is_the_last_runs_without_its_teams_or_its_file(desk):
    desk.bot("a.py"), desk.bot("gone.py")
    ft.run_tournament(desk.tournament('["stock", "a.py", "gone.py"]'), desk.out, jobs=1, report=False)
    path = desk.tournament('[{ team = "a.py", name = "Ada" }, "stock"]', 'title = "The cup"')
    assert ft.run_tournament(path, desk.out, jobs=1).played == 0
    expected = {name: (desk.out / name).read_bytes() for name in ("results.csv", "report.html")}
    for gone in (path, desk.folder / "a.py", *(desk.out / name for name in expected)):
        gone.unlink()
    assert ft.report(desk.out).matches == 2
    assert {name: (desk.out / name).read_bytes() for name in expected} == expected


def test_a_folder_that_lists_no_run_gives_the_latest_row_of_each_match(desk, monkeypatch):
    monkeypatch.setattr("fireteam.lab.tournament.runner.begin_run", lambda *_: None)  # as version 1 ran
    path = desk.tournament('["stock", "a.py"]', 'matches = 2\ntitle = "The cup"')
    for code in ("1 / 0", "pass"):
        desk.bot("a.py", code)
        ft.run_tournament(path, desk.out, jobs=2)
    expected = {name: (desk.out / name).read_bytes() for name in ("results.csv", "report.html")}
    ft.report(desk.out)
    assert {name: (desk.out / name).read_bytes() for name in expected} == expected


def test_a_newer_version_says_what_it_replays_and_keeps_the_earlier_results(desk, monkeypatch, capsys):
    out = shutil.copytree(SAMPLES / "results-v1", desk.out)
    path = desk.tournament('["stock", "rush"]', "record = true")
    assert "2 matches will be played again" in forecast(path, out, jobs=1, force=True).notice
    first = list(ft.run_tournament(path, out, jobs=1, force=True))
    assert "2 results are from another version" in capsys.readouterr().err
    assert sorted(line["status"] for line in lines(out / "results-1.csv")) == ["forfeit", "ok"]
    second = lines(out / "results.csv")

    (out / "recordings" / f"{'0' * 32}.ftrec").touch(), (out / "recordings/final.ftrec").touch()
    upgrade(monkeypatch, "newer")
    assert ft.run_tournament(path, out, jobs=1, report=False).played == 2
    assert "results-2.csv" in capsys.readouterr().err
    assert ft.run_tournament(path, out, jobs=1, report=False).played == 0
    assert "another version" not in capsys.readouterr().err
    (out / "results-2.csv").unlink()
    assert [each.matches for each in ft.report(out).earlier] == [2, 2]
    assert lines(out / "results-2.csv") == second
    kept = {f"recordings/{each.name}" for each in (out / "recordings").iterdir()}
    assert len(kept) == 5 and kept >= {"recordings/final.ftrec", *(row.recording for row in first)}


def test_a_folder_with_no_results_is_bad_input(tmp_path):
    with pytest.raises(ft.InputError, match=r"there is no tournament\.sqlite here"):
        ft.report(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_run_stopped_before_its_first_result_is_not_taken_for_an_upgrade(desk, capsys):
    def stop(*_):
        raise KeyboardInterrupt

    ft.run_tournament(desk.tournament('["stock", "rush"]'), desk.out, jobs=1, report=False)
    path = desk.tournament('["stock", "posh"]')
    with pytest.raises(KeyboardInterrupt):
        ft.run_tournament(path, desk.out, jobs=1, on_progress=stop)
    assert ft.run_tournament(path, desk.out, jobs=1, report=False).played == 2
    assert "another version" not in capsys.readouterr().err and not (desk.out / "results-1.csv").exists()
