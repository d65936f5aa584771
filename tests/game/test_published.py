"""Plans, strategies and policies read what a mode publishes, and recordings keep it."""

import pytest
from support.modes import mode_with, write_hill
from support.scenes import YARD, yard

import fireteam as ft
from fireteam.bots.plans.library import published as senses

NEAR, FAR = ft.Vec(0, -900, 44), ft.Vec(0, 900, 44)


def on_start(self):
    self.notes = []
    red = self.named("red-1")
    self.publish(its_turn=True, left={"Far Gate": FAR, "near": NEAR}, home=NEAR, runners=[red], word="3 a")
    self.publish(lives={"red-1": 2, "blue-1": 5}, nothing=None)
    self.publish(red, goal=FAR)
    self.publish("blue", secret=7)


TELLING = mode_with(on_start=on_start, own_spawns=True, pickups=())


def test_a_plan_runs_to_the_nearest_published_place_and_reads_values(tmp_path):
    (plan := tmp_path / "go.lap").write_text(
        '((DC life (drives ((go (trigger ((published("its_turn")))) goToPublished("left"))))))'
    )
    scene = yard(plan, mode=TELLING)
    bot = scene.red[0]
    assert scene.run(10, until=lambda: bot.distance_to(NEAR) < 60)
    asked = [
        ("word",),
        ("left",),
        ("home",),
        ("lives", "me"),
        ("lives", "blue-1"),
        ("secret",),
        ("word", "x"),
    ]
    assert [senses.published(bot, *each) for each in asked] == ["3 a", 2, True, 2, 5, False, False]
    assert [senses.published_is_me(bot, name) for name in ("runners", "its_turn", "home")] == [
        True,
        False,
        False,
    ]
    assert (
        senses.published_distance(bot, "left") < 0.5 < 4 < senses.published_distance(bot, "left", "Far Gate")
    )
    assert senses.published_distance(bot, "word") == float("inf")


def test_a_plan_shoots_a_published_target_only_in_a_clear_line(tmp_path):
    (plan := tmp_path / "shoot.lap").write_text('((DC life (drives ((fire shootPublished("door"))))))')
    scene = yard(plan, mode=TELLING)
    scene.mode.publish(door=scene.mode.add_target("door", FAR, health=20))
    scene.run(2)
    assert scene.result().players[0].shots == 0
    scene.place("red-1", FAR - ft.Vec(0, 300, 0))
    assert scene.run(5, until=lambda: not scene.mode.markers)


def test_a_strategy_gets_facts_and_places(tmp_path):
    (domain := tmp_path / "go.shop").write_text(
        "(defdomain go ((:operator (!go-to ?bot ?place) () () ())"
        " (:method (win) ((published-to ?bot goal ?place)) ((!go-to ?bot ?place)))))"
    )
    scene = yard(domain, mode=TELLING, size="2:1")
    facts = {fact for fact in scene.trace("red")[0].facts if fact[0].startswith("published")}
    red, other = (bot.id for bot in scene.red)
    assert facts == {
        ("published", "its-turn", "true"),
        ("published", "home", "home"),
        ("published", "runners", red),
        ("published", "word", "text-3-a"),
        ("published-entry", "left", "far-gate", "far-gate"),
        ("published-entry", "left", "near", "near"),
        ("published-entry", "lives", "red-1", 2),
        ("published-entry", "lives", "blue-1", 5),
        ("published-to", "red-1", "goal", "red-1-goal"),
        ("published-as", "red-1", red, "red"),
        ("published-as", "red-2", other, "red"),
    }
    assert scene.run(1, until=lambda: scene.red[0].destination == FAR)
    scene.mode.publish(left={"near": FAR})
    scene.step(2)
    known = {fact[1] for fact in scene.trace("red")[-1].facts if fact[0] == "known"}
    assert known == {"home", "near", "red-1-goal"}


def test_a_policy_finds_published_places_among_its_points_and_the_mode_ends_its_episode(tmp_path):
    rl = pytest.importorskip("fireteam.rl")
    pytest.importorskip("pettingzoo")
    hill, _ = write_hill(tmp_path)
    hill.write_text(hill.read_text() + "        if self.scores['red'] == 2:\n            self.end('blue')\n")
    env = rl.parallel_env(
        blue=ft.Bot, mode=hill, map=YARD, size=1, minutes=1, rewards={"score": 1, "loss": -10}
    )
    observations, infos = env.reset(seed=0)
    assert infos["red-1"]["published"] == {"hill": pytest.approx((0, -200, 44), abs=0.1)}
    near, total = rl.OBSERVATION.index("point1.near"), 0
    assert 0 < observations["red-1"][near] < 0.5
    while env.agents:
        observations, rewards, terminated, *_ = env.step(
            {"red-1": (rl.ACTIONS["legs"].index("to_point1"), 0, 0)}
        )
        total += rewards["red-1"]
    assert (total, terminated, observations["red-1"][near] > 0.9) == (2 - 10, {"red-1": True}, True)


def test_a_recording_keeps_markers_announcements_scores_and_what_was_published(tmp_path):
    def on_tick(self, seconds):
        red = self.named("red-1")
        self.publish("red", late=self.time >= 0.5)
        if self.time == 0.5:
            self.add_marker("it", red, label="It")
            self.add_target("door", NEAR, health=80, side="blue").health = 60
            self.announce("Go")
            red.score = 7
            self.end()

    kind = mode_with(on_tick=on_tick, title="Doors")
    ft.play(ft.Bot, ft.Bot, mode=kind, map=YARD, size="2:0", record=tmp_path / "a.ftrec")

    def rows(name):
        return list(zip(*ft.Recording(tmp_path / "a.ftrec").table(name).values(), strict=True))

    place = rows("positions")[-2][2:5]
    assert rows("markers") == [
        (0.5, "it", "marker", *place, 0, None, "It", None, "red-1"),
        (0.5, "door", "target", *NEAR, 40, "blue", "", 0.25, None),
    ]
    assert rows("announcements") == [(0.5, "Go")]
    assert rows("player_scores") == [(0.5, "red-1", 7), (0.5, "red-2", 0)]
    told = [(time, name, "late", time == 0.5) for time in (0.25, 0.5) for name in ("red-1", "red-2")]
    assert rows("published") == told
