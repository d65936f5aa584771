"""The observer port, as the mod's ObservingConnection and Observer have it."""

import contextlib
import json
import socket

import pytest
from support.server_peers import YARD, Peer, Site

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.worlds.gamebots.server import server

OPEN, AHEAD = (0, -800, 44.1), (500, -800, 44.1)


@pytest.fixture
def site():
    with Site() as site:
        yield site


def observe(site, *commands):
    site.peers.append(peer := Peer(site.listener.observer_port, site.listener.attend))
    return peer, peer.say(*commands)


def test_the_handshake_has_only_the_game_and_the_players(site):
    site.bot()
    observer, lines = observe(site, "READY")
    assert lines.names == ["HELLO_OBSERVER", "SHS", "NFO", "SPLR", "PLR", "EPLR", "EHS"]
    assert site.after(observer, 2, "SELF", "GAME", "ALL") == []


@pytest.mark.parametrize("by", ["Name", "Id"])
def test_a_players_view_comes_once_a_second(site, by):
    bot, other = site.bot(at=OPEN), site.bot("Bob", at=AHEAD)
    site.bot("Walled", at=(300, 800, 44.1))
    observer, lines = observe(site, f"INIT {{{by} {'ANN' if by == 'Name' else bot.id}}}")
    assert lines.last("SLF")["BotId"] == bot.id
    lines = site.after(observer, 3)
    assert len(lines.all("BEG")) == len(lines.all("END")) == len(lines.all("NFO")) == 3
    assert lines.names[:5] == ["BEG", "NFO", "SLF", "MYINV", "MYINV"]
    assert {it["Id"] for it in lines.all("PLR")} == {other.id}
    rifle = next(it for it in lines.all("MYINV") if it["Type"] == "XWeapons.AssaultRifle")
    assert (rifle["Id"], rifle["CurrentAmmo"], rifle["CurrentAltAmmo"]) == (bot.me["Weapon"], "100", "4")


def test_what_happens_to_the_player_is_told_and_the_player_misses_none_of_it(site):
    bot, victim = site.bot(at=OPEN), site.bot("Bob", at=AHEAD, more="{ManualSpawn True}")
    watcher, _ = observe(site, "INIT {Name Ann}", "CONF {All False}")
    mourner, _ = observe(site, "INIT {Name Bob}", "CONF {All False}")
    deaf, _ = observe(site, "INIT {Name Ann}", "CONF {All False} {Async False}")
    victim.say("CHATTR {Health 10}")
    own = site.after(bot, 3, f"SHOOT {{Target {victim.id}}}")
    told = watcher.say()
    assert told.names[0] == "SHOOT" and {"HIT", "KIL", "ADG"} <= set(told.names) and "BEG" not in told.names
    assert told.all("HIT") == own.all("HIT")
    assert {"DAM", "DIE"} <= set(mourner.say().names)
    assert deaf.say() == []


def test_parts_are_chosen_and_can_be_asked_for_in_brackets():
    with Site(mode="ctf") as site:
        site.bot(at=OPEN)
        observer, _ = observe(
            site, "INIT {Name Ann}", "CONF {UpdateTime 0.5} {Game false} {Self false} {See 0}"
        )
        assert site.after(observer, 1).names == ["BEG", "FLG", "FLG", "END"] * 2
        assert observer.say("SELF").names == ["SLF", "SMYINV", "MYINV", "MYINV", "EMYINV"]
        assert observer.say("SPECIAL").names == ["SFLG", "FLG", "FLG", "EFLG", "SBOM", "EBOM", "SDOM", "EDOM"]
        assert {"SPLR", "EINV", "SNAV", "EPRJ"} <= set(observer.say("SEE").names)
        assert site.after(observer, 2, "DISC") == []


def test_the_three_failures_have_the_mods_words():
    with Site("stock", size=1) as site:
        bot = site.bot()
        observer, lines = observe(site, "INIT {Name Nobody}", "INIT", "INIT {Name red-1}", "INIT {Name Ann}")
        assert lines.names[1:] == ["UNKNOWN", "UNKNOWN", "ERROR", "SLF"]
        bot.send("QUIT")
        assert observer.until("LOST").names[-1] == "LOST"
        assert site.after(observer, 2) == []


def test_observers_need_the_password_and_there_are_at_most_16():
    with Site(password="x") as site:
        peers = [Peer(site.listener.observer_port, site.listener.attend) for _ in range(17)]
        site.peers += peers
        assert peers[-1].until() == []
        peers[0].send("GETPLRS", "READY")
        assert peers[0].until("PASSWORD").names == ["HELLO_OBSERVER", "PASSWORD"]
        assert peers[0].say("PASSWORD {Password x}").names[:2] == ["PASSWDOK", "SHS"]


def test_every_line_is_one_that_the_mod_sends_to_observers(shared):
    entries = json.loads((shared / "reference/gamebots2004-messages.json").read_text())["messages"]
    sent = (it for it in entries if it["direction"] == "server_to_client" and "observer" in it["server"])
    known = {entry["name"] for entry in sent}
    with Site("stock", "stock", mode="ctf", size=2) as site:
        bot = site.bot(at=OPEN)
        observer, _ = observe(site, "READY", "INIT {Name Ann}", "ALL", "GAME")
        site.after(bot, 10, "CMOVE", "SHOOT", "JUMP", "GETPATH {Location 0,0,0}", "CONF {Name Anna}")
        observer.say()
    assert len(names := set(observer.history.names)) > 30 and names <= known


def test_a_taken_port_is_refused_only_if_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual, ports = taken.getsockname()[1], {"map": YARD, "port": 0, "control_port": 0}
        monkeypatch.setattr(server, "BOT_PORT", 0)
        monkeypatch.setattr(server, "OBSERVER_PORT", usual)
        with pytest.raises(InputError, match="another --observer-port"):
            ft.serve(observer_port=usual, **ports)
        with ft.serve(**ports) as served:
            assert served.observer_port not in (None, usual)
    with contextlib.closing(ft.serve(**ports)) as served:
        assert served.observer_port == usual
