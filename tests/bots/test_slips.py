"""What authors do by mistake either works or is named."""

import re

import numpy as np
import pytest
from support.scenes import YARD, Puppet, once, yard

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry


def bot_with(**members):
    return type("Mine", (ft.Bot,), members)


def test_orders_given_in_on_start_stand():
    scene = yard(bot_with(on_start=lambda bot: bot.go_to(bot.enemy_flag)), size="1:0")
    assert scene.run(15, until=lambda: scene.flag_state("blue") == "taken")


def test_an_author_may_take_over_target_and_destination():
    scene = yard(size="1:0")
    bot = scene.red[0]
    bot.target, bot.destination = "mine", (0, -1000, 44)
    once(bot, lambda bot: bot.go_to(bot.destination))
    assert scene.run(4, until=lambda: bot.distance_to(bot.destination) < 50)
    assert bot.target == "mine"


def waiting(bot):
    yield


class Nobody(ft.Team):
    pass


class Clones(ft.Team):
    def __init__(self):
        self.only = Puppet()

    def create_bot(self, number, role):
        return self.only


@pytest.mark.parametrize(
    ("team", "complaint"),
    [
        (bot_with(think=lambda bot: setattr(bot, "side", "left")), "self.side is Fireteam's own"),
        (bot_with(__init__=lambda bot: setattr(bot, "enemies", [])), "self.enemies is Fireteam's own"),
        (bot_with(__init__=lambda bot: print(bot.position)), "set up in on_start"),
        (bot_with(__init__=lambda bot: print(bot.enemies)), "set up in on_start"),
        (bot_with(Think=lambda bot: None), "Is 'Think' meant to be it"),
        (bot_with(think=waiting), "must be a plain method"),
        (Nobody, "names no bot"),
        (Clones, "a new bot each time"),
        (bot_with(choose_weapon=lambda bot, distance: "minigun"), "choose_weapon must return an ft.Choice"),
        (bot_with(choose_weapon=lambda bot, distance: ft.Choice("minigan")), "Did you mean 'minigun'"),
        (bot_with(weapon_preferences={500: ["minigun"]}), "must be an ft.WeaponPreferences"),
        (bot_with(think=lambda bot: bot.rules.weapons.pop("minigun")), "Make a copy with dict"),
        (bot_with(think=lambda bot: bot.level.bases.pop("red")), "Make a copy with dict"),
    ],
)
def test_a_slip_is_named(team, complaint):
    with pytest.raises(ft.UserCodeError, match=complaint):
        yard(team, size=2)


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ("def think(self): import absent", ["mine.py"]),
        ("def think(self): import helper", ["mine.py", "helper.py"]),
        ("def think(self): self.shoot(None)", ["mine.py"]),
        ("def think(self): self.items.best(lambda item: 1 / 0)", ["mine.py", "mine.py"]),
        ("def think(self):\n  try: import absent\n  finally: self.shoot(None)", ["mine.py", "mine.py"]),
        ("def think(): pass", []),
        ("def on_spawn(): pass", []),
        ("def Think(self): pass", []),
        # As a fault of ours would be:
        ("def think(self): self._mind.gunner = 0; self.cease_fire()", ["mine.py", "bot.py"]),
    ],
)
def test_a_traceback_shows_our_frames_only_where_they_may_be_at_fault(tmp_path, body, files):
    (tmp_path / "helper.py").write_text("import absent")
    (tmp_path / "mine.py").write_text(f"import fireteam as ft\nclass Mine(ft.Bot):\n {body}")
    with pytest.raises(ft.UserCodeError) as caught:
        yard(tmp_path / "mine.py", size="1:0").step()
    assert re.findall(r'(\w+\.py)", line', caught.value.user_traceback) == files


def test_the_level_takes_any_kind_of_place():
    scene = yard()
    bot = scene.red[0]
    scene.place(bot, np.array([0, -1000, 0]), health=np.int64(50))
    scene.step()
    near, far = bot.items.of("health")
    assert (bot.level.can_see(bot, near), bot.level.can_see(bot, far)) == (True, False)
    assert bot.level.distance(bot, bot.our_flag) == pytest.approx(500, rel=0.3)


def test_a_carrier_that_scored_out_of_sight_no_longer_has_the_flag():
    scene = yard()
    bot = scene.red[0]
    scene.place(bot, (0, -1900, 0), facing=(0, 0, 0))
    scene.place("blue-1", (0, -900, 0))
    scene.place_flag("red", "blue-1")
    scene.step()
    assert bot.enemies.with_flag
    scene.place("blue-1", scene.level.bases["blue"])
    scene.step(2)
    assert bot.enemies and not bot.enemies.with_flag


@pytest.mark.parametrize("mode", ["tdm", "dm"])
def test_every_primitive_works_in_a_mode_without_flags(tmp_path, mode):
    registry = shooter_registry()
    values = {"team": '"our"', "state": '"home"', "seconds": "3", "role": '"Roamer"', "type": '"speed"'}
    values["name"] = '"hill"'

    def call(kind, name):
        parameters = registry.find(kind, name).signature.parameters
        needed = [values[key] for key, parameter in parameters.items() if parameter.required]
        return f"{name}({', '.join(needed)})" if needed else name

    tests = " ".join(f"(or ({call('sense', name)}) (Succeed))" for name in registry.names("sense"))
    names = registry.names("action")
    choices = " ".join(f"((try_{name} {call('action', name)} (seconds 5)))" for name in names)
    plan = tmp_path / "all.lap"
    plan.write_text(
        f"((DC life (drives ((all (trigger ({tests} (Fail))) DoNothing)) {choices} ((on go_to_map_part)))))"
    )
    assert any(player.shots for player in ft.play(plan, plan, mode=mode, minutes=1).players)


@pytest.mark.parametrize("name", ["why_refused", "steer", "turn_to", "turn_by", "shoot_ahead"])
def test_an_author_may_take_over_a_name_that_is_newer_than_the_bot(name):
    def think(bot):
        setattr(bot, name, "mine")
        bot.go_to(bot.enemy_flag)

    scene = yard(bot_with(think=think), size="1:0")
    assert scene.run(15, until=lambda: scene.flag_state("blue") == "taken")
    assert getattr(scene.red[0], name) == "mine"


def warnings_of(tmp_path, method, body="pass"):
    text = (
        f"import fireteam as ft\nclass Mine(ft.Bot):\n  def think(self): {body}\n  def {method}(self): pass"
    )
    (tmp_path / "mine.py").write_text(text)
    return ft.play(ft.Bot, tmp_path / "mine.py", map=YARD, size=2, minutes=0.01).warnings


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("on_killed", "on_kill"),
        ("onDeath", "on_death"),
        ("on_respawn", "on_spawn"),
        ("on_picked_up", "on_pickup"),
        ("choose_wepon", "choose_weapon"),
    ],
)
def test_a_misspelt_hook_gets_one_warning_with_its_line_and_the_nearest_name(tmp_path, caplog, slip, meant):
    [warning] = warnings_of(tmp_path, slip)
    assert f"(blue): mine.py:4: {slip} is not a hook" in warning and warning.endswith(f"mean {meant}?")
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("method", "body"),
    [("on_ground", "self.on_ground()"), ("on_duty", "getattr(self, 'on_duty')"), ("only_once", "pass")],
)
def test_a_helper_is_not_taken_for_a_hook(tmp_path, method, body):
    assert warnings_of(tmp_path, method, body) == []
