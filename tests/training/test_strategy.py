"""Learning a strategy by watching."""

import itertools
import json
import re
import shutil

import numpy as np
import pytest
from support.scenes import YARD
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.main import app
from fireteam.game.controls import Controls
from fireteam.htn import check_domain, parse_domain
from fireteam.loading.htn_teams import vocabulary_for
from fireteam.match.match import Match
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.recorder import Recorder
from fireteam.teams.catalogue import DOMAINS
from fireteam.training.strategy.induction import agreement, induce
from fireteam.training.strategy.moments import NOWHERE, UNSEEN, Moments, find_moments, goal_of, join
from fireteam.training.strategy.rules import OPTIONS, Rule, follow
from fireteam.training.strategy.shop_domain import Evidence, write_domain
from fireteam.training.strategy.tracks import read_tracks

DOM = {"mode": "dom", "size": 2, "minutes": 3}
DEAD = np.inf


class Camper(ft.Bot):
    def think(self):
        if point := self.points.nearest():
            self.go_to(point)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    ft.play("htn-dynamic", Camper, record=folder / "first.ftrec", **DOM)
    ft.play("dom-improved", "htn-dynamic", record=folder / "second.FTREC", seed=1, **DOM)
    return folder


def random_moments(random, count, bots, points):
    """With no two distances or ages alike, since either side may break a tie as it likes."""
    distances = random.uniform(0, 3, (count, bots, points)) ** 2
    distances[random.random((count, bots)) < 0.15] = DEAD
    return Moments(
        times=np.arange(count, dtype=float),
        leads=random.choice([-1.0, 0, 1], count),
        owners=random.choice([-1.0, 0, 1, 1], (count, points)),
        held_for=random.permuted(np.tile(np.arange(points, dtype=float), (count, 1)), axis=1),
        gaps=random.uniform(2, 9, (count, points)),
        distances=distances,
        headings=random.integers(NOWHERE, points, (count, bots)),
        goals=np.full((count, bots), NOWHERE),
    )


def facts_of(moment):
    points, owners = range(len(moment.owners)), {1: "us", 0: "nobody", -1: "them"}
    yield "lead", int(moment.leads)
    for point in points:
        yield from [("point", point), ("known", point), ("owner", point, owners[moment.owners[point]])]
        yield "held-for", point, float(moment.held_for[point])
        for further, other in enumerate(other for other in points if other != point):
            yield "between", point, other, float(moment.gaps[point] + further)
    for bot, distances in enumerate(moment.distances.tolist()):
        if distances[0] != DEAD:
            yield from [("alive", bot), ("heading", bot, int(moment.headings[bot]))]
            yield from (("distance", bot, point, distances[point]) for point in points)


def test_the_planner_does_with_a_written_domain_just_what_the_learner_expects():
    random, vocabulary = np.random.default_rng(0), vocabulary_for(DOMAINS["half"])
    for _ in range(60):
        rules = [
            Rule(*(options[random.integers(len(options))] for options in OPTIONS.values()))
            for _ in range(random.integers(5))
        ]
        domain = parse_domain(write_domain(rules, [Evidence(1, 1)] * (len(rules) + 1), "a\n(name"))
        assert check_domain(domain, *vocabulary, tasks=[("win",)]) == []
        moments = random_moments(random, 8, random.integers(1, 7), random.integers(1, 6))
        for row, sent in enumerate(follow(rules, moments)[-1]):
            plan = domain.plan(list(facts_of(moments.part(row))), [("win",)], max_nodes=2000).plan
            expected = {bot: sent[bot] for bot in np.flatnonzero(moments.distances[row, :, 0] != DEAD)}
            assert {step[1]: step[2] if step[2:] else NOWHERE for step in plan} == expected, rules


@pytest.mark.parametrize(
    "planted",
    [
        (Rule(whose="wanted", room=1), Rule(whose="ours", room=1, who="oldest")),
        (Rule(when="ahead", whose="ours"), Rule(whose="theirs")),
        (Rule(where="central", room=2),),
        (),
    ],
)
def test_planted_rules_are_found_though_a_fifth_of_the_moves_are_random(planted):
    random = np.random.default_rng(1)
    seen, unseen = (random_moments(random, 400, 4, 3) for _ in range(2))
    goals = follow(planted, seen)[-1]
    noisy = np.where(random.random(goals.shape) < 0.2, random.integers(NOWHERE, 3, goals.shape), goals)
    found = induce(seen._replace(goals=noisy))
    assert agreement(found, unseen._replace(goals=follow(planted, unseen)[-1])) == 1
    assert len(found) == len(planted)


def test_matches_of_other_sizes_are_judged_together_as_they_are_apart():
    random = np.random.default_rng(2)
    small, large = random_moments(random, 50, 2, 3), random_moments(random, 50, 4, 5)
    for part, option in ((part, each) for part, options in OPTIONS.items() for each in options):
        rules = [Rule(**{part: option})]
        together = follow(rules, join([small, large]))[-1]
        assert (together[:50, :2] == follow(rules, small)[-1]).all() and (together[:50, 2:] == NOWHERE).all()


@pytest.mark.parametrize(
    ("run", "goal"),
    [
        ([[5, 9], [4, 8.5], [3, 8]], 0),
        ([[0.2, 6], [0.8, 5.2], [0.1, 6]], 0),
        ([[0.1, 6], [1.1, 5], [2.1, 4]], 1),
        ([[1.2, 6], [0.2, 5], [1, 4]], 0),
        ([[5, 9], [4.8, 9], [4.9, 8.7]], NOWHERE),
        ([[5, 9], [6, 8], [DEAD, DEAD], [1, 20]], 1),
        ([[5, DEAD], [4, DEAD]], 0),
        ([[DEAD, DEAD], [5, 9], [4, 9]], UNSEEN),
    ],
    ids=["gains", "stays", "leaves", "touches in passing", "dawdles", "dies", "no route", "is dead"],
)
def test_where_a_player_is_going(run, goal):
    assert goal_of(np.arange(len(run), dtype=float), np.array(run, float)) == goal


def test_the_goals_read_from_movement_are_the_orders_that_the_commander_gave(folder):
    archive = Archive(folder / "second.FTREC")
    moments, ids = (
        find_moments(read_tracks(archive, "blue"), True),
        [seat.id for seat in archive.roster if seat.side == "blue"],
    )
    right = [
        moments.goals[row, bot] == int(order[1]) - 1
        for (row, time), (bot, id) in itertools.product(enumerate(moments.times), enumerate(ids))
        if moments.moves[row, bot] and (mind := archive.moment(time + 0.5).minds.get(id))
        if (order := re.search(r"point(\d)", "".join(mind.tasks)))
    ]
    assert len(right) > 50 and np.mean(right) > 0.7  # chance is a quarter


def test_it_sees_only_frames_and_what_it_writes_passes_the_check_and_plays(folder, tmp_path, monkeypatch):
    kinds, decode, out = set(), Archive._decode, tmp_path / "mine.shop"
    monkeypatch.setattr(Archive, "_decode", lambda *given: kinds.add(given[1].kind) or decode(*given))
    run = CliRunner().invoke(
        app, ["htn", "learn", str(folder), "--team=HTN-Dynamic", f"--out={out}", "--json"]
    )
    found = json.loads(run.stdout)
    assert kinds == {streams.HEAD, streams.LEVEL, streams.ENDING, streams.FRAMES.kind}
    assert found["teams"] == {"htn-dynamic": 2} and found["domain"] == out.read_text()
    assert CliRunner().invoke(app, ["htn", "check", str(out), "--game", "--strict"]).exit_code == 0
    result = ft.play(out, Camper, points_known=False, **DOM | {"size": 3, "minutes": 1.5})
    assert result.winner == "red" and result.commanders["red"].share_under_orders > 0.95


def test_teams_with_no_commander_teach_their_own_ways(folder):
    camper = ft.learn_strategy(folder, team="camper")
    assert camper.rules == ["Send the nearest free bot to a point."]
    assert camper.agreement > camper.baseline + 0.2
    assert "is not ours" in "".join(ft.learn_strategy(folder, team="dom-improved").rules)


def test_by_default_it_watches_the_winner_and_a_copy_counts_once(folder, tmp_path):
    copy = shutil.copy(folder / "first.ftrec", tmp_path)
    assert ft.learn_strategy([folder / "first.ftrec", copy]).teams == {"htn-dynamic": 1}


def test_bad_input_is_refused_and_no_file_is_lost(folder, tmp_path):
    def refused(complaint, *given, **options):
        with pytest.raises(ft.InputError, match=complaint):
            ft.learn_strategy(*given, **options)

    refused("has no .ftrec files", tmp_path)
    refused("too few", [])
    refused("cannot read the file", tmp_path / "missing.ftrec")
    refused("not a Fireteam recording", YARD)
    refused("Did you mean 'htn-dynamic'", folder, team="htn-dinamic")
    refused("only from a .shop file", folder, tmp_path / "mine.txt")
    (tmp_path / "mine.shop").write_text("mine")
    refused("the file exists", folder, tmp_path / "mine.shop")
    ft.play(map=YARD, size=1, minutes=0.01, record=tmp_path / "ctf.ftrec")
    refused("ctf.ftrec: this is a match of ctf", tmp_path)
    ft.play(record=tmp_path / "brief.ftrec", **DOM | {"minutes": 0.01, "size": "1:0"})
    refused("no match has a winner", tmp_path / "brief.ftrec")
    refused("no players of blue", tmp_path / "brief.ftrec", team="blue")
    refused("show 0 moments", tmp_path / "brief.ftrec", tmp_path / "mine.shop", team="red", force=True)
    assert (tmp_path / "mine.shop").read_text() == "mine"


def test_a_person_is_learned_from_without_its_teammates(tmp_path):
    """The person runs for the nearest point that is not red's, while its teammates stand about."""
    with Match(ft.Bot, "rush", DOM | {"size": "3:1"}, person="red") as match:
        world, level = match.world, match.world.briefing.level

        def steer():
            view = world.view()
            points = view.known.points.values()
            if wanted := [each.position for each in points if each.owner != "red"]:
                here = view.percept.me.position
                goal = min(wanted, key=lambda place: level.distance(here, place))
                route = level.routes().links(level.anchor(here).node, level.anchor(goal).node, 2)
                corners = [goal, *(level.graph.links[number].end for number in reversed(route))]
                way = next((each for each in corners if level.can_walk(here, each)), corners[-1]) - here
            world.body.take(Controls(ahead=1, yaw=way.yaw, turned=view.turned) if wanted else Controls())

        world.on_step = steer
        with Recorder(match, tmp_path / "mine.ftrec"):
            match.play()
    own, whole = (ft.learn_strategy(tmp_path, team=team) for team in (" Person", "red"))
    assert (own.teams, whole.teams) == ({"person": 1}, {"person + Bot": 1})
    assert own.moves < whole.moves / 2 and own.baseline > 0.6 > whole.baseline
    assert own.agreement > 0.6 and any("not ours" in rule or "theirs" in rule for rule in own.rules)
