"""What holds on every tick of one recorded fight, and of a spell of nonsense after it."""

import itertools
import math
import random
from typing import NamedTuple

import pytest
from support.contract_pilot import heading

from fireteam.game.events import Kill, Spawned
from fireteam.game.settings import SIDES

FIGHT, NONSENSE = 120, 60  # game seconds
SLACK = 0.1  # radians by which a world may round the edge of the view


class Tick(NamedTuple):
    time: float
    percepts: dict
    asked_again: dict


@pytest.fixture(scope="module")
def match(playing):
    """The pilot of a finished match, with its `ticks`."""
    dice = random.Random(1)
    with playing(size=3, skill=5, minutes=(FIGHT + NONSENSE) / 60) as pilot:
        world, pilot.ticks = pilot.world, []
        while not world.over and len(pilot.ticks) < 10_000:
            pilot.ticks.append(Tick(world.time, dict(pilot.percepts), dict(world.percepts())))
            pilot.step(pilot.brawl(dice) if world.time < FIGHT else pilot.nonsense(dice))
        pilot.tallies = world.tallies()
        yield pilot


def percepts(match):
    return [percept for tick in match.ticks for percept in tick.percepts.values()]


def sightings(match):
    found = [(percept.me, player) for percept in percepts(match) for player in percept.players]
    assert len(found) > 100
    return found


def test_a_world_has_the_capabilities_that_its_row_claims(match, claimed):
    assert match.world.capabilities == claimed
    assert (match.level.terrain is not None) == claimed.geometry
    assert (match.world.digest() is not None) == claimed.repeatable


def test_the_briefing_is_whole(match):
    rules, level = match.rules, match.level
    assert [seat.id for seat in match.roster] == list(range(6))
    assert sorted(seat.side for seat in match.roster) == sorted(SIDES * 3)
    assert len(rules.skills) == 8
    assert set(level.bases) == set(SIDES)
    assert [spot.id for spot in level.spots] == list(range(len(level.spots)))
    assert {spot.type for spot in level.spots} <= set(rules.items)
    assert set(rules.start_weapons) <= set(rules.weapons) <= set(rules.items)
    modes = [mode for weapon in rules.weapons.values() for mode in weapon.modes]
    assert {mode.ammo for mode in modes if mode.ammo_cost} <= set(rules.max_ammo)
    assert math.isfinite(level.distance(level.bases["red"], level.bases["blue"]))


def test_time_advances_up_to_the_limit(match):
    assert all(earlier.time < later.time for earlier, later in itertools.pairwise(match.ticks))
    assert all(p.time == pytest.approx(t.time, abs=1) for t in match.ticks for p in t.percepts.values())
    assert match.world.over
    assert match.world.time == pytest.approx(FIGHT + NONSENSE, abs=1)


def test_asking_again_gives_the_same_percepts(match):
    assert all(tick.percepts == tick.asked_again for tick in match.ticks)


def test_own_state_stays_within_the_rules(match):
    rules = match.rules
    for tick in match.ticks:
        for id, percept in tick.percepts.items():
            me = percept.me
            assert (me.id, me.side) == (id, match.roster[id].side)
            assert all(map(math.isfinite, (*me.position, *me.velocity, me.yaw)))
            assert 0 < me.health <= rules.max_health
            assert 0 <= me.armor <= rules.max_armor
            assert 0 <= me.adrenaline <= rules.max_adrenaline
            assert me.weapon in me.weapons
            assert set(me.weapons) <= set(rules.weapons)
            assert set(me.ammo) <= set(rules.max_ammo)
            assert min(me.ammo.values()) >= 0


def test_players_are_seen_only_in_the_view_cone(match):
    for me, player in sightings(match):
        offset, half = player.position - me.position, math.acos(match.rules.skills[5].view_cosine)
        assert player.id != me.id
        assert offset.length < match.rules.sight_range + match.rules.movement.half_height
        assert offset.flat().dot(heading(me.yaw)) >= math.cos(half + SLACK) * offset.flat().length


@pytest.mark.needs("geometry")
def test_nothing_is_seen_through_a_wall(match):
    body = match.rules.movement

    def in_line(me, position):
        points = (position.raised(share * body.half_height) for share in (0, 0.9, 0.5, 1, -0.5))
        return any(match.level.can_see(me.position.raised(body.eye_height), point) for point in points)

    assert all(in_line(me, player.position) for me, player in sightings(match))
    for percept in percepts(match)[::7]:
        spots = [match.level.spots[id] for id in (*percept.stocked_spots, *percept.empty_spots)]
        flags = [flag for flag in percept.flags.values() if flag.visible and flag.holder is None]
        things = (*spots, *flags, *percept.loose_items, *percept.projectiles)
        assert all(in_line(percept.me, thing.position) for thing in things)


def test_a_player_in_view_is_alive_and_where_it_says_it_is(match):
    for tick in match.ticks:
        for player in (player for percept in tick.percepts.values() for player in percept.players):
            own = tick.percepts[player.id].me
            assert (player.side, player.weapon, player.has_flag) == (own.side, own.weapon, own.has_flag)
            assert player.position.distance(own.position) < match.rules.movement.run_speed / 4


@pytest.mark.uses("sounds")
def test_sounds_carry_no_further_than_the_rules_say(match):
    distances = [s.position.distance(p.me.position) for p in percepts(match) for s in p.sounds]
    assert 0 < max(distances) < match.rules.hearing_range + 2 * match.rules.movement.half_height


def test_no_spot_is_both_stocked_and_empty(match):
    assert any(percept.stocked_spots for percept in percepts(match))
    assert not any(set(percept.stocked_spots) & set(percept.empty_spots) for percept in percepts(match))


def test_a_flag_away_from_home_is_placed_only_by_sight(match):
    for percept in percepts(match):
        assert set(percept.flags) == set(percept.scores) == set(SIDES)
        for flag in percept.flags.values():
            if flag.state != "home" and not flag.visible:
                assert flag.position is flag.holder is None
            assert flag.holder in (None, percept.me.id, *(player.id for player in percept.players))


def test_every_death_is_told_and_tallied_and_followed_by_a_spawn(match):
    assert sum(tally.frags for tally in match.tallies) > 0
    for seat, tally in zip(match.roster, match.tallies, strict=True):
        own = [
            type(event)
            for event in match.told(seat.id, Kill | Spawned)
            if isinstance(event, Spawned) or event.victim == seat.id
        ]
        assert own == [Spawned, *[Kill, Spawned] * own.count(Kill)]
        assert tally.deaths == own.count(Kill) + (seat.id not in match.percepts)
        assert tally.hits <= tally.shots
