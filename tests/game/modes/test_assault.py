"""Assault, against the numbers of UT2004's ASGameInfo and its objectives. Red attacks first."""

import pytest
from support.scenes import Puppet

import fireteam as ft

LEVER, WHEEL, BOILER, BELL = (-900, 0, 0), (-300, 0, 0), (300, 0, 0), (900, 0, 0)
AWAY = {"red": (0, -900, 0), "blue": (0, 900, 0)}
MAP = """
rooms = [{ min = [-1200, -1200, 0], max = [1200, 1200, 400] }]
spawns = [{ at = [-1000, 1000, 0] }, { at = [1000, 1000, 0] }, { at = [500, 1000, 0] }]
marks = [
  { kind = "objective", at = [-900, 0, 0], values = { name = "lever" } },
  { kind = "objective", at = [-300, 0, 0], values = { name = "wheel", hold = 4 } },
  { kind = "objective", at = [300, 0, 0], values = { name = "boiler", stage = 2, health = 100 } },
  { kind = "objective", at = [900, 0, 0], values = { name = "bell", stage = 5 } },
  { kind = "attackers", at = [-1000, -1000, 0] },
  { kind = "attackers", at = [-800, -1000, 0] },
  { kind = "attackers", at = [1000, -1000, 0], values = { stage = 2 } },
]
"""


@pytest.fixture
def start(tmp_path):
    def start(text=MAP, **settings):
        (path := tmp_path / "mill.toml").write_text(text)
        scene = ft.Scenario(Puppet, Puppet, mode="assault", map=path, **{"minutes": 2} | settings)
        scene.step()
        return scene

    return start


def told(scene, name):
    scene.step()
    return scene.blue[0].published[name]


def visit(scene, side, place, seconds=0.25):
    scene.place(f"{side}-1", place)
    scene.run(seconds)
    scene.place(f"{side}-1", AWAY[side])


def open_the_boiler(scene, side):
    visit(scene, side, LEVER)
    visit(scene, side, WHEEL, 4)


def shoot_the_boiler(scene, bot, weapon, until):
    scene.place(bot, (300, -200, 0), facing=BOILER)
    scene.give(bot, weapon)
    bot.script = lambda bot: bot.use_weapon(weapon)
    scene.run(1)
    bot.script = lambda bot: bot.shoot((300, 0, 44), secondary=False)
    happened = scene.run(5, until=until)
    bot.script = lambda bot: bot.cease_fire()
    return happened


def take_everything(scene, side, seconds):
    """In about that long."""
    end, bot = scene.time + seconds, getattr(scene, side)[0]
    open_the_boiler(scene, side)
    assert shoot_the_boiler(scene, bot, "shock_rifle", lambda: "bell" in bot.published["objectives"])
    scene.run(end - scene.time)
    scene.place(bot, BELL)
    scene.step()


def test_a_stage_falls_in_any_order_and_later_ones_are_immune_until_then(start):
    scene = start()
    visit(scene, "red", BELL)
    visit(scene, "blue", LEVER)
    assert (set(told(scene, "objectives")), set(told(scene, "next_objectives"))) == (
        {"lever", "wheel"},
        {"boiler"},
    )
    visit(scene, "red", WHEEL, 4)
    assert set(told(scene, "objectives")) == {"lever"}
    visit(scene, "red", LEVER)
    assert (told(scene, "stage"), told(scene, "kinds")) == (2, {"boiler": "destroy", "bell": "touch"})


def test_a_hold_gains_nothing_from_company_is_not_contested_and_shares_10_points_by_time(start):
    scene = start(size="2:1")
    scene.place("blue-1", (-300, 100, 0))
    scene.place("red-2", (-300, -100, 0))
    visit(scene, "red", WHEEL, 1.5)
    scene.run(2.25)
    assert "wheel" in scene.mode.markers
    scene.step()
    assert "wheel" not in scene.mode.markers
    assert {each.name: each.score for each in scene.mode.players} == {"red-1": 2, "red-2": 8, "blue-1": 0}


@pytest.mark.parametrize(("rewinds", "kept"), [("false", 0.5), ("true", 0.0)])
def test_the_map_says_whether_leaving_pauses_or_rewinds_a_hold(start, rewinds, kept):
    scene = start(MAP.replace("hold = 4", f"hold = 4, rewinds = {rewinds}"))
    visit(scene, "red", WHEEL, 2)
    scene.run(2)
    assert told(scene, "progress")["wheel"] == kept


@pytest.mark.parametrize(
    ("side", "weapon", "share"),
    [("red", "shock_rifle", 0.45 * 0.85), ("red", "lightning_gun", 0.7 * 0.85), ("blue", "shock_rifle", 0)],
)
def test_a_hit_counts_by_its_weapon_and_defenders_do_no_damage(start, side, weapon, share):
    scene = start()
    open_the_boiler(scene, "red")
    bot = getattr(scene, side)[0]
    shoot_the_boiler(scene, bot, weapon, lambda: scene.mode.markers["boiler"].progress)
    assert told(scene, "progress")["boiler"] == pytest.approx(share, abs=0.006)


def test_the_dead_come_back_7_to_10_s_into_each_11_and_at_their_stages_marks(start):
    scene = start(minutes=10)
    bot, times = scene.red[0], []
    for stage_begins in [False] * 4 + [True]:
        if stage_begins:
            open_the_boiler(scene, "red")
        scene.run(11 - scene.time % 11)
        bot.script = lambda bot: bot.respawn()
        scene.step(2)
        bot.script = lambda bot: None
        assert scene.run(11, until=lambda: scene.state(bot))
        times.append(scene.time % 11)
        assert scene.state(bot).position.x in ([1000] if stage_begins else [-1000, -800])
    assert 7 <= min(times) < max(times) <= 10


@pytest.mark.parametrize(("seconds", "winner"), [(20, "blue"), (40, "red")])
def test_a_successful_attack_sets_the_time_to_beat(start, seconds, winner):
    scene = start()
    take_everything(scene, "red", 30)
    began = scene.time
    assert (told(scene, "role"), told(scene, "ends_at")) == ("attack", 2 * began)
    assert set(told(scene, "objectives")) == {"lever", "wheel"}
    take_everything(scene, "blue", seconds)
    assert scene.time == pytest.approx(began + min(seconds, 30), abs=2)
    assert scene.score == {winner: 1, ft.other_side(winner): 0}


@pytest.mark.parametrize(
    ("red", "blue", "winner"),
    [
        ([], [], None),
        ([(LEVER, 1)], [(WHEEL, 3)], "red"),  # more objectives
        ([(LEVER, 1), (WHEEL, 1)], [(WHEEL, 2), (LEVER, 1)], "blue"),  # else more progress
        ([(AWAY["red"], 5), (LEVER, 1)], [(LEVER, 1)], "blue"),  # else sooner
    ],
)
def test_of_two_failed_attacks_the_better_wins(start, red, blue, winner):
    scene = start(minutes=0.5)
    for side, visits, end in (("red", red, 15), ("blue", blue, 30)):
        for place, seconds in visits:
            visit(scene, side, place, seconds)
        scene.run(end - scene.time)
    assert scene.result().winner == winner


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("hold = 4", "hold = -4", r"objective mark at \(-300, 0, 44\).*hold"),
        ("hold = 4", "hodl = 4", "unknown field `hodl`"),
        ("hold = 4", "hold = 4, health = 5", "both `hold` and `health`"),
        ('"wheel"', '"lever"', "two objectives named lever"),
        ("{ stage = 2 }", "{ stage = 1.5 }", "attackers mark.*stage"),
        ('"objective"', '"other"', "no marks of the kind objective"),
    ],
)
def test_a_map_with_bad_marks_is_refused(start, old, new, words):
    with pytest.raises(ft.InputError, match=rf"mill\.toml.*{words}"):
        start(MAP.replace(old, new))
