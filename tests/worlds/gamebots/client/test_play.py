"""Percepts and orders, against a scripted server."""

import contextlib
import math

import pytest
from support.contract_pilot import walk
from support.scripted_gamebots import ARMING, Script, attributes

import fireteam as ft
from fireteam.game.events import Damaged, FlagChanged, Hit, Kill, PickedUp, PointTaken, Spawned
from fireteam.game.orders import Dodge, Face, Jump, Move, Shoot, StartCombo, Switch
from fireteam.game.overview import Died, Fired, Hurt
from fireteam.game.percept import Flag
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind, Motion

ANN = "PLR {Id M.Human0} {Location 300.00,0.00,0.00} {Rotation 0,65177,0} {Name Ann} {Team 1} {Firing 2}"
HERE = Vec(0.0, 0.0, 0.0)


@pytest.fixture
def server(monkeypatch):
    with contextlib.closing(Script(monkeypatch)) as script:
        yield script


class Solo:
    """One bot of ours."""

    def __init__(self, server, **given):
        self.server, self.world = server, server.open(**given)
        (self.bot,) = server.bots
        server.serve()
        self.bot.news()

    def tick(self, *orders, says=(), sees=None, **me):
        self.bot.say(*says)
        self.bot.me |= me
        self.bot.sees = self.bot.sees if sees is None else sees
        self.world.step({0: orders})
        self.server.serve()
        return self.world.percepts().get(0)

    def arm(self, weapon, ammo):
        picked = f"IPK {{Id M.P}} {{Type XWeapons.{weapon}Pickup}} {{Amount {ammo}}}"
        says = [f"AIN {{Id M.{weapon}7}} {{Type XWeapons.{weapon}}}", picked, f"CWP {{Id M.{weapon}7}}"]
        self.tick(says=says, Weapon=f"M.{weapon}7", PrimaryAmmo=ammo, SecondaryAmmo=ammo)


@pytest.fixture
def solo(server):
    return Solo(server)


def flag(team, state, more="{Visible False}"):
    return f"FLG {{Id M.Flag{team}}} {{Team {team}}} {{State {state}}} {more}"


def test_what_a_batch_leaves_out_is_out_of_sight(solo):
    (ann,) = solo.tick(sees=[ANN]).players
    assert (ann.side, ann.position, ann.firing) == ("blue", (300, 0, 0), True)
    assert ann.yaw == pytest.approx(-0.0344, abs=1e-3)
    assert solo.tick(sees=[]).players == []


def test_unknown_messages_and_attributes_and_missing_ones_are_harmless(solo):
    solo.bot.me = {"Mood": "grim", "Health": 40}
    percept = solo.tick(
        says=["WEATHER {Rain True}", "DAM", "UPD", "CWP"], sees=["PLR", "FLG", "INV", "ODD {A b}"]
    )
    assert (percept.me.health, percept.me.position, percept.me.weapon) == (40, HERE, "assault_rifle")
    assert percept.flags["red"].state == "home"


def test_the_sample_batch(server, shared):
    lines = (shared / "data/gamebots/sync-batch.txt").read_text().splitlines()
    solo = Solo(server)
    percept = solo.tick(sees=lines[2:-1], **attributes(lines[1]) | {"BotId": solo.bot.id})
    assert [player.weapon for player in percept.players] == ["assault_rifle", "minigun"]
    (rocket,), (sound,) = percept.projectiles, percept.sounds
    assert (rocket.weapon, rocket.secondary, rocket.own) == ("rocket_launcher", False, False)
    assert sound.player == percept.players[0].id
    assert (sound.position - percept.me.position).yaw == pytest.approx(
        (percept.players[0].position - percept.me.position).yaw, abs=0.1
    )


def test_items_are_merged_by_id_and_starting_weapons_are_no_pickups(server):
    solo = Solo(server)
    assert [spot.type for spot in solo.world.briefing.level.spots] == ["lightning_gun"]
    assert solo.world.percepts()[0].events == [Spawned()]
    dropped = "INV {Id M.MinigunPickupid338} {Location 5,5,0} {Dropped True} {Type XWeapons.MinigunPickup}"
    percept = solo.tick(sees=["INV {Id M.xWeaponBase0} {Visible True}", dropped])
    assert (percept.stocked_spots, [item.type for item in percept.loose_items]) == ([0], ["minigun"])
    percept = solo.tick(
        says=[
            "AIN {Id M.SniperRifle3} {Type XWeapons.SniperRifle}",
            "IPK {Id M.xWeaponBase0} {Type XWeapons.SniperRiflePickup} {Amount 15} {AmountSec 0}",
            "IPK {Id M.Loose} {Type XWeapons.SniperAmmoPickup} {Amount 10} {Dropped True}",
        ],
        sees=["NAV {Id M.InventorySpot0} {Visible True} {ItemSpawned False}"],
    )
    assert (percept.empty_spots, percept.me.ammo["lightning"]) == ([0], 25)
    assert percept.events == [PickedUp("lightning_gun", 0, False), PickedUp("lightning_ammo", None, True)]


def test_a_pack_of_bullets_and_grenades_is_told_by_its_grenades(solo):
    solo.arm("FlakCannon", 15)
    ammo = solo.tick(says=["IPK {Id M.A} {Type XWeapons.AssaultAmmoPickup} {Amount 4}"]).me.ammo
    assert (ammo["bullets"], ammo["grenades"]) == (150, 8)


def test_a_chosen_weapon_is_taken_up_again_when_the_game_raises_one_that_was_picked_up(solo):
    solo.arm("ShockRifle", 20)
    solo.tick(Switch("shock_rifle"))
    assert solo.bot.news("CHANGEWEAPON") == []
    solo.arm("FlakCannon", 15)
    solo.tick()
    assert solo.bot.news("CHANGEWEAPON") == ["CHANGEWEAPON {Id M.ShockRifle7}"]


def test_a_weapon_that_the_rules_lack_is_put_away(solo):
    solo.arm("Redeemer", 1)
    solo.tick(Shoot(Vec(9.0, 0.0, 0.0)))
    assert solo.bot.news("CHANGEWEAPON", "SHOOT") == ["CHANGEWEAPON {Id M.AssaultRifle}"]


def test_the_servers_figures_overlay_the_rules(server):
    server.body = "{GroundSpeed 500.00} {HealthMax 250}"
    server.item_classes = [
        "ITC {PickupType XWeapons.ShockRiflePickup} {PriDamageMin 60.00} {PriMaxAmount 70} {SecSpeed 0.00}",
        "ITC {PickupType XWeapons.FlakCannonPickup} {PriFireRate 0.89}",
        "ITC {PickupType XWeapons.RedeemerPickup} {ItemCategory Weapon}",
    ]
    rules = server.open().briefing.rules
    beam, ball = rules.weapons["shock_rifle"].modes
    assert (rules.movement.run_speed, rules.max_health, rules.max_ammo["shock"]) == (500, 250, 70)
    assert (beam.damage, ball.speed, rules.weapons["flak_cannon"].modes[0].refire) == (60, 1150, 0.8947)


def test_a_bot_fires_at_a_player_only_while_it_is_seen(solo):
    (ann,) = solo.tick(sees=[ANN]).players
    solo.tick(Shoot(ann.id, secondary=True), Shooting=True)
    assert solo.bot.news("SHOOT", "STOPSHOOT") == ["SHOOT {Target M.Human0} {Alt True}"]
    solo.tick(sees=[])
    assert solo.bot.news("SHOOT", "STOPSHOOT") == ["STOPSHOOT"]
    solo.tick(sees=[ANN])
    assert solo.bot.news("SHOOT", "STOPSHOOT") == ["SHOOT {Target M.Human0} {Alt True}"]


def test_a_switch_names_the_inventory_id_and_fire_goes_on_after_it(solo):
    solo.arm("FlakCannon", 15)
    solo.tick(Shoot(Vec(9.0, 0.0, 0.0)), Switch("flak_cannon"), Switch("minigun"), Shooting=True)
    assert solo.bot.news("CHANGEWEAPON", "SHOOT") == ["SHOOT {Location 9.00,0.00,0.00} {Alt False}"]
    solo.tick(Switch("assault_rifle"), says=["WUP {Id M.FlakCannon7} {PrimaryAmmo 14}"], PrimaryAmmo=14)
    assert solo.bot.news("CHANGEWEAPON", "SHOOT") == ["CHANGEWEAPON {Id M.AssaultRifle}"]
    me = solo.tick(says=[ARMING[3]], Weapon="M.AssaultRifle", PrimaryAmmo=100, SecondaryAmmo=4).me
    assert solo.bot.news("CHANGEWEAPON", "SHOOT") == ["SHOOT {Location 9.00,0.00,0.00} {Alt False}"]
    assert (me.weapon, me.ammo["flak"], solo.world.tallies()[0].shots) == ("assault_rifle", 14, 1)


def test_a_charged_shot_is_released(solo):
    solo.arm("RocketLauncher", 12)
    solo.tick(Shoot(Vec(9.0, 0.0, 0.0), secondary=True, charge=1.0))
    for _ in range(2):
        solo.tick()
    assert len(solo.bot.news("SHOOT", "STOPSHOOT")) == 1
    solo.tick(PrimaryAmmo=10)
    assert solo.bot.news("SHOOT", "STOPSHOOT") == ["STOPSHOOT"]
    solo.tick()
    assert solo.world.tallies()[0].shots == 1


def test_one_off_orders(solo):
    solo.tick(Rotation="0,16384,0")
    solo.tick(
        Dodge(Vec(-5.0, 0.0, 0.0)), Jump(double=True), StartCombo("invisibility"), Face(Vec(1.0, 2.0, 3.0))
    )
    assert solo.bot.news() == [
        "TURNTO {Location 1.00,2.00,3.00}",
        "DODGE {Direction 0.00,1.00,0.00} {Double False}",  # facing +y, -x lies to the right
        "JUMP {DoubleJump True} {Delay 0.36} {Force 705.00}",
        "COMBO {Type xGame.ComboInvis}",
    ]


def update(x, y=0, z=0, velocity="440,0,0"):
    return f"UPD {{Loc {x},{y},{z}}} {{Vel {velocity}}} {{Rot 0,0,0}}"


def test_a_move_is_sent_two_points_at_a_time_and_its_arrival_worked_out(solo):
    a, b = Vec(200.0, 0.0, 0.0), Vec(200.0, 300.0, 0.0)
    solo.tick(Move((walk(HERE, a), walk(a, b))), Location="80,0,0", Velocity="440,0,0")
    assert solo.bot.news() == ["MOVE {FirstLocation 200.00,0.00,0.00} {SecondLocation 200.00,300.00,0.00}"]
    me = solo.tick(says=[update(170)], Location="200,60,0").me
    assert (me.motion, me.links_done) == (Motion.MOVING, 1)
    assert solo.bot.news() == ["MOVE {FirstLocation 200.00,300.00,0.00}"]
    assert solo.tick(Location="200,290,0").me.motion == Motion.ARRIVED


def test_a_move_that_the_server_ignores_in_silence_fails(solo):
    solo.tick(Move((walk(HERE, Vec(900.0, 0.0, 0.0)),)))
    motions = [solo.tick(says=[update(0, velocity="0,0,0")] * 5).me.motion for _ in range(5)]
    assert (motions[0], motions[-1], solo.bot.news()[-1]) == (Motion.MOVING, Motion.FAILED, "STOP")


def test_a_jump_is_made_at_its_take_off_point_and_a_lift_is_waited_for(server):
    server.navs = [*server.navs, "NAV {Id M.LiftCenter0} {Location 700,0,0} {LiftCenter True}"]
    solo, edge, far = Solo(server), Vec(200.0, 0.0, 0.0), Vec(500.0, 0.0, 0.0)
    lift = Link(LinkKind.LIFT, far, Vec(900.0, 0.0, 400.0), Vec(700.0, 0.0, 0.0))
    solo.tick(Move((Link(LinkKind.JUMP, HERE, far, edge), lift)), Location="100,0,0", Velocity="440,0,0")
    assert solo.bot.news("JUMP") == []
    solo.tick(Location="180,0,0")
    assert solo.bot.news("JUMP") == ["JUMP"]
    assert (
        solo.tick(Location="500,0,0", sees=["NAV {Id M.LiftCenter0} {Location 700,0,400}"]).me.motion
        == Motion.WAITING
    )
    solo.tick(sees=["NAV {Id M.LiftCenter0} {Location 700,0,0}"])
    assert solo.tick(Location="700,0,200").me.motion == Motion.WAITING
    solo.tick(Location="700,0,400")
    assert [attributes(line)["FirstLocation"][:3] for line in solo.bot.news("MOVE")] == ["700", "900"]


def test_a_death_costs_a_tick_and_ends_the_orders_though_the_server_respawns_at_once(solo):
    (ann,) = solo.tick(sees=[ANN]).players
    solo.tick(Shoot(ann.id))
    blow = "DAM {Damage 100} {DamageType XWeapons.DamTypeRocket} {Instigator M.Human0}"
    assert (
        solo.tick(says=[blow, "DIE {Killer M.Human0} {DamageType XWeapons.DamTypeRocket}", *ARMING]) is None
    )
    solo.bot.news()
    assert solo.tick().events == [
        Damaged(100, ann.id, Vec(1, 0, 0)),
        Kill(0, ann.id, "rocket_launcher"),
        Spawned(),
    ]
    assert solo.bot.news() == []


def test_shots_and_hits_come_from_ammunition_and_a_kill_told_to_all_counts_once(server):
    world = server.open(size="2:0")
    shooter, other = server.bots
    shooter.sees = [ANN]
    world.step({})
    (ann,) = world.percepts()[0].players
    shooter.me["PrimaryAmmo"] = 98
    other.say("KIL {Id M.Human0} {Killer M.RemoteBot0}")
    bullet = "{DamageType XWeapons.DamTypeAssaultBullet}"
    shooter.say(
        f"HIT {{Id M.Human0}} {{Damage 7}} {bullet}", f"KIL {{Id M.Human0}} {{Killer M.RemoteBot0}} {bullet}"
    )
    shooter.sees = []
    world.step({0: [Shoot(ann.id)]})
    assert world.percepts()[0].events == [Hit(ann.id, 7), Kill(ann.id, 0, "assault_rifle")]
    assert world.percepts()[1].events == [Kill(ann.id, 0, "assault_rifle")]
    tally, happenings = world.tallies()[0], world.overview().happenings
    assert (tally.shots, tally.hits, tally.frags, world.tallies()[ann.id].deaths) == (2, 1, 1, 1)
    assert sorted(type(each).__name__ for each in happenings) == [
        k.__name__ for k in (Died, Fired, Fired, Hurt)
    ]


def test_flag_changes_are_found_by_comparing_states_in_any_case_and_the_score_may_lag(solo):
    zero = "TES {Id M.Red} {Team 0} {Score 4}"  # from before we came
    percept = solo.tick(sees=[zero, flag(0, "home"), flag(1, "Held")])
    assert percept.flags["blue"] == Flag("blue", "taken", None, None, False)
    assert percept.events == [FlagChanged("blue", "taken")]
    assert solo.tick(sees=[flag(1, "Dropped")]).events == [FlagChanged("blue", "dropped")]
    percept = solo.tick(
        sees=[flag(1, "Held", f"{{Visible True}} {{Location 0,0,0}} {{Holder {solo.bot.id}}}")]
    )
    assert (percept.me.has_flag, percept.flags["blue"].holder) == (True, 0)
    percept = solo.tick(sees=[flag(1, "HOME")])
    assert (percept.events, percept.scores["red"]) == ([FlagChanged("blue", "captured")], 0)
    assert solo.tick(sees=[zero.replace("4", "5")]).scores == {"red": 1, "blue": 0}
    assert solo.world.tallies()[0].flags_captured == 1


def test_a_flag_that_goes_home_with_its_carriers_death_is_not_captured(solo):
    solo.tick(sees=[flag(1, "Held", f"{{Visible True}} {{Location 0,0,0}} {{Holder {solo.bot.id}}}")])
    solo.tick(says=["DIE {DamageType Engine.Fell}", *ARMING], sees=[flag(1, "home")])
    assert FlagChanged("blue", "returned") in solo.tick().events


def points(a, b):
    line = "NAV {{Id M.xDomPoint{}0}} {{Visible False}} {{DomPoint True}} {{DomPointController {}}}"
    return [line.format("A", a), line.format("B", b)]


@pytest.mark.parametrize("held", [9.75, 11.0])
def test_double_domination_is_scored_from_the_points_owners(server, held):
    server.mode, server.game_facts = "ddom", "{FirstDomPointLocation 500.00,500.00,0.00}"
    solo = Solo(server)
    assert solo.world.briefing.level.points == {"point1": (500, 500, 0), "point2": (0, 500, 0)}
    assert solo.tick(sees=points(0, 255)).events == [PointTaken("point1", "red")]
    for owners, seconds in (((0, 0), 9.5), ((0, 1), 1), ((0, 0), held)):
        for _ in range(round(seconds * 4)):
            assert solo.tick(sees=points(*owners)).scores["red"] == 0
    for _ in range(8):
        percept = solo.tick(sees=points(255, 255))
        assert (percept.scores, percept.points["point1"].resting) == ({"red": 1, "blue": 0}, True)


def test_sight_is_unknown_until_answered_and_a_stale_or_stray_reply_is_dropped(solo):
    level, there = solo.world.briefing.level, Vec(500.0, 0.0, 0.0)

    def ask():
        assert level.can_see(HERE, there) is level.can_see(HERE, there) is None
        solo.tick()
        return [attributes(line) for line in solo.bot.news("TRACE")]

    (first,) = ask()
    assert (first["From"], first["To"], ask()) == ("0.00,0.00,0.00", "500.00,0.00,0.00", [])
    for _ in range(12):
        solo.tick()
    (second,) = ask()
    solo.tick(says=[f"TRC {{Id {first['Id']}}} {{Result False}}", "TRC {Id other} {Result False}"])
    assert level.can_see(HERE, there) is None
    solo.tick(
        says=[f"TRC {{Id {second['Id']}}} {{Result True}} {{HitLocation 200,0,0}} {{HitNormal -1,0,0}}"]
    )
    assert (level.can_see(HERE, there), level.ray(HERE, there).distance) == (False, 200)


@pytest.mark.parametrize(("team", "side"), [(0, "red"), (1, "blue")])
def test_strangers_come_and_go_and_only_those_who_played_are_in_the_result(server, team, side):
    def visit():
        if server.bots:
            ann = ANN.replace("Human0", f"Human{int(server.time)}")
            server.bots[0].say(f"LEFT {{Id M.Human{int(server.time) - 1}}}")
            server.bots[0].sees = [
                ann.replace("Team 1", f"Team {team}"),
                "PLR {Id M.Cam} {Spectator True} {Team 1}",
            ]

    server.on_beat = visit
    result = ft.play("posh", "stock", world=server.address(), size="1:0", minutes=0.5)
    assert [(player.name, player.side) for player in result.players] == [("red-1", "red"), ("Ann", side)]
    assert result.game_seconds == 30


def test_in_deathmatch_every_stranger_is_an_enemy(server):
    server.mode, server.players = "dm", ["PLR {Id M.Human0} {Name Ann} {Team 255}"]
    solo = Solo(server)
    solo.tick(sees=["PLS {Id M.Human0} {Score 9}"])
    others = [ANN, ANN.replace("Human0", "Human1").replace("Ann", "Bo")]
    percept = solo.tick(
        sees=[*others, "PLS {Id M.Human0} {Score 11}", f"PLS {{Id {solo.bot.id}}} {{Score -1}}"]
    )
    assert [player.side for player in percept.players] == ["blue", "green"]
    assert percept.scores == {"red": -1, "blue": 2}
    assert [seat.name for seat in solo.world.briefing.roster] == ["red-1", "Ann"]


def test_the_control_connection_shows_the_spectator_what_no_bot_sees_and_arms_a_drill(server):
    solo = Solo(server, control=True)
    server.control.sees = [
        ANN + " {Weapon XWeapons.Minigun}",
        "PLR {Id M.Dead0} {Team 1} {Location 0,0,0}",
        flag(0, "Held", "{Location 300,0,0} {Holder M.Human0}"),
        "TES {Team 1} {Score 1}",
    ]
    solo.world.drill(0)
    percept, overview = solo.tick(sees=[flag(0, "Held")]), solo.world.overview()
    assert (percept.players, percept.flags["red"].position, percept.scores["blue"]) == ([], None, 1)
    assert [(player.side, player.has_flag) for player in overview.players] == [("red", False), ("blue", True)]
    assert math.dist(overview.flags["red"].position, (300, 0, 0)) == 0
    asked = server.control.news("CONF", "ADDINV")
    assert asked[0] == f"CONF {{Id {solo.bot.id}}} {{Invulnerable True}}"
    assert solo.bot.news("CONF") == asked[:1]  # the control port may lack the right to cheat
    assert (
        f"ADDINV {{Id {solo.bot.id}}} {{Type XWeapons.AssaultAmmoPickup}}" in asked
    )  # though weapons are due
    solo.tick(UDamageTime=900)
    solo.tick()
    assert f"RESPAWN {{Id {solo.bot.id}}}" in server.control.news()
    assert f"ADDINV {{Id {solo.bot.id}}} {{Type XWeapons.FlakCannonPickup}}" in asked
