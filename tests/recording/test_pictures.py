"""`fireteam export` to pictures and clips, held to the tables of the same recordings."""

import re
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageColor
from support.paths import ROOT, SAMPLES

import fireteam as ft
from fireteam.cli.main import main
from fireteam.recording.archive import Archive
from fireteam.recording.picture import colors
from fireteam.recording.picture.canvas import POINTS, Viewport
from fireteam.recording.picture.floors import floor_heights
from fireteam.recording.times import as_seconds

WIDTH = 480


def pixel_of(path, position):
    archive = Archive(path)
    spot = Viewport(archive.level, archive.head.rules, WIDTH).at(position)
    return tuple(int(part * WIDTH / POINTS) for part in spot)


def assert_shows_the_players(image, sample, time):
    """Each side's colour is where the table has its players."""
    table = ft.Recording(sample).table("positions", time, time)
    assert len(table["player"]) >= 3
    for player, *position in zip(table["player"], table["x"], table["y"], strict=True):
        found = image.convert("RGB").getpixel(pixel_of(sample, position))
        wanted = ImageColor.getrgb(colors.of_side(player.partition("-")[0]))
        assert found == pytest.approx(wanted, abs=60), player


def test_a_picture_shows_its_moment_and_with_an_end_the_paths(sample, tmp_path):
    moment = Image.open(ft.export(sample, tmp_path / "a.PNG", start=4, width=WIDTH))
    paths = Image.open(ft.export(ft.Recording(sample), tmp_path / "b.png", end="0:04", width=WIDTH))
    assert (moment.format, moment.width) == ("PNG", WIDTH)
    for image in (moment, paths):
        assert_shows_the_players(image, sample, 4)
    early = ft.Recording(sample).table("positions", 1, 1)
    passed = pixel_of(sample, (early["x"][0], early["y"][0]))
    assert paths.getpixel(passed)[0] > moment.getpixel(passed)[0] + 15


def test_a_gif_lasts_as_long_as_its_stretch_and_loops(sample, tmp_path):
    gif = Image.open(ft.export(sample, tmp_path / "a.gif", start=2, end=4, speed=4, width=WIDTH))
    assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (11, 50, 0)
    assert_shows_the_players(gif, sample, 2)
    gif.seek(10)
    assert_shows_the_players(gif, sample, 4)


def test_an_mp4_is_h264_with_even_sides(sample, tmp_path):
    av = pytest.importorskip("av")
    with av.open(ft.export(sample, tmp_path / "a.mp4", start=2, end=4, speed=4, width=WIDTH + 1)) as video:
        [stream], frames = video.streams, [frame.to_image() for frame in video.decode(video=0)]
        assert (stream.codec_context.name, stream.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 30)
    assert (len(frames), frames[0].width, frames[0].height % 2) == (16, WIDTH, 0)
    assert_shows_the_players(frames[-1], sample, 4)


def test_a_chosen_bots_drawings_are_in_the_picture(tmp_path):
    sample = SAMPLES / "recording-v1-calls.ftrec"  # whose bot marks the blue flag in lime
    for bot, has_lime in ((None, False), ("RED-1", True)):
        image = np.asarray(
            Image.open(ft.export(sample, tmp_path / f"{bot}.png", start=1, bot=bot, width=WIDTH))
        )
        assert ((image[..., 1] > 150) & (image[..., [0, 2]].max(axis=-1) < 60)).any() == has_lime


def test_floors_are_where_the_map_file_has_them_and_are_sketched_without_faces(sample):
    level, rules = Archive(sample).level, Archive(sample).head.rules
    viewport = Viewport(level, rules, WIDTH)

    def heights_at(level, *places):
        heights = floor_heights(level, rules, viewport)
        return [heights[int(y), int(x)] for x, y in viewport.all_at(places) * viewport.density]

    ground, wall, balcony, crate, outside = (0, -900), (0, 0), (1000, -1800), (1000, 1800), (1260, 0)
    assert heights_at(level, ground, wall, balcony, crate, outside) == [0, -np.inf, 400, 110, -np.inf]
    sketched = heights_at(replace(level, faces=[]), level.bases["red"][:2], wall)
    assert sketched == [pytest.approx(0, abs=2), -np.inf]


def test_the_colours_are_the_studios():
    studios = (ROOT / "src/fireteam/studio/static/watch/colors.js").read_text(encoding="utf-8")
    named = {*colors.SIDES.items(), *colors.ITEMS.items(), *colors.DEVICES.items()}
    assert named <= set(re.findall(r'(\w+): "(#\w+)"', studios))


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        (90, 90),
        (1.5, 1.5),
        (" 90.5 ", 90.5),
        ("2:38", 158),
        ("02:38.25", 158.25),
        ("1:02:03", 3723),
        ("90s", 90),
        ("2m 38s", 158),
    ],
)
def test_times_are_read_as_people_write_them(written, seconds):
    assert as_seconds(written, "start") == seconds


@pytest.mark.parametrize(
    "written", ["", "2:5", "2:60", "1,5", "-1", "nan", float("inf"), "1:2:03", None, True]
)
def test_a_doubtful_time_is_refused(written):
    with pytest.raises(ft.InputError, match="start cannot be"):
        as_seconds(written, "start")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.avi", "End its name in .html, .mp4, .gif or .png"),
        ("old.png", "old.png: the file exists"),
        ("a.png --start 0:31", "the recording ends at 0:30, before 0:31"),
        ("a.html --start 9 --end 3", "is before the start"),
        ("a.png --bot red-9", "unknown bot 'red-9'"),
        ("a.gif --plans", "only a page can show plans"),
        ("a.png --width 99999", "from 240 to 3,840"),
        ("a.gif --speed 0", "speed cannot be 0"),
        ("a.gif --width 3840", "a GIF of this size can last 2 seconds"),
        ("a.mp4", "pip install av"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(
    sample, tmp_path, monkeypatch, capsys, arguments, message
):
    (tmp_path / "old.png").write_text("mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.setattr(sys, "argv", ["fireteam", "export", str(sample), *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert message in capsys.readouterr().err
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]
