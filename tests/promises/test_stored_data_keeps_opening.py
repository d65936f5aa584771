"""The samples that no test beside their reader opens."""

import shutil

import pytest
from support.paths import SAMPLES

import fireteam as ft
from fireteam import htn
from fireteam.lab.tournament.file import read_tournament
from fireteam.lab.tournament.store import Store
from fireteam.loading.team_file import read_team_file
from fireteam.match.arena_maps import arena_map
from fireteam.match.metrics import unpack


def test_a_mesh():
    level = arena_map(str(SAMPLES / "mesh-v1.obj")).level
    assert (level.name, [spot.type for spot in level.spots]) == ("CTF-Yard", ["minigun"])
    assert level.spots[0].position == pytest.approx((0, -400, 244), abs=1)  # on the block, 200 high
    assert [(spawn.side, spawn.position.x) for spawn in level.spawns] == [("red", -700.5), ("blue", 700)]


def test_a_map_with_marks():
    marks = arena_map(str(SAMPLES / "map-v1-marks.toml")).level.marks
    assert [mark.kind for mark in marks] == [*["objective"] * 3, "attackers", "defenders"]
    assert marks[1].values == {"name": "furnace", "stage": 2, "health": 20}


def test_a_domain_with_pddl_items():
    (problem,) = htn.load_problems(path := SAMPLES / "domain-shop3-pddl.lisp")
    outcome = htn.load_domain(path).plan(problem.facts, problem.tasks)
    assert (outcome.plan, outcome.cost) == ([("!light", "big"), ("!close-up",)], 4)


def test_a_recording_of_a_mode():
    recording = ft.Recording(SAMPLES / "recording-v1-mode.ftrec")
    assert set(recording.table("markers")["name"]) == {"winch", "furnace", "gate"}
    assert recording.table("announcements")["text"][0] == "red attacks, and has 3 s"
    assert recording.table("published", 0, 0)["value"][:4] == ["red", "red", 3.0, 3.0]


def test_a_team_with_modes_and_a_tournament_with_rules():
    path = SAMPLES / "team-v1-modes.toml"
    assert read_team_file(path, "ctf")[1].weapons["inf"] == ["lightning_gun"]
    assert read_team_file(path, "dom")[1].commander.interval == 4
    settings = read_tournament(SAMPLES / "tournament-v1-isolation.toml").settings
    assert [settings[key] for key in ("rules", "isolation", "memory_mb")] == ["rules-v1.toml", "process", 500]


def last_row(sample, tmp_path):
    with Store(shutil.copytree(SAMPLES / sample, tmp_path / "out")) as store:
        return store.row(store.keys()[-1])


def test_results_with_accounts_and_figures(tmp_path):
    row = last_row("results-v2-accounts", tmp_path)
    assert (row.winner, row.result.accounts["red"]["runs"]["captured"]) == ("red", 1)
    assert unpack(row.figures.heat["blue"].deaths, row.figures.floor).sum() == row.result.players[1].deaths


def test_the_results_of_a_class(tmp_path):
    row = last_row("grades-v1/played", tmp_path)
    assert (row.red.source, row.measure) == ("submissions/ana/bot.py", 2.0)
