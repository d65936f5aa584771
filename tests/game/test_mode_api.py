"""What a mode can do, in scenes on the yard."""

import pickle

import numpy as np
import pytest
from support.modes import Noting, mode_with
from support.scenes import YARD, Puppet, once, yard

import fireteam as ft

OPEN = ft.Vec(0, -900, 44)  # with room all round


def scene_of(mode=Noting, **settings):
    scene = yard(mode=mode, **settings)
    return scene, scene.mode, scene.mode.named("red-1"), scene.mode.named("blue-1")


def test_a_players_score_counts_for_its_side_too_unless_it_is_set_directly():
    scene, mode, red, blue = scene_of()
    for _ in range(3):
        mode.score(red, 0.5)
    mode.score("blue", -2)
    blue.score += 10
    scene.step()
    assert scene.score == mode.scores == {"red": 1, "blue": -2}
    assert [each.score for each in scene.result().players] == [1, 10]


@pytest.mark.parametrize(("named", "winner"), [(None, "red"), ("blue", "blue"), ("draw", None)])
def test_a_mode_ends_the_match_and_may_name_the_winner(named, winner):
    scene, mode, *_ = scene_of()
    mode.score("red", 5)
    mode.end(named)
    scene.run(10)
    assert (scene.time, scene.result().winner, mode.noted("end")) == (0.5, winner, [()])


def test_the_last_hook_may_score_and_name_the_winner_when_time_is_up():
    def on_end(self):
        self.score("red", 3)
        self.end(self.named("blue-1"))

    result = ft.play(ft.Bot, ft.Bot, mode=mode_with(on_end=on_end), map=YARD, size=1, minutes=0.05)
    assert (result.game_seconds, result.score, result.winner) == (3, {"red": 3, "blue": 0}, "blue")


def test_a_player_with_no_lives_left_stays_out_until_the_next_round():
    scene, mode, red, _ = scene_of(mode_with(lives=2))
    for left in (1, 0):
        once(scene.red[0], ft.Bot.respawn)
        scene.run(5)
        assert (red.lives, red.alive) == (left, bool(left))
    assert mode.noted("kill") == [("red-1", "red-1")] * 2
    mode.next_round()
    scene.step()
    assert (red.lives, red.alive, mode.round, mode.round_time) == (2, True, 2, 0)


def test_a_new_round_resets_bodies_and_items_with_no_deaths():
    scene, mode, red, blue = scene_of()
    red.move_to(scene.level.spots[6].position)
    red.armor = 50
    mode.remove_item(0)
    mode.place_item("minigun", OPEN)
    blue.take_out()
    scene.run(3)
    assert (blue.alive, mode.noted("pickup")) == (False, [("red-1", "flak_ammo", 6)])
    world = scene._world
    assert (world.overview().empty_spots, len(world.overview().loose_items)) == ([0, 5, 6], 1)
    mode.next_round()
    scene.step()
    assert (world.overview().empty_spots, world.overview().loose_items) == ([5], [])  # 5 appears late
    assert (red.armor, abs(red.position.y), blue.alive) == (0, 1800, True)
    assert [note[0] for note in mode.notes[-3:]] == ["round", "spawn", "spawn"]
    assert [each.deaths for each in scene.result().players] == [0, 0]


def test_a_mode_holds_a_player_back_and_chooses_its_place():
    scene, _, red, blue = scene_of(
        mode_with(
            may_spawn=lambda self, player: player.side == "red" or self.round_time >= 2,
            spawn_places=lambda self, player: [(0, -900, 0)] if player.side == "blue" else None,
        )
    )
    assert (red.alive, blue.alive) == (True, False)
    assert scene.run(5, until=lambda: blue.alive)
    assert (scene.time, blue.position.distance(OPEN) < 1, abs(red.position.y)) == (2, True, 1800)


def test_equipment_replaces_the_start_weapons_and_pickups_chooses_the_items():
    kind = mode_with(equipment=["minigun", "Flak_Cannon", "shield_pack"], pickups=["health"])
    scene, _, red, _ = scene_of(kind)
    me = scene.state("red-1")
    assert (me.weapons, me.armor) == (("minigun", "flak_cannon"), 50)
    assert scene._world.overview().empty_spots == [2, 3, 4, 5, 6]
    assert [each.spot for each in scene.red[0].items.available] in ([0, 1], [1, 0])
    red.fill_ammo()
    scene.step()
    assert scene.state("red-1").ammo == scene.rules.max_ammo


def test_with_no_weapons_nobody_fires_until_given_one():
    scene, mode, red, blue = scene_of(mode_with(equipment=()))
    red.move_to(OPEN)
    blue.move_to(OPEN + ft.Vec(0, 60, 0))
    scene.red[0].script = lambda bot: (bot.shoot(blue.position), bot.throw_weapon())
    scene.run(3)
    assert (red.weapons, scene.result().players[0].shots, blue.health) == ((), 0, 100)
    scene.red[0].script = lambda bot: bot.shoot(blue.position, secondary=False)
    red.give("shock_rifle")
    assert scene.run(3, until=lambda: blue.health < 100)
    assert mode.noted("damage") == [("blue-1", "red-1", 45)]
    red.disarm()
    scene.run(3)
    assert blue.health == 55


@pytest.mark.parametrize("team", ["stock", "ace", "rush", "neural", "random-weapon"])
def test_the_shipped_teams_play_on_with_no_weapons(team):
    result = ft.play(team, team, mode=mode_with(equipment=(), pickups=()), size=2, minutes=0.4)
    assert (result.game_seconds, sum(each.shots for each in result.players)) == (24, 0)


def test_losing_all_health_is_a_death_by_the_mode():
    scene, mode, red, _ = scene_of()
    red.health -= 30
    assert (red.health, red.alive) == (70, True)
    red.health -= 80
    scene.run(3)
    assert mode.noted("kill") == [("red-1", None)]
    assert [each.cause for each in scene.red[0].heard("Kill")] == ["mode"]


def test_speed_sight_and_nearness():
    scene, _, red, blue = scene_of()
    red.move_to(OPEN, yaw=np.pi / 2)
    blue.move_to(OPEN + ft.Vec(0, 300, 0), yaw=np.pi / 2)
    scene.step()
    assert (red.sees(blue), blue.sees(red)) == (True, False)
    assert (red.near(301), red.near(299)) == ([blue], [])
    red.speed = 0.5
    scene.red[0].script = lambda bot: bot.go_to(OPEN + ft.Vec(600, 0, 0))
    scene.run(1)
    assert red.velocity.length == pytest.approx(scene.rules.movement.run_speed / 2, rel=0.05)


def test_a_zone_is_touched_on_each_tick_inside_and_by_a_run_through_it():
    scene, mode, red, _ = scene_of(tick=1)
    red.move_to(OPEN)
    home = mode.add_zone("home", OPEN, 50)
    mode.add_zone("above", OPEN.raised(150), 50)
    mode.add_zone("gate", OPEN + ft.Vec(200, 0, 0), 40)
    scene.step(2)
    assert (mode.noted("touch"), home.players) == ([("red-1", "home")] * 2, [red])
    scene.red[0].script = lambda bot: bot.go_to(OPEN + ft.Vec(600, 0, 0))
    scene.step(3)
    assert mode.noted("touch")[2:] == [("red-1", "gate")]


@pytest.mark.parametrize(
    ("weapon", "damage"), [("shock_rifle", 45), ("rocket_launcher", 90), ("link_gun", 30), ("shield_gun", 40)]
)
def test_a_target_stops_shots_until_it_is_destroyed(weapon, damage):
    scene, mode, red, blue = scene_of(mode_with(equipment=[weapon]), skill=7)
    away = ft.Vec(0, 1, 0) * (80 if weapon == "shield_gun" else 400)
    red.move_to(OPEN - away, yaw=np.pi / 2)
    blue.move_to(OPEN + ft.Vec(0, 400, 0))
    target = mode.add_target("door", OPEN, health=100, radius=60, side="blue")
    scene.red[0].script = lambda bot: bot.shoot(OPEN, secondary=False)
    assert scene.run(10, until=lambda: mode.noted("destroy"))
    assert mode.noted("shot")[0] == ("red-1", "door", pytest.approx(damage, abs=3), weapon)
    assert (mode.noted("destroy"), target.health, mode.markers) == ([("red-1", "door")], 0, {})
    assert blue.health == 100


def test_a_side_cannot_harm_its_own_target():
    scene, mode, red, _ = scene_of()
    red.move_to(OPEN - ft.Vec(0, 300, 0))
    target = mode.add_target("door", OPEN, health=100, side="red")
    scene.red[0].script = lambda bot: bot.shoot(OPEN)
    scene.run(2)
    assert scene.result().players[0].shots > 0
    assert (target.health, mode.noted("shot")) == (100, [])


def test_a_flag_is_dropped_by_a_carrier_who_is_taken_out_and_goes_home_in_a_new_round():
    from fireteam.game.modes.capture_the_flag import CaptureTheFlag

    scene = yard(mode=type("Rounds", (CaptureTheFlag,), {}))
    scene.place_flag("blue", "red-1")
    scene.mode.living("red")[0].take_out()
    scene.step()
    assert scene.flag_state("blue") == "dropped"
    scene.mode.next_round()
    scene.step()
    assert scene.flag_state("blue") == "home"


def test_published_values_are_plain_and_cannot_be_changed():
    scene, mode, red, blue = scene_of()
    route = [OPEN, scene.level.spots[0]]
    mode.publish(it=red, route=route, by={blue: np.int64(3)}, some={"b", "a"}, none=None)
    route.clear()
    scene.step()
    told = scene.red[0].published
    spot = scene.level.spots[0].position
    assert told == {"it": red.id, "route": (OPEN, spot), "by": {blue.id: 3}, "some": ("a", "b"), "none": None}
    assert (type(told["route"][1]), type(told["by"][blue.id])) == (ft.Vec, int)
    assert told["by"] is not scene.blue[0].published["by"]
    for mapping in (told, told["by"], pickle.loads(pickle.dumps(told))):
        with pytest.raises(TypeError, match="read-only"):
            mapping["it"] = 7
    with pytest.raises(KeyError, match="has not published 'It' to this bot, only 'it', 'route'"):
        told["It"]


def test_what_is_published_to_some_never_reaches_the_records_of_others():
    scene, mode, red, _ = scene_of(size=2)
    ours, theirs = (scene._match.squads[side].records for side in ("red", "blue"))
    mode.publish(open=1)
    scene.step()
    before = ours.published, theirs.published
    mode.publish(open=1)
    scene.step()
    assert ours.published is before[0]
    mode.publish("red", secret="ours")
    mode.publish([red], secret="mine")
    scene.step()
    assert [bot.published["secret"] for bot in scene.red] == ["mine", "ours"]
    assert theirs.published is before[1]
    assert theirs.published == ({"open": 1},) * 2


def test_a_bot_has_what_was_published_at_the_start_in_its_first_hook():
    class Early(Puppet):
        def on_start(self):
            self.first = dict(self.published)

    kind = type("Telling", (ft.GameMode,), {"on_start": lambda self: self.publish(word="go")})
    assert yard(Early, mode=kind).red[0].first == {"word": "go"}
    assert yard(Early).red[0].first == {}


def loop():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (lambda mode, red: mode.score("green", 1), "'green' is neither a player nor a side"),
        (lambda mode, red: mode.score(red.id, 1), "neither a player nor a side"),
        (lambda mode, red: mode.score("red", float("nan")), "the amount must be from"),
        (lambda mode, red: mode.end("nobody"), "neither a player nor a side"),
        (lambda mode, red: mode.publish(what=len), "what holds <built-in function len>"),
        (lambda mode, red: mode.publish(what=loop()), "what is too large to publish"),
        (lambda mode, red: mode.publish(what=float("inf")), "no finite number"),
        (lambda mode, red: mode.publish({"hill": 1}), "'hill' is neither"),
        (lambda mode, red: mode.add_zone("a", (1, 2), 5), "expected a place"),
        (lambda mode, red: mode.add_zone("a", OPEN, -5), "radius must be from 0"),
        (lambda mode, red: mode.add_marker("a", OPEN, side="rde"), "there is no side 'rde'"),
        (lambda mode, red: [mode.add_target(str(n), OPEN, 1) for n in range(17)], "16 may be targets"),
        (lambda mode, red: mode.remove_item(99), "no item spot 99"),
        (lambda mode, red: red.give("flak"), "Did you mean 'flak_"),
        (lambda mode, red: red.move_to((9000, 0, 0)), "nobody can stand at"),
        (lambda mode, red: setattr(red, "score", 0.5), "must be a whole number"),
        (lambda mode, red: setattr(red, "speed", 0), "speed must be from 0.1 to 3"),
        (lambda mode, red: setattr(red, "helth", 5), "no attribute 'helth'"),
    ],
)
def test_a_slip_is_named_with_its_line_and_is_no_teams_fault(slip, complaint):
    kind = mode_with(on_tick=lambda self, seconds: slip(self, self.named("red-1")))
    with pytest.raises(ft.UserCodeError, match=complaint) as caught:
        yard(mode=kind)
    place = f"{__file__}:{slip.__code__.co_firstlineno}"
    assert str(caught.value).startswith(f"{place}: the mode Trial failed at 0.25 s of game time")
    assert caught.value.side is None
