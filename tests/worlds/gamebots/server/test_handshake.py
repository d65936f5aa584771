"""The handshakes, held to what Pogamut's client insists on."""

import itertools
import json
import math
import re

import pytest
from support.server_peers import Site, graph_of

FORMS = {
    "int": r"-?\d+",
    "float": r"-?\d+(\.\d+)?",
    "bool": "True|False",
    "vector": r"-?\d+(\.\d+)?(,-?\d+(\.\d+)?){2}",
    "rotator": r"-?\d+(,-?\d+){2}",
    "id": r"[A-Za-z0-9_.-]+",
    "item_type": r"[A-Za-z]+\.[A-Za-z]+",
    "item_category": "Weapon|Ammo|Health|Armor|Shield|Adrenaline|Other",
    "string": ".*",
}


def test_a_bot_gets_the_lists_in_the_order_of_the_game():
    with Site() as site:
        lines = site.connect().say("READY")
    listed = {"ITC", "NAV", "SNGP", "INGP", "ENGP", "MOV", "INV"}
    expected = "HELLO_BOT SHS NFO SMUT MUT EMUT SITC EITC SNAV ENAV SMOV EMOV SINV EINV SPLR EPLR EHS"
    assert [name for name in lines.names if name not in listed] == expected.split()
    assert re.search(r"SNAV( NAV SNGP( INGP)* ENGP)+ ENAV", " ".join(lines.names))
    assert (lines.last("NFO")["Gametype"], lines.last("NFO")["Level"]) == ("BotDeathMatch", "DM-yard")


def test_nothing_comes_between_the_handshake_and_inited():
    with Site() as site:
        late = site.connect()
        late.say("READY")
        other = site.bot("Other")
        site.after(other, 1, "MESSAGE {Global True} {Text hello}", "RESPAWN", "PAUSE {PauseAll True}")
        assert late.say("CONF {Name Late}") == []
        lines = late.say("INIT {Name Late} {Team 255} {DesiredSkill 5}")
        assert lines.names == ["CONFCH", "INITED", "SPW", "AIN", "IPK", "AIN", "IPK", "CWP"]
        assert late.say("READY", "INIT") == []
        assert other.say().last("JOIN") == {"Id": lines.last("INITED")["BotId"], "Name": "Late"}


def test_every_weapon_that_can_be_given_was_described_in_the_handshake():
    with Site() as site:
        weapons = [it for it in site.connect().say("READY").all("ITC") if it["ItemCategory"] == "Weapon"]
        bot = site.bot()
        bot.say(*(f"ADDINV {{Type {weapon['PickupType']}}}" for weapon in weapons))
        assert {it["Type"] for it in bot.history.all("AIN")} == {it["InventoryType"] for it in weapons}
        assert len(weapons) == len(site.listener.game.served.rules.weapons)
        assert bot.me["Weapon"] in {it["Id"] for it in bot.history.all("AIN")}


@pytest.mark.parametrize(
    ("mode", "map"),
    [("dm", "crucible"), ("ctf", "ramparts"), ("ctf", "boilerworks"), ("ctf", "badlands"), ("ddom", "depot")],
)
def test_the_graph_leads_from_a_start_to_every_item_and_objective(mode, map):
    with Site(mode=mode, map=map) as site:
        lines = site.connect().say("READY")
    points, links = graph_of(lines)
    assert len(points) == len(lines.all("NAV"))
    reached, edge = set(), [next(id for id, point in points.items() if "PlayerStart" in point)]
    while edge:
        reached.add(id := edge.pop())
        edge += links[id].keys() - reached
    assert all(end in points for ends in links.values() for end in ends)
    assert all(points[item["NavPointId"]]["Item"] == item["Id"] for item in lines.all("INV"))
    assert {item["NavPointId"] for item in lines.all("INV")} <= reached
    assert sum("flagbase" in id.lower() for id in reached) == 2 * (mode == "ctf")
    assert sum("DomPoint" in points[id] for id in reached) == 2 * (mode == "ddom")
    for id, point in points.items():
        if "Teleporter" in point:  # Pogamut dies on a path whose last point is a teleporter's far end
            assert [(link["Flags"], "Teleporter" in points[end]) for end, link in links[id].items()] == [
                ("32", False)
            ]
        if "LiftCenter" in point:
            assert point["Mover"] in {mover["Id"] for mover in lines.all("MOV")}
            heights = [points[end].vector("Location")[2] for end in links[id]]
            assert max(heights) - min(heights) > 150  # Pogamut tells its floors from the links off it
            for end in links[id]:
                assert math.dist(point.vector("Location")[:2], points[end].vector("Location")[:2]) <= 400


def test_time_limit_is_minutes_in_deathmatch_and_seconds_left_in_a_team_game():
    for mode, expected in (("dm", 2.0), ("tdm", 119.0)):
        with Site(mode=mode, minutes=2) as site:
            site.play(1)
            assert float(site.connect().say("READY").last("NFO")["TimeLimit"]) == expected


@pytest.mark.parametrize("control", [False, True])
def test_a_password_guards_both_ports(control):
    with Site(password="s3cret") as site:
        guesser, knower = site.connect(control), site.connect(control)
        guesser.send("INIT", "ADDBOT", "GETNAVS", "READY", "PASSWORD {Password guess}")
        assert guesser.until().names[1:] == ["PASSWORD", "PASSWDWRONG"]
        assert not site.listener.game.served.players
        names = knower.say("READY", "PASSWORD {Password s3cret}").names
        assert (*names[1:4], names[-1]) == ("PASSWORD", "PASSWDOK", "SHS", "EHS")


def test_the_thirty_third_bot_is_told_that_the_server_is_full():
    with Site(mode="ctf") as site:
        bots = [site.bot(f"b{number}") for number in range(32)]
        assert site.connect().until() == [{"ServerFull": "True"}]
        assert sorted(it["Team"] for it in site.control().history.all("PLR")) == ["0"] * 16 + ["1"] * 16
        bots[0].send("DISCONNECT")
        bots[0].until()
        assert site.bot("next").id not in {bot.id for bot in bots}


@pytest.mark.parametrize(("mode", "map"), [("ctf", "boilerworks"), ("ddom", "depot"), ("dm", "crucible")])
def test_all_that_is_sent_in_a_match_has_the_form_that_pogamut_defines(shared, mode, map):
    entries = json.loads((shared / "reference" / "gamebots2004-messages.json").read_text())["messages"]
    known = {
        it["name"]: {key["name"]: FORMS[key["type"]] for key in it["attributes"] if key["xml"]}
        for it in entries
        if it["direction"] == "server_to_client" and it["pogamut_class"]
    }
    known["TRC"]["HitId"] = FORMS["id"]  # the game's own spelling
    with Site("stock", "stock", mode=mode, map=map) as site:
        control, bot = site.control(), site.connect()
        bot.say("READY", "INIT {AutoTrace True}", "ADDRAY {Id Default}", "TRACE {Id t} {To 0,0,0}")
        for _ in range(20):
            site.after(
                bot, 1, "MOVE {FirstLocation 0,0,0}", "SHOOT", "JUMP", "GETPATH {Id p} {Location 0,0,0}"
            )
            control.say()
    assert {"PLR", "INV", "ATR", "IPTH", "LAND"} <= set(bot.history.names)
    for line in itertools.chain(bot.history, control.history):
        for key, value in line.items():
            assert re.fullmatch(known[line.name][key], value), (line.name, key, value)


def test_a_held_match_gives_one_batch_to_each_so_that_pogamut_starts_the_next_bot():
    with Site(mode="ctf", wait_for=3) as site:
        first, second = site.bot(), site.bot("Bob")
        site.play(1)
        for bot in (first, second):
            assert (bot.me["BotId"], [it["Time"] for it in bot.history.all("END")]) == (bot.id, ["0.00"])
        site.bot("Cid")
        assert len(site.after(first, 1).all("END")) >= 4
