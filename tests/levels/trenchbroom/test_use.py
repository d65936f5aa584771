"""A .map file from the editor's set-up to a match, and the page that describes it."""

import json
import re

import pytest
from matplotlib.image import imread
from support.map_drawing import SPAWN, box, entity, line_of, save, world
from support.map_making import RULES
from support.paths import DOCS, ROOT
from typer.testing import CliRunner

import fireteam as ft
from fireteam.cli.maps import app
from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.lab.tournament.schedule import locate_map
from fireteam.levels.tools.check import measure
from fireteam.levels.trenchbroom import devices, reader
from fireteam.levels.trenchbroom.classes import PICKUP, SCENERY, own_classes
from fireteam.levels.trenchbroom.contents import Contents, contents_of
from fireteam.levels.trenchbroom.editor_files import write_editor_files
from fireteam.levels.trenchbroom.entities import Surface
from fireteam.levels.trenchbroom.syntax import parse
from fireteam.match.arena_maps import arena_map, map_problems

EXAMPLE = ROOT / "examples" / "more" / "smeltery.map"
PAGE = (DOCS / "reference/trenchbroom.md").read_text(encoding="utf-8")


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "Fireteam"
    assert run("trenchbroom", folder).exit_code == 0
    return folder


def test_the_example_is_sound_and_uses_every_device():
    map = arena_map(str(EXAMPLE))
    assert (map_problems(map), map.layout.left_out) == ([], [])
    assert all(measure(map)["links"][kind] for kind in ("lift", "pad", "teleport"))
    assert (len(map.level.bases), len(map.level.points)) == (2, 3)


@pytest.mark.parametrize("mode", ["ctf", "dom"])
def test_a_match_is_played_on_the_example(mode):
    result = ft.play("stock", "stock", map=str(EXAMPLE), mode=mode, size=2, minutes=0.5)
    assert result.game_seconds == 30
    assert all(player.shots for player in result.players)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.upper().encode("utf-16"),
        lambda text: text.replace(" ", "\t").replace("\n", " \n\n").encode(),
        lambda text: text.replace("( ", "(").replace(" )", ")").encode(),
    ],
    ids=["crlf and bom", "upper case in utf-16", "tabs and blank lines", "tight brackets"],
)
def test_the_example_reads_alike_however_it_is_saved(tmp_path, graph_cache, resave):
    path = tmp_path / "other.MAP"
    path.write_bytes(resave(EXAMPLE.read_text(encoding="utf-8")))
    clean, other = (
        reader.read_drawn_map(each, None, RULES.movement, RULES.items) for each in (EXAMPLE, path)
    )
    assert other.stage.solid.tree.tolist() == clean.stage.solid.tree.tolist()
    assert (other.spawns, other.spots, other.stage.devices) == (
        clean.spawns,
        clean.spots,
        clean.stage.devices,
    )


@pytest.mark.parametrize(("mode", "kind"), [("ctf", "flag_blue"), ("dom", "domination_point")])
def test_an_unreachable_objective_is_named_and_stops_only_its_own_mode(tmp_path, graph_cache, mode, kind):
    lost = entity(kind, origin="400 0 0")
    text = world(box((200, -700, 0), (232, 700, 400))) + SPAWN
    text += entity("flag_red" if mode == "ctf" else kind, origin="-400 0 0") + lost
    path = save(tmp_path, text)
    message = rf"test.map:{line_of(text, lost)}: entity 3 \({kind}\): the .* cannot be reached"
    with pytest.raises(InputError, match=message):
        ft.play("stock", "stock", map=str(path), mode=mode)
    checked = run("check", path, "--json")
    assert checked.exit_code == 1
    assert re.search(message, json.loads(checked.stdout)["problems"][0])
    assert ft.play("stock", "stock", map=str(path), mode="tdm", size=1, minutes=0.05).game_seconds == 3


def test_a_tournament_keys_its_results_on_the_maps_text(tmp_path):
    keys = set()
    for text in (world() + SPAWN, world() + SPAWN * 2):
        path = save(tmp_path, text)
        files, key = locate_map(path.name, tmp_path, Settings())
        assert files == [path]
        keys.add(key)
    assert len(keys) == 2


def test_the_configuration_names_files_that_are_there(editor, graph_cache):
    config = json.loads((editor / "GameConfig.cfg").read_text())
    assert all((editor / name).is_file() for name in config["entities"]["definitions"])
    first = editor / config["fileformats"][0]["initialmap"]
    assert run("check", first).stdout.endswith("Everything can be reached.\n")
    shapes = [shape for each in parse(first.read_text() + EXAMPLE.read_text(), "") for shape in each.shapes]
    for texture in {surface.texture for shape in shapes for surface in shape.surfaces}:
        assert imread(editor / "assets" / config["materials"]["root"] / f"{texture}.png").shape[:2] == (
            64,
            64,
        )


def test_the_textures_mean_what_they_say(editor):
    names = [path.stem for path in editor.rglob("*.png")]
    meanings = {name: contents_of(frozenset([Surface(f"fireteam/{name}")])) for name in names}
    special = {name: each.name for name, each in meanings.items() if each is not Contents.SOLID}
    assert special == {"clip": "CLIP", "trigger": "NOTHING", "lava": "DEADLY", "water": "WATER"}


def test_the_definitions_match_the_rules_the_reader_and_the_page(editor):
    text = (editor / "Fireteam.fgd").read_text()
    classes = re.findall(r"^@(?:Point|Solid)Class .*?= (\w+)", text, re.MULTILINE)
    assert sorted(set(classes) - set(SCENERY)) == sorted(own_classes(RULES.items))
    for kind, item in RULES.items.items():
        assert f"base({item.category.title()}) = {PICKUP}{kind} " in text
    bases = {name for names in re.findall(r"base\((.*?)\)", text) for name in names.split(", ")}
    assert bases == set(re.findall(r"^@BaseClass .*?= (\w+)", text, re.MULTILINE))
    defaults = {key: float(value) for key, value in re.findall(r'(\w+)\(\w+\) : "[^"]*" : (\d+)', text)}
    assert [defaults[key] for key in ("fireteam_version", "arc", "seconds", "wait")] == [
        reader.VERSION,
        devices.ARC,
        devices.LIFT_SECONDS,
        devices.LIFT_WAIT,
    ]
    keys = re.findall(r"(\w+)\(\w+\) : ", text)
    names = [name for name in (*classes, *keys, *SCENERY) if not name.startswith(PICKUP)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_a_file_of_the_users_is_replaced_only_by_force(tmp_path):
    mine = tmp_path / "Fireteam.fgd"
    mine.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        write_editor_files(tmp_path, force=False)
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")
    assert run("trenchbroom", tmp_path, "--force").exit_code == 0
    assert "worldspawn" in mine.read_text()
