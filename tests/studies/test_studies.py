import csv
import json
import shutil
from types import SimpleNamespace

import msgspec
import pytest
from support.paths import SAMPLES
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.lab.tournament.schedule import Schedule
from fireteam.studies import page as front
from fireteam.studies import study as shape

SAMPLE = SAMPLES / "study-v1.json"


@pytest.fixture
def planned(monkeypatch):
    """The tournaments that a study asks for, by their folders. None is played."""
    tournaments = {}

    def note(tournament, folder, **_):
        tournaments[folder.name] = tournament
        return []

    monkeypatch.setattr(shape, "run_tournament", note)
    return tournaments


def sizes(planned):
    return {part: len(Schedule(tournament)) for part, tournament in planned.items()}


def test_the_ctf_study_plans_the_thesiss_108_matches_for_each_team_and_the_rest_only_when_asked(
    tmp_path, planned
):
    result = ft.run_study("ctf", tmp_path)
    assert sizes(planned) == {"matches": 108, "plan": 108, "sides": 36}
    assert [each.entries[0].source for each in planned.values()] == ["posh", "posh-thesis", "posh-thesis"]
    assert planned["matches"].title == "The thesis's matches"  # by which a released folder is known
    assert {finding.outcome for finding in result.findings} == {"not tested"}
    assert not [finding for finding in result.findings if "nan" in finding.ours]
    ft.run_study("ctf", tmp_path, long=True, extras=True)
    assert sizes(planned) == {"matches": 108, "plan": 108, "sides": 36, "long": 6, "extras": 72}
    assert [each.settings["minutes"] for each in planned.values()] == [20, 20, 20, 480, 20]


def test_the_domination_study_plans_both_phases(tmp_path, planned):
    ft.run_study("Domination", tmp_path)
    assert sizes(planned) == {"first": 390, "second": 150}
    assert planned["first"].pairs[:2] == [("hoang-half", "javabot"), ("hoang-all", "javabot")]
    assert planned["second"].pairs[0] == ("hoang-dynamic", "javabot")
    ours = [each for part in planned.values() for each in part.entries if each.source.startswith("htn")]
    assert [each.variables.get("replan_on") for each in ours] == ["", "", "", None]  # the last as shipped
    assert [each.settings["score_limit"] for each in planned.values()] == [50, 100]


def test_a_study_is_played_once_and_its_findings_are_those_of_its_rows(tmp_path):
    command = ["study", "domination", "--out", str(tmp_path), "--quick", "--jobs", "1", "--json"]
    printed = json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)
    assert printed == json.loads((tmp_path / "study.json").read_text())
    with (tmp_path / "second" / "results.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    sign = {"hoang-dynamic": 1, "javabot": -1}
    lead = sum(sign[row[side]] * int(row[f"{side}_score"]) for row in rows for side in ("red", "blue")) / 4
    assert f"lead {lead:+.1f}" in printed["findings"][-1]["ours"]
    assert "The paper&#x27;s numbers are missing" in (tmp_path / "report.html").read_text(encoding="utf-8")
    lacking = []
    again = ft.run_study(
        "domination", tmp_path, quick=True, on_progress=lambda _, done, size: lacking.append(size - done)
    )
    assert (again.as_dict(), any(lacking)) == (printed, False)


def test_every_part_of_the_ctf_study_plays(tmp_path, monkeypatch):
    def briefly(tournament, folder, run=shape.run_tournament, **options):
        settings = tournament.settings | {"minutes": 0.05}
        return run(msgspec.structs.replace(tournament, settings=settings), folder, **options, report=False)

    monkeypatch.setattr(shape, "run_tournament", briefly)
    result = ft.run_study("ctf", tmp_path, quick=True, long=True, extras=True, jobs=1)
    assert [each.ours for each in result.findings].count("Not played") == 4  # on skill, two for each team
    assert not [each for each in result.findings if each.ours.startswith("Add --")]
    assert result.findings[0].ours.startswith("0-6-0")
    assert result.findings[0].departure in str(result)
    assert len(result.warnings) == 1  # that it is quick, and none of an unfinished match
    assert "thesis 17:0,  15:0,  20:0" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_study_passes_on_what_went_wrong_in_its_matches(tmp_path, monkeypatch):
    warned = SimpleNamespace(result=SimpleNamespace(warnings=["few orders"]))
    rows = [warned, warned, SimpleNamespace(result=None)]
    monkeypatch.setattr(shape, "run_tournament", lambda *_, **__: rows)
    request = shape.Request(folder=tmp_path)
    request.play("first", SimpleNamespace(title=""))
    assert front.warnings(request) == [
        "1 of the 3 matches did not end and are left out; see first/report.html.",
        "2 of the 3 matches came with a warning; see first/report.html.",
    ]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("cft", {}, "Did you mean 'ctf'"),
        ("ctf", {"world": "gamebots://localhost"}, "Choose from: arena, openarena"),
        ("domination", {"long": True}, "has no --long"),
        ("ctf", {"seeds": 0}, "seeds cannot be 0"),
    ],
)
def test_bad_input_leaves_no_folder(tmp_path, name, options, message):
    with pytest.raises(ft.InputError, match=message):
        ft.run_study(name, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("study.json", SAMPLE.read_text(), "holds the quick domination study in arena"),
        ("study.json", '{"version": 2}', "the study is of version 2"),
        ("study.json", "[" * 100_000, "not a study's file"),
        ("report.html", "mine", "the file exists"),
    ],
    ids=["another", "newer", "broken", "no study"],
)
def test_a_folder_that_holds_something_else_takes_force(tmp_path, planned, file, text, message):
    (tmp_path / file).write_text(text)
    with pytest.raises(ft.InputError, match=message):
        ft.run_study("domination", tmp_path)
    assert ((tmp_path / file).read_text(), planned) == (text, {})
    assert ft.run_study("domination", tmp_path, force=True).findings


def test_a_folder_of_version_1_goes_on(tmp_path, planned):
    shutil.copy(SAMPLE, tmp_path / "study.json")
    assert ft.run_study("domination", tmp_path, quick=True).quick
