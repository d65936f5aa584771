"""The server as a client of UT99's Gamebots meets it."""

import math
import re
import socket

import pytest
from support.server_peers import Ut99Site

import fireteam as ft
from fireteam.common.errors import InputError

NORTH, SOUTH = 16384, 49152


@pytest.fixture
def site():
    with Ut99Site(mode="ctf") as site:
        yield site


def place(bot):
    return bot.me.vector("Location")


def path(bot, goal):
    line = bot.say(f"GetPath  {{Location {' '.join(map(str, goal))}}}  {{Id 111}}").last("PTH")
    assert line.pop("Id") == "111"
    steps = (line[str(number)].split(" ") for number in range(len(line)))
    return [(id, tuple(map(float, location.split(",")))) for id, location in steps]


def follow(site, bot, steps):
    """As Javabot does, which goes on only when it is within 18 units of a point."""
    for _, goal in steps:
        bot.say(f"RunTo  {{Location {' '.join(map(str, goal))}}}")
        assert any(site.play(0.2) or math.dist(place(bot), goal) < 18 for _ in range(30)), goal


@pytest.mark.parametrize(
    ("mode", "title", "limit"),
    [
        ("dom", "DOM", "GoalTeamScore"),
        ("ctf", "CTF", "GoalTeamScore"),
        ("tdm", "DM", "GoalTeamScore"),
        ("dm", "DM", "FragLimit"),
    ],
)
def test_the_server_speaks_first_and_then_sends_five_batches_a_second(mode, title, limit):
    map = "depot" if mode == "dom" else "ramparts"
    with Ut99Site(mode=mode, map=map, minutes=2.5, score_limit=9) as site:
        (info,) = site.connect().until("NFO")
        assert (info["Level"], info["TimeLimit"], info[limit]) == (f"{title}-{map}", "3", "9")
        lines = site.after(site.bot(team=1), 2)
        assert len(lines.all("BEG")) == len(lines.all("GAM")) == len(lines.all("END")) == 10
        assert lines.last("SLF")["Team"] == ("255" if mode == "dm" else "1")
        assert ("TeamScores" in lines.last("GAM")) == (mode != "dm")


def test_a_bot_is_told_only_of_the_places_that_it_sees(site):
    lines = site.after(site.bot(at=(0, -800, 45), yaw=NORTH), 0.2)
    places = [line.vector("Location") for line in lines.all("NAV")]
    assert places and all(y > -830 for _, y, _ in places)
    assert not [x for x, y, _ in places if y > 30 and abs(x) < 600]  # behind the wall
    assert [line["Class"] for line in lines.all("INV")] == ["Botpack.MedBox"]
    assert not lines.all("FLG")


def test_only_what_a_straight_walk_leads_to_is_reachable(site):
    lines = site.after(site.bot(at=(1000, 600, 45), yaw=NORTH), 0.2)
    (rifle,) = (line for line in lines.all("INV") if line["Class"] == "Botpack.ShockRifle")
    assert rifle["Reachable"] == "False"  # on the crate
    assert {line["Reachable"] for line in lines.all("NAV")} == {"True", "False"}


def test_a_bot_finds_a_point_takes_it_and_wins():
    with Ut99Site(mode="dom", map="depot", score_limit=1, points_known=False) as site:
        bot = site.bot(at=(-1800, -1700, 45), yaw=32768, team=1)
        point = site.after(bot, 0.2).last("DOM")
        assert (point["Controller"], point["Reachable"]) == ("255", "True")
        lines = site.after(bot, 2, f"RunTo  {{Target {point['Id']}}}")
        owners = lines.last("GAM")["DomPoints"]
        assert (owners.pop(point["Id"]), [*owners.values()]) == ("1", ["255", "255"])
        site.play(8)
        lines = bot.until()
        assert lines.last("GAM")["TeamScores"] == {"0": "0.00", "1": "1.00"}
        assert lines.names[-1] == "FIN"


def test_a_bot_follows_paths_to_the_flag_and_back(site):
    bot, enemy = site.bot(at=(0, -1400, 45)), site.bot("Bob", at=(600, 1900, 45), team=1)
    follow(site, bot, path(bot, (0, 1500, 44)))
    assert "HaveFlag" in site.after(bot, 0.2).last("GAM")
    assert {"HaveFlag", "EnemyHasFlag"} & enemy.say().last("GAM").keys() == {"EnemyHasFlag"}
    follow(site, bot, path(bot, (0, -1500, 44)))
    assert bot.history.last("GAM")["TeamScores"]["0"] == "1.00"


def test_a_path_jumps_only_where_it_must():
    with Ut99Site(mode="dom", map="depot") as site:
        bot = site.bot(at=(0, -2000, 45))
        follow(site, bot, path(bot, (0, -2270, 172)))  # up the ramp, and not over the dock's edge
        bot = site.bot("Bob", at=(1950, -1650, 45))
        assert [id for id, _ in path(bot, (2400, -1680, 44))] == ["DOM-depot.ControlPoint2"]
    with Ut99Site() as site:
        bot = site.bot(at=(1000, 1000, 45))
        assert path(bot, (1000, 1800, 154))[-1][1][2] > 150


def test_a_bot_sees_shoots_and_kills_and_its_victim_comes_back(site):
    bot = site.bot(at=(0, -800, 45))
    victim = site.bot("Bob", at=(300, -800, 45), team=1)
    seen = bot.say().last("SEE")
    assert (seen["Id"], seen["Team"], seen["Weapon"]) == (victim.id, "1", "Botpack.Enforcer")
    lines = site.after(bot, 10, f"Shoot  {{Target {victim.id}}}")
    assert lines.last("HIT")["DamageType"] == "shot"
    assert (lines.all("KIL")[0]["Id"], lines.last("GAM")["PlayerScores"][bot.id]) == (victim.id, "1.00")
    told = victim.say()
    assert told.last("DIE") == {"Killer": bot.id, "DamageType": "shot"}
    assert told.last("SLF")["Health"] == "100"
    batches = re.findall("BEG (.*?) END", " ".join(told.names))  # Javabot takes any other line for a place
    assert "HRN" in told.names and {*" ".join(batches).split()} <= {
        "SLF",
        "GAM",
        "PLR",
        "NAV",
        "INV",
        "MOV",
        "FLG",
    }


def test_a_weapon_is_chosen_by_the_id_that_came_with_it(site):
    bot = site.bot(at=(1000, -1800, 445))
    ids = {line["Class"]: line["Id"] for line in bot.history.all("AIN")}
    for kind in ("Botpack.ImpactHammer", "Botpack.Minigun2"):
        lines = site.after(bot, 1.5, f"CHANGEWEAPON {{Id {ids[kind]}}}")
        assert lines.last("CWP") == {"Id": ids[kind], "Class": kind}
        assert lines.last("SLF")["Weapon"] == ids[kind]


def test_a_bot_turns_and_strafes(site):
    bot, other = site.bot(at=(500, -800, 45), yaw=NORTH), site.bot("Bob", at=(500, -1400, 45))
    assert site.after(bot, 1, "TurnTo  {Rotation 0 0 0}").last("SLF")["Rotation"] == "0,0,0"
    me = site.after(bot, 2, f"STRAFE {{Location 500,-400,44}} {{Target {other.id}}}").last("SLF")
    assert me.vector("Location")[:2] == pytest.approx((500, -400), abs=18)
    assert me.vector("Rotation")[1] == pytest.approx(SOUTH, abs=400)


def test_team_chat_stays_in_the_team(site):
    talker, friend, enemy = site.bot(team=1), site.bot("Bob", team=1), site.bot("Cy", team=0)
    talker.say("MESSAGE {Text ours} {Global False}", "MESSAGE {String all} {Global True}")
    for bot, heard in ((friend, ["ours", "all"]), (enemy, ["all"])):
        assert [line["String"] for line in bot.say() if "String" in line] == heard


def test_a_bot_that_is_dead_at_the_end_is_told_the_score():
    with Ut99Site(mode="tdm", minutes=0.01) as site:
        bot, game = site.bot(), site.listener.game
        game.kill(game.served.players[bot.id])
        site.play(0.5)
        assert bot.until().names[-5:] == ["DIE", "BEG", "GAM", "END", "FIN"]


def test_a_match_waits_for_its_clients_and_gives_each_the_skill_of_its_side():
    with Ut99Site(mode="tdm", wait_for=2, skill="2:6") as site:
        first, served = site.bot(), site.listener.game.served
        assert served.time == 0
        second = site.bot("Bob", team=1)
        assert [player.seat.skill for player in served.players.values()] == [2, 6]
        second.socket.close()
        assert len(site.after(first, 1).all("BEG")) >= 5


def test_a_script_can_serve():
    with (
        ft.serve(protocol="ut99", mode="dom", port=0) as server,
        socket.create_connection((server.host, server.port)) as link,
        link.makefile() as lines,
    ):
        assert server.control_port is None
        assert lines.readline().startswith("NFO {Gametype BotDomination}")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"protocol": "ut98"}, "ut99"),
        ({"mode": "ddom"}, "no mode ddom.*--protocol ut2004"),
        ({"protocol": "ut2004", "mode": "dom"}, "no mode dom.*--protocol ut99"),
        ({"password": "x"}, "no password"),
        ({"control_port": 4000}, "no control port"),
        ({"wait_for": 33}, "cannot wait for 33"),
    ],
)
def test_what_the_dialect_lacks_is_refused(options, words):
    with pytest.raises(InputError, match=f"(?s){words}"):
        ft.serve(**{"protocol": "ut99", "port": 0} | options)
