"""Against scipy, closed forms and simulation."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats

from fireteam.lab.results.standings import rank
from fireteam.lab.results.team_records import Game, Record, as_red
from fireteam.stats.intervals import Estimate, grouped_share, spell
from fireteam.stats.ratings import ELO, Meeting, rate
from fireteam.stats.significance import holm, paired


def wilson(successes, trials):
    return pytest.approx(tuple(stats.binomtest(successes, trials).proportion_ci(method="wilson")))


def pairs_of_wins(dice, chance, seeds, alike):
    wins = dice.random((seeds, 2)) < chance
    return np.where(dice.random((seeds, 1)) < alike, wins[:, :1], wins)


def record(leads, team="a", opponent="b"):
    """`leads` has one for each side on each seed; None for a match that did not end."""
    return Record(
        [
            Game(team, opponent, side, "map", 5, seed, max(lead, 0), max(-lead, 0))
            for seed, pair in enumerate(leads)
            for side, lead in zip(("red", "blue"), pair, strict=True)
            if lead is not None
        ]
    )


@pytest.mark.parametrize(("wins", "trials"), [(0, 7), (3, 10), (40, 40)])
def test_lone_matches_get_wilsons_interval(wins, trials):
    assert grouped_share([[n < wins] for n in range(trials)])[1:] == wilson(wins, trials)


@pytest.mark.parametrize(("wins", "seeds"), [(0, 7), (3, 10), (27, 27)])
def test_a_seed_whose_matches_end_alike_counts_once(wins, seeds):
    assert grouped_share([[n < wins] * 2 for n in range(seeds)])[1:] == wilson(wins, seeds)


def test_pairs_never_count_for_more_than_their_matches():
    assert grouped_share([[1, 0]] * 20)[1:] == wilson(20, 40)


@pytest.mark.parametrize(("seeds", "alike"), [(3, 1.0), (10, 0.5), (40, 0.0), (40, 1.0)])
def test_a_win_rates_interval_holds_the_truth_95_times_in_100(seeds, alike):
    dice, held = np.random.default_rng(0), []
    for chance in dice.uniform(0.02, 0.98, 2000):
        _, low, high = grouped_share(pairs_of_wins(dice, chance, seeds, alike).tolist())
        held.append(low <= chance <= high)
    assert 0.935 < np.mean(held) < 0.98


@given(st.lists(st.integers(-30, 30), min_size=2, max_size=40).filter(lambda each: len(set(each)) > 1))
def test_the_paired_test_is_students(differences):
    ours, theirs = paired(differences), stats.ttest_1samp(differences, 0)
    assert ours.p == pytest.approx(theirs.pvalue)
    assert ours.estimate[1:] == pytest.approx(tuple(theirs.confidence_interval()), abs=1e-8)


@pytest.mark.parametrize("count", [1, 2, 6])
def test_equal_differences_get_the_sign_test_and_no_interval(count):
    assert paired([2] * count) == ((2, -math.inf, math.inf), stats.binomtest(count, count).pvalue, count)
    assert paired([0] * count).p == 1


def test_holms_adjustment():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.7, 0.6]) == [1, 1]


def test_a_lead_cancels_the_side_and_side_bias_cancels_the_teams():
    played = record([(5, -1), (6, -2), (7, 1), (100, None)])
    assert played.tally == (5, 0, 2)
    assert played.lead.p == pytest.approx(stats.ttest_1samp([2, 2, 4], 0).pvalue)
    assert as_red(played.games).lead.estimate.value == pytest.approx(np.mean([3, 4, 3]))
    assert as_red(played.games).tally == (6, 0, 1)


def test_two_teams_ratings_are_haldanes_log_odds_with_woolfs_interval():
    rating = rate([Meeting("a", "b", points, 1) for points in [1] * 12 + [0.5] * 40 + [0] * 4])["a"].estimate
    won, lost = 32.5, 24.5
    odds, half = math.log(won / lost), stats.norm.ppf(0.975) * math.sqrt(1 / won + 1 / lost)
    assert rating == pytest.approx([ELO / 2 * each for each in (odds, odds - half, odds + half)])


def test_ratings_are_the_likeliest_on_an_uneven_schedule():
    played = {(0, 1): (700, 1000), (1, 2): (1100, 2000), (2, 3): (450, 500), (0, 3): (1900, 2000)}

    def surprise(free):
        strengths = [*free, -sum(free)]
        chances = {(a, b): special.expit(strengths[a] - strengths[b]) for a, b in played}
        return -sum(stats.binom.logpmf(*played[pair], chance) for pair, chance in chances.items())

    ratings = rate(
        [Meeting(str(a), str(b), n < won, 1) for (a, b), (won, of) in played.items() for n in range(of)]
    )
    likeliest = optimize.minimize(surprise, np.zeros(3)).x
    assert [ratings[name].estimate.value for name in "012"] == pytest.approx(ELO * likeliest, abs=1)


@pytest.mark.parametrize(("seeds", "alike"), [(2, 1.0), (10, 0.0), (10, 1.0)])
def test_a_ratings_interval_holds_the_truth_95_times_in_100(seeds, alike):
    dice, held = np.random.default_rng(0), []
    for strengths in dice.normal(0, 1, (250, 5)):
        meetings = [
            Meeting(str(a), str(b), points, 2)
            for a, b in itertools.combinations(range(5), 2)
            for points in pairs_of_wins(dice, special.expit(strengths[a] - strengths[b]), seeds, alike).sum(1)
        ]
        truth = ELO * (strengths - strengths.mean())
        held += [each.low <= truth[int(name)] <= each.high for name, (each, _) in rate(meetings).items()]
    assert 0.93 < np.mean(held) < 0.99


def test_an_unbeaten_team_has_a_finite_rating_and_only_a_lower_limit():
    ratings = rate([Meeting("a", "b", 2, 2), Meeting("b", "c", 2, 2)] * 500)
    best, worst = ratings["a"].estimate, ratings["c"].estimate
    assert 0 < best.low < best.value < best.high == math.inf
    assert worst == pytest.approx((-best.value, -math.inf, -best.low))


def test_teams_that_never_met_are_rated_apart():
    ours = [Meeting("a", "b", 1.5, 2)] * 5
    ratings = rate([*ours, Meeting("c", "d", 1, 2), Meeting("d", "e", 1, 2)])
    assert [ratings[name].group for name in "abcde"] == [0, 0, 1, 1, 1]
    assert ratings["a"].estimate.value == pytest.approx(-ratings["b"].estimate.value) != 0
    assert ratings["c"].estimate.value == pytest.approx(0)


@given(st.lists(st.tuples(st.permutations("abcdef"), st.integers(0, 4)), min_size=1, max_size=40))
def test_ratings_do_not_depend_on_who_is_named_first(draws):
    meetings = [Meeting(a, b, halves / 2, 2) for (a, b, *_), halves in draws]
    turned = rate([Meeting(each.opponent, each.team, 2 - each.points, 2) for each in reversed(meetings)])
    for name, (estimate, _) in rate(meetings).items():
        assert estimate.low < estimate.value < estimate.high
        assert estimate == pytest.approx(turned[name].estimate, abs=1e-5)


def test_standings_go_by_rating_and_put_a_team_with_only_forfeits_last():
    games = [*record([(-1, -2), (-3, 0)]).games, *record([(1, 2), (3, 0)], "b", "a").games]
    standings = rank(["crash", "a", "b"], games, Counter(crash=8))
    assert [place[:4] for place in standings] == [("b", 3, 1, 0), ("a", 0, 1, 3), ("crash", 0, 0, 0)]
    assert str(standings).splitlines()[-1].split() == ["crash", "0-0-0", "-", "-", "-", "8"]


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        ((-0.01, -1, 1), "+0.0 (-1.0 to +1.0)"),
        ((-1, -2, -0.01), "-1.0 (-2.0 to -0.0)"),
        ((2, 1, math.inf), "+2.0 (at least +1.0)"),
        ((2, -math.inf, 3), "+2.0 (at most +3.0)"),
        ((2, -math.inf, math.inf), "+2.0"),
        ((math.nan, 0, 1), "-"),
    ],
)
def test_an_estimate_in_words(estimate, text):
    assert spell(Estimate(*estimate), "+.1f") == text
