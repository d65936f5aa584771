"""Learned senses: learning one, and using it in a plan, a strategy and Python."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.paths import SAMPLES
from support.scenes import YARD
from typer.testing import CliRunner

import fireteam as ft
from fireteam.bots.plans.learned.readings import Reading
from fireteam.bots.plans.library import shooter_registry
from fireteam.cli.main import app

SAMPLE = SAMPLES / "sense-v1.json"
QUICK = {"map": YARD, "size": 2, "minutes": 1, "matches": 5, "jobs": 1}

# A coin whose odds the bot knows: each second it draws odds, and wins half a second later with those.
GAMBLER = """
import fireteam as ft
class Gambler(ft.Bot):
    odds = noise = 0.0
    def think(self):
        if self.time % 1 == 0.5 and self.random.random() < self.odds:
            self.won_at = self.time
        elif self.time % 1 == 0:
            self.odds, self.noise = self.random.random(), self.random.random()
@ft.sense
def hint(bot) -> float: return bot.odds
@ft.sense
def noise(bot) -> float: return bot.noise
@ft.sense
def wins(bot) -> bool: return getattr(bot, "won_at", -1) == bot.time
@ft.sense
def broken(bot) -> float: return float("nan")
@ft.sense
def crashes(bot) -> float: return 1 / 0
"""


@pytest.fixture
def gambling(desk):
    path = desk.write("gambler.py", GAMBLER)
    question = {"inputs": ["hint", "noise"], "outcome": "wins", "seconds": 0.75}
    return QUICK | question | {"team": path, "opponents": ft.Bot, "primitives": path}


def test_it_learns_odds_that_are_known(desk, gambling):
    fit = ft.learn_sense(desk.folder / "luck.json", **gambling | {"size": 3, "minutes": 5})
    assert fit.samples == 5 * 3 * 300 and fit.held_out == 900
    # For uniform odds p, the least error is the mean of p(1 - p).
    assert (fit.error, fit.constant_error) == (pytest.approx(1 / 6, abs=0.02), pytest.approx(1 / 4, abs=0.01))
    assert all(given == pytest.approx(came, abs=0.15) for given, came in fit.calibration)
    assert (desk.folder / "luck.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ft.InputError, match=r"luck\.json: unknown sense 'hint'.*senses="):
        ft.learned_sense(desk.folder / "luck.json")
    with pytest.raises(ft.InputError, match="the file exists"):
        ft.learn_sense(desk.folder / "luck.json", **gambling)


def test_the_command_gives_the_same_model_on_any_number_of_cores(desk):
    words = "--outcome death --within 5 --input health --input enemy_distance --matches 5 --minutes 1 --json"
    for jobs in "12":
        out = str(desk.folder / jobs / "danger.json")
        printed = CliRunner().invoke(app, ["senses", "learn", out, *words.split(), "--jobs", jobs]).stdout
    assert (desk.folder / "1/danger.json").read_bytes() == (desk.folder / "2/danger.json").read_bytes()
    assert json.loads(printed)["error"] < json.loads(printed)["constant_error"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"outcome": "flag_captured"}, "the outcome flag_captured never came"),
        ({"outcome": "health > 0"}, "health > 0 always held"),
        ({"outcome": "point_taken"}, "which has no points"),
        ({"opponents": ["stock", "nope"]}, "unknown team 'nope'"),
        ({"opponents": ["stock", "rush", "posh"]}, "Play at least 6"),
        ({"outcome": "frags"}, "unknown sense 'frags'.*An outcome is one of frag"),
        ({"inputs": ["hint", "armor"]}, "the input armor is 0 in every sample"),
        ({"inputs": ["enemy_distance(0)"], "size": "2:0"}, "is inf in every sample"),
        ({"inputs": ["broken"]}, "broken gave nan for red-1"),
        ({"inputs": ["role"]}, "Compare a word"),
        ({"inputs": ["helth"]}, "Did you mean 'health'"),
        ({"inputs": ["players_near(enemy)"]}, "players_near needs seconds"),
        ({"inputs": ["players_near(them, 1)"]}, "team of players_near cannot be 'them'"),
        ({"inputs": ["health(3)"]}, "no parameter for '3'"),
        ({"inputs": ["health + 1"]}, "is not a sense"),
        ({"inputs": []}, "0 inputs"),
        ({"when": "my_bot_holds_enemy_flag"}, "never held"),
        ({"seconds": 600}, "less than a match"),
        ({"matches": 2}, "some are held out"),
    ],
)
def test_what_cannot_be_learned_is_named(desk, gambling, changes, message):
    with pytest.raises(ft.InputError, match=message):
        ft.learn_sense(desk.folder / "luck.json", **gambling | {"minutes": 0.2} | changes)
    assert not list(desk.folder.glob("luck.*"))


def test_a_sense_that_fails_is_the_users_fault(desk, gambling):
    with pytest.raises(ft.UserCodeError, match="ZeroDivisionError"):
        ft.learn_sense(desk.folder / "luck.json", **gambling | {"inputs": ["crashes"]})


@given(st.text("()<>=!,$'\" 19.-e[x", max_size=12))
def test_any_text_after_a_senses_name_is_read_or_refused(text):
    for name in ("health", "players_near(enemy, ", "current_role"):
        try:
            assert Reading(name + text, shooter_registry()).text.startswith(name.strip())
        except ft.InputError as error:
            assert error.cause


def by_hand(health):
    """The sample has one unit, and one input that runs from 0 to 200."""
    unit = math.tanh((4 * health / 200 - 1) / 2)
    return (math.tanh((-3 * unit + 0.5) / 2) + 1) / 2


def test_the_sample_of_version_1_gives_a_python_bot_what_the_manual_says():
    danger = ft.learned_sense(SAMPLE)
    with ft.Scenario(map=YARD) as scene:
        for health in (10, 100, 199):
            scene.place("red-1", health=health)
            scene.step()
            assert danger(scene.red[0]) == pytest.approx(by_hand(health), abs=0.001)


@pytest.mark.parametrize("isolation", ["none", "process"])
def test_a_plan_reads_it_and_the_recording_has_its_value(desk, isolation):
    desk.write("danger.json", SAMPLE.read_text())
    desk.write("a.lap", "((DC life (drives ((flee (trigger ((danger 0.9 >) (fight_odds 0 >))) carry_on)))))")
    team = desk.write("a.toml", 'plans = ["a.lap"]\nprimitives = ["danger.json"]')
    ft.play(team, map=YARD, size=1, minutes=0.01, isolation=isolation, record=desk.out, decisions=True)
    steps = ft.Recording(desk.out).table("decisions")
    read = {
        float(value)
        for text, value in zip(steps["text"], steps["value"], strict=True)
        if "danger" in text and value
    }
    assert read == {round(by_hand(100), 3)}


def test_a_strategy_tests_it_as_a_fact(desk):
    desk.write("danger.json", SAMPLE.read_text())
    desk.write(
        "a.shop",
        """(defdomain a ((:operator (!go-to ?bot ?place) () () ()) (:method (win)
             ((danger ?bot ?odds) (call > ?odds 0.6)) ((!go-to ?bot our-base))
             ((alive ?bot)) ((!go-to ?bot enemy-base)))))""",
    )
    team = desk.write("a.toml", '[commander]\ndomain = "a.shop"\nextensions = ["danger.json"]')
    for health, place in ((10, "our-base"), (100, "enemy-base")):
        with ft.Scenario(team, map=YARD) as scene:
            scene.place("red-1", health=health)
            scene.step()
            assert scene.order("red-1") == ("go-to", place)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "of version 2"),
        ({"format": "fireteam weapon model"}, "not a learned sense"),
        (
            {"inputs": [{"sense": name, "low": 0, "high": 1} for name in ("health", "armor")]},
            "these 2 inputs",
        ),
        ({"inputs": [{"sense": "health", "low": 1, "high": 1}]}, "cannot run from"),
        ({"output": [None, 1]}, "not a sound learned sense"),
    ],
)
def test_a_damaged_model_is_named(desk, change, message):
    with pytest.raises(ft.InputError, match=rf"bad\.json.*{message}"):
        ft.learned_sense(desk.write("bad.json", json.dumps(json.loads(SAMPLE.read_text()) | change)))


def test_the_built_in_odds_rise_with_health_and_leave_a_plans_subject_alone():
    with ft.Scenario("posh", map=YARD) as scene:
        found = []
        for health in (10, 190):
            scene.place("red-1", (0, 0, 0), health=health)
            scene.place("blue-1", (400, 0, 0))
            scene.place_flag("blue", "red-1")
            scene.step(2)
            scene.red[0].subject = None
            found.append((ft.fight_odds(scene.red[0]), ft.capture_odds(scene.red[0])))
            assert scene.red[0].subject is None
    assert all(0 < weak < strong < 1 for weak, strong in zip(*found, strict=True))


def test_the_team_keeps_its_size_on_either_side(desk, gambling):
    assert ft.learn_sense(desk.folder / "luck.json", **gambling | {"size": "3:1"}).samples == 5 * 3 * 60


def test_models_of_different_outcomes_do_not_make_one_sense(desk):
    other = desk.write("b.json", json.dumps(json.loads(SAMPLE.read_text()) | {"game": "q", "seconds": 9}))
    with pytest.raises(ft.InputError, match=r"b\.json: this model foretells something else"):
        ft.learned_sense(SAMPLE, other)
    with pytest.raises(ft.InputError, match="senses cannot be"):
        ft.learned_sense(SAMPLE, senses="mine.py")
