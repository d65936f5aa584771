import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import Puppet, once, yard

import fireteam as ft

SOUTH, NORTH = ft.Vec(0, -1000, 44), ft.Vec(0, 1000, 44)  # the yard's wall runs from x = -600 to 600


@pytest.fixture(scope="module")
def level():
    with yard() as scene:
        return scene.level


def placed(at, **settings):
    scene = yard(**settings)
    scene.place("red-1", at, facing=ft.Vec(*at) + ft.Vec(0, 100, 0))
    scene.step()
    return scene, scene.red[0]


def test_a_ray_gives_the_wall_s_place_and_normal(level):
    ray = level.ray(SOUTH, NORTH)
    assert (ray.hit, ray.normal) == (True, (0, -1, 0))
    assert (ray.end.y, ray.distance) == pytest.approx((-30, 970), abs=0.1)
    assert level.ray(SOUTH, (0, -500, 44)) == (False, (0, -500, 44), 500, (0, 0, 0))


points = st.tuples(st.integers(-1500, 1500), st.integers(-2200, 2200), st.integers(-100, 1000))


@given(points, points)
def test_a_ray_hits_exactly_where_sight_is_blocked(level, start, end):
    assert level.ray(start, end).hit != level.can_see(start, end)


def test_feelers_turn_with_the_bot():
    _, bot = placed(SOUTH)
    assert bot.tactics.feel(5000).distance == pytest.approx(970, abs=1)
    assert bot.tactics.feel(5000, yaw=math.pi / 2).end.x == pytest.approx(-1200, abs=1)
    assert bot.tactics.feel(5000, pitch=-math.pi / 2).normal == (0, 0, 1)


def test_a_bot_that_runs_to_cover_is_no_longer_seen():
    scene, bot = placed((750, -300, 44))
    scene.place("blue-1", (0, -1400, 44))
    scene.blue[0].script = lambda enemy: enemy.face(bot.position)
    scene.step(4)
    assert scene.blue[0].enemies.visible
    assert bot.tactics.cover(scene.blue[0].position, within=50) is None
    cover = bot.tactics.cover(scene.blue[0].position)
    assert bot.route_length(cover) < 1000
    once(bot, lambda bot: bot.go_to(cover))
    scene.run(4)
    assert not scene.blue[0].enemies.visible


def test_cover_holds_against_every_threat():
    _, bot = placed((750, -300, 44))
    threats = [(0, -200, 44), (1000, -300, 44)]
    cover = bot.tactics.cover(*threats)
    assert not any(bot.level.can_see(threat, cover) for threat in threats)
    assert bot.tactics.cover((750, 1000, 44)) != bot.position == bot.tactics.cover((0, 200, 44))


def test_a_vantage_sees_past_the_wall():
    _, bot = placed((0, -200, 44))
    place = bot.tactics.vantage((0, 200, 44))
    assert abs(place.x) > 600 or place.y > 0
    assert place in bot.tactics.places_in_view((0, 200, 44))
    assert all(abs(node.x) > 600 for node in bot.tactics.places_in_view((0, 200, 44)) if node.y < 0)


@pytest.mark.parametrize("gap", [-1, 1])
def test_a_bot_takes_the_gap_that_it_does_not_avoid(gap):
    scene, bot = placed((300 * gap, -1000, 44))
    trail = []
    once(bot, lambda bot: (bot.go_to((300 * gap, 1000, 44)), bot.tactics.avoid((900 * gap, 0, 44), 500)))
    scene.step()
    assert scene.run(20, until=lambda: trail.append(bot.position) or bot.position.y > 900)
    crossing = next(b for a, b in itertools.pairwise(trail) if a.y < 0 <= b.y)
    assert crossing.x * gap < -600


def test_closed_links_leave_no_way_until_they_are_opened():
    _, bot = placed(SOUTH)
    bot.go_to(NORTH)
    bot.tactics.weigh_links(lambda link: math.inf if link.start.y < 0 <= link.end.y else 1)
    assert (bot.destination, bot.tactics.route(NORTH), bot.go_to(NORTH)) == (None, None, False)
    bot.tactics.weigh_links(None)
    links = bot.tactics.route(NORTH)
    assert all(a.end == b.start for a, b in itertools.pairwise(links))
    assert links[0].start.y < 0 < links[-1].end.y


@pytest.mark.parametrize("factor", [0, -1, math.nan, None])
def test_a_factor_that_would_break_the_search_is_refused(factor):
    _, bot = placed(SOUTH)
    with pytest.raises((ValueError, TypeError), match="factor"):
        bot.tactics.weigh_links(lambda link: factor)


def test_a_follower_keeps_its_station():
    scene, leader = placed((0, -1700, 44), size="2:0")
    scene.red[1].script = lambda bot: bot.teammates and bot.tactics.follow(bot.teammates[0], 200, math.pi / 2)
    once(leader, lambda bot: bot.go_to((0, -400, 44)))
    scene.run(8)
    left = ft.Vec(-math.sin(leader.me.yaw), math.cos(leader.me.yaw), 0) * 200
    assert scene.red[1].distance_to(leader.position + left) < 60


def test_a_taboo_runs_out_by_the_game_clock():
    scene, bot = placed(SOUTH)
    taboo, item = bot.tactics.taboo, bot.items.nearest()
    taboo.add(item, 2)
    taboo.add("for good")
    scene.run(1)
    assert item in taboo
    assert taboo.seconds_left(item) == pytest.approx(1)
    scene.run(1.5)
    assert (item in taboo, "for good" in taboo) == (False, True)


def test_a_bot_may_have_tactics_of_its_own():
    class Older(Puppet):
        def on_start(self):
            self.tactics = "rush"

    assert yard(Older).red[0].tactics == "rush"
