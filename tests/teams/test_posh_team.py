import itertools

import pytest
from support.scenes import Puppet, yard

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry
from fireteam.posh import check_plans, format_plan, load_plan
from fireteam.teams.catalogue import PLANS

STATES = ("home", "dropped", "taken")
OUR_DROP, THEIR_DROP = ft.Vec(300, -900, 44), ft.Vec(-300, -500, 44)


def roles(scene):
    return [bot.role for bot in scene.red]


def by_role(scene, role):
    return next(bot for bot in scene.red if bot.role == role)


def test_the_checker_is_silent_on_the_shipped_plans_and_they_are_tidy():
    plans = [load_plan(path) for path in PLANS.values()]
    assert check_plans(plans, shooter_registry()) == []
    assert [format_plan(plan) for plan in plans] == [path.read_text() for path in PLANS.values()]


def test_the_ratio_of_roles_is_a_variable():
    assert sorted(roles(yard("posh", size="5:0"))) == ["Attacker"] * 3 + ["Defender", "Roamer"]
    changed = yard("posh", size="5:0", variables={"red.attackers": 1, "red.defenders": "4", "red.roamers": 0})
    assert sorted(roles(changed)) == ["Attacker"] + ["Defender"] * 4


@pytest.mark.parametrize("radio", [True, False])
def test_the_radio_is_a_variable(radio):
    scene = yard("posh", size="2:0", variables={"red.radio": radio})
    scene.place("red-1", (0, 1000, 0), facing=(0, 2000, 0))
    scene.place("red-2", (0, -1900, 0), facing=(0, -2000, 0))
    scene.step(2)
    assert any(mate.position.y > 0 for mate in scene.red[1].teammates) == radio


@pytest.mark.parametrize(("ours", "theirs"), list(itertools.product(STATES, STATES)))
@pytest.mark.parametrize("role", ["Attacker", "Defender", "Roamer"])
def test_each_role_has_something_to_do_in_every_pair_of_flag_states(role, ours, theirs):
    scene = yard("posh", size="5:1")
    bot = by_role(scene, role)
    carrier = next(other for other in scene.red if other.role == "Attacker" and other is not bot)
    for index, other in enumerate(scene.red):
        scene.place(other, (-400 + 100 * index, 1900, 0))
    scene.place(bot, (0, -1300, 0), facing=(0, 0, 0))
    scene.place("blue-1", OUR_DROP if ours == "taken" else (700, 1000, 0))
    scene.give(bot, "minigun", "flak_cannon")
    scene.place_flag("red", {"home": None, "dropped": OUR_DROP, "taken": "blue-1"}[ours])
    scene.place_flag("blue", {"home": None, "dropped": THEIR_DROP, "taken": carrier}[theirs])
    scene.step(2)
    if ours == "dropped" and (role == "Attacker" or theirs != "dropped"):
        assert bot.destination.distance(OUR_DROP) < 50
    elif theirs == "dropped":
        assert bot.destination.distance(THEIR_DROP) < 50
    elif ours == "taken":
        assert bot.destination.distance(OUR_DROP) < 50 and bot.target.name == "blue-1"
    elif role == "Attacker" and theirs == "taken":
        assert bot.destination.distance(carrier.position) < 400
    else:  # it may shop on the way, but only in its own part of the map
        part = {"Attacker": "enemy", "Defender": "our", "Roamer": "middle"}[role]
        nodes = bot._mind.tables.nodes_of_part[part]
        assert scene.run(
            12, until=lambda: bot.destination is None or scene.level.anchor(bot.destination).node in nodes
        )
        assert scene.level.anchor(bot.destination or bot.position).node in nodes


def test_a_defender_with_the_flag_swaps_roles_and_swaps_back_after_the_capture():
    scene = yard("posh", size="5:0")
    scene.step(2)
    before, defender = roles(scene), by_role(scene, "Defender")
    scene.place(defender, (0, -500, 0))
    scene.place_flag("blue", defender)
    scene.step(3)
    assert defender.role == "Attacker"
    assert sorted(roles(scene)) == sorted(before)
    assert scene.run(10, until=lambda: scene.score["red"] == 1)
    scene.step(2)
    assert roles(scene) == before


@pytest.mark.parametrize(
    ("scorer", "flag", "role"), [("red", "blue", "Defender"), ("blue", "red", "Attacker")]
)
def test_near_the_end_the_score_changes_the_roamers_role(scorer, flag, role):
    scene = yard("posh", size="5:1", minutes=3.05)
    roamer = by_role(scene, "Roamer")
    scene.place(f"{scorer}-1", scene.level.bases[scorer])
    scene.place_flag(flag, f"{scorer}-1")
    scene.run(2)
    assert (scene.score[scorer], roamer.role) == (1, "Roamer")
    scene.run(2)
    assert roamer.role == role


def test_the_late_change_follows_the_score_and_leaves_stand_ins_alone():
    scene = yard("posh", size="5:1", minutes=2)
    scene.step()
    roamer = by_role(scene, "Roamer")
    scene.place(roamer, (0, -1000, 0))
    scene.place_flag("blue", roamer)
    assert scene.run(5, until=lambda: scene.score["red"])
    scene.step(3)
    assert sorted(roles(scene)) == ["Attacker"] * 3 + ["Defender"] * 2
    for _ in range(2):
        scene.place("blue-1", scene.level.bases["blue"], health=199)
        scene.place_flag("blue", None)
        scene.place_flag("red", "blue-1")
        scene.step(2)
    scene.step(2)
    assert (scene.score["blue"], roamer.role, roles(scene).count("Defender")) == (2, "Attacker", 1)


@pytest.mark.parametrize(
    ("carrier", "health", "combo"),
    [("red-1", 100, "speed"), ("red-1", 30, "booster"), ("blue-1", 100, "berserk"), (None, 100, None)],
)
def test_combos_come_at_the_right_moments(carrier, health, combo):
    scene = yard("posh")
    scene.place("red-1", (0, 500, 0), facing=(0, 2000, 0), health=health, adrenaline=100)
    scene.place("blue-1", (400, 1000, 0))
    if carrier:
        scene.place_flag("blue" if carrier == "red-1" else "red", carrier)
    scene.step(2)
    assert scene.state("red-1").combo == combo


def test_the_carrier_is_the_first_target():
    scene = yard("posh", size="1:2")
    scene.place("red-1", (0, -1900, 0), facing=(0, 0, 0))
    scene.place("blue-1", (100, -1700, 0))
    scene.place("blue-2", (-100, -400, 0))
    scene.step()
    assert scene.red[0].target.name == "blue-1"
    scene.place_flag("red", "blue-2")
    scene.step()
    assert scene.red[0].target.name == "blue-2"


def test_a_bot_dodges_onto_a_pickup():
    scene = yard("posh", size="1:0", variables={"red.dodge_on_routes": False})
    scene.give("red-1", "minigun", "flak_cannon", "shock_rifle")
    scene.place("red-1", (0, 900, 0))
    speeds = []
    assert scene.run(
        3,
        until=lambda: (
            speeds.append(scene.state("red-1").velocity.length) or scene.flag_state("blue") == "taken"
        ),
    )
    assert max(speeds) > 1.3 * scene.rules.movement.run_speed


def test_loners_never_use_the_radio():
    class Listener(Puppet):
        def on_message(self, sender, message):
            self.told.append("message")

    from fireteam.teams.loners import Loner

    class Mixed(ft.Team):
        def create_bot(self, number, role):
            return Loner() if number else Listener()

    scene = yard(Mixed, "stock", size=3)
    scene.run(60)
    assert sum(player.shots for player in scene.result().players[:3]) > 0
    assert "message" not in scene.red[0].told


@pytest.mark.parametrize("map", ["ramparts", "boilerworks", "badlands"])
def test_the_thesis_plan_plays_as_printed(shared, map):
    plan = shared / "data/posh/plans/thesis-ctf.lap"
    with ft.Scenario(plan, "stock", map=map, size=5) as scene:
        assert sorted(roles(scene)) == ["Attacker"] * 3 + ["Defender", "Roamer"]

        def has_done_everything():
            ours = scene.result().players[:5]
            return all(
                any(getattr(p, deed) for p in ours)
                for deed in ("flags_taken", "flags_returned", "flags_captured")
            )

        assert any(scene.run(20) or has_done_everything() for _ in range(120))
        assert set(roles(scene)) <= {"Attacker", "Defender", "Roamer"}
