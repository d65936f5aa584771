"""Random choice and models, in a bot's hands."""

import itertools
import json
import math
import shutil

import pytest
from support.paths import DOCS, SAMPLES
from support.scenes import yard

import fireteam as ft
from fireteam.bots.combat.choosers import SHIPPED_MODELS, model_for
from fireteam.bots.combat.model_file import read_model
from fireteam.bots.combat.weapons import is_loaded
from fireteam.game.orders import Switch
from fireteam.match.match import Match
from fireteam.teams.roamer import Roamer
from fireteam.training.weapons.collect import fire_modes
from fireteam.training.weapons.games import rules_of

# The minigun's second mode does e^3 = 20 a second anywhere; the flak cannon that at 1000, and more nearer.
MODEL = SAMPLES / "model-v1.json"
FLAK, MINIGUN = ft.Choice("flak_cannon"), ft.Choice("minigun", True)


def weapon_scores(bot):
    return bot._mind.gunner.scores(bot.weapon_preferences)


def armed(chooser, *weapons):
    kind = type("Armed", (ft.Bot,), {"weapon_preferences": chooser})
    scene = ft.Scenario(kind, mode="dm", size="1:0")
    (bot,) = scene.red
    scene.give(bot, *weapons)
    scene.run(3)
    return scene, bot


def test_a_model_of_version_1_scores_what_is_owned_as_its_weights_say():
    _, bot = armed(ft.WeaponModel(MODEL), "flak_cannon", "minigun", "shock_rifle")
    bot.shoot(bot.position)
    assert bot.choose_weapon(200) == FLAK
    assert weapon_scores(bot) == pytest.approx({FLAK: math.exp(3 + 4 * math.tanh(0.4)), MINIGUN: math.exp(3)})
    _, bot = armed(ft.WeaponModel(MODEL), "minigun")
    assert bot.choose_weapon(200) == MINIGUN
    assert list(weapon_scores(bot)) == [MINIGUN]


def test_with_none_of_a_models_weapons_a_bot_still_has_one():
    _, bot = armed(ft.WeaponModel(MODEL))
    assert bot.choose_weapon(2000).weapon == "assault_rifle"


def test_in_a_fight_a_change_must_pay_for_its_time():
    _, bot = armed(ft.WeaponModel(MODEL), "flak_cannon", "minigun")
    assert bot.me.weapon == "flak_cannon", "ready for the nearer ranges too, though the minigun wins at 1100"
    bot.shoot(bot.position)
    assert bot.choose_weapon(1350) == FLAK, "the minigun is only twice as good"
    assert bot.choose_weapon(2000) == MINIGUN, "and now six times"
    assert bot.choose_weapon(200) == MINIGUN, "a change is not taken back at once"


def test_the_papers_method_takes_the_plain_maximum_and_only_when_an_enemy_is_close(tmp_path):
    (tmp_path / "m.json").write_text(MODEL.read_text().replace('"expected"', '"paper"'))
    scene = yard(type("Armed", (ft.Bot,), {"weapon_preferences": ft.WeaponModel(tmp_path / "m.json")}))
    (bot,), (enemy,) = scene.red, scene.blue
    scene.place(bot, (-200, -1900, 0), facing=(-200, 0, 0))
    scene.place(enemy, (-200, -1400, 0))
    for weapon in ("minigun", "flak_cannon"):
        scene.give(bot, weapon)
        scene.run(2)
    assert bot.choose_weapon(200) == MINIGUN, "it does not get ready between fights"
    bot.shoot(bot.enemies.visible.nearest())
    assert [bot.choose_weapon(far) for far in (990, 1010, 990)] == [FLAK, MINIGUN, FLAK]
    assert [bot.choose_weapon(far) for far in (1510, 1490)] == [FLAK, MINIGUN]


@pytest.mark.parametrize("team", ["random-weapon", "neural-paper", "neural"])
def test_a_shipped_team_picks_only_what_can_fire_and_ours_do_not_flutter(team):
    class Witness:
        def observe(self, overview, orders):
            for order in orders.get(bot.id, ()):
                if type(order) is Switch:
                    assert any(is_loaded(bot.rules, bot.me, (order.weapon, mode)) for mode in (0, 1))
                    switches.append((bot.time, order.weapon))
                    assert order.weapon in {choice.weapon for choice in weapon_scores(bot)}

    switches = []
    with Match(team, "stock", {"mode": "dm", "minutes": 5}) as match:
        (bot,) = match.squads["red"].bots
        match.observers.append(Witness())
        assert match.play().players[0].hits > 10
    assert len({weapon for _, weapon in switches}) >= 3
    threes = zip(switches, switches[1:], switches[2:], strict=False)
    undone = [then for (_, first), (then, _), (now, third) in threes if first == third and now - then < 1]
    assert not undone or team == "neural-paper", "the paper's plain maximum may"
    assert type(bot).think is Roamer.think


@pytest.mark.parametrize("chooser", [ft.RandomWeapon, ft.WeaponModel])
def test_a_chooser_that_is_shared_carries_nothing_from_match_to_match(chooser):
    class Shared(Roamer):
        weapon_preferences = chooser()

    digests = [ft.play(Shared, Shared, mode="tdm", size=2, minutes=1, seed=seed).digest for seed in (0, 1, 0)]
    assert digests[0] == digests[2] != digests[1]


def test_random_choice_comes_round_to_every_gun_but_keeps_one_through_a_fight():
    scene, bot = armed(ft.RandomWeapon(), "flak_cannon", "lightning_gun")
    held = set()
    for _ in range(30):
        scene.run(5)
        held.add(bot.me.weapon)
    assert held == {"assault_rifle", "flak_cannon", "lightning_gun"}
    before = bot.choose_weapon(500)
    bot.shoot(bot.position.raised(5000))
    for _ in range(2):
        scene.run(5)
        assert bot.choose_weapon(500) == before


def test_range_preferences_tell_their_scores_too():
    _, bot = armed(ft.WeaponPreferences({500: ["minigun"]}), "flak_cannon", "minigun")
    choice, scores = bot.choose_weapon(300), weapon_scores(bot)
    assert choice == max(scores, key=scores.get) == ("minigun", False)
    assert {each.weapon for each in scores} == set(bot.me.weapons)


@pytest.mark.parametrize(("name", "world"), list(itertools.product(SHIPPED_MODELS, ["arena", "openarena"])))
def test_shipped_models_cover_the_weapons_of_both_games(name, world):
    rules = rules_of(world)
    model = model_for(rules, {path: read_model(path) for path in SHIPPED_MODELS[name]})
    assert model.game == rules.name
    assert {entry.choice for entry in model.networks} == set(
        fire_modes(rules, primary=name == "neural-paper")
    )


def test_a_model_is_found_beside_the_bot_that_names_it(tmp_path):
    shutil.copy(MODEL, tmp_path / "mine.json")
    code = (
        "import fireteam as ft\nclass Mine(ft.Bot):\n    weapon_preferences = ft.WeaponModel('mine.json')\n"
    )
    (tmp_path / "bot.py").write_text(code)
    for team in ("bot.py", "mine.json"):
        scene = ft.Scenario(tmp_path / team, mode="dm", size="1:0")
        scene.give(scene.red[0], "minigun", "rocket_launcher")
        scene.run(2)
        assert list(weapon_scores(scene.red[0])) == [MINIGUN]


@pytest.mark.parametrize("bots", ['plans = ["combat"]', '[commander]\ndomain = "all"\nbot = "stock"'])
@pytest.mark.parametrize("weapons", ['"mine.json"', '["mine.json"]', '{ inf = ["minigun:secondary"] }'])
def test_a_team_file_gives_a_chooser_to_plans_and_to_a_commanders_bots(tmp_path, bots, weapons):
    shutil.copy(MODEL, tmp_path / "mine.json")
    (tmp_path / "team.toml").write_text(f"weapons = {weapons}\n{bots}\n")
    scene = ft.Scenario(tmp_path / "team.toml", mode="dom", size="1:0")
    scene.give(scene.red[0], "minigun", "rocket_launcher")
    scene.run(2)
    assert scene.red[0].choose_weapon(700) == MINIGUN


@pytest.mark.parametrize(
    ("weapons", "complaint"),
    [
        ('"nueral"', "team.toml:1:.*Did you mean 'neural'"),
        ('"gone.json"', "team.toml:1:.*there is no file gone.json"),
        ('{ near = ["minigun"] }', "team.toml:1:.*'near' is not a distance"),
        ("5", "team.toml:1:.*weapons: expected"),
    ],
)
def test_a_bad_chooser_in_a_team_file_is_named(tmp_path, weapons, complaint):
    (tmp_path / "team.toml").write_text(f'weapons = {weapons}\nplans = ["combat"]\n')
    with pytest.raises(ft.InputError, match=complaint):
        ft.play(tmp_path / "team.toml", mode="dm")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version":1', '"version":2,"news":0', "version 2, and this Fireteam reads version 1"),
        ("fireteam weapon model", "recipe", "not a weapon model"),
        ("[[-2,1]]", "[[NaN,1]]", "m.json:3: this is not a sound weapon model"),
        ("[[-2,1]]", "[[-2,1,0]]", "the weights of flak_cannon are not those of a 1-1-1 network"),
        ('"output":[0,3]', '"output":[0]', "the weights of minigun:secondary"),
        ('"log":false', '"log":true', "distance cannot run from 0"),
        ('"name":"distance"', '"name":"range"', "unknown input 'range'"),
        ('"minigun","secondary":true', '"flak_cannon","secondary":false', "two networks"),
        ('"game":"ut2004"', '"game":' + "[" * 100_000, "not a sound weapon model"),
        ('"game":"ut2004"', '"game":"\\u001b[2J"', r"\$.game"),
        ('"flak_cannon"', '"' + "x" * 100_000 + '"', r"length <= 64"),
        ('"game"', '"\\u001b' + "x" * 100_000 + '":0,"game"', "unknown field"),
        ('"curve":[', '"curve":[[1' + "0" * 400 + ",1],", "not a sound weapon model"),
        ('"high":2000', '"high":1e-300', "distance cannot run from 0"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_model_is_refused(tmp_path, old, new, complaint):
    (tmp_path / "m.json").write_text(MODEL.read_text().replace(old, new))
    with pytest.raises(ft.InputError, match=complaint) as refusal:
        ft.WeaponModel(tmp_path / "m.json")
    assert refusal.value.cause.isprintable()
    assert len(refusal.value.cause) < 300


def test_a_model_saved_again_by_an_editor_reads_the_same(tmp_path):
    text = json.dumps(json.loads(MODEL.read_text()), indent=2).replace("\n", "\r\n")
    (tmp_path / "m.json").write_bytes(text.encode("utf-8-sig"))
    assert read_model(tmp_path / "m.json") == read_model(MODEL)


@pytest.mark.parametrize("team", ["m.json", "bot.py", "team.toml"])
def test_a_model_for_another_games_weapons_is_bad_input(tmp_path, team):
    shutil.copy(SHIPPED_MODELS["neural"][1], tmp_path / "m.json")
    code = "import fireteam as ft\nclass Mine(ft.Bot):\n    weapon_preferences = ft.WeaponModel('m.json')\n"
    (tmp_path / "bot.py").write_text(code)
    (tmp_path / "team.toml").write_text('weapons = "m.json"\nplans = ["combat"]\n')
    complaint = "m.json: the model is for openarena, and ut2004 has no bfg, chaingun"
    with pytest.raises(ft.InputError, match=complaint):
        ft.play(tmp_path / team, mode="dm", minutes=0.1)


def test_a_weapon_that_a_models_own_game_lacks_is_not_put_down_to_the_game(tmp_path):
    (tmp_path / "m.json").write_text(MODEL.read_text().replace("minigun", "minigum"))
    with pytest.raises(ft.InputError, match=r"m\.json: ut2004 has no minigum:secondary"):
        ft.play(tmp_path / "m.json", mode="dm", minutes=0.1)


def test_the_bot_of_the_manual_plays_with_the_shipped_model(tmp_path):
    page = (DOCS / "guide/learning.md").read_text(encoding="utf-8")
    (tmp_path / "bot.py").write_text(page.split("```python\n")[1].split("```")[0])
    assert ft.play(tmp_path / "bot.py", mode="dm", minutes=2).players[0].hits > 0
