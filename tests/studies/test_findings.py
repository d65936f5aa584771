"""Verdicts follow the results, whichever way those go."""

import pytest

from fireteam.lab.statistics.records import Record
from fireteam.lab.statistics.significance import paired
from fireteam.studies import ctf_findings, ctf_thesis
from fireteam.studies.ctf_setting import WORLDS
from fireteam.studies.shape import above_zero


def as_ours(setting, change=lambda game: game):
    maps = dict(zip(ctf_thesis.MAPS, setting.maps, strict=True))
    names = dict(zip(ctf_thesis.OPPONENTS, setting.opponents, strict=True))
    games = ctf_thesis.MATCHES.games
    return Record(
        [change(each._replace(map=maps[each.map], opponent=names[each.opponent].name)) for each in games]
    )


def outcomes(record, world="arena", scale=1):
    return [verdict.outcome for verdict in ctf_findings.on_matches(record, WORLDS[world], scale)]


def test_the_thesiss_own_scores_bear_out_all_of_its_findings():
    assert outcomes(as_ours(WORLDS["arena"])) == ["holds"] * 8


def test_its_scores_turned_round_bear_out_only_the_pace_of_the_maps():
    turned = as_ours(WORLDS["arena"], lambda game: game._replace(scored=game.conceded, conceded=game.scored))
    assert outcomes(turned) == ["does not hold"] * 7 + ["holds"]


def test_a_short_match_is_not_expected_to_give_the_thesiss_whole_lead():
    level = as_ours(WORLDS["arena"], lambda game: game._replace(scored=3 * game.seed, conceded=3))
    assert [outcomes(level, scale=scale)[0] for scale in (1, 0.1)] == ["does not hold", "undecided"]


def test_what_was_not_played_is_not_tested():
    assert set(outcomes(Record())) == {"not tested"}
    assert outcomes(as_ours(WORLDS["openarena"]), "openarena").count("not tested") == 3


@pytest.mark.parametrize(
    ("samples", "paper", "outcome"),
    [
        ([[4, 5, 6]], 20, "holds"),
        ([[-4, -5, -6]], 0, "does not hold"),
        ([[-1, 0, 1]], 2, "undecided"),
        ([[-1, 0, 1]], 3, "does not hold"),
        ([[9]], 3, "undecided"),
        ([[4, 5, 6], [-1, 0, 1]], 0, "undecided"),
        ([[]], 0, "not tested"),
    ],
)
def test_the_rule_of_a_verdict(samples, paper, outcome):
    assert above_zero(*map(paired, samples), paper=paper) == outcome
