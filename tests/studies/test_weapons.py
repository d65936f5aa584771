"""The frag ratio's interval, the verdicts, and the paper's experiment in small."""

import csv
import math

import numpy as np
import pytest
from support.scenes import yard

import fireteam as ft
from fireteam.bots.combat.choosers import SHIPPED_MODELS
from fireteam.bots.combat.model_file import read_model
from fireteam.lab.results.team_records import Game, Record
from fireteam.studies.frag_ratio import frag_ratio
from fireteam.studies.weapons import findings
from fireteam.studies.weapons.random_on_sight import RandomOnSight
from fireteam.studies.weapons.setting import INHUMAN, NOVICE, ON_SIGHT, RANDOM, SETTINGS, Repeat


@pytest.mark.parametrize("streakiness", [0.01, 0.6])
def test_the_interval_covers_the_true_ratio_about_19_times_in_20(streakiness):
    dice = np.random.default_rng(0)
    trials = dice.poisson([18, 12] * dice.lognormal(0, streakiness, (500, 10, 2))).tolist()
    covered = [each.low <= 1.5 <= each.high for each in map(frag_ratio, trials)]
    assert 0.92 <= np.mean(covered) <= 0.99


def test_a_ratio_with_nothing_on_one_side_or_a_single_sample():
    value, low, high = frag_ratio([(9, 0), (11, 0), (10, 0)])
    assert value == high == math.inf
    assert 1 < low < 10
    assert frag_ratio([(6, 3)]) == pytest.approx((2, 0, math.inf))
    assert math.isnan(frag_ratio([(0, 0)]).value)


def repeat(novice=0, inhuman=0, game=0, **usage):
    """Each bot leads by the same in a hundred duels, so that only the repeats differ."""

    def record(name, lead):
        duels = ((side, seed) for side in ("red", "blue") for seed in range(50))
        return Record([Game(name, "stock@3", side, "", 5, seed, 20 + lead, 20) for side, seed in duels])

    leads = {RANDOM: 0, ON_SIGHT: -10, NOVICE: novice, INHUMAN: inhuman}
    records = {name: record(name, lead) for name, lead in leads.items()}
    shares = {ft.Choice(weapon): share for weapon, share in usage.items()}
    return Repeat(records, read_model(SHIPPED_MODELS["neural-paper"][game]), shares)


@pytest.mark.parametrize(
    ("leads", "outcome"),
    [((9, 10, 11), "holds"), ((2, 3, 19), "undecided"), ((-6, -5, -4), "does not hold")],
)
def test_no_number_of_duels_makes_up_for_trainings_that_disagree(leads, outcome):
    assert findings.verdicts([repeat(1, 1 + lead) for lead in leads])[2].outcome == outcome


def test_each_random_bot_has_its_own_verdict():
    between_fights, on_sight, *_ = findings.verdicts([repeat(lead, lead) for lead in (-6, -5, -4)])
    assert (between_fights.outcome, on_sight.outcome) == ("does not hold", "holds")


def test_random_on_sight_draws_once_a_fight_and_only_when_the_enemy_is_close():
    scene = yard(type("Still", (RandomOnSight,), {"think": lambda bot: None}))
    (bot,), (enemy,) = scene.red, scene.blue
    scene.place(bot, (-200, -1900, 0), facing=(-200, 0, 0))
    scene.place(enemy, (-200, -1400, 0))
    scene.give(bot, "minigun", "flak_cannon")
    scene.run(2)
    drawn = set()
    for _ in range(30):
        before = bot.choose_weapon(500)
        bot.shoot(bot.enemies.visible.nearest())
        assert bot.choose_weapon(1600) == before
        (choice,) = {bot.choose_weapon(500) for _ in range(5)}
        drawn.add(choice.weapon)
        bot._mind.gunner.cease_fire()
    assert drawn == {"assault_rifle", "minigun", "flak_cannon"}


def test_the_intervals_are_over_the_repeats():
    repeats = [repeat(inhuman=lead) for lead in (2, 10, 18)]
    half = 4.303 * 8 / math.sqrt(3)  # Student's t with two degrees of freedom
    assert findings.gain(repeats, INHUMAN, RANDOM).estimate == pytest.approx((10, 10 - half, 10 + half), 1e-3)
    value, low, _ = findings.ratio(repeats, INHUMAN, opponent="stock@3")
    assert value == pytest.approx(1.5)
    assert low < 1


@pytest.mark.parametrize(
    ("second", "game", "outcome"),
    [("bio_rifle", 0, "holds"), ("flak_cannon", 0, "does not hold"), ("bio_rifle", 1, "not tested")],
)
def test_the_starting_weapon_alone_does_not_confirm_the_papers_favourites(second, game, outcome):
    repeats = [repeat(game=game, assault_rifle=1 - share, **{second: share}) for share in (0.3, 0.35, 0.4)]
    assert findings.verdicts(repeats)[3].outcome == outcome


@pytest.mark.parametrize(
    ("study", "hits", "message"),
    [("weapons", 0, "hits cannot be 0"), ("weapons", 100_001, "20 to 100,000"), ("ctf", 50, "has no --hits")],
)
def test_a_bad_number_of_hits_leaves_no_folder(tmp_path, study, hits, message):
    with pytest.raises(ft.InputError, match=message):
        ft.run_study(study, tmp_path / "out", hits=hits)
    assert not (tmp_path / "out").exists()


def test_the_study_trains_three_times_against_each_enemy_with_new_weights_and_seeds(tmp_path, monkeypatch):
    def column(file, name):
        with file.open(newline="") as rows:
            return tuple(row[name] for row in csv.DictReader(rows))

    monkeypatch.setitem(SETTINGS, ("arena", True), SETTINGS["arena", True]._replace(skills=(0,), minutes=1))
    result = ft.run_study("weapons", tmp_path, quick=True, hits=20, jobs=1)
    assert [each.outcome != "not tested" for each in result.findings] == [True] * 4
    models = [read_model(path) for path in tmp_path.glob("arena-*.json")]
    assert {each.samples for model in models for each in model.networks} == {20}
    assert len({tuple(model.networks[0].output) for model in models}) == len(models) == 6
    assert len({seed for path in tmp_path.glob("*/results.csv") for seed in column(path, "seed")}) == 3
    assert (tmp_path / "arena-stock6-20-hits.csv").exists(), "the name that released folders have"
    assert "Repeat 3" in (tmp_path / "report.html").read_text(encoding="utf-8")
