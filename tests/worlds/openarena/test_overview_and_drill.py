"""The overview and the drill on the real server, against the game's own counts."""

from collections import Counter, defaultdict

import pytest

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.game.orders import Respawn, Shoot, Switch
from fireteam.game.overview import Died, Fired, Hurt, Took
from fireteam.match.match import Match
from fireteam.worlds.openarena.protocol import fields

pytestmark = pytest.mark.usefixtures("game")


class Onlooker:
    def __init__(self):
        self.views = []

    def observe(self, overview, orders):
        self.views.append(overview)

    def all(self, kind):
        return [each for view in self.views for each in view.happenings if isinstance(each, kind)]


def match(red="stock", blue="native", also=(), **settings):
    return Match(red, blue, {"world": "openarena", "mode": "dm"} | settings, also=also)


def wounds_dealt(world):
    return [tracker.state[fields.HITS] for tracker in world.trackers]


@pytest.fixture(scope="module")
def melee(game):
    with match(also=["native@4", "stock", "native@2", "native@3"], minutes=2) as played:
        played.observers.append(seen := Onlooker())
        before = wounds_dealt(played.world)
        result = played.play()
        dealt = [after - each for after, each in zip(wounds_dealt(played.world), before, strict=True)]
        return played.world, result, seen, dealt


@pytest.fixture(scope="module")
def practice(game):
    """Each weapon in turn, on a map with a quad damage."""
    with match(map="oa_dm1", minutes=4, spawn_protection=0) as played:
        world, seen = played.world, Onlooker()
        world.drill(0)
        played.observers.append(seen)
        step, weapons = world.step, list(world.briefing.rules.weapons)

        def armed_step(orders):
            weapon = weapons[int(world.time / 20) % len(weapons)]
            step({0: [*(each for each in orders.get(0, ()) if type(each) is not Switch), Switch(weapon)]})

        world.step = armed_step
        played.play()
        step({0: [Shoot()]})
        answers, connection = [], world._session.connections[0]
        connection.on_command = answers.append
        seen.observe(world.overview(), {})
        connection.command("acc")
        step({})
        seen.observe(world.overview(), {})
        numbers = [
            int(word) for word in next(each for each in answers if each.startswith("accs")).split()[1:]
        ]
        return world, seen, numbers


def test_a_free_for_all_gives_each_player_a_side_and_a_score(melee):
    _, result, seen, _ = melee
    assert list(result.score) == ["red", "blue", "green", "gold", "purple", "orange"]
    for id, seat in enumerate(melee[0].briefing.roster):
        deaths = seen.all(Died)
        frags = sum(each.killer == id != each.victim for each in deaths)
        blunders = sum(each.victim == id and each.killer in (id, None) for each in deaths)
        assert result.score[seat.side] == frags - blunders
    assert sum(each.frags for each in result.players) > 10


def test_natives_are_shown_with_their_shots(melee):
    world, _, seen, _ = melee
    shots = Counter(each.player for each in seen.all(Fired))
    assert [shots[id] for id in range(6)] == [tally.shots for tally in world.tallies()]
    assert min(shots[id] for id in range(6)) > 0
    assert {each.id for each in seen.views[0].players} <= {each.player for each in seen.all(Took)}


def test_each_players_wounds_are_as_many_as_the_game_counts(melee):
    """The game leaves out the pellets that follow a fatal one."""
    _, _, seen, dealt = melee
    deaths = {(each.time, each.victim) for each in seen.all(Died)}
    for id, count in enumerate(dealt):
        wounds = [each for each in seen.all(Hurt) if each.attacker == id != each.victim]
        fatal = sum(
            each.cause in ("shotgun", "nailgun") and (each.time, each.victim) in deaths for each in wounds
        )
        assert count - 2 <= len(wounds) <= count + fatal + 2
    assert sum(dealt) > 300


def test_the_last_wound_before_a_death_has_the_killer_and_weapon_of_the_log(melee):
    last, agreed = {}, []
    for each in melee[2].all((Hurt, Died)):
        if isinstance(each, Hurt):
            last[each.victim] = each
        elif each.cause != "suicide":
            wound = last[each.victim]
            agreed.append((wound.time, wound.attacker, wound.cause) == (each.time, each.killer, each.cause))
    assert len(agreed) > 10
    assert agreed.count(False) <= 1


def test_a_bullet_that_hurts_ends_at_its_victim(melee):
    gaps = []
    for view in melee[2].views:
        places = {player.id: player.position for player in view.players}
        ends = {(each.player, each.shot): each.end for each in view.happenings if isinstance(each, Fired)}
        for wound in (each for each in view.happenings if isinstance(each, Hurt) and each.time == view.time):
            if wound.cause == "machinegun" and wound.victim in places:
                gaps.append(ends[wound.attacker, wound.shot].distance(places[wound.victim]))
    assert len(gaps) > 20
    assert sorted(gaps)[len(gaps) * 9 // 10] < 60


def test_each_weapons_shots_and_hits_are_the_games_own(practice):
    """The game does not count a fatal hit of lightning."""
    world, seen, numbers = practice
    weapons = list(world.briefing.rules.weapons)[1:9]  # in the order of the game's figures
    shots, hits = Counter(each.weapon for each in seen.all(Fired) if each.player == 0), defaultdict(set)
    for wound in seen.all(Hurt):
        if wound.attacker == 0 != wound.victim:
            hits[wound.cause].add(wound.shot)
    for weapon, fired, hit in zip(weapons, numbers[::2], numbers[1::2], strict=False):
        assert shots[weapon] == pytest.approx(fired, abs=1), weapon
        fatal = sum(each.killer == 0 and each.cause == weapon == "lightning" for each in seen.all(Died))
        assert len(hits[weapon]) - fatal == pytest.approx(hit, abs=2), weapon
    assert sum(map(len, hits.values())) > 30


def test_a_missile_hurts_after_its_flight_and_no_more_than_its_weapon_can(practice):
    world, seen, _ = practice
    shots, weapons = (
        {(each.player, each.shot): each for each in seen.all(Fired)},
        world.briefing.rules.weapons,
    )
    delays = []
    for wound in (each for each in seen.all(Hurt) if each.cause in weapons.keys() - {"prox_launcher"}):
        shot, mode = shots[wound.attacker, wound.shot], weapons[wound.cause].modes[0]
        assert shot.weapon == wound.cause
        assert 0 < wound.damage <= mode.damage
        assert (shot.end is None) == (mode.kind != "instant")
        assert mode.speed or wound.time == shot.time
        delays.append(wound.time - shot.time)
    assert min(delays) == 0 < 0.2 < max(delays)
    flying = [each for view in seen.views for each in view.missiles if each.weapon == "rocketlauncher"]
    assert flying
    assert all(each.velocity.length == pytest.approx(900, abs=5) for each in flying)


def test_a_drill_has_no_power_ups_and_no_death_by_a_weapon(practice):
    world, seen, _ = practice
    quad = next(spot.id for spot in world.briefing.level.spots if spot.type == "quad")
    assert all(quad in view.empty_spots for view in seen.views)
    assert not any(player.powerup_seconds for view in seen.views for player in view.players)
    assert sum(each.damage for each in seen.all(Hurt) if each.victim == 0 and each.shot) > 500
    assert not [
        each for each in seen.all(Died) if each.victim == 0 and each.cause in world.briefing.rules.weapons
    ]


def test_a_drill_is_only_for_a_teams_bot_and_before_the_match():
    with match() as played:
        with pytest.raises(InputError, match="player 1 is not a bot of a team"):
            played.world.drill(1)
        played.tick()
        with pytest.raises(InputError, match="before the first step"):
            played.world.drill(0)


def test_a_suicide_in_a_duel_is_a_point_for_the_other():
    with match(blue="stock") as played:
        played.world.step({0: [Respawn()]})
        for _ in range(12):
            played.world.step({})
        assert played.world.scores == {"red": 0, "blue": 1}


@pytest.mark.parametrize(
    ("settings", "message"), [({"mode": "ddom"}, "ddom.*--world arena"), ({"log_wire": "w.log"}, "GameBots")]
)
def test_what_belongs_to_other_worlds_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        ft.play("stock", "native", world="openarena", **settings)
