"""The client's connections, against a scripted server: handshakes, faults and coming back."""

import contextlib
import random
import socket

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.scripted_gamebots import ARMING, Script

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.game.events import Spawned
from fireteam.game.orders import Jump, Shoot
from fireteam.game.settings import PASSWORD_VARIABLE, Settings
from fireteam.match.match import Match
from fireteam.worlds.catalogue import open_world
from fireteam.worlds.gamebots.client.connection.address import Address, parse_address
from fireteam.worlds.gamebots.protocol import messages


@pytest.fixture
def server(monkeypatch):
    with contextlib.closing(Script(monkeypatch)) as script:
        yield script


def refusal(server, **given):
    with pytest.raises(InputError) as caught:
        server.open(**given)
    assert "\n" not in str(caught.value)
    assert caught.value.cure
    return str(caught.value)


def test_addresses():
    assert parse_address("gamebots://ut") == Address("ut", 3000, 3001)
    assert parse_address("GameBots://[::1]:4000/?control=none&Speed=2.5") == Address(
        "::1", 4000, None, speed=2.5
    )
    for bad in (
        "",
        "h:x",
        "h:0",
        "h:70000",
        "h/map",
        "a..b",
        "h?sped=2",
        "h?speed=nan",
        "h?guests=1.5",
        "[x",
    ):
        with pytest.raises(InputError):
            parse_address(f"gamebots://{bad}")


def test_every_command_ends_in_cr_lf_and_the_bot_joins_with_its_team_and_skill(server):
    server.open(size="0:1", skill=3).step({0: [Jump()]})
    (bot,) = server.bots
    assert bot.raw.count(b"\r\n") == bot.raw.count(b"\n") == len(bot.heard)
    assert bot.heard[0] == "READY"
    assert bot.heard[1].startswith("INIT {Name blue-1} {Team 1} {ManualSpawn False} {DesiredSkill 3}")
    assert "{VisionTime 0.25}" in bot.heard[2]
    assert bot.heard[3:] == ["JUMP"]


def test_skill_0_is_not_sent_since_the_mod_would_make_it_7(server):
    assert server.open(skill=0).briefing.roster[0].skill == 1
    assert "{DesiredSkill 1}" in server.bots[0].heard[1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"greeting": "HELLO_BOT {ServerFull True}"}, "the server is full"),
        ({"greeting": "HELLO_CONTROL_SERVER"}, "this is a control port"),
        ({"greeting": "SSH-2.0\x1b[2J"}, "the greeting was 'SSH-2.0_[2J'"),
        ({"greeting": "x" * 20_000}, "a line is longer than"),
        ({"greeting": ""}, "no greeting came"),
        ({"greeting": None}, "closed the connection"),
        ({"password": "sesame"}, f"asks for a password. Put it in {PASSWORD_VARIABLE}"),
        ({"handshake": ["SHS", "SNAV"]}, "stopped half way"),
        ({"navs": []}, "no navigation points"),
        ({"handshake": ["NFO {Gametype BotDeathMatch}", "EHS"]}, "not ctf. Pass --mode dm"),
        ({"handshake": ["NAV {Id a} {Location 0,0,0}", "EHS"]}, "lacks two flags"),
        ({"on_command": lambda _, line: line.startswith("INIT")}, "did not spawn red-1"),
        ({"on_command": lambda peer, line: peer.me.update(Team=1)}, "put red-1 on blue"),
    ],
)
def test_a_refused_or_broken_handshake_gives_one_line_with_cause_and_cure(server, change, cause):
    vars(server).update(change)
    told = refusal(server)
    assert cause in told
    assert told.startswith(f"gamebots://127.0.0.1:{server.port}: ")


def test_a_port_on_which_nobody_listens():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        world = f"gamebots://127.0.0.1:{ours.getsockname()[1]}?control=none"
        with pytest.raises(InputError, match=r"cannot connect.*Start the server"):
            open_world(Settings().changed({"world": world}))


def test_what_cannot_be_done_is_refused(server):
    assert "control connection to add native bots" in refusal(server, natives=["blue"], size=1)
    assert "control connection to change the map from CTF-M" in refusal(server, map="CTF-Other")
    assert "Choose ddom" in refusal(server, mode="dom")
    with pytest.raises(InputError, match="no wire to log"):
        open_world(Settings(log_wire="wire.txt"))


@pytest.mark.parametrize("behind", ["the control port", "a bot port", "a silent port"])
def test_a_control_port_that_was_only_guessed_is_used_if_it_is_one(server, monkeypatch, behind):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ports = {"the control port": server.control_port, "a bot port": server.port}
        address = Address("127.0.0.1", server.port, ports.get(behind, silent.getsockname()[1]))
        monkeypatch.setattr("fireteam.worlds.gamebots.client.world.parse_address", lambda _: address)
        server.open().step({})
    heard = [line.split()[0] for peer in server.peers[1:] for line in peer.heard]
    assert heard[:2] == (["READY", "STARTPLRS"] if behind == "the control port" else [])


def test_a_password_is_sent_once_asked_for_and_is_written_nowhere(server, monkeypatch, tmp_path):
    server.password, log = "open sesame", tmp_path / "wire.txt"
    monkeypatch.setenv(PASSWORD_VARIABLE, "guess")
    assert "refused the password" in refusal(server)
    monkeypatch.setenv(PASSWORD_VARIABLE, "open sesame")
    result = ft.play("stock", "stock", world=server.address(control=True), size=1, minutes=0.05, log_wire=log)
    assert server.peers[-1].heard[:2] == ["READY", "PASSWORD {Password open sesame}"]
    assert "sesame" not in log.read_text() + str(result.as_dict())
    assert " control > PASSWORD {Password (hidden)}\n" in log.read_text()
    assert " red-1 < BEG {Time " in log.read_text()
    for address in ("gamebots://me:sesame@host", "gamebots://host?password=sesame"):
        with pytest.raises(InputError, match=PASSWORD_VARIABLE) as caught:
            Settings().changed({"world": address})
        assert "sesame" not in repr(caught.value)


def test_lines_may_be_cut_anywhere(server):
    server.chunk = 7
    world = server.open()
    server.bots[0].me["Health"] = 61
    world.step({})
    assert world.percepts()[0].me.health == 61


def test_a_dead_or_paused_bot_is_sent_nothing_and_that_is_no_lost_link(server):
    world = server.open()
    (bot,) = server.bots
    bot.say("PAUSED")
    bot.gets_batches = False

    def resume_after_many_pings():
        bot.gets_batches = bot.heard.count("PING") >= 12

    server.on_beat = resume_after_many_pings
    world.step({})
    assert (server.connections, world.percepts()[0].events) == (1, [])


def test_a_pause_is_waited_out_though_the_control_port_goes_on_sending_batches(server):
    world = server.open(control=True)
    world.step({})
    began = server.clock
    for peer in server.peers:
        peer.say("PAUSED")

    def resume_after_100_seconds():
        server.running = server.bots[0].gets_batches = server.clock > began + 100

    resume_after_100_seconds()
    server.on_beat = resume_after_100_seconds
    world.step({})
    assert (server.clock > began + 100, world.time) == (True, 0.5)


def test_a_clock_that_stops_with_no_pause_ends_the_match_with_one_line(server):
    world = server.open(control=True)
    world.step({})
    server.running = False
    with pytest.raises(InputError, match="clock has stopped"):
        world.step({})


def test_the_score_that_ends_the_game_is_taken_from_the_control_port_after_fin(server):
    world = server.open(control=True)
    world.step({})
    server.bots[0].say("FIN")
    server.bots[0].gets_batches, server.control.sees = False, ["TES {Team 0} {Score 1}"]
    world.step({})
    assert (world.over, world.scores["red"]) == (True, 1)


@pytest.mark.parametrize("fault", ["silence", "hang up", "endless line"])
def test_a_lost_link_is_rejoined_with_back_off_and_the_bot_keeps_its_memory(server, fault):
    class Diarist(ft.Bot):
        diary = ()

        def think(self):
            self.diary += tuple(self.percept.events)

    def reopen_at_the_fourth_knock():
        server.greeting = "HELLO_BOT" if server.connections >= 4 else None

    with Match(Diarist, "stock", {"world": server.address(), "size": "1:0"}) as match:
        match.tick()
        (old,), began, server.greeting = server.bots, server.clock, None
        old.answers = old.gets_batches = False
        old.hang_up() if fault == "hang up" else old.say("x" * 20_000 * (fault == "endless line"))
        server.on_beat = reopen_at_the_fourth_knock
        match.tick()
        match.tick()
        noticed = 2 + 5 if fault == "silence" else 0
        assert server.clock - began == pytest.approx(noticed + 0.5 + 1 + 2 + 4 + 1, abs=1)
        assert (server.connections, server.bots[-1].heard[1]) == (5, old.heard[1])
        assert match.squads["red"].bots[0].diary == (Spawned(), Spawned())


def test_the_others_play_on_while_one_is_away_and_its_ghost_is_kicked(server):
    world = server.open(control=True, size="2:0")
    ghost = server.bots[1]
    ghost.hang_up()
    world.step({})
    world.step({})
    assert list(world.percepts()) == [0]
    assert f"KICK {{Id {ghost.id}}}" in server.control.heard


def test_a_server_that_stays_away_ends_the_match_with_one_line(server):
    world = server.open()
    server.greeting = None
    server.bots[0].hang_up()
    with pytest.raises(InputError, match="the server is lost"):
        world.step({})


def test_fin_ends_the_match_and_nobody_rejoins(server):
    world = server.open()
    server.bots[0].say("FIN")
    server.bots[0].hang_up()
    world.step({})
    assert (world.over, server.connections) == (True, 1)


def test_time_is_the_servers_and_never_runs_back(server):
    world = server.open()
    server.time += 0.75
    world.step({})
    assert world.time == world.percepts()[0].time == 1.0
    server.time = 0.0
    world.step({})
    assert world.time == 1.25


def test_an_empty_server_is_restarted_and_paused_and_is_left_as_it_was_found(server):
    world = server.open(control=True, options="&speed=2", natives=["blue"], size=1, blue_skill=4, map="other")
    assert world.briefing.level.name == "CTF-Other"
    server.serve()
    add, limits, restart, speed, pause = server.control.news("ADDBOT", "CONFGAME", "SETGAMESPEED", "PAUSE")
    assert add == "ADDBOT {Name blue-1} {Skill 4} {Team 1}"
    assert "{GoalScore 99999} {TimeLimit 99999}" in limits
    assert restart == "CONFGAME {Restart True}"
    assert (speed, pause) == ("SETGAMESPEED {Speed 2.00}", "PAUSE {PauseBots False} {PauseAll True}")
    assert (world.percepts()[0].events, world.tallies()[0].deaths) == ([Spawned()], 0)
    world.step({})
    assert server.control.news() == ["PAUSE {PauseBots False} {PauseAll False}"]
    world.close()
    assert [line.split(".")[0] for line in server.control.news()] == [
        "SETGAMESPEED {Speed 1",
        "KICK {Id M",
        "QUIT",
    ]


def test_a_server_on_which_others_play_is_left_alone(server):
    server.players = ["PLR {Id M.Human0} {Spectator False} {Name Ann} {Team 1}"]
    server.open(control=True).step({})
    assert [line.split()[0] for line in server.control.heard] == ["READY", "STARTPLRS"]


def test_a_map_that_the_server_would_ignore_is_named(server):
    assert "Did you mean 'CTF-Other'" in refusal(server, control=True, map="CTF-Otter")


KINDS = [
    kind for name, kind in vars(messages).items() if name.isupper() and name not in ("FIN", "BEG", "END")
]
VALUES = [
    "",
    "None",
    "True",
    "0",
    "1",
    "-7",
    "255",
    "2000000000",
    "0,0,0",
    "9e8,-9e8,1",
    "Held",
    "dropped",
    "home",
]
VALUES += ["M.RemoteBot0", "M.RemoteBot2", "M.X", "M.AssaultRifle", "M.InventorySpot0", "M.xDomPointA0"]
VALUES += ["XWeapons.FlakCannon", "XWeapons.FlakAmmoPickup", "XWeapons.RocketProj", "XWeapons.DamTypeRocket"]
PLAYED = ["SLF", "PLR", "INV", "PRJ", "NAV", "FLG", "PLS", "TES", "HRN", "UPD", "DIE", "KIL", "DAM", "HIT"]
PLAYED += ["AIN", "IPK", "WUP", "CWP", "THROWN", "JOIN", "LEFT", "SPW"]


def odd_line(dice):
    kind = dice.choice(KINDS) if dice.random() < 0.3 else getattr(messages, dice.choice(PLAYED))
    keys = [key for key in kind.__struct_encode_fields__ for _ in range(dice.randrange(4))]
    return " ".join([kind.__name__, *(f"{{{key} {dice.choice(VALUES)}}}" for key in keys)])


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["ctf", "ddom", "dm"]), st.integers(0, 10**6), st.binary(max_size=200))
def test_nothing_that_a_server_says_crashes_the_client(mode, seed, noise):
    dice = random.Random(seed)
    with pytest.MonkeyPatch.context() as patch, contextlib.closing(Script(patch)) as server:
        server.mode, server.items = (
            mode,
            [line for _ in range(30) if (line := odd_line(dice))[:3] in ("INV", "ITC")],
        )
        world = server.open(control=True, size=1)
        for _ in range(10):
            for peer in server.peers:
                peer.sees = [odd_line(dice) for _ in range(15)]
                peer.say(
                    noise.decode("latin-1"), *(odd_line(dice) for _ in range(5)), *ARMING[: dice.randrange(7)]
                )
            before = world.time
            world.step({id: [Shoot(dice.randrange(4))] for id in world.percepts()})
            assert world.overview().time > before
            assert len(world.tallies()) == len(world.briefing.roster)
