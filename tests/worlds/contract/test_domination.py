"""Points: who owns them, what they pay, and who knows where they are."""

import pytest

from fireteam.game.events import Kill, PointTaken
from fireteam.game.orders import Move, Respawn


def owners(pilot, id):
    return {name: point.owner for name, point in pilot.percepts[id].points.items()}


@pytest.mark.plays("dom")
def test_a_touch_takes_a_point_which_pays_until_the_other_side_touches_it(playing, dom_map):
    with playing(mode="dom", map=dom_map) as pilot:
        red, blue, world, places = pilot.red, pilot.blue, pilot.world, pilot.level.points
        name = min(places, key=lambda name: pilot.level.distance(pilot.me(red).position, places[name]))
        assert owners(pilot, red) == dict.fromkeys(["point1", "point2", "point3"])
        assert {name: point.position for name, point in pilot.percepts[red].points.items()} == places

        pilot.travel(red, places[name], lambda: pilot.told(blue, PointTaken))
        assert pilot.me(red).position.distance(places[name]) < pilot.rules.movement.run_speed / 2
        assert pilot.told(blue, PointTaken) == pilot.told(red, PointTaken) == [PointTaken(name, "red")]
        assert owners(pilot, blue) == dict.fromkeys(places) | {name: "red"}

        pilot.order(red, Respawn())  # nobody has to stay, and a death costs nothing
        pilot.wait(30)
        assert pilot.told(red, Kill)
        paid = (30 - pilot.rules.point_delay) * pilot.rules.point_rate
        assert dict(world.scores) == {"red": pytest.approx(paid, abs=1), "blue": 0}

        pilot.travel(blue, places[name], lambda: owners(pilot, red)[name] == "blue")
        pilot.order(blue, Move())
        before = world.scores["red"]
        pilot.wait(10)
        assert world.scores["red"] == before
        assert world.scores["blue"] > 0
        assert world.tallies()[red].points_taken == 1 <= world.tallies()[blue].points_taken


@pytest.mark.plays("ddom")
def test_holding_both_points_scores_and_then_they_rest(playing, dom_map):
    with playing(mode="ddom", map=dom_map) as pilot:
        red, world, rules = pilot.red, pilot.world, pilot.rules
        assert len(pilot.level.points) == 2
        for name, place in pilot.level.points.items():
            pilot.travel(red, place, lambda name=name: owners(pilot, red)[name] == "red")
        held_at = world.time
        pilot.order(red, Respawn())
        pilot.until(lambda: world.scores["red"], 30)
        assert world.time - held_at == pytest.approx(rules.point_hold_seconds, abs=1)
        assert pilot.told(pilot.blue, PointTaken) == [PointTaken(name, "red") for name in pilot.level.points]
        for resting in (True, False):
            pilot.wait(rules.point_rest_seconds * 0.7)
            points = pilot.percepts[red].points.values()
            assert [(point.owner, point.resting) for point in points] == [(None, resting)] * 2
        assert (dict(world.scores), world.tallies()[red].points_taken) == ({"red": 1, "blue": 0}, 2)


@pytest.mark.plays("dom")
def test_hidden_points_are_not_in_the_level_and_have_a_place_only_while_in_view(playing, dom_map, claimed):
    with playing(mode="dom", map=dom_map, points_known=False) as pilot:
        red, level, seen = pilot.red, pilot.level, {}
        assert level.points == {}

        def look():
            points = pilot.percepts[red].points.values() if red in pilot.percepts else ()
            for point in points:
                assert point.visible == (point.position is not None)
                if point.visible:
                    eye = pilot.me(red).position.raised(pilot.rules.movement.eye_height)
                    assert level.can_see(eye, point.position) or not claimed.geometry
                    seen[point.name] = point.position
            return seen

        assert len(look()) < len(pilot.percepts[red].points) == 3
        for node in level.graph.nodes[::7]:
            if not seen and level.distance(pilot.me(red).position, node) < float("inf"):
                give_up = pilot.world.time + 20
                pilot.travel(red, node, lambda give_up=give_up: look() or pilot.world.time > give_up)
        name, place = next(iter(seen.items()))
        pilot.travel(red, place, lambda: look() and PointTaken(name, "red") in pilot.told(red, PointTaken))


@pytest.mark.needs("cheats")
def test_cheats_tell_where_hidden_points_are_and_hand_them_over(playing, dom_map):
    with playing(mode="dom", map=dom_map, points_known=False) as pilot:
        cheats = pilot.world.cheats()
        cheats.set_point("point1", "blue")
        cheats.place(pilot.red, cheats.point_places()["point2"])
        pilot.step()
        assert owners(pilot, pilot.blue) == {"point1": "blue", "point2": "red", "point3": None}
