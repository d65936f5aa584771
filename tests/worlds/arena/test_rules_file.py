"""Rules files: what they change in play, and what they refuse."""

import json
import random
import re
import subprocess
import sys

import pytest
from msgspec import inspect, structs
from support.paths import DOCS, EXAMPLES, SAMPLES
from support.random_rules import PIT, brawl, random_lines
from support.scenes import YARD, Puppet, once

import fireteam as ft
from fireteam import rl
from fireteam.levels.generate import build
from fireteam.levels.loading import catalogue
from fireteam.match.arena_maps import arena_map
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.rules_file import schema
from fireteam.worlds.arena.rules_file.fire_modes import KEYS
from fireteam.worlds.arena.rules_file.reader import arena_rules

INSTAGIB, NO_GUNS = (EXAMPLES / f"more/{name}.toml" for name in ("instagib", "no_guns"))
PAGE = (DOCS / "reference/rules.md").read_text(encoding="utf-8")


@pytest.fixture
def save(tmp_path):
    def write(*lines):
        (path := tmp_path / "mine.toml").write_text("\n".join(lines))
        return str(path)

    return write


def range_with(rules):
    """Red stands 400 units from blue, and they face each other."""
    scene = ft.Scenario(Puppet, Puppet, map=PIT, rules=rules, skill=7, tick=0.05)
    scene.place("red-1", (-250, -200, 0), facing=(-250, 200, 0))
    scene.place("blue-1", (-250, 200, 0), facing=(-250, -200, 0))
    scene.step()
    return scene, scene.red[0]


def test_a_file_that_changes_nothing_plays_the_same_match(save):
    mentions = [f"[weapons.{name}]" for name in load_rules()[0].weapons]
    game = arena_rules(path := save(*mentions, "[items.health_pack]"))
    assert (structs.replace(game.rules, name="ut2004"), game.detail) == load_rules()
    assert len({ft.play(map=YARD, minutes=0.3, rules=each).digest for each in ("", path)}) == 1


def test_the_sample_of_version_1_reaches_the_bots_and_the_map():
    scene, bot = range_with(SAMPLES / "rules-v1.toml")
    rules = bot.rules
    assert (bot.health, bot.me.weapons, bot.me.weapon) == (150, ("shield_gun", "pistol"), "pistol")
    assert (rules.name, rules.movement.gravity, rules.movement.run_speed) == ("rules-v1", 600, 440)
    assert [(mode.damage, mode.speed) for mode in rules.weapons["rocket_launcher"].modes] == [
        (120, 900),
        (90, 1350),
    ]
    assert [spot.type for spot in bot.level.spots] == [
        "super_shield",
        "medkit",
        "nail_gun",
        "nail_box",
        "shock_ammo",
    ]
    assert not bot.can_dodge
    scene.place(bot, health=100)
    once(bot, lambda bot: bot.go_to(bot.items.useful.of("health").nearest()))
    assert scene.run(3, until=lambda: bot.health == 150)
    once(bot, lambda bot: bot.go_to(bot.items.useful.of("weapon").nearest()))
    assert scene.run(3, until=lambda: bot.me.ammo["nails"] == 60)
    assert bot.items.useful.of("ammo").nearest().type == "nail_box"
    assert load_rules()[0].weapons["rocket_launcher"].modes[0].damage == 90


@pytest.mark.parametrize(
    "mode", ['kind = "instant"', 'kind = "projectile", speed = 3000', 'kind = "melee", range = 500']
)
def test_a_new_weapon_hurts_as_much_and_as_often_as_it_says(save, mode):
    primary = f"primary = {{ {mode}, damage = 11, refire = 0.5, aim_error = 0 }}"
    scene, bot = range_with(save('start_weapons = ["mine"]', "[weapons.mine]", primary))
    once(bot, lambda bot: bot.shoot(bot.enemies.nearest()))
    scene.run(1.9)
    assert [hit.amount for hit in bot.heard("Hit")] == [11] * 4


@pytest.mark.parametrize(("cost", "rockets", "left"), [(0, 3, 12), (5, 2, 2)])
def test_a_volley_is_as_large_as_can_be_paid_for(save, cost, rockets, left):
    lines = 'start_weapons = ["rocket_launcher"]', f"weapons.rocket_launcher.secondary.ammo_cost = {cost}"
    scene, bot = range_with(save(*lines))
    once(bot, lambda bot: bot.shoot_ahead(secondary=True, charge=5))
    assert scene.run(3, until=lambda: bot.percept.projectiles)
    assert (len(bot.percept.projectiles), bot.me.ammo["rockets"]) == (rockets, left)


def test_ammunition_that_two_weapons_share_is_of_use_to_either(save):
    for weapon in ("shock_rifle", "twin"):
        _, bot = range_with(save(f'start_weapons = ["{weapon}"]', 'weapons.twin.like = "shock_rifle"'))
        assert bot.items.useful.of("ammo").nearest().type == "shock_ammo"


@pytest.mark.parametrize("team", ["stock", "posh"])
def test_a_team_fetches_a_new_weapon_that_needs_no_ammunition(save, team):
    lines = 'replace.weapon = "zapper"', 'weapons.zapper.primary = { kind = "instant", damage = 200 }'
    scene = ft.Scenario(team, map=PIT, rules=save(*lines))
    scene.place("red-1", (-380, -250, 0))
    assert scene.run(10, until=lambda: (me := scene.state("red-1")) and me.weapon == "zapper")


def test_a_higher_jump_gets_a_graph_of_its_own_that_a_bot_can_follow(save, monkeypatch):
    catalogue._load.cache_clear()
    _, bot = range_with("")
    assert not bot.go_to(bot.level.spots[0])  # on a ledge 200 units up
    scene, bot = range_with(path := save("movement.jump_speed = 700"))
    once(bot, lambda bot: bot.go_to(bot.level.spots[0]))
    assert scene.run(6, until=lambda: bot.distance_to(bot.level.spots[0]) < 40)
    catalogue._load.cache_clear()
    monkeypatch.setattr(build, "build_graph", None)  # so the rest must come from the cache
    assert arena_map(str(PIT), path).level.graph.links == bot.level.graph.links
    assert arena_map(str(PIT), str(INSTAGIB)).level.graph.links == arena_map(str(PIT)).level.graph.links
    assert len(arena_map(str(PIT)).level.graph.links) < len(bot.level.graph.links)


def test_a_flag_that_the_movement_puts_out_of_reach_is_named(save, tmp_path):
    text = PIT.read_text().replace("[0, 380, 0]", "[380, 80, 200]").replace("200]", "90]")
    (map := tmp_path / "ledge.toml").write_text(text)
    assert ft.play(map=map, minutes=0.01).game_seconds
    with pytest.raises(
        ft.InputError, match=r"ledge.toml:11.*movement of .*mine.toml, the blue flag .* reached"
    ):
        ft.play(map=map, rules=save("movement = { jump_speed = 0, double_jump_speed = 0 }"))


@pytest.mark.parametrize("team", ["stock", "posh", "ace"])
def test_the_shipped_teams_play_both_examples(team):
    instagib = ft.play(team, "stock", map=YARD, rules=INSTAGIB, minutes=0.7, spawn_protection=0).players
    assert sum(each.hits for each in instagib) == sum(each.frags for each in instagib)
    assert sum(each.frags for each in instagib if each.side == "red") > 3
    peace = ft.play(team, "stock", map=YARD, rules=NO_GUNS, minutes=0.7).players
    assert not any(each.shots for each in peace)
    assert any(each.flags_taken for each in peace if each.side == "red")


def test_stock_does_not_search_for_ever_for_a_weapon_that_the_map_lacks():
    assert ft.play("stock", map="ramparts", size="3:0", rules=NO_GUNS, minutes=1.5).score["red"] > 0


def test_a_mode_that_needs_the_removed_items_names_the_rules():
    with pytest.raises(ft.InputError, match=r"no items. The mode needs what .*instagib.toml removes"):
        ft.play(mode="collect", rules=INSTAGIB)


def test_the_rules_go_to_the_command_line_a_series_and_an_environment():
    short = {"map": PIT, "rules": INSTAGIB, "minutes": 0.2}
    command = [sys.executable, "-m", "fireteam", "match", "--json", *(f"--{k}={v}" for k, v in short.items())]
    digest = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["digest"]
    assert digest == ft.play(**short).digest != ft.play(**short | {"rules": ""}).digest
    series = ft.play_series("posh", "stock", maps=[PIT], rules=INSTAGIB, minutes=0.2, seeds=1, jobs=1)
    assert digest in [each.result.digest for each in series.matches]
    pytest.importorskip("gymnasium")
    observations, _ = rl.batch_env(1, map=PIT, rules=NO_GUNS, size=1).reset(seed=0)
    assert (observations[:, rl.OBSERVATION.index("arsenal")] == 0).all()


def test_a_team_in_its_own_process_sees_the_rules_and_plays_the_same_match(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import fireteam as ft\n"
        "class Mine(ft.Bot):\n"
        "    def think(self):\n"
        "        assert self.rules.movement.gravity == 600 and self.level.spots[1].type == 'medkit'\n"
        "        self.steer(self.enemy_flag.base - self.position, 0.5)\n"
        "        self.turn_by(0.4, -0.1)\n"
        "        self.shoot_ahead()\n"
        "    def on_killed(self, event): pass\n"
    )
    short = {"map": PIT, "rules": SAMPLES / "rules-v1.toml", "minutes": 0.2, "size": 2}
    here, apart = (ft.play(tmp_path / "mine.py", isolation=each, **short) for each in ("none", "process"))
    assert (here.digest, here.warnings) == (apart.digest, apart.warnings)
    assert apart.players[0].shots and "on_kill?" in apart.warnings[0]


def test_a_recording_opens_without_the_file(save, tmp_path):
    ft.play(map=PIT, rules=save(INSTAGIB.read_text()), minutes=0.2, record=tmp_path / "a.ftrec")
    (tmp_path / "mine.toml").unlink()
    assert set(ft.Recording(tmp_path / "a.ftrec").table("kills")["cause"]) == {"super_shock"}


@pytest.mark.parametrize("world", ["openarena", "gamebots://127.0.0.1:1", "gamebots99://127.0.0.1:1"])
def test_a_real_game_refuses_rules(world):
    with pytest.raises(ft.InputError, match="is a real game, whose rules cannot be changed"):
        ft.play(world=world, rules=INSTAGIB)


def test_a_server_refuses_rules():
    with pytest.raises(ft.InputError, match="expects that game's own rules"):
        ft.serve(port=0, control_port=0, rules=INSTAGIB)


@pytest.mark.parametrize(
    ("text", "column", "complaint"),
    [
        ("version = 2", 1, "of version 2, and this Fireteam reads version 1"),
        ("movement.gravty = 500", 10, "Did you mean 'gravity'"),
        ("movement.gravity = 0", 10, r"movement.gravity: expected `float` >= 150"),
        ("movement.run_speed = nan", 10, "not a usable number"),
        ("movement.half_height = 20", 10, "eye_height of 38 is above"),
        ("start_health = 200", 1, "above the max_health of 199"),
        ("max_health = 50", 1, "start_health is 100"),
        ('start_weapons = ["minigun", "railgun"]', 29, "unknown weapon 'railgun'"),
        ('start_weapons = ["minigun", "Minigun"]', 29, "given twice"),
        ('remove = ["weapons"]', 11, "Did you mean 'weapon'"),
        ('replace.minigun = "weapon"', 9, "unknown item 'weapon'"),
        ("max_ammo.link = 1", 10, "a shot of the link_gun costs 2"),
        ("weapons.minigan.raise_time = 1", 9, "Did you mean 'minigun'.*To add one, give `like`"),
        ('weapons."a b".like = "minigun"', 9, "cannot be a name"),
        ('weapons.health_pack.like = "minigun"', 9, "already means something else"),
        ('weapons.fall.like = "minigun"', 9, "already means something else"),
        ('weapons.minigun.like = "link_gun"', 17, "exists already"),
        ("weapons.minigun.ratings = [[5, 1], [5, 0]]", 17, "must rise"),
        ("weapons.minigun.primary.refire = 0", 25, ">= 0.05"),
        ("weapons.minigun.primary.splash = 9", 25, "instant has no splash. It is for projectile"),
        ('weapons.minigun.primary.ammo = "bulets"', 25, "Did you mean 'bullets'"),
        ("weapons.minigun.primary.ammo_cost = 301", 25, "max_ammo.minigun is 300"),
        ('weapons.minigun.primary.kind = "zoom"', 25, "only a secondary mode can be a zoom"),
        ('weapons.a.primary = { kind = "projectile", damage = 5 }', 23, "needs its speed"),
        ("weapons.shield_gun.primary.ammo_cost = 1", 28, "needs a kind of ammo"),
        ("weapons.shield_gun.primary.full_charge = 0.4", 28, "above charge_from"),
        ('weapons.shield_gun.secondary.ammo = "bio"', 30, "must be shield_charge"),
        ("weapons.link_gun.primary.speed = 5000", 26, "top_speed is 4000"),
        ("weapons.bio_rifle.secondary.load_time = 1e-9", 29, "load_time must be 0, or at least"),
        ("weapons.shock_rifle.secondary.combo_splash = 0", 31, "needs a combo_splash"),
        ("weapons.flak_cannon.primary.fragments = 2", 29, "only a secondary mode can have fragments"),
        ('weapons.flak_cannon.primary = { kind = "instant", damage = 5 }', 21, "which is no projectile"),
        ("items.helth_pack.amount = 5", 7, "Did you mean 'health_pack'"),
        ('items.a.category = "health"', 7, "needs its amount"),
        ('items.a.like = "minigun"', 9, r"Use \[weapons.a\]"),
        ('items.health_pack.category = "armor"', 19, "category stays health"),
        ("items.health_pack.cap = 200", 19, "above max_health"),
        ("items.minigun.amount = 5", 15, "weapon has no amount"),
        ("items.minigun.ammo = { nails = 5 }", 24, "unknown ammunition 'nails'"),
    ],
)
def test_a_fault_is_named_with_its_place(save, text, column, complaint):
    with pytest.raises(ft.InputError, match=complaint) as caught:
        arena_rules(path := save("# Mine", text))
    assert caught.value.place == (path, 2, column)


@pytest.mark.parametrize(
    ("line", "room"),
    [('weapons.w{}.like = "minigun"', 6), ("max_ammo.a{} = 5", 5), ('items.i{}.like = "adrenaline"', 37)],
)
def test_the_tables_may_be_filled_to_their_limits(save, line, room):
    lines = [line.format(number) for number in range(room + 1)]
    assert brawl(save(*lines[:-1]), 1).game_seconds == 1
    with pytest.raises(ft.InputError, match=f":{room + 1}:.*than the limit of"):
        arena_rules(save(*lines))


def test_an_empty_file_is_not_taken_for_the_usual_rules(save):
    with pytest.raises(ft.InputError, match="the file is empty"):
        arena_rules(save(""))


def accepted(lines, save):
    """Each refusal names a line, and that line is dropped. A refusal that names none fails the test."""
    while True:
        try:
            arena_rules(save(*lines))
        except ft.InputError as error:
            del lines[error.place.line - 1]
        else:
            return lines


@pytest.mark.parametrize("seed", range(24))
def test_whatever_is_accepted_can_be_played(save, seed):
    lines = accepted(random_lines(random.Random(seed), movement=seed % 4 == 0), save)
    assert len(lines) > 10
    assert brawl(save(*lines), 8, ["stock", "posh", "ace"][seed % 3]).game_seconds == 8


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
def test_each_file_of_the_manual_changes_something(save, text):
    game = arena_rules(save(text))
    assert game.swaps or structs.replace(game.rules, name="ut2004") != load_rules()[0]


def test_the_manual_has_each_key_with_its_range():
    rows = [row for row in PAGE.splitlines() if row.startswith("| `")]
    for struct in schema.Changes.__subclasses__():
        for field in inspect.type_info(struct).fields:
            kind = getattr(field.type, "types", [field.type])[0]
            limits = f"{kind.ge:,g} to {kind.le:,g} |" if getattr(kind, "le", None) else ""
            assert any(f"`{field.name}`" in row.split("|")[1] and limits in row for row in rows), field.name
    assert {key for keys in KEYS.values() for key in keys} == {*schema.ModeChanges.__struct_fields__} - {
        "kind"
    }
