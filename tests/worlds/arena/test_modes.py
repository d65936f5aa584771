"""Flags, scores, spawning, and fairness."""

import collections
import itertools

import pytest
from pytest import approx
from support.contract_pilot import walk
from support.firing_range import BLUE, RED, RED_2, STEP, Range, at

from fireteam.common.errors import InputError
from fireteam.game.events import FlagChanged, Spawned
from fireteam.game.orders import Move, Respawn, Shoot

RED_BASE, BLUE_BASE = at(0, -1800), at(0, 1800)


def touch(scene, id, position):
    scene.place(id, position)
    scene.wait(0.3)


def changes(scene):
    return [(event.side, event.change) for event in scene.told(RED, FlagChanged)]


def test_a_capture_needs_the_own_flag_at_home():
    scene = Range(size=2)
    scene.cheats.place_flag("red", at(500))
    touch(scene, RED, BLUE_BASE)
    touch(scene, RED, RED_BASE)
    assert (scene.me().has_flag, scene.world.scores["red"]) == (True, 0)
    touch(scene, RED_2, at(500))
    assert changes(scene)[1:] == [("blue", "taken"), ("red", "returned"), ("blue", "captured")]
    assert (scene.me().has_flag, scene.percept().scores) == (False, {"red": 1, "blue": 0})
    assert scene.world.tallies()[RED_2].flags_returned == 1


@pytest.mark.parametrize(("dropped", "radius"), [(False, 48), (True, 24)])
def test_a_dropped_flag_is_smaller(dropped, radius):
    scene = Range()
    if dropped:
        scene.cheats.place_flag("blue", BLUE_BASE)
    for offset, taken in ((radius + 26, False), (radius + 24, True)):
        touch(scene, RED, at(offset, 1800))
        assert scene.me().has_flag == taken


def test_a_carrier_keeps_its_speed_and_drops_the_flag_near_where_it_dies():
    scene = Range()
    scene.cheats.place_flag("blue", RED)
    scene.order(RED, Move((walk(at(0), at(1500)),)))
    scene.wait(1)
    last = scene.me()
    assert last.velocity.length == approx(440)
    scene.place(BLUE, at(-500))
    scene.order(RED, Respawn())
    assert scene.percept(BLUE).flags["blue"].position.distance(last.position) < 200
    assert scene.until(lambda: scene.percept(BLUE).flags["blue"].state == "home", 30) == approx(25, abs=0.1)


def test_a_flag_lost_in_a_deadly_place_returns_at_once():
    scene = Range()
    scene.cheats.place_flag("red", BLUE)
    touch(scene, BLUE, at(1200, 1200))
    assert [change for _, change in changes(scene)] == ["taken", "dropped", "returned"]


def test_a_carrier_is_known_only_to_those_who_see_it():
    scene = Range()
    scene.cheats.place_flag("red", BLUE)
    for x, position, holder in ((500, at(500), BLUE), (-500, None, None)):
        scene.place(BLUE, at(x))
        flag = scene.percept().flags["red"]
        assert (flag.state, flag.position, flag.holder) == ("taken", position, holder)


def test_a_flag_returned_in_the_step_in_which_another_touches_it_is_not_taken_from_afar():
    outcomes = set()
    for seed in range(10):
        scene = Range(seed=seed)
        scene.cheats.place_flag("red", at(40))
        scene.place(BLUE, at(80))
        scene.step()
        outcomes.add(tuple(change for _, change in changes(scene)[1:]))
    assert outcomes == {("returned",), ("taken",)}


def test_two_who_return_a_flag_together_capture_nothing_from_afar():
    for seed in range(10):
        scene = Range(size=2, seed=seed)
        scene.cheats.place_flag("blue", RED)
        scene.cheats.place_flag("red", at(40))
        scene.place(RED_2, at(80))
        scene.step()
        assert (scene.world.scores["red"], scene.percept().flags["red"].state) == (0, "home")


def test_kills_score_nothing_in_capture_the_flag():
    scene = Range()
    scene.kill(BLUE)
    assert (scene.world.scores, scene.world.tallies()[RED].frags) == ({"red": 0, "blue": 0}, 1)


@pytest.mark.parametrize("mode", ["dm", "tdm"])
def test_a_kill_scores_one_and_a_suicide_or_an_accident_loses_one(mode):
    scene = Range(mode=mode)
    scene.kill(BLUE)
    assert (scene.world.scores, scene.percept().flags) == ({"red": 1, "blue": 0}, {})
    touch(scene, BLUE, at(1200, 1200))
    scene.order(RED, Respawn())
    assert scene.world.scores == {"red": 0, "blue": -1}
    with pytest.raises(InputError, match="no flags"):
        scene.cheats.place_flag("red", None)


def test_a_team_kill_loses_a_point():
    scene = Range(mode="tdm", size=2, friendly_fire=1)
    scene.kill(RED_2)
    assert (scene.world.scores, scene.world.tallies()[RED].frags) == ({"red": -1, "blue": 0}, 0)


def test_a_match_ends_on_the_step_that_reaches_the_score_limit():
    scene = Range(mode="dm", score_limit=1, tick=2)
    scene.kill(BLUE)
    assert (scene.world.over, scene.time) == (True, STEP)


def test_the_last_tick_is_cut_short_at_the_time_limit():
    scene = Range(minutes=0.05, tick=2)
    assert scene.until(lambda: scene.world.over) == 3


def test_a_bot_cannot_write_the_score():
    scene = Range()
    scene.percept().scores["red"] = 99
    scene.step()
    assert scene.world.scores["red"] == scene.percept().scores["red"] == 0


@pytest.mark.parametrize(("mode", "ends"), [("ctf", {-1900}), ("tdm", {-1900, 1900})])
def test_the_dead_return_within_a_second_and_a_half_at_their_own_end_in_ctf(mode, ends):
    scene, delays, places = Range(mode=mode), [], []
    scene.place(BLUE, at(0))
    for _ in range(40):
        scene.order(RED, Respawn())
        delays.append(STEP + scene.until(lambda: scene.alive(RED)))
        places.append(scene.me().position)
    assert 0.45 <= min(delays) < 0.65 < 1.25 < max(delays) < 1.51
    assert {place.y for place in places} == ends
    assert mode != "ctf" or all(a != b for a, b in itertools.pairwise(places))


def test_a_player_waits_while_somebody_stands_on_every_spawn():
    scene = Range(size="1:4")
    scene.wait(1)  # after two seconds it would take the floor beside one
    (waiting,) = [id for id in range(5) if not scene.alive(id)]
    scene.place(next(id for id in range(1, 5) if id != waiting), at(500))
    scene.step()
    assert scene.told(waiting, Spawned) == [Spawned()]


def winners(set_scene, won):
    count = collections.Counter()
    for seed in range(200):
        scene = Range(seed=seed)
        scene.step(set_scene(scene))
        count.update(id for id in (RED, BLUE) if won(scene, id))
    return count


def test_neither_colour_nor_seat_shoots_first():
    def duel(scene):
        scene.place(BLUE, at(100), 3.14)
        for id in (RED, BLUE):
            scene.vitals(id, health=1)
        return {RED: [Shoot(BLUE)], BLUE: [Shoot(RED)]}

    count = winners(duel, Range.alive)
    assert count.total() == 200
    assert 80 <= count[RED] <= 120


def test_neither_colour_nor_seat_gets_a_contested_item():
    def contest(scene):
        scene.place(BLUE, at(80))
        scene.cheats.place_item("super_health", at(40))

    count = winners(contest, lambda scene, id: scene.me(id).health > 100)
    assert count.total() == 200
    assert 80 <= count[RED] <= 120
