"""The client against exchanges in the form that UT99's own clients read and write."""

import contextlib
import json
import math

import pytest
from support.contract_pilot import walk
from support.paths import SAMPLES
from support.scripted_gamebots99 import LINKS, POINTS, Script99, nearest

from fireteam.common import progress
from fireteam.common.cache import keep
from fireteam.common.errors import InputError
from fireteam.game.events import Damaged, FlagChanged, Kill, PickedUp, PointTaken, Spawned
from fireteam.game.orders import Dodge, Face, Jump, Move, Respawn, Shoot, Switch, Throw
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import LinkKind, Motion
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.gamebots.client.connection.address import parse_address
from fireteam.worlds.gamebots.client.level.graph import make_graph
from fireteam.worlds.gamebots.client.ut99 import chart as charts
from fireteam.worlds.gamebots.client.ut99 import survey
from fireteam.worlds.gamebots.protocol.messages import NFO
from fireteam.worlds.gamebots.protocol.values import Waypoint

SAMPLE = (SAMPLES / "chart-v1.json").read_bytes()
GUN = "INV {Id DOM-M.minigun20} {Class Botpack.minigun2} {Location 400.0,0.0,-20.0} {Reachable True}"
ENEMY = (
    "PLR {Id DOM-M.Bot7} {Name Tamerlane} {Team 1} {Location 300.0,50.0,0.0} {Rotation 0,16384,0} "
    "{Velocity 0.0,0.0,0.0} {Weapon Botpack.UT_FlakCannon} {Reachable True} {Firing 1}"
)


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setattr(charts, "cache_folder", lambda: tmp_path)
    with contextlib.closing(Script99(monkeypatch)) as script:
        yield script


def cache(data, gametype="BotDomination"):
    keep(charts.cache_folder(), charts.cache_name("127.0.0.1", NFO(gametype, "DOM-M")), data)


@pytest.fixture
def charted(server):
    cache(SAMPLE)
    return server


def play(world, *orders, ticks=2):
    """Gives the first bot's events."""
    events = []
    for tick in range(ticks):
        world.step({0: orders} if tick == 0 else {})
        events += world.percepts()[0].events if 0 in world.percepts() else []
    return events


def test_scouts_chart_what_is_out_of_sight_and_leave_before_the_match(server):
    server.on_beat = lambda: [setattr(bot, "sees", [GUN]) for bot in server.bots]
    level = server.open().briefing.level
    assert {(nearest(link.start), nearest(link.end)) for link in level.graph.links} == LINKS
    assert POINTS["PathNode3"] not in level.graph.nodes
    assert level.points == {"point1": POINTS["ControlPoint0"], "point2": POINTS["ControlPoint1"]}
    assert [(spot.type, spot.position) for spot in level.spots] == [("minigun", POINTS["InventorySpot0"])]
    assert [bot.me["Name"] for bot in server.bots] == ["red-1"]
    sent = {line.split()[0] for peer in server.peers for line in peer.heard}
    assert sent == {"INIT", "TURNTO", "GETPATH", "RUNTO", "STOP"}


def test_a_chart_is_made_once_unless_a_new_one_is_asked_for(server):
    for options, chartings in (("", 1), ("", 1), ("chart=new", 2)):
        with contextlib.closing(server.open(options)) as world:
            assert len(world.briefing.level.graph.links) == len(LINKS)
        assert server.names().count("scout-1") == chartings


def test_the_sample_chart_opens(charted):
    level = charted.open().briefing.level
    assert charted.names() == ["red-1"]
    assert level.distance(*level.points.values()) == 3000
    assert [spot.type for spot in level.spots] == ["minigun"]


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"points": {}},
        {"links": {"DOM-M.PathNode0": {"Nowhere": "walk"}}},
        {"dom_points": 7},
        {"bases": {"0": [1e300, 0, 0]}},
        {"bases": {"0": [2e9, 0, 0]}},
        {"points": json.loads(SAMPLE)["points"] | {str(n): [n, 0, 0] for n in range(charts.MAX_NAV_POINTS)}},
    ],
)
def test_a_chart_that_cannot_be_used_is_made_again(server, damage):
    cache(json.dumps(json.loads(SAMPLE) | damage).encode())
    assert len(server.open().briefing.level.graph.links) == len(LINKS)
    assert "scout-1" in server.names()


def test_a_level_that_has_changed_under_its_name_is_charted_again(charted):
    charted.shift = 30
    assert charted.open().briefing.level.points["point2"] == (1230, 1400, 0)


@pytest.mark.parametrize("missed", [{}, {"ControlPoint2": 255}])
def test_a_point_that_the_cached_chart_lacks_is_reported(charted, monkeypatch, capsys, missed):
    monkeypatch.setattr(progress, "EXPLAINED", set())
    charted.owners |= missed
    play(charted.open())
    assert ("The chart lacks a point" in capsys.readouterr().err) == bool(missed)


@pytest.mark.parametrize("options", ["", "chart=new"])
def test_bots_and_scouts_wait_for_a_server_that_waits_for_more_players(charted, options):
    def hold():
        for bot in charted.bots:
            bot.gets_batches = charted.clock > 45

    charted.on_beat = hold
    assert 0 in charted.open(options).percepts()
    assert charted.clock > 45


def test_an_item_that_the_scouts_missed_is_on_the_next_matchs_chart(server):
    with contextlib.closing(server.open()) as world:
        server.bots[0].sees = [GUN]
        play(world)
        assert [item.type for item in world.percepts()[0].loose_items] == ["minigun"]
    assert [spot.type for spot in server.open().briefing.level.spots] == ["minigun"]


@pytest.mark.parametrize(
    ("path", "kinds"),
    [
        ("PathNode0 0 0, PathNode1 300 100", [LinkKind.WALK]),
        ("PathNode0 0 0, PathNode1 100 -200", [LinkKind.DROP]),
        ("LiftExit0 0 0, LiftCenter0 100 0, LiftExit1 200 400", [LinkKind.LIFT]),
        (
            "PathNode0 0 0, Teleporter0 100 0, VisibleTeleporter1 5000 0, PathNode1 5200 0",
            [LinkKind.TELEPORT, LinkKind.WALK],
        ),
    ],
)
def test_the_names_and_heights_in_a_path_tell_how_it_is_travelled(path, kinds):
    chart, steps = charts.Chart(), map(str.split, path.split(","))
    chart.add_path([Waypoint(f"M.{name}", Vec(float(x), 0.0, float(z))) for name, x, z in steps])
    graph = make_graph(chart.as_handshake(NFO(), chart.points), load_rules()[0].movement)
    assert [link.kind for link in graph.links] == kinds
    assert graph.links[-1].end == list(chart.points.values())[-1]


def test_owners_and_scores_come_from_gam_and_count_from_the_joining(charted):
    charted.scores = [10.4, 3.0]
    world = charted.open(points_known=False)
    charted.scores, charted.owners = [12.2, 3.8], {"ControlPoint0": 255, "ControlPoint1": 1}
    assert play(world) == [PointTaken("point2", "blue")]
    percept = world.percepts()[0]
    assert percept.scores == {"red": 2, "blue": 0}
    points = [(point.owner, point.position) for point in percept.points.values()]
    assert points == [(None, POINTS["ControlPoint0"]), ("blue", None)]
    charted.owners["ControlPoint0"] = 1
    play(world, ticks=100)
    assert world.scores == {"red": 2, "blue": 0}  # there is no countdown, as in Double Domination


def test_a_move_is_sent_one_point_at_a_time_and_does_not_halt_on_a_straight(charted):
    world = charted.open()
    start, spot, corner, end = (
        Vec(*POINTS[n]) for n in ("PlayerStart0", "InventorySpot0", "PathNode0", "PathNode1")
    )
    spot = Vec(380.0, 0.0, 0.0)
    world.step({0: [Move((walk(start, spot), walk(spot, corner), walk(corner, end)))]})
    places = []
    while world.percepts()[0].me.motion is Motion.MOVING:
        places.append(world.percepts()[0].me.position)
        world.step({})
    assert world.percepts()[0].me.motion is Motion.ARRIVED
    assert [place.x for place in places if not place.y] == pytest.approx(range(80, 801, 80))
    assert charted.bots[0].news("RUNTO")[-1] == "RUNTO {Location 800.00,700.00,0.00}"


def test_a_player_in_view_is_faced_followed_and_shot(charted):
    world, bot = charted.open(), charted.bots[0]
    bot.sees = [ENEMY]
    play(world)
    (enemy,) = world.percepts()[0].players
    assert (enemy.side, enemy.weapon, enemy.firing, enemy.yaw) == ("blue", "flak_cannon", True, math.pi / 2)
    bot.news()
    play(world, Face(enemy.id))
    bot.sees = [ENEMY.replace("300.0,50.0", "300.0,90.0")]
    play(world)
    assert bot.news() == ["TURNTO {Location 300.00,50.00,0.00}", "TURNTO {Location 300.00,90.00,0.00}"]
    play(world, Shoot(enemy.id), Move((walk(Vec(0, 0, 0), Vec(0, 400, 0)),)))
    assert bot.news() == [
        "STRAFE {Location 0.00,400.00,0.00} {Target DOM-M.Bot7}",
        "SHOOT {Target DOM-M.Bot7} {Alt False}",
    ]
    assert world.percepts()[0].me.firing
    bot.me["CurrentAmmo"] = 27
    bot.say("HIT {Id DOM-M.Bot7} {Damage 17} {DamageType shot}")
    bot.say(f"KIL {{Id DOM-M.Bot7}} {{Killer {bot.id}}} {{DamageType shot}}")
    assert Kill(enemy.id, 0, "assault_rifle") in play(world)
    tally = world.tallies()[0]
    assert (tally.shots, tally.hits, tally.frags) == (3, 1, 1)


def test_orders_that_ut99_has_no_command_for_send_nothing(charted):
    world, bot = charted.open(), charted.bots[0]
    assert bot.news() == ["INIT {Name red-1} {Team 0}"]
    play(world, Dodge(Vec(1, 0, 0)), Throw(), Jump(double=True))
    assert bot.news() == ["JUMP "]


def test_a_weapon_is_picked_up_and_raised_by_its_id(charted):
    world, bot = charted.open(), charted.bots[0]
    bot.place = bot.goal = (330, 0, 0)
    bot.sees = [GUN]
    play(world)
    assert list(world.percepts()[0].stocked_spots) == [0]
    bot.sees = []
    bot.say("AIN {Id DOM-M.minigun27} {Class Botpack.minigun2}")
    assert [(each.type, each.spot) for each in play(world) if isinstance(each, PickedUp)] == [("minigun", 0)]
    assert list(world.percepts()[0].empty_spots) == [0]
    play(world, Switch("minigun"))
    assert bot.news("CHANGEWEAPON") == ["CHANGEWEAPON {Id DOM-M.minigun27}"]
    bot.me |= {"Weapon": "DOM-M.minigun27", "CurrentAmmo": 50}
    play(world)
    me = world.percepts()[0].me
    assert (me.weapon, me.ammo["minigun"]) == ("minigun", 50)


def test_a_death_is_followed_by_a_life_that_nobody_asked_for(charted):
    world, bot = charted.open(), charted.bots[0]
    bot.sees = [ENEMY]
    play(world)
    enemy = world.percepts()[0].players[0].id
    bot.say("DAM {Damage 100} {DamageType shredded}", "DIE {Killer DOM-M.Bot7} {DamageType shredded}")
    assert play(world, ticks=3) == [Damaged(100, None, None), Kill(0, enemy, "flak_cannon"), Spawned()]


def test_a_bot_respawns_by_joining_again(charted):
    world = charted.open()
    assert play(world, Respawn(), ticks=4) == [Kill(0, None, "suicide"), Spawned()]
    assert (charted.names(), len(charted.bots)) == (["red-1", "red-1"], 1)


def test_flags_out_of_view_are_known_from_gam_and_the_score(server):
    server.mode, server.greeting = "ctf", "NFO {Gametype BotCTFGame} {Level DOM-M}"
    cache(json.dumps(json.loads(SAMPLE) | {"bases": {0: [0, 0, 0], 1: [800, 0, 0]}}).encode(), "BotCTFGame")
    world, bot = server.open(), server.bots[0]

    def after(flags, ticks=2):
        bot.flags = flags
        return [
            (each.side, each.change) for each in play(world, ticks=ticks) if isinstance(each, FlagChanged)
        ]

    assert after("{EnemyHasFlag True}") == [("red", "taken")]
    assert after("") == [("red", "dropped")]
    assert after("", ticks=130) == [("red", "returned")]
    assert after("{HaveFlag 1}") == [("blue", "taken")]
    assert world.percepts()[0].me.has_flag
    server.scores[0] += 1
    assert after("") == [("blue", "captured")]
    assert (world.scores["red"], world.tallies()[0].flags_captured) == (1, 1)


def test_batches_are_counted_where_the_server_tells_no_time(charted):
    charted.tells_time = False
    world = charted.open(size="2:1")
    began = charted.time
    play(world, ticks=20)
    assert world.time == pytest.approx(charted.time - began, abs=0.21)
    assert world.time == pytest.approx(4, abs=0.21)


def test_fin_ends_the_match(charted):
    world = charted.open()
    charted.bots[0].say("FIN ")
    world.step({})
    assert world.over


def test_a_dropped_bot_comes_back_and_rubbish_is_ignored(charted):
    world = charted.open(size="2:0")
    dropped, other = charted.bots
    dropped.say("x" * 20_000)
    other.sees = ["GAM {DomPoints {a} {{", "DOM {Controller x}", "PLR {Location nan,0,0}", "PTH {0 }", "WHAT"]
    assert Spawned() in play(world, ticks=10)
    assert (charted.names(), len(world.percepts())) == (["red-1", "red-2", "red-1"], 2)


@pytest.mark.parametrize(
    ("greeting", "complaint"),
    [
        ("HELLO_BOT", "speaks GameBots2004. Begin the address with gamebots://"),
        ("220 mail ready", "the greeting was '220 mail ready'"),
        ("", "no greeting came"),
        (None, "closed the connection"),
        ("NFO {Gametype BotCTFGame} {Level CTF-M}", "plays BotCTFGame, not dom. Pass --mode ctf"),
    ],
)
def test_a_wrong_server_is_refused(server, greeting, complaint):
    server.greeting = greeting
    with pytest.raises(InputError, match=rf"^gamebots99://127.0.0.1:{server.port}: .*{complaint}"):
        server.open()


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"mode": "ddom"}, "UT99 has no mode ddom"),
        ({"map": "Other"}, "the server plays DOM-M"),
        ({"natives": ["blue"], "size": 1}, "cannot add native bots"),
        ({"options": "speed=2"}, "Choose from: guests, links, chart"),
        ({"options": "chart=old"}, "Choose from: cached, new"),
    ],
)
def test_what_ut99_cannot_do_is_refused(server, asked, complaint):
    with pytest.raises(InputError, match=complaint):
        server.open(**asked)
    assert server.names() == []


def test_the_other_scheme_is_told_which_to_use(server):
    with pytest.raises(InputError, match="Begin the address with gamebots99://"):
        server.open(world=f"gamebots://127.0.0.1:{server.port}?control=none", mode="ctf")
    assert parse_address("GameBots99://ut")[:3] == ("ut", 3000, None)


def flood(server):
    for bot in server.bots:
        bot.sees = [f"NAV {{Id N{n}}} {{Location {n},0,0}}" for n in range(charts.MAX_NAV_POINTS)]


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        (
            lambda server: [bot.say("FIN ") for bot in server.bots],
            "ended the game before the level was charted",
        ),
        (
            lambda server: [setattr(bot, "gets_batches", False) for bot in server.bots],
            "did not spawn a scout",
        ),
        (flood, "more than 4,000 navigation points"),
    ],
)
def test_a_fault_while_charting_is_explained_and_leaves_no_chart(server, tmp_path, fault, complaint):
    server.on_beat = lambda: fault(server)
    with pytest.raises(InputError, match=complaint):
        server.open()
    assert not list(tmp_path.iterdir())


def test_a_server_that_gives_no_paths_or_lets_no_scout_move_cannot_hold_the_client(server, monkeypatch):
    monkeypatch.setattr(survey, "MAX_SECONDS", 30)
    server.on_command = lambda _, line: line.startswith(("GETPATH", "RUNTO"))
    with pytest.raises(InputError, match="lacks two points"):
        server.open()


def test_links_can_be_added_to_a_chart(charted, tmp_path):
    (path := tmp_path / "links.toml").write_text(
        'maps.M.add_links = [{from="ControlPoint0", to="PathNode1"}]'
    )
    level = charted.open(f"links={path}").briefing.level
    assert level.distance(*level.points.values()) == pytest.approx(math.hypot(800, 300) + 1100)
