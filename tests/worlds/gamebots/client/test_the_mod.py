"""Where the mod, or the engine under it, does something that its protocol does not suggest."""

import contextlib
import re

import pytest
from support.contract_pilot import walk
from support.paths import DOCS
from support.scripted_gamebots import ROW, Script, nav

from fireteam.common import progress
from fireteam.game.events import Hit, Kill, PickedUp
from fireteam.game.orders import Move, Shoot
from fireteam.game.overview import Fired, Hurt
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion
from fireteam.worlds.gamebots.client.level.nav_points import fetch_points

BULLET = "{DamageType XWeapons.DamTypeAssaultBullet}"
KILL = "KIL {Id M.GBxBot1} {Killer M.RemoteBot0}"
HIT = f"HIT {{Id M.GBxBot1}} {{Damage 9}} {BULLET}"


@pytest.fixture
def server(monkeypatch):
    with contextlib.closing(Script(monkeypatch)) as script:
        yield script


def native(number, place=""):
    location = f"{{Location {place}}}" if place else ""
    return f"PLR {{Id M.GBxBot{number}}} {{Name Bot{number}}} {{Team 1}} {location}"


@pytest.mark.parametrize(
    ("lines", "damages"),
    [
        ([f"{KILL} {BULLET}"], [7]),  # Pawn.TakeDamage tells the attacker only if the victim lives
        ([KILL], [7]),  # out of sight by then
        ([HIT, f"{KILL} {BULLET}"], [9]),  # a remote bot's pawn tells of the last hit too
        ([f"{KILL} {BULLET}", HIT], [9]),
        ([f"{KILL} {{DamageType Engine.Fell}}"], []),  # pushed off a ledge some time ago
        ([f"KIL {{Id M.GBxBot1}} {{Killer M.GBxBot1}} {BULLET}"], []),
    ],
)
def test_a_killing_shot_is_a_hit_though_no_hit_is_sent(server, lines, damages):
    world = server.open()
    (bot,) = server.bots
    bot.sees = [native(1, "300,0,0")]
    world.step({})
    (victim,) = world.percepts()[0].players
    bot.me["PrimaryAmmo"] = 99
    bot.say(*lines)
    world.step({0: [Shoot(victim.id)]})
    events, happenings = world.percepts()[0].events, world.overview().happenings
    assert events[:-1] == [Hit(victim.id, damage) for damage in damages] and type(events[-1]) is Kill
    (shot,) = (each for each in happenings if type(each) is Fired)
    hurts = [(each.shot, each.damage) for each in happenings if type(each) is Hurt]
    assert hurts == [(shot.shot, damage) for damage in damages]
    assert (world.tallies()[0].shots, world.tallies()[0].hits) == (1, len(damages))


@pytest.mark.parametrize(
    ("source", "unreal_class", "distance", "others", "expected"),
    [
        ("M.ShockRifle", "XWeapons.ShockRifle", 900, [native(1)], ("shot", "Bot1")),
        ("M.ShockRifle", "XWeapons.ShockRifle", 900, [native(1), native(2)], ("shot", None)),
        (
            "M.Minigun",
            "XWeapons.Minigun",
            900,
            [native(1), native(2, "880,0,0"), native(3)],
            ("shot", "Bot2"),
        ),
        ("M.Minigun", "XWeapons.Minigun", 900, [native(1), native(2, "0,500,0")], ("shot", "Bot1")),
        ("M.RocketProjProID7", "XWeapons.RocketProj", 900, [native(1)], ("shot", None)),
        ("M.GBxBot1", "XGame.xPawn", 900, [native(1, "900,0,0") + " {Firing 1}"], ("step", "Bot1")),
        ("M.AssaultRifle", "XWeapons.AssaultRifle", 20, [native(1)], None),  # its own
    ],
)
def test_gunfire_names_the_weapon_and_not_the_player(
    server, source, unreal_class, distance, others, expected
):
    server.players = others
    world = server.open()
    noise = f"HRN {{Source {source}}} {{Type {unreal_class}}} {{Rotation 0,0,0}} {{Distance {distance}}}"
    server.bots[0].sees = [*(each for each in others if "Location" in each), noise]
    world.step({})
    names = {seat.id: seat.name for seat in world.briefing.roster}
    heard = [(it.kind, names.get(it.player), it.position) for it in world.percepts()[0].sounds]
    assert heard == ([(*expected, (distance, 0, 0))] if expected else [])


@pytest.mark.parametrize("stay", [True, False])
def test_whether_weapons_stay_was_settled_when_the_map_loaded(server, stay):
    server.mode, server.game_facts = "dm", f"{{WeaponStay {stay}}}"
    world = server.open(control=True, weapons_stay=not stay)
    server.bots[0].say("IPK {Id M.xWeaponBase0} {Type XWeapons.SniperRiflePickup} {Amount 15}")
    world.step({})
    assert world.briefing.settings.weapons_stay is stay
    assert PickedUp("lightning_gun", 0, not stay) in world.percepts()[0].events
    # The command would change only what the server tells the next client.
    changes = server.control.news("CONFGAME")
    assert changes and not any("WeaponStay" in line for line in changes)


def test_the_translocator_is_left_out_by_the_manual_and_else_warned_of(server, capsys, monkeypatch):
    (command,) = re.findall(r"ucc server .*", (DOCS / "reference/gamebots.md").read_text(encoding="utf-8"))
    assert "BotCTFGame" in command and "?Translocator=False" in command
    monkeypatch.setattr(progress, "EXPLAINED", set())
    world = server.open()
    assert "Translocator" not in capsys.readouterr().err
    server.bots[0].say(*["AIN {Id M.Translauncher} {Type XWeapons.Translauncher}"] * 2)
    world.step({})
    assert capsys.readouterr().err.count("?Translocator=False") == 1


@pytest.mark.parametrize("updates", [5, 2, 1])
def test_timers_keep_game_time_however_few_updates_the_servers_frames_allow(server, updates):
    world = server.open()
    server.on_beat = lambda: server.bots[0].say(*["UPD {Loc 0,0,0} {Rot 0,0,0} {Vel 0,0,0}"] * updates)
    world.step({})
    began = world.time
    world.step({0: [Move((walk(Vec(0.0, 0.0, 0.0), Vec(500.0, 0.0, 0.0)),))]})
    while world.percepts()[0].me.motion is not Motion.FAILED and world.time < 10:
        world.step({})
    assert 0.9 < world.time - began <= 1.5  # the legs give up on a blocked move after 0.9 s


def test_the_file_of_nav_points_has_what_the_mod_tells_of_each(server):
    special, redeemer = "{Flags 32}", "{Item M.WildcardBase0} {ItemClass XWeapons.RedeemerPickup}"
    server.mode, server.level = "dm", "DM-M"
    server.navs = [
        *ROW,
        *nav("PlayerStart1", "5.00,6.00,7.00", "{PlayerStart True} {TeamNumber 0} {Rotation 0,49152,0}"),
        *nav(
            "InventorySpot1", "1.00,0.00,0.00", f"{{InvSpot True}} {redeemer}", ["PlayerStart1 {Flags 128}"]
        ),
        *nav("UTJumppad0", "2.00,0.00,0.00", "{JumpPad True}", [f"InventorySpot1 {special}", "Absent0"]),
    ]
    file = fetch_points(server.address())
    assert (file.map, len(file.navpoints), file.navpoints[6]) == ("DM-M", 9, ("PlayerStart1", 5, 6, 7))
    assert file.items == {"InventorySpot0": "lightning_gun", "InventorySpot1": None}
    assert file.item_ids["InventorySpot0"] == "xWeaponBase0"
    assert (file.teams, file.yaws) == ({"PlayerStart0": None, "PlayerStart1": None}, {"PlayerStart1": -90})
    assert file.targets == {"UTJumppad0": "InventorySpot1"}
    assert (len(file.links), file.links[-1]) == (11, ("UTJumppad0", "InventorySpot1"))
    assert server.bots == []
