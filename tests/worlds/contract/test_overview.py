"""The overview agrees with the percepts, the tallies and itself, in all that any world can know."""

import itertools
from collections import Counter

import pytest
from support.contract_pilot import heading

from fireteam.game.events import Kill, PickedUp
from fireteam.game.orders import Move, Respawn, Shoot
from fireteam.game.overview import Died, Fired, FlagMoved, Hurt, PointWon, Took


def look_on(pilot):
    """The overviews from now on, one for each step, each with that tick's percepts."""
    views, step = [], pilot.step
    pilot.world.overview()

    def watched_step(given=None):
        step(given)
        views.append((pilot.world.overview(), pilot.percepts))

    pilot.step = watched_step
    return views


def happened(views, kind):
    return [each for view, _ in views for each in view.happenings if isinstance(each, kind)]


@pytest.fixture(scope="module")
def fight(playing):
    """Red walks up to blue and kills it, and then itself."""
    with playing() as pilot:
        pilot.until(lambda: len(pilot.percepts) == 2)
        views = look_on(pilot)
        pilot.meet(pilot.red, pilot.blue)
        pilot.order(pilot.red, Shoot(pilot.blue))
        pilot.until(lambda: pilot.told(pilot.red, Kill), 60)
        pilot.order(pilot.red, Shoot())
        pilot.wait(1)
        pilot.order(pilot.red, Respawn())
        pilot.until(lambda: len(pilot.told(pilot.red, Kill)) == 2, 30)
        pilot.wait(1)
        yield pilot, views


def test_it_shows_every_living_bot_as_the_bot_knows_itself(fight):
    for view, percepts in fight[1]:
        assert {player.id: player for player in view.players} == {
            id: each.me for id, each in percepts.items()
        }


def test_asking_twice_gives_the_same_and_the_time_and_score_are_the_worlds(fight):
    world = fight[0].world
    view = world.overview()
    assert view == world.overview()
    assert (view.time, dict(view.scores)) == (pytest.approx(world.time), dict(world.scores))


def test_happenings_are_in_order_and_within_their_step(fight):
    views = [view for view, _ in fight[1]]
    for before, view in itertools.pairwise(views):
        times = [before.time, *(each.time for each in view.happenings), view.time]
        assert times == pytest.approx(sorted(times), abs=1e-5)


def test_shots_are_numbered_from_one_and_are_those_of_the_tally(fight):
    pilot, views = fight
    shots = happened(views, Fired)
    assert shots
    assert {shot.player for shot in shots} == {pilot.red}
    assert [shot.shot for shot in shots] == list(range(1, pilot.world.tallies()[pilot.red].shots + 1))


def test_a_shot_leaves_its_player_with_the_weapon_in_hand(fight):
    pilot, views = fight
    for view, percepts in views:
        for shot in (each for each in view.happenings if isinstance(each, Fired)):
            me = percepts[shot.player].me
            assert shot.weapon == me.weapon
            assert shot.start.distance(me.position) < 4 * pilot.rules.movement.half_height
            assert shot.end is None or (shot.end - shot.start).dot(heading(me.yaw)) > 0


def test_wounds_follow_their_shots_and_add_up_to_a_death(fight):
    pilot, views = fight
    wounds = [each for each in happened(views, Hurt) if each.attacker == pilot.red != each.victim]
    shots = {shot.shot: shot for shot in happened(views, Fired)}
    assert sum(wound.damage for wound in wounds) >= min(100, pilot.rules.start_health)
    for wound in wounds:
        assert wound.victim == pilot.blue
        assert wound.damage > 0
        if wound.shot is not None:
            assert shots[wound.shot].time <= wound.time
            assert shots[wound.shot].weapon == wound.cause


def test_deaths_are_the_kills_that_bots_are_told_of(fight):
    pilot, views = fight
    deaths = [Kill(each.victim, each.killer, each.cause) for each in happened(views, Died)]
    assert deaths == pilot.told(pilot.red, Kill)
    assert Counter(each.victim for each in deaths) == {pilot.red: 1, pilot.blue: 1}


def test_a_pickup_is_told_and_empties_its_spot(fight):
    pilot, views = fight
    spot = pilot.nearest_spot(pilot.red, lambda _, item: item.category == "ammo")

    def taken():
        return [each for each in pilot.told(pilot.red, PickedUp) if each.spot == spot.id]

    pilot.log[pilot.red][:] = [each for each in pilot.log[pilot.red] if not isinstance(each, PickedUp)]
    pilot.travel(pilot.red, spot.position, taken)
    took = [each for each in happened(views[-2:], Took) if each.spot == spot.id]
    assert [(each.player, each.type) for each in took] == [(pilot.red, spot.type)]
    assert spot.id in views[-1][0].empty_spots
    pilot.order(pilot.red, Move())


def test_a_flag_is_at_home_and_then_with_its_taker(fight):
    pilot, views = fight
    red, base = pilot.red, pilot.level.bases["blue"]
    flag = views[0][0].flags["blue"]
    assert (flag.state, flag.holder) == ("home", None)
    assert flag.position.distance(base) < 1
    pilot.travel(red, base, lambda: red in pilot.percepts and pilot.me(red).has_flag)
    pilot.order(red, Move())
    pilot.wait(1)
    flag, move = views[-1][0].flags["blue"], happened(views, FlagMoved)[-1]
    assert (flag.state, flag.holder, flag.position) == ("taken", red, pilot.me(red).position)
    assert (move.side, move.change) == ("blue", "taken")
    assert move.player in (red, None)


def test_a_point_is_won(playing, dom_map, point_mode):
    with playing(mode=point_mode, map=dom_map) as pilot:
        views, red = look_on(pilot), pilot.red
        pilot.until(lambda: red in pilot.percepts)
        points = pilot.world.overview().points
        assert points.keys() == pilot.level.points.keys()
        name = next(name for name, point in points.items() if point.owner is None)
        pilot.travel(
            red, pilot.level.points[name], lambda: pilot.world.overview().points[name].owner == "red"
        )
        won = happened(views, PointWon)[-1]
        assert (won.point, won.side) == (name, "red")
        assert won.player in (red, None)
