"""The Watch view, in a browser, on recordings whose every tick the tests wrote themselves."""

import math
import os
import re
from urllib.parse import urlencode

import pytest
from msgspec.structs import replace
from support.paths import SAMPLES

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Ending, Seat
from fireteam.recording.records import Body, Flag, FlagEvent, Frame, Kill, Message, Printed, Roster, Shot
from fireteam.recording.writer import Writer

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLE = Archive(SAMPLES / "recording-v1.ftrec")
EVENTS = [
    FlagEvent(4.0, "blue", "taken", 0),
    Shot(6.0, 0, 1, "shock_rifle", False, (0, 0, 44), (500, 0, 44)),
    Kill(6.0, 1, 0, "shock_rifle", (500, 0, 44)),
    Kill(9.0, 2, 2, "rocket_launcher", (0, 0, 44)),
    FlagEvent(20.0, "blue", "captured", 0),
]
RADIO = [Message(2.0, 0, None, "user", "<img src=x onerror=alert(1)>"), Message(31.0, 2, 0, "user", "later")]
WON = Ending({"winner": "red"})


def frame_at(time, head):
    """red-1 runs along y at 50 units a second, and carries the flag from 4 s to 20 s."""
    carrying = 4 <= time < 20
    bodies = [
        Body(
            seat.id,
            (300 * seat.id - 600, round(50 * time) - 1000 if seat.id == 0 else 500, 44),
            (0, 0, 0),
            1.57,
            100,
            0,
            0,
            "shock_rifle",
            False,
            carrying and seat.id == 0,
            True,
            None,
            False,
        )
        for seat in head.roster
    ]
    flag = Flag("blue", "taken", bodies[0].position, 0) if carrying else Flag("blue", "home", None, None)
    scores = {side: int(time >= 20 and side == head.roster[-2].side) for side in head.teams}
    return Frame(time, bodies, [], [], [], [flag], [], scores)


class Script:
    """Writes a match a second at a time."""

    def __init__(self, studio, head=SAMPLE.head, level=SAMPLE.level, events=EVENTS, radio=RADIO):
        self.records = (streams.EVENTS, events), (streams.RADIO, radio)
        self.path, self.head, self.seconds = studio.folder.root / "match.ftrec", head, 0
        self.writer = Writer(self.path, head, level)
        self.writer.write({streams.FRAMES: [frame_at(0.0, head)]})

    def write_until(self, end, ending=None):
        for start in range(self.seconds, end):
            chunk = {streams.FRAMES: [frame_at(start + n / 4, self.head) for n in range(1, 5)]}
            for stream, records in self.records:
                chunk[stream] = [each for each in records if start < each.time <= start + 1]
            self.writer.write(chunk)
        self.seconds = end
        if ending:
            self.writer.close(ending)
        return self


def watch(page, studio, **parameters):
    page.goto(f"{studio.link('watch', file='match.ftrec')}&{urlencode(parameters)}")
    if "t" in parameters:
        expect_time(page, float(parameters["t"]))


def expect_time(page, seconds):
    expect(page.locator(".watch-viewer")).to_have_attribute("data-time", f"{seconds:.2f}")


def ask(page, expression):
    """Of the viewer in view, once it has drawn."""
    load = 'const {shown} = await import("/static/watch/view.js"); shown.draw();'
    return page.evaluate(f"async () => {{ {load} return {expression}; }}")


def figure(page, player):
    """Where a bot is drawn, in the window."""
    x, y = ask(page, f"shown.picture.figures.filter(f => f.body.id === {player}).map(f => [f.x, f.y])[0]")
    viewer = page.locator(".watch-viewer").bounding_box()
    return viewer["x"] + x, viewer["y"] + y


def pixel(page, canvas, x, y):
    """As drawn in this very task, since WebGL keeps no picture."""
    return ask(
        page,
        f"""(() => {{
          const canvas = document.querySelector("{canvas}"), box = canvas.getBoundingClientRect();
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(canvas, Math.round(box.x - {x}), Math.round(box.y - {y}));
          return [...copy.getImageData(0, 0, 1, 1).data];
        }})()""",
    )


def row(page, name):
    return page.locator(f'.watch-player[data-name="{name}"]')


def test_everything_follows_the_timeline_both_ways(page, studio):
    Script(studio).write_until(40, WON)
    watch(page, studio, t="0")
    expect(page.locator(".watch-times span")).to_have_text([f"0:{n:02}" for n in range(0, 41, 5)])
    page.get_by_role("button", name="Radio").click()
    line = page.locator(".watch-timeline").bounding_box()
    score = page.locator('.watch-side[data-side="red"] strong')
    label = page.locator(".watch-times").get_by_text("0:30").bounding_box()
    assert label["x"] + label["width"] / 2 == pytest.approx(line["x"] + line["width"] * 30 / 40, abs=1)

    page.mouse.move(line["x"] + 2, line["y"] + 30)
    page.mouse.down()
    page.mouse.move(line["x"] + line["width"] * 32.5 / 40, line["y"] + 30, steps=3)
    expect(page.locator(".watch-clock")).to_contain_text("0:32")
    expect(score).to_have_text("1")
    expect(row(page, "red-1").locator(".watch-captured")).to_have_text("1")
    expect(page.locator(".watch-radio button").first).to_have_text("0:31red-2 to red-1 later")
    expect(row(page, "red-2").locator(".watch-deaths")).to_have_text("1")
    expect(row(page, "red-2").locator(".watch-kills")).to_have_text("0")  # its own death is no kill

    page.mouse.move(line["x"] + line["width"] * 7.5 / 40, line["y"] + 30, steps=3)
    page.mouse.up()
    expect(score).to_have_text("0")
    expect(row(page, "red-1").locator(".watch-kills")).to_have_text("1")
    expect(row(page, "red-2").locator(".watch-deaths")).to_have_text("0")
    expect(row(page, "red-1").locator(".watch-captured, .watch-taken")).to_have_text(["0", "1"])
    feed = ["red-1 took the blue flag", "red-1 killed blue-1 shock rifle"]
    expect(page.locator(".watch-feed p")).to_have_text(feed)
    expect(page.locator(".watch-radio button")).to_have_text(["0:02red-1 <img src=x onerror=alert(1)>"])

    page.keyboard.press("End")
    expect(page.locator(".watch-outcome")).to_contain_text("posh (red) wins")


def test_a_capture_leads_to_its_carrier_and_the_address_keeps_both(page, studio):
    Script(studio).write_until(40, WON)
    watch(page, studio, t="0")
    page.locator(".watch-capture").click()
    expect_time(page, 17)
    expect(page.locator(".watch-held:visible")).to_have_count(1)
    red, _, blue, _ = pixel(page, ".watch-map [role=img]", *(part - 2 for part in figure(page, 0)))
    assert red > 200 > blue
    page.mouse.click(*figure(page, 0))
    expect(page).to_have_url(re.compile(r"t=17&bot=red-1$"))

    page.reload()
    expect_time(page, 17)
    expect(row(page, "red-1")).to_have_attribute("aria-pressed", "true")
    before, edge = (page.locator(each).bounding_box() for each in (".watch-pane", ".watch-edge"))
    page.mouse.move(edge["x"] + 3, 300)
    page.mouse.down()
    page.mouse.move(edge["x"] - 97, 300)
    page.mouse.up()
    assert page.locator(".watch-pane").bounding_box()["width"] == pytest.approx(before["width"] + 100, abs=3)
    page.keyboard.press("Escape")
    expect(page.locator(".watch-pane")).to_be_hidden()


def test_every_event_and_message_is_reached_and_timers_push_nothing_aside(page, studio):
    kills = [Kill(n / 4, 1, 0, f"gun{n}", None) for n in range(1, 101)]
    timers = [Message(n // 3 / 4, 0, None, "item", f"timer {n}") for n in range(3, 303)]
    Script(studio, events=kills, radio=[Message(0.25, 0, None, "user", "hello"), *timers]).write_until(
        40, WON
    )
    watch(page, studio, t="38")
    events, earlier = page.locator(".watch-events button"), page.get_by_role("button", name="Show earlier")
    expect(events.first).to_be_visible()
    earlier.click()
    expect(events.locator("small")).to_have_text([each.cause for each in reversed(kills)])
    page.get_by_role("button", name="Radio").click()
    expect(page.locator(".watch-radio button")).to_have_text(["0:00red-1 hello"])
    page.get_by_role("button", name="Timers").click()
    for count in (240, 300):
        earlier.click()
        expect(page.locator(".watch-timers button")).to_have_count(count)
    said = [f"red-1 {each.text}" for each in reversed(timers)]
    expect(page.locator(".watch-timers button > span")).to_have_text(said)
    expect(earlier).to_have_count(0)


def test_the_log_reaches_its_first_line_and_can_be_searched(page, studio):
    script, texts = Script(studio), [f"Line {n}" for n in range(1100)]
    script.writer.write({streams.LOG: [Printed(n // 300 / 4, 0, text) for n, text in enumerate(texts)]})
    script.write_until(2, WON)
    watch(page, studio, t="1", bot="red-1")
    page.get_by_role("tab", name="Log").click()
    lines, log = page.locator(".why-line .grow"), page.get_by_role("log")
    for count in (1000, 1100):
        log.get_by_role("button", name="Show earlier").click()
        expect(lines).to_have_count(count)
    assert lines.all_text_contents() == texts
    page.get_by_label("Search the log").fill("line 109")
    expect(lines).to_have_text(["Line 109", *texts[1090:]])


def test_a_time_may_be_written_as_on_a_clock(page, studio, expect_toast):
    Script(studio).write_until(70, WON)
    for text, seconds in (("1:08", 68), ("1m2s", 62)):
        page.goto(studio.link("watch", file="match.ftrec", t=text))
        expect_time(page, seconds)
    read = 'async (all) => all.map((await import("/static/watch/format.js")).readClock).map(String)'
    forms = {"2:38": "158", "1:02:03.5": "3723.5", "158": "158", ".5": "0.5", "158s": "158", "2m": "120"}
    forms |= {"1h5s": "3605"} | dict.fromkeys(("", "-3", "2:", "2:38pm", "1,5"), "NaN")
    assert page.evaluate(read, list(forms)) == list(forms.values())
    page.goto(studio.link("watch", file="match.ftrec", t="soon"))
    expect_toast("soon is not a time")


def test_chase_stays_with_the_scorer(page, studio):
    Script(studio, replace(SAMPLE.head, roster=SAMPLE.head.roster[::-1])).write_until(40, WON)
    watch(page, studio, t="19", chase="1")  # red-1 carries, and is now the last of the players
    viewer = page.locator(".watch-viewer").bounding_box()
    middle = viewer["x"] + viewer["width"] / 2, viewer["y"] + viewer["height"] / 2
    for seconds in (24, 29):
        page.keyboard.press("ArrowRight")
        expect_time(page, seconds)
        assert figure(page, 0) == pytest.approx(middle, abs=1)
    watch(page, studio, t="21", chase="1")
    assert figure(page, 0) == pytest.approx(middle, abs=1)


def test_keys_step_and_play_and_a_stopper_pauses(page, studio):
    Script(studio).write_until(40, WON)
    watch(page, studio, t="4.9")
    assert ask(page, "shown.picture.figures.find(f => f.body.id === 0).body.position[1]") == pytest.approx(
        50 * 4.9 - 1000, abs=0.5
    )
    for key, seconds in [(".", 5), (".", 5.25), (",", 5), (",", 4.75), ("ArrowRight", 9.75), ("n", 17)]:
        page.keyboard.press(key)
        expect_time(page, seconds)
    ask(page, "shown.session.addStopper((from, to) => from < 21 && to >= 21 ? 21 : null, shown.signal)")
    for key in ("]", "]", "]", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("8")
    expect_time(page, 21)
    page.get_by_role("button", name="Play", exact=True).click()
    expect_time(page, 40)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_map_zooms_about_the_pointer_pans_and_shows_each_layer(page, studio):
    Script(studio).write_until(40, WON)
    watch(page, studio, t="10")
    first, other = figure(page, 0), figure(page, 1)
    page.mouse.move(*first)
    wheel = {"deltaY": -300, "clientX": first[0], "clientY": first[1]}
    page.locator(".watch-map [role=img]").evaluate(
        "(it, wheel) => it.dispatchEvent(new WheelEvent('wheel', wheel))", wheel
    )
    assert figure(page, 0) == pytest.approx(first, abs=2)
    assert math.dist(first, figure(page, 1)) > 1.5 * math.dist(first, other)
    page.mouse.down()
    page.mouse.move(first[0] + 60, first[1] - 30)
    page.mouse.up()
    assert figure(page, 0) == pytest.approx((first[0] + 60, first[1] - 30), abs=2)
    expect(page.locator(".watch-pane")).to_be_hidden()  # a drag is no click
    page.keyboard.press("0")
    assert figure(page, 0) == pytest.approx(first, abs=0.1)

    for key in "124":  # graph, regions, heat
        before = ask(page, "document.querySelector('.watch-backdrop').toDataURL()")
        page.keyboard.press(key)
        page.wait_for_function(
            "(old) => document.querySelector('.watch-backdrop').toDataURL() !== old", arg=before
        )


def test_3d_shows_the_level_from_outside_and_chases_a_bot(page, studio):
    Script(studio).write_until(12, WON)
    page.set_viewport_size({"width": 900, "height": 500})
    watch(page, studio, t="2", view="3d")
    viewer = page.locator(".watch-viewer").bounding_box()
    middle = viewer["x"] + viewer["width"] / 2, viewer["y"] + viewer["height"] / 2
    assert sum(pixel(page, ".watch-space [role=img]", *middle)[:3]) > 90  # the empty ground has 45
    before = ask(page, "shown.picture.camera.eye")
    page.keyboard.down("w")
    assert ask(page, "shown.picture.camera.eye") != before
    page.keyboard.up("w")
    page.keyboard.press("c")
    x, y = figure(page, 0)
    assert x == pytest.approx(middle[0], abs=1)
    head = y - 0.7 * ask(page, "shown.picture.figures[0].clearance")
    red, green, blue, _ = pixel(page, ".watch-space [role=img]", x, head)
    assert red > 1.5 * max(green, blue)


def test_a_live_match_is_followed_left_and_rejoined(page, studio, monkeypatch):
    monkeypatch.setattr("fireteam.studio.watch.excerpts._QUIET_SECONDS", math.inf)
    watch(page, studio, live="1")
    expect(page.get_by_text("The match is starting")).to_be_visible()
    script = Script(studio)
    expect(page.locator(".watch-viewer")).to_be_visible()
    ask(page, "[shown.session.setSpeed(16), shown.session.play()]")
    script.write_until(22)
    expect_time(page, 22)
    expect(page.locator(".watch-capture")).to_have_count(1)
    expect(page.locator(".watch-live")).to_have_text("Live")

    page.keyboard.press(".")
    script.write_until(23)
    expect_time(page, 22.25)
    page.keyboard.press("Home")
    joined = Seat(4, "<b>guest</b>", "blue", 0, "person")
    script.writer.write({streams.ROSTERS: [Roster(23.0, [*SAMPLE.head.roster, joined])]})
    script.write_until(25)
    expect(page.locator(".watch-time")).to_have_text("0:00.00of 0:25")
    expect(row(page, "<b>guest</b>")).to_contain_text("<b>guest</b>")
    page.get_by_role("button", name="Back to live").click()
    expect_time(page, 25)

    script.write_until(26, Ending(None, "red-1 raised ZeroDivisionError"))
    expect(page.locator(".watch-outcome")).to_contain_text("The match stopped at 0:26red-1 raised")
    expect(page.locator(".watch-live")).to_be_hidden()


def test_a_cut_file_opens_up_to_the_cut_and_a_damaged_one_says_so(page, studio):
    script = Script(studio).write_until(10)
    whole = script.path.stat().st_size
    content = script.write_until(40, WON).path.read_bytes()
    script.path.write_bytes(content[: whole + 50])
    os.utime(script.path, (0, 0))
    watch(page, studio, t="10")
    expect(page.locator(".watch-outcome")).to_contain_text("The recording ends at 0:10")

    script.path.write_bytes(content[: whole - 9] + b"damaged!!" + content[whole:])
    expect(page.get_by_role("alert")).to_contain_text("match.ftrec: the recording is damaged")
    page.reload()
    expect(page.locator(".view > .empty")).to_contain_text("match.ftrec: the recording is damaged")


def test_a_file_that_is_recorded_over_is_not_mixed_with_the_old(page, studio):
    Script(studio).write_until(40, WON)
    watch(page, studio, t="0")
    Script(studio, replace(SAMPLE.head, map="another")).write_until(40, WON)
    page.keyboard.press("End")
    expect(page.get_by_role("alert")).to_contain_text("the file has been replaced")


def test_a_free_for_all_on_a_bare_graph_ranks_its_sides(page, studio):
    sides = ["red", "blue", "green", "gold", "purple"]
    roster = [Seat(n, f"{side}-1", side, 5, "team") for n, side in enumerate(sides)]
    head = replace(SAMPLE.head, roster=roster, teams=dict.fromkeys(sides, "stock"))
    Script(studio, head, replace(SAMPLE.level, faces=[], devices=[])).write_until(22, WON)
    page.goto(studio.link("watch"))
    page.get_by_role("link", name="match.ftrec").click()
    expect(page.get_by_text("Floors are guessed from the graph")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".watch-side").first).to_have_text("gold-11")
    assert min(sides, key=lambda side: row(page, f"{side}-1").bounding_box()["y"]) == "gold"
    colors = {tuple(pixel(page, ".watch-map [role=img]", *figure(page, seat.id))) for seat in roster}
    assert len(colors) == len(sides)


def test_health_that_a_world_does_not_tell_is_not_shown_as_none_left(page, studio):
    script, frame = Script(studio), frame_at(1.0, SAMPLE.head)
    players = [replace(body, health=0 if body.id else 70) for body in frame.players]
    script.writer.write({streams.FRAMES: [replace(frame, players=players)]})
    script.writer.close(WON)
    watch(page, studio, t="1", bot="blue-1")
    expect(page.locator(".why-who")).to_contain_text("health unknown")
    expect(row(page, "blue-1").locator(".watch-health")).to_be_hidden()
    expect(row(page, "red-1").locator(".watch-health")).to_be_visible()
    expect(row(page, "red-1")).to_have_attribute("title", "70 health, 0 armour, shock rifle")


def test_a_span_holds_the_ticks_round_it_and_heat_counts_every_tick(client, studio):
    Script(studio).write_until(40, WON)
    asked = {"file": "match.ftrec"}
    span = client.get("/api/watch/span", params={**asked, "start": 6.1, "seconds": 1}).json()
    assert [frame[0] for frame in span["frames"]] == [6.0, 6.25, 6.5, 6.75, 7.0, 7.25]
    assert [blow[:2] for blow in span["blows"]] == [["shot", 6.0]]
    assert [message[0] for message in span["radio"]] == [2.0]
    heat = client.get("/api/watch/heat", params={**asked, "player": 1}).json()
    assert heat == {"cell": 75, "cells": [[-4, 6, 0, 161]]}


@pytest.mark.parametrize(
    ("route", "asked", "status"),
    [
        ("opening", {"file": "../match.ftrec"}, 403),
        ("opening", {"file": "absent.ftrec"}, 404),
        ("progress", {"file": "notes.txt"}, 400),
        ("span", {"file": "match.ftrec", "start": "nan", "seconds": 5}, 400),
        ("span", {"file": "match.ftrec", "start": 0, "seconds": 1e6}, 400),
    ],
)
def test_a_bad_request_gets_a_message(client, studio, route, asked, status):
    Script(studio).write_until(1, WON)
    (studio.folder.root / "notes.txt").write_text("no recording")
    answer = client.get(f"/api/watch/{route}", params=asked)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])
