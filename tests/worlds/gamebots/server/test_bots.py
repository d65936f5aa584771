"""The bot port, on the yard: a floor of 2400 x 4000 with a wall across its middle."""

import itertools
import math

import pytest
from support.server_peers import Site, graph_of

OPEN = (0, -800, 44.1)
AHEAD = (500, -800, 44.1)
NORTH, WEST = 16384, 32768  # yaw


@pytest.fixture
def site():
    with Site() as site:
        yield site


def speed(bot):
    return math.hypot(*bot.me.vector("Velocity"))


def has_passed(bot, step):
    if "LiftCenter" in step["RouteId"] or "JumpPad" in step["RouteId"]:
        return bot.place[2] > (400 if "Lift" in step["RouteId"] else 50)
    return bot.distance(step.vector("Location")) < 90


def arm(site, bot, weapon):
    id = bot.say(f"ADDINV {{Type XWeapons.{weapon}Pickup}}").last("AIN")["Id"]
    return site.after(bot, 1.5, f"CHANGEWEAPON {{Id {id}}}")


def test_batches_come_four_times_a_second_with_updates_between_and_scores_in_every_fifth(site):
    bot = site.bot()
    lines = site.after(bot, 5)
    assert (len(lines.all("BEG")), len(lines.all("UPD")), len(lines.all("PLS"))) == (20, 100, 4)
    assert [it["Time"] for it in lines.all("BEG")] == [it["Time"] for it in lines.all("END")]
    assert len(site.after(bot, 5, "CONF {VisionTime 1}").all("BEG")) in (5, 6)
    assert site.after(bot, 2, "CONF {SynchronousOff True}").all("BEG") == []


def test_move_runs_through_both_points_facing_its_focus_and_stops(site):
    bot = site.bot(at=OPEN)
    lines = site.after(bot, 4, "MOVE {FirstLocation 4.0E2,-800.0,44.0} {SecondLocation 400,-400,44}")
    assert min(math.dist(it.vector("Loc"), (400, -800, 44)) for it in lines.all("UPD")) < 30
    assert bot.distance((400, -400, 44)) < 25
    assert speed(bot) == 0
    site.after(bot, 1, "MOVE {FirstLocation -400,-400,44} {FocusLocation 9000,-400,44}")
    assert bot.me.vector("Velocity")[0] == pytest.approx(-440, abs=1)
    assert math.cos(bot.me.vector("Rotation")[1] * math.tau / 65536) > 0.999
    site.after(bot, 1, "STOP")
    assert speed(bot) == 0


def test_cmove_is_steered_by_turning_and_reports_walls_and_bodies(site):
    bot, other = site.bot(at=OPEN), site.bot("Bob", at=AHEAD)
    assert site.after(bot, 1.2, "CMOVE").last("BMP")["Id"] == other.id
    walls = site.after(bot, 4, f"TURNTO {{Rotation 0,{NORTH},0}}").all("WAL")
    assert 2 <= len(walls) <= 5
    assert walls[-1].vector("Normal") == (0, -1, 0)
    site.after(bot, 1, f"ROTATE {{Amount {NORTH}}}")
    assert bot.me.vector("Rotation")[1] == pytest.approx(WEST, abs=100)


def test_a_runner_goes_over_a_ledge_and_a_walker_stops_at_it(site):
    bot, off = site.bot(at=(900, -1800, 444.1)), "MOVE {FirstLocation 500,-1800,444}"
    assert site.after(bot, 2, "SETWALK {Walk True}", off).last("FAL")["Fell"] == "False"
    assert bot.place[2] > 440
    lines = site.after(bot, 2, "SETWALK {Walk False}", off)
    assert (lines.last("FAL")["Fell"], len(lines.all("LAND")), round(bot.place[2])) == ("True", 1, 44)


@pytest.mark.parametrize(
    ("init", "commands", "expected"),
    [
        ("{DesiredSkill 1}", [], 440),
        ("{DesiredSkill 1}", ["CONF {SpeedMultiplier 2}"], 440),
        ("{DesiredSkill 99}", ["CONF {SpeedMultiplier 2}"], 440),
        ("", ["CONF {SpeedMultiplier 0.5}"], 220),
        ("", ["SETWALK {Walk True}"], 176),
        ("", ["SETCROUCH {Crouch True}"], 176),
    ],
)
def test_a_body_runs_at_full_speed_whatever_its_skill_and_no_faster(site, init, commands, expected):
    bot = site.bot(at=OPEN, more=init)
    site.after(bot, 1, *commands, "CMOVE")
    assert speed(bot) == pytest.approx(expected, abs=1)


def test_a_body_turns_no_faster_than_its_skill(site):
    bot = site.bot(at=OPEN, more="{DesiredSkill 1}")
    site.after(bot, 0.25, "CONF {RotationRate 999999,999999,0}", "ROTATE {Amount 30000}")
    assert bot.history.last("UPD").vector("Rot")[1] == pytest.approx(0.25 * 3.26 * 65536 / math.tau, abs=5)


@pytest.mark.parametrize(
    ("command", "height"),
    [
        ("JUMP", 61),
        ("JUMP {Force 170}", 15),
        ("JUMP {Force 9999}", 61),
        ("JUMP {DoubleJump True}", 51 + 70),  # its height after 0.5 s, and what 365 units a second add
        ("JUMP {DoubleJump True} {Delay 0.36} {Force 9999}", 61 + 70),
        ("JUMP {DoubleJump True} {Delay 0.1}", 29 + 70),
        ("JUMP {DoubleJump True} {Delay 0.36} {Force 540}", 61 + 21),
        ("JUMP {DoubleJump True} {Force 170}", 15),
        ("JUMP {DoubleJump True} {Delay 0.8}", 61),  # it has landed by then
    ],
)
def test_a_jump_rises_as_its_force_and_delay_allow(site, command, height):
    lines = site.after(site.bot(at=OPEN), 2, command)
    assert max(it.vector("Loc")[2] for it in lines.all("UPD")) - 44 == pytest.approx(height, abs=2)


def test_a_dodge_is_relative_to_the_facing(site):
    lines = site.after(site.bot(at=OPEN, yaw=NORTH), 0.05, "DODGE {Direction 0,1,0}")
    assert lines.last("UPD").vector("Vel")[:2] == pytest.approx((-660, 0), abs=1)


def test_dodges_are_a_second_apart_and_a_failed_one_counts(site):
    bot, dodge = site.bot(at=OPEN), "DODGE {Direction 1,0,0}"
    site.after(bot, 0.9, dodge + " {Wall True}")
    site.after(bot, 0.1, dodge)
    assert bot.distance(OPEN) < 1
    assert site.after(bot, 0.05, dodge).last("UPD").vector("Vel")[0] == pytest.approx(660, abs=1)


def test_inch_is_a_short_step_ahead(site):
    bot = site.bot(at=OPEN, yaw=NORTH)
    site.after(bot, 2, "INCH")
    assert bot.distance((0, -700, 44)) < 25


@pytest.mark.parametrize("weapon", ["Minigun", "FlakCannon"])
def test_following_a_path_leads_up_the_lift_and_over_the_pad(site, weapon):
    points = graph_of(site.connect().say("READY"))[0]
    goal = next(id for id, it in points.items() if it.get("ItemClass") == f"XWeapons.{weapon}Pickup")
    bot = site.bot(at=OPEN)
    lines = bot.say(f"GETPATH {{Id one}} {{Target {goal}}}")
    assert (lines[0], lines.names[-1], lines[-2]["RouteId"]) == ({"MessageId": "one"}, "EPTH", goal)
    for step in lines.all("IPTH"):
        bot.say(f"MOVE {{FirstLocation {step['Location']}}}")
        for _ in range(100):
            site.play(0.05)
            if has_passed(bot, step):
                break
    site.after(bot, 1)
    assert bot.history.last("IPK")["Id"] == points[goal]["Item"]
    assert bot.say("GETPATH {Id two} {Target nowhere}").names == ["SPTH", "EPTH"]


def test_a_long_path_is_cut_at_sixteen_points():
    with Site(mode="ctf", map="badlands") as site:
        bot = site.bot(more="{Team 0}")
        assert len(bot.say("GETPATH {Target CTF-badlands.xBlueFlagBase0}").all("IPTH")) == 16


def test_traces_rays_and_reach_meet_walls_and_bodies(site):
    bot, other = site.bot(at=OPEN), site.bot("Bob", at=AHEAD)
    wall = bot.say("TRACE {Id a} {To 0,800,44.1}").last("TRC")
    assert (wall["Result"], wall.vector("HitLocation")[1]) == ("True", pytest.approx(-30, abs=0.1))
    assert bot.say("FTRACE {Id b} {To 900,-800,44}").last("FTR")["Result"] == "False"
    assert bot.say("TRACE {Id c} {To 900,-800,44} {TraceActors True}").last("TRC")["HitId"] == other.id
    reach = bot.say("CHECKREACH {Id d} {Location 0,800,44}", f"CHECKREACH {{Id e}} {{Target {other.id}}}")
    assert [(it["Id"], it["Reachable"]) for it in reach] == [("d", "False"), ("e", "True")]
    rays = "ADDRAY {Id Default}", "ADDRAY {Id right} {Direction 0,1,0} {Length 1000}"
    assert site.after(bot, 0.25, *rays).all("ATR") == []
    lines = site.after(bot, 0.25, "CONF {AutoTrace True}")
    assert [it["Result"] for it in lines.all("ATR")] == ["False", "False", "False", "True"]
    assert site.after(bot, 0.25, "REMOVERAY {Id All}").all("ATR") == []


def test_auto_trace_begins_with_the_default_rays_and_those_replace_all_others(site):
    bot, usual = site.bot(at=OPEN, more="{AutoTrace True}"), ["StraightAhead", "45toLeft", "45toRight"]
    assert [it["Id"] for it in site.after(bot, 0.25).all("ATR")] == usual
    lines = site.after(bot, 0.25, "ADDRAY {Id up} {Direction 0,0,1} {Length 9}", "ADDRAY {Id Default}")
    assert [it["Id"] for it in lines.all("ATR")] == usual


def test_a_batch_holds_only_those_in_view_but_sounds_come_from_behind(site):
    bot, front = site.bot(at=OPEN), site.bot("Front", at=AHEAD)
    behind = site.bot("Behind", at=(-300, -800, 44.1), yaw=WEST)
    site.bot("Walled", at=(300, 800, 44.1))
    behind.say("SHOOT")
    lines = site.after(bot, 2)
    assert {it["Id"] for it in lines.all("PLR")} == {front.id}
    gunfire = behind.me["Weapon"], "XWeapons.AssaultRifle"  # the mod names the weapon
    assert [(it["Source"], it["Type"]) for it in lines.all("HRN")] == [gunfire] * 2
    assert lines.last("HRN").vector("Rotation")[1] == WEST
    assert float(lines.last("HRN")["Distance"]) == pytest.approx(300)
    behind.say("STOPSHOOT", "CMOVE")
    steps = site.after(bot, 0.5).last("HRN")
    assert (steps["Source"], steps["Type"]) == (behind.id, "GameBots2004.GBxPawn")


@pytest.mark.parametrize(
    ("settings", "stay"),
    [({}, "False"), ({"weapons_stay": "true"}, "True"), ({"mode": "tdm"}, "True"), ({"mode": "ctf"}, "True")],
)
def test_weapons_stay_as_in_the_mods_ini_unless_that_is_set(settings, stay):
    with Site(**settings) as site:
        assert site.connect().say("READY").last("NFO")["WeaponStay"] == stay


def test_a_kill_is_told_to_each_from_its_own_side(site):
    bot, victim = site.bot(at=OPEN), site.bot("Bob", at=AHEAD, more="{ManualSpawn True}")
    assert [it for it in arm(site, bot, "ShockRifle").names if it in ("WUP", "CWP")] == ["WUP", "CWP"]
    lines, wounds = site.after(bot, 5, f"SHOOT {{Target {victim.id}}}"), victim.say()
    assert (
        [it["Damage"] for it in lines.all("HIT")] == [it["Damage"] for it in wounds.all("DAM")] == ["45"] * 3
    )
    assert "Instigator" not in wounds.last("DAM")  # it faces away
    assert (wounds.names[-1], wounds[-1]["Killer"]) == ("DIE", bot.id)
    assert (lines.last("KIL")["Id"], lines.last("KIL")["DamageType"]) == (
        victim.id,
        "XWeapons.DamTypeShockBeam",
    )
    assert [(it["Score"], it["Deaths"]) for it in lines.all("PLS")[-2:]] == [("1", "0"), ("0", "1")]
    assert bot.me["Shooting"] == "True"  # the trigger stays down, though the target is gone
    assert site.after(victim, 3, "JUMP", "TRACE {To 0,0,0}") == []
    assert victim.say("RESPAWN").names[0] == "SPW"


def test_a_bot_is_named_as_the_cause_of_its_own_splash(site):
    bot = site.bot(at=OPEN)
    arm(site, bot, "RocketLauncher")
    assert site.after(bot, 0.5, "SHOOT {Location 100,-800,0}").last("DAM")["Instigator"] == bot.id


def test_sounds_of_one_life_are_not_told_in_the_next(site):
    bot, other = site.bot(at=OPEN), site.bot("Bob", at=AHEAD)
    bot.say("CONF {SynchronousOff True}")
    site.after(other, 1, "SHOOT")
    site.after(other, 0.1, "STOPSHOOT")
    lines = site.after(bot, 0.25, "RESPAWN", "CONF {SynchronousOff False}")
    assert lines.all("BEG") and not lines.all("HRN")


def test_releasing_the_trigger_fires_what_has_been_loaded(site):
    bot = site.bot(at=(-900, -800, 44.1))
    arm(site, bot, "RocketLauncher")
    assert site.after(bot, 1.2, "SHOOT {Alt True} {Location 1000,-800,80}").all("PRJ") == []
    rockets = site.after(bot, 0.5, "STOPSHOOT").all("PRJ")
    assert (len({it["Id"] for it in rockets}), rockets[0]["Type"]) == (2, "XWeapons.RocketProj")
    assert (bot.me["PrimaryAmmo"], bot.me["Shooting"]) == ("10", "False")


def test_a_thrown_weapon_can_be_picked_up_by_hand(site):
    bot = site.bot(at=OPEN)
    taker = site.bot("Bob", at=(200, -800, 44.1), more="{AutoPickupOff True}")
    arm(site, bot, "Minigun")
    assert site.after(bot, 1, "THROW").last("THROWN")["Id"] == "DM-yard.Minigun"
    item = taker.say().last("INV")
    assert (item["Type"], item["Dropped"]) == ("XWeapons.MinigunPickup", "True")
    assert bot.say(f"PICK {{Id {item['Id']}}}").all("IPK") == []
    taken = site.after(taker, 0.05, f"PICK {{Id {item['Id']}}}").last("IPK")
    assert (taken["Id"], taken["Amount"], taken["Dropped"]) == (item["Id"], "150", "True")
    assert site.after(taker, 1, "CHANGEWEAPON {Id best}").last("CWP")["Type"] == "XWeapons.Minigun"


def test_a_weapon_that_is_not_in_hand_can_be_given_away_with_its_ammunition(site):
    bot, taker = site.bot(at=OPEN), site.bot("Bob", at=AHEAD)
    dead = site.bot("Dead", more="{ManualSpawn True}")
    bot.say("ADDINV {Type XWeapons.FlakCannonPickup}", "ADDINV {Type XWeapons.FlakAmmoPickup}")

    def give(weapon, to):
        return bot.say(f"GIVEINV {{Target {to.id}}} {{ItemId DM-yard.{weapon}}}")

    refused = [("AssaultRifle", taker), ("Minigun", taker), ("FlakCannon", dead), ("FlakCannon", bot)]
    assert [give(*each) for each in refused] == [[]] * 4
    lost = give("FlakCannon", taker)
    assert (lost.names, lost[0]["Id"], give("FlakCannon", taker)) == (["LIN"], "DM-yard.FlakCannon", [])
    got = taker.say()
    assert (got.names[-2:], got[-1]["Amount"]) == (["AIN", "IPK"], "25")
    assert site.after(taker, 1, "CHANGEWEAPON {Id DM-yard.FlakCannon}").last("CWP")["PrimaryAmmo"] == "25"
    assert site.after(bot, 1, "CHANGEWEAPON {Id DM-yard.FlakCannon}").all("CWP") == []


def test_an_item_class_is_described_on_request(site):
    bot = site.bot()
    lines = bot.say("GETITC {Type xpickups.healthpack}", "GETITC {Type XWeapons.RedeemerPickup}")
    assert (lines.names, lines[0]["Amount"]) == (["ITC"], "25")


def test_a_taken_item_leaves_an_empty_spot(site):
    bot = site.bot(at=(0, -500, 44.1), yaw=NORTH)
    lines = site.after(bot, 2, "CHATTR {Health 50}", "MOVE {FirstLocation 0,-200,44}")
    assert [state for state, _ in itertools.groupby(it["ItemSpawned"] for it in lines.all("NAV"))] == [
        "True",
        "False",
    ]
    assert (lines.last("IPK")["Amount"], bot.me["Health"]) == ("25", "75")


@pytest.mark.parametrize("cheats", [True, False])
def test_cheats_work_only_where_they_are_allowed(cheats):
    with Site(cheats=cheats) as site:
        bot = site.bot(at=OPEN)
        wishes = (
            "CHATTR {Adrenaline 100}",
            "COMBO {Type xGame.ComboSpeed}",
            "ADDINV {Type XPickups.ShieldPack}",
        )
        lines = site.after(bot, 0.5, *wishes, "CONF {Invulnerable True}")
        effects = [
            bot.me["Combo"] == "xGame.ComboSpeed",
            bot.me["SmallArmor"] == "50",
            bot.distance(OPEN) < 1,
        ]
        effects += lines.last("CONFCH")["Invulnerable"] == "True", bool(bot.say("PAUSE {PauseAll True}"))
        assert effects == [cheats] * 5


def test_the_invulnerable_keep_their_health(site):
    bot, target = site.bot(at=OPEN), site.bot("Bob", at=(1170, -800, 44.1))
    target.say("CONF {Invulnerable True}")
    arm(site, bot, "ShockRifle")
    assert len(site.after(bot, 8, f"SHOOT {{Target {target.id}}}").all("HIT")) > 3
    assert (target.me["Health"], target.history.all("DIE")) == ("100", [])


def test_there_is_no_spawning_inside_a_wall(site):
    bot = site.bot(more="{ManualSpawn True}")
    assert site.after(bot, 1, "RESPAWN {StartLocation 0,1,44}") == []


def test_chat_reaches_whom_it_is_for():
    with Site(mode="tdm") as site:
        red, blue, mate = (
            site.bot(name, more=f"{{Team {team}}}") for name, team in zip("RBM", "011", strict=True)
        )
        blue.say("MESSAGE {Text all} {Global True}", "MESSAGE {Text red}", "MESSAGE {Text us} {TeamIndex 1}")
        blue.say(f"MESSAGE {{Text you}} {{Id {red.id}}}")
        heard = [[(it.name, it["Text"]) for it in bot.say() if "Text" in it] for bot in (red, blue, mate)]
    assert heard == [
        [("VMS", "all"), ("VMT", "red"), ("VMT", "Private:you")],
        [],
        [("VMS", "all"), ("VMT", "us")],
    ]


def test_a_flag_is_taken_captured_and_dropped_by_one_who_leaves():
    with Site(mode="ctf") as site:
        bot = site.bot(at=(0, 1300, 44.1), more="{Team 0}")
        watcher = site.bot("Bob", at=(300, -800, 44.1), more="{Team 1}")
        flag = site.after(bot, 1, "MOVE {FirstLocation 0,1500,44}").last("FLG")
        assert (flag["State"], flag["Holder"]) == ("Held", bot.id)
        assert watcher.say().last("FLG") == {
            "Id": flag["Id"],
            "Team": "1",
            "Visible": "False",
            "State": "Held",
        }
        for there in ("0,-1500,44", "0,1500,44"):
            site.after(bot, 10, f"MOVE {{FirstLocation 800,0,44}} {{SecondLocation {there}}}")
        assert [it["Score"] for it in bot.history.all("TES")[-2:]] == ["1", "0"]
        bot.send("QUIT")
        assert watcher.until("LEFT").last("LEFT")["Id"] == bot.id
        assert site.after(watcher, 0.25).last("FLG")["State"] == "Dropped"


def test_double_domination_tells_owners_and_no_scores():
    with Site(mode="ddom", map="depot") as site:
        place = site.connect().say("READY").last("NFO").vector("FirstDomPointLocation")
        lines = site.after(site.bot(at=place, more="{Team 1}"), 3)
    assert [it["DomPointController"] for it in lines.all("NAV") if "DomPoint" in it][-2:] == ["1", "255"]
    assert lines.all("PLS") == lines.all("TES") == []
