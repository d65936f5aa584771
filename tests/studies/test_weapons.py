"""The frag ratio's interval, and the paper's experiment in small."""

import math

import numpy as np
import pytest

from fireteam.lab.report.page import Table
from fireteam.studies import weapons
from fireteam.studies.frag_ratio import frag_ratio
from fireteam.studies.study import Request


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


def test_the_study_trains_against_both_enemies_and_judges_both_claims(tmp_path):
    setting = weapons.SETTINGS["arena", True]._replace(skills=(0,), hits=20, minutes=2)
    study = weapons.experiment(Request(folder=tmp_path, jobs=1), setting)
    assert sorted(path.name for path in tmp_path.glob("*.json")) == [
        "arena-stock0-20-hits.json",
        "arena-stock6-20-hits.json",
    ]
    assert [verdict.outcome != "not tested" for verdict in study.verdicts] == [True, True]
    (table,) = (block for block in study.sections[0].blocks if isinstance(block, Table))
    assert len(table.columns) == 5
    ratios = [float(cell.text.replace("never killed", "inf")) for cell in table.rows[0][1:]]
    assert min(ratios) > 1, "at skill 5, each outscores a novice"
