"""What each order does, and for how long."""

import pytest
from support.contract_pilot import heading, walk

from fireteam.game.events import Damaged, Hit, Kill, PickedUp, Spawned
from fireteam.game.orders import Dodge, Face, Jump, Move, Respawn, Shoot, StartCombo, Switch
from fireteam.physics.movement import LinkKind, Motion

UNDER_WAY = (Motion.MOVING, Motion.WAITING)


def long_way(duel):
    return Move(duel.route(duel.red, duel.level.bases["blue"]))


def ahead(duel):
    me = duel.me(duel.red)
    return me.position + heading(me.yaw) * duel.rules.movement.run_speed


def shots(duel):
    return duel.world.tallies()[duel.red].shots


def fetch_a_weapon(duel):
    owned = duel.me(duel.red).weapons
    spot = duel.nearest_spot(duel.red, lambda name, item: item.category == "weapon" and name not in owned)
    duel.travel(duel.red, spot.position, lambda: spot.type in duel.me(duel.red).weapons)
    duel.order(duel.red, Move())
    return spot


def test_a_new_life_is_as_the_rules_say(duel):
    me, rules = duel.me(duel.red), duel.rules
    assert set(rules.start_weapons) <= set(me.weapons)
    assert me.weapon == rules.start_weapons[-1]
    assert rules.start_health * 0.9 <= me.health <= rules.start_health  # some games let a surplus decay
    assert (me.motion, me.firing, me.has_flag, me.on_ground) == (Motion.IDLE, False, False, True)


def test_a_move_stands_until_it_arrives(duel):
    move = long_way(duel)
    duel.order(duel.red, move)
    assert duel.me(duel.red).motion in UNDER_WAY
    done = []
    while (me := duel.me(duel.red)).motion in UNDER_WAY and len(done) < 1000:
        done.append(me.links_done)
        duel.step()
    assert (me.motion, me.links_done) == (Motion.ARRIVED, len(move.links))
    assert done == sorted(done)
    assert me.position.distance(move.links[-1].end) < duel.rules.movement.run_speed / 2


def test_a_move_that_cannot_be_made_fails(duel):
    here = duel.me(duel.red).position
    duel.order(duel.red, Move((walk(here, here.raised(100 * duel.rules.movement.half_height)),)))
    duel.until(lambda: duel.me(duel.red).motion not in UNDER_WAY, 10)
    assert duel.me(duel.red).motion == Motion.FAILED


def test_an_empty_move_stops(duel):
    duel.order(duel.red, long_way(duel))
    duel.wait(0.5)
    assert duel.me(duel.red).velocity.length > duel.rules.movement.run_speed / 4
    duel.order(duel.red, Move())
    duel.wait(1.5)
    assert duel.me(duel.red).motion == Motion.IDLE
    assert duel.me(duel.red).velocity.length < 1


def test_the_later_of_two_orders_wins(duel):
    start = duel.me(duel.red).position
    duel.order(duel.red, long_way(duel), Move())
    duel.wait(1)
    assert duel.me(duel.red).position.distance(start) < 1


def test_a_jump_happens_once(duel):
    start = duel.me(duel.red).position
    duel.order(duel.red, Jump())
    duel.until(lambda: duel.me(duel.red).position.z > start.z + 1, 0.5)
    duel.wait(1.5)
    for _ in range(8):
        duel.step()
        assert duel.me(duel.red).on_ground


@pytest.mark.uses("facing a place on the run")
def test_a_face_order_holds_while_the_legs_run(duel):
    me = duel.me(duel.red)
    behind = -heading(me.yaw)
    duel.order(duel.red, Face(me.position + behind * 1e6), long_way(duel))
    duel.wait(1.5)
    assert heading(duel.me(duel.red).yaw).dot(behind) > 0.99
    assert duel.me(duel.red).position.distance(me.position) > duel.rules.movement.radius


def test_a_shoot_order_stands_and_uses_ammunition_until_it_is_ended(duel):
    me = duel.me(duel.red)
    mode, before = duel.rules.weapons[me.weapon].modes[0], shots(duel)
    duel.order(duel.red, Shoot(ahead(duel)))
    duel.wait(1 + 3 * mode.refire)
    assert duel.me(duel.red).firing
    duel.order(duel.red, Shoot())
    duel.wait(1)
    fired = shots(duel) - before
    duel.wait(1)
    assert shots(duel) - before == fired >= 3
    assert me.ammo[mode.ammo] - duel.me(duel.red).ammo[mode.ammo] == fired * mode.ammo_cost
    assert not duel.me(duel.red).firing


@pytest.mark.parametrize("kind", ["jump", "dodge", "switch", "combo"])
def test_a_one_off_order_leaves_standing_orders_alone(duel, kind):
    me, move = duel.me(duel.red), long_way(duel)
    first_walk = next(link for link in move.links[1:] if link.kind == LinkKind.WALK)
    one_off = {
        "jump": Jump(),
        "dodge": Dodge(first_walk.end - me.position),
        "switch": Switch(me.weapon),
        "combo": StartCombo(next(iter(duel.rules.combos), "none")),
    }[kind]
    duel.order(duel.red, move, Shoot(me.position + heading(me.yaw) * 1e6))
    duel.order(duel.red, one_off)
    duel.wait(0.5)
    before = shots(duel)
    duel.wait(0.5)
    assert duel.me(duel.red).motion in UNDER_WAY
    assert shots(duel) > before


def test_the_dead_get_no_percept_and_come_back_without_orders(duel):
    deaths = duel.world.tallies()[duel.red].deaths
    duel.order(duel.red, long_way(duel), Shoot(ahead(duel)), Face(ahead(duel)))
    duel.order(duel.red, Respawn())
    duel.until(lambda: duel.red not in duel.percepts, 1)
    duel.until(lambda: duel.red in duel.percepts, 10)
    born, before = duel.me(duel.red), shots(duel)
    duel.wait(2)
    me = duel.me(duel.red)
    assert (me.motion, shots(duel)) == (Motion.IDLE, before)
    assert (me.position - born.position).flat().length < 1
    assert heading(me.yaw).dot(heading(born.yaw)) > 0.999
    assert duel.world.tallies()[duel.red].deaths == deaths + 1
    assert [type(e) for e in duel.told(duel.red, Kill | Spawned)] == [Kill, Spawned]
    assert [(kill.victim, kill.cause) for kill in duel.told(duel.blue, Kill)] == [(duel.red, "suicide")]


def test_a_bot_holds_its_fire_at_a_player_out_of_view(duel):
    assert not duel.sees(duel.red, duel.blue)
    before = shots(duel)
    duel.order(duel.red, Shoot(duel.blue))
    duel.wait(2)
    assert shots(duel) == before


def test_shooting_hurts_and_kills_and_both_are_told(duel):
    red, blue = duel.red, duel.blue
    duel.meet(red, blue)
    health, before = duel.me(blue).health, duel.world.tallies()
    duel.order(red, Shoot(blue))
    duel.until(lambda: duel.told(blue, Damaged), 10)
    weapon, blow = duel.me(red).weapon, duel.told(blue, Damaged)[0]
    assert duel.me(blue).health <= health - blow.amount < health
    assert blow.attacker == red
    assert blow.direction.dot((duel.me(red).position - duel.me(blue).position).unit()) > 0.7
    duel.until(lambda: duel.told(red, Kill), 30)
    assert duel.told(red, Kill) == [Kill(blue, red, weapon)]
    assert {hit.victim for hit in duel.told(red, Hit)} == {blue}
    assert sum(hit.amount for hit in duel.told(red, Hit)) >= 0.8 * health
    after = duel.world.tallies()
    assert (after[red].frags, after[blue].deaths) == (before[red].frags + 1, before[blue].deaths + 1)
    assert 0 < after[red].hits - before[red].hits <= after[red].shots - before[red].shots


@pytest.mark.uses("sounds")
def test_a_player_behind_is_heard_but_not_seen_or_named(duel):
    red, blue = duel.red, duel.blue
    duel.meet(red, blue)
    assert duel.sees(blue, red)
    duel.order(blue, Face(duel.me(blue).position * 2 - duel.me(red).position))
    duel.wait(1.5)
    duel.order(red, Shoot(blue))
    duel.until(lambda: duel.told(blue, Damaged), 10)
    assert not duel.sees(blue, red)
    assert duel.told(blue, Damaged)[0].attacker is None
    assert "shot" in [sound.kind for sound in duel.percepts[blue].sounds]


def test_a_weapon_is_picked_up_with_ammunition_and_can_be_switched_to(duel):
    spot = fetch_a_weapon(duel)
    assert (spot.type, spot.id) in [(event.type, event.spot) for event in duel.told(duel.red, PickedUp)]
    assert duel.me(duel.red).ammo[duel.rules.weapons[spot.type].modes[0].ammo] > 0
    for name in (spot.type, duel.rules.start_weapons[-1]):
        duel.order(duel.red, Switch(name))
        duel.wait(2)
        assert duel.me(duel.red).weapon == name


def test_a_switch_to_a_weapon_not_owned_is_ignored(duel):
    me = duel.me(duel.red)
    duel.order(duel.red, Switch(next(name for name in duel.rules.weapons if name not in me.weapons)))
    duel.wait(2)
    assert duel.me(duel.red).weapon == me.weapon


def test_a_taken_item_leaves_an_empty_spot_and_comes_back(duel):
    red = duel.red
    spot = duel.nearest_spot(red, lambda _, item: item.category == "ammo")
    duel.travel(red, spot.position, lambda: any(e.spot == spot.id for e in duel.told(red, PickedUp)))
    taken_at, graph = duel.world.time, duel.level.graph
    beside = min(
        (link.end for link in graph.links if link.start == graph.nodes[duel.level.spot_nodes[spot.id]]),
        key=lambda end: abs(end.distance(spot.position) - 8 * duel.rules.movement.radius),
    )
    duel.order(red, Move((walk(duel.me(red).position, beside),)), Face(spot.position))
    duel.wait(3)
    assert spot.id in duel.percepts[red].empty_spots
    duel.until(lambda: spot.id in duel.percepts[red].stocked_spots)
    assert duel.world.time - taken_at == pytest.approx(duel.rules.items[spot.type].respawn, abs=2)
