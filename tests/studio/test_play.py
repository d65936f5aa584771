"""A person's seat. No test depends on when a key arrives: each waits for what the server reports."""

import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.paths import ROOT
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import fireteam as ft
from fireteam.studio.run.matches import matches_of

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.usefixtures("compiled")

RADIANS_A_PIXEL = 0.0022
NOTE_SIGHTS = """async () => {
  const game = (window.game = (await import("/static/play/view.js")).shown);
  const [hear, draw] = [game.hear.bind(game), game.draw.bind(game)];
  game.draw = () => {}; // drawing by software is costly, so it is done only for this:
  window.pixelAhead = () => {
    draw(performance.now());
    const [{gl}, pixel] = [game.picture.renderer.painter, new Uint8Array(4)];
    const middle = [gl.drawingBufferWidth >> 1, gl.drawingBufferHeight >> 1];
    gl.readPixels(...middle, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  };
  window.seen = {bodies: [], hits: 0};
  game.hear = (message) => {
    hear(message);
    if (game.known.me) seen.bodies.push(game.known.me);
    seen.hits += message.hits?.length ?? 0;
  };
}"""


def until(socket, condition):
    while True:
        news = json.loads(socket.recv(60))
        socket.send('{"type": "ready"}')
        if message := next(filter(condition, news), None):
            return message


def phase(name):
    return lambda message: message.get("phase") == name


def test_chromium_runs_jumps_arms_frags_and_captures_and_the_recording_agrees(page, studio):
    root = studio.folder.root
    shutil.copy(ROOT / "tests/support/corridor.toml", root)
    (root / "idle.py").write_text("import fireteam as ft\nclass Idle(ft.Bot):\n    pass\n")
    draft = {"map": "corridor.toml", "score_limit": "1"}
    draft |= {side: {"team": "idle.py", "size": "1", "skill": "5"} for side in ("red", "blue")}
    page.add_init_script(f"localStorage.setItem('fireteam:match', {json.dumps(json.dumps(draft))})")
    page.set_viewport_size({"width": 400, "height": 260})
    page.goto(studio.link("home"))
    page.get_by_role("button", name="Play for red").click()
    play = page.get_by_role("button", name="Play", exact=True)
    expect(play).to_be_visible()
    page.evaluate(NOTE_SIGHTS)
    (showing,) = matches_of(studio.app).all()
    assert (showing.match.status.phase, showing.match.status.time) == ("paused", 0)
    box = play.bounding_box()
    pointer = [round(box["x"] + 20), round(box["y"] + 20)]
    page.mouse.click(*pointer)

    def wait(condition):
        page.wait_for_function(f"() => {condition}", polling=50)

    def look(yaw, pitch=0.0):
        now = page.evaluate("[game.input.yaw, game.input.pitch]")
        pointer[0] -= round(math.remainder(yaw - now[0], math.tau) / RADIANS_A_PIXEL)
        pointer[1] -= round((pitch - now[1]) / RADIANS_A_PIXEL)
        page.mouse.move(*pointer)
        wait(f"Math.abs(game.known.me.yaw - {yaw}) < 0.02")

    wait("game.standing.phase === 'playing'")
    page.keyboard.press("Space")
    wait("seen.bodies.some((me) => me.position[2] > 100) && game.known.me.on_ground")

    keys = page.context.new_cdp_session(page)  # whose events carry their own times
    now = page.evaluate("Date.now() / 1000")
    for kind, seconds in (("keyDown", 0), ("keyUp", 0.05), ("keyDown", 0.2), ("keyUp", 0.24)):
        keys.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyW", "timestamp": now + seconds})
    wait("seen.bodies.some((me) => me.velocity[1] === 660)")

    assert page.evaluate("game.known.frame.players.length") == 1  # blue is round the corner
    page.keyboard.down("w")
    wait(
        "game.known.me.has_flag && game.known.me.weapon === 'shock_rifle' && game.known.me.position[1] > 570"
    )
    page.keyboard.up("w")
    expect(page.locator(".play-weapons p")).to_have_text("shock rifle20")
    expect(page.locator(".play-banner")).to_contain_text("You have the flag")

    page.evaluate("document.exitPointerLock()")
    wait("game.standing.phase === 'paused'")
    resume = page.get_by_role("button", name="Resume")
    expect(resume).to_be_focused()
    page.keyboard.press("Enter")
    wait("game.standing.phase === 'playing'")

    x, y, _ = page.evaluate("game.known.me.position")
    look(math.atan2(555 - y, 600 - x), math.atan2(-36, 600))
    red, _, blue, _ = page.evaluate("pixelAhead()")
    assert blue > 2 * red  # the enemy, under the crosshair
    page.mouse.down()
    wait("game.known.sight.tallies[game.known.own.id][0] > 0")
    page.mouse.up()
    assert page.evaluate("seen.hits") >= 3
    page.keyboard.press("2")
    wait("game.known.me.weapon === 'assault_rifle'")
    look(-math.pi / 2)
    page.keyboard.down("w")
    expect(page.get_by_role("heading", name="You win")).to_be_visible()

    recording = ft.Recording(root / showing.file)
    track, kills, flags = map(recording.table, ("positions", "kills", "flag_events"))
    own = [n for n, name in enumerate(track["player"]) if name == "person"]
    assert max(track["z"][n] for n in own) > 95 and max(track["y"][n] for n in own) > 570
    assert recording.table("pickups")["item"][0] == "shock_rifle"
    assert (kills["killer"][0], kills["victim"][0], kills["cause"][0]) == ("person", "blue-1", "shock_rifle")
    assert list(zip(flags["change"], flags["player"], strict=True)) == [
        ("taken", "person"),
        ("captured", "person"),
    ]
    assert showing.match.outcome.teams == {"red": "person", "blue": "idle.py"}

    page.get_by_role("link", name="Watch the recording").click()
    expect(page.locator(".watch-viewer")).to_be_attached()
    at = kills["time"][0] // 0.25 * 0.25
    eye, pitch = page.evaluate(
        """async (time) => {
          const {shown} = await import("/static/watch/view.js");
          shown.session.pause();
          shown.session.seek(time);
          while (!shown.session.recording.need(time)) await new Promise(requestAnimationFrame);
          shown.picture.draw((await import("/static/watch/scene.js")).sceneOf(shown.session), 200, 100);
          return [shown.picture.camera.eye, shown.picture.camera.pitch];
        }""",
        at,
    )
    assert (*eye, pitch) == pytest.approx((x, y, 44 + 38, -0.06), abs=0.011)


def test_the_command_seats_one_page_at_a_time_checks_its_input_and_records_its_radio(tmp_path):
    command = [sys.executable, "-c", "from fireteam.cli.main import main; main()", "play", "--json"]
    command += ["--side", "Blue", "--size", "2", "--blue", "stock", "--red", "rush", "--minutes", "0.04"]
    with subprocess.Popen(
        [*command, "--record", "mine.ftrec"],
        cwd=tmp_path,
        env=os.environ | {"BROWSER": "true", "PYTHONPATH": str(Path(ft.__file__).parents[1])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = next(line for line in process.stderr if line.startswith("Play at")).split()[-1]
            seat = url.replace("http", "ws").replace("#/play", "api/play/seat")
            with pytest.raises(InvalidStatus):
                connect(seat, origin="http://example.com", proxy=None)
            for bad in (
                '{"type": "controls", "ahead": 2}',
                '{"type": "controls", "yaw": 1e999}',
                '{"type": "controls", "pitch": -2}',
                '{"type": "controls", "position": [0, 0, 0]}',
                '{"type": "deed", "kind": "fly"}',
                '{"type": "pace", "speed": 9}',
                '{"type": "call", "order": "<b>"}',
                '{"type": "presence", "present": true}' + " " * 1000,
                b"\x00",
            ):
                with connect(seat, proxy=None) as socket, pytest.raises(ConnectionClosed, match="1003"):
                    socket.send(bad)
                    until(socket, lambda message: False)
            with connect(seat, proxy=None, max_queue=None) as first:
                assert until(first, lambda message: message["type"] == "sight")["frame"][0] == 0
                with connect(seat, proxy=None, max_queue=None) as second:
                    with pytest.raises(ConnectionClosed, match="4000"):
                        until(first, lambda message: False)
                    second.send('{"type": "call", "order": "follow"}')
                    second.send('{"type": "call", "order": "attack", "to": 0}')  # an enemy
                    second.send('{"type": "presence", "present": true}')
                    sight = until(second, lambda message: (message.get("reports") or {}).get("orders"))
                    assert sight["reports"]["orders"] == {"1": "follow"}
                    result = json.loads(process.stdout.readline())  # it has not waited for the page
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert result["teams"] == {"red": "rush", "blue": "person + stock"}
    radio = ft.Recording(tmp_path / "mine.ftrec").table("radio")
    said = [
        row for row in zip(radio["player"], radio["kind"], radio["text"], strict=True) if row[0] == "person"
    ]
    assert said == [("person", "order", "follow")]


def test_a_page_that_goes_pauses_the_match(studio, client):
    file = client.post("/api/run/start", json={"person": "red", "settings": {"size": 1}}).json()["file"]
    seat = f"{studio.url.replace('http', 'ws')}api/play/seat?file={file}"
    with connect(seat, proxy=None, max_queue=None) as socket:
        socket.send('{"type": "presence", "present": true}')
        until(socket, phase("playing"))
        assert set(client.get("/api/play/opening", params={"file": file}).json()) == {
            "head",
            "caption",
            "level",
        }
    with connect(f"{seat.replace('play/seat', 'run/attend')}", proxy=None) as watcher:
        watcher.send('{"type": "pause", "paused": false}')  # which cannot start it without the person
        while json.loads(watcher.recv(60))["phase"] != "paused":
            pass
        watcher.send('{"paused": ' + "[" * 50_000)  # the decoder must skip this to look for the type
        with pytest.raises(ConnectionClosed, match="1003"):
            list(watcher)
    assert client.get("/api/play/opening", params={"file": "other.ftrec"}).status_code == 404
