"""The control port, and our own bots among the clients."""

import json
import re
import signal
import socket
import subprocess
import sys
import time

import pytest
from support.paths import DOCS
from support.server_peers import YARD, Peer, Site

import fireteam as ft
from fireteam.common.errors import InputError, UserCodeError

OPEN = (0, -800, 44.1)


def scores(lines):
    return {it["Id"]: (int(it["Score"]), int(it["Deaths"])) for it in lines.all("PLS")}


def test_the_stream_shows_everybody_until_it_is_ended():
    with Site("stock", mode="ctf", size=1) as site:
        control, bot = site.control(), site.bot()
        control.say()
        names = " ".join(site.after(control, 0.1).names)
        assert names == "ALIVE BEG PLS PLS TES TES FLG FLG PLR PLR END"
        assert {it["Id"] for it in site.after(control, 1, "STARTPLRS {UnrealBots false}").all("PLR")} == {
            bot.id
        }
        assert site.after(control, 3, "ENDPLRS").names == ["ALIVE"] * 3


@pytest.mark.parametrize("mode", ["dm", "tdm"])
def test_an_added_bot_fights_a_client_until_it_is_kicked(mode):
    with Site(mode=mode) as site:
        control, bot = site.control(), site.bot(at=OPEN, more="{Team 0}")
        lines = control.say("ADDBOT {Name Rex} {Team 1} {Skill 7} {StartLocation -400,-800,45}")
        rex = lines.last("JOIN")
        assert rex == bot.say().last("JOIN") == {"Id": rex["Id"], "Name": "Rex"}
        assert site.after(bot, 15).all("DIE")[0]["Killer"] == rex["Id"]
        assert scores(control.say())[rex["Id"]][0] >= 1
        assert control.say(f"KICK {{Id {rex['Id']}}}").last("LEFT") == rex
        heir = control.say("ADDBOT {Team 1}").last("JOIN")["Id"]
        assert scores(site.after(control, 0.1))[heir] == (0, 0)


def test_our_team_captures_flags_beside_a_client():
    with Site("posh", mode="ctf", size=3) as site:
        bot = site.bot(more="{Team 0}")
        for _ in range(12):
            site.after(bot, 5)
    assert int(bot.history.all("TES")[-2]["Score"]) >= 1


def test_a_player_is_configured_equipped_moved_killed_and_kicked():
    with Site() as site:
        control, bot = site.control(), site.bot()
        id = f"{{Id {bot.id}}}"
        control.say(
            f"RESPAWN {id} {{StartLocation 0,-800,45}}", f"ADDINV {id} {{Type XPickups.SuperShieldPack}}"
        )
        lines = control.say(f"CHATRR {id} {{Health 7}}", f"CONF {id} {{Name Flash}} {{SpeedMultiplier 2}}")
        assert lines.last("CONFCH") == bot.say().last("CONFCH")
        site.after(bot, 1, "CMOVE")
        expected = {"Name": "Flash", "Health": "7", "Armor": "100", "Velocity": "880.00,0.00,0.00"}
        assert expected.items() <= bot.me.items()
        control.say(f"KILL {id}")
        assert bot.say().names == ["DIE"]
        assert "SPW" in site.after(bot, 1.5).names
        control.say(f"KICK {id}")
        assert bot.until().names == ["FIN"]


def test_only_the_control_port_is_told_where_the_listed_players_are():
    with Site() as site:
        site.bot(at=OPEN), site.bot("Dead", more="{ManualSpawn True}")
        places = [it.get("Location") for it in site.control().say("GETPLRS").all("PLR")]
        assert places == ["0.00,-800.00,44.10", None]
        assert [it.get("Location") for it in site.connect().say("READY").all("PLR")] == [None, None]


def test_an_item_can_be_laid_down_and_all_clients_cleared_away():
    with Site("stock", size=1) as site:
        control, bot = site.control(), site.bot(at=OPEN)
        for kind in ("XPickups.SuperShieldPack", "Onslaught.ONSRV"):
            control.say(f"SPAWNACTOR {{Type {kind}}} {{Location 0,-800,44}}")
        assert [it["Type"] for it in site.after(bot, 0.25).all("IPK")] == ["XPickups.SuperShieldPack"]
        assert [it["Id"] for it in control.say("CLEAR").all("LEFT")] == [bot.id]
        assert bot.until().names[-1] == "FIN"


def test_a_change_of_team_keeps_the_id_and_the_score():
    with Site("stock", mode="tdm", size=1) as site:
        control, bot = site.control(), site.bot(more="{Team 0}")
        lines = site.after(bot, 0.5, "RESPAWN", "CHANGETEAM {Team 1}", "CHANGETEAM {Team 9}")
        assert [it["Success"] for it in lines.all("TEAMCHANGE")] == ["True", "False"]
        assert [name for name in lines.names if name in ("DIE", "SPW")] == ["DIE", "SPW"] * 2
        assert (bot.me["Team"], bot.me["BotId"], scores(control.say())[bot.id]) == ("1", bot.id, (0, 1))


def test_a_pause_stops_the_clock_and_is_announced_once():
    with Site() as site:
        control, bot = site.control(), site.bot()
        control.say("PAUSE {PauseAll True}", "PAUSE {PauseAll True}")
        lines = site.after(bot, 2)
        assert (lines.names, lines[1]["GamePaused"]) == (["PAUSED", "NFO"], "True")
        control.say("PAUSE {PauseAll False}")
        lines = site.after(bot, 0.25)
        assert (lines.names[:2], lines.last("BEG")["Time"]) == (["RESUMED", "NFO"], "0.25")


def test_a_restart_resets_the_scores_and_keeps_the_players():
    with Site("stock", mode="tdm", size=2) as site:
        control, bot = site.control(), site.bot(more="{Team 0}")
        control.say(f"KICK {{Id {control.history.last('PLR')['Id']}}}", "ADDBOT {Team 0}")
        site.after(bot, 1, "RESPAWN")
        before = scores(control.say())
        control.say("CONFGAME {Restart True}")
        lines = site.after(control, 1)
        assert before[bot.id] == (0, 1)
        assert scores(lines) == dict.fromkeys(before, (0, 0))
        assert {it["Id"] for it in lines.all("PLR") if any(it.vector("Velocity"))} == before.keys() - {bot.id}
        told = bot.say()
        assert told.names[:4] == ["GAMERESTART", "DIE", "GAMERESTART", "SPW"]
        assert float(told.last("BEG")["Time"]) == 2.0


def test_at_its_limit_a_match_ends_and_another_begins():
    with Site() as site:
        control, bot = site.control(), site.bot()
        control.say("CONFGAME {TimeLimit 1}", "CONFGAME {TimeLimit 0}", "ENDPLRS")
        bot.say("CONF {VisionTime 2}")
        site.play(60)
        assert bot.until().names[-1] == control.until().names[-1] == "FIN"
        assert site.bot().me["Health"] == "100"


def test_each_match_is_recorded_with_those_who_played(tmp_path):
    (tmp_path / "game-2.rec").write_text("precious")
    with Site("stock", record=tmp_path / "game.rec", score_limit=1) as site:
        victim = site.bot("Victim", at=OPEN)
        site.control().say("ADDBOT {Name Rex} {Skill 7} {StartLocation -400,-800,45}", "ENDPLRS")
        site.play(15)
        victim.until()
    first, second = ft.Recording(tmp_path / "game.rec"), ft.Recording(tmp_path / "game-3.rec")
    assert [it["name"] for it in first.players] == ["red-1", "Victim", "Rex"]
    assert (first.result["score"], first.result["winner"]) == ({"red": 0, "blue": 0, "green": 1}, "green")
    assert len(first.table("kills")["time"]) == 1
    assert (second.result, len(second.players), (tmp_path / "game-2.rec").read_text()) == (
        None,
        1,
        "precious",
    )


def test_a_recorded_result_leaves_out_the_seats_that_nobody_took(tmp_path):
    with Site(mode="tdm", record=tmp_path / "game.rec", minutes=0.01) as site:
        for name in ("Ann", "Bob"):
            site.bot(name, more="{Team 1}")
        site.play(1)
    assert [it["name"] for it in ft.Recording(tmp_path / "game.rec").result["players"]] == ["Ann", "Bob"]


def test_only_a_listed_map_can_be_changed_to():
    with Site(mode="ctf") as site:
        control, bot = site.control(), site.bot()
        maps = {it["Name"] for it in control.say("GETMAPS").all("IMAP")}
        assert maps == {"CTF-yard", "CTF-ramparts", "CTF-boilerworks", "CTF-badlands", "CTF-gorge"}
        control.say(*(f"CHANGEMAP {{MapName {name}}}" for name in (YARD, "ramparts", "DM-crucible", "")))
        assert bot.say() == []
        control.send("CHANGEMAP {MapName CTF-boilerworks}")
        assert bot.until() == [{"MapName": "CTF-boilerworks"}, {}]
        assert site.control().history.last("NFO")["Level"] == "CTF-boilerworks"


def test_console_runs_nothing(tmp_path):
    with Site() as site:
        control, bot = site.control(), site.bot()
        control.say(*(f"CONSOLE {{Command {text}}}" for text in ("quit", "killbots", f"touch {tmp_path}/x")))
        assert bot.say(f"REC {{FileName {tmp_path}/y}}") == list(tmp_path.iterdir()) == []


def test_locks_passwords_and_control_messages():
    with Site() as site:
        control, bot = site.control(), site.bot()
        bot.say("SENDCTRLMSG {Type up} {PI1 3}")
        assert control.say("SENDCTRLMSG {SendAll True} {Type down}").last("CTRLMSG") == {
            "Type": "up",
            "PI1": "3",
        }
        assert bot.say() == [{"Type": "down"}]
        control.say("SETLOCK {BotServer True}")
        assert site.connect().until() == []
        control.say("SETLOCK {BotServer False}", "SETPASS {Password x}")
        (stranger := site.connect()).send("READY")
        assert stranger.until("PASSWORD").names == ["HELLO_BOT", "PASSWORD"]


def test_the_clock_never_runs_ahead_and_the_speed_can_be_raised():
    began = time.monotonic()
    with ft.serve(mode="dm", map=YARD, port=0, control_port=0, speed=0.1) as server:
        control = Peer(server.control_port)
        control.send("READY")
        assert float(control.until("ALIVE").last("ALIVE")["Time"]) <= 0.11 * (time.monotonic() - began)
        control.send("SETGAMESPEED {Speed 50}")
        while float(control.until("ALIVE").last("ALIVE")["Time"]) < 10:  # 90 s at the old speed
            assert time.monotonic() - began < 80
    assert control.until().names[-1] == "FIN"
    control.socket.close()


def test_a_failure_of_one_of_our_bots_stops_the_server():
    class Broken(ft.Bot):
        def think(self):
            raise KeyError("oops")

    with (
        ft.serve(Broken, map=YARD, port=0, control_port=0) as server,
        pytest.raises(UserCodeError, match="red-"),
    ):
        server.wait()


@pytest.mark.parametrize(
    ("wishes", "complaint"),
    [
        ({"mode": "dom"}, "no mode dom"),
        ({"speed": 0}, "speed cannot be"),
        ({"size": 3}, "--red or --blue"),
        ({"red": "native"}, "no native bots"),
        ({"world": "openarena"}, "no use for the setting world"),
        ({"password": "a}b"}, "no braces"),
        ({"port": 70000}, "no port 70000"),
        ({"variables": {"red.radio": False}}, "red has no team"),
    ],
)
def test_bad_options_are_refused(wishes, complaint):
    with pytest.raises(InputError, match=complaint):
        ft.serve(**{"map": YARD, "port": 0, "control_port": 0} | wishes)


def test_a_taken_port_is_refused():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InputError, match="another --control-port"),
    ):
        ft.serve(map=YARD, port=0, control_port=taken.getsockname()[1])


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGTERM")
def test_the_command_prints_its_ports_and_says_goodbye():
    options = [
        "--port",
        "0",
        "--control-port",
        "0",
        "--map",
        YARD,
        "--blue",
        "stock@2",
        "--size",
        "2",
        "--json",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "fireteam", "serve", *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        try:
            ports = json.loads(child.stdout.readline())
            bot = Peer(ports["port"])
            players = bot.say("READY", "INIT").all("PLR")
        finally:
            child.send_signal(signal.SIGTERM)
        assert (child.wait(), child.stdout.read(), ports["host"]) == (0, b"", "127.0.0.1")
        assert f"fireteam maps export {YARD} --pogamut" in child.stderr.read().decode()
        assert ports["observer_port"] not in (None, ports["port"])
    assert [it["Team"] for it in players[:2]] == ["1", "1"]
    assert bot.until().names[-1] == "FIN"
    bot.socket.close()


def test_the_manual_names_every_command_and_its_script_runs(shared, capsys):
    page = (DOCS / "reference/serve.md").read_text(encoding="utf-8")
    entries = json.loads((shared / "reference" / "gamebots2004-messages.json").read_text())["messages"]
    read = [
        it for it in entries if it["direction"] == "client_to_server" and {"bot", "control"} & {*it["server"]}
    ]
    assert [it["name"] for it in read if f"`{it['name']}`" not in page] == []
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("SLF ")
