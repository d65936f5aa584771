"""Weapon practice, and the file that it fills."""

import csv
import json
import subprocess
import sys
from collections import Counter

import pytest

import fireteam as ft
from fireteam.cli.main import main
from fireteam.game.overview import Fired, Hurt
from fireteam.levels.quake.install import find_game
from fireteam.match.match import Match
from fireteam.training.weapons.drill import Drill, ShotNotes, Trainee, practise

SMALL = {"shots": 12, "primary": True, "skill": 5, "jobs": 1}
DUEL = {"mode": "dm", "minutes": 4, "spawn_protection": 0}


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    path = tmp_path_factory.mktemp("collected") / "s.csv"
    ft.collect_samples(path, **SMALL)
    return path


def test_each_of_the_papers_nine_weapons_gets_its_shots_with_misses_marked(collected):
    shots = rows(collected)
    assert list(Counter(row["weapon"] for row in shots).values()) == [12] * 9
    assert {(row["hit"], float(row["damage"]) > 0) for row in shots} == {("0", False), ("1", True)}
    assert {(row["mode"], row["skill"], row["enemy"]) for row in shots} == {("primary", "5", "stock@5")}


def test_a_rocket_is_credited_with_what_it_does_when_it_lands():
    class Witness:
        def observe(self, overview, orders):
            happenings.extend(overview.happenings)

    happenings = []
    with Match(Trainee, "stock", DUEL) as match:
        (bot,) = match.squads["red"].bots
        bot.shares = {ft.Choice("rocket_launcher"): 1}
        match.world.drill(bot.id)
        match.observers += [notes := ShotNotes(bot), Witness()]
        result = match.play().players[0]
    assert (len(notes.kept), sum(shot.damage > 0 for shot in notes.kept)) == (result.shots, result.hits)
    assert result.deaths == 0
    fired = {each.shot: each.time for each in happenings if type(each) is Fired and each.player == bot.id}
    hurts = [each for each in happenings if type(each) is Hurt and each.attacker == bot.id]
    assert max(each.time - fired[each.shot] for each in hurts) > 0.5
    for shot in notes.kept:
        own = [each for each in hurts if fired[each.shot] == shot.time]
        assert shot.damage == pytest.approx(sum(each.damage for each in own if each.victim != bot.id))
        assert shot.self_damage == pytest.approx(sum(each.damage for each in own if each.victim == bot.id))


@pytest.mark.parametrize(
    ("weapon", "refire", "least", "most"),
    [
        ("minigun", 1 / 15, 1.05, 1.7),  # it spins up for each burst
        ("bio_rifle", 0.33, 0.8, 1.2),
        ("lightning_gun", 1.6, 0.5, 1.0),  # it reloads while the enemy is out of sight
    ],
)
def test_the_seconds_of_a_shot_are_its_share_of_the_time_on_target(weapon, refire, least, most):
    shots = practise(Drill(0, "stock", DUEL, {ft.Choice(weapon): 1})).shots
    assert least < sum(shot.seconds for shot in shots) / len(shots) / refire < most


def test_counting_hits_keeps_the_misses_too(tmp_path):
    done = ft.collect_samples(tmp_path / "s.csv", hits=True, **SMALL | {"shots": 3})
    shots = rows(tmp_path / "s.csv")
    assert Counter(row["weapon"] for row in shots if row["hit"] == "1") == done.samples
    assert set(done.samples.values()) == {3}
    assert len(shots) > 27


def test_an_interrupted_collection_keeps_what_it_has_and_goes_on(tmp_path):
    def interrupt(stage, done, wanted):
        raise KeyboardInterrupt

    path = tmp_path / "s.csv"
    with pytest.raises(KeyboardInterrupt):
        ft.collect_samples(path, on_progress=interrupt, **SMALL)
    kept = path.read_text()
    assert 0 < len(rows(path)) < 108
    path.write_text(kept + "1,ut2004,cruci", newline="\n")  # as a crash would leave it
    assert ft.collect_samples(path, **SMALL).matches > 0
    assert path.read_text().startswith(kept + "1,ut2004,crucible,stock@5,1,")
    assert len(rows(path)) == 108
    assert ft.collect_samples(path, **SMALL).matches == 0


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"opponent": "stock@6"}, "s.csv:2: these samples have the enemy stock@5, not stock@6"),
        ({"skill": 2}, "the skill 5, not 2"),
        ({"opponent": "stok", "force": True}, "Did you mean 'stock'"),
        ({"skill": 9, "force": True}, "skill cannot be 9"),
        ({"shots": 0, "force": True}, "cannot collect 0"),
    ],
)
def test_other_or_bad_settings_leave_the_samples_alone(collected, options, complaint):
    before = collected.read_bytes()
    with pytest.raises(ft.InputError, match=complaint):
        ft.collect_samples(collected, **SMALL | options)
    assert collected.read_bytes() == before


def test_a_file_of_somebody_elses_is_not_continued(tmp_path):
    (tmp_path / "s.csv").write_text("my notes")
    with pytest.raises(ft.InputError, match="--force"):
        ft.collect_samples(tmp_path / "s.csv", **SMALL)
    assert (tmp_path / "s.csv").read_text() == "my notes"


def test_the_commands_lead_from_nothing_to_a_bot(tmp_path, monkeypatch, capsys):
    def fireteam(command):
        monkeypatch.setattr(sys, "argv", ["fireteam", *command.split(), "--json"])
        with pytest.raises(SystemExit) as exit:
            main()
        assert exit.value.code == 0
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(tmp_path)
    assert len(fireteam("weapons collect --primary --shots 100 --jobs 1")["samples"]) == 9
    assert fireteam("weapons train")["networks"]["minigun"]["samples"] == 100
    assert fireteam("match --mode dm --red model.json --minutes 2")["players"][0]["hits"] > 0


def test_what_an_enemy_prints_in_a_worker_stays_out_of_the_json(tmp_path):
    code = "import fireteam as ft\nclass Loud(ft.Bot):\n    def on_start(self):\n        print('hello')\n"
    (tmp_path / "loud.py").write_text(code)
    command = "weapons collect --primary --shots 25 --opponent loud.py --jobs 2 --json"
    done = subprocess.run(
        [sys.executable, "-m", "fireteam", *command.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert json.loads(done.stdout)["matches"] > 1
    assert "hello" in done.stderr


def test_practice_in_openarena_gives_that_games_damage():
    try:
        find_game()
    except ft.InputError as error:
        pytest.skip(str(error))
    settings = DUEL | {"world": "openarena", "minutes": 1.5}
    shots = practise(Drill(0, "native@3", settings, {ft.Choice("railgun"): 1})).shots
    assert 100 in {shot.damage for shot in shots} <= {0, 100}
