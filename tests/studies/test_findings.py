"""Verdicts follow the results, whichever way those go."""

import pytest
from scipy import stats

from fireteam.lab.results.team_records import Game, Record
from fireteam.stats.significance import paired
from fireteam.studies import domination
from fireteam.studies.ctf import findings as ctf_findings
from fireteam.studies.ctf import thesis_scores as ctf_thesis
from fireteam.studies.ctf.setting import WORLDS
from fireteam.studies.evidence import beats, win_share
from fireteam.studies.study import above_zero

FINDINGS = ("beats natives", "beats Tuma", "unbeaten", "harder", "skill", "skill against Tuma", "pace")


def as_ours(setting, change=lambda game: game):
    maps = dict(zip(ctf_thesis.MAPS, setting.maps, strict=True))
    names = dict(zip(ctf_thesis.OPPONENTS, setting.opponents, strict=True))
    games = ctf_thesis.MATCHES.games
    return Record(
        [change(each._replace(map=maps[each.map], opponent=names[each.opponent].name)) for each in games]
    )


def verdicts(change=lambda game: game, world="arena", whole=True):
    found = ctf_findings.on_matches(as_ours(WORLDS[world], change), WORLDS[world], whole=whole)
    return dict(zip(FINDINGS, found, strict=True))


def having(outcome, found):
    return [name for name, verdict in found.items() if verdict.outcome == outcome]


def turned(game):
    return game._replace(scored=game.conceded, conceded=game.scored)


def against(opponent, leads):
    """`leads` has one for each side on each seed."""
    return Record(
        [
            Game("team", opponent, side, "map", 5, seed, max(lead, 0), max(-lead, 0))
            for seed, pair in enumerate(leads)
            for side, lead in zip(("red", "blue"), pair, strict=True)
        ]
    )


def test_the_thesiss_own_scores_bear_out_its_findings():
    found = verdicts()
    assert having("holds", found) == list(FINDINGS)
    assert all(verdict.departure and "§" in verdict.paper for verdict in found.values())


def test_its_scores_turned_round_bear_out_only_the_pace_of_the_maps():
    assert having("does not hold", verdicts(turned)) == list(FINDINGS[:6])


def test_citadel_has_no_say_in_a_finding_that_the_thesis_denies_of_it():
    found = verdicts(lambda game: game._replace(scored=99 * game.skill) if game.map == "ramparts" else game)
    assert (found["skill"].outcome, found["skill"].ours) == ("holds", verdicts()["skill"].ours)
    assert found["skill"].paper.endswith(f"{(55 - 29 + 29 - 16) / 12:+.1f}")  # tables 6.2 and 6.3, by hand


def test_no_effect_refutes_only_in_whole_matches_and_says_why():
    def level(game):
        return game._replace(scored=(game.seed + game.skill) % 3, conceded=1)

    whole, short = verdicts(level), verdicts(level, whole=False)
    for name in ("beats natives", "skill against Tuma"):
        assert (whole[name].outcome, short[name].outcome) == ("does not hold", "undecided")
    assert "the thesis's tables show at least" in whole["skill against Tuma"].ours


def test_a_few_or_short_matches_do_not_show_that_it_never_loses():
    assert verdicts(whole=False)["unbeaten"].outcome == "undecided"
    _, _, unbeaten, *_ = ctf_findings.on_matches(against("stock", [(1, 1)] * 9), WORLDS["arena"], whole=True)
    assert unbeaten.outcome == "undecided"


def test_what_was_not_played_is_not_tested():
    unplayed = ctf_findings.on_matches(Record(), WORLDS["arena"], whole=True)
    assert {verdict.outcome for verdict in unplayed} == {"not tested"}
    assert having("not tested", verdicts(world="openarena")) == ["skill", "pace"]


def test_the_finding_on_sides_follows_the_colour_and_not_the_stronger_team():
    def outcome(record):
        return ctf_findings.on_sides(record, WORLDS["arena"], whole=True).outcome

    assert outcome(ctf_thesis.MATCHES.where(map="Citadel")) == "holds"
    assert outcome(against("stock", [(2, 9), (3, 8), (2, 8), (4, 9)])) == "does not hold"
    assert outcome(against("stock", [(9, 8), (8, 9)] * 3)) == "does not hold"
    assert outcome(against("stock", [(19, 1), (1, 15)] * 2)) == "undecided"
    assert outcome(Record()) == "not tested"


def test_a_gain_compares_the_same_seeds():
    gain = ctf_findings.gain(against("stock", [(5, 3), (1, 1), (9, 9)]), against("stock", [(1, 1), (0, 0)]))
    assert (gain.samples, gain.estimate.value) == (2, 2.0)


def test_the_thesiss_six_long_matches_are_enough_for_its_own_finding():
    def outcome(games, whole=True):
        return ctf_findings.on_long_matches(Record(list(games)), WORLDS["arena"], whole=whole).outcome

    games = ctf_thesis.LONG_MATCHES.games
    assert [outcome(games), outcome(map(turned, games))] == ["holds", "does not hold"]
    assert [outcome(games[:2]), outcome(games, whole=False)] == ["undecided", "not tested"]


def test_a_variant_that_never_finished_is_not_said_to_be_missing_from_the_game():
    played = against("roles-4-1-0", [(4, 5), (5, 6), (6, 6), (5, 5)])
    radio, adrenaline, roles = ctf_findings.on_variants(played, ["no-radio", "roles-4-1-0", "roles-2-2-1"])
    assert [radio.outcome, adrenaline.outcome, roles.outcome] == ["not tested"] * 3
    assert ("no pair of matches ended" in radio.ours, adrenaline.ours) == (True, "This game has none")
    assert list(ctf_findings.on_variants(played, ["roles-4-1-0"]))[-1].outcome == "holds"


def test_beating_a_team_is_winning_matches_and_not_a_few_routs():
    routs = against("javabot", [(-1, -1)] * 12 + [(50, 50)] * 3)
    first = dict.fromkeys(domination._FIRST, routs)
    found = list(domination._verdicts(first, domination.THESIS, whole=True))
    assert routs.lead.estimate.value > 0
    assert [verdict.outcome for verdict in found[:4]] == ["not tested", "does not hold"] * 2


@pytest.mark.parametrize(
    ("won", "lost", "paper", "outcome"),
    [
        (12, 3, 0, "holds"),
        (11, 4, 0, "undecided"),
        (3, 12, 0, "does not hold"),
        (8, 7, 10, "undecided"),  # 10 of 10 are at least 72%
        (7, 8, 10, "does not hold"),
        (5, 0, 0, "undecided"),
        (6, 0, 0, "holds"),
    ],
)
def test_the_rule_for_wins(won, lost, paper, outcome):
    pairs = against("", [(1, 1)] * won + [(-1, -1)] * lost).pairs
    wilson = stats.binomtest(won, won + lost).proportion_ci(method="wilson")
    assert win_share(pairs)[1:] == pytest.approx(tuple(wilson))
    assert beats(pairs, against("", [(1, 1)] * paper).pairs) == outcome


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
