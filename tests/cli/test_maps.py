import json
import sys
from typing import NamedTuple

import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from support.map_making import ROOM, SAMPLE, SPAWN, write_map

from fireteam.cli.main import main
from fireteam.levels.tools.drawing import SIDE_COLOURS


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def maps(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fireteam", "maps", *map(str, arguments)])
        with pytest.raises(SystemExit) as caught:
            main()
        return Run(caught.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run


def test_the_list_names_each_shipped_map_with_its_modes(maps):
    listed = json.loads(maps("--json").out)["maps"]
    assert {entry["name"] for entry in listed if "ctf" in entry["modes"]} >= {
        "badlands",
        "boilerworks",
        "ramparts",
    }
    rows = maps().out.split("\n\n")[0].splitlines()[1:]
    assert [row.split()[0] for row in rows] == [entry["name"] for entry in listed]


def test_check_passes_a_sound_map_and_prints_its_measures(maps):
    run = maps("check", SAMPLE)
    assert run.status == 0
    assert run.out.endswith("Everything can be reached.\n")
    assert "flag to flag: 5600\n" in run.out


def test_check_exits_1_and_names_what_cannot_be_reached(maps, tmp_path):
    rows = """boxes = [{ min = [300, 300, 0], max = [600, 600, 300] }]
items = [{ type = "minigun", at = [450, 450, 300] }]"""
    path = write_map(tmp_path, ROOM + SPAWN + rows)
    run = maps("check", path, "--json")
    assert run.status == 1
    assert json.loads(run.out)["problems"] == [
        f"{path}:4:10: the minigun at (450, 450, 344) cannot be reached"
    ]


@pytest.mark.parametrize("command", ["check", "show"])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("badland", "error: unknown map 'badland'. Did you mean 'badlands'?"),
        ("absent.toml", "error: absent.toml: cannot read the file"),
        ("test.toml", "error: test.toml:2:1: unknown key 'spawn'. Did you mean 'spawns'?"),
    ],
)
def test_bad_input_exits_2_with_one_line(maps, tmp_path, command, name, message):
    write_map(tmp_path, ROOM + "spawn = []")
    run = maps(command, name)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert run.err.startswith(message)


def test_show_draws_the_regions_in_a_picture_named_after_the_map(maps, tmp_path):
    assert maps("show", SAMPLE)[:2] == (0, "devices.png\n")
    pixels = imread(tmp_path / "devices.png")[..., :3]
    floor = pixels[:, : pixels.shape[1] * 2 // 3]  # without the legend
    red, middle, blue = (
        (abs(floor - to_rgb(SIDE_COLOURS[name])).max(axis=2) < 0.01).nonzero()[0].mean()
        for name in ("red", "middle", "blue")
    )
    assert red > middle > blue  # rows count from the top, and red holds the south


def test_show_replaces_a_file_only_with_force(maps, tmp_path):
    path, out = write_map(tmp_path, ROOM + SPAWN), tmp_path / "old.svg"
    out.write_text("mine")
    assert maps("show", path, "--out", out).status == 2
    assert out.read_text() == "mine"
    assert maps("show", path, "--out", out, "--force").status == 0
    assert "<svg" in out.read_text(encoding="utf-8")


def test_show_lists_the_formats_that_it_can_write(maps, tmp_path):
    run = maps("show", write_map(tmp_path, ROOM + SPAWN), "--out", "map.bmp")
    assert run.status == 2
    assert "png, svg, pdf" in run.err
